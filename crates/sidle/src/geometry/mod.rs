//! Shapes, and the pure functions on them: distances, crossings and tolerances.

mod arc;
mod convex;
mod logarithm;
mod minkowski;
mod rect;
mod round_box;
mod round_hull;
mod shape;
mod tolerance;

pub(crate) use arc::{Arc, HEAD_ON};
pub use convex::Convex;
use logarithm::{exp, ln};
pub(crate) use minkowski::{
    Corner, Extent, Face, Feature, MinkowskiSum, PARALLEL, Ray, Separation, Slide, TimeOfImpact,
};
pub use rect::Rect;
pub(crate) use round_box::RoundBox;
pub(crate) use round_hull::{Edge, EdgeBuffer, RoundHull};
pub use shape::Shape;
pub(crate) use tolerance::{EXPONENT, SLOP_TILES, Tolerance, f32_step, slop_at};

/// One instruction, which `f32::min` is not, since it has to pass over a NaN on either side.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn is_along_axis(normal: glam::DVec2) -> bool {
    (normal.x == 0.0) | (normal.y == 0.0)
}
