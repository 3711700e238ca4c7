//! The bodies, sorted by the cells of their centres in a few nanoseconds each.

use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use glam::Vec2;

use super::lanes::Bodies;
use super::table::{Block, Table};
use crate::crowd::workers::fit;
use crate::pairs::cells::{claim, counts_to_starts};
use crate::simd::{Eight, EightJob, Xy, run_on_eight};
use crate::{Body, Rect};

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub bodies: Vec<Body>,
    pub table: Table,
    /// No body in a cell reaches further from its centre on an axis.
    reach: Vec2,
    /// Nor in any direction.
    pub furthest_reach: f32,
    /// Each body's cell, by index.
    cells: Vec<u32>,
    /// The first slot of each cell, and then of the large bodies and of those off the grid.
    starts: Vec<u32>,
    /// The bodies' indices by cell, and eight to spare.
    pub slots: Vec<u32>,
}

impl Grid {
    pub fn rebuild(&mut self, bodies: &[Body]) {
        self.table = Table::plan(bodies);
        run_on_eight(Filing { grid: self, bodies });

        self.starts.clear();
        self.starts.resize(self.table.off_grid() as usize + 2, 0);
        fit(&mut self.slots, bodies.len() + 8, u32::default);
        // Claiming a cell's slots leaves its count at the start of the next.
        let (counts, slots) = (&mut self.starts[1..], &mut self.slots[..]);
        let (cells, mut index) = (&self.cells[..bodies.len()], 0);
        unrolled(cells, |cell| counts[cell] += 1);
        counts_to_starts(counts, 0);
        unrolled(cells, |cell| {
            slots[claim(&mut counts[cell])] = index;
            index += 1;
        });
        slots[bodies.len()..].fill(0);
    }

    /// The bodies that are too large for a cell.
    pub fn large(&self) -> impl Iterator<Item = usize> {
        self.slots[self.run(self.table.large(), 1)].iter().map(|&index| index as usize)
    }

    /// The cells of all but the large bodies that touch an area, if the grid takes it.
    #[inline(always)]
    pub fn block(&self, area: Rect) -> Option<Block> {
        self.table.block(area.grown(self.reach))
    }

    /// Visits the runs of slots that a block's bodies are in.
    #[inline(always)]
    pub fn each_run(&self, block: Block, mut visit: impl FnMut(Range<usize>)) {
        let Table { stride, cells, .. } = self.table;
        // Whether a small area has one row or two is more than a processor can predict.
        for row in 0..block.height.max(2) {
            let first = block.first.wrapping_add(row * stride) & (cells - 1);
            let mut width = select_unpredictable(row < block.height, block.width, 0);
            if first + width > cells {
                cold_path();
                visit(self.run(0, first + width - cells));
                width = cells - first;
            }
            visit(self.run(first, width));
        }
    }

    #[inline(always)]
    fn run(&self, cell: u32, count: u32) -> Range<usize> {
        let end = self.starts[cell as usize + count as usize];
        self.starts[cell as usize] as usize..end as usize
    }
}

/// The compiler leaves these loops rolled, where counting their turns is a third of the work.
#[inline(always)]
fn unrolled(cells: &[u32], mut visit: impl FnMut(usize)) {
    let (eights, rest) = cells.as_chunks::<8>();
    for eight in eights {
        eight.iter().for_each(|&cell| visit(cell as usize));
    }
    rest.iter().for_each(|&cell| visit(cell as usize));
}

/// All that has to read the bodies, in one pass: their copy, their cells and their reach.
struct Filing<'a> {
    grid: &'a mut Grid,
    bodies: &'a [Body],
}

impl EightJob for Filing<'_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let Self { grid, bodies } = self;
        let (table, padded) = (grid.table, bodies.len().next_multiple_of(8));
        fit(&mut grid.cells, padded, u32::default);
        grid.bodies.clear();
        grid.bodies.reserve(padded);
        let (mut reach, mut furthest_reach) = (Xy::<L>::splat(Vec2::ZERO), L::splat(0.0));
        let (eights, rest) = bodies.as_chunks::<8>();
        let last = rest.last().map(|last| std::array::from_fn(|at| *rest.get(at).unwrap_or(last)));
        for (eight, cells) in eights.iter().chain(&last).zip(grid.cells.as_chunks_mut().0) {
            grid.bodies.extend_from_slice(eight);
            let bodies = Bodies::<L>::new(eight.each_ref());
            let half_size = bodies.inner_half_size + Xy::both(bodies.radius);
            let is_small = table.is_small(half_size);
            *cells = table.cells_of(&bodies, is_small);
            reach = reach.greater(half_size.only(is_small));
            furthest_reach =
                furthest_reach.greater((half_size.x + bodies.inner_half_size.y).only(is_small));
        }
        grid.bodies.truncate(bodies.len());
        grid.reach = L::to_points(reach).into_iter().fold(Vec2::ZERO, Vec2::max);
        // The one bound is exact for circles, and the other for boxes.
        grid.furthest_reach =
            furthest_reach.to_values().into_iter().fold(0.0, f32::max).min(grid.reach.length());
    }
}
