//! How a push is shared between bodies of different weights.
//!
//! By weight alone, a light body that cannot give way would be crushed: the heavy one would take a
//! thousandth of each push, and need thousands of rounds to get out. Three rules prevent that.
//!
//! - A row that rests on a wall, or on a far heavier body that is shoving it, is pushed apart from
//!   that end, whatever its weights. See [`shock`](super::shock).
//! - A light body that is being shoved takes on some of the shover's weight.
//! - An overlap that lasts is shared more evenly.
//!
//! A heavy body that is not doing the pressing keeps its advantage. A crowd of one weight skips all
//! of this.

use glam::Vec2;

use super::Solver;
use super::bearing::{Brace, Support};
use super::restraint::Restraints;
use crate::crowd::broad_phase::links::Bundle;
use crate::crowd::form::TINY;
use crate::geometry::{max, min};
use crate::simd::{Eight, Xy};

/// A body shoves a whole row as a wall would, if it is heavier than the first by this factor.
const UNSTOPPABLE: f32 = 16.0;

/// An overlap that has lasted since the last step is shared evenly once it is this deep, as a share
/// of the longest move near it.
const EVEN_DEPTH: f32 = 0.5;

/// What the rules need of a bundle, and that holds for all the rounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shoves {
    /// A bit for each link whose first body, or whose second, is walking into the other.
    a_presses: u8,
    b_presses: u8,
    /// From 0 for a pair that goes by its weights, to 1 for one that shares evenly.
    pub(super) evenness: [f32; 8],
}

impl Shoves {
    /// The normal points at the first body.
    #[inline(always)]
    pub fn new<L: Eight>([a, b]: [Restraints<L>; 2], drives: [Xy<L>; 2], normal: Xy<L>) -> Self {
        let lasting = a.load.lesser(b.load).times(EVEN_DEPTH.recip());
        let pace_squared = a.pace_squared.greater(b.pace_squared).at_least(TINY);
        let evenness = (lasting * lasting / pace_squared).at_most(1.0).to_values();
        let a_presses = L::bits(drives[0].dot(normal).is_under(L::splat(0.0)));
        Self { a_presses, b_presses: L::bits(drives[1].dot(normal).is_positive()), evenness }
    }
}

impl Solver<'_> {
    #[inline(always)]
    pub fn has_weights(&self) -> bool {
        !self.bearings.is_empty()
    }

    /// The part of a push that the first body takes, and in which of the lanes that are pushed that
    /// holds. The others have to be [weighed singly](Self::share_singly).
    #[inline(always)]
    pub(super) fn share<L: Eight>(&mut self, bundle: &Bundle, is_pushed: L::Mask) -> (L, L::Mask) {
        let mobilities = self.mobilities_of::<L>(bundle);
        let [a, b] = bundle.heeded(mobilities);
        if !self.has_weights() {
            return (a / (a + b).at_least(TINY), is_pushed);
        }
        let Shoves { a_presses, b_presses, evenness } = &bundle.shoves;
        let (low, high) = (a.lesser(b), a.greater(b));
        let a_shoves = low.is_positive() & a.is_under(b) & L::mask_of(*a_presses);
        let b_shoves = low.is_positive() & b.is_under(a) & L::mask_of(*b_presses);
        let holds = is_pushed & !((a_shoves | b_shoves) & low.times(UNSTOPPABLE).is_under(high));

        let passed = (low * high).root();
        let of_a = L::select(holds & b_shoves, passed, mobilities[0]).to_values();
        let of_b = L::select(holds & a_shoves, passed, mobilities[1]).to_values();
        // Backwards, so that a spare lane does not undo the link that it repeats.
        for lane in (0..8).rev() {
            let (a, b) = bundle.slots(lane);
            (self.mobilities[a], self.mobilities[b]) = (of_a[lane], of_b[lane]);
        }
        let eased = low.greater(high * L::load_flat(evenness));
        let (a, b) = (L::select(a_shoves, eased, a), L::select(b_shoves, eased, b));
        (a / (a + b).at_least(TINY), holds)
    }

    /// [`share`](Self::share) for one pair, which may be idle or far apart in weight. The normal
    /// points at `a`.
    #[inline]
    pub(super) fn share_singly(&mut self, a: usize, b: usize, normal: Vec2, evenness: f32) -> f32 {
        let (mut mobility_a, mut mobility_b) = self.mobilities(a, b);
        if self.has_weights() && min(mobility_a, mobility_b) > 0.0 {
            if mobility_a < mobility_b {
                mobility_a = self.weigh(a, b, normal, evenness);
            } else if mobility_b < mobility_a {
                mobility_b = self.weigh(b, a, -normal, evenness);
            }
        }
        mobility_a / max(mobility_a + mobility_b, TINY)
    }

    /// The heavy body's mobility in this push. The normal points at it.
    #[inline]
    fn weigh(&mut self, heavy: usize, light: usize, normal: Vec2, evenness: f32) -> f32 {
        let (low, high) = (self.mobilities[heavy], self.mobilities[light]);
        if self.is_idle(heavy) {
            return if self.is_idle(light) && !self.bearings[light].has_room { high } else { low };
        }
        if self.drives[heavy].dot(normal) >= 0.0 {
            return low;
        }
        // It passes the shove on to the bodies beyond it.
        self.mobilities[light] = (low * high).sqrt();
        if high > UNSTOPPABLE * low {
            let bearing = &mut self.bearings[light];
            let is_new = bearing.brace.support == Support::None;
            bearing.rest_on(if is_new {
                Brace::new(Support::Shover, -normal)
            } else {
                bearing.brace
            });
        }
        if self.is_idle(light) {
            self.drives[light] = self.drives[heavy];
        }
        max(low, high * evenness)
    }
}
