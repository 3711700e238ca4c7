//! A table of the immovable bodies near each place, for the many short moves of a step.
//!
//! Each is listed in every cell from which a usual move could reach it, so such a move reads one
//! cell, and that is mostly empty. Cells are hashed, so the spread of the bodies does not matter.

use glam::Vec2;

use crate::crowd::workers::{bytes, fit};
use crate::pairs::cells::{claim, counts_to_starts};
use crate::{Neighbour, Rect};

/// A cell's width, against the reach of a usual move.
const CELL_PER_REACH: f32 = 1.5;

/// There is no table if it would list each immovable body in more cells than this, on average.
const MOST_CELLS_EACH: f32 = 64.0;

/// A cell with more is in a heap, where a search of the tree gives up sooner.
const MOST_IN_CELL: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Nearby {
    /// How far a usual move reaches from its centre, on each axis. `None` if there is no table.
    reach: Option<f32>,
    cells_per_unit: f32,
    /// Where each cell begins in `ranks`. There is a power of two of them, and then the end.
    starts: Vec<u32>,
    ranks: Vec<u32>,
}

impl Nearby {
    pub fn clear(&mut self) {
        self.reach = None;
    }

    pub fn rebuild(&mut self, members: &[Neighbour], reach: f32) {
        let cells_per_unit = (CELL_PER_REACH * reach).recip();
        let area_of = |member: &Neighbour| member.body.bounds().grown([reach; 2]);
        let cells_of = |member| (area_of(member).size() * cells_per_unit + 1.0).element_product();
        let listings: f32 = members.iter().map(cells_of).sum();
        self.reach = (listings <= MOST_CELLS_EACH * members.len() as f32).then_some(reach);
        if self.reach.is_none() {
            return;
        }
        let cells = (listings as usize).next_power_of_two();
        let places_of = |member| {
            let Rect { min, max } = area_of(member);
            let ([left, top], [right, bottom]) =
                (cell_at(min, cells_per_unit), cell_at(max, cells_per_unit));
            (top..=bottom).flat_map(move |row| {
                (left..=right).map(move |column| place_of([column, row], cells))
            })
        };
        self.cells_per_unit = cells_per_unit;
        self.starts.clear();
        fit(&mut self.starts, cells + 1, || 0);
        // Each cell's counter ends on the start of the next cell.
        let counters = &mut self.starts[1..];
        members.iter().flat_map(places_of).for_each(|place| counters[place] += 1);
        fit(&mut self.ranks, counts_to_starts(counters, 0) as usize, || 0);
        for (rank, member) in members.iter().enumerate() {
            places_of(member)
                .for_each(|place| self.ranks[claim(&mut counters[place])] = rank as u32);
        }
    }

    /// The ranks, in order, of all the members that may touch the area round `centre`, and perhaps
    /// of others, or of one twice. `None` if the table cannot tell.
    #[inline]
    pub fn around(&self, centre: Vec2, area: Rect) -> Option<&[u32]> {
        // With room for rounding.
        self.reach.filter(|reach| area.size().max_element() < 1.9 * reach)?;
        let place = place_of(cell_at(centre, self.cells_per_unit), self.starts.len() - 1);
        let ranks = &self.ranks[self.starts[place] as usize..self.starts[place + 1] as usize];
        (ranks.len() <= MOST_IN_CELL).then_some(ranks)
    }

    pub fn memory(&self) -> usize {
        bytes(&self.starts) + bytes(&self.ranks)
    }
}

/// Truncated, which is quicker than rounding down and only makes the cells on the axes wider.
#[inline]
fn cell_at(point: Vec2, cells_per_unit: f32) -> [i32; 2] {
    (point.as_dvec2() * f64::from(cells_per_unit)).as_ivec2().to_array()
}

#[inline]
fn place_of([column, row]: [i32; 2], cells: usize) -> usize {
    (row as u32).wrapping_mul(0x9E37_79B9).wrapping_add(column as u32) as usize & (cells - 1)
}
