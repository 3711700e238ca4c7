//! The largest input that Sidle takes. Anything past these is refused, with its cause.

/// Tiles along either side of a map.
pub const MAX_TILES_PER_SIDE: u32 = 16_384;

/// Rectangles, polygons and segments in one world.
pub const MAX_SHAPES: usize = 1_000_000;

/// Bodies in one call.
pub const MAX_BODIES: usize = 4_000_000;

/// Different materials on the tiles of one world at one time. A tile is stored in one byte.
pub const MAX_TILE_MATERIALS: usize = 255;

/// Any coordinate or size, in world units. Squares of such values still fit an `f32`.
pub const MAX_COORDINATE: f32 = 1e15;

/// A tile's width or height, in world units.
pub const TILE_SIZES: std::ops::RangeInclusive<f32> = 1e-6..=1e6;

/// How many tiles a map's origin may lie from zero. Past this an `f32` is coarser than 1/8 tile.
pub const MAX_ORIGIN: u32 = 1 << 20;

/// Whether a body can stand here.
#[inline]
pub(crate) fn is_within_limits(position: glam::Vec2) -> bool {
    (position.x.abs() <= MAX_COORDINATE) & (position.y.abs() <= MAX_COORDINATE)
}

/// Whether a move is taken at all.
#[inline]
pub(crate) fn is_valid_move(position: glam::Vec2, motion: glam::Vec2) -> bool {
    is_within_limits(position) & (motion.x.abs() <= f32::MAX) & (motion.y.abs() <= f32::MAX)
}
