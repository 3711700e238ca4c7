//! Finds the shapes near an area: hashed grids whose cells grow fourfold from one to the next.
//!
//! A shape goes into the finest grid where it spans only a few cells, so adding, moving or removing
//! one takes about the same time whatever its size, and empty space costs no memory.

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use super::buckets::Buckets;
use super::grid::Cells;
use super::lattice::ROUNDER;
use crate::Rect;

/// The side of the finest cells, in tiles.
const FINEST_CELL_TILES: f32 = 4.0;
const GROWTH: f32 = 4.0;
/// The most cells of its grid that a shape may cover, wherever it lies.
const MAX_CELLS: f32 = 24.0;
/// A shape is also listed in the cells within this many tiles of it. A body of up to two tiles that
/// makes a short move then has only the cell under its centre to look in.
const MARGIN_TILES: f32 = 1.125;

/// Cell numbers are cut off here, far beyond any shape's, so that [`ROUNDER`] can round them.
const LAST_CELL: f32 = (1 << 21) as f32;

/// A box as its least x and y and its greatest negated, so that one comparison tests all four.
#[derive(Clone, Copy, Debug)]
struct Bounds(Vec4);

impl Bounds {
    const NOWHERE: Self = Self(Vec4::NAN);

    #[inline(always)]
    fn new(Rect { min, max }: Rect) -> Self {
        Self(Vec4::from((min, -max)))
    }

    fn rect(self) -> Rect {
        Rect { min: self.0.xy(), max: -self.0.zw() }
    }

    #[inline(always)]
    fn touches(self, area: Rect) -> bool {
        self.0.cmple(Vec4::from((area.max, -area.min))).all()
    }
}

/// Shapes are known by their slots in the world.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    tile: f32,
    /// By slot, and then one that touches nothing. Kept apart from the shapes so that ruling one out
    /// reads little memory.
    bounds: Vec<Bounds>,
    /// Only those that hold something, finest first.
    grids: Vec<HashGrid>,
}

#[derive(Clone, Debug)]
struct HashGrid {
    cell_size: f32,
    cells_per_unit: f32,
    margin: f32,
    /// A power of two of them. No slot is in one twice.
    buckets: Buckets,
    /// The cells that the shapes cover, added up.
    entries: usize,
}

impl Index {
    pub fn new(tile_size: Vec2) -> Self {
        Self { tile: tile_size.max_element(), bounds: vec![Bounds::NOWHERE], grids: Vec::new() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grids.is_empty()
    }

    /// Adds, moves or removes a shape, by the bounds that it had and now has.
    pub fn update(&mut self, slot: u32, old: Option<Rect>, new: Option<Rect>) {
        if let (Some(old), Some(new)) = (old, new)
            && self.cell_size_for(old) == self.cell_size_for(new)
            && let grid = self.grid_for(old)
            && self.grids[grid].cells_of(old) == self.grids[grid].cells_of(new)
        {
            self.bounds[slot as usize] = Bounds::new(new);
            return;
        }
        old.inspect(|bounds| self.remove(slot, *bounds));
        new.inspect(|bounds| self.insert(slot, *bounds));
    }

    fn insert(&mut self, slot: u32, bounds: Rect) {
        self.bounds.resize(self.bounds.len().max(slot as usize + 2), Bounds::NOWHERE);
        self.bounds[slot as usize] = Bounds::new(bounds);
        let at = self.grid_for(bounds);
        let grid = &mut self.grids[at];
        grid.insert(slot, bounds);
        if grid.entries > 3 * grid.buckets.len() {
            grid.grow(&self.bounds);
        }
    }

    fn remove(&mut self, slot: u32, bounds: Rect) {
        let at = self.grid_for(bounds);
        self.grids[at].remove(slot, bounds);
        if self.grids[at].entries == 0 {
            self.grids.remove(at);
        }
    }

    /// Calls `test` once for each shape whose bounds touch the area, until it holds.
    #[inline(always)]
    pub fn any(&self, area: Rect, mut test: impl FnMut(u32) -> bool) -> bool {
        let Some((nowhere, all)) = self.bounds.split_last() else { return false };
        let bounds = |slot: u32| self.bounds.get(all.len().min(slot as usize)).unwrap_or(nowhere);
        for grid in &self.grids {
            let cells = grid.cells_to_search(area);
            if cells.min != cells.max {
                if grid.any_in_cells(cells, area, &self.bounds, &mut test) {
                    return true;
                }
                continue;
            }
            for slots in grid.buckets.quads(grid.bucket(cells.min)) {
                // A branch on each would be one that no processor can predict.
                let mut near = 0_u32;
                for (rank, &slot) in slots.iter().enumerate() {
                    near |= u32::from(bounds(slot).touches(area)) << rank;
                }
                while near != 0 {
                    if test(slots[near.trailing_zeros() as usize % slots.len()]) {
                        return true;
                    }
                    near &= near - 1;
                }
            }
        }
        false
    }

    fn cell_size_for(&self, bounds: Rect) -> f32 {
        // Cell numbers have to be exact in an `f32`, so far-off shapes take coarser cells too.
        let distance = bounds.min.abs().max(bounds.max.abs()).max_element();
        let size = bounds.size() + 2.0 * MARGIN_TILES * self.tile;
        let mut cell_size = FINEST_CELL_TILES * self.tile;
        while cell_size < distance * 1e-5 || (size / cell_size + 1.0).element_product() > MAX_CELLS
        {
            cell_size *= GROWTH;
        }
        cell_size
    }

    fn grid_for(&mut self, bounds: Rect) -> usize {
        let cell_size = self.cell_size_for(bounds);
        let found = self.grids.binary_search_by(|grid| grid.cell_size.total_cmp(&cell_size));
        found.unwrap_or_else(|at| {
            let (cells_per_unit, buckets) = (1.0 / cell_size, Buckets::new(8));
            let margin = MARGIN_TILES * self.tile;
            self.grids
                .insert(at, HashGrid { cell_size, cells_per_unit, margin, buckets, entries: 0 });
            at
        })
    }
}

impl HashGrid {
    /// The cells of two points.
    #[inline(always)]
    fn cells(&self, points: Vec4) -> Cells {
        let scaled =
            (points * self.cells_per_unit).min(Vec4::splat(LAST_CELL)).max(Vec4::splat(-LAST_CELL));
        let [a, b, c, d] = (scaled + ROUNDER).to_array().map(|it| it.to_bits() as i32);
        Cells { min: IVec2::new(a, b), max: IVec2::new(c, d) }
    }

    /// The cells that list a shape. The extra sliver covers the rounding in a search.
    #[inline]
    fn cells_of(&self, bounds: Rect) -> Cells {
        let margin = self.margin + self.cell_size / 32.0;
        self.cells(Vec4::from((bounds.min - margin, bounds.max + margin)))
    }

    #[inline(always)]
    fn cells_to_search(&self, area: Rect) -> Cells {
        let inner = Vec4::from((area.min + self.margin, area.max - self.margin));
        self.cells(inner.min(inner.zwzw()))
    }

    /// Cells next to each other in a row get buckets next to each other, which caches like.
    #[inline]
    fn bucket(&self, cell: IVec2) -> usize {
        let row = (cell.y as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let row = row >> (u64::BITS - self.buckets.len().trailing_zeros());
        (row as usize).wrapping_add(cell.x as usize) & (self.buckets.len() - 1)
    }

    fn insert(&mut self, slot: u32, bounds: Rect) {
        for cell in self.cells_of(bounds).iter() {
            let bucket = self.bucket(cell);
            if self.buckets.get(bucket).last() != Some(&slot) {
                self.buckets.push(bucket, slot);
            }
            self.entries += 1;
        }
    }

    fn remove(&mut self, slot: u32, bounds: Rect) {
        for cell in self.cells_of(bounds).iter() {
            let bucket = self.bucket(cell);
            self.buckets.remove(bucket, slot);
            self.entries -= 1;
        }
    }

    fn grow(&mut self, bounds: &[Bounds]) {
        let slots: Vec<u32> = self.slots(bounds).collect();
        self.buckets = Buckets::new((self.entries / 3).next_power_of_two());
        self.entries = 0;
        for slot in slots {
            self.insert(slot, bounds[slot as usize].rect());
        }
    }

    #[inline(never)]
    fn any_in_cells(
        &self,
        cells: Cells,
        area: Rect,
        bounds: &[Bounds],
        test: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        let touches = |slot: &u32| bounds[*slot as usize].touches(area);
        if cells.count() > self.buckets.len() as u64 {
            return self.slots(bounds).filter(touches).any(test);
        }
        cells.iter().any(|cell| {
            // A shape in several of these cells is reported from the first alone.
            let is_first = |slot: &u32| {
                self.cells_of(bounds[*slot as usize].rect()).min.max(cells.min) == cell
            };
            let listed = self.buckets.get(self.bucket(cell)).iter().copied();
            listed.filter(touches).filter(is_first).any(&mut *test)
        })
    }

    /// Each of its shapes, once.
    fn slots(&self, bounds: &[Bounds]) -> impl Iterator<Item = u32> {
        (0..self.buckets.len()).flat_map(move |index| {
            let is_first = move |slot: &u32| {
                self.bucket(self.cells_of(bounds[*slot as usize].rect()).min) == index
            };
            self.buckets.get(index).iter().copied().filter(is_first)
        })
    }
}
