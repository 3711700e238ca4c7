//! Finds the shapes near an area: hashed grids whose cells grow fourfold from one to the next.
//!
//! A shape goes into the finest grid where it spans only a few cells, so adding, moving or removing
//! one takes about the same time whatever its size, and empty space costs no memory.

use glam::{IVec2, Vec2};
use smallvec::SmallVec;

use super::grid::{Cells, floor};
use crate::Rect;

/// The side of the finest cells, in tiles: most bodies then look in one or two.
const FINEST_CELL_TILES: f32 = 2.0;
const GROWTH: f32 = 4.0;
/// The longest side of a shape, in the cells of its grid.
const MAX_SPAN: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Rect,
    cell: IVec2,
    /// Whether `cell` is in the first column, and in the first row, that the shape covers.
    is_first: [bool; 2],
    slot: u32,
}

#[derive(Clone, Debug)]
struct HashGrid {
    cell_size: f32,
    cells_per_unit: f32,
    /// A power of two of them, no fewer than half the entries.
    buckets: Vec<SmallVec<[Entry; 1]>>,
    entries: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Index {
    finest_cell: f32,
    /// Only those that hold something, finest first.
    grids: Vec<HashGrid>,
}

impl Index {
    pub fn new(tile_size: Vec2) -> Self {
        Self { finest_cell: FINEST_CELL_TILES * tile_size.max_element(), grids: Vec::new() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grids.is_empty()
    }

    pub fn insert(&mut self, slot: u32, bounds: Rect) {
        let at = self.grid_for(bounds);
        self.grids[at].insert(slot, bounds);
    }

    pub fn remove(&mut self, slot: u32, bounds: Rect) {
        let at = self.grid_for(bounds);
        self.grids[at].remove(slot, bounds);
        if self.grids[at].entries == 0 {
            self.grids.remove(at);
        }
    }

    /// Calls `visit` once for each shape whose bounds touch the area.
    #[inline]
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        for grid in &self.grids {
            grid.visit(area, &mut visit);
        }
    }

    fn grid_for(&mut self, bounds: Rect) -> usize {
        // Cell numbers have to fit an `i32`, so far-off shapes take coarser cells too.
        let distance = bounds.min.abs().max(bounds.max.abs()).max_element();
        let smallest_cell = (bounds.size().max_element() / MAX_SPAN).max(distance * 1e-6);
        let mut cell_size = self.finest_cell;
        while cell_size < smallest_cell {
            cell_size *= GROWTH;
        }
        self.grids.binary_search_by(|grid| grid.cell_size.total_cmp(&cell_size)).unwrap_or_else(
            |at| {
                let (cells_per_unit, buckets) = (1.0 / cell_size, vec![SmallVec::new(); 16]);
                self.grids.insert(at, HashGrid { cell_size, cells_per_unit, buckets, entries: 0 });
                at
            },
        )
    }
}

impl HashGrid {
    #[inline]
    fn cells(&self, area: Rect) -> Cells {
        let cell = |point: Vec2| {
            let scaled = point * self.cells_per_unit;
            IVec2::new(floor(scaled.x), floor(scaled.y))
        };
        Cells { min: cell(area.min), max: cell(area.max) }
    }

    /// Cells next to each other in a row get buckets next to each other, which caches like.
    #[inline]
    fn bucket(&self, cell: IVec2) -> usize {
        let row = (cell.y as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (row as usize).wrapping_add(cell.x as usize) & (self.buckets.len() - 1)
    }

    fn insert(&mut self, slot: u32, bounds: Rect) {
        let Cells { min, max } = self.cells(bounds);
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let is_first = [x == min.x, y == min.y];
                self.push(Entry { bounds, cell: IVec2::new(x, y), is_first, slot });
                self.entries += 1;
            }
        }
        if self.entries > self.buckets.len() {
            let larger = vec![SmallVec::new(); self.entries.next_power_of_two()];
            for entry in std::mem::replace(&mut self.buckets, larger).into_iter().flatten() {
                self.push(entry);
            }
        }
    }

    fn push(&mut self, entry: Entry) {
        let bucket = self.bucket(entry.cell);
        self.buckets[bucket].push(entry);
    }

    fn remove(&mut self, slot: u32, bounds: Rect) {
        let Cells { min, max } = self.cells(bounds);
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let bucket = self.bucket(IVec2::new(x, y));
                self.buckets[bucket].retain(|entry| entry.slot != slot);
                self.entries -= 1;
            }
        }
    }

    #[inline]
    fn visit(&self, area: Rect, visit: &mut impl FnMut(u32)) {
        let Cells { min, max } = self.cells(area);
        let span = |from: i32, to: i32| (i64::from(to) - i64::from(from) + 1).max(0) as u64;
        if span(min.x, max.x).saturating_mul(span(min.y, max.y)) > self.buckets.len() as u64 {
            return self.visit_all(area, visit);
        }
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let cell = IVec2::new(x, y);
                for entry in &self.buckets[self.bucket(cell)] {
                    // A shape in several of these cells is reported from the first alone.
                    let is_first =
                        (entry.is_first[0] | (x == min.x)) & (entry.is_first[1] | (y == min.y));
                    if (entry.cell == cell) & is_first & entry.bounds.touches(area) {
                        visit(entry.slot);
                    }
                }
            }
        }
    }

    #[cold]
    fn visit_all(&self, area: Rect, visit: &mut dyn FnMut(u32)) {
        for entry in self.buckets.iter().flatten() {
            if entry.is_first == [true; 2] && entry.bounds.touches(area) {
                visit(entry.slot);
            }
        }
    }
}
