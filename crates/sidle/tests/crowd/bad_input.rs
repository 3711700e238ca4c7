//! Input that is wrong, or merely awkward.

use rand::Rng;
use sidle::classic::CentroidDisk;
use sidle::{Body, Crowd, Error, Resolver, Shape, Status, Sweep, Vec2, World};

use crate::scene::*;

#[test]
fn a_body_that_is_nowhere_is_rejected_and_changes_no_other() {
    let resolvers: [&dyn Resolver; 2] = [&Sweep::new(), &CentroidDisk::default()];
    for (resolver, bad) in
        resolvers.iter().flat_map(|&it| [f32::NAN, f32::INFINITY, -1e30].map(|bad| (it, bad)))
    {
        let mut random = seeded(4);
        let mut sound = Scene::rubble(300, &mut random);
        let mut spoiled = sound.clone();
        spoiled.bodies.push(disc(bad, 3.0));
        let motions = headings(301, STEP, &mut random);
        for _ in 0..20 {
            sound.step_with(resolver, |index, _| motions[index]);
            spoiled.step_with(resolver, |index, _| motions[index]);
        }
        assert_eq!(spoiled.bodies[..300], sound.bodies);
        assert_eq!(spoiled.touching(), sound.touching());
        assert_eq!(spoiled.crowd.statuses()[300], Status::Rejected);
        assert_eq!(spoiled.bodies[300].position.x.to_bits(), bad.to_bits());
    }
}

#[test]
fn a_body_with_a_bad_motion_is_rejected_and_stands_in_the_way() {
    for bad in [f32::NAN, f32::INFINITY] {
        for standing in [disc(2.0, 0.0), disc(2.0, 0.0).immovable()] {
            let mut scene = Scene::open([disc(0.0, 0.0), standing]);
            scene.run(40, &[[STEP, 0.0], [0.1, bad]]);
            assert_eq!(scene.bodies[1], standing);
            assert_near(scene.bodies[0].position, [1.2, 0.0], 1e-4);
            assert_eq!(scene.crowd.statuses(), [Status::Blocked, Status::Rejected]);
        }
    }
}

#[test]
fn a_wrong_number_of_motions_is_refused() {
    let mut bodies = [disc(1.0, 1.0); 2];
    let result =
        Crowd::new().step(&World::new(4, 4).unwrap(), &Sweep::new(), &mut bodies, &[Vec2::X]);
    assert_eq!(result, Err(Error::MotionCount { bodies: 2, motions: 1 }));
    assert_eq!(bodies, [disc(1.0, 1.0); 2]);
}

#[test]
fn extreme_numbers_neither_panic_nor_corrupt_a_body() {
    const VALUES: [f32; 10] = [0.0, 1e-42, 1e-30, 1e-9, 0.3, 0.5, 7.0, 1e9, 9e14, 1e15];
    let resolvers: [&dyn Resolver; 2] = [&Sweep::new(), &CentroidDisk::default()];
    for seed in 0..300 {
        let mut random = seeded(seed);
        let mut value = || VALUES[random.random_range(0..VALUES.len())];
        let mut body = |at: usize| {
            let shape = if at.is_multiple_of(2) || seed % 3 == 0 {
                Shape::circle(value())
            } else {
                Shape::rect([value(), value()])
            };
            let body = Body::new([value(), -value()], shape.unwrap());
            body.with_weight(value()).unwrap_or(if seed % 5 == 0 { body.immovable() } else { body })
        };
        let mut scene = Scene::open((0..12).map(&mut body));
        for _ in 0..3 {
            scene.step_with(resolvers[seed as usize % 2], |_, _| {
                Vec2::new(value() * 1e20, -value()) * value().min(1.0)
            });
            assert!(scene.positions().iter().all(|position| position.is_finite()), "seed {seed}");
        }
    }
}

/// The bytes a body that a step of this crowd takes.
fn memory_per_body(bodies: impl IntoIterator<Item = Body>) -> usize {
    let mut scene = Scene::open(bodies);
    scene.step(|_, _| Vec2::X * STEP);
    scene.crowd.memory() / scene.bodies.len()
}

fn lattice(count: usize, columns: usize, corner: f32) -> impl Iterator<Item = Body> {
    (0..count).map(move |at| disc(corner + (at % columns) as f32, corner + (at / columns) as f32))
}

#[test]
fn memory_does_not_depend_on_the_spread_or_the_sizes() {
    let giant = Body::circle([0.0, -5000.0], 5010.0).unwrap();
    let limit = 135;
    assert!(memory_per_body(lattice(20_000, 140, 0.0)) < limit);
    assert!(memory_per_body(lattice(20_000, 140, 0.0).chain([giant])) < limit);
    assert!(memory_per_body(lattice(10_000, 100, -1e6).chain(lattice(10_000, 100, 1e6))) < limit);
    assert!(memory_per_body(lattice(20_000, 1, 0.0)) < limit);
}

#[test]
fn a_huge_heap_on_one_point_takes_memory_in_proportion() {
    assert!(memory_per_body(vec![disc(0.0, 0.0); 100_000]) < 500);
}
