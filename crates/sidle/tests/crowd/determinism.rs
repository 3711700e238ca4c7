//! The same input gives the same bits.

use sidle::classic::CentroidDisk;
use sidle::{Body, Crowd, Layers, Probe, Resolver, Shape, Sweep, Vec2};

use crate::scene::*;

const BODIES: usize = 5000;

/// One hash of the positions, statuses, touches and contacts of five crowds, which between them take every path.
fn hash_of_runs(mut step: impl FnMut(&mut Scene, &(dyn Resolver + Sync), &[Vec2])) -> u64 {
    let mut random = seeded(5);
    let plain = Scene::rubble(BODIES, &mut random);
    let mut mixed = plain.clone().mixed(&mut random);
    for (index, body) in mixed.bodies.iter_mut().enumerate() {
        match index % 500 {
            0..5 => *body = body.immovable(),
            5 => *body = body.with_shape(Shape::circle(4.0).unwrap()).with_mask(Layers::NONE),
            6 => *body = body.with_position(Vec2::NAN),
            _ => {}
        }
    }
    let heap = Scene::open(vec![Body::circle([0.0, 0.0], 0.4).unwrap(); BODIES]);
    let (sweep, centroid) = (Sweep::new(), CentroidDisk::default());
    let polite =
        Scene { crowd: Crowd::new().with_right_of_way(true).with_contacts(true), ..mixed.clone() };
    let runs: [(Scene, &(dyn Resolver + Sync), usize); 5] = [
        (plain.clone(), &sweep, 20),
        (mixed, &sweep, 10),
        (polite, &sweep, 10),
        (heap, &sweep, 3),
        (plain, &centroid, 3),
    ];

    let mut hash = 0_u64;
    let mut add = |value: u64| hash = (hash.rotate_left(5) ^ value).wrapping_mul(0x100_0000_01B3);
    for (mut scene, resolver, steps) in runs {
        let mut motions = headings(BODIES, STEP, &mut random);
        motions.iter_mut().step_by(41).for_each(|dash| *dash *= 5.0);
        for _ in 0..steps {
            step(&mut scene, resolver, &motions);
            let coordinates = scene.bodies.iter().flat_map(|body| body.position.to_array());
            coordinates.for_each(|value| add(value.to_bits().into()));
            scene.crowd.statuses().iter().for_each(|status| add(*status as u64));
            scene.crowd.touching().for_each(|(a, b)| add((a * BODIES + b) as u64));
            scene
                .crowd
                .contacts()
                .for_each(|(at, it)| add(at as u64 ^ u64::from(it.normal.x.to_bits())));
        }
    }
    hash
}

fn serial(scene: &mut Scene, resolver: &(dyn Resolver + Sync), motions: &[Vec2]) {
    scene.crowd.step(&scene.world, resolver, &mut scene.bodies, motions).unwrap();
}

#[cfg(feature = "rayon")]
#[test]
fn any_number_of_threads_gives_one_hash() {
    let expected = hash_of_runs(serial);
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let hash = hash_of_runs(|Scene { world, bodies, crowd }, resolver, motions| {
            pool.install(|| crowd.par_step(world, resolver, bodies, motions)).unwrap();
        });
        assert_eq!(hash, expected, "on {threads} threads");
    }
}

#[test]
fn no_step_depends_on_an_earlier_one() {
    let mut other = Scene::rubble(2 * BODIES, &mut seeded(6));
    other.bodies[0] = other.bodies[0].immovable();
    let rolled_back = hash_of_runs(|scene, resolver, motions| {
        let stride = [Vec2::X * STEP; 2 * BODIES];
        scene.crowd.step(&other.world, &Sweep::new(), &mut other.bodies, &stride).unwrap();
        serial(scene, resolver, motions);
    });
    assert_eq!(rolled_back, hash_of_runs(serial));
}

#[test]
fn watching_a_body_changes_nothing() {
    let (mut watched, mut marks) = (0, 0);
    let hash = hash_of_runs(|Scene { world, bodies, crowd }, resolver, motions| {
        let mut count = |_, _| marks += 1;
        let mut probe = Probe::off().with_marks(&mut count);
        crowd.step_probed(world, resolver, bodies, motions, watched % 9, &mut probe).unwrap();
        watched += 1;
    });
    assert_eq!(hash, hash_of_runs(serial));
    assert!(marks >= watched / 2);
}

/// A crowd of bodies that are all alike takes a shorter way.
#[test]
fn a_layer_that_changes_nothing_changes_no_bit() {
    let marked = hash_of_runs(|scene, resolver, motions| {
        let body = &mut scene.bodies[BODIES / 2 + 7];
        *body = body.with_layers(body.layers() | Layers::from_bits(1 << 20));
        serial(scene, resolver, motions);
    });
    assert_eq!(marked, hash_of_runs(serial));
}
