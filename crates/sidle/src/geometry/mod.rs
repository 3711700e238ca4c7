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
