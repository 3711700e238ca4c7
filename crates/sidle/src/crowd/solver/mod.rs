//! The solver: [holding back](restraint) the bodies that press, and [pushing](push) the linked pairs
//! apart by their [weights]. Here are the measures of a pair that those share.

pub(super) mod bearing;
mod push;
pub(super) mod restraint;
mod weights;

use std::hint::select_unpredictable;

use glam::Vec2;

use crate::crowd::broad_phase::sorted::Disc;
use crate::crowd::meets;
use crate::geometry::{max, min};
use crate::{Body, Shape};
use bearing::Bearing;
use restraint::Restraint;

/// Stands in for a divisor of zero.
pub const TINY: f32 = 1e-20;

/// Some or all of the sorted bodies. `PLAIN` says that they are circles that all meet each other.
pub struct Solver<'a, const PLAIN: bool> {
    /// May be empty if `PLAIN`.
    pub bodies: &'a [Body],
    pub positions: &'a [Vec2],
    pub discs: &'a mut [Disc],
    pub restraints: &'a mut [Restraint],
    /// Empty unless some movable body of the crowd is heavier than another.
    pub bearings: &'a mut [Bearing],
}

/// How two bodies lie.
pub struct Gap {
    /// Negative when they are apart.
    pub depth: f32,
    /// From the second to the first. Zero if they are on one point.
    pub normal: Vec2,
}

impl Gap {
    /// For a first shape whose centre is `apart` from that of the second. It has no branches, since
    /// in a mixed crowd they could not be predicted.
    #[inline(always)]
    pub fn between(a: Shape, b: Shape, apart: Vec2) -> Self {
        let past = apart.abs() - (a.inner_half_size() + b.inner_half_size());
        let outside = Vec2::new(max(past.x, 0.0), max(past.y, 0.0));
        let (distance, inside) = (outside.length(), min(max(past.x, past.y), 0.0));
        let axis = select_unpredictable(past.x > past.y, Vec2::X, Vec2::Y);
        let way = select_unpredictable(distance > 0.0, outside / max(distance, TINY), axis);
        let normal = way.copysign(apart) * f32::from(apart.abs().element_sum() > 0.0);
        Self { depth: a.radius() + b.radius() - distance - inside, normal }
    }
}

impl<const PLAIN: bool> Solver<'_, PLAIN> {
    #[inline(always)]
    pub fn are_circles(&self, a: usize, b: usize) -> bool {
        PLAIN || (self.bodies[a].shape().is_circle() && self.bodies[b].shape().is_circle())
    }

    #[inline(always)]
    pub fn gap(&self, a: usize, at_a: Vec2, b: usize, at_b: Vec2) -> Gap {
        let apart = at_a - at_b;
        if PLAIN {
            let distance = apart.length();
            let depth = self.discs[a].radius + self.discs[b].radius - distance;
            return Gap { depth, normal: apart / max(distance, TINY) };
        }
        Gap::between(self.bodies[a].shape(), self.bodies[b].shape(), apart)
    }

    /// How deep two bodies on one point would be.
    #[inline(always)]
    pub fn thickness(&self, a: usize, b: usize) -> f32 {
        if PLAIN {
            return self.discs[a].radius + self.discs[b].radius;
        }
        (self.bodies[a].shape().half_size() + self.bodies[b].shape().half_size()).min_element()
    }

    /// How readily each gives way to the other: not at all, if its mask leaves the other out.
    #[inline(always)]
    pub fn mobilities(&self, a: usize, b: usize) -> (f32, f32) {
        let towards = |own: usize, other: usize| {
            let gives_way = PLAIN || meets(&self.bodies[own], &self.bodies[other]);
            if gives_way { self.discs[own].mobility } else { 0.0 }
        };
        (towards(a, b), towards(b, a))
    }
}
