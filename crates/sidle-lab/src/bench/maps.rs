//! The workloads' maps.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Convex, IVec2, Layers, Material, Vec2, World};

use crate::Error;
use crate::scenario::{random_heading, walled};

/// The part of the tiles inside the border that is solid.
pub(super) const SOLID_SHARE: f64 = 0.2;

/// On a map of 256 x 256, where they cover about as much as the solid tiles do.
const SHAPES: u64 = 5_000;

/// For 3 to 6 sides: the cosine and sine of the turn from one corner of a polygon to the next.
const TURNS: [(usize, [f32; 2]); 4] =
    [(3, [-0.5, 0.866_025]), (4, [0.0, 1.0]), (5, [0.309_017, 0.951_057]), (6, [0.5, 0.866_025])];

pub(super) fn open(side: u32) -> Result<World, Error> {
    walled(side, side, |_, _| false)
}

pub(super) fn random(side: u32, seed: u64) -> Result<World, Error> {
    let mut random = Pcg32::seed_from_u64(seed);
    walled(side, side, |_, _| random.random_bool(SOLID_SHARE))
}

/// The random map, with the walls of every other cell on a second layer. They block all the same.
pub(super) fn layered(side: u32, seed: u64) -> Result<World, Error> {
    let second = Material::SOLID.with_layers(Layers::from_bits(1 << 1));
    repaint(random(side, seed)?, second, |cell| cell.element_sum() % 2 == 0)
}

/// The random map, with the walls inside its border made one-way.
pub(super) fn one_way(side: u32, seed: u64) -> Result<World, Error> {
    let is_inside = |cell: IVec2| cell.min_element() > 0 && cell.max_element() < side as i32 - 1;
    repaint(random(side, seed)?, Material::one_way(Vec2::NEG_Y), is_inside)
}

/// The open map, with its bottom wall made one-way.
pub(super) fn platform(side: u32) -> Result<World, Error> {
    repaint(open(side)?, Material::one_way(Vec2::NEG_Y), |cell| cell.y == side as i32 - 1)
}

/// Gives the chosen walls another material.
fn repaint(
    mut world: World,
    material: Material,
    is_chosen: impl Fn(IVec2) -> bool,
) -> Result<World, Error> {
    for cell in cells(&world) {
        if world.tile(cell) == Material::SOLID && is_chosen(cell) {
            world.set_tile(cell, material)?;
        }
    }
    Ok(world)
}

/// A random map with `corner` at its top left.
pub(super) fn padded(corner: &World, side: u32, seed: u64) -> Result<World, Error> {
    let mut world = random(side, seed)?;
    for cell in cells(corner) {
        world.set_tile(cell, corner.tile(cell))?;
    }
    Ok(world)
}

/// Rectangles and polygons in turn, which may overlap.
pub(super) fn shapes(side: u32, seed: u64) -> Result<World, Error> {
    let mut world = open(side)?;
    let mut random = Pcg32::seed_from_u64(seed);
    for index in 0..SHAPES * u64::from(side).pow(2) / 256_u64.pow(2) {
        let mut pair = || Vec2::new(random.random(), random.random());
        let (centre, stretch) = (pair() * side as f32, pair());
        let outline = if index % 2 == 0 {
            let half_size = 0.4 + 0.8 * stretch;
            Convex::rect_between(centre - half_size, centre + half_size)?
        } else {
            let (sides, turn) = TURNS[random.random_range(0..TURNS.len() as u32) as usize];
            let first = Some(random_heading(&mut random));
            let spokes = std::iter::successors(first, |spoke| Some(spoke.rotate(turn.into())));
            Convex::polygon(spokes.take(sides).map(|spoke| centre + spoke * (0.7 + stretch)))?
        };
        world.add_shape(outline, Material::SOLID)?;
    }
    Ok(world)
}

/// The area of the map's tiles that are not solid.
pub(super) fn floor_area(world: &World) -> f64 {
    let floor = cells(world).filter(|&cell| !world.tile(cell).blocks(Layers::ALL)).count();
    floor as f64 * f64::from(world.tile_size().element_product())
}

/// Row by row from the top.
pub(super) fn cells(world: &World) -> impl Iterator<Item = IVec2> + use<> {
    let (origin, columns) = (world.origin(), world.columns() as i32);
    (0..world.rows() as i32)
        .flat_map(move |row| (0..columns).map(move |column| origin + IVec2::new(column, row)))
}
