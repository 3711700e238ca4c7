//! What keeps a crowd from crushing itself or bursting, worked out once a step from how its pairs
//! lay before their own moves.
//!
//! Pushing pairs apart a few times cannot hold back a deep crowd: the moves of all those behind add
//! up on those at the front. So a body that starts a step pressed into another takes back some of
//! its own move, and the pressure levels off however many are behind it.

use glam::{Vec2, Vec4};

use super::Solver;
use crate::crowd::broad_phase::links::Bundle;
use crate::crowd::form::{Forms, Gap, TINY};
use crate::geometry::max;
use crate::simd::{Eight, EightJob, Lanes, Row, Xy, run_on_eight};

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

/// With nothing moving near it, a body is pushed at most this share of its size in a round.
const CALM_PUSH: f32 = 0.1;

/// What a body's neighbours mean for its step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub struct Restraint {
    /// What it takes back of its own move.
    retreat: Vec2,
    /// The sum of the depths of its overlaps when the step began.
    pub load: f32,
    /// The square of the longest move near it, which is how far it can be pushed in a round.
    pub pace_squared: f32,
}

/// A [`Restraint`] in each lane.
#[derive(Clone, Copy)]
pub struct Restraints<L> {
    retreat: Xy<L>,
    pub load: L,
    pub pace_squared: L,
}

impl Restraint {
    #[inline]
    pub fn allow(&mut self, push_squared: f32) {
        self.pace_squared = max(self.pace_squared, push_squared);
    }

    #[inline(always)]
    fn from_array([x, y, load, pace_squared]: [f32; 4]) -> Self {
        Self { retreat: Vec2::new(x, y), load, pace_squared }
    }

    /// Retreats and loads add up, and the greater pace holds.
    #[inline(always)]
    fn merge(&mut self, other: [f32; 4]) {
        let (own, other) = (Vec4::from(self.to_array()), Vec4::from(other));
        let merged = Vec4::select(Vec4::W.cmpgt(Vec4::ZERO), own.max(other), own + other);
        *self = Self::from_array(merged.to_array());
    }
}

impl Row for Restraint {
    #[inline(always)]
    fn to_array(&self) -> [f32; 4] {
        [self.retreat.x, self.retreat.y, self.load, self.pace_squared]
    }
}

impl<L: Eight> Restraints<L> {
    #[inline(always)]
    pub fn new([x, y, load, pace_squared]: [L; 4]) -> Self {
        Self { retreat: Xy { x, y }, load, pace_squared }
    }

    #[inline(always)]
    fn to_rows(self) -> [[f32; 4]; 8] {
        L::to_rows([self.retreat.x, self.retreat.y, self.load, self.pace_squared])
    }
}

impl Solver<'_> {
    /// The positions must be at the starts of the bodies' own moves, and the centres at the ends.
    pub fn restrain(&mut self, bundles: &mut [Bundle]) {
        run_on_eight(Restrain(self, bundles));
    }

    /// Takes each position to the end of its own move, and the centre back from there by the retreat.
    pub fn retreat(&mut self) {
        run_on_eight(Retreat(self));
    }
}

struct Restrain<'s, 'a>(&'s mut Solver<'a>, &'s mut [Bundle]);

impl EightJob for Restrain<'_, '_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let (solver, bundles) = (self.0.reborrow(), self.1);
        for bundle in bundles {
            let [a, b] = solver.forms_of::<L>(bundle);
            let [mobility_a, mobility_b] = bundle.heeded(solver.mobilities_of::<L>(bundle));
            let (start_a, start_b) = (
                L::points_at(solver.positions, &bundle.a),
                L::points_at(solver.positions, &bundle.b),
            );
            let (end_a, end_b) =
                (L::points_at(solver.centres, &bundle.a), L::points_at(solver.centres, &bundle.b));
            bundle.touched = L::bits(L::splat(0.0).is_at_most(a.gap(&b, end_a - end_b).depth));

            let Gap { depth, normal } = a.gap(&b, start_a - start_b);
            let walk_a = Walk::new(end_a - start_a, normal, mobility_a);
            let walk_b = Walk::new(end_b - start_b, Xy::splat(Vec2::ZERO) - normal, mobility_b);
            let pressure = Pressure::between(&walk_a, &walk_b, depth, a.thickness(&b));
            let of_a = pressure.restraint(&walk_a, &walk_b).to_rows();
            let of_b = pressure.restraint(&walk_b, &walk_a).to_rows();
            for lane in 0..8 {
                let (a, b) = bundle.slots(lane);
                solver.restraints[a].merge(of_a[lane]);
                solver.restraints[b].merge(of_b[lane]);
            }
        }
    }
}

/// The own move of one body of a pair.
struct Walk<L> {
    moved: Xy<L>,
    length: L,
    /// The unit normal away from the other body, and how far the move goes against it.
    away: Xy<L>,
    approach: L,
    mobility: L,
}

impl<L: Lanes> Walk<L> {
    #[inline(always)]
    fn new(moved: Xy<L>, away: Xy<L>, mobility: L) -> Self {
        let (length, approach) = (moved.length_squared().root(), L::splat(0.0) - moved.dot(away));
        Self { moved, length, away, approach, mobility }
    }
}

/// What the two bodies of a pair have in common.
struct Pressure<L: Lanes> {
    /// Whether they are pressed together or fast, and so have to hold back at all.
    matters: L::Mask,
    depth: L,
    free_depth: L,
    /// The share of their closing that would take them more than half way through each other.
    too_far: L,
    per_length: L,
    per_mobility: L,
}

impl<L: Eight> Pressure<L> {
    #[inline(always)]
    fn between(a: &Walk<L>, b: &Walk<L>, depth: L, thickness: L) -> Self {
        let (free_depth, half_way) =
            (a.length.lesser(b.length).times(FREE_DEPTH), thickness.times(0.5));
        let is_fast = (half_way * half_way).is_under((a.moved - b.moved).length_squared());
        // Past half way through each other, two bodies would be pushed out of the far sides.
        let closing = a.approach + b.approach;
        let too_far = (closing + depth.at_most(0.0) - half_way).at_least(0.0);
        Self {
            matters: free_depth.is_under(depth) | is_fast,
            depth: depth.at_least(0.0),
            free_depth,
            too_far: too_far / closing.at_least(TINY),
            per_length: L::splat(1.0) / (a.length + b.length).at_least(TINY),
            per_mobility: L::splat(2.0) / (a.mobility + b.mobility).at_least(TINY),
        }
    }

    #[inline(always)]
    fn restraint(&self, own: &Walk<L>, other: &Walk<L>) -> Restraints<L> {
        let (depth, per_length) = (self.depth, L::splat(1.0) / own.length.at_least(TINY));
        // The heavier of two heeds the other less, until it has sunk in.
        let sunk = (depth * per_length).times(HEEDED_DEPTH.recip());
        let heeded = depth * (own.mobility * self.per_mobility + sunk * sunk).at_most(1.0);
        // 1 when it walks into the back of the other, and -1 the other way round.
        let blame = (own.approach - other.approach) * self.per_length;
        let back_off =
            (heeded - self.free_depth).at_least(0.0).times(BACK_OFF) * blame.at_least(0.0);
        let overreach = self.too_far * own.approach.at_least(0.0);
        let slowing = (heeded - own.length.times(SLOWING_DEPTH)).at_least(0.0).times(SLOWING);
        let facing = (own.approach * per_length).times(1.0 - SIDE_SLOWING) + L::splat(SIDE_SLOWING);
        let heading = own.moved.scaled(per_length);
        let retreat =
            own.away.scaled(back_off + overreach) - heading.scaled(slowing * facing.at_least(0.0));

        let holds = self.matters & own.mobility.is_positive();
        let load = depth.only(holds);
        // It has to be able to keep ahead of the other. And a small body deep inside a giant leaves
        // at the giant's scale, not its own.
        let pace = other.length.greater(load.times(0.5 * CALM_PUSH));
        Restraints { retreat: retreat.only(holds), load, pace_squared: pace * pace }
    }
}

struct Retreat<'s, 'a>(&'s mut Solver<'a>);

impl EightJob for Retreat<'_, '_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let Solver { positions, centres, forms, restraints, drives, .. } = self.0.reborrow();
        for at in (0..positions.len()).step_by(8) {
            let mut own = Restraints::new(L::rows_from(restraints, at));
            let calm = Forms::new(L::rows_from(forms, at)).size.times(CALM_PUSH);
            let end = L::points_from(centres, at);
            let moved = end - L::points_from(positions, at);
            let retreat_squared = own.retreat.length_squared().at_least(f32::MIN_POSITIVE);
            let share = (moved.length_squared() / retreat_squared).at_most(1.0).root();
            own.pace_squared =
                own.pace_squared.greater(moved.length_squared().greater(calm * calm));

            positions[at..at + 8].copy_from_slice(&centres[at..at + 8]);
            centres[at..at + 8].copy_from_slice(&L::to_points(end + own.retreat.scaled(share)));
            drives[at..at + 8].copy_from_slice(&L::to_points(moved));
            for (restraint, row) in restraints[at..at + 8].iter_mut().zip(own.to_rows()) {
                *restraint = Restraint::from_array(row);
            }
        }
    }
}
