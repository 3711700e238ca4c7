//! Four lanes, in the vectors that glam has for every target: SSE2, NEON, WebAssembly or plain.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use glam::{UVec4, Vec2, Vec4};

use super::{Lanes, Table, Xy};

#[inline(always)]
fn bits(lanes: Vec4) -> UVec4 {
    let [a, b, c, d] = lanes.to_array();
    UVec4::new(a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits())
}

#[inline(always)]
fn from_bits(UVec4 { x, y, z, w }: UVec4) -> Vec4 {
    Vec4::new(f32::from_bits(x), f32::from_bits(y), f32::from_bits(z), f32::from_bits(w))
}

/// Every bit of a lane is set, or none. glam's own mask is another type if any crate in the program
/// turns on its `scalar-math` feature, so it cannot be named here.
#[derive(Clone, Copy)]
pub(crate) struct Mask(UVec4);

impl Mask {
    #[inline(always)]
    pub fn all(self) -> bool {
        Vec4::mask_bits(self) == 0b1111
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),+) => {$(
        impl $operator for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}

operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Spreads the top bit of each lane over all of it.
#[inline(always)]
fn top_bits(lanes: UVec4) -> Mask {
    Mask((lanes.as_ivec4() >> 31_i32).as_uvec4())
}

impl Lanes for Vec4 {
    type Mask = Mask;
    type Flags = UVec4;

    const ORDER: &[usize] = &[0, 1, 2, 3];

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Vec4::splat(value)
    }

    #[inline(always)]
    fn load(points: &[Vec2]) -> Xy<Self> {
        let [a, b, c, d] = [points[0], points[1], points[2], points[3]];
        Xy { x: Self::new(a.x, b.x, c.x, d.x), y: Self::new(a.y, b.y, c.y, d.y) }
    }

    #[inline(always)]
    fn store(Xy { x, y }: Xy<Self>, points: &mut [Vec2]) {
        for (lane, point) in points[..4].iter_mut().enumerate() {
            *point = Vec2::new(x[lane], y[lane]);
        }
    }

    #[inline(always)]
    fn load_flat(values: &[f32]) -> Self {
        Self::from_slice(values)
    }

    #[inline(always)]
    fn store_flat(self, values: &mut [f32]) {
        self.write_to_slice(values);
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self::new(self.x.sqrt(), self.y.sqrt(), self.z.sqrt(), self.w.sqrt())
    }

    #[inline(always)]
    fn and_bits(self, kept: u32) -> Self {
        from_bits(bits(self) & kept)
    }

    #[inline(always)]
    fn xor_bits(self, other: Self) -> Self {
        from_bits(bits(self) ^ bits(other))
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> Mask {
        Mask(bits(Vec4::select(self.cmplt(other), from_bits(UVec4::MAX), Self::ZERO)))
    }

    #[inline(always)]
    fn is_at_most(self, other: Self) -> Mask {
        Mask(bits(Vec4::select(self.cmple(other), from_bits(UVec4::MAX), Self::ZERO)))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        from_bits(bits(yes) & mask.0 | bits(no) & !mask.0)
    }

    #[inline(always)]
    fn mask_bits(mask: Mask) -> u32 {
        from_bits(mask.0).is_negative_bitmask()
    }

    #[inline(always)]
    fn store_index(at: Xy<Self>, is_wanted: Mask, table: Table, indices: &mut [u32]) {
        let column = bits(at.x).wrapping_sub(UVec4::splat(table.first.x));
        let row = bits(at.y).wrapping_sub(UVec4::splat(table.first.y));
        let index = row.wrapping_mul(UVec4::splat(table.size.x)).wrapping_add(column);
        let is_inside =
            column.cmplt(UVec4::splat(table.size.x)) & row.cmplt(UVec4::splat(table.size.y));
        (UVec4::select(is_inside, index, UVec4::MAX) | !is_wanted.0).write_to_slice(indices);
    }

    #[inline(always)]
    fn load_flags(flags: &[u32]) -> UVec4 {
        UVec4::from_slice(flags)
    }

    #[inline(always)]
    fn flag<const PLACE: i32>(flags: UVec4) -> Mask {
        top_bits(flags << PLACE)
    }

    #[inline(always)]
    fn byte_for(signs: Xy<Self>, flags: UVec4) -> UVec4 {
        let moved = |sign: Self, flags: UVec4, places: u32| {
            let Mask(mask) = top_bits(bits(sign));
            flags << places & mask | flags & !mask
        };
        moved(signs.x, moved(signs.y, flags, 16), 8)
    }
}
