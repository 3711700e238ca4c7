//! Runs a [kernel](super::kernel) over one block of positions.

use glam::Vec2;

use super::kernel::{Kernel, Resolved, ShortMove, nearest_vertex, slop_at};
use crate::simd::{Lanes, Xy};
use crate::world::{Lattice, vertex};

/// Bodies in a block: one bit each of a `u128`, and few enough that the block stays in the cache.
pub(super) const BLOCK: usize = 128;

/// The half sizes of a block's bodies, and their slops.
pub(super) trait Sizes: Copy {
    fn at<L: Lanes>(self, first: usize, lattice: &Lattice, position: Xy<L>) -> (Xy<L>, L);
}

/// The same for all, so that much of a kernel's arithmetic moves out of its loop.
impl Sizes for (Vec2, f32) {
    #[inline(always)]
    fn at<L: Lanes>(self, _: usize, _: &Lattice, _: Xy<L>) -> (Xy<L>, L) {
        (Xy::splat(self.0), L::splat(self.1))
    }
}

impl Sizes for &[Vec2; BLOCK] {
    #[inline(always)]
    fn at<L: Lanes>(self, first: usize, lattice: &Lattice, position: Xy<L>) -> (Xy<L>, L) {
        (L::load(&self[first..]), slop_at(lattice, position))
    }
}

/// What the first loops over a block leave for the last. See [`ShortMove`].
#[repr(C, align(32))]
pub(super) struct Staging {
    codes: [u32; BLOCK],
    vertices: Points,
    starts: Points,
    ends: Points,
}

impl Staging {
    pub const BLANK: Self = Self {
        codes: [0; BLOCK],
        vertices: Points::ZERO,
        starts: Points::ZERO,
        ends: Points::ZERO,
    };

    /// Moves the bodies that the kernel accepts, and returns a bit for each other lane. They have to
    /// fill their lanes.
    ///
    /// In one loop, the lanes would wait for their codes, and not fit in the registers.
    #[inline(always)]
    pub fn run<K: Kernel, L: Lanes>(
        &mut self,
        lattice: Lattice,
        vertices: &[u8],
        sizes: impl Sizes,
        positions: &mut [Vec2],
        motions: &[Vec2],
    ) -> u128 {
        let count = motions.len().min(positions.len()).min(BLOCK);
        let (positions, motions) = (&mut positions[..count], &motions[..count]);
        let mut at = 0;
        while at + L::COUNT <= count {
            let (position, motion) = (L::load(&positions[at..]), L::load(&motions[at..]));
            let is_short = K::is_short(sizes.at(at, &lattice, position).0, motion);
            let (number, vertex) = nearest_vertex(&lattice, K::anchor(position, motion));
            L::store_index(number, is_short, lattice.table, &mut self.codes[at..]);
            self.vertices.store(at, vertex);
            self.starts.store(at, position - vertex);
            self.ends.store(at, position + motion - vertex);
            at += L::COUNT;
        }
        for indices in self.codes[..count].chunks_exact_mut(L::COUNT) {
            look_up::<K>(vertices, indices);
        }
        let (mut declined, mut at) = (0, 0);
        while at + L::COUNT <= count {
            let (position, motion) = (L::load(&positions[at..]), L::load(&motions[at..]));
            let (half_size, slop) = sizes.at(at, &lattice, position);
            let step = ShortMove {
                half_size,
                slop,
                motion,
                target: position + motion,
                vertex: self.vertices.load(at),
                code: L::load_flags(&self.codes[at..]),
                start: self.starts.load(at),
                end: self.ends.load(at),
            };
            let Resolved { is_valid, position: mut end } = K::resolve(&lattice, step);
            if L::mask_bits(!is_valid) != 0 {
                std::hint::cold_path();
                end = Xy::select(Xy::both(is_valid), end, L::load(&positions[at..]));
                declined |= u128::from(L::mask_bits(!is_valid)) << at;
            }
            L::store(end, &mut positions[at..]);
            at += L::COUNT;
        }
        declined
    }
}

/// Replaces the indices of vertices with their codes.
#[inline(always)]
fn look_up<K: Kernel>(vertices: &[u8], indices: &mut [u32]) {
    for index in indices {
        *index = match vertices.get(*index as usize) {
            Some(&byte) => K::CODES[usize::from(byte)],
            // More flags do no harm here, and a constant would be loaded ahead for every body.
            None => {
                std::hint::cold_path();
                *index | K::CODES[usize::from(vertex::SHAPE)]
            }
        };
    }
}

struct Points {
    x: [f32; BLOCK],
    y: [f32; BLOCK],
}

impl Points {
    const ZERO: Self = Self { x: [0.0; BLOCK], y: [0.0; BLOCK] };

    #[inline(always)]
    fn load<L: Lanes>(&self, at: usize) -> Xy<L> {
        Xy { x: L::load_flat(&self.x[at..]), y: L::load_flat(&self.y[at..]) }
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, at: usize, points: Xy<L>) {
        points.x.store_flat(&mut self.x[at..]);
        points.y.store_flat(&mut self.y[at..]);
    }
}
