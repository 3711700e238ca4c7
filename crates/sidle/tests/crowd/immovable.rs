//! An immovable body is as solid as a wall.

use sidle::{Body, Layers, Status, Sweep, Vec2, World};

use crate::scene::*;

fn slab(x: f32, height: f32) -> Body {
    Body::rect([x, 0.0], [0.1, height]).unwrap().immovable()
}

#[test]
fn no_speed_gets_a_body_through_one() {
    for speed in [STEP, 1.0, 50.0, 1e6] {
        let mut scene = Scene::open([disc(0.0, 0.0), slab(5.0, 4.0)]);
        scene.run(70, &[[speed, 0.0], [0.0, 0.0]]);
        assert_near(scene.bodies[0].position, [4.55, 0.0], 1e-4);
        assert_eq!(scene.bodies[1].position, Vec2::new(5.0, 0.0));
        assert_eq!(scene.touching(), [(0, 1)]);
        assert_eq!(scene.crowd.statuses(), [Status::Blocked, Status::Clear]);
    }
}

#[test]
fn no_pressure_moves_one_or_puts_a_body_into_it() {
    let pillar = Body::circle([0.0, 0.0], 1.0).unwrap().immovable();
    let horde = (0..400).map(|at| disc((at / 20) as f32 + 3.0, (at % 20) as f32 - 9.5));
    let horde = horde.enumerate().map(|(at, it)| it.with_weight(1.0 + at as f32).unwrap());
    let mut scene = Scene::open([pillar].into_iter().chain(horde));
    for _ in 0..400 {
        scene.step(|_, body| towards([0.0, 0.0], body));
        assert_eq!(scene.bodies[0], pillar);
        assert!(scene.bodies[1..].iter().all(|body| depth(body, &pillar) <= TOLERANCE));
    }
    assert!(scene.touching().iter().filter(|pair| pair.0 == 0).count() >= 8);
}

#[test]
fn in_a_throng_among_walls_no_body_ends_inside_one() {
    let mut random = seeded(3);
    let mut scene = Scene::rubble(1500, &mut random).mixed(&mut random);
    scene.bodies.iter_mut().step_by(5).for_each(|body| *body = body.immovable());
    for speed in [0.01, STEP, 0.4, 3.0] {
        let motions = headings(1500, speed, &mut random);
        for _ in 0..30 {
            scene.step(|index, _| motions[index] * f32::from(index % 5 != 0));
            scene.assert_clear_of_walls();
            for ((a, b), depth) in scene.overlaps() {
                assert!(depth <= TOLERANCE || (a % 5 != 0 && b % 5 != 0), "{a} and {b}: {depth}");
            }
        }
    }
}

#[test]
fn a_moving_one_sweeps_others_before_it_at_full_speed() {
    let mut scene = Scene::open([disc(1.0, 0.0), slab(0.0, 4.0), disc(2.0, 0.0)]);
    for _ in 0..64 {
        scene.run(1, &[[0.0, 0.0], [0.0625, 0.0], [0.0, 0.0]]);
        assert!(depth(&scene.bodies[0], &scene.bodies[1]) <= TOLERANCE);
    }
    assert_eq!(scene.bodies[1].position.x, 4.0);
    assert_near(scene.bodies[0].position, [4.45, 0.0], 1e-3);
    assert_near(scene.bodies[2].position, [5.25, 0.0], 0.02);
}

#[test]
fn a_body_caught_between_one_and_a_wall_stays_out_of_the_wall() {
    let press = Body::rect([0.5, 0.5], [1.0, 1.0]).unwrap().immovable();
    let mut scene = Scene::new(World::from_rows(["....#.."]).unwrap(), [press, disc(2.0, 0.5)]);
    for _ in 0..100 {
        scene.run(1, &[[STEP, 0.0], [0.0, 0.0]]);
        scene.assert_clear_of_walls();
        assert!(scene.bodies[1].position.x < 4.0);
    }
    assert_near(scene.bodies[0].position, [3.5, 0.5], 1e-4);
}

#[test]
fn two_of_them_stop_each_other_and_push_each_other_nowhere() {
    let mut scene = Scene::open([disc(0.0, 0.0).immovable(), disc(3.0, 0.0).immovable()]);
    scene.run(10, &[[0.9, 0.0], [-0.9, 0.0]]);
    assert_near(scene.bodies[1].position - scene.bodies[0].position, [0.8, 0.0], 1e-4);

    let overlapping = [disc(0.0, 0.0).immovable(), disc(0.3, 0.0).immovable()];
    let mut scene = Scene::open(overlapping);
    scene.run(10, &[[0.0, 0.0]; 2]);
    assert_eq!(scene.bodies, overlapping);
}

#[test]
fn a_mask_lets_a_body_through_one() {
    const GATES: Layers = Layers::from_bits(4);
    let mut scene =
        Scene::open([disc(0.0, 0.0).with_mask(!GATES), slab(2.0, 4.0).with_layers(GATES)]);
    scene.run(64, &[[0.0625, 0.0], [0.0, 0.0]]);
    assert_eq!(scene.positions(), [Vec2::new(4.0, 0.0), Vec2::new(2.0, 0.0)]);
}

#[test]
fn a_body_is_put_out_of_them_as_far_as_the_resolver_reaches() {
    // Slabs side by side, 9 wide in all. The nearest free place is 4.4 to the left.
    let slabs = (0..9).map(|at| Body::rect([at as f32, 0.0], [1.0, 40.0]).unwrap().immovable());
    for (reach, end) in [(5.0, -0.9), (4.0, 3.5)] {
        let mut scene = Scene::open([disc(3.5, 0.0)].into_iter().chain(slabs.clone()));
        scene.step_with(&Sweep::new().with_reach(reach).unwrap(), |_, _| Vec2::ZERO);
        assert_near(scene.bodies[0].position, [end, 0.0], 0.3);
    }
}
