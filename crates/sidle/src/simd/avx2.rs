//! Eight lanes.
//!
//! The types here are private, and only [`try_run`] hands them out, once it has detected AVX2. That
//! is all that the instructions need, and the pointers come from slices, arrays and references of
//! the right length.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use glam::Vec2;

use super::{Eight, EightJob, Lanes, Row, Table, Xy};

/// Gives the job back if the processor has no AVX2.
pub(super) fn try_run<J: EightJob>(job: J) -> Result<(), J> {
    #[target_feature(enable = "avx2")]
    fn run(job: impl EightJob) {
        job.run::<Avx2>();
    }
    if !is_x86_feature_detected!("avx2") {
        return Err(job);
    }
    // SAFETY: AVX2 has just been detected.
    unsafe { run(job) };
    Ok(())
}

#[derive(Clone, Copy)]
struct Avx2(__m256);

/// A lane is true if its top bit is set. Its other bits mean nothing.
#[derive(Clone, Copy)]
struct Mask(__m256);

macro_rules! avx2 {
    ($($code:tt)+) => {
        // SAFETY: see the top of this file.
        unsafe { $($code)+ }
    };
}

macro_rules! operators {
    ($type:ident: $($operator:ident::$method:ident = $instruction:ident),+) => {$(
        impl $operator for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($instruction(self.0, other.0)))
            }
        }
    )+};
}

operators!(Avx2: Add::add = _mm256_add_ps, Sub::sub = _mm256_sub_ps);
operators!(Avx2: Mul::mul = _mm256_mul_ps, Div::div = _mm256_div_ps);
operators!(Mask: BitAnd::bitand = _mm256_and_ps, BitOr::bitor = _mm256_or_ps);
operators!(Mask: BitXor::bitxor = _mm256_xor_ps);

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(avx2!(_mm256_castsi256_ps(integers(u32::MAX))))
    }
}

#[inline(always)]
fn integers(value: u32) -> __m256i {
    avx2!(_mm256_set1_epi32(value.cast_signed()))
}

impl Lanes for Avx2 {
    type Mask = Mask;
    type Flags = Mask;

    /// Putting them in order would take shuffles across the two halves, which are slow.
    const ORDER: &[usize] = &[0, 1, 4, 5, 2, 3, 6, 7];

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(avx2!(_mm256_set1_ps(value)))
    }

    #[inline(always)]
    fn load(points: &[Vec2]) -> Xy<Self> {
        let floats = points[..8].as_ptr().cast::<f32>();
        avx2! {
            let (low, high) = (_mm256_loadu_ps(floats), _mm256_loadu_ps(floats.add(8)));
            Xy {
                x: Self(_mm256_shuffle_ps::<0b10_00_10_00>(low, high)),
                y: Self(_mm256_shuffle_ps::<0b11_01_11_01>(low, high)),
            }
        }
    }

    #[inline(always)]
    fn store(Xy { x, y }: Xy<Self>, points: &mut [Vec2]) {
        let floats = points[..8].as_mut_ptr().cast::<f32>();
        avx2!(_mm256_storeu_ps(floats, _mm256_unpacklo_ps(x.0, y.0)));
        avx2!(_mm256_storeu_ps(floats.add(8), _mm256_unpackhi_ps(x.0, y.0)));
    }

    #[inline(always)]
    fn load_flat(values: &[f32]) -> Self {
        Self(avx2!(_mm256_loadu_ps(values[..8].as_ptr())))
    }

    #[inline(always)]
    fn store_flat(self, values: &mut [f32]) {
        avx2!(_mm256_storeu_ps(values[..8].as_mut_ptr(), self.0));
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self(avx2!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn and_bits(self, bits: u32) -> Self {
        Self(avx2!(_mm256_and_ps(self.0, _mm256_castsi256_ps(integers(bits)))))
    }

    #[inline(always)]
    fn xor_bits(self, other: Self) -> Self {
        Self(avx2!(_mm256_xor_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> Mask {
        Mask(avx2!(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn is_at_most(self, other: Self) -> Mask {
        Mask(avx2!(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(avx2!(_mm256_blendv_ps(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn mask_bits(mask: Mask) -> u32 {
        avx2!(_mm256_movemask_ps(mask.0)).cast_unsigned()
    }

    #[inline(always)]
    fn store_index(at: Xy<Self>, is_wanted: Mask, table: Table, indices: &mut [u32]) {
        let (indices, columns) = (indices[..8].as_mut_ptr().cast(), integers(table.size.x));
        avx2! {
            let column = _mm256_sub_epi32(_mm256_castps_si256(at.x.0), integers(table.first.x));
            let row = _mm256_sub_epi32(_mm256_castps_si256(at.y.0), integers(table.first.y));
            let row = _mm256_min_epu32(row, integers(table.size.y));
            let is_beside = _mm256_cmpeq_epi32(_mm256_max_epu32(column, columns), column);
            let index = _mm256_add_epi32(_mm256_mullo_epi32(row, columns), column);
            let index = _mm256_castsi256_ps(_mm256_or_si256(index, is_beside));
            _mm256_storeu_ps(indices, _mm256_or_ps(index, (!is_wanted).0));
        }
    }

    #[inline(always)]
    fn load_flags(flags: &[u32]) -> Mask {
        Mask(avx2!(_mm256_loadu_ps(flags[..8].as_ptr().cast())))
    }

    #[inline(always)]
    fn flag<const PLACE: i32>(flags: Mask) -> Mask {
        Mask(avx2!(_mm256_castsi256_ps(_mm256_slli_epi32::<PLACE>(_mm256_castps_si256(flags.0)))))
    }

    #[inline(always)]
    fn byte_for(signs: Xy<Self>, flags: Mask) -> Mask {
        avx2! {
            let of_x = _mm256_srli_epi32::<28>(_mm256_castps_si256(signs.x.0));
            let of_y = _mm256_srli_epi32::<27>(_mm256_castps_si256(signs.y.0));
            let places = _mm256_or_si256(of_x, of_y);
            Mask(_mm256_castsi256_ps(_mm256_sllv_epi32(_mm256_castps_si256(flags.0), places)))
        }
    }
}

/// Takes apart the points 0, 1, 4, 5 and 2, 3, 6, 7, which leaves the lanes in order.
#[inline(always)]
fn unzip(low: __m256, high: __m256) -> Xy<Avx2> {
    Xy {
        x: Avx2(avx2!(_mm256_shuffle_ps::<0b10_00_10_00>(low, high))),
        y: Avx2(avx2!(_mm256_shuffle_ps::<0b11_01_11_01>(low, high))),
    }
}

/// Transposes the 4 x 4 floats in each half.
#[inline(always)]
fn transpose([a, b, c, d]: [__m256; 4]) -> [__m256; 4] {
    avx2! {
        let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            _mm256_shuffle_ps::<0b01_00_01_00>(ab_low, cd_low),
            _mm256_shuffle_ps::<0b11_10_11_10>(ab_low, cd_low),
            _mm256_shuffle_ps::<0b01_00_01_00>(ab_high, cd_high),
            _mm256_shuffle_ps::<0b11_10_11_10>(ab_high, cd_high),
        ]
    }
}

/// Both coordinates in one load.
#[inline(always)]
fn whole(point: &Vec2) -> f64 {
    avx2!(std::ptr::from_ref(point).cast::<f64>().read_unaligned())
}

#[inline(always)]
fn two_rows(low: &impl Row, high: &impl Row) -> __m256 {
    avx2!(_mm256_loadu2_m128(high.to_array().as_ptr(), low.to_array().as_ptr()))
}

impl Eight for Avx2 {
    #[inline(always)]
    fn from_values([a, b, c, d, e, f, g, h]: [&f32; 8]) -> Self {
        Self(avx2!(_mm256_setr_ps(*a, *b, *c, *d, *e, *f, *g, *h)))
    }

    #[inline(always)]
    fn from_points([a, b, c, d, e, f, g, h]: [&Vec2; 8]) -> Xy<Self> {
        avx2!(unzip(
            _mm256_castpd_ps(_mm256_setr_pd(whole(a), whole(b), whole(e), whole(f))),
            _mm256_castpd_ps(_mm256_setr_pd(whole(c), whole(d), whole(g), whole(h))),
        ))
    }

    #[inline(always)]
    fn to_points(Xy { x, y }: Xy<Self>) -> [Vec2; 8] {
        let mut points = [Vec2::ZERO; 8];
        let floats = points.as_mut_ptr().cast::<f32>();
        avx2!(_mm256_storeu2_m128(floats.add(8), floats, _mm256_unpacklo_ps(x.0, y.0)));
        avx2!(_mm256_storeu2_m128(floats.add(12), floats.add(4), _mm256_unpackhi_ps(x.0, y.0)));
        points
    }

    #[inline(always)]
    fn from_rows<R: Row>([a, b, c, d, e, f, g, h]: [&R; 8]) -> [Self; 4] {
        let [x, y, z, w] =
            transpose([two_rows(a, e), two_rows(b, f), two_rows(c, g), two_rows(d, h)]);
        [Self(x), Self(y), Self(z), Self(w)]
    }

    #[inline(always)]
    fn to_rows([x, y, z, w]: [Self; 4]) -> [[f32; 4]; 8] {
        let mut rows = [[0.0; 4]; 8];
        let floats = rows.as_mut_ptr().cast::<f32>();
        let [a, b, c, d] = transpose([x.0, y.0, z.0, w.0]);
        avx2! {
            _mm256_storeu2_m128(floats.add(16), floats, a);
            _mm256_storeu2_m128(floats.add(20), floats.add(4), b);
            _mm256_storeu2_m128(floats.add(24), floats.add(8), c);
            _mm256_storeu2_m128(floats.add(28), floats.add(12), d);
        }
        rows
    }

    #[inline(always)]
    fn shares_bits(self, other: Self) -> Mask {
        let shared = avx2!(_mm256_castps_si256(_mm256_and_ps(self.0, other.0)));
        !Mask(avx2!(_mm256_castsi256_ps(_mm256_cmpeq_epi32(shared, integers(0)))))
    }

    #[inline(always)]
    fn mask_of(bits: u8) -> Mask {
        avx2! {
            let places = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
            Mask(_mm256_castsi256_ps(_mm256_sllv_epi32(integers(bits.into()), places)))
        }
    }
}
