//! Keeping short moves out of the immovable bodies, at a cost that goes by the number of those.
//!
//! Once a step, each immovable body looks up the sorted bodies near it. Each of those gets a guard:
//! a tangent that has the immovable body behind it. A body that keeps in front of its guards, and
//! within its leeway, can meet none. One that has used up its leeway is moved singly.
//!
//! A resolver that does more than slide has to meet an immovable body itself. Under it, a body that
//! is near one gets no guard, and no leeway.

use std::ops::Range;

use glam::Vec2;

use super::Solids;
use super::deflect::deflect;
use super::near::NearPairs;
use crate::crowd::Step;
use crate::crowd::broad_phase::sorted::{Slots, Sorted};
use crate::crowd::workers::{bytes, fit};
use crate::geometry::RoundBox;
use crate::{Body, Move, Neighbour, Probe, Status, World};

/// The leeway of a body that always has to be moved singly.
const NO_LEEWAY: f32 = -1.0;

#[derive(Clone, Debug, Default)]
pub struct Guards {
    /// In the order of their slots.
    pub list: Vec<Guard>,
    /// By slot: how much further each body may go. Empty if no body is immovable.
    pub leeways: Vec<f32>,
    near: NearPairs,
    found: Vec<Neighbour>,
}

#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// The slots of the guarded body, and of the immovable one.
    pub slot: u32,
    other: u32,
    /// Away from the immovable body.
    pub normal: Vec2,
    /// A place of the guarded body, and its gap there.
    anchor: Vec2,
    pub gap: f32,
    slop: f32,
}

impl Guard {
    /// In `f64`, since an immovable body may be far larger than the tolerance allows for in `f32`.
    #[inline(always)]
    fn new(world: &World, slots: &Slots, [slot, other]: [u32; 2], anchor: Vec2) -> Self {
        let (own, its) = (slots.forms[slot as usize], slots.forms[other as usize]);
        let half = own.inner_half_size.as_dvec2() + its.inner_half_size.as_dvec2();
        let sum = RoundBox {
            min: -half,
            max: half,
            radius: f64::from(own.radius) + f64::from(its.radius),
        };
        let gap = sum.separation(anchor.as_dvec2() - slots.centres[other as usize].as_dvec2());
        let (normal, slop) = (gap.normal.as_vec2(), world.slop_at(anchor));
        Self { slot, other, normal, anchor, gap: gap.distance as f32, slop }
    }

    /// The tangent to the same body that faces another place.
    #[inline]
    pub fn facing(&self, world: &World, slots: &Slots, anchor: Vec2) -> Self {
        Self::new(world, slots, [self.slot, self.other], anchor)
    }

    /// How far in front of the tangent the body would be.
    #[inline(always)]
    pub fn height(&self, position: Vec2) -> f32 {
        self.gap + (position - self.anchor).dot(self.normal)
    }

    #[inline(always)]
    pub fn allows(&self, position: Vec2) -> bool {
        self.height(position) >= -self.slop
    }
}

impl Guards {
    /// Sets the guards, and makes again each own move that ran into an immovable body.
    pub fn post(
        &mut self,
        step: Step<'_>,
        solids: &Solids,
        sorted: &mut Sorted,
        bodies: &[Body],
        statuses: &mut [Status],
    ) {
        self.list.clear();
        self.leeways.clear();
        if !solids.has_immovables() {
            return;
        }
        let is_complete = self.near.find(sorted, bodies, solids.leeway);
        let Self { list, leeways, near, found } = self;
        let (world, slots) = (step.world, &mut sorted.slots);
        fit(leeways, slots.count().next_multiple_of(8), || solids.leeway);
        let mut moves = Remakes { step, solids, bodies, statuses, found };
        if !is_complete {
            for (slot, leeway) in leeways[..slots.count()].iter_mut().enumerate() {
                if slots.mobilities[slot] > 0.0 {
                    *leeway = moves.remake(slots, slot, &mut []);
                }
            }
        } else if !step.workers.resolver().only_slides() {
            for [slot, _] in near.iter() {
                if leeways[slot as usize] != NO_LEEWAY {
                    leeways[slot as usize] = moves.remake(slots, slot as usize, &mut []);
                }
            }
        } else {
            let at_start =
                |pair: [u32; 2]| Guard::new(world, slots, pair, slots.positions[pair[0] as usize]);
            list.extend(near.iter().map(at_start));
            for guards in list.chunk_by_mut(|a, b| a.slot == b.slot) {
                let slot = guards[0].slot as usize;
                let (start, end) = (slots.positions[slot], slots.centres[slot]);
                let target = start + step.motions[slots.indices[slot] as usize];
                if !(all_allow(guards, start) & all_allow(guards, target) & all_allow(guards, end))
                {
                    leeways[slot] = moves.remake(slots, slot, guards);
                }
            }
            list.retain(|guard| leeways[guard.slot as usize] > 0.0);
        }
    }

    /// Those of some slots.
    pub fn within(list: &[Guard], slots: Range<usize>) -> &[Guard] {
        let first_of = |slot: usize| list.partition_point(|guard| (guard.slot as usize) < slot);
        &list[first_of(slots.start)..first_of(slots.end)]
    }

    pub fn memory(&self) -> usize {
        bytes(&self.list) + bytes(&self.leeways) + self.near.memory() + bytes(&self.found)
    }
}

#[inline(always)]
pub fn all_allow(guards: &[Guard], position: Vec2) -> bool {
    guards.iter().fold(true, |all, guard| all & guard.allows(position))
}

fn is_guarded(guards: &[Guard], position: Vec2) -> bool {
    !guards.is_empty() && all_allow(guards, position)
}

/// The own moves that the batch may have got wrong.
struct Remakes<'a> {
    step: Step<'a>,
    solids: &'a Solids,
    bodies: &'a [Body],
    statuses: &'a mut [Status],
    found: &'a mut Vec<Neighbour>,
}

impl Remakes<'_> {
    /// Puts a slot's centre where its move really ends, and gives the leeway that it has left. The
    /// guards, if there are any, have to face its start.
    fn remake(&mut self, slots: &mut Slots, slot: usize, guards: &mut [Guard]) -> f32 {
        let Step { world, motions, workers } = self.step;
        let (index, start) = (slots.indices[slot] as usize, slots.positions[slot]);
        let request = Move::new(world, self.bodies[index].with_position(start), motions[index])
            .among(index, &[]);
        let is_simple = self.solids.is_short_slide(request.motion()) && is_guarded(guards, start);
        let deflected =
            is_simple.then(|| deflect(workers.resolver(), &request, slots, slot, guards));
        let end = deflected.flatten().unwrap_or_else(|| {
            let outcome =
                self.solids.move_one(workers.resolver(), request, self.found, &mut Probe::off());
            self.statuses[index] = outcome.status();
            guards.iter_mut().for_each(|it| *it = it.facing(world, slots, outcome.position()));
            outcome.position()
        });
        let searched_from = std::mem::replace(&mut slots.centres[slot], end);
        match is_guarded(guards, end) {
            true => self.solids.leeway - end.distance(searched_from),
            false => NO_LEEWAY,
        }
    }
}
