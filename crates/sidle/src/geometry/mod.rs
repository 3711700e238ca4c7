//! Outlines, and the distances and crossings between them.

mod convex;
mod grown;
mod rect;
mod round_box;
mod round_hull;
mod shape;

pub use convex::Convex;
pub(crate) use grown::{Corner, Extent, Face, Feature, Grown, Hit, Ray, Separation};
pub use rect::Rect;
pub(crate) use round_box::RoundBox;
pub(crate) use round_hull::{Edge, EdgeBuffer, RoundHull};
pub use shape::Shape;

/// One instruction, which `f32::min` is not, since it has to pass over a NaN on either side.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
