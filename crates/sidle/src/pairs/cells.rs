//! The grid behind [`SpatialHash`](super::SpatialHash) and the crowd.
//!
//! Things of about one size share a level, whose cells are as wide as the largest of them. Each is
//! filed once, under the cell of its centre, so all that it can meet lies in the cells round that
//! one, on its own level and on those of larger things.
//!
//! A level's rows are laid end to end and wrapped round a table of a few cells for each thing. So
//! memory does not depend on how far apart things are, and neighbours stay close in memory.

use std::ops::{Range, RangeInclusive};

use glam::DVec2;

/// Sizes are classed by the exponent of their `f32`.
const CLASSES: usize = 256;

const CELLS_PER_THING: usize = 2;

/// Every small thing looks in the level of a lone giant, so that level gets as many cells as there
/// are things in all, within these bounds. Most look-ups then find nothing.
const FEWEST_CELLS: RangeInclusive<usize> = 16..=2048;

/// How often a level's true rows may wrap round its table before it gives up their true length.
const MOST_WRAPS: f64 = 4.0;

/// Widens the cells past the rounding of the sizes.
const CELL_SLACK: f64 = 1.0 + 1e-5;

/// What a [`Layout`] has to know about the things. A size is how far one reaches from its centre.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    min: DVec2,
    max: DVec2,
    classes: [Class; CLASSES],
}

#[derive(Clone, Copy, Debug, Default)]
struct Class {
    count: u32,
    largest: f32,
}

impl Default for Census {
    fn default() -> Self {
        Self { min: DVec2::MAX, max: DVec2::MIN, classes: [Class::default(); CLASSES] }
    }
}

impl Census {
    #[inline]
    pub fn add(&mut self, centre: DVec2, size: f32) {
        self.add_many([centre; 2], size, 1);
    }

    /// Counts things of one size, whose centres lie between two corners.
    #[inline]
    pub fn add_many(&mut self, [min, max]: [DVec2; 2], size: f32, count: u32) {
        self.min = self.min.min(min);
        self.max = self.max.max(max);
        let class = &mut self.classes[class_of(size)];
        class.count += count;
        if size > class.largest {
            class.largest = size;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
        for (class, other) in self.classes.iter_mut().zip(&other.classes) {
            class.count += other.count;
            class.largest = class.largest.max(other.largest);
        }
    }
}

#[inline]
fn class_of(size: f32) -> usize {
    usize::from((size.to_bits() >> 23) as u8)
}

/// Numbers the cells of all levels.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// From the largest things to the smallest.
    levels: Vec<Level>,
    level_of_class: [u8; CLASSES],
}

#[derive(Clone, Copy, Debug)]
struct Level {
    /// The size of its largest thing.
    largest: f32,
    cells_per_unit: f64,
    /// From a cell to the one below it.
    stride: usize,
    /// A power of two.
    cells: usize,
    first: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self { levels: Vec::new(), level_of_class: [0; CLASSES] }
    }
}

impl Layout {
    /// Lays out cells for things that meet when nearer than `growth` times the sum of their sizes.
    pub fn plan(&mut self, census: &Census, growth: f32) {
        self.levels.clear();
        let total: usize = census.classes.iter().map(|class| class.count as usize).sum();
        let fewest_cells = total.clamp(*FEWEST_CELLS.start(), *FEWEST_CELLS.end());
        let classes = census.classes.iter().enumerate().rev();
        let mut classes = classes.filter(|(_, class)| class.count > 0).peekable();
        while let Some(&(_, &Class { largest, .. })) = classes.peek() {
            let mut count = 0;
            while let Some((index, class)) =
                classes.next_if(|(_, class)| class.largest >= largest * 0.5)
            {
                count += class.count as usize;
                self.level_of_class[index] = self.levels.len() as u8;
            }
            let cells = (count * CELLS_PER_THING).max(fewest_cells).next_power_of_two();
            let extent = census.max - census.min;
            self.levels.push(Level::new(self.cells(), cells, largest, growth, extent));
        }
    }

    pub fn memory(&self) -> usize {
        self.levels.capacity() * size_of::<Level>()
    }

    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.levels.last().map_or(0, |level| level.first + level.cells)
    }

    /// Most layouts have one level, and need not wait for the table.
    #[inline(always)]
    fn rank_of(&self, size: f32) -> usize {
        if self.levels.len() == 1 { 0 } else { self.level_of_class[class_of(size)].into() }
    }

    /// The cell of one of the things counted. It need not be where it was then.
    #[inline]
    pub fn cell_of(&self, centre: DVec2, size: f32) -> usize {
        let level = &self.levels[self.rank_of(size)];
        level.first + level.cell_at(centre)
    }

    /// Visits the runs of slots that the thing in `slot` has to be tested against, for every pair
    /// to be tested once. The things are sorted by cell, and `starts` holds each cell's first slot.
    #[inline(always)]
    pub fn visit_runs(
        &self,
        starts: &[u32],
        slot: usize,
        centre: DVec2,
        size: f32,
        visitor: &mut impl RunVisitor,
    ) {
        let rank = self.rank_of(size);
        let own = &self.levels[rank];
        if let Some([beside, below]) = own.two_runs(starts, slot, centre) {
            visitor.visit(beside);
            visitor.visit(below);
        } else {
            let cell = own.cell_at(centre);
            visitor.visit(slot + 1..starts[own.first + cell + 1] as usize);
            own.visit_cells(starts, cell + 1, 1, visitor);
            own.visit_cells(starts, cell + own.stride - 1, 3, visitor);
        }
        for larger in &self.levels[..rank] {
            let above = larger.cell_at(centre) + larger.cells - larger.stride - 1;
            for row in 0..3 {
                larger.visit_cells(starts, above + row * larger.stride, 3, visitor);
            }
        }
    }

    /// Visits runs of slots that hold every thing which reaches an area, some perhaps twice.
    #[inline(always)]
    pub fn visit_area(&self, starts: &[u32], area: [DVec2; 2], visitor: &mut impl RunVisitor) {
        for level in &self.levels {
            let size = f64::from(level.largest) * CELL_SLACK;
            let [min, max] = [area[0] - size, area[1] + size];
            let span = level.numbered(max) - level.numbered(min) + 1.0;
            if span.x * span.y < level.cells as f64 {
                let first = level.cell_at(min);
                for row in 0..span.y as usize {
                    level.visit_cells(starts, first + row * level.stride, span.x as usize, visitor);
                }
            } else {
                level.visit_cells(starts, 0, level.cells, visitor);
            }
        }
    }
}

/// A closure would do, but only a method can be forced inline, and this is the innermost loop.
pub(crate) trait RunVisitor {
    fn visit(&mut self, slots: Range<usize>);
}

impl Level {
    fn new(first: usize, cells: usize, largest: f32, growth: f32, extent: DVec2) -> Self {
        let width = 2.0 * f64::from(largest) * f64::from(growth) * CELL_SLACK;
        // Points meet none of their own kind, so any small cell will do for them.
        let width = if width > 0.0 { width } else { extent.max_element().max(1e-30) * 1e-6 };
        let span = extent / width + 3.0;
        let is_compact = span.x * span.y <= MOST_WRAPS * cells as f64;
        let columns = if is_compact { span.x as usize } else { cells.isqrt() };
        // An odd stride takes a column of things through every cell before it repeats.
        let stride = columns.min(cells / 4) | 1;
        Self { largest, cells_per_unit: width.recip(), stride, cells, first }
    }

    /// The slots after this one up to the end of the next cell, and those of the three cells below,
    /// unless these wrap round the table.
    #[inline(always)]
    fn two_runs(&self, starts: &[u32], slot: usize, centre: DVec2) -> Option<[Range<usize>; 2]> {
        let cell = self.cell_at(centre);
        let below = cell + self.stride - 1;
        let start = |cell: usize| starts[self.first + cell] as usize;
        (below + 3 <= self.cells)
            .then(|| [slot + 1..start(cell + 2), start(below)..start(below + 3)])
    }

    /// A point's column and row, in the low bits.
    #[inline(always)]
    fn numbered(&self, point: DVec2) -> DVec2 {
        // Adding this leaves the nearest whole number there, already wrapped.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        point * self.cells_per_unit + ROUNDER
    }

    #[inline(always)]
    fn cell_at(&self, point: DVec2) -> usize {
        let cell = self.numbered(point);
        let (column, row) = (cell.x.to_bits() as usize, cell.y.to_bits() as usize);
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.cells - 1)
    }

    #[inline(always)]
    fn visit_cells(
        &self,
        starts: &[u32],
        from: usize,
        count: usize,
        visitor: &mut impl RunVisitor,
    ) {
        let (mut from, mut left) = (from & (self.cells - 1), count);
        while left > 0 {
            let to = (from + left).min(self.cells);
            let slots = starts[self.first + from] as usize..starts[self.first + to] as usize;
            if !slots.is_empty() {
                visitor.visit(slots);
            }
            (from, left) = (0, left - (to - from));
        }
    }
}

/// The middle of a counting sort: turns counts into first slots, from `slot`, and returns the end.
#[inline]
pub(crate) fn counts_to_starts(counts: &mut [u32], mut slot: u32) -> u32 {
    let mut start = |count: &mut u32| slot += std::mem::replace(count, slot);
    // The compiler would leave the loop rolled, at twice the cost.
    let (eights, rest) = counts.as_chunks_mut::<8>();
    eights.iter_mut().for_each(|eight| eight.iter_mut().for_each(&mut start));
    rest.iter_mut().for_each(start);
    slot
}

/// The end of a counting sort: claims the next slot of a cell.
#[inline]
pub(crate) fn claim(next: &mut u32) -> usize {
    *next += 1;
    *next as usize - 1
}
