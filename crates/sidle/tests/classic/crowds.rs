use sidle::classic::*;
use sidle::{Body, Crowd, Resolver, Vec2, World};

use crate::scene::*;

const CANCELLERS: [&dyn Resolver; 2] = [&AabbScan::new(), &TilePoint::new()];
const CENTROIDS: [&dyn Resolver; 3] =
    [&CentroidDisk::new(), &CentroidSlice::new(), &CentroidRaster::new()];

fn run(world: &World, resolver: &dyn Resolver, bodies: &mut [Body], motions: &[Vec2], steps: u32) {
    let mut crowd = Crowd::new();
    for _ in 0..steps {
        crowd.step(world, resolver, bodies, motions).unwrap();
    }
}

#[test]
fn cancelling_methods_stop_short_of_each_other() {
    for resolver in CANCELLERS {
        let mut bodies = [circle([0.0, 0.0], 0.5), circle([3.0, 0.9], 0.5)];
        run(&drawn(""), resolver, &mut bodies, &[Vec2::X * 0.3, Vec2::X * -0.3], 20);
        assert_at(bodies[0].position, [0.9, 0.0]);
        assert_at(bodies[1].position, [2.1, 0.9]);
    }
}

#[test]
fn cancelling_methods_let_bodies_that_spawn_together_walk_apart() {
    for resolver in CANCELLERS {
        let mut bodies = [square([0.0, 0.0], 1.0), square([0.2, 0.0], 1.0)];
        run(&drawn(""), resolver, &mut bodies, &[Vec2::X * 0.1; 2], 30);
        assert_at(bodies[1].position, [3.2, 0.0]);
        assert!((1.9..=2.2).contains(&bodies[0].position.x), "{bodies:?}");
    }
}

#[test]
fn centroid_neighbours_are_cut_at_their_targets() {
    let mut bodies = [square([0.0, 0.0], 1.0), square([1.0, 0.0], 1.0)];
    run(&drawn(""), &CentroidSlice::new(), &mut bodies, &[Vec2::X * 0.4, Vec2::ZERO], 1);
    assert_at(bodies[0].position, [0.3, 0.0]);
    assert_at(bodies[1].position, [1.1, 0.0]);
}

#[test]
fn centroid_bodies_on_one_point_spread_through_a_room_and_settle() {
    let world = drawn(
        "#######
                       #.....#
                       #.....#
                       #...###
                       #...###
                       #######",
    );
    for resolver in CENTROIDS {
        let (mut bodies, idle) = ([circle([2.5, 2.5], 0.4); 12], [Vec2::ZERO; 12]);
        run(&world, resolver, &mut bodies, &idle, 400);
        let settled = bodies;
        run(&world, resolver, &mut bodies, &idle, 1);
        for (index, body) in bodies.iter().enumerate() {
            assert!(body.position.distance(settled[index].position) < 0.02);
            assert_eq!(world.tile(world.cell_at(body.position)), sidle::Material::EMPTY);
            assert!(
                bodies[..index].iter().all(|other| other.position.distance(body.position) > 0.7)
            );
        }
    }
}

#[test]
fn an_immovable_body_is_a_wall_to_the_methods_that_the_crowd_separates() {
    for resolver in [&ClampCircle::new() as &dyn Resolver, &TileEdge::new(), &ExtractSlide::new()] {
        let mut bodies = [circle([0.0, 0.0], 0.5), square([3.0, 0.0], 2.0).immovable()];
        run(&drawn(""), resolver, &mut bodies, &[Vec2::X * 0.125, Vec2::ZERO], 40);
        assert_near(bodies[0].position.x, 1.5, 0.01);
        assert_at(bodies[1].position, [3.0, 0.0]);
    }
}
