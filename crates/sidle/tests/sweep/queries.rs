//! Casts, and point and overlap queries.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use sidle::{Body, Convex, Layers, Material, ObstacleId, Shape, Sweep, Vec2, World};

use crate::soak::{generate, oracle::Oracle};

#[test]
fn ray_does_not_slip_through_a_pinch_or_along_a_seam() {
    let world = World::from_rows([".#..", "#..#", "...#"]).unwrap();
    let point =
        |from: [f32; 2], motion: [f32; 2]| world.cast_ray(from, motion, Layers::ALL).unwrap().point;
    assert_eq!(point([0.5, 0.5], [1.0, 1.0]), Vec2::ONE);
    assert_eq!(point([1.5, 2.0], [2.4, 0.0]), Vec2::new(3.0, 2.0));
}

#[test]
fn ray_leaves_the_surface_that_it_starts_on_but_not_the_inside() {
    let world = World::from_rows(["#..."]).unwrap();
    assert_eq!(world.cast_ray([1.0, 0.5], [2.0, 0.2], Layers::ALL), None);
    assert_eq!(world.cast_ray([0.5, 0.5], [2.5, 0.0], Layers::ALL).unwrap().distance, 0.0);
    assert_eq!(
        world.cast_ray([1.5, 0.5], [7.5, 0.0], Layers::ALL).unwrap().obstacle,
        ObstacleId::Outside
    );
    assert_eq!(world.cast_ray([1.5, 0.5], [7.5, 0.0], Layers::NONE), None);
}

#[test]
fn body_cast_names_the_shape_and_ignores_the_floor_that_it_stands_on() {
    let mut world = World::from_rows(["........", "########"]).unwrap();
    let post =
        world.add_shape(Convex::segment([5.0, 0.0], [5.0, 1.0]).unwrap(), Material::SOLID).unwrap();
    let hit = world.cast_body(Body::rect([1.0, 0.5], [1.0, 1.0]).unwrap(), [6.0, 0.0]).unwrap();
    assert_eq!(
        (hit.obstacle, hit.distance, hit.normal),
        (ObstacleId::Shape(post), 3.5, Vec2::NEG_X)
    );
    assert_eq!((hit.position, hit.point), (Vec2::new(4.5, 0.5), Vec2::new(5.0, 0.5)));
}

#[test]
fn queries_agree_with_independent_geometry() {
    let dot = Shape::circle(0.0).unwrap();
    for seed in 0..300 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let world = generate::world(rng);
        let oracle = Oracle::new(&world, Layers::ALL);
        for _ in 0..30 {
            let (from, to) = (generate::point(rng, &world), generate::point(rng, &world));
            let (start, tolerance) = (
                from.as_dvec2(),
                oracle.tolerance(world.bounds().max.abs().max(from.abs()).as_dvec2()),
            );
            let depth = oracle.depth(dot, start);
            if depth.abs() > tolerance {
                assert_eq!(
                    world.obstacles_at(from, Layers::ALL).next().is_some(),
                    depth > 0.0,
                    "seed {seed}"
                );
            }
            let body = Body::new(from, generate::shape(rng, &world));
            let depth = oracle.depth(body.shape(), start);
            if !(0.0..=tolerance).contains(&depth) {
                assert_eq!(world.overlapping(body).next().is_some(), depth > 0.0, "seed {seed}");
            }
            if depth < -tolerance {
                let hit = world.cast_ray(from, to - from, Layers::ALL);
                let end = hit.map_or(to, |hit| hit.point).as_dvec2();
                assert!(
                    !oracle.crosses_other_wall(start, start.lerp(end, 0.5), tolerance),
                    "seed {seed}"
                );
                assert!(oracle.swept_depth(dot, start, end) <= tolerance, "seed {seed}");
                assert!(hit.is_none() || oracle.depth(dot, end) >= -tolerance, "seed {seed}");

                let stopped = world.move_body(&Sweep::stopping(), body, to - from).position();
                let cast = world.cast_body(body, to - from).map_or(to, |hit| hit.position);
                assert!(f64::from(cast.distance(stopped)) <= tolerance, "seed {seed}");
            }
        }
    }
}

#[test]
fn bullet_meets_the_nearest_body_in_its_mask_unless_a_wall_is_nearer() {
    let world = World::from_rows(["........#..."]).unwrap();
    let friend = Body::circle([2.0, 0.5], 0.4).unwrap().with_layers(Layers::from_bits(2));
    let lost = friend.with_layers(Layers::DEFAULT).with_position(Vec2::NAN);
    let [near, far] = [5.5, 10.5].map(|x| Body::rect([x, 0.5], [1.0, 0.5]).unwrap());
    let bullet = Body::circle([0.5, 0.5], 0.0).unwrap().with_mask(Layers::DEFAULT);
    let shoot = |others: &[Body]| world.cast_body_among(bullet, [1e6, 0.0], others).unwrap();
    let hit = shoot(&[far, friend, lost, near]);
    assert_eq!(
        (hit.obstacle, hit.point, hit.normal),
        (ObstacleId::Body(3), Vec2::new(5.0, 0.5), Vec2::NEG_X)
    );
    assert_eq!(shoot(&[far, friend]).obstacle, ObstacleId::Tile([8, 0].into()));
}
