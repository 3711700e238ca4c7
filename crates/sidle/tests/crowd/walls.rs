//! Walls always win.

use sidle::{Body, Convex, Layers, Material, Shape, Status, Vec2, World};

use crate::scene::*;

#[test]
fn a_row_of_ten_pushed_against_a_wall_stays_a_row_outside_it() {
    for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let world = World::from_fn(27, 27, |x, y| x % 24 == 1 || y % 24 == 1).unwrap();
        let middle = Vec2::splat(13.5);
        let row =
            (0..10).map(|rank| disc(0.0, 0.0).with_position(middle + direction * rank as f32));
        let mut scene = Scene::new(world, row);
        for _ in 0..300 {
            scene.step(|_, _| direction * STEP);
            scene.assert_clear_of_walls();
            assert!(scene.worst_overlap() < 0.12);
        }
        assert!(scene.positions().is_sorted_by_key(|position| position.dot(direction)));
        assert_near(scene.bodies[9].position, (middle + direction * 11.1).into(), 1e-4);
        assert!(scene.step(|_, _| direction * STEP) < 1e-4, "the row shakes");
    }
}

#[test]
fn five_thousand_in_a_funnel_leave_only_by_the_door() {
    let (wall, door) = (72, 36);
    let world = World::from_fn(140, 72, |x, y| x == wall && y != door).unwrap();
    let bodies = (0..5000).map(|at| disc(71.5 - (at / 72) as f32, (at % 72) as f32 + 0.5));
    let mut scene = Scene::new(world, bodies);
    let (wall, door) = (wall as f32, door as f32);
    for _ in 0..600 {
        let before = scene.positions();
        scene.step(|_, body| match body.position.x < wall {
            true => towards([wall + 0.5, door + 0.5], body),
            false => Vec2::X * STEP,
        });
        scene.assert_clear_of_walls();
        for (start, end) in before.iter().zip(scene.positions()) {
            let has_crossed = (start.x < wall + 0.5) != (end.x < wall + 0.5);
            assert!(!has_crossed || (door..door + 1.0).contains(&end.y), "{start} to {end}");
        }
    }
    let through = scene.bodies.iter().filter(|body| body.position.x > wall + 1.0).count();
    assert!(through >= 5, "only {through} got through");
    let overlaps = scene.overlaps();
    let mean = overlaps.iter().map(|overlap| overlap.1).sum::<f64>() / overlaps.len() as f64;
    assert!(mean < f64::from(STEP), "crushed by {mean} on average");
}

#[test]
fn five_hundred_on_one_point_in_a_corner_spread_calmly_and_come_to_rest() {
    let shapes = [Shape::circle(0.4), Shape::rect([0.8, 0.8]), Shape::capsule([0.5, 0.8])];
    for shape in shapes.map(Result::unwrap) {
        let world = World::from_fn(50, 50, |x, y| x == 3 || y == 3).unwrap();
        let mut scene = Scene::new(world, vec![Body::new(shape.half_size() + 4.0, shape); 500]);
        let fastest = scene.settle(4000);
        assert!(fastest <= 0.2, "a body leapt {fastest}");
        assert!(scene.bodies.iter().all(|body| body.position.min_element() > 4.0));
        assert!(scene.worst_overlap() < TOLERANCE);
    }
}

#[test]
fn a_wall_of_no_width_holds_against_a_fast_heavy_crowd() {
    let mut world = World::new(20, 10).unwrap();
    world.add_shape(Convex::segment([12.0, -1.0], [12.0, 11.0]).unwrap(), Material::SOLID).unwrap();
    let body = |at: usize| {
        let weight = if at < 30 { 1e6 } else { 1e-3 };
        disc((at / 10) as f32 + 0.5, (at % 10) as f32 + 0.5).with_weight(weight).unwrap()
    };
    for speed in [STEP, 0.7, 30.0] {
        let mut scene = Scene::new(world.clone(), (0..100).map(body));
        for _ in 0..150 {
            scene.step(|_, _| Vec2::new(speed, 0.01));
            assert!(scene.bodies.iter().all(|body| body.position.x <= 11.6001));
        }
    }
}

#[test]
fn mixed_bodies_at_any_speed_stay_out_of_the_rubble() {
    let mut random = seeded(1);
    let mut scene = Scene::rubble(1500, &mut random).mixed(&mut random);
    for speed in [0.01, STEP, 0.4, 3.0] {
        let motions = headings(1500, speed, &mut random);
        for _ in 0..30 {
            scene.step(|index, _| motions[index]);
            scene.assert_clear_of_walls();
        }
    }
}

#[test]
fn a_pile_in_pixels_is_the_pile_in_tiles() {
    let pile = |unit: f32| {
        let world = World::new(14, 14).unwrap().with_tile_size([unit; 2]).unwrap();
        let place = |at: usize| (Vec2::new((at % 10) as f32, (at / 10) as f32) + 0.5) * unit;
        let mut scene =
            Scene::new(world, (0..100).map(|at| Body::circle(place(at), 0.4 * unit).unwrap()));
        scene.run(200, &[[0.05 * unit, 0.06 * unit]; 100]);
        scene.assert_clear_of_walls();
        scene.positions().iter().map(|position| *position / unit).collect::<Vec<_>>()
    };
    assert_eq!(pile(64.0), pile(1.0));
}

#[test]
fn a_push_heeds_masks_and_one_way_edges() {
    const WATER: Layers = Layers::from_bits(2);
    for shore in [Material::SOLID.with_layers(WATER), Material::one_way([-1.0, 0.0])] {
        let mut world = World::new(30, 12).unwrap();
        (0..12).for_each(|y| world.set_tile([15, y], shore).unwrap());
        let horde = (0..144).map(|at| disc((at / 12) as f32 + 2.5, (at % 12) as f32 + 0.5));
        let mut scene = Scene::new(world, horde).mixed(&mut seeded(4));
        scene.bodies.iter_mut().step_by(2).for_each(|body| *body = body.with_mask(!WATER));
        let has_crossed = |body: &Body| body.bounds().max.x > 15.0001;
        for _ in 0..300 {
            // The front half only ever moves when it is pushed.
            scene.step(|at, _| Vec2::X * STEP * f32::from(at < 72));
            assert!(!scene.bodies[1..].iter().step_by(2).any(has_crossed));
        }
        assert_eq!(scene.bodies[72..].iter().any(has_crossed), shore.facing().is_none());
    }
}

#[test]
fn a_packed_crowd_stays_out_of_the_rubble_in_any_unit_and_far_from_the_origin() {
    for (tile, origin) in [([1.0, 1.0], 0), ([16.0, 12.0], -8), ([1.0, 1.0], 500)] {
        let mut random = seeded(2);
        let Scene { world, bodies, .. } = Scene::rubble(600, &mut random).mixed(&mut random);
        let world = world.with_tile_size(tile).unwrap().with_origin([origin; 2]).unwrap();
        let (corner, goal, unit) = (world.bounds().min, world.bounds().centre(), tile[1]);
        let scaled = |body: &Body| {
            let (size, radius) = (body.shape().size() * unit, body.shape().radius() * unit);
            let shape = Shape::rounded(size, radius.min(0.5 * size.min_element())).unwrap();
            body.with_shape(shape).with_position(corner + body.position * Vec2::from(tile))
        };
        let mut scene = Scene::new(world, bodies.iter().map(scaled));
        for _ in 0..200 {
            scene.step(|_, body| (goal - body.position).clamp_length_max(STEP * unit));
            scene.assert_clear_of_walls();
            assert!(!scene.crowd.statuses().contains(&Status::Freed));
        }
    }
}
