//! After warm-up a step allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use sidle::classic::{ClampCircle, TilePoint};
use sidle::pairs::{BspTree, PairFinder, SpatialHash};
use sidle::{Crowd, Resolver, Sweep};

use crate::scene::*;

thread_local! {
    /// How often this thread has allocated, and the bytes that it holds.
    static HEAP: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code)]
// SAFETY: both calls go unchanged to the system's allocator, and the count allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set((HEAP.get().0 + 1, HEAP.get().1 + layout.size() as isize));
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set((HEAP.get().0, HEAP.get().1 - layout.size() as isize));
        // SAFETY: the caller upholds the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = HEAP.get().0;
    work();
    HEAP.get().0 - before
}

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
