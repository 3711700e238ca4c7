//! Random levels, bodies and motions, leaning towards the exact cases that break movers.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use sidle::{Convex, IVec2, Layers, Material, ObstacleId, Shape, ShapeId, Vec2, World};

pub const SIDE: i32 = 10;
pub const TILE_SIZES: [[f32; 2]; 3] = [[1.0, 1.0], [16.0, 12.0], [64.0, 64.0]];

pub fn pick<T: Copy>(rng: &mut Pcg64Mcg, options: &[T]) -> T {
    options[rng.random_range(0..options.len())]
}

pub fn direction(rng: &mut Pcg64Mcg) -> Vec2 {
    loop {
        let point = Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
        if (0.1..1.0).contains(&point.length()) {
            return point.normalize();
        }
    }
}

/// Evenly spread over the orders of magnitude between the two.
pub fn magnitude(rng: &mut Pcg64Mcg, low: f32, high: f32) -> f32 {
    low * (high / low).powf(rng.random())
}

pub fn world(rng: &mut Pcg64Mcg) -> World {
    let density = pick(rng, &[0.0, 0.1, 0.2, 0.35]);
    let origin = pick(
        rng,
        &[[0, 0], [0, 0], [-5, -5], [250, 40], [1020, -2050], [16_374, 16_374], [-16_384, 0]],
    );
    let mut world = World::from_fn(SIDE as u32, SIDE as u32, |_, _| rng.random_bool(density))
        .and_then(|world| world.with_origin(origin))
        .and_then(|world| world.with_tile_size(pick(rng, &TILE_SIZES)))
        .unwrap();
    for _ in 0..pick(rng, &[0, 0, 4, 12]) {
        for outline in shapes(rng, &world).into_iter().flatten() {
            world.add_shape(outline, Material::SOLID).unwrap();
        }
    }
    world
}

/// [`world`], with one-way edges, layers and triggers among its tiles and shapes.
pub fn mixed_world(rng: &mut Pcg64Mcg) -> World {
    let mut world = world(rng);
    let usual = Material::one_way(facing(rng));
    for id in shape_ids(&world) {
        let outline = Convex::polygon(world.shape(id).unwrap().vertices()).unwrap();
        world.set_shape(id, outline, material(rng, usual)).unwrap();
    }
    for _ in 0..pick(rng, &[0, 3, 8, 16]) {
        let (first, material) = (world.cell_at(point(rng, &world)), material(rng, usual));
        let [columns, rows] = pick(rng, &[[1, 1], [2, 1], [5, 1], [9, 1], [1, 4], [3, 3]]);
        for rank in 0..columns * rows {
            // A cell past the map's edge is refused.
            _ = world.set_tile(first + IVec2::new(rank % columns, rank / columns), material);
        }
    }
    for _ in 0..pick(rng, &[0, 1, 3]) {
        let (mut from, ahead) = (point(rng, &world), usual.facing().unwrap().perp());
        for _ in 0..rng.random_range(2..8) {
            let slope = if rng.random() { pick(rng, &[0.0, 0.5, -1.0]) } else { direction(rng).x };
            let step = ahead.rotate(Vec2::new(1.0, slope)) * pick(rng, &[0.125, 0.5, 1.0, 1.0]);
            let to = from + step * world.tile_size();
            world.add_shape(Convex::segment(from, to).unwrap(), usual).unwrap();
            from = to;
        }
    }
    world
}

/// [`mixed_world`], with straight and curved outlines that are cut into many short segments.
pub fn fine_world(rng: &mut Pcg64Mcg) -> World {
    let mut world = mixed_world(rng);
    for _ in 0..3 {
        let (any, length) = (direction(rng), magnitude(rng, 0.02, 0.1));
        let (mut from, mut ahead) = (point(rng, &world), pick(rng, &[Vec2::X, Vec2::Y, any]));
        let material = pick(rng, &[Material::SOLID, Material::one_way(-ahead.perp())]);
        let turn = Vec2::from_angle(pick(rng, &[0.0, 0.0, 0.3, -0.3, 1e-3]) * length);
        for _ in 0..60 {
            let to = from + ahead * length * world.tile_size();
            world.add_shape(Convex::segment(from, to).unwrap(), material).unwrap();
            (from, ahead) = (to, turn.rotate(ahead));
        }
    }
    world
}

pub fn shape_ids(world: &World) -> Vec<ShapeId> {
    let id = |shape: sidle::Obstacle<'_>| match shape.id() {
        ObstacleId::Shape(id) => id,
        other => panic!("{other:?} is no shape"),
    };
    world.shapes().map(id).collect()
}

fn facing(rng: &mut Pcg64Mcg) -> Vec2 {
    let (up, any) = (Vec2::NEG_Y, direction(rng));
    pick(rng, &[up, up, up, up, Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::ONE, any])
}

fn material(rng: &mut Pcg64Mcg, usual: Material) -> Material {
    let other = Material::one_way(facing(rng));
    let kind = pick(rng, &[usual, usual, usual, other, Material::SOLID, Material::TRIGGER]);
    kind.with_layers(Layers::from_bits(pick(rng, &[1, 1, 1, 2, 3, 4])))
}

/// Each has the default layer, which keeps a body on the map.
pub fn mask(rng: &mut Pcg64Mcg) -> Layers {
    pick(rng, &[Layers::ALL, Layers::ALL, Layers::DEFAULT, Layers::from_bits(3)])
}

/// A point of the map: anywhere, or on the grid of half tiles.
pub fn point(rng: &mut Pcg64Mcg, world: &World) -> Vec2 {
    let tiles = if rng.random() {
        IVec2::new(rng.random_range(0..=2 * SIDE), rng.random_range(0..=2 * SIDE)).as_vec2() * 0.5
    } else {
        Vec2::new(rng.random(), rng.random()) * SIDE as f32
    };
    (world.origin().as_vec2() + tiles) * world.tile_size()
}

pub fn shapes(rng: &mut Pcg64Mcg, world: &World) -> Vec<Result<Convex, sidle::Error>> {
    let (at, tile) = (point(rng, world), world.tile_size());
    let near = |rng: &mut Pcg64Mcg| {
        let whole =
            Vec2::new(pick(rng, &[-2.0, -1.0, 0.0, 1.0]), pick(rng, &[-1.0, 0.0, 1.0, 2.0]));
        at + tile * if rng.random() { whole } else { direction(rng) * magnitude(rng, 0.05, 4.0) }
    };
    let [a, b, c] = [(); 3].map(|()| near(rng));
    match rng.random_range(0..6) {
        0 => vec![Convex::rect_between(at, a)],
        1 => vec![Convex::segment(at, a)],
        2 => vec![Convex::segment(at, a), Convex::segment(at, b)],
        3 => vec![Convex::polygon([at, a, b])],
        4 => vec![Convex::polygon([at, a, b]), Convex::polygon([at, b, c])],
        _ => {
            let (count, radii) =
                (rng.random_range(4..20), tile * Vec2::new(rng.random(), rng.random()));
            let turn = direction(rng);
            let corner = |i| {
                turn.rotate(
                    Vec2::from_angle(i as f32 * std::f32::consts::TAU / count as f32) * radii,
                )
            };
            vec![Convex::polygon((0..count).map(|i| at + corner(i)))]
        }
    }
}

pub fn shape(rng: &mut Pcg64Mcg, world: &World) -> Shape {
    let tile = world.tile_size();
    let mut side = || match rng.random_range(0..6) {
        0 | 1 => 1.0,
        2 => 0.8,
        3 => pick(rng, &[0.01, 0.5, 0.9999, 1.0001, 2.0]),
        _ => magnitude(rng, 0.01, 2.5),
    };
    let (width, height) = (side(), side());
    let size = tile * Vec2::new(width, if rng.random() { width } else { height });
    match rng.random_range(0..6) {
        0 | 1 => Shape::circle(0.5 * size.min_element()),
        2 | 3 => Shape::rect(size),
        4 => Shape::capsule(size),
        _ => Shape::rounded(size, 0.5 * size.min_element() * magnitude(rng, 1e-4, 1.0).min(1.0)),
    }
    .unwrap()
}

pub fn motion(rng: &mut Pcg64Mcg, world: &World, position: Vec2) -> Vec2 {
    let tile = world.tile_size().min_element();
    let length = match rng.random_range(0..10) {
        0 => magnitude(rng, 1e-6, 1e-2),
        1..=3 => pick(rng, &[5.0 / 60.0, 0.125, 0.0625]),
        4..=7 => magnitude(rng, 0.01, 3.0),
        8 => magnitude(rng, 3.0, 100.0),
        _ => magnitude(rng, 100.0, 1e9),
    } * tile;
    let compass = Vec2::new(pick(rng, &[-1.0, 0.0, 1.0]), pick(rng, &[-1.0, 0.0, 1.0]));
    match rng.random_range(0..8) {
        0..=2 => compass * length,
        3 => (compass + direction(rng) * magnitude(rng, 1e-8, 1e-2)) * length,
        4 => (point(rng, world) - position).normalize_or_zero() * length,
        _ => direction(rng) * length,
    }
}
