//! Worlds and bodies that strain an engine: slivers, specks, far origins, overlaps and dashes.

use std::f32::consts::TAU;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use sidle::{Body, Convex, Material, Shape, Vec2, World};

const CASES: u64 = 24;

pub fn cases() -> impl Iterator<Item = (World, Vec<Body>, Vec<Vec2>)> {
    (0..CASES).map(|seed| {
        let random = &mut Pcg64::seed_from_u64(seed);
        let world = World::from_fn(8, 8, |_, _| random.random_bool(0.2)).unwrap();
        let mut world = world.with_open(seed % 2 == 0);
        let corner = Vec2::splat(if seed % 4 == 0 { 16_000.0 } else { 0.0 });
        let place = |random: &mut Pcg64| corner + pair(random, &[1.0, 2.5, 3.3, 4.0, 7.9]);

        for _ in 0..12 {
            let (centre, size) = (place(random), pair(random, &[0.001, 0.01, 0.03, 1.0, 3.0]));
            let (turn, count) = (heading(random), random.random_range(2..20));
            let corner = |i| turn.rotate(Vec2::from_angle(TAU * i as f32 / count as f32) * size);
            let outline = match count {
                2..5 => Convex::segment(centre, centre + corner(0)),
                5..8 => Convex::rect_between(centre, centre + size),
                _ => Convex::polygon((0..count).map(|i| centre + corner(i))),
            };
            // Far out, rounding spoils some of them.
            if let Ok(outline) = outline {
                let material =
                    if count % 3 == 0 { Material::one_way(turn) } else { Material::SOLID };
                world.add_shape(outline, material).unwrap();
            }
        }

        let body = |_| {
            let size = pair(random, &[0.021, 0.8, 0.801, 5.0]);
            let radius = size.min_element() * [0.0, 0.2, 0.499, 0.5, 0.5].choose(random).unwrap();
            let body = Body::new(place(random), Shape::rounded(size, radius).unwrap());
            let weight = *[1e-9, 1.0, 1.0, 1e9, 0.0].choose(random).unwrap();
            body.with_weight(weight).unwrap_or(body.immovable())
        };
        let bodies = (0..12).map(body).collect();
        let motion = |_| heading(random) * [0.0, 1e-30, 0.1, 3.0, 500.0].choose(random).unwrap();
        (world, bodies, (0..12).map(motion).collect())
    })
}

fn pair(random: &mut Pcg64, values: &[f32]) -> Vec2 {
    [(); 2].map(|()| *values.choose(random).unwrap()).into()
}

fn heading(random: &mut Pcg64) -> Vec2 {
    Vec2::from_angle(random.random_range(0.0..TAU))
}
