//! What keeps a crowd from crushing itself or bursting, worked out once a step from how its pairs
//! lay before their own moves.
//!
//! Pushing pairs apart a few times cannot hold back a deep crowd: the moves of all those behind add
//! up on those at the front. So a body that starts a step pressed into another takes back some of
//! its own move, and the pressure levels off however many are behind it.

use glam::Vec2;

use super::{Gap, Solver, TINY};
use crate::crowd::broad_phase::links::Link;
use crate::crowd::broad_phase::sorted::Disc;
use crate::geometry::{max, min};

/// Of two pressed bodies, the one that is doing the pressing backs off by this many times the depth.
/// The other is free to go on, which lets a door clog less.
const BACK_OFF: f32 = 3.0;

/// The depth that it does not back off from, as a share of its own move: that of a passing shove.
const FREE_DEPTH: f32 = 0.15;

/// Past this depth, as a share of its own move, a body also slows down, by this many times the
/// excess. That keeps two from wedging each other into a gap side by side.
const SLOWING_DEPTH: f32 = 0.4;
const SLOWING: f32 = 6.0;

/// How much it slows for a body at its side, against 1 for one ahead.
const SIDE_SLOWING: f32 = 0.3;

/// At this depth, as a share of its own move, a heavy body heeds a light one as it would its equal.
const HEEDED_DEPTH: f32 = 0.5;

/// With nothing moving near it, a body is pushed at most this share of its radius in a round.
const CALM_PUSH: f32 = 0.1;

/// What a body's neighbours mean for its step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restraint {
    /// What it takes back of its own move.
    retreat: Vec2,
    /// The sum of the depths of its overlaps when the step began.
    pub load: f32,
    /// The square of how far it can be pushed in a round.
    limit_squared: f32,
    /// Whether it made no move of its own, and no heavier body is shoving it.
    pub is_idle: bool,
}

impl Restraint {
    /// Takes the body to the end of its own move, and its disc back from there by the retreat.
    #[inline]
    pub fn apply(&mut self, position: &mut Vec2, disc: &mut Disc) {
        let (moved, calm) = (disc.centre - *position, CALM_PUSH * disc.radius);
        let retreat_squared = max(self.retreat.length_squared(), f32::MIN_POSITIVE);
        *position = disc.centre;
        disc.centre += self.retreat * min(moved.length_squared() / retreat_squared, 1.0).sqrt();
        self.allow(max(moved.length_squared(), calm * calm));
        self.is_idle = moved.length_squared() == 0.0;
    }

    /// The square of the longest move near it, which is how far it can be pushed in a round.
    #[inline]
    pub fn pace_squared(&self) -> f32 {
        self.limit_squared
    }

    /// As much of a push as the body takes in one round.
    #[inline]
    pub fn limit(&self, push: Vec2) -> Vec2 {
        let length_squared = push.length_squared();
        if length_squared > self.limit_squared {
            push * (self.limit_squared / length_squared).sqrt()
        } else {
            push
        }
    }

    #[inline]
    pub fn allow(&mut self, push_squared: f32) {
        self.limit_squared = max(self.limit_squared, push_squared);
    }
}

impl<const PLAIN: bool> Solver<'_, PLAIN> {
    /// The bodies must be at the starts of their own moves, and the discs at the ends.
    pub fn restrain(&mut self, links: &mut [impl Link]) {
        for link in links {
            let (a, b) = link.slots();
            let (end_a, end_b) = (self.discs[a].centre, self.discs[b].centre);
            let (start_a, start_b) = (self.positions[a], self.positions[b]);
            let (moved_a, moved_b) = (end_a - start_a, end_b - start_b);
            let (squared_a, squared_b) = (moved_a.length_squared(), moved_b.length_squared());
            link.note(self.gap(a, end_a, b, end_b).depth >= 0.0);
            // Each has to be able to keep ahead of the other.
            self.restraints[a].allow(squared_b);
            self.restraints[b].allow(squared_a);

            let depth = max(self.gap(a, start_a, b, start_b).depth, 0.0);
            let is_pressed = depth * depth > FREE_DEPTH * FREE_DEPTH * min(squared_a, squared_b);
            let thickness = self.thickness(a, b);
            let is_fast = 4.0 * moved_a.distance_squared(moved_b) > thickness * thickness;
            if is_pressed | is_fast {
                self.hold_back(a, b);
            }
        }
    }

    #[inline]
    fn hold_back(&mut self, a: usize, b: usize) {
        let (start_a, start_b) = (self.positions[a], self.positions[b]);
        let (moved_a, moved_b) = (self.discs[a].centre - start_a, self.discs[b].centre - start_b);
        let (length_a, length_b) = (moved_a.length(), moved_b.length());
        let Gap { depth, normal } = self.gap(a, start_a, b, start_b);
        let (approach_a, approach_b) = (-moved_a.dot(normal), moved_b.dot(normal));
        let (mobility_a, mobility_b) = self.mobilities(a, b);
        // 1 when `a` walks into the back of `b`, and -1 the other way round.
        let blame = (approach_a - approach_b) / max(length_a + length_b, TINY);

        // Past half way through each other, two bodies would be pushed out of the far sides.
        let closing = approach_a + approach_b;
        let too_far = max(closing + min(depth, 0.0) - 0.5 * self.thickness(a, b), 0.0);
        let share_too_far = too_far / max(closing, TINY);

        let depth = max(depth, 0.0);
        let mean_mobility = max(0.5 * (mobility_a + mobility_b), TINY);
        let free_depth = FREE_DEPTH * min(length_a, length_b);
        let mut hold =
            |slot: usize, moved: Vec2, length: f32, away: Vec2, blame: f32, mobility: f32| {
                if mobility == 0.0 {
                    return;
                }
                // The heavier of two heeds the other less, until it has sunk in.
                let sunk = depth / max(HEEDED_DEPTH * length, TINY);
                let heeded = depth * min(mobility / mean_mobility + sunk * sunk, 1.0);
                let heading = moved / max(length, TINY);
                let ahead = -heading.dot(away);
                let back_off = BACK_OFF * max(heeded - free_depth, 0.0) * max(blame, 0.0);
                let slowing = SLOWING * max(heeded - SLOWING_DEPTH * length, 0.0);
                let facing = max(SIDE_SLOWING + (1.0 - SIDE_SLOWING) * ahead, 0.0);
                let overreach = share_too_far * max(ahead, 0.0) * length;

                let restraint = &mut self.restraints[slot];
                restraint.retreat += away * (back_off + overreach) - heading * (slowing * facing);
                restraint.load += depth;
                // A small body deep inside a giant leaves at the giant's scale, not its own.
                let way_out = 0.5 * CALM_PUSH * depth;
                restraint.allow(way_out * way_out);
            };
        hold(a, moved_a, length_a, normal, blame, mobility_a);
        hold(b, moved_b, length_b, -normal, -blame, mobility_b);
    }
}
