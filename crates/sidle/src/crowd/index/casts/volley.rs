//! The search of the grid for the first body on each of several paths, a leg at a time.
//!
//! One search is a long chain of steps that each wait for the last. Taking each step for all the
//! paths in turn keeps the processor busy, and fills its lanes.

use std::ops::Range;

use glam::Vec2;

use super::pairs::Pairs;
use super::shot::Shot;
use crate::crowd::index::BodyIndex;
use crate::crowd::index::table::MOST_SPAN;
use crate::geometry::min;
use crate::{Rect, World};

pub const MOST_SHOTS: usize = 32;

/// A path that is still clear after this many legs is left to the tree, which skips empty space.
const MOST_LEGS: u16 = 32;

/// A path that is still clear after this many legs is worth cutting short at its first wall.
const LEGS_BEFORE_WALLS: u16 = 2;

/// No body that is marked is wider than this many legs. One whose area the grid takes never is.
const WIDEST_LEGS: f32 = 2.0 * MOST_SPAN as f32;

impl BodyIndex {
    /// Enters the bodies on the paths of up to [`MOST_SHOTS`], as far as the grid can find them.
    pub(super) fn search(&self, world: &World, shots: &mut [Shot]) {
        let (mut pairs, leg) = (Pairs::EMPTY, self.leg());
        for number in 0..shots.len() {
            self.search_leg(shots, number, [0.0, leg], &mut pairs);
        }
        pairs.enter(&self.grid.bodies, shots);
        if shots.iter().fold(false, |any, shot| any | shot.flies_past(leg)) {
            self.search_further(world, shots, &mut pairs);
        }
    }

    /// More than any length that goes into a mark on a path this long.
    #[inline(always)]
    pub(super) fn span_of_marks(&self, length: f32) -> f32 {
        min(length, f32::from(MOST_LEGS) * self.leg()) + WIDEST_LEGS * self.leg()
    }

    #[inline(always)]
    fn leg(&self) -> f32 {
        self.grid.table.cell_height()
    }

    #[inline(never)]
    fn search_further(&self, world: &World, shots: &mut [Shot], pairs: &mut Pairs) {
        let (mut flying, mut count) =
            (std::array::from_fn::<_, MOST_SHOTS, _>(|at| at), shots.len());
        for legs in 1..MOST_LEGS {
            let [from, to] = [legs, legs + 1].map(|legs| f32::from(legs) * self.leg());
            for at in 0..std::mem::take(&mut count) {
                flying[count] = flying[at];
                count += usize::from(shots[flying[at]].flies_past(from));
            }
            if count == 0 {
                return;
            }
            for &number in &flying[..count] {
                if legs == LEGS_BEFORE_WALLS {
                    shots[number].find_wall(world);
                }
                self.search_leg(shots, number, [from, to], pairs);
            }
            pairs.enter(&self.grid.bodies, shots);
        }
    }

    #[inline(always)]
    fn search_leg(&self, shots: &mut [Shot], number: usize, leg: [f32; 2], pairs: &mut Pairs) {
        let (grid, shot) = (&self.grid, &mut shots[number]);
        let area = shot.begin_leg(leg, grid.furthest_reach);
        let Some(block) = grid.block(area) else { return };
        shot.cover(leg[1]);
        grid.each_run(
            block,
            #[inline(always)]
            |run: Range<usize>| {
                if !pairs.try_add(number, &grid.slots, run.clone()) {
                    pairs.add(number, &grid.slots[run], &grid.bodies, shots);
                }
            },
        );
        if !self.large.is_empty() {
            self.search_large(shots, number, area, pairs);
        }
    }

    #[inline(never)]
    fn search_large(&self, shots: &mut [Shot], number: usize, area: Rect, pairs: &mut Pairs) {
        self.large.search_area(shots[number].path.body.mask(), area, |index| {
            if self.grid.bodies[index].shape().size().max_element() > WIDEST_LEGS * self.leg() {
                return shots[number].give_up();
            }
            shots[number].leg.half_size = Vec2::INFINITY;
            pairs.add(number, &[index as u32], &self.grid.bodies, shots);
        });
    }
}
