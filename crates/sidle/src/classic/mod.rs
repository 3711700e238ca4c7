//! The methods that game programmers learn first, faults included.
//!
//! They are here to be compared, taught and ported, so none is repaired and none is weakened. A
//! game that just wants to move a character wants [`Sweep`](crate::Sweep).
//!
//! | Resolver | Idea | How it fails |
//! |---|---|---|
//! | [`ClampCircle`] | push a circle away from each nearest point | bumps on seams, sticks on long steps |
//! | [`AabbScan`] | test a box against everything, cancel on a hit | never slides, costs the whole map |
//! | [`TilePoint`] | look up the tile under one corner | never slides, leaks |
//! | [`TileEdge`] | test the leading edge, one axis at a time | catches on door frames, jumps walls |
//! | [`ExtractSlide`] | drop the motion that points into the deepest overlap | stops short, slides into corners |
//! | [`CentroidDisk`], [`CentroidSlice`], [`CentroidRaster`] | move to the middle of the free space | soft, leaks through thin walls |
//!
//! [`Substeps`] runs any of them in shorter steps.
//!
//! A box method treats any body as its bounding box, and a circle method as the circle on its longer
//! side. All of them [reject](crate::Status::Rejected) a move that aims past
//! [`MAX_COORDINATE`](crate::limits::MAX_COORDINATE).
//!
//! ```
//! use sidle::classic::{AabbScan, TileEdge};
//! use sidle::{Body, World};
//!
//! let world = World::from_rows(["....", "####"])?;
//! let body = Body::rect([1.0, 0.5], [0.5, 0.5])?;
//! let into_the_floor = [0.5, 0.5];
//! assert_eq!(world.move_body(&AabbScan::new(), body, into_the_floor).position().x, 1.0);
//! assert_eq!(world.move_body(&TileEdge::new(), body, into_the_floor).position().x, 1.5);
//! # Ok::<(), sidle::Error>(())
//! ```

mod aabb_scan;
mod cancel;
mod centroid;
mod clamp_circle;
mod extract_slide;
mod substeps;
mod tile_edge;
mod tile_point;

pub use aabb_scan::AabbScan;
pub use centroid::{CentroidDisk, CentroidRaster, CentroidSlice};
pub use clamp_circle::ClampCircle;
pub use extract_slide::ExtractSlide;
pub use substeps::Substeps;
pub use tile_edge::TileEdge;
pub use tile_point::TilePoint;

// A method that jumps walls could otherwise jump to infinity.
use crate::limits::is_within_limits;
use crate::{Move, Outcome, Status};

#[inline]
fn rejected(request: &Move<'_>) -> Outcome {
    Outcome::new(request.position(), Status::Rejected)
}
