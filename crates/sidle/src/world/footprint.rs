//! The cells of the map that a shape reaches, and keeping the grid's bits for them up to date.
//!
//! A slanted shape reaches only the cells along it, however large its bounds. An edit visits only
//! the cells that change.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::grid::Grid;
use super::occupancy::Run;
use super::shapes::Shapes;
use crate::geometry::Edge;
use crate::{Layers, Obstacle};

/// A polygon whose bounds cover no more cells than this is taken to fill them.
const FEW_CELLS: i32 = 4;

/// Cells are counted from the map's own corner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Footprint<'a> {
    columns: Range<i32>,
    rows: Range<i32>,
    /// Empty if it fills those.
    edges: &'a [Edge],
}

impl<'a> Footprint<'a> {
    pub const NONE: Self = Self { columns: 0..0, rows: 0..0, edges: &[] };

    /// What never blocks has none.
    pub fn of(grid: &Grid, shape: &Obstacle<'a>) -> Self {
        let (min, max) = (shape.bounds().min.as_dvec2(), shape.bounds().max.as_dvec2());
        let [columns, rows] = [0, 1].map(|axis| cells_between(grid, axis, min[axis], max[axis]));
        let count = columns.len() as i32 * rows.len() as i32;
        if count == 0 || !shape.material().blocks(Layers::ALL) {
            return Self::NONE;
        }
        Self { columns, rows, edges: if count > FEW_CELLS { shape.edges() } else { &[] } }
    }

    /// The columns that it reaches in a row.
    fn span(&self, grid: &Grid, row: i32) -> Range<i32> {
        if !self.rows.contains(&row) {
            return 0..0;
        }
        if self.edges.is_empty() {
            return self.columns.clone();
        }
        let height = f64::from(grid.tile_size.y);
        let top = f64::from(grid.origin.y + row) * height;
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for (edge, next) in self.edges.iter().zip(self.edges.iter().cycle().skip(1)) {
            for x in part_between(edge.start, next.start, top, top + height).into_iter().flatten() {
                (left, right) = (left.min(x), right.max(x));
            }
        }
        // Rounding can leave a row that it only touches with no part of it.
        if left > right { 0..0 } else { cells_between(grid, 0, left, right) }
    }

    /// Updates the grid for a shape that had this footprint and now has `new`.
    pub fn change_to(&self, new: &Self, grid: &mut Grid, shapes: &Shapes) {
        if self == new {
            return;
        }
        let added_rows = without(new.rows.clone(), self.rows.clone()).into_iter().flatten();
        for row in self.rows.clone().chain(added_rows) {
            let (before, after) = (self.span(grid, row), new.span(grid, row));
            for run in runs(row, without(after.clone(), before.clone())) {
                grid.set_shapes(grid.occupancy.without_shapes(run), true);
            }
            for run in runs(row, without(before, after)) {
                grid.set_shapes(vacant(run, grid, shapes), false);
            }
        }
    }
}

/// The cells of the map that a stretch of one axis overlaps. One of no length has a cell too.
fn cells_between(grid: &Grid, axis: usize, low: f64, high: f64) -> Range<i32> {
    let (origin, size) = (f64::from(grid.origin[axis]), grid.size[axis]);
    // Moved past zero, so that casting rounds down.
    let [low, high] = [low, high].map(|at| {
        (at / f64::from(grid.tile_size[axis]) - origin + 1.0).clamp(0.0, f64::from(size) + 1.0)
    });
    let (first, last) = (low as i32 - 1, high as i32 - 1);
    let end = if f64::from(last + 1) == high && last > first { last } else { last + 1 };
    first.max(0)..end.min(size)
}

/// The x at both ends of the part of a segment between two heights.
fn part_between(a: DVec2, b: DVec2, top: f64, bottom: f64) -> Option<[f64; 2]> {
    let x_at = |end: DVec2| {
        let y = end.y.clamp(top, bottom);
        if y == end.y { end.x } else { a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)) }
    };
    (a.y.min(b.y) <= bottom && a.y.max(b.y) >= top).then(|| [x_at(a), x_at(b)])
}

/// The parts of `whole` on either side of `cut`.
fn without(whole: Range<i32>, cut: Range<i32>) -> [Range<i32>; 2] {
    if cut.is_empty() {
        return [whole, 0..0];
    }
    [whole.start..whole.end.min(cut.start), whole.start.max(cut.end)..whole.end]
}

fn runs(row: i32, spans: [Range<i32>; 2]) -> impl Iterator<Item = Run> {
    spans.into_iter().flat_map(move |span| {
        let end = span.end;
        span.step_by(Run::LENGTH as usize)
            .map(move |x| Run { first: IVec2::new(x, row), cells: bits(x, x..end) })
    })
}

/// The bits for these columns in a run that starts at column `first`.
fn bits(first: i32, columns: Range<i32>) -> u64 {
    let below = |column: i32| (1_u64 << (column - first).clamp(0, Run::LENGTH)) - 1;
    below(columns.end) & !below(columns.start)
}

/// The cells of a run that no shape reaches.
fn vacant(mut run: Run, grid: &Grid, shapes: &Shapes) -> Run {
    let (first, length) = (grid.origin + run.first, (u64::BITS - run.cells.leading_zeros()) as i32);
    let area = grid.cell_bounds(first).union(grid.cell_bounds(first + IVec2::new(length - 1, 0)));
    let rounding = area.min.abs().max(area.max.abs()) * f32::EPSILON;
    shapes.any(area.grown(rounding), |shape| {
        run.cells &= !bits(run.first.x, Footprint::of(grid, &shape).span(grid, run.first.y));
        run.cells == 0
    });
    run
}
