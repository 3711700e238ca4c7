//! Five levels of the kinds that games have, for timing. Each is built from a fixed seed, in tiles.

mod canvas;
mod tile_shapes;

use sidle::{Error, IVec2, Layers, Material, Vec2, World, glam::ivec2};

use canvas::Canvas;
use tile_shapes::{Outline, shape_the_edges};

/// Water, or a pit: it stops a walker, and an arrow's mask would leave it out.
const WATER: Material = Material::SOLID.with_layers(Layers::from_bits(1 << 1));

/// A level, and how to build it.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// Its name in tables.
    pub name: &'static str,
    /// Builds it anew.
    pub build: fn() -> Result<World, Error>,
}

/// All five.
pub const LEVELS: [Level; 5] = [
    Level { name: "dungeon", build: dungeon },
    Level { name: "village", build: village },
    Level { name: "warehouse", build: warehouse },
    Level { name: "caves", build: caves },
    Level { name: "ledges", build: ledges },
];

/// Rooms and corridors of tiles, with pillars and pits.
fn dungeon() -> Result<World, Error> {
    const PLOT: IVec2 = ivec2(19, 16);
    const PLOTS: IVec2 = ivec2(5, 4);
    let mut canvas = Canvas::new(PLOT * PLOTS, 1)?;
    canvas.fill(IVec2::ZERO, PLOT * PLOTS, Material::SOLID)?;
    for plot in canvas::cells(IVec2::ZERO, PLOTS) {
        let size = canvas.cell_between(ivec2(9, 8), PLOT - 2);
        let (middle, floor) = (plot * PLOT + PLOT / 2, Material::EMPTY);
        let corner = middle - size / 2;
        canvas.fill(corner, size, floor)?;
        if plot.x > 0 {
            canvas.fill(middle - ivec2(PLOT.x, 1), ivec2(PLOT.x, 2 + plot.y % 2), floor)?;
        }
        if plot.y > 0 && (plot.x == 0 || canvas.chance(0.5)) {
            canvas.fill(middle - ivec2(1, PLOT.y), ivec2(3, PLOT.y), floor)?;
        }
        if canvas.chance(0.5) {
            for side in canvas::cells(IVec2::ZERO, IVec2::splat(2)) {
                canvas.fill(corner + 2 + side * (size - 5), IVec2::ONE, Material::SOLID)?;
            }
        } else if canvas.chance(0.6) {
            canvas.fill(corner + 1, ivec2(3, 2), WATER)?;
        }
    }
    Ok(canvas.world)
}

/// Open ground with houses and ponds of tiles, and trees, carts and fences off the grid.
fn village() -> Result<World, Error> {
    let size = ivec2(80, 60);
    let mut canvas = Canvas::new(size, 2)?;
    let ponds = canvas.blobs(14, 0.24);
    for cell in canvas::cells(IVec2::ZERO, size).filter(|&cell| ponds(cell)) {
        canvas.world.set_tile(cell, WATER)?;
    }
    for _ in 0..18 {
        let house = canvas.cell_between(ivec2(4, 4), ivec2(9, 6));
        let corner = canvas.clearing(house + 4) + 2;
        canvas.fill(corner, house, Material::SOLID)?;
        canvas.fill(corner + ivec2(1, house.y - 1), IVec2::ONE, Material::TRIGGER)?;
    }
    for _ in 0..6 {
        // A ledge to hop down from.
        let corner = canvas.clearing(ivec2(8, 3)) + IVec2::Y;
        canvas.fill(corner, ivec2(8, 1), Material::one_way(Vec2::Y))?;
    }
    for _ in 0..7 {
        let corner = canvas.clearing(ivec2(8, 6)).as_vec2();
        let posts = [[0.0, 4.0], [0.0, 0.0], [3.5, 0.0], [7.0, 0.0], [7.0, 5.0], [3.0, 5.0]];
        let posts = posts.map(|post| corner + Vec2::from(post) + canvas.point_between(0.1, 0.7));
        canvas.polyline(&posts, Material::SOLID)?;
    }
    for index in 0..130 {
        let centre = canvas.clearing(IVec2::splat(2)).as_vec2() + canvas.point_between(0.6, 1.4);
        let half_size = canvas.point_between(0.35, 0.9);
        match index % 4 {
            0 => canvas.turned_rect(centre, half_size)?,
            _ => canvas.ellipse(centre, half_size)?,
        }
    }
    Ok(canvas.world)
}

/// No tiles: thin walls and furniture, all drawn as objects.
fn warehouse() -> Result<World, Error> {
    const ROOM: Vec2 = Vec2::new(16.0, 12.0);
    const DOOR: f32 = 2.6;
    let mut canvas = Canvas::new(ivec2(64, 48), 3)?;
    for room in canvas::cells(IVec2::ZERO, IVec2::splat(4)) {
        let corner = room.as_vec2() * ROOM - 0.2;
        for along in
            [Vec2::X, Vec2::Y].into_iter().filter(|along| room.as_vec2().perp_dot(*along) != 0.0)
        {
            let (length, thickness) = (ROOM.dot(along), along.perp().abs() * 0.45);
            let door = canvas.point_between(1.5, length - DOOR - 1.5).x;
            canvas.rect(corner, corner + along * door + thickness)?;
            canvas.rect(corner + along * (door + DOOR), corner + along * length + thickness)?;
        }
    }
    for index in 0..150 {
        let is_shelf = index < 24;
        let half_size =
            if is_shelf { Vec2::new(2.4, 0.45) } else { canvas.point_between(0.3, 0.8) };
        let room = (half_size * 2.0).ceil().as_ivec2() + 1;
        let centre = canvas.clearing(room).as_vec2() + half_size + canvas.point_between(0.0, 1.0);
        match index % 5 {
            0 if !is_shelf => canvas.turned_rect(centre, half_size)?,
            1 if !is_shelf => canvas.ellipse(centre, Vec2::splat(0.45))?,
            _ => canvas.rect(centre - half_size, centre + half_size)?,
        }
    }
    Ok(canvas.world)
}

/// Rock whose every edge tile has a shape, curved at the corners.
fn caves() -> Result<World, Error> {
    let size = ivec2(72, 54);
    let mut canvas = Canvas::new(size, 4)?;
    let rock = canvas.blobs(6, 0.4);
    let is_border = |cell: IVec2| cell.min(size - 1 - cell).min_element() < 1;
    shape_the_edges(&mut canvas, |cell| rock(cell) || is_border(cell), Outline::Curved)?;
    for _ in 0..40 {
        let centre = canvas.clearing(IVec2::ONE).as_vec2() + 0.5;
        canvas.ellipse(centre, Vec2::new(0.45, 0.3))?;
    }
    Ok(canvas.world)
}

/// A side view: sloped ground, blocks, one-way platforms and coins.
fn ledges() -> Result<World, Error> {
    let (size, up) = (ivec2(100, 30), Material::one_way(Vec2::NEG_Y));
    let mut canvas = Canvas::new(size, 5)?;
    let mut ground = vec![24];
    while ground.len() < size.x as usize {
        let IVec2 { x: length, y: rise } = canvas.cell_between(ivec2(3, -3), ivec2(8, 3));
        for index in 0..length {
            let slope = if index < rise.abs() { rise.signum() } else { 0 };
            ground.push((ground[ground.len() - 1] + slope).clamp(19, 28));
        }
    }
    let is_ground = |cell: IVec2| cell.y >= ground[cell.x.clamp(0, size.x - 1) as usize];
    shape_the_edges(&mut canvas, is_ground, Outline::Sloped)?;
    for index in 0..44 {
        let length = canvas.cell_between(IVec2::splat(3), IVec2::splat(8)).x;
        let corner = canvas.clearing(ivec2(length + 2, 5)) + ivec2(1, 2);
        match index % 4 {
            0 => canvas.fill(corner, ivec2(length, 2), Material::SOLID)?,
            1 => {
                let post = |x: f32, y: f32| corner.as_vec2() + Vec2::new(x * length as f32, y);
                let bridge = [post(0.0, 0.2), post(0.33, 0.6), post(0.67, 0.6), post(1.0, 0.2)];
                canvas.polyline(&bridge, up)?;
            }
            _ => {
                canvas.fill(corner, ivec2(length, 1), up)?;
                canvas.fill(corner + ivec2(1, -1), IVec2::ONE, Material::TRIGGER)?;
            }
        }
    }
    Ok(canvas.world)
}
