//! The step in which the crowd keeps the bodies apart, and the resolver keeps them out of the walls.
//!
//! 1. Each body makes its own move, through the resolver.
//! 2. The bodies are sorted by cell, and those near each other are linked.
//! 3. A body that was already pressed into another gives up some of its move.
//! 4. For a few rounds, linked pairs are pushed apart, and each body's push goes through the resolver.
//!
//! The sorted bodies are cut into chunks. Pairs inside a chunk are handled in parallel with other
//! chunks, then the few across two chunks on one thread, so the order never depends on the threads.

use glam::Vec2;

use super::broad_phase::links::{GROWTH, InnerLink, Links, OuterLink};
use super::broad_phase::sorted::{Disc, Sorted};
use super::solids::Solids;
use super::solids::moves::{BLOCK, Kind, Moves};
use super::solver::Solver;
use super::solver::bearing::Bearing;
use super::solver::restraint::Restraint;
use super::workers::{at_least, bytes, chunk_len, fit};
use super::{Step, Watch};
use crate::pairs::ordered;
use crate::{Body, Neighbour, Resolver, Status, World};

/// How often in a step each pair is pushed apart, and the walls answer.
const ROUNDS: usize = 3;

/// Further rounds, for the pairs that are still far into each other.
const FIRMING_ROUNDS: usize = 2;

/// The bodies that are checked for a push at once, a bit for each.
const SCAN: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Separation {
    solids: Solids,
    sorted: Sorted,
    restraints: Vec<Restraint>,
    /// Empty for a crowd of one weight.
    bearings: Vec<Bearing>,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    links: Links,
    found: Vec<Neighbour>,
}

/// One chunk of the sorted bodies.
struct Part<'a> {
    model: Option<Body>,
    bodies: &'a [Body],
    positions: &'a mut [Vec2],
    discs: &'a mut [Disc],
    restraints: &'a mut [Restraint],
    bearings: &'a mut [Bearing],
    indices: &'a [u32],
    chunk: &'a mut Chunk,
}

impl Separation {
    pub fn step(
        &mut self,
        step: Step<'_>,
        bodies: &mut [Body],
        statuses: &mut [Status],
        mut watch: Option<Watch<'_, '_>>,
    ) {
        self.sorted.plan(step.workers, bodies, GROWTH);
        if self.sorted.has_immovables {
            self.solids.move_immovables(step, bodies, statuses, &mut watch);
        }
        if let Some(watch) = watch {
            self.solids.watch(step, bodies, watch);
        }
        self.sorted.move_and_sort(step, &self.solids, bodies, statuses);
        if self.sorted.is_plain {
            self.link::<true>(step);
            self.solve::<true>(step);
        } else {
            self.link::<false>(step);
            self.solve::<false>(step);
        }
        self.sorted.write_back(step.workers, bodies, statuses);
    }

    /// The rest of the broad phase, once the bodies are sorted.
    fn link<const PLAIN: bool>(&mut self, step: Step<'_>) {
        let count = self.sorted.positions.len();
        let len = chunk_len(count);
        fit(&mut self.restraints, count, Restraint::default);
        fit(&mut self.bearings, if self.sorted.has_weights { count } else { 0 }, Bearing::default);
        let chunks = at_least(&mut self.chunks, count.div_ceil(len));
        let jobs = chunks.iter_mut().zip(self.restraints.chunks_mut(len)).enumerate();
        step.workers.each(jobs, |_, (rank, (chunk, restraints))| {
            chunk.links.find::<PLAIN>(&self.sorted, rank * len..rank * len + restraints.len());
            restraints.fill(Restraint::default());
        });
    }

    fn solve<const PLAIN: bool>(&mut self, step: Step<'_>) {
        let world = step.world;
        self.each_outer::<PLAIN>(|solver, links| solver.restrain(links));
        // A chunk finishes one round and begins the next while it is in the cache.
        for round in 0..=ROUNDS + FIRMING_ROUNDS {
            let (is_pushing, is_last) = (round < ROUNDS, round == ROUNDS + FIRMING_ROUNDS);
            self.each_part(step, |resolver, solids, mut part| {
                if round == 0 {
                    part.restrain::<PLAIN>();
                } else {
                    part.settle(world, resolver, solids);
                }
                let (mut solver, links) = part.solver::<PLAIN>();
                if solver.has_weights() && (1..ROUNDS).contains(&round) {
                    solver.brace(links);
                }
                if is_pushing {
                    solver.push_apart(links);
                } else if !is_last {
                    solver.firm_up(links);
                }
            });
            if is_pushing {
                self.each_outer::<PLAIN>(|solver, links| solver.push_apart(links));
            } else if !is_last {
                self.each_outer::<PLAIN>(|solver, links| solver.firm_up(links));
            }
        }
    }

    fn each_outer<const PLAIN: bool>(
        &mut self,
        work: impl Fn(&mut Solver<'_, PLAIN>, &mut [OuterLink]),
    ) {
        let Sorted { bodies, positions, discs, .. } = &mut self.sorted;
        let mut solver = Solver {
            bodies,
            positions,
            discs,
            restraints: &mut self.restraints,
            bearings: &mut self.bearings,
        };
        self.chunks.iter_mut().for_each(|chunk| work(&mut solver, &mut chunk.links.outer));
    }

    fn each_part(
        &mut self,
        step: Step<'_>,
        work: impl Fn(&dyn Resolver, &Solids, Part<'_>) + Sync,
    ) {
        let Sorted { model, bodies, positions, discs, indices, .. } = &mut self.sorted;
        let (len, model) = (chunk_len(positions.len()), *model);
        let mut bearings = self.bearings.chunks_mut(len);
        let parts = (positions.chunks_mut(len).zip(discs.chunks_mut(len)))
            .zip(self.restraints.chunks_mut(len).zip(indices.chunks(len)))
            .zip(self.chunks.iter_mut().enumerate())
            .map(|(((positions, discs), (restraints, indices)), (rank, chunk))| {
                let bodies = bodies.get(rank * len..).unwrap_or_default();
                let bearings = bearings.next().unwrap_or_default();
                Part { model, bearings, bodies, positions, discs, restraints, indices, chunk }
            });
        step.workers.each(parts, |resolver, part| work(resolver, &self.solids, part));
    }

    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    /// Forgets the last step.
    pub fn clear(&mut self) {
        self.solids.clear();
        self.chunks.iter_mut().for_each(|chunk| chunk.links.clear());
    }

    pub fn touching(&self) -> impl Iterator<Item = (usize, usize)> {
        let index = |slot: usize| self.sorted.indices[slot] as usize;
        let slots = self.chunks.iter().flat_map(|chunk| chunk.links.touching());
        slots.map(move |(a, b)| ordered(index(a), index(b)))
    }

    pub fn memory(&self) -> usize {
        let of_chunk = |chunk: &Chunk| chunk.links.memory() + bytes(&chunk.found);
        let chunks = bytes(&self.chunks) + self.chunks.iter().map(of_chunk).sum::<usize>();
        self.solids.memory()
            + self.sorted.memory()
            + bytes(&self.restraints)
            + bytes(&self.bearings)
            + chunks
    }
}

impl Part<'_> {
    fn solver<const PLAIN: bool>(&mut self) -> (Solver<'_, PLAIN>, &mut [InnerLink]) {
        let Part { bearings, bodies, positions, discs, restraints, chunk, .. } = self;
        (Solver { bodies, positions, discs, restraints, bearings }, chunk.links.inner())
    }

    fn restrain<const PLAIN: bool>(&mut self) {
        let (mut solver, links) = self.solver::<PLAIN>();
        solver.restrain(links);
        for ((bearing, start), disc) in
            self.bearings.iter_mut().zip(&*self.positions).zip(&*self.discs)
        {
            *bearing = Bearing::after(disc.centre - *start);
        }
        let bodies = self.positions.iter_mut().zip(&mut *self.discs);
        for ((position, disc), restraint) in bodies.zip(&mut *self.restraints) {
            restraint.apply(position, disc);
        }
    }

    /// Has the resolver move each pushed body towards its disc, and puts the disc where it ends.
    fn settle(&mut self, world: &World, resolver: &dyn Resolver, solids: &Solids) {
        let mut slots = [0_u16; BLOCK];
        let [mut moved, mut pushes] = [[Vec2::ZERO; BLOCK]; 2];
        self.bearings.iter_mut().for_each(|bearing| bearing.has_room = false);
        let mut next = 0;
        while next < self.positions.len() {
            let mut count = 0;
            while next < self.positions.len() && count + SCAN <= BLOCK {
                let scanned = next..self.positions.len().min(next + SCAN);
                let pairs = self.discs[scanned.clone()].iter().zip(&self.positions[scanned]);
                let mut pushed = pairs.rev().fold(0_u64, |bits, (disc, position)| {
                    bits << 1 | u64::from(bits_of(disc.centre) != bits_of(*position))
                });
                while pushed != 0 {
                    let slot = next + pushed.trailing_zeros() as usize;
                    (slots[count], moved[count]) = (slot as u16, self.positions[slot]);
                    pushes[count] =
                        self.restraints[slot].limit(self.discs[slot].centre - moved[count]);
                    (count, pushed) = (count + 1, pushed & (pushed - 1));
                }
                next += SCAN;
            }
            let slot = |rank: usize| usize::from(slots[rank]);
            let block = Moves {
                positions: &mut moved[..count],
                motions: &pushes[..count],
                kind: Kind::Pushes,
                model: self.model,
                member: |rank| (self.indices[slot(rank)] as usize, self.bodies[slot(rank)]),
            };
            block.run(world, resolver, solids, &mut self.chunk.found);
            for (rank, &end) in moved[..count].iter().enumerate() {
                if let Some(bearing) = self.bearings.get_mut(slot(rank)) {
                    let limit_squared = self.restraints[slot(rank)].pace_squared();
                    bearing.note_push(
                        pushes[rank],
                        end - self.positions[slot(rank)],
                        limit_squared,
                    );
                }
                (self.positions[slot(rank)], self.discs[slot(rank)].centre) = (end, end);
            }
        }
    }
}

/// Quicker to compare than floats. Telling 0 from -0 costs only a push of no length.
#[inline(always)]
fn bits_of(point: Vec2) -> u64 {
    u64::from(point.x.to_bits()) | u64::from(point.y.to_bits()) << 32
}
