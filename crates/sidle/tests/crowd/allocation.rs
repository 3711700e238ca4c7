//! After warm-up a step allocates nothing.

use sidle::classic::{ClampCircle, TilePoint};
use sidle::pairs::{BspTree, PairFinder, SpatialHash};
use sidle::{Crowd, Resolver, Sweep};

use crate::heap::{HEAP, allocations_in};
use crate::scene::*;

#[test]
fn a_warm_step_allocates_nothing() {
    let mut random = seeded(7);
    let Scene { world, mut bodies, mut crowd } = Scene::rubble(3000, &mut random);
    let motions = headings(3000, STEP, &mut random);
    let mut step = || crowd.step(&world, &Sweep::new(), &mut bodies, &motions).unwrap();
    assert!(allocations_in(|| (0..60).for_each(|_| step())) > 0);
    assert_eq!(allocations_in(|| (0..40).for_each(|_| step())), 0);
}

#[test]
fn no_kind_of_crowd_allocates_until_it_is_denser_than_it_has_been() {
    let mut random = seeded(7);
    let mut scene = Scene::rubble(3000, &mut random).mixed(&mut random);
    scene.bodies.iter_mut().step_by(50).for_each(|body| *body = body.immovable());
    let motions = headings(3000, STEP, &mut random);
    let resolvers: [&dyn Resolver; 3] = [&Sweep::new(), &ClampCircle::new(), &TilePoint::new()];
    for resolver in resolvers {
        let mut crowd = Crowd::new();
        let mut run = || {
            let mut bodies = scene.bodies.clone();
            let step = |_| crowd.step(&scene.world, resolver, &mut bodies, &motions).unwrap();
            allocations_in(|| (0..40).for_each(step))
        };
        assert!(run() > 0);
        assert_eq!(run(), 0);
    }
}

#[test]
fn memory_is_what_the_allocator_gave() {
    let resolvers: [&dyn Resolver; 2] = [&Sweep::new(), &TilePoint::new()];
    let mut scene = Scene::rubble(3000, &mut seeded(8));
    scene.bodies[0] = scene.bodies[0].immovable();
    for resolver in resolvers {
        scene.crowd = Crowd::new();
        let before = HEAP.get().1;
        scene.step_with(resolver, |_, body| towards([0.0, 0.0], body));
        assert_eq!(scene.crowd.memory(), (HEAP.get().1 - before) as usize);
    }
}

#[test]
fn a_warm_finder_allocates_nothing() {
    let bodies = Scene::rubble(1000, &mut seeded(9)).bodies;
    let boxes: Vec<_> = bodies.iter().map(|body| body.bounds().grown([0.2, 0.2])).collect();
    let finders: [&mut dyn PairFinder; 2] = [&mut SpatialHash::new(), &mut BspTree::new()];
    for finder in finders {
        let mut pairs = Vec::new();
        finder.find(&boxes, &mut pairs);
        assert_eq!(allocations_in(|| _ = finder.find(&boxes, &mut pairs)), 0);
    }
}
