//! The little vector arithmetic that the kernels and crowds need: on four lanes, or on eight, which
//! are one instruction with AVX2.
//!
//! Left to itself, the compiler makes AVX2 code of half the speed, and a SIMD crate that chooses
//! its instructions at run time would about double the time that this crate takes to build.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod bits;
mod eight;
mod four;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use glam::{Vec2, Vec4};

use crate::world::Table;
pub(crate) use bits::{first_lanes, lanes_of, list_lanes};
#[cfg(test)]
pub(crate) use eight::tests::IS_PORTABLE;
pub(crate) use eight::{Eight, EightJob, Row, each_lane, pick, run_on_eight};

/// Some `f32`s side by side. Each lane of a result has the same bits, whatever their number.
pub(crate) trait Lanes:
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

    /// Zero in the other lanes.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::splat(0.0))
    }

    #[inline(always)]
    fn at_least(self, least: f32) -> Self {
        self.greater(Self::splat(least))
    }

    #[inline(always)]
    fn at_most(self, most: f32) -> Self {
        self.lesser(Self::splat(most))
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }

    #[inline(always)]
    fn is_positive(self) -> Self::Mask {
        Self::splat(0.0).is_under(self)
    }

    /// Bit `i` for lane `i`.
    fn mask_bits(mask: Self::Mask) -> u32;

    /// Takes the bits of `at` as a column and a row, and writes their place in the table. For a
    /// lane that is off the table or not wanted, it writes a place past the end. The mask has to
    /// come straight from comparisons.
    fn store_index(at: Xy<Self>, is_wanted: Self::Mask, table: Table, indices: &mut [u32]);

    fn load_flags(flags: &[u32]) -> Self::Flags;
    /// The flag that is `PLACE` bits below the top.
    fn flag<const PLACE: i32>(flags: Self::Flags) -> Self::Mask;
    /// Moves to the top the byte that these [signs](Xy::signs) number: 1 for x, plus 2 for y.
    fn byte_for(signs: Xy<Self>, flags: Self::Flags) -> Self::Flags;
}

/// A job that can be done on any lanes.
pub(crate) trait Job {
    fn run<L: Lanes>(self);
}

/// Does the job on the widest lanes that the processor has.
pub(crate) fn run_widest(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    let Err(OnEight(job)) = avx2::try_run(OnEight(job)) else { return };
    job.run::<Vec4>();
}

#[cfg(target_arch = "x86_64")]
struct OnEight<J>(J);

#[cfg(target_arch = "x86_64")]
impl<J: Job> EightJob for OnEight<J> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        self.0.run::<L>();
    }
}

/// A point or a vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Xy<T> {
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

    /// Zero in the other lanes.
    #[inline(always)]
    pub fn only(self, mask: L::Mask) -> Self {
        Self { x: self.x.only(mask), y: self.y.only(mask) }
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
    pub fn lesser(self, other: Self) -> Self {
        Self { x: self.x.lesser(other.x), y: self.y.lesser(other.y) }
    }

    #[inline(always)]
    pub fn is_within(self, limit: Self) -> L::Mask {
        self.x.is_at_most(limit.x) & self.y.is_at_most(limit.y)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> L {
        self.dot(self)
    }

    #[inline(always)]
    pub fn scaled(self, factor: L) -> Self {
        self * Self::both(factor)
    }

    /// The distance from the quarter plane in which both coordinates are negative, which is
    /// negative inside it, and the unit normal out of it.
    #[inline(always)]
    pub fn distance_to_corner(self) -> (L, Self) {
        let outside = self.greater(Self::splat(Vec2::ZERO));
        let (distance, inside) = (outside.length_squared().root(), self.x.greater(self.y));
        let (is_across_x, one) = (self.y.is_under(self.x), L::splat(1.0));
        let axis = Self { x: one.only(is_across_x), y: one.only(!is_across_x) };
        let normal =
            Self::select(Xy::both(distance.is_positive()), outside / Self::both(distance), axis);
        (distance + inside.at_most(0.0), normal)
    }

    /// False for a NaN.
    #[inline(always)]
    pub fn is_zero(self) -> L::Mask {
        self.abs().is_within(Self::splat(Vec2::ZERO))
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

by_parts!(Add::add, Sub::sub, Mul::mul, Div::div);
