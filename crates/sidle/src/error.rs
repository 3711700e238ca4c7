use std::fmt;

use glam::IVec2;

use crate::limits::*;

/// Why a value, a world or an edit was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside the range that makes sense for it.
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number given.
        value: f64,
        /// What it has to be.
        expected: &'static str,
    },
    /// A map is wider or taller than [`MAX_TILES_PER_SIDE`].
    MapTooLarge {
        /// The width asked for.
        columns: usize,
        /// The height asked for.
        rows: usize,
    },
    /// A row of a drawn map is not as long as the first.
    RaggedRow {
        /// The row, from 0.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A drawn map holds a character other than `#`, `.` and space.
    UnknownTile {
        /// Where it stands.
        cell: IVec2,
        /// The character.
        found: char,
    },
    /// The cell is not on the map.
    OffMap(IVec2),
    /// A polygon has a dent, or crosses itself.
    NotConvex,
    /// A shape has fewer than two different points.
    NoExtent,
    /// The shape has been removed.
    UnknownShape,
    /// The world already holds [`MAX_SHAPES`] shapes.
    TooManyShapes,
    /// The tiles already use [`MAX_TILE_MATERIALS`] materials.
    TooManyMaterials,
    /// A call was given this many bodies, which is more than [`MAX_BODIES`].
    TooManyBodies(usize),
    /// A call for many bodies needs one motion for each.
    MotionCount {
        /// The number of bodies.
        bodies: usize,
        /// The number of motions.
        motions: usize,
    },
}

impl Error {
    /// Passes `value` on if `is_valid`.
    pub(crate) fn require(
        is_valid: bool,
        name: &'static str,
        value: f32,
        expected: &'static str,
    ) -> Result<f32, Self> {
        if is_valid {
            Ok(value)
        } else {
            Err(Self::OutOfRange { name, value: value.into(), expected })
        }
    }

    pub(crate) fn require_length(name: &'static str, value: f32) -> Result<f32, Self> {
        Self::require((0.0..=MAX_COORDINATE).contains(&value), name, value, "from 0 to 1e15")
    }

    pub(crate) fn require_one_motion_each(bodies: usize, motions: usize) -> Result<(), Self> {
        if bodies > MAX_BODIES {
            Err(Self::TooManyBodies(bodies))
        } else if bodies != motions {
            Err(Self::MotionCount { bodies, motions })
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, value, expected } => {
                write!(f, "{name} must be {expected}, but is {:?}", *value as f32)
            }
            Self::MapTooLarge { columns, rows } => write!(
                f,
                "a map of {columns} x {rows} tiles is past the limit of {MAX_TILES_PER_SIDE} a side"
            ),
            Self::RaggedRow { row, length, expected } => {
                write!(f, "row {row} has {length} tiles, but the first has {expected}")
            }
            Self::UnknownTile { cell, found } => {
                write!(f, "{found:?} at {cell} is no tile: use '#' for solid, '.' or ' ' for floor")
            }
            Self::OffMap(cell) => write!(f, "the tile {cell} is not on the map"),
            Self::NotConvex => write!(f, "the polygon is not convex: split it into convex pieces"),
            Self::NoExtent => write!(f, "a shape needs at least two different points"),
            Self::UnknownShape => write!(f, "the shape is not in this world"),
            Self::TooManyShapes => write!(f, "a world holds at most {MAX_SHAPES} shapes"),
            Self::TooManyMaterials => {
                write!(f, "a world's tiles use at most {MAX_TILE_MATERIALS} different materials")
            }
            Self::TooManyBodies(count) => {
                write!(f, "{count} bodies are past the limit of {MAX_BODIES}")
            }
            Self::MotionCount { bodies, motions } => {
                write!(f, "{bodies} bodies were given {motions} motions: each needs one")
            }
        }
    }
}

impl std::error::Error for Error {}
