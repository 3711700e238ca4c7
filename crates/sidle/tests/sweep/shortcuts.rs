//! The quick paths against the general ones.

use rand::Rng;
use sidle::{Body, Contact, Convex, Layers, Material, Shape, Status, Sweep, Vec2, World};

use crate::heap::allocations_in;
use crate::seeded::seeds;
use crate::soak::generate::{self, TILE_SIZES, direction, magnitude, pick};

/// Any nudge, however small, sends a move down the general path.
#[test]
fn paths_for_plain_tiles_agree_with_the_general_one() {
    let general = Sweep::new().with_nudge(f32::MIN_POSITIVE).unwrap();
    for (seed, mut rng) in seeds(400) {
        let rng = &mut rng;
        let world = World::from_fn(10, 10, |_, _| rng.random_bool(0.25)).unwrap();
        let world = world.with_tile_size(pick(rng, &TILE_SIZES)).unwrap();
        let tile = world.tile_size().y;
        let size = pick(rng, &[1.0, 0.8, 0.13]) * tile;
        let shape = Shape::rounded([size; 2], pick(rng, &[0.0, 0.5]) * size).unwrap();
        let mut body = Body::new(generate::point(rng, &world), shape);
        for _ in 0..100 {
            // A circle's shortest moves are meant to differ a little round corners.
            let least = if shape.is_circle() { 0.13 * size } else { 0.01 * tile };
            let motion = direction(rng) * magnitude(rng, least, 6.0 * tile);
            let expected = world.move_body(&general, body, motion);
            let found = world.move_body(&Sweep::new(), body, motion);
            assert!(
                found.position().distance(expected.position()) <= 1e-4 * tile,
                "seed {seed}: {found:?}"
            );
            let [found_velocity, velocity] =
                [found, expected].map(|outcome| outcome.clip_velocity(motion));
            assert!(
                found_velocity.distance(velocity) <= 1e-3 * motion.length(),
                "seed {seed}: {found:?} {expected:?}"
            );
            body.position = found.position();
        }
    }
}

/// Only shapes on the default layer take the quick path.
#[test]
fn the_path_for_small_shapes_agrees_with_the_general_one() {
    let mut blocked = 0;
    for (seed, mut rng) in seeds(300) {
        let rng = &mut rng;
        let floor = World::new(10, 10).unwrap().with_tile_size(pick(rng, &TILE_SIZES)).unwrap();
        let (mut quick, mut general, tile) = (floor.clone(), floor.clone(), floor.tile_size().y);
        for outline in (0..14).flat_map(|_| generate::shapes(rng, &floor)).flatten() {
            let other_layer = Material::SOLID.with_layers(Layers::from_bits(2));
            quick.add_shape(outline.clone(), Material::SOLID).unwrap();
            general.add_shape(outline, other_layer).unwrap();
        }
        let radius = pick(rng, &[0.5, 0.4, 0.25, 0.02]) * tile;
        let mut body = Body::circle(generate::point(rng, &floor), radius).unwrap();
        for _ in 0..10 {
            let motion = direction(rng) * magnitude(rng, 0.05, 0.25) * radius;
            for _ in 0..40 {
                let mut contacts = Vec::<Contact>::new();
                let found = quick.move_body_with_contacts(&Sweep::new(), body, motion, |contact| {
                    contacts.push(contact);
                });
                let expected = general.move_body(&Sweep::new(), body, motion);
                let apart = found.position().distance(expected.position());
                // Near two shapes, one may take a straight step where the other follows the outlines.
                let reach = Body::circle(body.position + motion, 1.01 * radius + motion.length());
                let is_near_two = general.overlapping(reach.unwrap()).count() > 1;
                let allowed = 1e-4 * tile + if is_near_two { 0.25 * motion.length() } else { 0.0 };
                assert!(apart <= allowed, "seed {seed}: {found:?} {expected:?}");
                assert_eq!(found, quick.slide(&mut body, motion), "seed {seed}: listening matters");
                assert!(found.status() != Status::Blocked || !contacts.is_empty(), "seed {seed}");
                blocked += usize::from(found.status() == Status::Blocked && !is_near_two);
            }
        }
    }
    assert!(blocked > 5_000);
}

#[test]
fn a_shape_that_changes_is_met_as_it_now_is() {
    let mut world = World::new(10, 10).unwrap();
    let wall = Convex::rect_between([5.25, 2.0], [6.0, 8.0]).unwrap();
    let id = world.add_shape(wall.clone(), Material::SOLID).unwrap();
    let end_x = |world: &World, mask: Layers| {
        let mut body = Body::circle([3.5, 5.5], 0.25).unwrap().with_mask(mask);
        (0..64).for_each(|_| _ = world.slide(&mut body, [0.0625, 0.0]));
        body.position.x
    };
    assert_eq!((end_x(&world, Layers::ALL), end_x(&world, !Layers::DEFAULT)), (5.0, 7.5));
    world.move_shape(id, [0.5, 0.0]).unwrap();
    assert_eq!(end_x(&world, Layers::ALL), 5.5);
    for (material, end) in
        [(Material::one_way(Vec2::X), 7.5), (Material::TRIGGER, 7.5), (Material::SOLID, 5.0)]
    {
        world.set_shape(id, wall.clone(), material).unwrap();
        assert_eq!(end_x(&world, Layers::ALL), end, "{material:?}");
    }
    world.remove_shape(id).unwrap();
    assert_eq!(end_x(&world, Layers::ALL), 7.5);
}

#[test]
fn moves_among_tiles_allocate_nothing_however_long() {
    for (seed, mut rng) in seeds(50) {
        let rng = &mut rng;
        let world = World::from_fn(64, 64, |x, y| (x, y) != (32, 32) && rng.random_bool(0.1));
        let world = world.unwrap();
        let shape = Shape::rounded([0.8, 0.8], pick(rng, &[0.0, 0.2, 0.4])).unwrap();
        let mut body = Body::new([32.5, 32.5], shape);
        let allocations = allocations_in(|| {
            for _ in 0..200 {
                world.slide(&mut body, direction(rng) * magnitude(rng, 0.01, 1000.0));
            }
        });
        assert_eq!(allocations, 0, "seed {seed}");
    }
}
