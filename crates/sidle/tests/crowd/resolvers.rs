//! The crowd step takes any resolver.

use std::cell::RefCell;

use sidle::classic::*;
use sidle::{Body, Crowding, Layers, Move, Outcome, Probe, Resolver, Status, Sweep, Vec2, World};

use crate::scene::*;

fn all() -> [(&'static str, Box<dyn Resolver>); 9] {
    [
        ("clamp-circle", Box::new(ClampCircle::new())),
        ("aabb-scan", Box::new(AabbScan::new())),
        ("tile-point", Box::new(TilePoint::new())),
        ("tile-edge", Box::new(TileEdge::new())),
        ("extract-slide", Box::new(ExtractSlide::new())),
        ("centroid-disk", Box::new(CentroidDisk::default())),
        ("centroid-slice", Box::new(CentroidSlice::default())),
        ("centroid-raster", Box::new(CentroidRaster::default())),
        ("sweep", Box::new(Sweep::new())),
    ]
}

#[test]
fn a_lone_body_moves_as_it_does_outside_a_crowd() {
    let world = World::from_rows(["......", "..##..", "..##..", "......", "#....#"]).unwrap();
    for (name, resolver) in all() {
        let mut random = seeded(10);
        for start in [disc(0.5, 0.5), disc(3.0, 2.0), disc(5.5, 0.5).immovable()] {
            let mut scene = Scene::new(world.clone(), [start]);
            for (step, motion) in headings(200, 0.4, &mut random).into_iter().enumerate() {
                let motion = motion * (step % 3) as f32;
                let alone = world.move_body(&resolver, scene.bodies[0], motion);
                scene.step_with(&resolver, |_, _| motion);
                assert_eq!(scene.bodies[0].position, alone.position(), "{name}");
                assert_eq!(scene.crowd.statuses(), [alone.status()], "{name}");
            }
        }
    }
}

#[test]
fn every_resolver_keeps_two_bodies_apart_and_leaves_an_immovable_one_alone() {
    for (name, resolver) in all() {
        for other in [disc(5.0, 2.0), disc(5.0, 2.0).immovable()] {
            let mut scene = Scene::new(World::new(8, 4).unwrap(), [disc(3.0, 2.0), other]);
            let back = if other.is_immovable() { 0.0 } else { -0.02 };
            for _ in 0..150 {
                scene.step_with(&resolver, |index, _| Vec2::X * [0.02, back][index]);
            }
            let apart = scene.bodies[1].position.x - scene.bodies[0].position.x;
            assert!((0.55..0.9).contains(&apart), "{name} leaves them {apart} apart");
            assert!(!other.is_immovable() || scene.bodies[1] == other, "{name}");
        }
    }
}

#[test]
fn centroids_meet_their_neighbours_at_the_midway_line() {
    // Each square keeps the 0.7 of its width on its own side of the line between the targets.
    let square = |x: f32| Body::rect([x, 0.0], [1.0, 1.0]).unwrap();
    let mut scene = Scene::open([square(-1.0), square(0.2)]);
    scene.step_with(&CentroidSlice::default(), |index, _| Vec2::X * [0.8, 0.0][index]);
    assert_near(scene.bodies[0].position, [-0.35, 0.0], 1e-5);
    assert_near(scene.bodies[1].position, [0.35, 0.0], 1e-5);
    assert_eq!(scene.touching(), [(0, 1)]);
}

#[test]
fn the_two_that_cancel_a_move_cancel_it_on_another_body() {
    let resolvers: [&dyn Resolver; 2] = [&AabbScan::new(), &TilePoint::new()];
    for resolver in resolvers {
        let bodies = [disc(0.0, 0.0), disc(1.0, 0.0)];
        let mut scene = Scene::open(bodies);
        scene.step_with(resolver, |index, _| Vec2::new(0.3, 0.1) * [1.0, 0.0][index]);
        assert_eq!(scene.bodies, bodies);
        assert_eq!(scene.crowd.statuses()[0], Status::Blocked);
        assert_eq!(scene.touching(), [(0, 1)]);
    }
}

/// Writes down whom it is shown. It is not `Sync`, as an engine's mover need not be.
#[derive(Default)]
struct Witness(RefCell<Vec<Vec<usize>>>);

impl Resolver for Witness {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        self.0.borrow_mut().push(request.neighbours().iter().map(|other| other.index()).collect());
        Outcome::clear(request.target())
    }

    fn crowding(&self) -> Crowding {
        Crowding::Neighbours(2.0)
    }
}

#[test]
fn a_resolver_is_shown_exactly_the_neighbours_that_it_asks_for() {
    let mut random = seeded(11);
    let mut scene = Scene::rubble(500, &mut random).mixed(&mut random);
    scene.bodies.iter_mut().step_by(7).for_each(|body| *body = body.with_layers(Layers::NONE));
    let (bodies, motions) = (scene.bodies.clone(), headings(500, 0.5, &mut random));
    let witness = Witness::default();
    scene.step_with(&witness, |index, _| motions[index]);

    let radius =
        |at: usize| bodies[at].shape().inner_half_size().length() + bodies[at].shape().radius();
    let target = |at: usize| bodies[at].position + motions[at];
    for (own, shown) in witness.0.take().into_iter().enumerate() {
        let expected = (0..500).filter(|&other| {
            let nearest = target(own)
                .distance(target(other))
                .min(target(own).distance(bodies[other].position));
            other != own && other % 7 != 0 && nearest <= 2.0 * (radius(own) + radius(other))
        });
        assert_eq!(shown, expected.collect::<Vec<_>>());
    }
}
