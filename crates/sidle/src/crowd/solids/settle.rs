//! Moving each pushed body towards its centre, as far as the walls and the immovable bodies allow.

use glam::Vec2;
use smallvec::SmallVec;

use super::guards::Guard;
use super::{Solids, path_of};
use crate::crowd::differs;
use crate::crowd::form::Forms;
use crate::crowd::neighbours::USUAL_NEIGHBOURS;
use crate::crowd::solver::Solver;
use crate::crowd::solver::bearing::Bearing;
use crate::crowd::solver::restraint::Restraints;
use crate::simd::{Eight, EightJob, Xy, lanes_of, run_on_eight};
use crate::sweep::{Pushes, Tiles};
use crate::world::Lattice;
use crate::{Batch, Body, Move, Neighbour, Probe, Resolver, World};

/// The pushes handed to the resolver at once.
const BLOCK: usize = 64;

/// The groups of eight that go through each stage together.
const STAGED: usize = 16;

/// One chunk of the sorted bodies.
pub(in crate::crowd) struct Part<'a> {
    pub world: &'a World,
    pub resolver: &'a dyn Resolver,
    pub solids: &'a Solids,
    /// The caller's, and where each of the chunk's is among them.
    pub bodies: &'a [Body],
    pub indices: &'a [u32],
    pub first_slot: usize,
    pub guards: &'a [Guard],
    /// Empty if no body is immovable.
    pub leeways: &'a mut [f32],
    pub found: &'a mut Vec<Neighbour>,
    pub solver: Solver<'a>,
}

/// The pushes that wait for the resolver.
#[derive(Default)]
struct Queue {
    slots: SmallVec<[usize; BLOCK]>,
    bodies: SmallVec<[Body; BLOCK]>,
    pushes: SmallVec<[Vec2; BLOCK]>,
}

impl Part<'_> {
    /// Leaves each position and its centre where the body ends.
    pub fn settle(&mut self) {
        if self.solids.has_immovables() {
            self.found.reserve(USUAL_NEIGHBOURS);
        }
        self.trim_to_guards();
        self.solver.bearings.iter_mut().for_each(|bearing| bearing.has_room = false);
        run_on_eight(&mut *self);
        // A body that a wall has turned across a guard is wedged between the two, and stays put.
        let Solver { positions, centres, .. } = &mut self.solver;
        for guard in self.guards {
            let slot = guard.slot as usize - self.first_slot;
            if !guard.allows(centres[slot]) {
                centres[slot] = positions[slot];
            }
        }
        positions.copy_from_slice(centres);
    }

    fn trim_to_guards(&mut self) {
        let Solver { positions, centres, restraints, bearings, .. } = &mut self.solver;
        for guard in self.guards {
            let slot = guard.slot as usize - self.first_slot;
            let (position, centre) = (positions[slot], centres[slot]);
            let excess = guard.height(centre).min(0.0) * f32::from(differs(centre, position));
            centres[slot] = centre - guard.normal * excess;
            if let Some(bearing) = bearings.get_mut(slot) {
                bearing.note_push(
                    centre - position,
                    centres[slot] - position,
                    restraints[slot].pace_squared,
                );
            }
        }
    }

    /// As much of their pushes as eight bodies take in one round.
    #[inline(always)]
    fn pushes<L: Eight>(&self, at: usize) -> Pushes<L> {
        let start = L::points_from(self.solver.positions, at);
        let wish = L::points_from(self.solver.centres, at) - start;
        let (pace_squared, squared) = (self.paces_squared::<L>(at), wish.length_squared());
        let share = L::select(
            pace_squared.is_under(squared),
            (pace_squared / squared).root(),
            L::splat(1.0),
        );
        Pushes { start, motion: wish.scaled(share) }
    }

    #[inline(always)]
    fn paces_squared<L: Eight>(&self, at: usize) -> L {
        Restraints::new(L::rows_from(self.solver.restraints, at)).pace_squared
    }

    /// Moves those of eight bodies that meet only tiles, and says which they are.
    #[inline(always)]
    fn slide<L: Eight>(
        &mut self,
        lattice: &Lattice,
        at: usize,
        pushes: Pushes<L>,
        tiles: &Tiles,
    ) -> L::Mask {
        let Pushes { start, motion } = pushes;
        let Forms { inner_half_size, radius, .. } = Forms::new(L::rows_from(self.solver.forms, at));
        let (end, mut is_done) = pushes.slide(lattice, tiles, inner_half_size, radius);
        if let Some(leeways) = self.leeways.get_mut(at..at + 8) {
            let (leeway, length) = (L::load_flat(leeways), motion.length_squared().root());
            is_done = is_done & length.is_at_most(leeway);
            (leeway - length.only(is_done)).store_flat(leeways);
        }
        let end = Xy::select(Xy::both(is_done & !motion.is_zero()), end, start);
        self.solver.centres[at..at + 8].copy_from_slice(&L::to_points(end));
        if self.solver.has_weights() {
            let paces_squared = self.paces_squared(at);
            let eight = &mut self.solver.bearings[at..at + 8];
            Bearing::note_pushes(eight, motion.only(is_done), end - start, paces_squared);
        }
        is_done
    }

    /// Leaves some of eight bodies to the resolver.
    #[inline(never)]
    fn hand_over(&mut self, at: usize, pushes: &[Vec2; 8], lanes: u8, queue: &mut Queue) {
        for lane in lanes_of(lanes) {
            let (slot, push) = (at + lane, pushes[lane]);
            let index = self.indices[slot] as usize;
            let body = self.bodies[index].with_position(self.solver.positions[slot]);
            let request = Move::new(self.world, body, push).among(index, &[]);
            let has_leeway = self.leeways.get_mut(slot).is_none_or(|leeway| {
                *leeway -= path_of(self.resolver, &request);
                *leeway >= 0.0
            });
            if has_leeway {
                queue.slots.push(slot);
                queue.bodies.push(body);
                queue.pushes.push(push);
            } else {
                let outcome =
                    self.solids.move_one(self.resolver, request, self.found, &mut Probe::off());
                self.arrive(slot, push, outcome.position());
            }
        }
        if queue.slots.len() + 8 > BLOCK {
            self.flush(queue);
        }
    }

    #[inline(never)]
    fn flush(&mut self, Queue { slots, bodies, pushes }: &mut Queue) {
        self.resolver.resolve_batch(&mut Batch::of_bodies(self.world, bodies, pushes));
        for ((&slot, body), &push) in slots.iter().zip(&*bodies).zip(&*pushes) {
            self.arrive(slot, push, body.position);
        }
        slots.clear();
        bodies.clear();
        pushes.clear();
    }

    #[inline]
    fn arrive(&mut self, slot: usize, push: Vec2, end: Vec2) {
        let Solver { positions, centres, restraints, bearings, .. } = &mut self.solver;
        centres[slot] = end;
        if let Some(bearing) = bearings.get_mut(slot) {
            bearing.note_push(push, end - positions[slot], restraints[slot].pace_squared);
        }
    }
}

impl EightJob for &mut Part<'_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let (only_slides, mut queue) = (self.resolver.only_slides(), Queue::default());
        let (lattice, zero) = (self.world.grid.lattice, Xy::<L>::splat(Vec2::ZERO));
        let mut firsts = [0; STAGED];
        let mut staged = [(Pushes { start: zero, motion: zero }, Tiles::default()); STAGED];
        let mut rest = (0..self.solver.positions.len()).step_by(8);
        while rest.len() > 0 {
            let mut count = 0;
            while count < STAGED
                && let Some(at) = rest.next()
            {
                let wish = L::points_from(self.solver.centres, at)
                    - L::points_from(self.solver.positions, at);
                firsts[count] = at;
                count += usize::from(L::bits(!wish.is_zero()) != 0);
            }
            for (&at, (pushes, tiles)) in firsts[..count].iter().zip(&mut staged) {
                *pushes = self.pushes(at);
                pushes.locate(&lattice, tiles);
            }
            if only_slides {
                for (&at, (_, tiles)) in firsts[..count].iter().zip(&mut staged) {
                    let masks = self.solver.filters[at..at + 8].iter().map(|filter| filter.mask);
                    tiles.look_up(self.world, masks);
                }
            }
            for (&at, (pushes, tiles)) in firsts[..count].iter().zip(&staged) {
                let mut left = L::bits(!pushes.motion.is_zero());
                if only_slides {
                    left &= !L::bits(self.slide(&lattice, at, *pushes, tiles));
                } else {
                    self.solver.centres[at..at + 8].copy_from_slice(&L::to_points(pushes.start));
                }
                if left != 0 {
                    self.hand_over(at, &L::to_points(pushes.motion), left, &mut queue);
                }
            }
        }
        self.flush(&mut queue);
    }
}
