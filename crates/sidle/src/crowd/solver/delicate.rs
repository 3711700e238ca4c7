//! The pushes of a pair that is in a heap, or is coming to rest. Each is a unit normal and a length.

use glam::Vec2;

use super::Solver;
use super::push::DEEP;
use crate::crowd::form::Gap;
use crate::geometry::{max, min};

/// Past overlaps that add up to this many sizes, a body's pushes are scaled down to match. At full
/// strength they would throw it to and fro, and a heap would shake instead of spreading.
const BEARABLE_LOAD: f32 = 2.5;

/// An overlap under this share of the smaller size is the last of a crowd's settling.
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

impl Solver<'_> {
    #[inline]
    pub(super) fn delicate_push(&self, a: usize, b: usize, gap: Gap) -> (Vec2, f32) {
        let (Gap { depth, mut normal }, form_a, form_b) = (gap, self.forms[a], self.forms[b]);
        let smaller = min(form_a.size, form_b.size);
        // The load tells an overlap that has lasted from one that this step made.
        let load = min(self.restraints[a].load, self.restraints[b].load);
        let lasting = min(depth, load);
        let are_idle = self.is_idle(a) & self.is_idle(b);
        let is_deep = lasting > DEEP * self.thickness(a, b);
        if self.centres[a] == self.centres[b] {
            normal = any_direction(a, b);
        } else if is_deep || (are_idle && lasting > SLIGHT * smaller) {
            normal = self.way_out(a, b, normal, is_deep && load > SQUEEZED * depth);
        }
        let bearable = BEARABLE_LOAD * max(form_a.size, form_b.size);
        if load > bearable {
            (normal, depth * (bearable / load))
        } else if are_idle
            && load < DEEP * smaller
            && min(self.mobilities[a], self.mobilities[b]) > 0.0
        {
            (normal, depth + min(OVERSHOOT * depth, SLIGHT * smaller))
        } else {
            (normal, depth)
        }
    }

    /// A heap is left to spread at its own pace.
    #[inline]
    pub(super) fn firming_push(
        &self,
        a: usize,
        b: usize,
        normal: Vec2,
        excess: f32,
    ) -> Option<(Vec2, f32)> {
        let smaller = min(self.forms[a].size, self.forms[b].size);
        let is_heap =
            min(self.restraints[a].load, self.restraints[b].load) > BEARABLE_LOAD * smaller;
        (excess > 0.0 && !is_heap && !(self.is_idle(a) && self.is_idle(b)))
            .then_some((normal, excess))
    }

    /// The direction for a pair that stays overlapped, since the shortest way out can be a dead end.
    /// Flat sides are taken as round, so that two boxes abreast in a corridor slip apart. A row that
    /// is squeezed gets a kink, so that it buckles.
    #[cold]
    fn way_out(&self, a: usize, b: usize, normal: Vec2, is_squeezed: bool) -> Vec2 {
        let mut way = normal;
        if self.forms[a].inner_half_size + self.forms[b].inner_half_size != Vec2::ZERO {
            let reach = self.forms[a].reach(&self.forms[b]);
            let apart = self.centres[a] - self.centres[b];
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
