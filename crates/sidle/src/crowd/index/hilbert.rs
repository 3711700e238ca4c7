//! Sorting points along a Hilbert curve, in time that grows with their number.
//!
//! One counting sort files them in a grid over their bounds. Any cell that is still crowded gets a
//! grid of its own, so clusters and far outliers are sorted as well as an even spread is.

use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::Rect;
use crate::crowd::workers::bytes;
use crate::pairs::cells::{claim, counts_to_starts};
use crate::world::ROUNDER;

/// The finest grid has 2 to this power cells a side, whose counters fit the first-level cache.
const ORDER: u32 = 6;
const SIDE: usize = 1 << ORDER;

/// The points of one cell stay in the order given, unless they are more than this.
const MOST_IN_CELL: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    position: Vec2,
    pub number: u32,
    /// Its cell's place on the curve, in the last grid that it was filed in.
    cell: u32,
}

/// The working memory of the sort.
#[derive(Clone, Debug, Default)]
pub struct HilbertSort {
    points: Vec<Point>,
    spare: Vec<Point>,
    counts: Vec<u32>,
}

impl HilbertSort {
    /// The points must be finite.
    #[inline]
    pub fn sorted(&mut self, points: impl Iterator<Item = (usize, Vec2)>) -> &[Point] {
        self.points.clear();
        self.points.extend(points.map(|(number, position)| Point {
            position,
            number: number as u32,
            cell: 0,
        }));
        self.spare.resize(self.points.len(), Point::default());
        sort(&mut self.points, &mut self.spare, &mut self.counts);
        &self.points
    }

    pub fn memory(&self) -> usize {
        bytes(&self.points) + bytes(&self.spare) + bytes(&self.counts)
    }
}

fn sort(points: &mut [Point], spare: &mut [Point], counts: &mut Vec<u32>) {
    if points.len() <= MOST_IN_CELL {
        return;
    }
    let Rect { min, max } = bounds(points);
    let cells_per_unit = (SIDE as f32 - 1.0) / (max - min).max_element();
    if !cells_per_unit.is_finite() {
        return;
    }
    // About a cell for each point. A coarser curve is the leading bits of the finest.
    let order = points.len().ilog2().div_ceil(2).min(ORDER);
    counts.clear();
    counts.resize(1 << (2 * order), 0);
    for (point, filed) in points.iter().zip(&mut *spare) {
        let cell = (point.position - min) * cells_per_unit + ROUNDER;
        let place = CURVE[cell.y.to_bits() as usize % SIDE][cell.x.to_bits() as usize % SIDE];
        *filed = Point { cell: u32::from(place) >> (2 * (ORDER - order)), ..*point };
        counts[filed.cell as usize] += 1;
    }
    let is_crowded = counts.iter().fold(false, |any, &count| any | (count > MOST_IN_CELL as u32));
    counts_to_starts(counts, 0);
    for point in &spare[..points.len()] {
        points[claim(&mut counts[point.cell as usize])] = *point;
    }
    if is_crowded {
        for cell in points.chunk_by_mut(|a, b| a.cell == b.cell) {
            sort(cell, spare, counts);
        }
    }
}

/// Four points at a time, so that no comparison waits for the last.
fn bounds(points: &[Point]) -> Rect {
    let sides = |point: &Point| Vec4::from((point.position, -point.position));
    let (fours, rest) = points.as_chunks::<4>();
    let of_four = |[a, b, c, d]: &[Point; 4]| sides(a).min(sides(b)).min(sides(c).min(sides(d)));
    let least = fours.iter().map(of_four).chain(rest.iter().map(sides)).fold(Vec4::MAX, Vec4::min);
    Rect { min: least.xy(), max: -least.zw() }
}

/// Each cell's place on the curve, by row and column.
static CURVE: [[u16; SIDE]; SIDE] = {
    let mut curve = [[0; SIDE]; SIDE];
    let mut place = 0;
    while place < SIDE * SIDE {
        let (mut x, mut y, mut rest, mut side) = (0, 0, place, 1);
        while side < SIDE {
            (x, y) = match rest % 4 {
                0 => (y, x),
                1 => (x, y + side),
                2 => (x + side, y + side),
                _ => (2 * side - 1 - y, side - 1 - x),
            };
            (rest, side) = (rest / 4, side * 2);
        }
        curve[y][x] = place as u16;
        place += 1;
    }
    curve
};
