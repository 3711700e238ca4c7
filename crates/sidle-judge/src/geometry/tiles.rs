//! The tile grid, one bit a tile.

use std::ops::ControlFlow;

use glam::{DVec2, I64Vec2};

use super::{Bounds, GeometryError, Shape};

pub(super) const MAX_SIDE: usize = 16_384;

/// How thick the solid outside is, in tiles. A body any further out is invalid anyway.
const OUTSIDE_THICKNESS: f64 = 1e6;

/// How far from a buried centre to look for an open tile, in tiles.
const BURIAL_SEARCH: i64 = 8;

/// A grid of solid and open tiles. By default a tile is 1 x 1, the grid starts at (0, 0), and
/// all that lies outside it is solid.
#[derive(Clone, Debug)]
pub struct Tiles {
    size: I64Vec2,
    origin: DVec2,
    tile: DVec2,
    open_outside: bool,
    bits: Vec<u64>,
}

impl Tiles {
    /// A grid of `[columns, rows]` tiles, with those solid for which `solid(column, row)` holds.
    /// Both count from 0, wherever the origin is.
    pub fn from_fn(
        [columns, rows]: [usize; 2],
        mut solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, GeometryError> {
        if columns > MAX_SIDE || rows > MAX_SIDE {
            return Err(GeometryError::TooManyTiles);
        }
        let mut bits = vec![0; (columns * rows).div_ceil(64)];
        for row in 0..rows {
            for column in 0..columns {
                let place = row * columns + column;
                bits[place / 64] |= u64::from(solid(column, row)) << (place % 64);
            }
        }
        let size = I64Vec2::new(columns as i64, rows as i64);
        Ok(Self { size, origin: DVec2::ZERO, tile: DVec2::ONE, open_outside: false, bits })
    }

    /// A grid drawn as text: `#` is solid and any other character is open.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, GeometryError> {
        let rows: Vec<Vec<bool>> =
            rows.iter().map(|row| row.as_ref().chars().map(|c| c == '#').collect()).collect();
        let columns = rows.first().map_or(0, Vec::len);
        match rows.iter().position(|row| row.len() != columns) {
            Some(ragged) => Err(GeometryError::RaggedRow(ragged)),
            None => Self::from_fn([columns, rows.len()], |column, row| rows[row][column]),
        }
    }

    /// Moves the grid so that its first tile is this `[column, row]` of the world.
    #[must_use]
    pub fn with_origin(self, origin: [i32; 2]) -> Self {
        Self { origin: origin.map(f64::from).into(), ..self }
    }

    /// Sets a tile's width and height. The thresholds scale with the longer of the two.
    pub fn with_tile_size(self, size: [f64; 2]) -> Result<Self, GeometryError> {
        let tile = DVec2::from(size);
        if tile.is_finite() && tile.min_element() > 0.0 {
            Ok(Self { tile, ..self })
        } else {
            Err(GeometryError::BadTileSize)
        }
    }

    /// Makes the outside of the grid open instead of solid.
    #[must_use]
    pub fn with_open(self, open_outside: bool) -> Self {
        Self { open_outside, ..self }
    }

    pub(crate) fn tile_size(&self) -> DVec2 {
        self.tile
    }

    /// How far `point` is out of the world.
    pub(crate) fn distance_outside(&self, point: DVec2) -> f64 {
        let offset = self.span(I64Vec2::ZERO, self.size).offset_from(point);
        if self.open_outside || offset == DVec2::ZERO { 0.0 } else { offset.x.hypot(offset.y) }
    }

    pub(crate) fn is_solid_at(&self, point: DVec2) -> bool {
        self.is_solid(self.cell(point))
    }

    /// For a body whose centre is in a solid tile, how far it must go to stand in an open one.
    /// Overlaps with single tiles understate that, since each tile's way out leads into the next.
    pub(crate) fn burial(&self, shape: Shape, centre: DVec2) -> Option<f64> {
        let home = self.cell(centre);
        if !self.is_solid(home) {
            return None;
        }
        let side = self.tile.min_element();
        let mut least = BURIAL_SEARCH as f64 * side + shape.inradius();
        for ring in 1..=BURIAL_SEARCH {
            if (ring - 1) as f64 * side + shape.inradius() >= least {
                break;
            }
            let sides = |k| [[k, -ring], [k, ring], [-ring, k], [ring, k]];
            for cell in (-ring..=ring).flat_map(sides).map(|step| home + I64Vec2::from(step)) {
                if !self.is_solid(cell) {
                    let way = self.span(cell, cell + 1).offset_from(centre);
                    let reach = way.try_normalize().map_or(shape.inradius(), |d| shape.reach(d));
                    least = least.min(way.length() + reach);
                }
            }
        }
        Some(least)
    }

    /// Visits what is solid in `area`: each run of tiles in a row, and the four outsides.
    pub(crate) fn visit(
        &self,
        area: Bounds,
        mut visit: impl FnMut(Bounds) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (first, last) = (self.cell(area.min), self.cell(area.max));
        if !self.open_outside {
            let grid = self.span(I64Vec2::ZERO, self.size);
            let all = grid.grown(self.tile * OUTSIDE_THICKNESS);
            for axis in 0..2 {
                if first[axis] < 0 {
                    let mut side = all;
                    side.max[axis] = grid.min[axis];
                    visit(side)?;
                }
                if last[axis] >= self.size[axis] {
                    let mut side = all;
                    side.min[axis] = grid.max[axis];
                    visit(side)?;
                }
            }
        }
        let (first, last) = (first.max(I64Vec2::ZERO), last.min(self.size - 1));
        for row in first.y..=last.y {
            let mut column = first.x;
            while column <= last.x {
                let start = column;
                while column <= last.x && self.bit(column, row) {
                    column += 1;
                }
                if column > start {
                    visit(self.span(I64Vec2::new(start, row), I64Vec2::new(column, row + 1)))?;
                }
                column += 1;
            }
        }
        ControlFlow::Continue(())
    }

    /// The cell under `point`. Far outside, it is a cell that is merely well outside.
    fn cell(&self, point: DVec2) -> I64Vec2 {
        // Truncating a number made positive is a floor that needs no call into libm.
        const MARGIN: i64 = 4 * BURIAL_SEARCH;
        let shifted = point / self.tile - self.origin + MARGIN as f64;
        shifted.as_i64vec2().clamp(I64Vec2::ZERO, self.size + 2 * MARGIN) - MARGIN
    }

    fn span(&self, from: I64Vec2, to: I64Vec2) -> Bounds {
        let corner = |cell: I64Vec2| (cell.as_dvec2() + self.origin) * self.tile;
        Bounds { min: corner(from), max: corner(to) }
    }

    fn is_solid(&self, cell: I64Vec2) -> bool {
        let on_grid = cell.min_element() >= 0 && cell.cmplt(self.size).all();
        if on_grid { self.bit(cell.x, cell.y) } else { !self.open_outside }
    }

    fn bit(&self, column: i64, row: i64) -> bool {
        let place = (row * self.size.x + column) as usize;
        self.bits[place / 64] >> (place % 64) & 1 == 1
    }
}
