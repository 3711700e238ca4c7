//! Runs a [kernel](super::kernel) over many bodies at once.
//!
//! Each stage is a plain loop over a block of bodies, which the compiler turns into the vector
//! instructions of the target: NEON on Arm, SSE2 on x86-64. The same loops are compiled again for
//! AVX2 and for AVX-512, and the widest copy that the processor has is chosen at run time.

use glam::Vec2;

use super::Sweep;
use super::boxes::Boxes;
use super::kernel::{Circles, Frame, Kernel, code_at};
use crate::resolve::Members;
use crate::{Batch, Body};

/// Bodies in a block: one bit each of a `u64`, and few enough that the block stays in the cache.
const BLOCK: usize = 64;

pub(super) fn resolve_batch(sweep: &Sweep, batch: &mut Batch<'_>) {
    if !with_avx512(sweep, batch) && !with_avx2(sweep, batch) {
        resolve_blocks(sweep, batch);
    }
}

/// Defines a function that runs [`resolve_blocks`] with these features, if the processor has them.
macro_rules! compiled_for {
    ($name:ident: $($feature:tt),+) => {
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
        fn $name(sweep: &Sweep, batch: &mut Batch<'_>) -> bool {
            #[cfg(target_arch = "x86_64")]
            if $(std::arch::is_x86_feature_detected!($feature))&&+ {
                $(#[target_feature(enable = $feature)])+
                fn run(sweep: &Sweep, batch: &mut Batch<'_>) {
                    resolve_blocks(sweep, batch);
                }
                #[allow(unsafe_code)]
                // SAFETY: `run` is safe code, and the features that it needs have just been detected.
                unsafe { run(sweep, batch) };
                return true;
            }
            false
        }
    };
}

compiled_for!(with_avx2: "avx2");
compiled_for!(with_avx512: "avx512f", "avx512bw", "avx512dq", "avx512vl");

#[inline(always)]
fn resolve_blocks(sweep: &Sweep, batch: &mut Batch<'_>) {
    let mut done = 0;
    if let Some(frame) = Frame::of(batch.world) {
        while done + BLOCK <= batch.len() {
            let first = match &batch.members {
                Members::Bodies(bodies) => &bodies[done],
                Members::Copies(body, _) => body,
            };
            let mut declined = if first.shape().is_circle() {
                move_block::<Circles>(&frame, batch, done)
            } else {
                move_block::<Boxes>(&frame, batch, done)
            };
            while declined != 0 {
                resolve_one(sweep, batch, done + declined.trailing_zeros() as usize);
                declined &= declined - 1;
            }
            done += BLOCK;
        }
    }
    (done..batch.len()).for_each(|index| resolve_one(sweep, batch, index));
}

#[inline(never)]
fn resolve_one(sweep: &Sweep, batch: &mut Batch<'_>, index: usize) {
    batch.resolve_one(sweep, index);
}

/// Moves the bodies of one block that the kernel accepts. Returns a bit for each of the others.
#[inline(always)]
fn move_block<K: Kernel>(frame: &Frame, batch: &mut Batch<'_>, first: usize) -> u64 {
    let (vertices, motions) =
        (&batch.world.grid.vertices[..], &batch.motions[first..first + BLOCK]);
    match &mut batch.members {
        Members::Copies(body, positions) => {
            let half_size = K::half_size(body);
            run::<K>(frame, vertices, |_| half_size, &mut positions[first..first + BLOCK], motions)
        }
        Members::Bodies(bodies) => {
            let bodies = &mut bodies[first..first + BLOCK];
            let (mut positions, mut half_sizes) = ([Vec2::ZERO; BLOCK], [[0.0; BLOCK]; 2]);
            take_apart::<K>(bodies, &mut positions, &mut half_sizes);
            let half_size = |i: usize| Vec2::new(half_sizes[0][i], half_sizes[1][i]);
            let declined = run::<K>(frame, vertices, half_size, &mut positions, motions);
            put_back(bodies, &positions);
            declined
        }
    }
}

/// Kept out of the wide copies, where it would become gathers that are slower than plain loads.
#[inline(never)]
fn take_apart<K: Kernel>(
    bodies: &[Body],
    positions: &mut [Vec2; BLOCK],
    half_sizes: &mut [[f32; BLOCK]; 2],
) {
    let looks = |body: &Body| {
        let (half, radius) = (body.shape().inner_half_size(), body.shape().radius());
        let pair = |a: u32, b: u32| u64::from(a) | u64::from(b) << 32;
        (pair(half.x.to_bits(), half.y.to_bits()), pair(radius.to_bits(), body.mask().bits()))
    };
    let (first, mut differences) = (looks(&bodies[0]), 0);
    for (body, position) in bodies.iter().zip(positions) {
        *position = body.position;
        differences |= looks(body).0 ^ first.0 | looks(body).1 ^ first.1;
    }
    let half_size = K::half_size(&bodies[0]);
    *half_sizes = [[half_size.x; BLOCK], [half_size.y; BLOCK]];
    if differences != 0 {
        for (i, body) in bodies.iter().enumerate().take(BLOCK) {
            [half_sizes[0][i], half_sizes[1][i]] = K::half_size(body).to_array();
        }
    }
}

#[inline(never)]
fn put_back(bodies: &mut [Body], positions: &[Vec2; BLOCK]) {
    bodies.iter_mut().zip(positions).for_each(|(body, position)| body.position = *position);
}

#[inline(always)]
fn run<K: Kernel>(
    frame: &Frame,
    vertices: &[u8],
    half_size: impl Fn(usize) -> Vec2,
    positions: &mut [Vec2],
    motions: &[Vec2],
) -> u64 {
    let [mut x, mut y, mut dx, mut dy] = [[0.0_f32; BLOCK]; 4];
    for i in 0..BLOCK {
        (x[i], y[i], dx[i], dy[i]) = (positions[i].x, positions[i].y, motions[i].x, motions[i].y);
    }
    let [mut first, mut second] = [[0_u32; BLOCK]; 2];
    for i in 0..BLOCK {
        [first[i], second[i]] = K::vertices(frame, Vec2::new(x[i], y[i]), Vec2::new(dx[i], dy[i]));
    }
    for i in 0..BLOCK {
        (first[i], second[i]) = (code_at(vertices, first[i]), code_at(vertices, second[i]));
    }
    let mut is_declined = [0_u32; BLOCK];
    for i in 0..BLOCK {
        let (position, motion) = (Vec2::new(x[i], y[i]), Vec2::new(dx[i], dy[i]));
        let answer = K::answer(frame, [first[i], second[i]], half_size(i), position, motion);
        x[i] = if answer.is_valid { answer.position.x } else { position.x };
        y[i] = if answer.is_valid { answer.position.y } else { position.y };
        is_declined[i] = u32::from(!answer.is_valid);
    }
    for i in 0..BLOCK {
        positions[i] = Vec2::new(x[i], y[i]);
    }
    if is_declined.iter().fold(0, |any, one| any | one) == 0 {
        return 0;
    }
    (0..BLOCK).fold(0, |bits, i| bits | u64::from(is_declined[i]) << i)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::{Shape, World};

    /// The public calls reach only the widest copy that this processor has.
    #[test]
    fn every_copy_gives_the_bits_of_single_moves() {
        let plain: fn(&Sweep, &mut Batch<'_>) -> bool = |sweep, batch| {
            resolve_blocks(sweep, batch);
            true
        };
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(3);
        let world = World::from_fn(16, 16, |_, _| rng.random_bool(0.2)).unwrap();
        let mut vectors = |low: f32, high: f32| -> Vec<Vec2> {
            (0..1000)
                .map(|_| Vec2::new(rng.random_range(low..high), rng.random_range(low..high)))
                .collect()
        };
        for radius in [0.0, 0.4] {
            let body = Body::new(Vec2::ZERO, Shape::rounded([0.8; 2], radius).unwrap());
            let (mut positions, motions) = (vectors(0.0, 16.0), vectors(-0.07, 0.07));
            for _ in 0..30 {
                let starts = positions.clone();
                for (position, motion) in positions.iter_mut().zip(&motions) {
                    *position = world
                        .move_body(&Sweep::new(), body.with_position(*position), *motion)
                        .position();
                }
                for copy in [plain, with_avx2, with_avx512] {
                    let mut ends = starts.clone();
                    let has_run = copy(
                        &Sweep::new(),
                        &mut Batch::of_positions(&world, body, &mut ends, &motions),
                    );
                    assert_eq!(&ends, if has_run { &positions } else { &starts });
                }
            }
        }
    }
}
