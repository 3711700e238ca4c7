//! The solver: [holding back](restraint) the bodies that press, and [pushing](push) the linked pairs
//! apart by their [weights], a bundle of eight at a time. The few [`delicate`] pairs go singly.

pub(super) mod bearing;
mod delicate;
mod push;
pub(super) mod restraint;
pub(super) mod shock;
pub(super) mod weights;

use glam::Vec2;

use super::broad_phase::links::Bundle;
use super::form::{Filter, Form, Forms, Gap};
use super::workers::take;
use crate::simd::Eight;
use bearing::Bearing;
pub(super) use push::Round;
use restraint::Restraint;

/// Some or all of the sorted [slots](super::broad_phase::sorted::Slots).
pub struct Solver<'a> {
    pub positions: &'a mut [Vec2],
    pub centres: &'a mut [Vec2],
    pub forms: &'a [Form],
    pub mobilities: &'a mut [f32],
    pub filters: &'a [Filter],
    pub restraints: &'a mut [Restraint],
    /// Each one's own move, or that of a heavier body that is shoving it. Zero if it is idle.
    pub drives: &'a mut [Vec2],
    /// Empty unless some movable body of the crowd is heavier than another.
    pub bearings: &'a mut [Bearing],
}

impl Solver<'_> {
    /// Splits off the first slots.
    pub fn take(&mut self, count: usize) -> Self {
        let (forms, filters) = (&self.forms[..count], &self.filters[..count]);
        (self.forms, self.filters) = (&self.forms[count..], &self.filters[count..]);
        let with_bearings = count.min(self.bearings.len());
        Self {
            positions: take(&mut self.positions, count),
            centres: take(&mut self.centres, count),
            forms,
            mobilities: take(&mut self.mobilities, count),
            filters,
            restraints: take(&mut self.restraints, count),
            drives: take(&mut self.drives, count),
            bearings: take(&mut self.bearings, with_bearings),
        }
    }

    /// The same slots, in slices that the compiler knows to be of one length. One check of a slot
    /// then serves for all of them.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Solver<'_> {
        let count = self.restraints.len();
        Solver {
            positions: &mut self.positions[..count],
            centres: &mut self.centres[..count],
            forms: &self.forms[..count],
            mobilities: &mut self.mobilities[..count],
            filters: &self.filters[..count],
            restraints: self.restraints,
            drives: &mut self.drives[..count],
            bearings: self.bearings,
        }
    }

    /// Of a bundle's first and second bodies.
    #[inline(always)]
    fn forms_of<L: Eight>(&self, bundle: &Bundle) -> [Forms<L>; 2] {
        [
            Forms::new(L::rows_at(self.forms, &bundle.a)),
            Forms::new(L::rows_at(self.forms, &bundle.b)),
        ]
    }

    #[inline(always)]
    fn mobilities_of<L: Eight>(&self, bundle: &Bundle) -> [L; 2] {
        [L::values_at(self.mobilities, &bundle.a), L::values_at(self.mobilities, &bundle.b)]
    }

    #[inline(always)]
    fn gap(&self, a: usize, b: usize) -> Gap {
        self.forms[a].gap(&self.forms[b], self.centres[a] - self.centres[b])
    }

    /// How deep two bodies on one point would be.
    #[inline(always)]
    fn thickness(&self, a: usize, b: usize) -> f32 {
        self.forms[a].reach(&self.forms[b]).min_element()
    }

    #[inline(always)]
    fn is_idle(&self, slot: usize) -> bool {
        self.drives[slot] == Vec2::ZERO
    }

    /// How readily each gives way to the other: not at all, if its mask leaves the other out.
    #[inline(always)]
    fn mobilities(&self, a: usize, b: usize) -> (f32, f32) {
        let towards = |own: usize, other: usize| {
            self.mobilities[own] * f32::from(self.filters[own].meets(self.filters[other]))
        };
        (towards(a, b), towards(b, a))
    }
}
