//! What bodies do to each other.

use sidle::{Body, Layers, Shape, Status, Vec2, World};

use crate::scene::*;

#[test]
fn equal_bodies_meet_half_way_and_stop() {
    let mut scene = Scene::open([disc(0.0, 0.0), disc(2.0, 0.0)]);
    scene.run(60, &[[STEP, 0.0], [-STEP, 0.0]]);
    assert_near(scene.bodies[0].position, [0.6, 0.0], 1e-4);
    assert_near(scene.bodies[1].position, [1.4, 0.0], 1e-4);
    assert_eq!(scene.crowd.statuses(), [Status::Blocked; 2]);
}

#[test]
fn at_ten_steps_a_second_bodies_do_not_pass_through_each_other() {
    for start in [1.0, 1.3, 1.6, 1.9] {
        let mut scene = Scene::open([disc(0.0, 0.0), disc(start, 0.0)]);
        scene.run(10, &[[0.5, 0.0], [-0.5, 0.0]]);
        assert_near(scene.bodies[1].position - scene.bodies[0].position, [0.8, 0.0], 1e-3);
    }
}

#[test]
fn a_shove_is_shared_by_weight() {
    for weight in [0.25, 1.0, 9.0] {
        let mut scene = Scene::open([disc(0.0, 0.0).with_weight(weight).unwrap(), disc(0.8, 0.0)]);
        scene.run(100, &[[0.05, 0.0], [0.0, 0.0]]);
        let shoved = 5.0 * weight / (weight + 1.0);
        assert_near(scene.bodies[0].position, [shoved, 0.0], 0.01);
        assert_near(scene.bodies[1].position, [shoved + 0.8, 0.0], 0.01);
    }
}

#[test]
fn a_heavy_player_wades_through_a_horde_that_stops_a_light_one() {
    let distance = |weight: f32| {
        let horde = (0..200).map(|at| disc((at / 14) as f32 - 6.5, (at % 14) as f32 - 6.5));
        let player = Body::circle([0.0, 0.0], 0.3).unwrap().with_weight(weight).unwrap();
        let mut scene = Scene::open([player].into_iter().chain(horde));
        for step in 0..180 {
            let goal = scene.bodies[0].position;
            let run = if step < 60 { Vec2::ZERO } else { Vec2::X * STEP };
            scene.step(|index, body| if index == 0 { run } else { towards(goal, body) * 0.5 });
        }
        scene.bodies[0].position.x
    };
    let (light, heavy) = (distance(1.0), distance(30.0));
    assert!(heavy > 5.0 && heavy > 2.0 * light, "{light} and {heavy} of 10");
}

#[test]
fn a_heavy_body_does_not_run_over_one_pinned_to_a_wall() {
    let bodies = [disc(0.5, 0.5).with_weight(1e6).unwrap(), disc(2.0, 0.5)];
    let mut scene = Scene::new(World::from_rows(["....#"]).unwrap(), bodies);
    scene.run(200, &[[STEP, 0.0], [0.0, 0.0]]);
    assert_near(scene.bodies[1].position, [3.6, 0.5], 1e-4);
    assert!(scene.worst_overlap() < 0.2);
}

#[test]
fn a_body_that_walks_away_does_not_drag_its_neighbour() {
    for away in [[-STEP, 0.0], [-0.001, 0.0], [0.0, STEP], [-5.0, 1.0]] {
        let mut scene = Scene::open([disc(0.0, 0.0), disc(1.0, 0.0)]);
        scene.run(20, &[[STEP, 0.0], [0.0, 0.0]]);
        scene.settle(10);
        let left_behind = scene.bodies[1].position;
        scene.run(20, &[away, [0.0, 0.0]]);
        assert_eq!(scene.bodies[1].position, left_behind);
        assert_eq!(scene.crowd.statuses(), [Status::Clear; 2]);
    }
}

#[test]
fn bodies_that_march_shoulder_to_shoulder_keep_their_speed() {
    let square =
        (0..100).map(|at| Body::circle([(at % 10) as f32, (at / 10) as f32], 0.5).unwrap());
    let mut scene = Scene::open(square);
    let start = scene.positions();
    scene.run(100, &[[0.07, 0.03]; 100]);
    for (start, end) in start.iter().zip(scene.positions()) {
        assert_near(end - *start, [7.0, 3.0], 0.01);
    }
}

#[test]
fn bodies_on_one_point_spread_calmly_all_round() {
    for count in [2, 3, 20, 300] {
        let mut scene = Scene::open(vec![disc(5.0, 5.0); count]);
        assert!(scene.settle(2000) <= 0.15);
        assert!(scene.worst_overlap() < TOLERANCE);
        let spread =
            scene.positions().into_iter().map(|at| (at - 5.0).abs()).fold(Vec2::ZERO, Vec2::max);
        assert!(spread.max_element() < 0.75 * (count as f32).sqrt(), "{count} reach {spread}");
    }
}

#[test]
fn a_crowd_left_alone_comes_to_rest_without_overlap() {
    for seed in 0..3 {
        let discs = (0..400).map(|at| disc((at % 20) as f32 + 0.5, (at / 20) as f32 + 0.5));
        let mut scene = Scene::new(World::new(24, 24).unwrap(), discs);
        if seed > 0 {
            scene = scene.mixed(&mut seeded(seed));
        }
        for _ in 0..300 {
            scene.step(|_, body| towards([0.0, 0.0], body));
        }
        assert!(scene.worst_overlap() > 0.01);
        scene.settle(2000);
        assert!(scene.worst_overlap() < TOLERANCE, "{}", scene.worst_overlap());
    }
}

#[test]
fn every_two_shapes_rest_flush() {
    let shapes = [Shape::circle(0.5), Shape::rect([2.0, 0.5]), Shape::capsule([0.5, 3.0])];
    let shapes = shapes.map(Result::unwrap);
    for (a, b) in shapes.iter().flat_map(|&a| shapes.map(|b| (a, b))) {
        for axis in [Vec2::X, Vec2::NEG_Y] {
            let mut scene = Scene::open([Body::new(Vec2::ZERO, a), Body::new(axis * 4.0, b)]);
            scene.run(60, &[(axis * STEP).into(), [0.0, 0.0]]);
            let apart = scene.bodies[1].position - scene.bodies[0].position;
            assert_near(apart, ((a.half_size() + b.half_size()) * axis).into(), 1e-4);
        }
    }
}

#[test]
fn a_giant_pushes_small_bodies_aside() {
    let giant = Body::circle([-25.0, 0.0], 20.0).unwrap().with_weight(1e4).unwrap();
    let grain = |at: usize| Body::circle([(at / 20) as f32, (at % 20) as f32 - 9.5], 0.05).unwrap();
    let mut scene = Scene::open([giant].into_iter().chain((0..200).map(grain)));
    for _ in 0..60 {
        scene.step(|index, _| if index == 0 { Vec2::X * 0.25 } else { Vec2::ZERO });
        assert!(scene.bodies[1..].iter().all(|grain| depth(grain, &scene.bodies[0]) < 0.1));
    }
    assert!(scene.bodies[0].position.x > -11.0);
}

#[test]
fn masks_decide_who_gives_way() {
    const GHOSTS: Layers = Layers::from_bits(2);
    let meet = |a: Body, b: Body| {
        let mut scene = Scene::open([a, b.with_position([0.5, 0.0])]);
        scene.step(|_, _| Vec2::ZERO);
        let touches = scene.touching().len();
        scene.settle(50);
        (scene.bodies[0].position.x, scene.bodies[1].position.x, touches)
    };
    let (walker, ghost) = (disc(0.0, 0.0), disc(0.0, 0.0).with_layers(GHOSTS).with_mask(GHOSTS));
    assert_eq!(meet(walker.with_mask(!GHOSTS), ghost), (0.0, 0.5, 0));

    let (left, right, touches) = meet(walker, ghost);
    assert!((left + 0.3).abs() < 0.01 && right == 0.5 && touches == 1);

    let (left, right, touches) = meet(ghost, ghost);
    assert!((left + 0.15).abs() < 0.01 && (right - 0.65).abs() < 0.01 && touches == 1);
}

#[test]
fn touching_lists_the_pairs_of_the_last_step_only() {
    let mut scene = Scene::open([disc(0.85, 0.0), disc(9.0, 0.0), disc(0.0, 0.0), disc(9.81, 0.0)]);
    assert_eq!(scene.touching(), []);
    scene.run(1, &[[0.0, 0.0], [0.0, 0.0], [STEP, 0.0], [0.0, 0.0]]);
    assert_eq!(scene.touching(), [(0, 2)]);
    scene.run(1, &[[0.0, 0.0], [STEP, 0.0], [-STEP, 0.0], [0.0, 0.0]]);
    assert_eq!(scene.touching(), [(1, 3)]);
    scene.bodies.clear();
    scene.run(1, &[]);
    assert_eq!(scene.touching(), []);
}

#[test]
fn touching_lists_once_every_pair_that_overlapped() {
    for seed in 0..12 {
        let mut random = seeded(seed);
        let count = [40, 700, 5000][seed as usize % 3];
        let places = headings(count, 1.0, &mut random).into_iter().enumerate();
        let far = if seed % 4 == 3 { 1e4 } else { 0.0 };
        let bodies = places.map(|(at, heading)| {
            disc(0.0, 0.0).with_position(heading * (at as f32).sqrt() * 0.7 + far * (at % 2) as f32)
        });
        let mut scene = Scene::open(bodies);
        if seed % 2 == 1 {
            scene = scene.mixed(&mut random);
            scene.bodies[9] = scene.bodies[9].with_shape(Shape::circle(6.0).unwrap());
        }
        let overlaps = scene.overlaps();
        scene.step(|_, _| Vec2::ZERO);
        let touching = scene.touching();
        assert!(overlaps.len() > 3 && touching.is_sorted_by(|a, b| a < b));
        for (pair, depth) in overlaps.iter().filter(|overlap| overlap.1 > 1e-3) {
            assert!(touching.binary_search(pair).is_ok(), "seed {seed}: {pair:?}, {depth} deep");
        }
    }
}

#[test]
fn walkers_in_rubble_barely_overlap_and_keep_moving() {
    let mut random = seeded(3);
    let mut scene = Scene::rubble(3000, &mut random);
    let (mut depths, mut covered) = (Vec::new(), 0.0);
    for _ in 0..5 {
        let motions = headings(3000, STEP, &mut random);
        for _ in 0..30 {
            let before = scene.positions();
            scene.step(|index, _| motions[index]);
            let moves = before.iter().zip(scene.positions()).map(|(a, b)| a.distance(b));
            covered += moves.sum::<f32>() / (3000.0 * 150.0 * STEP);
            depths
                .extend(scene.overlaps().iter().map(|it| it.1).filter(|depth| *depth > TOLERANCE));
        }
    }
    depths.sort_by(f64::total_cmp);
    assert!(depths.iter().sum::<f64>() / depths.len() as f64 <= 0.018);
    assert!(depths[depths.len() * 99 / 100] <= 0.08);
    assert!(depths[depths.len() - 1] <= 0.2);
    assert!(covered >= 0.55, "covered {covered}");
}
