//! With right of way, doors flow and streams pass.

use rand::Rng;
use sidle::{Body, Crowd, Resolver, Shape, Status, Sweep, Vec2, World};

use crate::scene::*;

fn polite(scene: Scene) -> Scene {
    Scene { crowd: Crowd::new().with_right_of_way(true), ..scene }
}

fn shapes(unit: f32) -> [Shape; 5] {
    let size = |width: f32, height: f32| Vec2::new(width, height) * unit;
    let shapes = [
        Shape::circle(0.45 * unit),
        Shape::rect(size(0.66, 0.66)),
        Shape::rect(size(0.9, 0.4)),
        Shape::capsule(size(0.5, 0.9)),
        Shape::circle(0.3 * unit),
    ];
    shapes.map(Result::unwrap)
}

/// Empties a room of 80 bodies through a one-tile door, and fails if nobody leaves for 180 steps.
fn empty_the_room(unit: f32, step: f32, body: impl Fn(usize, Vec2) -> Body) {
    empty_the_room_by(Sweep::new(), 10.5, unit, step, body);
}

/// The bodies aim at a point in line with the door, which is at x = 10.5.
fn empty_the_room_by(
    sweep: Sweep,
    aim: f32,
    unit: f32,
    step: f32,
    body: impl Fn(usize, Vec2) -> Body,
) {
    let world = World::from_fn(16, 11, |x, y| x == 10 && y != 5).unwrap();
    let mut random = seeded(1);
    let place = |at: usize| Vec2::new((at / 10) as f32 + 1.5, (at % 10) as f32 + 1.0);
    let bodies = (0..80).map(|at| body(at, (place(at) + random.random_range(-0.02..0.02)) * unit));
    let mut scene = polite(Scene::new(world.with_tile_size([unit; 2]).unwrap(), bodies));
    let mut stalled = 0;
    while !scene.bodies.is_empty() {
        scene.step_with(&sweep, |_, body| {
            let at = body.position / unit;
            let way = if at.x < 10.0 { Vec2::new(aim, 5.5) - at } else { Vec2::X };
            way.normalize() * step * unit
        });
        scene.assert_clear_of_walls();
        let count = scene.bodies.len();
        scene.bodies.retain(|body| body.position.x < 13.0 * unit);
        stalled = if scene.bodies.len() < count { 0 } else { stalled + 1 };
        assert!(stalled < 180, "{count} are left, such as {:?}", scene.bodies[0]);
    }
}

#[test]
fn no_shape_stalls_at_a_door_that_it_fits() {
    for (unit, step) in [(1.0, STEP), (32.0, 3.0 * STEP)] {
        let snug = Shape::rect([0.95 * unit; 2]).unwrap();
        for shape in shapes(unit).into_iter().chain([snug]) {
            empty_the_room(unit, step, |_, place| Body::new(place, shape));
        }
    }
}

#[test]
fn nor_does_a_mix_of_shapes_and_weights() {
    for weights in [[1.0; 3], [1.0, 3.0, 10.0], [1.0, 1.0, 1000.0]] {
        empty_the_room(1.0, STEP, |at, place| {
            Body::new(place, shapes(1.0)[at % 5]).with_weight(weights[at % 3]).unwrap()
        });
    }
}

#[test]
fn nor_do_snug_boxes_or_a_mix_that_aim_far_beyond_it() {
    let snug = Shape::rect([0.95; 2]).unwrap();
    for sweep in [Sweep::new(), Sweep::new().with_nudge(0.9).unwrap()] {
        empty_the_room_by(sweep, 15.0, 1.0, STEP, |_, place| Body::new(place, snug));
        empty_the_room_by(sweep, 15.0, 1.0, STEP, |at, place| {
            let shape = shapes(1.0).get(at % 7).copied().unwrap_or(snug);
            Body::new(place, shape).with_weight([1.0, 3.0, 10.0][at % 3]).unwrap()
        });
    }
}

#[test]
fn a_body_is_lined_up_only_with_an_opening_that_it_is_making_for() {
    let world = World::from_fn(4, 5, |x, y| x == 2 && y != 2).unwrap();
    let block = Body::rect([1.55, 1.8], [0.9; 2]).unwrap();
    let slide = |resolver: &dyn Resolver, drift: f32| {
        let mut scene = polite(Scene::new(world.clone(), [block]));
        scene.step_with(resolver, |_, _| Vec2::new(STEP, drift));
        scene.bodies[0].position.y - block.position.y
    };
    assert!((slide(&Sweep::new(), 0.001) - STEP).abs() < 1e-3);
    assert_eq!(slide(&Sweep::new(), 0.0), 0.0);
    assert!((slide(&Sweep::new(), -0.001) + 0.001).abs() < 1e-5);
    assert!(slide(&Sweep::stopping(), 0.001) < 0.001);
}

#[test]
fn a_heavy_body_keeps_going_down_a_corridor_of_light_ones() {
    for width in [1, 2, 4] {
        let light =
            (0..5 * width).map(|at| disc((25 + at / width) as f32, (at % width) as f32 + 0.5));
        let heavy = disc(23.0, 0.5).with_weight(100.0).unwrap();
        let world = World::new(60, width).unwrap();
        let mut scene = polite(Scene::new(world, [heavy].into_iter().chain(light)));
        for _ in 0..120 {
            scene.step(|at, _| Vec2::X * if at == 0 { STEP } else { -STEP });
        }
        assert!(scene.bodies[0].position.x > 30.0, "{} in {width}", scene.bodies[0].position);
    }
}

#[test]
fn ranks_of_boxes_that_fill_a_corridor_pass() {
    for (side, width, ranks) in [0.8, 0.9]
        .into_iter()
        .flat_map(|side| [(side, 2, 1), (side, 2, 6), (side, 3, 3), (side, 4, 6)])
    {
        let sign = |at: usize| [1.0, -1.0][at % 2];
        let place = |at: usize| {
            [200.0 - sign(at) * (1 + at / (2 * width) * 2) as f32, (at / 2 % width) as f32 + 0.5]
        };
        let bodies = (0..2 * width * ranks).map(|at| Body::rect(place(at), [side; 2]).unwrap());
        let mut scene = polite(Scene::new(World::new(400, width as u32).unwrap(), bodies));
        for _ in 0..1800 {
            scene.step(|at, _| Vec2::X * sign(at) * STEP);
        }
        for (at, body) in scene.bodies.iter().enumerate() {
            assert!(
                (body.position.x - 200.0) * sign(at) > 10.0,
                "{ranks} ranks of {width}: {body:?}"
            );
        }
    }
}

#[test]
fn streams_that_meet_head_on_pass() {
    for shape in shapes(1.0) {
        let sign = |at: usize| [1.0, -1.0][at % 2];
        let place =
            |at: usize| [100.0 - sign(at) * (1 + at / 12 * 2) as f32, (at / 2 % 6) as f32 + 0.5];
        let bodies = (0..96).map(|at| Body::new(place(at), shape));
        let mut scene = polite(Scene::new(World::new(200, 6).unwrap(), bodies));
        for _ in 0..900 {
            scene.step(|at, _| Vec2::X * sign(at) * STEP);
        }
        for (at, body) in scene.bodies.iter().enumerate() {
            assert!((body.position.x - 100.0) * sign(at) > 10.0, "{body:?} has not got through");
        }
    }
}

#[test]
fn a_body_still_shoves_an_idle_one_and_walks_through_light_chasers() {
    let bodies = [disc(0.0, 0.0), disc(0.8, 0.0)];
    let (mut plain, mut shoving) = (Scene::open(bodies), polite(Scene::open(bodies)));
    for scene in [&mut plain, &mut shoving] {
        scene.run(50, &[[STEP, 0.0], [0.0, 0.0]]);
    }
    assert_eq!(plain.bodies, shoving.bodies);

    let horde = (0..25).map(|at| disc(2.0 + (at / 5) as f32, (at % 5) as f32 - 2.0));
    let mut scene =
        polite(Scene::open([disc(0.0, 0.0).with_weight(30.0).unwrap()].into_iter().chain(horde)));
    for _ in 0..120 {
        let player = scene.bodies[0].position;
        scene.step(|at, body| if at == 0 { Vec2::X * STEP } else { towards(player, body) * 0.5 });
    }
    assert!(scene.bodies[0].position.x > 7.0, "{} of 10", scene.bodies[0].position);
}

#[test]
fn bad_input_is_rejected_as_it_is_without() {
    let mut scene = polite(Scene::open([disc(0.0, 0.0), disc(0.8, 0.0), disc(f32::NAN, 0.0)]));
    scene.run(1, &[[STEP, 0.0], [f32::INFINITY, 0.0], [STEP, 0.0]]);
    assert_eq!(scene.crowd.statuses(), [Status::Blocked, Status::Rejected, Status::Rejected]);
    assert_near(scene.bodies[0].position, [0.0, 0.0], 1e-4);
}

#[test]
fn extreme_sizes_and_motions_near_walls_stay_valid() {
    let world = World::from_fn(8, 3, |x, y| x == 4 && y != 1).unwrap();
    for size in [0.0, 1e-20, 0.9] {
        for step in [1e-18, 1e-6, STEP, 50.0, 1e18] {
            let body = |at: usize| Body::rect([3.5, 0.5 + (at / 4) as f32], [size; 2]).unwrap();
            let mut scene = polite(Scene::new(world.clone(), (0..8).map(body)));
            for _ in 0..5 {
                scene.step(|at, _| Vec2::from_angle(at as f32 * 1.5) * step);
                assert!(!scene.crowd.statuses().contains(&Status::Rejected), "{size} by {step}");
                scene.assert_clear_of_walls();
            }
        }
    }
}
