//! Eight lanes on every processor, for work whose result depends on how many are done at once.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use glam::{Mat4, UVec4, Vec2, Vec4};

use super::four::Mask;
use super::{Lanes, Table, Xy};

/// Four floats of one thing, which go to the same lane of four vectors.
pub(crate) trait Row {
    fn to_array(&self) -> [f32; 4];
}

impl Row for [f32; 4] {
    #[inline(always)]
    fn to_array(&self) -> [f32; 4] {
        *self
    }
}

/// In all of these, lane `i` holds item `i`.
pub(crate) trait Eight: Lanes {
    fn from_values(values: [&f32; 8]) -> Self;
    fn from_points(points: [&Vec2; 8]) -> Xy<Self>;
    fn to_points(lanes: Xy<Self>) -> [Vec2; 8];
    fn from_rows<R: Row>(rows: [&R; 8]) -> [Self; 4];
    fn to_rows(columns: [Self; 4]) -> [[f32; 4]; 8];
    fn mask_of(bits: u8) -> Self::Mask;
    /// Takes each lane as a set of bits.
    fn shares_bits(self, other: Self) -> Self::Mask;

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u8 {
        Self::mask_bits(mask) as u8
    }

    #[inline(always)]
    fn to_values(self) -> [f32; 8] {
        let mut values = [0.0; 8];
        self.store_flat(&mut values);
        values
    }

    #[inline(always)]
    fn values_at(values: &[f32], places: &[u32; 8]) -> Self {
        Self::from_values(pick(values, places))
    }

    #[inline(always)]
    fn points_from(points: &[Vec2], first: usize) -> Xy<Self> {
        Self::from_points(run(points, first))
    }

    #[inline(always)]
    fn points_at(points: &[Vec2], places: &[u32; 8]) -> Xy<Self> {
        Self::from_points(pick(points, places))
    }

    #[inline(always)]
    fn rows_from(rows: &[impl Row], first: usize) -> [Self; 4] {
        Self::from_rows(run(rows, first))
    }

    #[inline(always)]
    fn rows_at(rows: &[impl Row], places: &[u32; 8]) -> [Self; 4] {
        Self::from_rows(pick(rows, places))
    }
}

/// `array::map` for eight, which is always inlined.
macro_rules! each_lane {
    ($item:ident in $items:expr => $value:expr) => {
        each_lane!($item, $items, $value, 0 1 2 3 4 5 6 7)
    };
    ($item:ident, $items:expr, $value:expr, $($lane:literal)+) => {
        [$({
            let $item = $items[$lane];
            $value
        }),+]
    };
}
pub(crate) use each_lane;

/// These two are spelt out, since `array::map` is not always inlined.
#[inline(always)]
fn run<T>(items: &[T], first: usize) -> [&T; 8] {
    let it = &items[first..first + 8];
    [&it[0], &it[1], &it[2], &it[3], &it[4], &it[5], &it[6], &it[7]]
}

#[inline(always)]
pub(crate) fn pick<'a, T>(items: &'a [T], places: &[u32; 8]) -> [&'a T; 8] {
    let at = |lane: usize| &items[places[lane] as usize];
    [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)]
}

/// A job for eight lanes. All that it calls on them has to be inlined, to be compiled for AVX2.
pub(crate) trait EightJob {
    fn run<L: Eight>(self);
}

pub(crate) fn run_on_eight(job: impl EightJob) {
    #[cfg(test)]
    if tests::IS_PORTABLE.get() {
        return job.run::<Twice<Vec4>>();
    }
    #[cfg(target_arch = "x86_64")]
    let Err(job) = super::avx2::try_run(job) else { return };
    job.run::<Twice<Vec4>>();
}

/// The low four lanes, and the high four.
#[derive(Clone, Copy)]
struct Twice<T>(T, T);

macro_rules! by_halves {
    ($half:ty: $($operator:ident::$method:ident),+) => {$(
        impl $operator for Twice<$half> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )+};
}

by_halves!(Vec4: Add::add, Sub::sub, Mul::mul, Div::div);
by_halves!(Mask: BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Twice<Mask> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

/// Methods whose arguments and result are all in halves.
macro_rules! each_half {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            Twice(self.0.$name($($argument.0),*), self.1.$name($($argument.1),*))
        }
    )+};
}

#[inline(always)]
fn halves(Xy { x, y }: Xy<Twice<Vec4>>) -> (Xy<Vec4>, Xy<Vec4>) {
    (Xy { x: x.0, y: y.0 }, Xy { x: x.1, y: y.1 })
}

impl Lanes for Twice<Vec4> {
    type Mask = Twice<Mask>;
    type Flags = Twice<UVec4>;

    const ORDER: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7];

    each_half! {
        fn lesser(other: Self) -> Self;
        fn greater(other: Self) -> Self;
        fn root() -> Self;
        fn xor_bits(other: Self) -> Self;
        fn is_under(other: Self) -> Self::Mask;
        fn is_at_most(other: Self) -> Self::Mask;
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(Vec4::splat(value), Vec4::splat(value))
    }

    #[inline(always)]
    fn load(points: &[Vec2]) -> Xy<Self> {
        let (low, high) = (Vec4::load(points), Vec4::load(&points[4..]));
        Xy { x: Self(low.x, high.x), y: Self(low.y, high.y) }
    }

    #[inline(always)]
    fn store(lanes: Xy<Self>, points: &mut [Vec2]) {
        Vec4::store(halves(lanes).0, points);
        Vec4::store(halves(lanes).1, &mut points[4..]);
    }

    #[inline(always)]
    fn load_flat(values: &[f32]) -> Self {
        Self(Vec4::load_flat(values), Vec4::load_flat(&values[4..]))
    }

    #[inline(always)]
    fn store_flat(self, values: &mut [f32]) {
        self.0.store_flat(values);
        self.1.store_flat(&mut values[4..]);
    }

    #[inline(always)]
    fn and_bits(self, bits: u32) -> Self {
        Self(self.0.and_bits(bits), self.1.and_bits(bits))
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(Lanes::select(mask.0, yes.0, no.0), Lanes::select(mask.1, yes.1, no.1))
    }

    #[inline(always)]
    fn mask_bits(mask: Self::Mask) -> u32 {
        Vec4::mask_bits(mask.0) | Vec4::mask_bits(mask.1) << 4
    }

    #[inline(always)]
    fn store_index(at: Xy<Self>, is_wanted: Self::Mask, table: Table, indices: &mut [u32]) {
        Vec4::store_index(halves(at).0, is_wanted.0, table, indices);
        Vec4::store_index(halves(at).1, is_wanted.1, table, &mut indices[4..]);
    }

    #[inline(always)]
    fn load_flags(flags: &[u32]) -> Self::Flags {
        Twice(Vec4::load_flags(flags), Vec4::load_flags(&flags[4..]))
    }

    #[inline(always)]
    fn flag<const PLACE: i32>(flags: Self::Flags) -> Self::Mask {
        Twice(Vec4::flag::<PLACE>(flags.0), Vec4::flag::<PLACE>(flags.1))
    }

    #[inline(always)]
    fn byte_for(signs: Xy<Self>, flags: Self::Flags) -> Self::Flags {
        Twice(Vec4::byte_for(halves(signs).0, flags.0), Vec4::byte_for(halves(signs).1, flags.1))
    }
}

impl Eight for Twice<Vec4> {
    #[inline(always)]
    fn from_values([a, b, c, d, e, f, g, h]: [&f32; 8]) -> Self {
        Self(Vec4::new(*a, *b, *c, *d), Vec4::new(*e, *f, *g, *h))
    }

    #[inline(always)]
    fn from_points(points: [&Vec2; 8]) -> Xy<Self> {
        Self::load(&points.map(|point| *point))
    }

    #[inline(always)]
    fn to_points(lanes: Xy<Self>) -> [Vec2; 8] {
        let mut points = [Vec2::ZERO; 8];
        Self::store(lanes, &mut points);
        points
    }

    #[inline(always)]
    fn from_rows<R: Row>([a, b, c, d, e, f, g, h]: [&R; 8]) -> [Self; 4] {
        let low = Mat4::from_cols_array_2d(&[a, b, c, d].map(R::to_array)).transpose();
        let high = Mat4::from_cols_array_2d(&[e, f, g, h].map(R::to_array)).transpose();
        [0, 1, 2, 3].map(|column| Self(low.col(column), high.col(column)))
    }

    #[inline(always)]
    fn to_rows([x, y, z, w]: [Self; 4]) -> [[f32; 4]; 8] {
        let [a, b, c, d] = Mat4::from_cols(x.0, y.0, z.0, w.0).transpose().to_cols_array_2d();
        let [e, f, g, h] = Mat4::from_cols(x.1, y.1, z.1, w.1).transpose().to_cols_array_2d();
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn shares_bits(self, other: Self) -> Self::Mask {
        let lanes = self.to_values().into_iter().zip(other.to_values()).enumerate();
        let shared = lanes.map(|(lane, (a, b))| u8::from(a.to_bits() & b.to_bits() != 0) << lane);
        Self::mask_of(shared.sum())
    }

    #[inline(always)]
    fn mask_of(bits: u8) -> Self::Mask {
        Self::flag::<0>(Self::load_flags(
            &[31, 30, 29, 28, 27, 26, 25, 24].map(|it| u32::from(bits) << it),
        ))
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::cell::Cell;

    thread_local! {
        /// Has this thread do without AVX2.
        pub static IS_PORTABLE: Cell<bool> = const { Cell::new(false) };
    }
}
