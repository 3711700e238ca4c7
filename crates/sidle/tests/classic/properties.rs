//! What holds for all eight, on seeded random levels.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{
    Body, Contact, Convex, Layers, Material, ObstacleId, Probe, Rect, Shape, Status, Vec2, World,
};

use crate::scene::*;

fn vector(rng: &mut Pcg32, from: f32, to: f32) -> Vec2 {
    Vec2::new(rng.random_range(from..to), rng.random_range(from..to))
}

/// 16 x 16 tiles of side `unit`, with walls, rectangles, triangles and segments.
pub fn level(seed: u64, unit: f32) -> World {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let world = World::from_fn(16, 16, |_, _| rng.random_bool(0.15)).unwrap();
    let mut world = world.with_tile_size([unit; 2]).unwrap().with_open(seed % 2 == 1);
    for kind in 0..9 {
        let centre = vector(rng, 0.0, 16.0);
        let [a, b, c] = [(); 3].map(|()| (centre + vector(rng, -1.5, 1.5)) * unit);
        let outline = match kind % 3 {
            0 => Convex::rect_between(a, b),
            1 => Convex::segment(a, b),
            _ => Convex::polygon([a, b, c]),
        };
        world.add_shape(outline.unwrap(), Material::SOLID).unwrap();
    }
    world
}

/// Bodies of every shape, anywhere on a [`level`], each with a short motion.
pub fn moves(seed: u64, unit: f32, largest: f32) -> impl Iterator<Item = (Body, Vec2)> {
    let mut rng = Pcg32::seed_from_u64(!seed);
    (0..300).map(move |kind| {
        let size = vector(&mut rng, 0.1, largest) * unit;
        let shape = match kind % 3 {
            0 => Shape::circle(size.x * 0.5),
            1 => Shape::rect(size),
            _ => Shape::capsule(size),
        };
        let body = Body::new(vector(&mut rng, 0.0, 16.0) * unit, shape.unwrap());
        (body, vector(&mut rng, -0.3, 0.3) * unit)
    })
}

#[test]
fn a_move_with_nothing_near_arrives_exactly() {
    let mut clear_moves = 0;
    for seed in 0..8 {
        let world = level(seed, 1.0);
        for (body, motion) in moves(seed, 1.0, 1.0) {
            if world.obstacles_near(body.bounds().grown([0.8; 2])).next().is_some() {
                continue;
            }
            clear_moves += 1;
            for (id, resolver) in all() {
                let outcome = world.move_body(&resolver, body, motion);
                assert_eq!(outcome, sidle::Outcome::clear(body.position + motion), "{id}");
            }
        }
    }
    assert!(clear_moves > 100);
}

#[test]
fn pixels_give_the_same_result_as_tiles() {
    for (seed, (id, resolver)) in (0..4).flat_map(|seed| all().map(|one| (seed, one))) {
        let ends = |unit| {
            let world = level(seed, unit);
            let end = |(body, motion)| world.move_body(&resolver, body, motion).position() / unit;
            moves(seed, unit, 5.0).map(end).collect::<Vec<_>>()
        };
        assert_eq!(ends(1.0), ends(64.0), "{id}");
    }
}

#[test]
fn a_probe_hears_marks_and_contacts_and_changes_nothing() {
    for (seed, (id, resolver)) in (0..4).flat_map(|seed| all().map(|one| (seed, one))) {
        let world = level(seed, 1.0);
        for (body, motion) in moves(seed, 1.0, 3.0) {
            let (mut contacts, mut labels) = (Vec::new(), Vec::new());
            let mut on_contact = |contact: Contact| contacts.push(contact);
            let mut on_mark = |label, _| labels.push(label);
            let probe = &mut Probe::off().with_contacts(&mut on_contact).with_marks(&mut on_mark);
            let outcome = world.move_body_probed(&resolver, body, motion, probe);

            assert_eq!(outcome, world.move_body(&resolver, body, motion), "{id}");
            assert!(!labels.is_empty(), "{id}");
            if outcome.status() != Status::Embedded {
                assert_eq!(contacts.is_empty(), outcome.status() == Status::Clear, "{id}");
            }
            assert!(contacts.iter().all(|contact| contact.normal.is_normalized()), "{id}");
            assert!(outcome.normals().all(Vec2::is_normalized), "{id}");
        }
    }
}

#[test]
fn tiles_shapes_and_the_outside_all_stop_a_walk_and_its_velocity() {
    let triangle = floor_with(&[[2.0, -9.0], [9.0, 0.0], [2.0, 9.0]]);
    for world in [drawn("..#"), drawn("..").with_open(false), wall(1.0), triangle] {
        for (id, resolver) in all() {
            let body = circle([0.5, 0.5], 0.4);
            let end = walk(&world, &resolver, body, [RUN, 0.0], 100);
            assert!((1.5..1.8).contains(&end.x), "{id} ends at {end}");
            let outcome = world.move_body(&resolver, body.with_position(end), [RUN, 0.0]);
            assert!(outcome.clip_velocity([5.0, 0.0]).length() < 1e-3, "{id}");
        }
    }
}

#[test]
fn triggers_and_other_layers_never_block() {
    let water = Layers::from_bits(2);
    let mut world = drawn("....");
    world.set_tile([1, 0], Material::TRIGGER).unwrap();
    world.set_tile([2, 0], Material::SOLID.with_layers(water)).unwrap();
    for (_, resolver) in all() {
        let arrow = circle([0.0, 0.5], 0.4).with_mask(!water);
        assert_at(walk(&world, &resolver, arrow, [0.125, 0.0], 32), [4.0, 0.5]);
    }
}

#[test]
fn extreme_input_ends_somewhere_finite() {
    let lengths = [0.0, 1e-45, 1e-30, 1e-7, 0.4, 3.0, 16.0, 1e4, 3e9, 1e15];
    let wild = [1e16, f32::MAX, f32::INFINITY, f32::NAN];
    let rng = &mut Pcg32::seed_from_u64(1);
    let pick = |rng: &mut Pcg32| lengths.choose(rng).unwrap() * [-1.0, 1.0].choose(rng).unwrap();
    for (seed, unit) in (0..6).zip([1.0, 1.0, 1e-6, 1e-6, 1e6, 1e6]) {
        let world = level(seed, unit);
        for _ in 0..1000 {
            let [position, mut motion, size] = [(); 3].map(|()| Vec2::new(pick(rng), pick(rng)));
            if rng.random_bool(0.1) {
                motion.x = *wild.choose(rng).unwrap();
            }
            let shapes = [Shape::circle(size.x.abs()), Shape::rect(size.abs())];
            let body = Body::new(position, shapes.choose(rng).unwrap().clone().unwrap());
            for (id, resolver) in all() {
                let outcome = world.move_body(&resolver, body, motion);
                assert!(outcome.position().is_finite(), "{id}: {body:?} by {motion}");
                assert!(outcome.clip_velocity(Vec2::ONE).is_finite(), "{id}: {body:?} by {motion}");
            }
        }
    }
}

#[test]
fn tiles_come_row_by_row_from_a_window_of_any_size() {
    let rng = &mut Pcg32::seed_from_u64(2);
    let mut world = World::new(37, 21).unwrap().with_origin([-9, -4]).unwrap().with_open(true);
    let cells = || (-4..17).flat_map(|row| (-9..28).map(move |column| [column, row]));
    for cell in cells() {
        let layers = Layers::from_bits(rng.random_range(1..250) * rng.random_range(0..2));
        world.set_tile(cell, Material::SOLID.with_layers(layers)).unwrap();
    }
    for _ in 0..500 {
        let window = Rect::new(vector(rng, -12.0, 30.0), vector(rng, -12.0, 30.0));
        let expected = cells()
            .filter(|&cell| {
                world.tile(cell) != Material::EMPTY && world.cell_bounds(cell).touches(window)
            })
            .map(|cell| (ObstacleId::Tile(cell.into()), world.tile(cell)));
        let found = world.obstacles_near(window).map(|tile| (tile.id(), tile.material()));
        assert!(found.eq(expected), "{window:?}");
    }
}
