//! The cells of the map that a shape reaches, and keeping the grid's bits for them up to date.
//!
//! A slanted shape reaches only the cells along it, however large its bounds. An edit visits only
//! the cells that change.

use std::ops::Range;

use glam::IVec2;
use smallvec::SmallVec;

use super::grid::Grid;
use super::occupancy::Run;
use super::shapes::Shapes;
use crate::geometry::{max, min};
use crate::{Layers, Obstacle, Rect};

/// A polygon whose bounds cover no more cells than this is taken to fill them.
const FEW_CELLS: usize = 4;

/// Up to this many shapes round one that is edited are looked up once, and not for each row.
const FEW_NEIGHBOURS: usize = 4;

/// Cells are counted from the map's own corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Footprint {
    columns: Range<i32>,
    rows: Range<i32>,
    /// None if it fills those.
    sides: SmallVec<[Side; 6]>,
}

/// A slanted side, as how far out it gets in each row.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Side {
    is_right: bool,
    /// It gets to this column in this row, both with fractions, and goes on by `slope` each row.
    column: f64,
    row: f64,
    slope: f64,
}

impl Footprint {
    /// What never blocks has none.
    pub fn of(grid: &Grid, shape: &Obstacle<'_>) -> Self {
        let (tile, origin) = (grid.tile_size.as_dvec2(), grid.origin.as_dvec2());
        let Rect { min, max } = shape.bounds();
        let [min, max] = [min, max].map(|corner| corner.as_dvec2() / tile - origin);
        let [columns, rows] =
            [0, 1].map(|axis| cells_between(min[axis], max[axis], grid.size[axis]));
        let count = columns.len() * rows.len();
        if count == 0 || !shape.material().blocks(Layers::ALL) {
            return Self::default();
        }
        let mut sides = SmallVec::new();
        let edges = if count > FEW_CELLS { shape.edges() } else { &[] };
        for edge in edges.iter().filter(|edge| edge.normal.x != 0.0 && edge.normal.y != 0.0) {
            let (start, normal) = (edge.start / tile - origin, edge.normal * tile);
            // A side that looks up gets furthest out at the bottom of a row.
            let row = start.y - f64::from(normal.y < 0.0);
            sides.push(Side {
                is_right: normal.x > 0.0,
                column: start.x,
                row,
                slope: -normal.y / normal.x,
            });
        }
        Self { columns, rows, sides }
    }

    /// The columns that it reaches in a row.
    #[inline]
    fn span(&self, row: i32) -> Range<i32> {
        if !self.rows.contains(&row) {
            return 0..0;
        }
        if self.sides.is_empty() {
            return self.columns.clone();
        }
        let (mut left, mut right) = (f64::from(self.columns.start), f64::from(self.columns.end));
        for side in &self.sides {
            let column = side.column + side.slope * (f64::from(row) - side.row);
            if side.is_right { right = min(right, column) } else { left = max(left, column) }
        }
        let Range { start, end } = cells_between(left, right, self.columns.end);
        max(start, self.columns.start)..end
    }

    /// Updates the grid for a shape that had this footprint and now has `new`.
    pub fn change_to(&self, new: &Self, grid: &mut Grid, shapes: &Shapes) {
        if self == new {
            return;
        }
        let neighbours = self.few_neighbours(grid, shapes);
        let added_rows = without(new.rows.clone(), self.rows.clone()).into_iter().flatten();
        for row in self.rows.clone().chain(added_rows) {
            let (before, after) = (self.span(row), new.span(row));
            if before == after {
                continue;
            }
            for_runs(row, without(after.clone(), before.clone()), |run| grid.add_shape_to(run));
            for_runs(row, without(before, after), |mut run| {
                let area = area_of(grid, run.first, run.first + IVec2::new(run.length() - 1, 0));
                let mut covers_the_rest = |other: &Self| {
                    run.cells &= !bits(run.first.x, other.span(row));
                    run.cells == 0
                };
                let is_covered = match &neighbours {
                    Some(neighbours) => neighbours.iter().any(covers_the_rest),
                    None => shapes.any(area, |shape| covers_the_rest(&Self::of(grid, &shape))),
                };
                if !is_covered {
                    grid.clear_shapes_from(run);
                }
            });
        }
    }

    /// The footprints of the shapes that may share a cell with this one, unless there are many.
    fn few_neighbours(
        &self,
        grid: &Grid,
        shapes: &Shapes,
    ) -> Option<SmallVec<[Self; FEW_NEIGHBOURS]>> {
        let (first, end) = (
            IVec2::new(self.columns.start, self.rows.start),
            IVec2::new(self.columns.end, self.rows.end),
        );
        let mut found = SmallVec::<[Obstacle<'_>; FEW_NEIGHBOURS + 1]>::new();
        let are_many = !self.rows.is_empty()
            && shapes.any(area_of(grid, first, end - 1), |shape| {
                found.push(shape);
                found.len() > FEW_NEIGHBOURS
            });
        (!are_many).then(|| found.iter().map(|shape| Self::of(grid, shape)).collect())
    }
}

/// The area of the cells from `first` to `last`, widened by its rounding.
#[inline]
fn area_of(grid: &Grid, first: IVec2, last: IVec2) -> Rect {
    let area = grid.cell_bounds(grid.origin + first).union(grid.cell_bounds(grid.origin + last));
    area.grown(area.min.abs().max(area.max.abs()) * f32::EPSILON)
}

/// Which of `count` cells a stretch of one axis overlaps. One of no length has a cell too.
#[inline]
fn cells_between(low: f64, high: f64, count: i32) -> Range<i32> {
    // Moved past zero, so that casting rounds down.
    let [low, high] = [low, high].map(|at| max(min(at + 1.0, f64::from(count) + 1.0), 0.0));
    let (first, last) = (low as i32 - 1, high as i32 - 1);
    let end = last + i32::from(f64::from(last + 1) != high || last <= first);
    first.max(0)..end.min(count)
}

/// The parts of `whole` on either side of `cut`.
fn without(whole: Range<i32>, cut: Range<i32>) -> [Range<i32>; 2] {
    if cut.is_empty() {
        return [whole, 0..0];
    }
    [whole.start..whole.end.min(cut.start), whole.start.max(cut.end)..whole.end]
}

#[inline]
fn for_runs(row: i32, spans: [Range<i32>; 2], mut visit: impl FnMut(Run)) {
    for Range { mut start, end } in spans {
        while start < end {
            visit(Run { first: IVec2::new(start, row), cells: bits(start, start..end) });
            start += Run::LENGTH;
        }
    }
}

/// The bits for these columns in a run that starts at column `first`.
fn bits(first: i32, columns: Range<i32>) -> u64 {
    let below = |column: i32| (1_u64 << (column - first).clamp(0, Run::LENGTH)) - 1;
    below(columns.end) & !below(columns.start)
}
