//! Every route against the general one.

use std::cell::Cell;

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use sidle::{
    Body, Convex, Layers, Material, Move, Outcome, Probe, Resolver, Route, Shape, Status, Sweep,
    Vec2, World,
};

use crate::heap::allocations_in;
use crate::seeded::seeds;
use crate::soak::generate::{self, TILE_SIZES, direction, magnitude, pick};
use crate::soak::oracle::Oracle;

/// One route alone. A move that it declines is unsupported.
struct Only(Route, Sweep);

impl Resolver for Only {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let declined = Outcome::new(request.position(), Status::Unsupported);
        self.0.resolve(&self.1, request, probe).unwrap_or(declined)
    }
}

fn by(route: Route, sweep: Sweep, world: &World, body: Body, motion: Vec2) -> Option<Outcome> {
    Some(world.move_body(&Only(route, sweep), body, motion))
        .filter(|it| it.status() != Status::Unsupported)
}

fn tiles(rng: &mut Pcg64Mcg, materials: &[Material]) -> World {
    let mut world = World::new(10, 10).unwrap().with_tile_size(pick(rng, &TILE_SIZES)).unwrap();
    for cell in (0..100).map(|rank| [rank % 10, rank / 10]) {
        if rng.random_bool(0.22) {
            world.set_tile(cell, pick(rng, materials)).unwrap();
        }
    }
    world
}

fn layered_tiles(rng: &mut Pcg64Mcg) -> World {
    tiles(rng, &[2, 3, 4].map(|bits| Material::SOLID.with_layers(Layers::from_bits(bits))))
}

fn one_way_tiles(rng: &mut Pcg64Mcg) -> World {
    let one_way = Material::one_way(pick(rng, &[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]));
    tiles(rng, &[one_way, one_way, one_way, Material::SOLID])
}

/// A kind of level, and the routes that must each take some of the blocked moves on it.
type Row = (&'static str, fn(&mut Pcg64Mcg) -> World, &'static [Route]);

const ALL_TILE_ROUTES: &[Route] = &[Route::TileKernel, Route::Projection, Route::TileMarch];

const LEVELS: [Row; 5] = [
    ("plain tiles", |rng| tiles(rng, &[Material::SOLID]), ALL_TILE_ROUTES),
    ("layered tiles", layered_tiles, ALL_TILE_ROUTES),
    ("one-way tiles", one_way_tiles, ALL_TILE_ROUTES),
    ("shapes, far out too", generate::world, ALL_TILE_ROUTES),
    ("everything", generate::mixed_world, ALL_TILE_ROUTES),
];

/// How far a straight step round a corner can end from the arc's own end.
///
/// For each radius of motion, the arc turns the body by the sine of its angle from head-on. One
/// straight step takes that sine where it ends, so it is out by less than the square of its length
/// over the radius.
fn straight_step_bound(shape: Shape, motion: Vec2) -> f32 {
    let is_short = 4.0 * motion.length() <= 1.000_001 * shape.radius();
    if is_short && shape.radius() > 0.0 { motion.length_squared() / shape.radius() } else { 0.0 }
}

/// Whether a move comes within reach of an outside corner of anything that blocks it.
fn is_near_a_corner(world: &World, body: Body, motion: Vec2) -> bool {
    let (half, radius) = (body.shape().inner_half_size(), body.shape().radius());
    let near = world.obstacles_near(body.bounds().grown([2.0 * motion.length(); 2]));
    near.filter(|it| it.material().blocks(body.mask())).any(|obstacle| {
        obstacle.vertices().any(|corner| {
            let beyond = ((corner - body.position).abs() - half).max(Vec2::ZERO);
            (beyond.length() - radius).abs() <= 1.01 * motion.length()
        })
    })
}

#[test]
fn every_route_ends_where_the_general_one_does() {
    for (level, build, expected) in LEVELS {
        let counts = Route::ALL.map(|_| Cell::new([0; 2]));
        for (seed, mut rng) in seeds(300) {
            let rng = &mut rng;
            let world = build(rng);
            let (oracle, tile) = (Oracle::new(&world, Layers::ALL), world.tile_size().y);
            let nudging = Sweep::new().with_nudge(0.45 * tile).unwrap();
            let sweep = pick(rng, &[Sweep::new(), Sweep::new(), nudging, Sweep::stopping()]);
            let body = Body::new(generate::point(rng, &world), generate::shape(rng, &world));
            let mut body = body.with_mask(generate::mask(rng));
            for _ in 0..30 {
                let motion = direction(rng) * magnitude(rng, 0.005, 6.0) * tile;
                for _ in 0..5 {
                    let general = by(Route::General, sweep, &world, body, motion).unwrap();
                    for (route, count) in Route::ALL.into_iter().zip(&counts) {
                        let Some(found) = by(route, sweep, &world, body, motion) else { continue };
                        let blame =
                            format_args!("{level}, seed {seed}, {route:?}: {body:?} by {motion}");
                        let tolerance = oracle.tolerance(general.position().as_dvec2()) as f32;
                        let apart = found.position().distance(general.position());
                        if is_near_a_corner(&world, body, motion) && route != Route::TileMarch {
                            let allowed = tolerance + straight_step_bound(body.shape(), motion);
                            assert!(apart <= allowed, "{blame}: {found:?} {general:?}");
                        } else {
                            let [a, b] = [found, general].map(|it| it.clip_velocity(motion));
                            let is_alike = a.distance(b) <= 1e-3 * motion.length() + tolerance;
                            assert!(
                                apart <= tolerance && is_alike,
                                "{blame}: {found:?} {general:?}"
                            );
                        }
                        let mut taken = count.get();
                        taken[usize::from(found.status() == Status::Blocked)] += 1;
                        count.set(taken);
                    }
                    body.position = world.move_body(&sweep, body, motion).position();
                }
            }
        }
        for (route, [clear, blocked]) in Route::ALL.into_iter().zip(counts.map(Cell::into_inner)) {
            let is_taken = clear >= 100 && (blocked >= 100 || !expected.contains(&route));
            assert!(is_taken, "{level}: {route:?} took {clear} clear and {blocked} blocked moves");
        }
    }
}

#[test]
fn nothing_far_off_or_long_gone_closes_a_quick_route() {
    let mut world = World::new(600, 600).unwrap();
    let huge = [
        Convex::rect_between([20.0, 20.0], [1e6, 1e6]),
        Convex::segment([0.0, 590.0], [590.0, 0.0]),
        Convex::polygon([[-1e5, 1e5], [1e5, -1e5 + 50.0], [1e5, 1e5]]),
    ];
    for outline in huge {
        world.add_shape(outline.unwrap(), Material::SOLID).unwrap();
    }
    let post = Convex::rect_between([5.2, 5.2], [5.8, 5.8]).unwrap();
    let posts = [(); 300].map(|()| world.add_shape(post.clone(), Material::SOLID).unwrap());
    let body = Body::circle([5.5, 4.9], 0.3).unwrap();
    let takes =
        |world: &World, route| by(route, Sweep::new(), world, body, Vec2::Y * 0.05).is_some();
    for id in posts {
        assert!(!takes(&world, Route::TileKernel) && !takes(&world, Route::OpenFloor));
        world.remove_shape(id).unwrap();
    }
    assert!(Route::ALL.into_iter().all(|route| takes(&world, route)));
}

#[test]
fn edits_leave_the_same_routes_open_as_a_world_built_afresh() {
    for (seed, mut rng) in seeds(60) {
        let rng = &mut rng;
        let mut world = generate::mixed_world(rng);
        let mut fresh = world.clone();
        let ids = generate::shape_ids(&world);
        ids.iter().for_each(|id| _ = fresh.remove_shape(*id).unwrap());
        for &id in &ids {
            for _ in 0..4 {
                _ = world
                    .move_shape(id, direction(rng) * magnitude(rng, 0.01, 4.0) * world.tile_size());
            }
            if rng.random() {
                world.remove_shape(id).unwrap();
            }
        }
        for shape in world.shapes() {
            fresh.add_shape(Convex::polygon(shape.vertices()).unwrap(), shape.material()).unwrap();
        }
        for cell in (0..100).map(|rank| world.origin() + sidle::IVec2::new(rank % 10, rank / 10)) {
            let body =
                Body::circle(world.cell_bounds(cell).centre(), 0.1 * world.tile_size().y).unwrap();
            for route in [Route::TileKernel, Route::OpenFloor] {
                let [edited, built] =
                    [&world, &fresh].map(|it| by(route, Sweep::new(), it, body, Vec2::ZERO));
                assert_eq!(edited, built, "seed {seed}: {route:?} at {cell}");
            }
        }
    }
}

#[test]
fn moves_among_tiles_allocate_nothing_however_long() {
    for (seed, mut rng) in seeds(50) {
        let rng = &mut rng;
        let world = World::from_fn(64, 64, |x, y| (x, y) != (32, 32) && rng.random_bool(0.1));
        let world = world.unwrap();
        let shape = Shape::rounded([0.8, 0.8], pick(rng, &[0.0, 0.2, 0.4])).unwrap();
        let mut body = Body::new([32.5, 32.5], shape);
        let allocations = allocations_in(|| {
            for _ in 0..200 {
                world.slide(&mut body, direction(rng) * magnitude(rng, 0.01, 1000.0));
            }
        });
        assert_eq!(allocations, 0, "seed {seed}");
    }
}
