//! Pushing linked bodies apart.

use super::Solver;
use super::restraint::Restraints;
use super::weights::Shoves;
use crate::crowd::broad_phase::links::Bundle;
use crate::crowd::form::{Forms, Gap};
use crate::simd::{Eight, EightJob, Xy, lanes_of, run_on_eight};

/// An overlap under this share of the smaller size is left alone, so that a crowd comes to rest.
const SLOP: f32 = 1e-4;

/// An overlap past this share of the deepest there can be is no mere pressure.
pub const DEEP: f32 = 0.25;

/// The overlap, as a share of the smaller size, past which a pair gets further pushes.
const FIRM: f32 = 0.15;

/// After one further push, only an overlap that was this many times as deep calls for another.
const STILL_STRAINED: f32 = 1.5;

/// With fewer bundles than this, a firming round skips none. A pair that is skipped on one step and
/// not on the next trembles, which shows in a lone row and not in a throng.
const FEW_BUNDLES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// Also works out what holds for all the rounds.
    First,
    Later,
    /// Only for the few pairs that are still far into each other, so it costs little.
    Firming,
}

impl Solver<'_> {
    /// Pushes the centres of each bundle's pairs apart in turn, each seeing what those before it did.
    ///
    /// The links must come in much the same order from step to step. Shuffled, they keep a pile
    /// shaking.
    pub fn push_apart(&mut self, bundles: &mut [Bundle], round: Round) {
        run_on_eight(Push(self, bundles, round));
    }

    #[inline(always)]
    fn push<L: Eight>(&mut self, bundle: &mut Bundle, round: Round) {
        let [a, b] = self.forms_of::<L>(bundle);
        let apart = L::points_at(self.centres, &bundle.a) - L::points_at(self.centres, &bundle.b);
        let Gap { depth, normal } = a.gap(&b, apart);
        if round == Round::First {
            self.prepare(bundle, [a, b], normal);
        }
        let smaller = a.size.lesser(b.size);
        let (slop, firm) = (smaller.times(SLOP), smaller.times(FIRM));
        bundle.touched |= L::bits(L::splat(0.0).is_at_most(depth + slop));
        let strain = if round == Round::Firming { firm.times(STILL_STRAINED) } else { firm };
        bundle.strained = L::bits(strain.is_under(depth)) & bundle.movable;

        let (is_due, push) = match round {
            Round::Firming => (firm.is_under(depth), depth - firm),
            _ => (slop.is_under(depth), depth),
        };
        let is_usual = is_due & L::mask_of(bundle.movable & !bundle.delicate) & !apart.is_zero();
        let (share, is_usual) = self.share(bundle, is_usual);
        let whole = normal.scaled(push).only(is_usual);
        let of_a = L::to_points(whole.scaled(share));
        let of_b = L::to_points(whole.scaled(L::splat(1.0) - share));
        for lane in 0..8 {
            let (a, b) = bundle.slots(lane);
            self.centres[a] += of_a[lane];
            self.centres[b] -= of_b[lane];
        }
        let left = L::bits(is_due & !is_usual) & bundle.movable;
        if left != 0 {
            self.reborrow().push_singly(bundle, left, round);
        }
    }

    /// Works out what holds for all the rounds.
    #[inline(always)]
    fn prepare<L: Eight>(&self, bundle: &mut Bundle, [a, b]: [Forms<L>; 2], normal: Xy<L>) {
        let of_a = Restraints::new(L::rows_at(self.restraints, &bundle.a));
        let of_b = Restraints::new(L::rows_at(self.restraints, &bundle.b));
        let drives = [L::points_at(self.drives, &bundle.a), L::points_at(self.drives, &bundle.b)];
        let [mobility_a, mobility_b] = bundle.heeded(self.mobilities_of::<L>(bundle));
        bundle.movable = L::bits((mobility_a + mobility_b).is_positive());
        let is_heap = a.thickness(&b).times(DEEP).is_under(of_a.load.lesser(of_b.load));
        let (is_a_idle, is_b_idle) = (drives[0].is_zero(), drives[1].is_zero());
        bundle.delicate = L::bits(is_heap | is_a_idle & is_b_idle);
        if self.has_weights() {
            bundle.shoves = Shoves::new([of_a, of_b], drives, normal);
            // An idle body that is shoved starts to shove in its turn.
            bundle.delicate |=
                L::bits((is_a_idle | is_b_idle) & mobility_a.lesser(mobility_b).is_positive());
        }
    }

    #[inline(never)]
    fn push_singly(&mut self, bundle: &Bundle, lanes: u8, round: Round) {
        for lane in lanes_of(lanes) {
            let (a, b) = bundle.slots(lane);
            let gap = self.gap(a, b);
            let smaller = self.forms[a].size.min(self.forms[b].size);
            let push = match round {
                Round::Firming => self.firming_push(a, b, gap.normal, gap.depth - FIRM * smaller),
                _ => (gap.depth > SLOP * smaller).then(|| self.delicate_push(a, b, gap)),
            };
            if let Some((normal, push)) = push {
                let share = self.share_singly(a, b, normal, bundle.shoves.evenness[lane]);
                self.centres[a] += normal * (push * share);
                self.centres[b] -= normal * (push * (1.0 - share));
            }
        }
    }
}

struct Push<'s, 'a>(&'s mut Solver<'a>, &'s mut [Bundle], Round);

impl EightJob for Push<'_, '_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let (mut solver, bundles, round) = (self.0.reborrow(), self.1, self.2);
        let takes_all = round != Round::Firming || bundles.len() < FEW_BUNDLES;
        for bundle in bundles {
            if takes_all || bundle.strained != 0 {
                solver.push::<L>(bundle, round);
            }
        }
    }
}
