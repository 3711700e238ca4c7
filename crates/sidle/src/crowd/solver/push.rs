//! Pushing linked bodies apart.

use glam::Vec2;

use super::{Gap, Solver};
use crate::crowd::broad_phase::links::Link;
use crate::geometry::{max, min};

/// An overlap under this share of the smaller radius is left alone, so that a crowd comes to rest.
const SLOP: f32 = 1e-4;

/// Past overlaps that add up to this many radii, a body's pushes are scaled down to match. At full
/// strength they would throw it to and fro, and a heap would shake instead of spreading.
const BEARABLE_LOAD: f32 = 2.5;

/// An overlap past this share of the deepest there can be is no mere pressure.
const DEEP: f32 = 0.25;

/// The overlap, as a share of the smaller radius, past which a pair gets further pushes.
const FIRM: f32 = 0.15;

/// An overlap under this share of the smaller radius is the last of a crowd's settling.
const SLIGHT: f32 = 0.02;

/// Two idle bodies are pushed further apart than they overlap by this share of the depth, up to a
/// slight gap. A large crowd then comes to rest about twice as soon.
const OVERSHOOT: f32 = 0.7;

/// A pair is squeezed if each one's load is this many times their overlap, and so has other causes.
const SQUEEZED: f32 = 1.5;

/// How far [`Solver::way_out`] turns a push, against a normal of length 1: mostly towards the line
/// of the centres, and just enough off it for a row to buckle.
const ROUNDING: f32 = 2.0;
const KINK: f32 = 0.1;

impl<const PLAIN: bool> Solver<'_, PLAIN> {
    /// Pushes each pair's discs apart in turn, each pair seeing what those before it did.
    ///
    /// The links must come in much the same order from step to step. Shuffled, they keep a pile
    /// shaking.
    pub fn push_apart(&mut self, links: &mut [impl Link]) {
        // A link often shares a body with the next, and would have to wait for its result. So the
        // two halves of the list take turns.
        let half = links.len().div_ceil(2);
        for turn in 0..links.len() {
            let link = &mut links[turn / 2 + turn % 2 * half];
            let (a, b) = link.slots();
            let (disc_a, disc_b) = (self.discs[a], self.discs[b]);
            let gap = self.gap(a, disc_a.centre, b, disc_b.centre);
            let smaller = min(disc_a.radius, disc_b.radius);
            link.note(gap.depth >= -SLOP * smaller);
            let push = max(gap.depth, 0.0) * f32::from(gap.depth > SLOP * smaller);

            let (of_a, of_b) = (&self.restraints[a], &self.restraints[b]);
            let is_loaded = min(of_a.load, of_b.load) > DEEP * self.thickness(a, b);
            let is_on_one_point = disc_a.centre.distance_squared(disc_b.centre) == 0.0;
            if is_loaded | (of_a.is_idle & of_b.is_idle) | is_on_one_point {
                self.push_with_care(a, b, gap, push);
            } else {
                self.share(a, b, gap.normal, push);
            }
        }
    }

    /// For a pair in a heap, or one that is coming to rest.
    #[inline(never)]
    fn push_with_care(
        &mut self,
        a: usize,
        b: usize,
        Gap { depth, mut normal }: Gap,
        mut push: f32,
    ) {
        let (disc_a, disc_b) = (self.discs[a], self.discs[b]);
        let smaller = min(disc_a.radius, disc_b.radius);
        // The load tells an overlap that has lasted from one that this step made.
        let load = min(self.restraints[a].load, self.restraints[b].load);
        let lasting = min(depth, load);
        let are_idle = self.restraints[a].is_idle & self.restraints[b].is_idle;
        let is_deep = lasting > DEEP * self.thickness(a, b);
        if disc_a.centre == disc_b.centre {
            normal = any_direction(a, b);
        } else if is_deep || (!PLAIN && are_idle && lasting > SLIGHT * smaller) {
            normal = self.way_out(a, b, normal, is_deep && load > SQUEEZED * depth);
        }
        let bearable = BEARABLE_LOAD * max(disc_a.radius, disc_b.radius);
        if load > bearable {
            push *= bearable / load;
        } else if are_idle && load < DEEP * smaller && min(disc_a.mobility, disc_b.mobility) > 0.0 {
            push += min(OVERSHOOT * push, SLIGHT * smaller);
        }
        self.share(a, b, normal, push);
    }

    /// Pushes apart only the few pairs that are still far into each other, so it costs little. Those
    /// of a heap are left to spread at their own pace.
    pub fn firm_up(&mut self, links: &[impl Link]) {
        for (a, b) in links.iter().map(|link| link.slots()) {
            let (disc_a, disc_b) = (self.discs[a], self.discs[b]);
            let smaller = min(disc_a.radius, disc_b.radius);
            // Nearly all are ruled out with no square root, by a test that leaves room for rounding.
            let reach = disc_a.radius + disc_b.radius - 0.9 * FIRM * smaller;
            if disc_a.centre.distance_squared(disc_b.centre) > reach * reach {
                continue;
            }
            let Gap { depth, normal } = self.gap(a, disc_a.centre, b, disc_b.centre);
            let excess = depth - FIRM * smaller;
            if excess > 0.0 {
                let (of_a, of_b) = (&self.restraints[a], &self.restraints[b]);
                let is_heap = min(of_a.load, of_b.load) > BEARABLE_LOAD * smaller;
                if !(is_heap || (of_a.is_idle && of_b.is_idle)) {
                    self.share(a, b, normal, excess);
                }
            }
        }
    }

    /// The direction for a pair that stays overlapped, since the shortest way out can be a dead end.
    /// Flat sides are taken as round, so that two boxes abreast in a corridor slip apart. A row that
    /// is squeezed gets a kink, so that it buckles.
    #[cold]
    fn way_out(&self, a: usize, b: usize, normal: Vec2, is_squeezed: bool) -> Vec2 {
        let mut way = normal;
        if !self.are_circles(a, b) {
            let reach = self.bodies[a].shape().half_size() + self.bodies[b].shape().half_size();
            let apart = self.discs[a].centre - self.discs[b].centre;
            way += (apart / (reach * reach)).normalize_or_zero() * ROUNDING;
        }
        if is_squeezed {
            way += any_direction(a, b) * KINK;
        }
        way.normalize_or(normal)
    }
}

/// A direction for two bodies on one point, different for each pair so that a heap spreads all round.
#[cold]
fn any_direction(a: usize, b: usize) -> Vec2 {
    let mix = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = mix(mix(((a as u64) << 32) | (b as u64 + 1)));
    Vec2::new(f32::from((bits >> 48) as i16) + 0.5, f32::from((bits >> 32) as i16) + 0.5)
        .normalize()
}
