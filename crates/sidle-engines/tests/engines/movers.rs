//! Checks of a character mover.

use std::f32::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sidle::{Body, Convex, Layers, Material, ObstacleId, Probe, Resolver, Status, Vec2, World};
use sidle_engines::Error;
use sidle_judge::{FaultKind, Judge, Scene, Tiles};

use crate::{ball, odd, shapes};

type Build<R> = fn(&World) -> Result<R, Error>;

fn end<R: Resolver>(build: Build<R>, world: &World, body: Body, motion: [f32; 2]) -> Vec2 {
    world.move_body(&build(world).unwrap(), body, motion).position()
}

pub fn clear_move_arrives_exactly<R: Resolver>(build: Build<R>) {
    let world = World::new(8, 8).unwrap();
    let outcome = world.move_body(&build(&world).unwrap(), ball([1.1, 1.3]), [3.7, 0.9]);
    let target = Vec2::new(1.1, 1.3) + Vec2::new(3.7, 0.9);
    assert_eq!((outcome.position(), outcome.status()), (target, Status::Clear));
}

pub fn slides_along_every_side_of_a_room_in_any_units<R: Resolver>(build: Build<R>) {
    for (tile, origin) in [(1.0, 0), (64.0, -1000)] {
        let world = World::new(20, 20).unwrap().with_tile_size([tile; 2]).unwrap();
        let world = world.with_origin([origin; 2]).unwrap();
        let (mover, centre) = (build(&world).unwrap(), world.bounds().centre());
        for out in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            for along in [out.perp(), -out.perp()] {
                let mut body = Body::circle(centre + out * 9.5 * tile, 0.4 * tile).unwrap();
                for _ in 0..80 {
                    let motion = (out + along) * tile / 16.0;
                    body.position = world.move_body(&mover, body, motion).position();
                }
                let place = (body.position - centre) / tile;
                assert!(place.abs_diff_eq(out * 9.6 + along * 5.0, 0.02), "{place}");
            }
        }
    }
}

pub fn stops_at_every_kind_of_shape<R: Resolver>(build: Build<R>) {
    let round =
        (0..40).map(|i| Vec2::new(6.0, 4.0) + Vec2::from_angle((i as f32 + 0.5) * TAU / 40.0));
    let outlines = [
        Convex::rect_between([5.0, 2.0], [5.5, 6.0]),
        Convex::segment([5.0, 2.0], [5.0, 6.0]),
        Convex::polygon([[5.0, 2.0], [7.0, 4.0], [5.0, 6.0]]),
        Convex::polygon([[5.0, 2.0], [5.001, 4.0], [5.0, 6.0]]),
        Convex::polygon(round),
    ];
    for outline in outlines.map(Result::unwrap) {
        let mut world = World::new(0, 0).unwrap().with_open(true);
        world.add_shape(outline.clone(), Material::SOLID).unwrap();
        let end = end(build, &world, ball([1.0, 4.0]), [5.0, 0.0]);
        assert!(end.abs_diff_eq(Vec2::new(4.6, 4.0), 0.02), "{end} against {outline:?}");
    }
}

/// A set-up that handicaps the engine shows here: with the obvious slope angles, Rapier stalls.
pub fn walks_a_cluttered_level_almost_without_fault<R: Resolver>(build: Build<R>) {
    const STEPS: usize = 6000;
    let mut random = Pcg64::seed_from_u64(1);
    let solid: Vec<_> = (0..24 * 24).map(|i| i != 12 * 25 && random.random_bool(0.2)).collect();
    let world = World::from_fn(24, 24, |x, y| solid[y * 24 + x]).unwrap();
    let scene = Scene::from(Tiles::from_fn([24, 24], |x, y| solid[y * 24 + x]).unwrap());
    let mover = build(&world).unwrap();

    for speed in [5.0 / 60.0, 3.0] {
        let mut body = ball([12.5, 12.5]);
        let mut judge = Judge::new(sidle_judge::Shape::circle(0.4).unwrap(), [12.5, 12.5]);
        let mut faults = Vec::new();
        for _ in 0..STEPS / 30 {
            let motion = Vec2::from_angle(random.random_range(0.0..TAU)) * speed;
            for _ in 0..30 {
                body.position = world.move_body(&mover, body, motion).position();
                let [motion, end] = [motion, body.position].map(|it| it.as_dvec2().into());
                faults.extend(judge.step(&scene, motion, end).map(|fault| fault.kind));
            }
        }
        assert!(faults.len() < STEPS / 200 && !faults.contains(&FaultKind::Tunnel), "{faults:?}");
    }
}

pub fn obeys_masks_and_ignores_triggers<R: Resolver>(build: Build<R>) {
    let mut world = World::new(8, 1).unwrap();
    world.set_tile([2, 0], Material::TRIGGER).unwrap();
    world.set_tile([4, 0], Material::SOLID.with_layers(Layers::from_bits(2))).unwrap();
    let reach = |mask| end(build, &world, ball([0.5, 0.5]).with_mask(mask), [6.0, 0.0]).x;
    assert!((reach(Layers::ALL) - 3.6).abs() < 0.01);
    assert_eq!(reach(Layers::DEFAULT), 6.5);
}

pub fn reports_the_tile_that_it_met<R: Resolver>(build: Build<R>) {
    let world = World::from_rows(["....", "....", "####"]).unwrap();
    let mut contacts = Vec::new();
    let mut listen = |contact| contacts.push(contact);
    let mut probe = Probe::off().with_contacts(&mut listen);
    let outcome =
        world.move_body_probed(&build(&world).unwrap(), ball([2.5, 1.0]), [0.0, 1.0], &mut probe);

    assert_eq!(outcome.status(), Status::Blocked);
    assert!(outcome.clip_velocity([1.0, 1.0]).abs_diff_eq(Vec2::X, 0.01));
    assert_eq!(contacts[0].obstacle, ObstacleId::Tile([2, 2].into()));
    assert!(contacts[0].point.abs_diff_eq(Vec2::new(2.5, 2.0), 0.02), "{contacts:?}");
}

/// Its top is at y = 4, from x = 2 to 10: a row of tiles, three rows, a segment and a rectangle.
pub fn platforms() -> [World; 4] {
    let up = Material::one_way([0.0, -1.0]);
    let empty = || World::new(12, 12).unwrap();
    let of_tiles = |rows: i32| {
        let mut world = empty();
        (0..8 * rows).for_each(|i| world.set_tile([2 + i % 8, 4 + i / 8], up).unwrap());
        world
    };
    let of_shape = |outline: Result<Convex, _>| {
        let mut world = empty();
        world.add_shape(outline.unwrap(), up).unwrap();
        world
    };
    let segment = of_shape(Convex::segment([2.0, 4.0], [10.0, 4.0]));
    [of_tiles(1), of_tiles(3), segment, of_shape(Convex::rect_between([2.0, 4.0], [10.0, 4.5]))]
}

pub fn one_way_platform_blocks_only_from_above<R: Resolver>(build: Build<R>) {
    let cases = [
        ("lands", [6.0, 1.0], [0.0, 6.0], [6.0, 3.6]),
        ("slides over the seams", [3.0, 3.5], [6.0, 3.0], [9.0, 3.6]),
        ("jumps through", [6.0, 9.0], [0.5, -7.0], [6.5, 2.0]),
        ("falls from inside, on a seam", [6.0, 3.7], [0.0, 5.0], [6.0, 8.7]),
        ("walks inside", [3.0, 3.7], [6.0, 0.0], [9.0, 3.7]),
        ("rises inside", [1.0, 3.95], [8.0, -0.3], [9.0, 3.65]),
        ("enters from the side", [1.0, 4.75], [8.0, 0.0], [9.0, 4.75]),
        ("rests inside", [6.0, 3.8], [0.0, 0.0], [6.0, 3.8]),
    ];
    for (index, world) in platforms().iter().enumerate() {
        let mover = build(world).unwrap();
        for (name, start, motion, expected) in cases {
            for steps in [1, 10, 100] {
                let mut body = ball(start);
                for _ in 0..steps {
                    let motion = Vec2::from(motion) / steps as f32;
                    body.position = world.move_body(&mover, body, motion).position();
                }
                let end = body.position;
                assert!(end.abs_diff_eq(expected.into(), 0.02), "{index} {name} {steps}: {end}");
            }
        }
        let ghost = ball([6.0, 1.0]).with_mask(Layers::from_bits(2));
        assert_eq!(world.move_body(&mover, ghost, [0.0, 6.0]).status(), Status::Clear);
    }
}

pub fn wedge_presses_no_body_through_a_one_way_floor<R: Resolver>(build: Build<R>) {
    for mut world in platforms() {
        let roof = Convex::segment([2.0, 2.5], [10.0, 4.0]).unwrap();
        world.add_shape(roof, Material::SOLID).unwrap();
        let mover = build(&world).unwrap();
        for step in [0.05, 0.4, 3.0] {
            let mut body = ball([3.0, 3.55]);
            for _ in 0..100 {
                body.position = world.move_body(&mover, body, [step, step / 4.0]).position();
            }
            let end = body.position;
            assert!(end.x > 5.5 && (end.y - 3.6).abs() < 0.01, "{step}: {end}");
        }
    }
}

pub fn survives_wild_input<R: Resolver>(build: Build<R>) {
    let world = World::from_rows(["...", ".#.", "..."]).unwrap();
    let mover = build(&world).unwrap();
    let numbers = [0.0, 0.5, 1.0, 1.5, 1e-40, -1e4, 1e9, f32::MAX, f32::INFINITY, f32::NAN];
    let pairs = || numbers.into_iter().flat_map(|n| [Vec2::new(n, 1.5), Vec2::splat(n)]);
    for radius in [1e-6, 0.011, 0.4, 30.0, 1e9] {
        for (start, motion) in pairs().flat_map(|start| pairs().map(move |motion| (start, motion)))
        {
            let outcome = world.move_body(&mover, Body::circle(start, radius).unwrap(), motion);
            assert_eq!(outcome.position().is_finite(), start.is_finite(), "{start} {motion}");
        }
    }
    assert_eq!(world.move_body(&mover, ball([0.5; 2]), [1e9, 0.0]).status(), Status::Rejected);
}

pub fn survives_odd_worlds<R: Resolver>(build: Build<R>) {
    for (world, bodies, motions) in odd::cases() {
        let mover = build(&world).unwrap();
        for (mut body, motion) in bodies.into_iter().zip(motions) {
            for _ in 0..5 {
                body.position = world.move_body(&mover, body, motion).position();
            }
            assert!(body.position.is_finite());
        }
    }
}

pub fn refuses_what_it_cannot_hold<R: Resolver>(build: Build<R>) {
    let mut world = World::new(2, 2).unwrap();
    let speck = Body::circle([1.0; 2], 0.001).unwrap();
    assert_eq!(
        world.move_body(&build(&world).unwrap(), speck, [0.1; 2]).status(),
        Status::Unsupported
    );

    world.add_shape(Convex::rect_between([1e6; 2], [2e6; 2]).unwrap(), Material::SOLID).unwrap();
    assert!(build(&world).is_err_and(|error| error.to_string().contains("far")));
}

pub fn runs_on_many_threads_at_once<R: Resolver>(build: Build<R>) {
    let world = World::from_rows(["...#"]).unwrap();
    let run = || end(build, &world, ball([0.5; 2]), [9.0, 0.0]);
    let expected = run();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..20).for_each(|_| assert_eq!(run(), expected)));
        }
    });
}

/// The shapes that the engine moves. Each must stop at the wall, and the others stay put.
pub fn shapes_that_stop_at_a_wall<R: Resolver>(build: Build<R>) -> Vec<&'static str> {
    let world = World::new(4, 4).unwrap();
    let mover = build(&world).unwrap();
    let moved = shapes().into_iter().filter(|&(name, shape)| {
        let outcome = world.move_body(&mover, Body::new([1.0, 1.5], shape), [5.0, 0.0]);
        let is_supported = outcome.status() != Status::Unsupported;
        let expected = if is_supported { 3.6 } else { 1.0 };
        assert!((outcome.position().x - expected).abs() < 0.01, "{name}: {outcome:?}");
        is_supported
    });
    moved.map(|(name, _)| name).collect()
}
