//! The card against the CPU's raster. Mesa's software driver will do for an adapter.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::classic::CentroidRaster;
use sidle::{Body, Convex, Crowd, Material, Resolver, Status, Vec2, World};
use sidle_gpu::CentroidGpu;

fn pair(resolution: u32, softness: f32) -> (CentroidRaster, CentroidGpu) {
    let raster = CentroidRaster::new().with_resolution(resolution).unwrap();
    let raster = raster.with_softness(softness).unwrap();
    (raster, CentroidGpu::new(raster).unwrap())
}

fn point(random: &mut Pcg32, reach: f32) -> Vec2 {
    Vec2::new(random.random_range(-reach..reach), random.random_range(-reach..reach))
}

fn level(triangles: usize) -> World {
    let random = &mut Pcg32::seed_from_u64(1);
    let mut world = World::from_fn(16, 16, |_, _| random.random_bool(0.2)).unwrap();
    for _ in 0..triangles {
        let centre = point(random, 8.0) + 8.0;
        let corners = [(); 3].map(|()| centre + point(random, 1.5));
        world.add_shape(Convex::polygon(corners).unwrap(), Material::SOLID).unwrap();
    }
    world
}

/// Boxes all over the level and past its edge, each with a short motion.
fn moves(count: usize) -> (Vec<Body>, Vec<Vec2>) {
    let random = &mut Pcg32::seed_from_u64(2);
    let mut one = |_| {
        let body = Body::rect(point(random, 8.3) + 8.0, point(random, 0.3) + 0.8).unwrap();
        (body, point(random, 0.3))
    };
    (0..count).map(&mut one).unzip()
}

fn batch(world: &World, resolver: &impl Resolver, count: usize) -> Vec<Body> {
    let (mut bodies, motions) = moves(count);
    world.move_bodies(resolver, &mut bodies, &motions).unwrap();
    bodies
}

#[test]
#[ignore = "needs a graphics adapter"]
fn among_tiles_it_is_the_raster_to_the_bit() {
    // The last needs several textures.
    for (resolution, softness, count) in
        [(32, 1.0, 10_000), (1, 1.0, 99), (7, 2.5, 999), (1024, 1.0, 40)]
    {
        let (raster, gpu) = pair(resolution, softness);
        assert!(batch(&level(0), &gpu, count) == batch(&level(0), &raster, count), "{resolution}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn among_slopes_it_is_within_a_pixel_and_a_batch_is_like_single_moves() {
    let (world, (raster, gpu)) = (level(40), pair(32, 1.0));
    let (bodies, motions) = moves(1_000);
    let (together, mut blocked) = (batch(&world, &gpu, 1_000), 0);
    for ((body, motion), in_batch) in bodies.into_iter().zip(motions).zip(together) {
        let expected = world.move_body(&raster, body, motion);
        let alone = world.move_body(&gpu, body, motion).position();
        let pixels = (alone - expected.position()).abs() / (body.shape().size() / 32.0);
        assert!(pixels.max_element() <= 1.0, "{body:?} by {motion}: {pixels}");
        assert_eq!(alone, in_batch.position, "{body:?} by {motion}");
        blocked += usize::from(expected.status() == Status::Blocked);
    }
    assert!(blocked > 500);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn in_a_crowd_it_cuts_at_the_midlines_and_parts_bodies_on_one_point() {
    let (world, (raster, gpu)) = (World::new(4, 4).unwrap(), pair(32, 1.0));
    let start = [[2.0, 2.0], [2.0, 2.0], [2.3, 2.4]].map(|at| Body::circle(at, 0.4).unwrap());
    let step = |resolver: &dyn Resolver| {
        let mut bodies = start;
        Crowd::new().step(&world, resolver, &mut bodies, &[Vec2::ZERO; 3]).unwrap();
        bodies.map(|body| body.position)
    };
    let (found, expected) = (step(&gpu), step(&raster));
    assert!(found[0].distance(found[1]) > 0.1);
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(b, 0.8 / 32.0)), "{found:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_body_with_a_bad_motion_stays_and_the_rest_of_its_batch_moves() {
    let world = World::from_rows(["..#"]).unwrap();
    let mut positions = [Vec2::new(1.5, 0.5); 3];
    let motions = [Vec2::NAN, Vec2::new(0.5, 0.0), Vec2::splat(f32::MAX)];
    let body = Body::rect(Vec2::ZERO, Vec2::ONE).unwrap();
    world.move_positions(&pair(32, 1.0).1, body, &mut positions, &motions).unwrap();
    assert_eq!(positions.map(|position| position.x), [1.5, 1.75, 1.5]);
}
