//! The promises on generated levels.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sidle::{Body, Convex, Layers, Material, Shape, Status, Sweep, Vec2, World};

use crate::fixed_hash;
use crate::soak::generate::{self, TILE_SIZES, direction, magnitude, pick};
use crate::soak::{self, Kind, oracle::Oracle};

pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Pcg64Mcg)> {
    (0..count).map(|seed| (seed, Pcg64Mcg::seed_from_u64(seed)))
}

fn open_world(rng: &mut Pcg64Mcg) -> World {
    World::new(0, 0).unwrap().with_open(true).with_tile_size(pick(rng, &TILE_SIZES)).unwrap()
}

fn add(world: &mut World, corners: &[Vec2]) {
    world.add_shape(Convex::polygon(corners.iter().copied()).unwrap(), Material::SOLID).unwrap();
}

fn step(world: &World, body: &mut Body, motion: Vec2) -> Vec2 {
    body.position = world.move_body(&Sweep::new(), *body, motion).position();
    body.position
}

#[test]
fn random_moves_keep_the_promises() {
    // The last three are far from the origin: a wedge of two arcs, where `f64` is noisy too, a graze
    // whose way out is longer than the tolerance, and a box that slides slowly off a tile's end.
    for seed in (0..300).chain([22_753, 51_201, 63_619]) {
        soak::run(Kind::Walls, seed).unwrap_or_else(|broken| panic!("{broken}"));
    }
}

#[test]
fn random_moves_among_one_way_edges_layers_triggers_and_moving_shapes_keep_the_promises() {
    // The later ones have rare cases: paths that leave a one-way piece and come back to its front,
    // seams and joints met exactly, and grazes as deep as the tolerance allows.
    for seed in (0..300).chain([495, 898, 677, 1410, 2155, 2228, 14_786, 22_906, 23_851, 46_401]) {
        soak::run(Kind::Mixed, seed).unwrap_or_else(|broken| panic!("{broken}"));
    }
}

#[test]
fn random_moves_along_finely_cut_outlines_keep_the_promises() {
    // The last three end, far from the origin, in a pinch or just off the end of an edge.
    for seed in (0..40).chain([209, 5839, 12_949]) {
        soak::run(Kind::Fine, seed).unwrap_or_else(|broken| panic!("{broken}"));
    }
}

#[test]
fn finely_cut_line_is_slid_along_in_few_legs_and_left_at_its_end() {
    for (seed, mut rng) in seeds(60) {
        let rng = &mut rng;
        let (mut whole, slope) = (World::new(4, 4).unwrap(), pick(rng, &[0.0, 0.25, -0.5]));
        let (mut cut, at) = (whole.clone(), |x: f32| Vec2::new(x, 3.0 + slope * (x - 2.0)));
        add(&mut whole, &[at(1.0), at(2.0)]);
        (1024..2048).for_each(|i| add(&mut cut, &[i, i + 1].map(|i| at(i as f32 / 1024.0))));
        let shape = Shape::rounded([0.5, 0.8], pick(rng, &[0.0, 0.1, 0.25])).unwrap();
        let mut body = Body::new([1.5, 1.0], shape);
        body.position = whole.move_body(&Sweep::stopping(), body, [0.0, 3.0]).position();
        let (motion, mut legs) = (Vec2::new(magnitude(rng, 0.07, 1.2), 0.2), 0);
        let mut count = |label, _| legs += usize::from(label == "path");
        let probe = &mut sidle::Probe::off().with_marks(&mut count);
        let found = cut.move_body_probed(&Sweep::new(), body, motion, probe).position();
        let expected = step(&whole, &mut body, motion);
        assert!(
            found.distance(expected) <= 1e-4 && legs < 40,
            "seed {seed}: {found} in {legs} legs"
        );
    }
}

#[test]
fn speed_is_kept_along_a_slanted_wall_of_many_shapes() {
    for (seed, mut rng) in seeds(400) {
        let rng = &mut rng;
        let mut world = open_world(rng);
        let (tile, along) = (world.tile_size().y, direction(rng));
        let origin = direction(rng) * pick(rng, &[0.0, 30.0, 200.0]) * tile;
        let at = |distance: f32, depth: f32| {
            let offset =
                along.as_dvec2() * f64::from(distance) + along.perp().as_dvec2() * f64::from(depth);
            (origin.as_dvec2() + offset * f64::from(tile)).as_vec2()
        };
        let mut from = -20.0;
        while from < 20.0 {
            let (to, start) = (from + rng.random_range(0.3..2.0), from - pick(rng, &[0.0, 0.4]));
            let corners = [at(start, 0.0), at(to, 0.0), at(to, 1.0), at(start, 1.0)];
            add(&mut world, &corners[..rng.random_range(2..=4)]);
            from = to;
        }
        let mut body = Body::new(at(0.0, -3.0), generate::shape(rng, &world));
        step(&world, &mut body, along.perp() * 5.0 * tile);
        let slide = along * pick(rng, &[-1.0, 1.0]) * magnitude(rng, 0.01, 3.0) * tile;
        let motion = slide + along.perp() * slide.length() * magnitude(rng, 0.01, 5.0);
        for _ in 0..(14.0 * tile / slide.length()) as usize {
            let from = body.position;
            let error = (step(&world, &mut body, motion) - from - slide).length() / tile;
            // A short piece's corners are rounded to `f32`, so it leans a little against a hard push.
            assert!(
                error <= 1e-4 * (motion.length() / tile).max(1.0),
                "seed {seed}: off by {error}"
            );
        }
    }
}

#[test]
fn exact_fits_turn_into_gaps_anywhere_on_a_large_map() {
    for (seed, mut rng) in seeds(600) {
        let rng = &mut rng;
        let (tile, origin) = (pick(rng, &TILE_SIZES), pick(rng, &[0, -7, 1000, 16_370]));
        let world =
            World::from_fn(9, 9, |x, y| x % 8 != 0 && y % 8 != 0 && x != 4 && y != 4).unwrap();
        let world = world.with_tile_size(tile).unwrap().with_origin([origin; 2]).unwrap();
        let (tile, inwards) =
            (world.tile_size(), pick(rng, &[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]));
        let (centre, along) = (world.bounds().centre(), inwards.perp() * pick(rng, &[-1.0, 1.0]));
        let shape = Shape::rounded(tile, tile.y * pick(rng, &[0.0, 0.1, 0.5])).unwrap();
        let mut body =
            Body::new(centre - (inwards * 4.0 + along * rng.random_range(1.0..3.0)) * tile, shape);
        let motion = (inwards + along) * magnitude(rng, 0.02, 1.0) * tile.y;
        let depth = |body: &Body| ((body.position - centre) / tile).dot(inwards) + 4.0;
        let has_entered = (0..600).any(|_| {
            step(&world, &mut body, motion);
            depth(&body) > 2.0
        });
        assert!(has_entered, "seed {seed}: stuck {} deep, {body:?}", depth(&body));
    }
}

#[test]
fn body_comes_to_rest_in_any_wedge() {
    for (seed, mut rng) in seeds(1500) {
        let rng = &mut rng;
        let mut world = open_world(rng);
        let (tile, axis) = (world.tile_size().y, direction(rng));
        let apex = direction(rng) * pick(rng, &[0.0, 40.0, 2000.0, 14_000.0]) * tile;
        let half_angle = magnitude(rng, 0.002, 1.4);
        let shape = generate::shape(rng, &world);
        let mouth = shape.half_size().length() / half_angle.sin() + tile;
        for side in [-1.0, 1.0] {
            add(
                &mut world,
                &[apex, apex - Vec2::from_angle(side * half_angle).rotate(axis) * 2.0 * mouth],
            );
        }
        let lean = rng.random_range(-0.9..0.9) * (std::f32::consts::FRAC_PI_2 - half_angle);
        let heading = Vec2::from_angle(lean).rotate(axis);
        let mut body = Body::new(apex - axis * mouth, shape);
        let rest = step(&world, &mut body, heading * 1e3 * mouth);
        let oracle = Oracle::new(&world, Layers::ALL);
        let tolerance = oracle.tolerance(rest.as_dvec2());
        assert!(oracle.depth(shape, rest.as_dvec2()).abs() <= tolerance, "seed {seed}");

        let motion = heading * magnitude(rng, 0.01, 3.0) * tile;
        let path: Vec<_> = (0..12).map(|_| step(&world, &mut body, motion)).collect();
        assert!(path[1..].iter().all(|at| *at == path[1]), "seed {seed}: {path:?}");
        assert!(
            f64::from(path[1].distance(rest)) <= tolerance,
            "seed {seed}: {rest} then {path:?}"
        );
    }
}

#[test]
fn frame_rate_does_not_matter_in_any_convex_room() {
    for (seed, mut rng) in seeds(300) {
        let rng = &mut rng;
        let mut world = open_world(rng);
        let (tile, sides, turn) = (world.tile_size().y, rng.random_range(3..9), direction(rng));
        let corner = |i: i32| {
            Vec2::from_angle(std::f32::consts::TAU * (i % sides) as f32 / sides as f32).rotate(turn)
                * 7.0
                * tile
        };
        (0..sides).for_each(|i| add(&mut world, &[corner(i), corner(i + 1)]));
        let body = Body::new(Vec2::ZERO, generate::shape(rng, &world));
        let velocities = [(); 2].map(|()| direction(rng) * rng.random_range(3.0..12.0) * tile);
        let [slow, fast] = [10, 240].map(|rate| {
            let mut body = body;
            for velocity in
                velocities.iter().flat_map(|velocity| std::iter::repeat_n(velocity, rate))
            {
                step(&world, &mut body, *velocity / rate as f32);
            }
            body.position
        });
        assert!(slow.distance(fast) <= 1e-3 * tile, "seed {seed}: {slow} and {fast}");
    }
}

/// The batch calls run several bodies side by side, on other code than one call does.
#[test]
fn batches_give_the_bits_of_single_moves() {
    let bits = |position: Vec2| position.to_array().map(f32::to_bits);
    for (seed, mut rng) in seeds(150) {
        let rng = &mut rng;
        let (world, sweep) = (generate::world(rng), Sweep::new());
        let usual = Body::new(Vec2::ZERO, generate::shape(rng, &world));
        let spawn = |_| {
            let shape =
                if rng.random_bool(0.8) { usual.shape() } else { generate::shape(rng, &world) };
            Body::new(generate::point(rng, &world), shape)
        };
        let mut bodies: Vec<Body> = (0..150).map(spawn).collect();
        bodies[7].position.x = f32::NAN;
        let mut positions: Vec<Vec2> = bodies.iter().map(|body| body.position).collect();
        let mut motions: Vec<Vec2> =
            positions.iter().map(|at| generate::motion(rng, &world, *at)).collect();
        motions[9].y = f32::INFINITY;
        for _ in 0..6 {
            let moved = |(body, motion): (Body, &Vec2)| {
                bits(world.move_body(&sweep, body, *motion).position())
            };
            let singly: Vec<_> = bodies.iter().copied().zip(&motions).map(moved).collect();
            world.move_bodies(&sweep, &mut bodies, &motions).unwrap();
            assert!(bodies.iter().map(|body| bits(body.position)).eq(singly), "seed {seed}");

            let singly: Vec<_> = positions
                .iter()
                .map(|at| usual.with_position(*at))
                .zip(&motions)
                .map(moved)
                .collect();
            world.move_positions(&sweep, usual, &mut positions, &motions).unwrap();
            assert!(positions.iter().copied().map(bits).eq(singly), "seed {seed}");
        }
    }
}

#[test]
fn contacts_lie_on_what_was_hit_and_on_the_body() {
    let mut count = 0;
    for (seed, mut rng) in seeds(400) {
        let rng = &mut rng;
        let world = generate::world(rng);
        let (oracle, point) = (Oracle::new(&world, Layers::ALL), Shape::circle(0.0).unwrap());
        let mut body = Body::new(generate::point(rng, &world), generate::shape(rng, &world));
        step(&world, &mut body, Vec2::ZERO);
        for _ in 0..20 {
            let (motion, mut contacts) = (generate::motion(rng, &world, body.position), Vec::new());
            let outcome =
                world.move_body_with_contacts(&Sweep::stopping(), body, motion, |contact| {
                    contacts.push(contact)
                });
            assert_eq!(
                contacts.len(),
                usize::from(outcome.status() == Status::Blocked),
                "seed {seed}"
            );
            body.position = outcome.position();
            for contact in contacts {
                let margin = 3.0 * oracle.tolerance(body.position.as_dvec2());
                let beyond = (contact.point - body.position).abs() - body.shape().inner_half_size();
                let off_body = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
                    - body.shape().radius();
                assert!(f64::from(off_body.abs()) <= margin, "seed {seed}: {contact:?} {body:?}");
                assert!(
                    oracle.depth(point, contact.point.as_dvec2()).abs() <= margin,
                    "seed {seed}: {contact:?}"
                );
                assert!(
                    contact.normal.is_normalized() && contact.normal.dot(motion) <= 0.0,
                    "seed {seed}"
                );
                count += 1;
            }
        }
    }
    assert!(count > 1000);
}

/// Lockstep games rely on this number being the same on every machine.
#[test]
fn long_run_ends_in_the_same_bits_everywhere() {
    assert_eq!(fixed_hash::of_long_run(), fixed_hash::EXPECTED);
}
