//! The moves that the game asked for.
//!
//! A batch is far quicker than single moves, but knows nothing of immovable bodies. A short move goes
//! in it all the same, and the [guards](super::guards) put right the few that ran into one.

use glam::Vec2;

use super::{PATH_PER_MOTION, Solids, path_of};
use crate::crowd::differs;
use crate::crowd::neighbours::USUAL_NEIGHBOURS;
use crate::{Batch, Body, Move, Neighbour, Probe, Resolver, Status, World};

/// The bodies handed to the resolver at once: few enough to stay in the first-level cache.
const BLOCK: usize = 256;

/// A batch rejects this motion, and so leaves the body as it is.
const NO_MOVE: Vec2 = Vec2::NAN;

/// Those of some bodies that lie side by side in the caller's slice.
#[derive(Clone, Copy)]
pub struct OwnMoves<'a> {
    pub world: &'a World,
    pub resolver: &'a dyn Resolver,
    pub solids: &'a Solids,
    /// The index of the first body.
    pub first: usize,
    pub motions: &'a [Vec2],
}

impl OwnMoves<'_> {
    /// Moves the bodies, and notes where they started.
    pub fn make(
        self,
        bodies: &mut [Body],
        starts: &mut [Vec2],
        statuses: &mut [Status],
        found: &mut Vec<Neighbour>,
    ) {
        let blocks = bodies.chunks_mut(BLOCK).zip(starts.chunks_mut(BLOCK));
        let blocks = blocks.zip(statuses.chunks_mut(BLOCK).zip(self.motions.chunks(BLOCK)));
        for (rank, ((bodies, starts), (statuses, motions))) in blocks.enumerate() {
            starts.iter_mut().zip(&*bodies).for_each(|(start, body)| *start = body.position);
            let block = Self { first: self.first + rank * BLOCK, motions, ..self };
            if self.solids.has_single_moves {
                block.make_among_immovables(bodies, statuses, found);
            } else {
                block.make_batch(bodies, motions, statuses);
            }
        }
    }

    fn make_batch(self, bodies: &mut [Body], motions: &[Vec2], statuses: &mut [Status]) {
        let mut batch = Batch::of_bodies(self.world, bodies, motions).with_statuses(statuses);
        self.resolver.resolve_batch(&mut batch);
    }

    /// An immovable body is put where it has already moved to.
    fn make_among_immovables(
        self,
        bodies: &mut [Body],
        statuses: &mut [Status],
        found: &mut Vec<Neighbour>,
    ) {
        let Self { world, resolver, solids, first, motions } = self;
        found.reserve(USUAL_NEIGHBOURS);
        let (only_slides, mut batched) = (resolver.only_slides(), [NO_MOVE; BLOCK]);
        for (rank, (body, &motion)) in bodies.iter_mut().zip(motions).enumerate() {
            let request = || Move::new(world, *body, motion).among(first + rank, &[]);
            let is_short = match only_slides {
                true => solids.is_short_slide(motion),
                false => request().is_valid() && path_of(resolver, &request()) <= solids.leeway,
            };
            if is_short & !(body.is_immovable() & differs(motion, Vec2::ZERO)) {
                batched[rank] = motion;
            } else if body.is_immovable() {
                body.position = solids.position_of(first + rank).unwrap_or(body.position);
            } else {
                let outcome = solids.move_one(resolver, request(), found, &mut Probe::off());
                (body.position, statuses[rank]) = (outcome.position(), outcome.status());
            }
        }
        self.make_batch(bodies, &batched[..motions.len()], statuses);
    }
}

impl Solids {
    /// Whether all of a slide's path is within the leeway of its end.
    #[inline]
    pub(super) fn is_short_slide(&self, motion: Vec2) -> bool {
        motion.length_squared() <= (self.leeway / PATH_PER_MOTION).powi(2)
    }
}
