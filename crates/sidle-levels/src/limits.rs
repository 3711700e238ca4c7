//! The most that a level may hold. Each size is checked before memory is taken for it.

use glam::DVec2;

use crate::error::{Error, Result};

/// Tiles along either side of a map.
pub(crate) const SIDE: i64 = sidle::limits::MAX_TILES_PER_SIDE as i64;
/// Convex pieces and segments.
pub(crate) const SHAPES: u64 = sidle::limits::MAX_SHAPES as u64;
/// Corners of all shapes together, which bounds memory where each shape is detailed.
pub(crate) const CORNERS: u64 = 32_000_000;
/// Bytes of a level and the files it refers to, and again of its tile data once unpacked.
pub(crate) const BYTES: u64 = 512 << 20;
/// Groups within groups, and files that refer to files.
pub(crate) const NESTING: usize = 64;
/// Tiles from the origin. Further out, an `f32` cannot place a wall to an eighth of a tile.
pub(crate) const REACH: f64 = sidle::limits::MAX_ORIGIN as f64;

pub(crate) fn check_grid(columns: i64, rows: i64) -> Result<()> {
    if columns > SIDE || rows > SIDE {
        let cause = format!("{columns} x {rows} tiles is past the limit of {SIDE} x {SIDE}");
        return Err(Error::too_large(cause));
    }
    if columns < 0 || rows < 0 {
        return Err(Error::malformed(format!("{columns} x {rows} tiles is not a size")));
    }
    Ok(())
}

pub(crate) fn check_tile(size: DVec2) -> Result<()> {
    if size.to_array().iter().all(|&side| sidle::limits::TILE_SIZES.contains(&(side as f32))) {
        return Ok(());
    }
    Err(Error::malformed(format!("{} x {} pixels cannot be the size of a tile", size.x, size.y)))
}

pub(crate) fn check_shapes(shapes: u64, corners: u64) -> Result<()> {
    if shapes > SHAPES {
        return Err(Error::too_large(format!("the level is past the limit of {SHAPES} shapes")));
    }
    if corners > CORNERS {
        let cause = format!("the level's shapes are past the limit of {CORNERS} corners");
        return Err(Error::too_large(cause));
    }
    Ok(())
}

pub(crate) fn check_bytes(bytes: u64, what: &str) -> Result<()> {
    if bytes > BYTES {
        return Err(too_many_bytes(what));
    }
    Ok(())
}

pub(crate) fn too_many_bytes(what: &str) -> Error {
    Error::too_large(format!("{what} is past the limit of {} MiB", BYTES >> 20))
}

pub(crate) fn check_nesting(depth: usize, what: &str) -> Result<()> {
    if depth > NESTING {
        return Err(too_deep(what));
    }
    Ok(())
}

pub(crate) fn too_deep(what: &str) -> Error {
    Error::too_large(format!(
        "{what} are nested too deeply: the limit is {NESTING} levels of nesting"
    ))
}

pub(crate) fn too_far() -> Error {
    Error::too_large(format!("a position is past the limit of {REACH} tiles from the origin"))
}
