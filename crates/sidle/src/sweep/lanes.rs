//! Runs a [kernel](super::kernel) over many bodies at once.
//!
//! Each stage is a plain loop over a block of bodies, which the compiler turns into the vector
//! instructions of the target: NEON on Arm, SSE2 on x86-64. The same loops are compiled once more
//! for AVX2, and that copy is chosen at run time.

use glam::Vec2;

use super::Sweep;
use super::kernel::{Boxes, Circles, Frame, Kernel, code_at};
use crate::Batch;
use crate::resolve::Members;

/// Bodies in a block: one bit each of a `u64`, and few enough that the block stays in the cache.
const BLOCK: usize = 64;

pub(super) fn resolve_batch(sweep: &Sweep, batch: &mut Batch<'_>) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(sweep: &Sweep, batch: &mut Batch<'_>) {
            resolve_blocks(sweep, batch);
        }
        // SAFETY: the function is safe code whose only demand, AVX2, has just been detected.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(sweep, batch) };
    }
    resolve_blocks(sweep, batch);
}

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
            let (mut positions, mut half_sizes) = ([Vec2::ZERO; BLOCK], [Vec2::ZERO; BLOCK]);
            for i in 0..BLOCK {
                (positions[i], half_sizes[i]) = (bodies[i].position, K::half_size(&bodies[i]));
            }
            let declined = run::<K>(frame, vertices, |i| half_sizes[i], &mut positions, motions);
            for i in 0..BLOCK {
                bodies[i].position = positions[i];
            }
            declined
        }
    }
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
