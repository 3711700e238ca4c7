//! What two linked bodies do to each other.

use glam::Vec2;

use super::links::Link;
use super::meets;
use super::sorted::Disc;
use crate::Body;
use crate::pairs::separation;

/// An overlap under this share of the smaller radius is left alone, so that a crowd comes to rest.
const SLOP: f32 = 1e-4;

/// A body that starts a step inside another gives up this many times that depth of its own move.
/// Without that, the push of a whole crowd would add up on those at the front and crush them.
const BRAKE_PER_DEPTH: f32 = 4.0;

/// The depth that a body does not brake for, as a share of its own move: that of a passing shove.
const FREE_DEPTH: f32 = 0.15;

/// How much it brakes for a body at its side, against 1 for one ahead, so that it does not wedge.
const SIDE_BRAKE: f32 = 0.3;

/// With nothing moving near it, a body is pushed at most this share of its radius in a round.
const CALM_PUSH: f32 = 0.1;

/// Past overlaps that add up to this many radii, a body's pushes are scaled down to match. At full
/// strength they would throw it to and fro, and a heap would boil instead of spreading.
const BEARABLE_LOAD: f32 = 1.5;

/// Stands in for a divisor of zero.
const TINY: f32 = 1e-20;

/// What a body's neighbours mean for its step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Restraint {
    /// How much of its own move it gives up.
    brake: f32,
    /// The sum of the depths of its overlaps when the step began.
    load: f32,
    /// The square of how far it can be pushed in a round.
    limit_squared: f32,
}

impl Restraint {
    /// Takes the body to the end of its own move, and its disc back from there by the brake.
    #[inline]
    pub fn apply(&mut self, body: &mut Body, disc: &mut Disc) {
        let moved = disc.centre - body.position;
        let (length_squared, calm) = (moved.length_squared(), CALM_PUSH * disc.radius);
        body.position = disc.centre;
        disc.centre -= moved * min(self.brake / max(length_squared.sqrt(), TINY), 1.0);
        self.limit_squared = max(self.limit_squared, max(length_squared, calm * calm));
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
}

/// How two bodies lie.
struct Gap {
    /// Negative when they are apart.
    depth: f32,
    /// From the second to the first. Zero if they are on one point.
    normal: Vec2,
}

/// Slots, and the bodies in them.
pub(super) struct Slots<'a, const PLAIN: bool> {
    pub bodies: &'a [Body],
    pub discs: &'a mut [Disc],
    pub restraints: &'a mut [Restraint],
}

impl<const PLAIN: bool> Slots<'_, PLAIN> {
    /// Works out restraints from how the pairs lay before their own moves.
    pub fn restrain(&mut self, links: &mut [impl Link]) {
        for link in links {
            let (a, b) = link.slots();
            let (end_a, end_b) = (self.discs[a].centre, self.discs[b].centre);
            let (start_a, start_b) = (self.bodies[a].position, self.bodies[b].position);
            let (moved_a, moved_b) = (end_a - start_a, end_b - start_b);
            let (squared_a, squared_b) = (moved_a.length_squared(), moved_b.length_squared());
            link.note(self.gap(a, end_a, b, end_b).depth >= 0.0);
            self.allow(a, squared_b);
            self.allow(b, squared_a);

            let depth = max(self.gap(a, start_a, b, start_b).depth, 0.0);
            let is_pressed = depth * depth > FREE_DEPTH * FREE_DEPTH * min(squared_a, squared_b);
            let thickness = self.thickness(a, b);
            let is_fast = 4.0 * moved_a.distance_squared(moved_b) > thickness * thickness;
            if is_pressed | is_fast {
                self.brake(a, b);
            }
        }
    }

    #[inline(always)]
    fn allow(&mut self, slot: usize, push_squared: f32) {
        let limit = &mut self.restraints[slot].limit_squared;
        *limit = max(*limit, push_squared);
    }

    #[inline]
    fn brake(&mut self, a: usize, b: usize) {
        let (start_a, start_b) = (self.bodies[a].position, self.bodies[b].position);
        let (moved_a, moved_b) = (self.discs[a].centre - start_a, self.discs[b].centre - start_b);
        let Gap { depth, normal } = self.gap(a, start_a, b, start_b);
        let (approach_a, approach_b) = (-moved_a.dot(normal), moved_b.dot(normal));
        let (mobility_a, mobility_b) = self.mobilities(a, b);

        // Past half way through each other, two bodies would be pushed out of the far sides.
        let closing = approach_a + approach_b;
        let too_far = closing + min(depth, 0.0) - 0.5 * self.thickness(a, b);

        let depth = max(depth, 0.0);
        let sunk = depth / max(min(self.discs[a].radius, self.discs[b].radius), TINY);
        let mean_mobility = max(0.5 * (mobility_a + mobility_b), TINY);
        let mut brake = |slot: usize, moved: Vec2, approach: f32, mobility: f32| {
            if mobility == 0.0 {
                return;
            }
            // The heavier of two heeds the other less, until it is about to run it over.
            let heed = min(mobility / mean_mobility + sunk * sunk, 1.0);
            let length = moved.length();
            let facing = SIDE_BRAKE + (1.0 - SIDE_BRAKE) * approach / max(length, TINY);
            let mut brake = BRAKE_PER_DEPTH * max(depth * heed - FREE_DEPTH * length, 0.0) * facing;
            if too_far > 0.0 && approach > 0.0 {
                brake = max(brake, length * too_far / closing);
            }
            let restraint = &mut self.restraints[slot];
            restraint.brake = max(restraint.brake, brake);
            restraint.load += depth;
            // A small body deep inside a giant leaves at the giant's scale, not its own.
            let way_out = 0.5 * CALM_PUSH * depth;
            self.allow(slot, way_out * way_out);
        };
        brake(a, moved_a, approach_a, mobility_a);
        brake(b, moved_b, approach_b, mobility_b);
    }

    /// Pushes each pair's discs apart in turn, each pair seeing what those before it did.
    pub fn push_apart(&mut self, links: &mut [impl Link]) {
        for link in links {
            let (a, b) = link.slots();
            let (disc_a, disc_b) = (self.discs[a], self.discs[b]);
            let Gap { depth, mut normal } = self.gap(a, disc_a.centre, b, disc_b.centre);
            if disc_a.centre == disc_b.centre {
                normal = any_direction(a, b);
            }
            let smaller = min(disc_a.radius, disc_b.radius);
            link.note(depth >= -SLOP * smaller);
            let mut push = depth * f32::from(depth > SLOP * smaller);
            let load = min(self.restraints[a].load, self.restraints[b].load);
            let bearable = BEARABLE_LOAD * max(disc_a.radius, disc_b.radius);
            if load > bearable {
                push *= bearable / load;
            }
            let (mobility_a, mobility_b) = self.mobilities(a, b);
            let per_mobility = max(mobility_a + mobility_b, TINY).recip();
            self.discs[a].centre = disc_a.centre + normal * (push * (mobility_a * per_mobility));
            self.discs[b].centre = disc_b.centre - normal * (push * (mobility_b * per_mobility));
        }
    }

    #[inline(always)]
    fn gap(&self, a: usize, at_a: Vec2, b: usize, at_b: Vec2) -> Gap {
        let apart = at_a - at_b;
        if PLAIN || (self.bodies[a].shape().is_circle() && self.bodies[b].shape().is_circle()) {
            let distance = apart.length();
            let normal = apart / max(distance, 1e-18);
            return Gap { depth: self.discs[a].radius + self.discs[b].radius - distance, normal };
        }
        let gap = separation(self.bodies[a].shape(), at_a, self.bodies[b].shape(), at_b);
        let normal = if apart == Vec2::ZERO { apart } else { gap.normal.as_vec2() };
        Gap { depth: -gap.distance as f32, normal }
    }

    /// How deep two bodies on one point would be.
    #[inline(always)]
    fn thickness(&self, a: usize, b: usize) -> f32 {
        if PLAIN {
            return self.discs[a].radius + self.discs[b].radius;
        }
        (self.bodies[a].shape().half_size() + self.bodies[b].shape().half_size()).min_element()
    }

    /// How readily each gives way to the other: not at all, if its mask leaves the other out.
    #[inline(always)]
    fn mobilities(&self, a: usize, b: usize) -> (f32, f32) {
        let towards = |own: usize, other: usize| {
            let gives_way = PLAIN || meets(&self.bodies[own], &self.bodies[other]);
            if gives_way { self.discs[own].mobility } else { 0.0 }
        };
        (towards(a, b), towards(b, a))
    }
}

/// A direction for two bodies on one point, different for each pair so that a heap spreads all round.
#[cold]
fn any_direction(a: usize, b: usize) -> Vec2 {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = mix(mix((a as u64) << 32 | (b as u64 + 1)));
    Vec2::new((bits >> 48) as i16 as f32 + 0.5, (bits >> 32) as i16 as f32 + 0.5).normalize()
}

/// One instruction, which `f32::min` is not, since it has to pass over a NaN on either side.
#[inline(always)]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
