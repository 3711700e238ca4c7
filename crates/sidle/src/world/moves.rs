//! The calls that move bodies.

use glam::Vec2;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::{Batch, Body, Error, Move, Outcome, Probe, Resolver, World};

/// Bodies in one parallel task: enough to outweigh its overhead with the fastest resolver.
#[cfg(feature = "rayon")]
const TASK_BODIES: usize = 1024;

/// Moving bodies. These calls keep bodies out of the world's obstacles, not out of each other.
impl World {
    /// Where `body` ends when it tries to move by `motion`.
    ///
    /// A position or motion that is not finite is [rejected](crate::Status::Rejected) before the
    /// resolver sees it, and the body stays put.
    #[inline]
    pub fn move_body<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        motion: impl Into<Vec2>,
    ) -> Outcome {
        Move::new(self, body, motion.into()).run(resolver, &mut Probe::off())
    }

    /// [`move_body`](Self::move_body), reporting to a [`Probe`]: the call for tools that show how a
    /// resolver decided.
    pub fn move_body_probed<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        motion: impl Into<Vec2>,
        probe: &mut Probe<'_>,
    ) -> Outcome {
        Move::new(self, body, motion.into()).run(resolver, probe)
    }

    /// Moves each body by its own motion.
    pub fn move_bodies<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        Error::require_one_motion_each(bodies.len(), motions.len())?;
        resolver.resolve_batch(&mut Batch::of_bodies(self, bodies, motions));
        Ok(())
    }

    /// Moves many copies of `body`, one from each of `positions`: the fastest call there is.
    /// The body gives the shape and the mask; its own position is not used.
    pub fn move_positions<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        positions: &mut [Vec2],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        Error::require_one_motion_each(positions.len(), motions.len())?;
        resolver.resolve_batch(&mut Batch::of_positions(self, body, positions, motions));
        Ok(())
    }

    /// [`move_bodies`](Self::move_bodies) on rayon's threads, with the same result to the bit.
    #[cfg(feature = "rayon")]
    pub fn par_move_bodies<R: Resolver + Sync + ?Sized>(
        &self,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        Error::require_one_motion_each(bodies.len(), motions.len())?;
        (bodies.par_chunks_mut(TASK_BODIES).zip(motions.par_chunks(TASK_BODIES)))
            .try_for_each(|(bodies, motions)| self.move_bodies(resolver, bodies, motions))
    }

    /// [`move_positions`](Self::move_positions) on rayon's threads, with the same result to the bit.
    #[cfg(feature = "rayon")]
    pub fn par_move_positions<R: Resolver + Sync + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        positions: &mut [Vec2],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        Error::require_one_motion_each(positions.len(), motions.len())?;
        (positions.par_chunks_mut(TASK_BODIES).zip(motions.par_chunks(TASK_BODIES))).try_for_each(
            |(positions, motions)| self.move_positions(resolver, body, positions, motions),
        )
    }
}
