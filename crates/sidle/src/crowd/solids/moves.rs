//! Moving many bodies through the resolver at once.
//!
//! A batch is far quicker than single moves, but knows nothing of immovable bodies. So a short move
//! that stays in front of the tangents to those near it goes in the batch all the same, and is made
//! again among them only if a wall has turned it across one. A resolver that makes detours may
//! follow a surface that it is leaving, and is always shown them.

use glam::Vec2;
use smallvec::SmallVec;

use super::Solids;
use crate::crowd::neighbours::USUAL_NEIGHBOURS;
use crate::pairs::separation;
use crate::{Batch, Body, Move, Neighbour, Outcome, Resolver, Status, World};

/// The bodies handed to the resolver at once: few enough to stay in the first-level cache.
pub const BLOCK: usize = 256;

/// A batch rejects this motion, and so leaves the body as it is.
const NO_MOVE: Vec2 = Vec2::NAN;

/// Up to [`BLOCK`] bodies to move.
pub struct Moves<'a, F> {
    pub positions: &'a mut [Vec2],
    pub motions: &'a [Vec2],
    pub kind: Kind<'a>,
    /// What all are but for their positions, if they are alike and movable.
    pub model: Option<Body>,
    /// Otherwise, gives each one's place in the caller's slice, and all of it but its position.
    pub member: F,
}

pub enum Kind<'a> {
    /// What the game asked for, with a status for each.
    OwnMoves(&'a mut [Status]),
    /// What the solver asked for, which may be trimmed.
    Pushes,
}

/// A line that has an immovable body behind it, as one body of the block sees it.
#[derive(Clone, Copy)]
struct Tangent {
    rank: usize,
    normal: Vec2,
    /// How far the body may move towards it, the world's slop included.
    room: f32,
}

type Tangents = SmallVec<[Tangent; 4 * BLOCK]>;

impl<F: Fn(usize) -> (usize, Body)> Moves<'_, F> {
    /// An immovable body is put where it has already moved to.
    #[inline]
    pub fn run(
        mut self,
        world: &World,
        resolver: &dyn Resolver,
        solids: &Solids,
        found: &mut Vec<Neighbour>,
    ) {
        if let Some(model) = self.model {
            let batch = Batch::of_positions(world, model, self.positions, self.motions);
            return resolver.resolve_batch(&mut batch.with_statuses(self.kind.statuses()));
        }
        let mut bodies = SmallVec::<[Body; BLOCK]>::new();
        bodies.extend((0..self.positions.len()).map(|rank| self.body(rank)));
        if solids.has_immovables() {
            self.run_among_immovables(world, resolver, solids, &mut bodies, found);
        } else {
            let batch = Batch::of_bodies(world, &mut bodies, self.motions);
            resolver.resolve_batch(&mut batch.with_statuses(self.kind.statuses()));
        }
        self.positions
            .iter_mut()
            .zip(&bodies)
            .for_each(|(position, body)| *position = body.position);
    }

    #[inline(never)]
    fn run_among_immovables(
        &mut self,
        world: &World,
        resolver: &dyn Resolver,
        solids: &Solids,
        bodies: &mut [Body],
        found: &mut Vec<Neighbour>,
    ) {
        found.reserve(USUAL_NEIGHBOURS);
        let (mut batched, mut tangents) = ([NO_MOVE; BLOCK], Tangents::new());
        for (rank, body) in bodies.iter_mut().enumerate() {
            let request = self.request(world, rank);
            if body.is_immovable() {
                body.position = solids.position_of(request.index()).unwrap_or(body.position);
                continue;
            }
            solids.search(resolver, request, found);
            if found.is_empty() {
                batched[rank] = request.motion();
            } else if resolver.detour(&request) == 0.0
                && let Some(motion) = self.clear_motion(rank, request, found, &mut tangents)
            {
                batched[rank] = motion;
            } else {
                body.position = self.note(rank, solids.move_among_found(resolver, request, found));
            }
        }
        let batched = &batched[..bodies.len()];
        resolver.resolve_batch(
            &mut Batch::of_bodies(world, bodies, batched).with_statuses(self.kind.statuses()),
        );
        for of_one in tangents.chunk_by(|a, b| a.rank == b.rank) {
            let rank = of_one[0].rank;
            let moved = bodies[rank].position - self.positions[rank];
            if !of_one.iter().all(|tangent| tangent.allows(moved)) {
                let request = self.request(world, rank);
                solids.search(resolver, request, found);
                bodies[rank].position =
                    self.note(rank, solids.move_among_found(resolver, request, found));
            }
        }
    }

    /// The motion for the batch, if the move is short and keeps in front of all its tangents.
    #[inline]
    fn clear_motion(
        &self,
        rank: usize,
        request: Move<'_>,
        near: &[Neighbour],
        tangents: &mut Tangents,
    ) -> Option<Vec2> {
        let (own, start, mut motion) = (request.shape(), request.position(), request.motion());
        let is_short = motion.abs().element_sum() < own.half_size().min_element();
        if !is_short || tangents.len() + near.len() > tangents.inline_size() {
            return None;
        }
        let (slop, first) =
            (request.world.tolerance_at(start.as_dvec2()).slop as f32, tangents.len());
        for Neighbour { body, .. } in near {
            let gap = separation(own, start, body.shape(), body.position);
            let (distance, normal) = (gap.distance as f32, gap.normal.as_vec2());
            if matches!(self.kind, Kind::Pushes) {
                motion -= normal * (distance + motion.dot(normal)).min(0.0);
            }
            tangents.push(Tangent { rank, normal, room: distance + slop });
        }
        let is_clear = tangents[first..].iter().all(|it| it.room >= 0.0 && it.allows(motion));
        if !is_clear {
            tangents.truncate(first);
        }
        is_clear.then_some(motion)
    }

    #[inline]
    fn body(&self, rank: usize) -> Body {
        (self.member)(rank).1.with_position(self.positions[rank])
    }

    #[inline]
    fn request<'w>(&self, world: &'w World, rank: usize) -> Move<'w> {
        Move::new(world, self.body(rank), self.motions[rank]).among((self.member)(rank).0, &[])
    }

    /// Records a single move's status, and gives its end.
    fn note(&mut self, rank: usize, outcome: Outcome) -> Vec2 {
        if let Some(statuses) = self.kind.statuses() {
            statuses[rank] = outcome.status();
        }
        outcome.position()
    }
}

impl Kind<'_> {
    #[inline]
    fn statuses(&mut self) -> Option<&mut [Status]> {
        if let Self::OwnMoves(statuses) = self { Some(statuses) } else { None }
    }
}

impl Tangent {
    #[inline]
    fn allows(&self, motion: Vec2) -> bool {
        -motion.dot(self.normal) <= self.room
    }
}
