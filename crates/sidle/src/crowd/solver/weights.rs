//! How a push is shared between bodies of different weights.
//!
//! By weight alone, a light body that cannot give way would be crushed: the heavy one would take a
//! thousandth of each push, and need thousands of rounds to get out. Three rules prevent that.
//!
//! - A row that rests on a wall, or on a far heavier body that is shoving it, is pushed apart from
//!   that end, whatever its weights. This is known as shock propagation.
//! - A light body that is being shoved takes on some of the shover's weight.
//! - An overlap that lasts is shared more evenly.
//!
//! A heavy body that is not doing the pressing keeps its advantage. A crowd of one weight skips all
//! of this.

use std::cmp::Ordering;

use glam::Vec2;

use super::bearing::{Brace, Support};
use super::{Gap, Solver, TINY};
use crate::crowd::broad_phase::links::Link;
use crate::geometry::{max, min};

/// A gap under this share of a pair's thickness does not break a row.
const IN_TOUCH: f32 = 1e-3;

/// A body shoves a whole row as a wall would, if it is heavier than the first by this factor.
const UNSTOPPABLE: f32 = 16.0;

/// An overlap that has lasted since the last step is shared evenly once it is this deep, as a share
/// of the longest move near it.
const EVEN_DEPTH: f32 = 0.5;

impl<const PLAIN: bool> Solver<'_, PLAIN> {
    #[inline(always)]
    pub fn has_weights(&self) -> bool {
        !self.bearings.is_empty()
    }

    /// Moves the discs `push` apart. The normal points from `b` to `a`.
    #[inline(always)]
    pub fn share(&mut self, a: usize, b: usize, normal: Vec2, push: f32) {
        let (mut mobility_a, mut mobility_b) = self.mobilities(a, b);
        if self.has_weights() && push > 0.0 && min(mobility_a, mobility_b) > 0.0 {
            if mobility_a < mobility_b {
                mobility_a = self.weigh(a, b, normal);
            } else if mobility_b < mobility_a {
                mobility_b = self.weigh(b, a, -normal);
            }
        }
        let per_mobility = max(mobility_a + mobility_b, TINY).recip();
        self.discs[a].centre += normal * (push * (mobility_a * per_mobility));
        self.discs[b].centre -= normal * (push * (mobility_b * per_mobility));
    }

    /// Passes support along rows of bodies, and takes up each row's overlaps from its supported end.
    ///
    /// The links are in the order of the cells, so a pass each way follows a straight row to its
    /// end. The second two are for a row that lies across the end of the table of cells.
    pub fn brace(&mut self, links: &[impl Link]) {
        for _ in 0..2 {
            let mut has_spread = false;
            for (a, b) in links.iter().chain(links.iter().rev()).map(|link| link.slots()) {
                if self.bearings[a].brace.support.max(self.bearings[b].brace.support)
                    > Support::None
                {
                    has_spread |= self.brace_pair(a, b);
                }
            }
            if !has_spread {
                break;
            }
        }
    }

    /// Says whether either has gained support.
    fn brace_pair(&mut self, a: usize, b: usize) -> bool {
        let Gap { depth, normal } = self.gap(a, self.discs[a].centre, b, self.discs[b].centre);
        let (mobility_a, mobility_b) = self.mobilities(a, b);
        if depth < -IN_TOUCH * self.thickness(a, b) {
            return false;
        }
        let (of_a, of_b) =
            (self.bearings[a].brace.towards(-normal), self.bearings[b].brace.towards(normal));
        let (inner, outer, way) = match of_a.cmp(&of_b) {
            Ordering::Greater if mobility_b > 0.0 => (a, b, -normal),
            Ordering::Less if mobility_a > 0.0 => (b, a, normal),
            Ordering::Equal if of_a == Support::Shover => {
                // Two rows that are shoved into each other are each other's wall.
                self.bearings[a].brace = Brace::new(Support::Wall, normal);
                self.bearings[b].brace = Brace::new(Support::Wall, -normal);
                return true;
            }
            _ => return false,
        };
        self.discs[outer].centre += way * max(depth, 0.0);
        let pace_squared = self.restraints[inner].pace_squared();
        self.restraints[outer].allow(pace_squared);
        let (inner, outer) = (self.bearings[inner], &mut self.bearings[outer]);
        let is_firmer = inner.brace.support > outer.brace.support;
        if is_firmer {
            outer.brace = inner.brace;
        }
        is_firmer
    }

    /// The heavy body's mobility in this push. The normal points at it.
    #[inline]
    fn weigh(&mut self, heavy: usize, light: usize, normal: Vec2) -> f32 {
        let (of_heavy, of_light) = (self.restraints[heavy], self.restraints[light]);
        let (low, high) = (self.discs[heavy].mobility, self.discs[light].mobility);
        if of_heavy.is_idle {
            return if of_light.is_idle && !self.bearings[light].has_room { high } else { low };
        }
        if !self.bearings[heavy].heading.opposes(normal) {
            return low;
        }
        // It passes the shove on to the bodies beyond it.
        self.discs[light].mobility = (low * high).sqrt();
        if high > UNSTOPPABLE * low && self.bearings[light].brace.support == Support::None {
            self.bearings[light].brace = Brace::new(Support::Shover, -normal);
        }
        if of_light.is_idle {
            self.restraints[light].is_idle = false;
            self.bearings[light].heading = self.bearings[heavy].heading;
        }
        let lasting = min(of_heavy.load, of_light.load) / EVEN_DEPTH;
        max(low, high * min(lasting * lasting / of_heavy.pace_squared(), 1.0))
    }
}
