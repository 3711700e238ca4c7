//! The little vector arithmetic that the kernels need: on four lanes, or on eight with AVX2.
//!
//! Left to itself, the compiler makes AVX2 code of half the speed, and a SIMD crate that chooses
//! its instructions at run time would about double the time that this crate takes to build.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod four;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use glam::{Vec2, Vec4};

use crate::world::Table;

/// Some `f32`s side by side. Each lane of a result has the same bits, whatever their number.
pub(super) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// A `bool` for each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + BitXor<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// A `u32` for each lane.
    type Flags: Copy;

    /// For each lane, which of the points that [`Self::load`] reads it holds.
    const ORDER: &[usize];
    const COUNT: usize = Self::ORDER.len();

    fn splat(value: f32) -> Self;
    fn load(points: &[Vec2]) -> Xy<Self>;
    fn store(lanes: Xy<Self>, points: &mut [Vec2]);

    fn load_flat(values: &[f32]) -> Self;
    fn store_flat(self, values: &mut [f32]);

    /// Which of the two these give for a NaN depends on the processor.
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn root(self) -> Self;
    fn and_bits(self, bits: u32) -> Self;
    fn xor_bits(self, other: Self) -> Self;

    fn is_under(self, other: Self) -> Self::Mask;
    fn is_at_most(self, other: Self) -> Self::Mask;

    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// Bit `i` for lane `i`.
    fn mask_bits(mask: Self::Mask) -> u32;

    /// Takes the bits of `at` as a column and a row, and writes their place in the table. For a
    /// lane that is off the table or not wanted, it writes a place past the end.
    fn store_index(at: Xy<Self>, is_wanted: Self::Mask, table: Table, indices: &mut [u32]);

    fn load_flags(flags: &[u32]) -> Self::Flags;
    /// The flag that is `PLACE` bits below the top.
    fn flag<const PLACE: i32>(flags: Self::Flags) -> Self::Mask;
    /// Moves to the top the byte that these [signs](Xy::signs) number: 1 for x, plus 2 for y.
    fn byte_for(signs: Xy<Self>, flags: Self::Flags) -> Self::Flags;
}

/// A job that can be done on any lanes.
pub(super) trait Job {
    fn run<L: Lanes>(self);
}

/// Does the job on the widest lanes that the processor has.
pub(super) fn run_widest(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    let Err(job) = avx2::try_run(job) else { return };
    job.run::<Vec4>();
}

/// A point or a vector in each lane.
#[derive(Clone, Copy)]
pub(super) struct Xy<T> {
    pub x: T,
    pub y: T,
}

const SIGN: u32 = 1 << 31;

impl<T: Copy> Xy<T> {
    #[inline(always)]
    pub fn both(value: T) -> Self {
        Self { x: value, y: value }
    }
}

impl<L: Lanes> Xy<L> {
    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: L::splat(vector.x), y: L::splat(vector.y) }
    }

    #[inline(always)]
    pub fn select(mask: Xy<L::Mask>, yes: Self, no: Self) -> Self {
        Self { x: L::select(mask.x, yes.x, no.x), y: L::select(mask.y, yes.y, no.y) }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { x: self.x.and_bits(!SIGN), y: self.y.and_bits(!SIGN) }
    }

    /// The sign bits alone.
    #[inline(always)]
    pub fn signs(self) -> Self {
        Self { x: self.x.and_bits(SIGN), y: self.y.and_bits(SIGN) }
    }

    /// Negates the parts that were negative in what gave these [`signs`](Self::signs).
    #[inline(always)]
    pub fn mirrored(self, signs: Self) -> Self {
        Self { x: self.x.xor_bits(signs.x), y: self.y.xor_bits(signs.y) }
    }

    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self { x: self.x.greater(other.x), y: self.y.greater(other.y) }
    }

    #[inline(always)]
    pub fn is_within(self, limit: Self) -> L::Mask {
        self.x.is_at_most(limit.x) & self.y.is_at_most(limit.y)
    }

    #[inline(always)]
    pub fn length_squared(self) -> L {
        self.x * self.x + self.y * self.y
    }
}

macro_rules! by_parts {
    ($($operator:ident::$method:ident),+) => {$(
        impl<L: Lanes> $operator for Xy<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y) }
            }
        }
    )+};
}

by_parts!(Add::add, Sub::sub, Mul::mul);
