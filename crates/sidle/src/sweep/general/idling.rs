//! The bound on any loop of legs: a body that gets nowhere for many of them is wedged.

use glam::DVec2;

use crate::geometry::Tolerance;

/// Legs in a row that keep the body within [`IDLE_SLOPS`] of one place.
const MAX_IDLE_LEGS: u32 = 64;

/// More than lifting a body out of one surface and sliding it back in can move it.
const IDLE_SLOPS: f64 = 8.0;

pub(crate) struct Idling {
    legs: u32,
    place: DVec2,
}

impl Idling {
    #[inline(always)]
    pub fn at(place: DVec2) -> Self {
        Self { legs: 0, place }
    }

    /// Counts a leg that has ended at `position`.
    #[inline(always)]
    pub fn is_stuck(&mut self, position: DVec2, tolerance: Tolerance) -> bool {
        self.legs += 1;
        if (position - self.place).abs().max_element() > IDLE_SLOPS * tolerance.slop {
            *self = Self::at(position);
        }
        self.legs >= MAX_IDLE_LEGS
    }
}
