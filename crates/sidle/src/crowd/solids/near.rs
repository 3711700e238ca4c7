//! Finding the movable bodies near each immovable one, among the sorted bodies.

use std::ops::Range;

use crate::Body;
use crate::crowd::broad_phase::sorted::{Slots, Sorted};
use crate::crowd::form::Forms;
use crate::crowd::workers::bytes;
use crate::pairs::cells::RunVisitor;
use crate::simd::{Eight, EightJob, Xy, first_lanes, lanes_of, list_lanes, run_on_eight};

/// The search reaches this many leeways, which leaves room for a straight step round a corner.
const REACH_PER_LEEWAY: f32 = 1.05;

/// And further by this share of an immovable body's size, beside which `f32` is coarse.
const ROUNDING: f32 = 1e-5;

/// Bounds on the search, for each body of the crowd, which only a heap reaches.
const MOST_TESTS: usize = 64;
const MOST_PAIRS: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct NearPairs {
    /// A movable body's slot in the high half, and an immovable one's in the low, so that they sort.
    pairs: Vec<u64>,
    tests: usize,
}

impl NearPairs {
    /// Finds the bodies within `leeway` of an immovable one that they meet, or says that it gave up.
    pub fn find(&mut self, sorted: &Sorted, bodies: &[Body], leeway: f32) -> bool {
        self.pairs.clear();
        self.tests = 0;
        run_on_eight(Find { near: self, sorted, bodies, reach: REACH_PER_LEEWAY * leeway });
        if self.is_too_much(sorted) {
            return false;
        }
        if !sorted.all_meet {
            let filter = |slot: u32| sorted.slots.filters[slot as usize];
            self.pairs.retain(|&pair| filter(slots_of(pair)[0]).meets(filter(slots_of(pair)[1])));
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
        true
    }

    /// The slot of a movable body, and that of an immovable one, in the order of the first.
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.pairs.iter().map(|&pair| slots_of(pair))
    }

    pub fn memory(&self) -> usize {
        bytes(&self.pairs)
    }

    #[inline]
    fn is_too_much(&self, Sorted { slots, .. }: &Sorted) -> bool {
        self.tests > MOST_TESTS * slots.count() || self.pairs.len() > MOST_PAIRS * slots.count()
    }
}

#[inline]
fn slots_of(pair: u64) -> [u32; 2] {
    [(pair >> 32) as u32, pair as u32]
}

struct Find<'a> {
    near: &'a mut NearPairs,
    sorted: &'a Sorted,
    bodies: &'a [Body],
    reach: f32,
}

impl EightJob for Find<'_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let Self { near, sorted, bodies, reach } = self;
        let slots = &sorted.slots;
        for at in (0..slots.count()).step_by(8) {
            let is_movable = L::load_flat(&slots.mobilities[at..]).is_positive();
            for lane in lanes_of(!L::bits(is_movable) & first_lanes(slots.count() - at)) {
                let (slot, form, centre) =
                    (at + lane, slots.forms[at + lane], slots.centres[at + lane]);
                // A body whose motion was rejected has no mobility either.
                if !bodies[slots.indices[slot] as usize].is_immovable() {
                    continue;
                }
                let reach = reach + ROUNDING * form.size;
                let half = (form.inner_half_size + form.radius + reach).as_dvec2();
                let area = [centre.as_dvec2() - half, centre.as_dvec2() + half];
                let (form, centre, reach) =
                    (Forms::splat(form), Xy::splat(centre), L::splat(reach));
                let mut search = Search { near, slots, slot: slot as u64, form, centre, reach };
                sorted.layout.visit_area(&sorted.starts, area, &mut search);
                if near.is_too_much(sorted) {
                    return;
                }
            }
        }
    }
}

/// For the bodies near one immovable one.
struct Search<'a, L> {
    near: &'a mut NearPairs,
    slots: &'a Slots,
    slot: u64,
    form: Forms<L>,
    centre: Xy<L>,
    reach: L,
}

impl<L: Eight> RunVisitor for Search<'_, L> {
    #[inline(always)]
    fn visit(&mut self, Range { start: mut from, end }: Range<usize>) {
        let NearPairs { pairs, tests } = self.near;
        *tests += end - from;
        while from < end {
            let others = Forms::new(L::rows_from(&self.slots.forms, from));
            let apart = L::points_from(&self.slots.centres, from) - self.centre;
            let is_near = self.form.is_near(&others, apart, self.reach)
                & L::load_flat(&self.slots.mobilities[from..]).is_positive();
            let (near, count) = list_lanes(L::bits(is_near) & first_lanes(end - from), from as u32);
            pairs.extend(near.iter().map(|&other| u64::from(other) << 32 | self.slot));
            pairs.truncate(pairs.len() - 8 + count);
            from += 8;
        }
    }
}
