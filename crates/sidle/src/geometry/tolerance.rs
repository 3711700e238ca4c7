use glam::{DVec2, Vec2};

use super::{Extent, max};

/// The slop near the origin, in tiles. With the rounding of a position it stays under 0.0001.
pub(crate) const SLOP_TILES: f32 = 4e-5;

/// The bits of an `f32` that hold its power of two.
pub(crate) const EXPONENT: u32 = 0x7F80_0000;

/// How deep a path may graze an obstacle without being stopped by it.
///
/// It absorbs the rounding of positions and outlines to `f32`, so it is never less than one `f32`
/// step. Rounding the end of a move adds at most 0.71 of a step more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    pub slop: f64,
}

impl Tolerance {
    /// At `position`, in a world whose slop near the origin is `least_slop`.
    #[inline]
    pub fn at(position: DVec2, least_slop: f32) -> Self {
        Self { slop: slop_at(position.as_vec2(), least_slop).into() }
    }

    /// The deepest overlap that the end of a move can have, and so still counts as touching.
    #[inline]
    pub fn touching(&self) -> f64 {
        1.9 * self.slop
    }

    /// The body as the mover treats it. A radius too small to survive the slop is squared off, and
    /// a body so thin that rounding could carry it over a wall of no width is thickened.
    #[inline]
    pub fn thick_enough(&self, extent: Extent) -> Extent {
        if extent.radius >= 2.0 * self.slop {
            return extent;
        }
        Extent { half: extent.reach().max(DVec2::splat(2.0 * self.slop)), radius: 0.0 }
    }

    /// Moves shorter than this are the noise of `f64` arithmetic.
    #[inline]
    pub fn negligible(&self) -> f64 {
        1e-3 * self.slop
    }
}

/// See [`Tolerance::at`].
#[inline(always)]
pub(crate) fn slop_at(position: Vec2, least_slop: f32) -> f32 {
    max(f32_step(max(position.x.abs(), position.y.abs())), least_slop)
}

/// The distance between neighbouring `f32` values of this magnitude.
#[inline(always)]
pub(crate) fn f32_step(coordinate: f32) -> f32 {
    f32::from_bits(coordinate.to_bits() & EXPONENT) * f32::EPSILON
}
