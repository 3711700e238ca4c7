//! Which cell of the grid a place is in.
//!
//! The rows are laid end to end and wrapped round a table of about a cell for each body, so its size
//! does not depend on how far apart they are.

use glam::{Vec2, Vec4};

use super::lanes::Bodies;
use crate::crowd::form::size_of_shape;
use crate::crowd::is_placed;
use crate::limits::MAX_COORDINATE;
use crate::simd::{Eight, Xy};
use crate::world::ROUNDER;
use crate::{Body, Rect};

/// A table is planned from this many of the bodies. It decides only how fast they are found.
const SAMPLE: usize = 32;

/// The usual size is the largest in the sample, but for the top eighth, and for any of over this
/// many times the median that would put many bodies in a cell.
const USUAL_PER_MEDIAN: f32 = 3.0;
const USUAL_PER_SPACING: f32 = 0.5;

/// A body of over this many times the usual size is large, and gets no cell, or it would widen every
/// search.
const LARGEST_PER_USUAL: f32 = 2.0;

/// A cell's sides, in usual sizes. A short path then takes two rows, with a few bodies in each.
const CELL_PER_USUAL: Vec2 = Vec2::new(4.0, 5.0);

/// The grid ends this many cells from zero, where rounding is still well under [`SLACK_CELLS`].
const FURTHEST_CELL: f32 = 32_768.0;
const SLACK_CELLS: f32 = 1.0 / 32.0;

/// An area of more cells a side is no job for the grid.
pub const MOST_SPAN: u32 = 16;

/// So many that the rows of no such area wrap onto each other.
const FEWEST_CELLS: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
pub struct Table {
    /// See [`size_of_shape`].
    usual_size: f32,
    cells_per_unit: Vec2,
    /// From a cell to the one below it.
    pub stride: u32,
    /// A power of two, or 0 before the first plan.
    pub cells: u32,
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub struct Block {
    /// Its top-left cell, before wrapping.
    pub first: u32,
    pub width: u32,
    pub height: u32,
}

impl Table {
    pub fn plan(bodies: &[Body]) -> Self {
        let cells = (bodies.len() * 3 / 4).max(FEWEST_CELLS).next_power_of_two() as u32;
        let count = bodies.len().min(SAMPLE);
        let (mut sizes, mut min, mut max) = ([0.0; SAMPLE], Vec2::MAX, Vec2::MIN);
        for (rank, size) in sizes[..count].iter_mut().enumerate() {
            // Steps of the golden ratio fall in with no pattern in which bodies were spawned.
            let share = u64::from((rank as u32).wrapping_mul(0x9E37_79B9));
            let body = &bodies[((share * bodies.len() as u64) >> 32) as usize];
            *size = size_of_shape(body.shape());
            if is_placed(body) {
                (min, max) = (min.min(body.position), max.max(body.position));
            }
        }
        sizes[..count].sort_unstable_by(f32::total_cmp);
        let spread = max.max(min) - min;
        let spacing = (spread.element_product() / bodies.len() as f32).sqrt();
        let limit = (USUAL_PER_MEDIAN * sizes[count / 2]).max(USUAL_PER_SPACING * spacing);
        let is_usual = |size: &&f32| **size <= limit;
        let usual_size = *sizes[..=count * 7 / 8].iter().rfind(is_usual).unwrap_or(&0.0);
        let cells_per_unit = (usual_size * CELL_PER_USUAL).recip();
        // Rows as long as the crowd, which is a little wider than its sample, do not overlap.
        let columns = (1.125 * spread.x * cells_per_unit.x) as u32;
        let least = (cells.isqrt() / 2).max(MOST_SPAN);
        let most = (2 * cells.isqrt()).min(cells / MOST_SPAN - 1);
        // An odd stride takes a column of bodies through every cell before it repeats.
        Self { usual_size, cells_per_unit, stride: columns.clamp(least, most) | 1, cells }
    }

    #[inline(always)]
    pub fn cell_height(&self) -> f32 {
        self.usual_size * CELL_PER_USUAL.y
    }

    /// What stands for the cell of a large body.
    #[inline(always)]
    pub fn large(&self) -> u32 {
        self.cells
    }

    /// And of any other that is off the grid, where no [`Block`] can touch it.
    #[inline(always)]
    pub fn off_grid(&self) -> u32 {
        self.cells + 1
    }

    #[inline(always)]
    pub fn is_small<L: Eight>(&self, half_size: Xy<L>) -> L::Mask {
        half_size.is_within(Xy::both(L::splat(LARGEST_PER_USUAL * self.usual_size)))
    }

    #[inline(always)]
    pub fn cells_of<L: Eight>(&self, bodies: &Bodies<L>, is_small: L::Mask) -> [u32; 8] {
        let edge = (FURTHEST_CELL / self.cells_per_unit).min(Vec2::splat(MAX_COORDINATE));
        let is_on_grid = bodies.position.abs().is_within(Xy::splat(edge));
        let at = bodies.position * Xy::splat(self.cells_per_unit) + Xy::both(L::splat(ROUNDER));
        let (mut cells, rows) = (at.x.to_values(), at.y.to_values());
        for (cell, row) in cells.iter_mut().zip(rows) {
            *cell = f32::from_bits(self.number(cell.to_bits(), row.to_bits()) & (self.cells - 1));
        }
        let [large, off_grid] = [self.large(), self.off_grid()].map(f32::from_bits);
        let cells = L::select(is_on_grid, L::load_flat(&cells), L::splat(off_grid));
        L::select(is_small, cells, L::splat(large)).to_values().map(f32::to_bits)
    }

    /// The cells of an area's points. `None` if it is too large, or too far from zero.
    #[inline(always)]
    pub fn block(&self, area: Rect) -> Option<Block> {
        let corners = Vec4::from((area.min, area.max))
            * Vec4::from((self.cells_per_unit, self.cells_per_unit))
            + Vec4::new(-SLACK_CELLS, -SLACK_CELLS, SLACK_CELLS, SLACK_CELLS);
        let [left, top, right, bottom] = (corners + ROUNDER).to_array().map(f32::to_bits);
        let (across, down) = (right.wrapping_sub(left), bottom.wrapping_sub(top));
        let is_on_grid = corners.abs().cmplt(Vec4::splat(FURTHEST_CELL)).all();
        (is_on_grid & (across | down < MOST_SPAN) & (self.cells > 0)).then(|| Block {
            first: self.number(left, top),
            width: across + 1,
            height: down + 1,
        })
    }

    /// The column and the row may each be off by a constant, as the bits of a rounded float are.
    #[inline(always)]
    fn number(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column)
    }
}
