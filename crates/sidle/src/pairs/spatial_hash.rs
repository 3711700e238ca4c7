use std::ops::Range;

use glam::DVec2;

use super::cells::{Census, Layout, RunVisitor, claim, counts_to_starts};
use super::{Item, PairFinder};
use crate::Rect;

/// Sorts the boxes into the cells of a grid, and tests only those in neighbouring cells.
///
/// The cost grows in proportion to the number of boxes. There is no cell size to choose: each size
/// of box gets a grid of its own, and empty space takes no memory. Long thin boxes suit it badly,
/// since a cell is as wide as a box's longer side.
#[derive(Clone, Debug, Default)]
pub struct SpatialHash {
    layout: Layout,
    starts: Vec<u32>,
    sorted: Vec<Item>,
}

impl SpatialHash {
    /// The finder.
    pub fn new() -> Self {
        Self::default()
    }

    fn sort(&mut self, boxes: &[Rect]) {
        let mut census = Census::default();
        Item::all(boxes).for_each(|item| census.add(centre(&item), size(&item)));
        self.layout.plan(&census, 1.0);

        self.starts.clear();
        self.starts.resize(self.layout.cells() + 1, 0);
        // Each cell's counter ends on the start of the next cell.
        let counters = &mut self.starts[1..];
        let cell_of = |item: &Item| self.layout.cell_of(centre(item), size(item));
        Item::all(boxes).for_each(|item| counters[cell_of(&item)] += 1);
        self.sorted.resize(counts_to_starts(counters, 0) as usize, Item::default());
        Item::all(boxes).for_each(|item| self.sorted[claim(&mut counters[cell_of(&item)])] = item);
    }
}

impl PairFinder for SpatialHash {
    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<(usize, usize)>) -> u64 {
        pairs.clear();
        self.sort(boxes);
        let mut search = Search { sorted: &self.sorted, item: Item::default(), pairs, tests: 0 };
        for (slot, item) in self.sorted.iter().enumerate() {
            search.item = *item;
            self.layout.visit_runs(&self.starts, slot, centre(item), size(item), &mut search);
        }
        search.tests
    }
}

struct Search<'a> {
    sorted: &'a [Item],
    item: Item,
    pairs: &'a mut Vec<(usize, usize)>,
    tests: u64,
}

impl RunVisitor for Search<'_> {
    #[inline(always)]
    fn visit(&mut self, slots: Range<usize>) {
        self.tests += slots.len() as u64;
        for other in &self.sorted[slots] {
            self.item.pair_with(other, self.pairs);
        }
    }
}

#[inline]
fn centre(item: &Item) -> DVec2 {
    (item.bounds.min.as_dvec2() + item.bounds.max.as_dvec2()) * 0.5
}

#[inline]
fn size(item: &Item) -> f32 {
    let side = (item.bounds.max.as_dvec2() - item.bounds.min.as_dvec2()).max_element();
    // Below the normal range an `f32` rounds by more than the cells allow for.
    if side > 0.0 { ((side * 0.5) as f32).max(f32::MIN_POSITIVE) } else { 0.0 }
}
