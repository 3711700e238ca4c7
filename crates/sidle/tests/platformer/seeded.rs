//! Random and wild input.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use sidle::{Body, Platformer, Shape, Status, Vec2, World};

use crate::soak::{self, generate};

#[test]
fn random_moves_keep_the_promises() {
    let moves: u64 = (0..100).map(|seed| soak::run(seed).unwrap_or_else(|it| panic!("{it}"))).sum();
    assert!(moves > 20_000);
}

#[test]
fn rare_places_keep_the_promises() {
    let kinds: [&[u64]; 7] = [
        // A jump that is held under a ceiling or an overhang.
        &[312, 3062, 4501, 13554, 3418],
        // Corner correction against the run.
        &[474, 1626, 3079, 7260, 13894],
        // Ground that turns just too steep, and ledges narrower than a rounding.
        &[1854, 3409, 3879, 3944, 5659],
        // A box that stands on a point, or runs over a seam into a one-way edge.
        &[5918, 15364, 7051, 7964],
        // Motions that are lost in rounding.
        &[6534, 9391, 15791, 15980, 17800],
        // Exact fits.
        &[2085, 22169, 26139],
        // A quick route beside a one-way slope, or just over the ground.
        &[491, 5734, 6432, 14548],
    ];
    for seed in kinds.concat() {
        soak::run(seed).unwrap_or_else(|broken| panic!("{broken}"));
    }
}

#[test]
fn wild_input_neither_panics_nor_hangs_nor_corrupts_the_body() {
    let wild = [0.0, 1e-42, -0.3, 1e9, -f32::MAX, f32::INFINITY, f32::NAN];
    let vectors = || wild.into_iter().flat_map(|x| wild.map(|y| Vec2::new(x, y)));
    let huge =
        Platformer::new().with_step(1e15).and_then(|it| it.with_corner(1e15)?.with_slope(89.0));
    for seed in 0..6 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let world = generate::mixed_world(rng).with_open(seed % 2 == 0);
        let shapes = [generate::shape(rng, &world), Shape::circle(0.0).unwrap()];
        for (shape, platformer) in
            shapes.into_iter().flat_map(|it| [(it, Platformer::new()), (it, huge.clone().unwrap())])
        {
            for vector in vectors() {
                let mut body = Body::new(generate::point(rng, &world), shape);
                let status = platformer.walk(&world, &mut body, vector).outcome().status();
                assert!(
                    body.position.is_finite() && (vector.is_finite() || status == Status::Rejected)
                );
                platformer.walk(&world, &mut body.with_position(vector), [0.1, 0.1]);
            }
        }
    }
}

#[test]
fn moves_allocate_nothing() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let world = World::from_fn(40, 40, |x, y| (x * 7 + y * 13) % 9 == 0).unwrap();
    let platformer = Platformer::new().with_step(1.0).unwrap().with_corner(0.3).unwrap();
    let mut body = Body::new([1.5, 1.0], Shape::capsule([0.75, 1.2]).unwrap());
    let allocations = crate::heap::allocations_in(|| {
        for _ in 0..5000 {
            platformer.walk(&world, &mut body, generate::direction(rng) * 0.4);
        }
    });
    assert_eq!(allocations, 0);
}
