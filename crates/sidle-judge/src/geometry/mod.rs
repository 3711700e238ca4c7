//! The level and the body in `f64`, and the two questions asked of them: how far, and what first.

mod index;
mod obstacle;
mod one_way;
mod scene;
mod shape;
mod tiles;

use glam::DVec2;

pub(crate) use index::Index;
pub(crate) use obstacle::{Obstacle, shadow};
pub(crate) use one_way::{OneWay, OneWays};
pub(crate) use scene::Hit;
pub use scene::Scene;
pub use shape::Shape;
pub use tiles::Tiles;

/// Why a [`Shape`], [`Tiles`] or [`Scene`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// A size is negative or not finite, or the body has no area.
    #[error("a body's sizes must be finite and not negative, and leave it an area")]
    BadShape,
    /// A side of the tile is not a positive, finite number.
    #[error("a tile's width and height must be positive and finite")]
    BadTileSize,
    /// The grid is past the limit.
    #[error("a grid may be at most {0} x {0} tiles", tiles::MAX_SIDE)]
    TooManyTiles,
    /// The row with this index is not as long as the first.
    #[error("row {0} is not as long as row 0")]
    RaggedRow(usize),
    /// The shape with this index has no points, or one that is not finite.
    #[error("shape {0} has no points, or a point that is not finite")]
    BadPoints(usize),
    /// The shape with this index is not convex.
    #[error("shape {0} is not convex; split it into convex pieces")]
    NotConvex(usize),
    /// The facing of a one-way obstacle is zero or not finite.
    #[error("a one-way obstacle's facing must be finite and not zero")]
    BadFacing,
    /// The steepest ground of a side view is out of range or not finite.
    #[error("the slope must be from 0 to {} degrees", scene::MAX_SLOPE)]
    BadSlope,
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: DVec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The way from `point` to the nearest point of the box.
    pub fn offset_from(self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max) - point
    }
}
