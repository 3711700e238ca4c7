//! A hash of a long run of moves. `sidle-web` compiles this file too, to run it in a browser.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sidle::{Body, Convex, Material, Shape, Sweep, Vec2, World};

pub const EXPECTED: u64 = 3_905_284_987_360_321_832;

pub fn of_long_run() -> u64 {
    let rng = &mut Pcg64Mcg::seed_from_u64(7);
    let mut world = World::from_fn(24, 24, |_, _| rng.random_bool(0.15)).unwrap();
    let mut vector = |scale: f32| (Vec2::new(rng.random(), rng.random()) - 0.5) * scale;
    for _ in 0..12 {
        let centre = vector(24.0) + 12.0;
        let triangle = Convex::polygon([centre, centre + vector(4.0), centre + vector(4.0)]);
        world.add_shape(triangle.unwrap(), Material::SOLID).unwrap();
    }
    let mut hash = 0_u64;
    for radius in [0.0, 0.2, 0.4] {
        let mut body = Body::new([12.5, 12.5], Shape::rounded([0.8; 2], radius).unwrap());
        for scale in [0.1, 1.0, 9.0].repeat(300) {
            let motion = vector(scale);
            for _ in 0..5 {
                body.position = world.move_body(&Sweep::new(), body, motion).position();
                for along in body.position.to_array() {
                    hash = (hash ^ u64::from(along.to_bits())).wrapping_mul(0x0100_0000_01B3);
                }
            }
        }
    }
    hash
}
