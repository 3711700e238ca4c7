//! Weights hold up to a thousand to one.

use sidle::{Body, Shape, Status, Vec2, World};

use crate::scene::*;

fn shapes(width: f32) -> [Shape; 3] {
    let shapes =
        [Shape::circle(width / 2.0), Shape::rect([width; 2]), Shape::capsule([width * 1.5, width])];
    shapes.map(Result::unwrap)
}

fn weighing(weight: f32, body: Body) -> Body {
    body.with_weight(weight).unwrap()
}

#[test]
fn a_row_pressed_at_a_wall_overlaps_by_at_most_a_step() {
    let rows: [&[f32]; 10] = [
        &[9.0, 3.0, 1.0],
        &[16.0, 1.0, 1.0],
        &[4.0, 4.0, 4.0, 1.0, 1.0],
        &[1000.0, 1.0],
        &[10.0, 1.0, 0.1],
        &[100.0, 1.0, 1.0],
        &[1000.0, 30.0, 1.0],
        &[1.0, 1000.0, 1.0, 1000.0, 1.0],
        &[1000.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        &[1000.0, 300.0, 100.0, 30.0, 10.0, 3.0, 1.0],
    ];
    for (width, step) in [(32.0, 3.0), (0.8, 0.02), (0.8, 0.3)] {
        for (weights, shape) in rows.iter().flat_map(|row| shapes(width).map(|shape| (row, shape)))
        {
            for (pushers, side) in [(1, 1.0), (weights.len(), 1.0), (weights.len(), -1.0)] {
                let world = World::new(26, 1).unwrap().with_tile_size([width; 2]).unwrap();
                let place = |at: usize| Vec2::new(13.0 + side * 1.6 * at as f32, 0.5) * width;
                let row = weights
                    .iter()
                    .enumerate()
                    .map(|(at, &it)| weighing(it, Body::new(place(at), shape)));
                let mut scene = Scene::new(world, row);
                for _ in 0..700 {
                    scene.step(|at, _| Vec2::X * side * step * f32::from(at < pushers));
                    let overlap = scene.worst_overlap() / f64::from(step);
                    assert!(
                        overlap <= 1.0,
                        "{overlap} steps of {step}: {pushers} of {weights:?}, {shape:?}"
                    );
                }
                scene.assert_clear_of_walls();
                assert!(scene.positions().is_sorted_by_key(|position| position.x * side));
            }
        }
    }
}

#[test]
fn light_bodies_between_two_heavy_ones_are_not_crushed() {
    for (count, step) in
        [(3, 0.02), (5, 0.02), (8, 0.02), (3, STEP), (5, STEP), (8, STEP), (5, 0.3)]
    {
        let sign = |at: usize| f32::from(at == 0) - f32::from(at == count - 1);
        let body = |at: usize| {
            weighing(1.0 + 999.0 * sign(at).abs(), Body::rect([at as f32, 0.0], [0.8; 2]).unwrap())
        };
        let mut scene = Scene::open((0..count).map(body));
        for _ in 0..300 {
            scene.step(|at, _| Vec2::X * sign(at) * step);
            assert!(scene.worst_overlap() <= step.into());
        }
    }
}

#[test]
fn a_heap_of_light_and_heavy_bodies_comes_to_rest() {
    for (shape, count) in shapes(0.8).into_iter().zip([300, 100, 100]) {
        let heap =
            (0..count).map(|at| weighing([1.0, 1000.0][at % 2], Body::new([0.0, 0.0], shape)));
        let mut scene = Scene::open(heap);
        scene.settle(2000);
        assert!(scene.worst_overlap() < TOLERANCE);
    }
}

#[test]
fn a_dash_shoves_light_bodies_at_nearly_full_speed() {
    for (unit, count) in [(1.0, 1), (32.0, 1), (1.0, 3)] {
        for (dash, shape) in [0.2, 0.4, 0.8, 1.2, 1.4, 1.6]
            .iter()
            .flat_map(|it| shapes(0.8 * unit).map(|shape| (it * unit, shape)))
        {
            let place = |at: usize| [shape.half_size().x + (0.25 + 0.5 * at as f32) * unit, 0.0];
            let light = (0..count).map(|at| Body::circle(place(at), 0.25 * unit).unwrap());
            let mut scene = Scene::open(
                [weighing(1000.0, Body::new([0.0, 0.0], shape))].into_iter().chain(light),
            );
            for step in 1..=3 {
                scene.step(|at, _| Vec2::X * dash * f32::from(at == 0));
                let share = scene.bodies[0].position.x / (dash * step as f32);
                assert!(share > 0.9, "{share} of {dash} against {count}, {shape:?}");
                assert!(scene.positions().is_sorted_by_key(|position| position.x));
                assert_eq!(scene.touching(), (0..count).map(|at| (at, at + 1)).collect::<Vec<_>>());
                assert_eq!(scene.crowd.statuses()[1], Status::Blocked);
            }
        }
    }
}

#[test]
fn a_dash_stops_at_a_light_body_that_is_against_a_wall() {
    for dash in [0.4, 1.0, 1.6] {
        let bodies = [weighing(1000.0, disc(0.5, 0.5)), Body::circle([3.0, 0.5], 0.25).unwrap()];
        let mut scene = Scene::new(World::new(6, 1).unwrap(), bodies);
        for _ in 0..30 {
            scene.run(1, &[[dash, 0.0], [0.0, 0.0]]);
            scene.assert_clear_of_walls();
            assert!(
                scene.worst_overlap() <= 0.2
                    && scene.bodies[0].position.x < scene.bodies[1].position.x
            );
        }
    }
}

#[test]
fn a_dash_that_meets_nobody_arrives_exactly() {
    let mut scene = Scene::open([weighing(9.0, disc(0.1, 0.0)), disc(1.0, 2.0)]);
    scene.run(1, &[[1.3, 0.1], [0.07, 0.0]]);
    assert_eq!(scene.positions(), [Vec2::new(0.1 + 1.3, 0.1), Vec2::new(1.0 + 0.07, 2.0)]);
    assert_eq!(scene.crowd.statuses(), [Status::Clear; 2]);
}

#[test]
fn a_heavy_body_that_stands_still_is_barely_moved() {
    let mob = (0..30).map(|at| disc(1.0 + (at / 5) as f32, (at % 5) as f32 - 2.0));
    let mut scene =
        Scene::open([weighing(1000.0, disc(0.0, 0.0)), disc(-0.3, 0.0)].into_iter().chain(mob));
    for _ in 0..120 {
        scene.step(|at, body| if at < 2 { Vec2::ZERO } else { towards([0.0, 0.0], body) });
    }
    assert_near(scene.bodies[0].position, [0.0, 0.0], 0.1);
}

#[test]
fn a_heavy_body_shoves_a_row_by_their_weights_together() {
    // Rows enough to fill all the lanes of the solver.
    let body = |at: usize| {
        weighing([9.0, 1.0, 1.0, 1.0][at % 4], disc(0.8 * (at % 4) as f32, (at / 4 * 2) as f32))
    };
    let mut scene = Scene::open((0..400).map(body));
    for _ in 0..100 {
        scene.step(|at, _| Vec2::X * 0.05 * f32::from(at % 4 == 0));
    }
    for heavy in scene.bodies.iter().step_by(4) {
        assert!((3.4..4.1).contains(&heavy.position.x), "{} and not 3.75", heavy.position.x);
    }
}
