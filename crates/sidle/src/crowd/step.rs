//! The step in which the crowd keeps the bodies apart, and the resolver keeps them out of the walls.
//!
//! 1. Each body makes its own move, through the resolver.
//! 2. The bodies are sorted by cell, and those near each other are linked.
//! 3. A body that was already pressed into another gives up some of its move.
//! 4. For a few rounds, linked pairs are pushed apart, and the walls answer each body's push.
//!
//! The sorted bodies are cut into chunks. Pairs inside a chunk are handled in parallel with other
//! chunks, then the few across two chunks on one thread, so the order never depends on the threads.

use glam::Vec2;

use super::broad_phase::links::{Bundle, Links};
use super::broad_phase::search::find_links;
use super::broad_phase::sorted::{Slots, Sorted};
use super::solids::Solids;
use super::solids::guards::Guards;
use super::solids::settle::Part;
use super::solver::bearing::Bearing;
use super::solver::restraint::Restraint;
use super::solver::shock::Rows;
use super::solver::{Round, Solver};
use super::workers::{at_least, bytes, chunk_len, fit};
use super::{Step, Watch};
use crate::pairs::ordered;
use crate::{Body, Neighbour, Status};

/// In each of these, the pairs are pushed apart and the walls answer.
const ROUNDS: [Round; 5] =
    [Round::First, Round::Later, Round::Later, Round::Firming, Round::Firming];

#[derive(Clone, Debug, Default)]
pub(super) struct Separation {
    solids: Solids,
    guards: Guards,
    sorted: Sorted,
    /// By slot, up to a multiple of eight. See [`Solver`].
    restraints: Vec<Restraint>,
    drives: Vec<Vec2>,
    bearings: Vec<Bearing>,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    links: Links,
    rows: Rows,
    found: Vec<Neighbour>,
}

impl Separation {
    pub fn step(
        &mut self,
        step: Step<'_>,
        bodies: &mut [Body],
        statuses: &mut [Status],
        mut watch: Option<Watch<'_, '_>>,
    ) {
        let survey = self.sorted.plan(step.workers, bodies);
        if survey.has_immovables {
            self.solids.move_immovables(step, bodies, statuses, &mut watch);
        }
        if let Some(watch) = watch {
            self.solids.watch(step, bodies, watch);
        }
        self.sorted.move_and_sort(step, &self.solids, bodies, statuses);
        self.link(step);
        self.guards.post(step, &self.solids, &mut self.sorted, bodies, statuses);
        self.solve(step, bodies, survey.has_weights());
        self.sorted.write_back(step, bodies, statuses);
    }

    /// The rest of the broad phase, once the bodies are sorted.
    fn link(&mut self, step: Step<'_>) {
        let (sorted, count) = (&self.sorted, self.sorted.slots.count());
        let len = chunk_len(count);
        fit(&mut self.restraints, count.next_multiple_of(8), Restraint::default);
        let chunks = at_least(&mut self.chunks, count.div_ceil(len));
        let jobs = chunks.iter_mut().zip(self.restraints.chunks_mut(len)).enumerate();
        step.workers.each(jobs, |_, (rank, (Chunk { links, .. }, restraints))| {
            find_links(sorted, rank * len..count.min((rank + 1) * len), links);
            restraints.fill(Restraint::default());
        });
    }

    fn solve(&mut self, step: Step<'_>, bodies: &[Body], has_weights: bool) {
        let count = self.restraints.len();
        fit(&mut self.drives, count, Vec2::default);
        self.bearings.clear();
        fit(&mut self.bearings, if has_weights { count } else { 0 }, Bearing::default);

        self.each_outer(|solver, bundles| solver.restrain(bundles));
        // A chunk finishes one round and begins the next while it is in the cache.
        for round in ROUNDS {
            self.each_part(step, bodies, |mut part, links, rows| {
                if round == Round::First {
                    part.solver.restrain(&mut links.inner);
                    part.solver.retreat();
                } else {
                    part.settle();
                }
                match round {
                    Round::First if has_weights => {
                        rows.rebuild(links.list(), part.solver.forms.len())
                    }
                    Round::Later if has_weights => part.solver.brace(rows),
                    _ => {}
                }
                part.solver.push_apart(&mut links.inner, round);
            });
            self.each_outer(|solver, bundles| solver.push_apart(bundles, round));
        }
        self.each_part(step, bodies, |mut part, _, _| part.settle());
    }

    fn each_outer(&mut self, work: impl Fn(&mut Solver<'_>, &mut [Bundle])) {
        let Self { sorted, restraints, drives, bearings, chunks, .. } = self;
        let Slots { positions, centres, forms, mobilities, filters, .. } = &mut sorted.slots;
        let mut solver =
            Solver { positions, centres, forms, mobilities, filters, restraints, drives, bearings };
        chunks.iter_mut().for_each(|chunk| work(&mut solver, &mut chunk.links.outer));
    }

    fn each_part(
        &mut self,
        Step { world, workers, .. }: Step<'_>,
        bodies: &[Body],
        work: impl Fn(Part<'_>, &mut Links, &mut Rows) + Sync,
    ) {
        let Self { solids, guards, sorted, restraints, drives, bearings, chunks } = self;
        let Slots { indices, positions, centres, forms, mobilities, filters } = &mut sorted.slots;
        let len = chunk_len(indices.len());
        let mut rest =
            Solver { positions, centres, forms, mobilities, filters, restraints, drives, bearings };
        let mut leeways = guards.leeways.chunks_mut(len);
        let parts = indices.chunks(len).zip(chunks).enumerate().map(|(rank, (indices, chunk))| {
            let solver = rest.take(indices.len().next_multiple_of(8));
            (rank * len, indices, solver, leeways.next().unwrap_or_default(), chunk)
        });
        let list = &guards.list;
        workers.each(parts, |resolver, (first_slot, indices, solver, leeways, chunk)| {
            let guards = Guards::within(list, first_slot..first_slot + len);
            let Chunk { links, rows, found } = chunk;
            let part = Part {
                world,
                resolver,
                solids,
                bodies,
                indices,
                first_slot,
                guards,
                leeways,
                found,
                solver,
            };
            work(part, links, rows);
        });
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
        let index = |slot: usize| self.sorted.slots.indices[slot] as usize;
        let slots = self.chunks.iter().flat_map(|chunk| chunk.links.touching());
        slots.map(move |(a, b)| ordered(index(a), index(b)))
    }

    pub fn memory(&self) -> usize {
        let of_chunk =
            |chunk: &Chunk| chunk.links.memory() + chunk.rows.memory() + bytes(&chunk.found);
        let chunks = bytes(&self.chunks) + self.chunks.iter().map(of_chunk).sum::<usize>();
        let by_slot = bytes(&self.restraints) + bytes(&self.drives) + bytes(&self.bearings);
        self.solids.memory() + self.guards.memory() + self.sorted.memory() + by_slot + chunks
    }
}
