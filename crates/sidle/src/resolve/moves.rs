//! The calls that move bodies.

use glam::Vec2;
#[cfg(feature = "rayon")]
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::cast::report_triggers;
use crate::{
    Batch, Body, Contact, Error, Move, ObstacleId, Outcome, Probe, Resolver, Status, World,
};

/// Bodies in one parallel task: enough to outweigh its overhead with the fastest resolver.
#[cfg(feature = "rayon")]
const TASK_BODIES: usize = 1024;

/// Moving bodies. These calls keep bodies out of the world's obstacles, not out of each other.
impl World {
    /// Where `body` ends when it tries to move by `motion`.
    ///
    /// A position or motion that is not finite is [rejected](crate::Status::Rejected) before the
    /// resolver sees it, and the body stays put.
    #[inline(always)]
    #[must_use = "the body is not changed: store the outcome's position in it"]
    pub fn move_body<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        motion: impl Into<Vec2>,
    ) -> Outcome {
        Move::new(self, body, motion.into()).run(resolver, &mut Probe::off())
    }

    /// [`move_body`](Self::move_body), passing through the `ignored` obstacles. So a block that is a
    /// shape to everyone else can be moved as a body, without meeting itself.
    ///
    /// ```
    /// use sidle::{Body, Convex, Material, ObstacleId, Sweep, World};
    ///
    /// let mut world = World::from_rows(["....#"])?;
    /// let id = world.add_shape(Convex::rect_between([1.0, 0.0], [2.0, 1.0])?, Material::SOLID)?;
    /// let block = Body::rect([1.5, 0.5], [1.0, 1.0])?;
    /// let own = [ObstacleId::Shape(id)];
    /// let end = world.move_body_ignoring(&Sweep::new(), block, [9.0, 0.0], &own).position();
    /// world.move_shape(id, end - block.position)?;
    /// assert_eq!(end.x, 3.5);
    /// # Ok::<(), sidle::Error>(())
    /// ```
    #[must_use = "the body is not changed: store the outcome's position in it"]
    pub fn move_body_ignoring<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        motion: impl Into<Vec2>,
        ignored: &[ObstacleId],
    ) -> Outcome {
        Move::new(self, body, motion.into()).ignoring(ignored).run(resolver, &mut Probe::off())
    }

    /// [`move_body`](Self::move_body), passing each [`Contact`] to `on_contact`: first what blocked
    /// the body, then the triggers that it entered, each in the order met.
    ///
    /// A trigger is entered when the body did not overlap it at the start and does at any point of
    /// its path, however long the move. Each tile is a trigger of its own.
    ///
    /// ```
    /// use sidle::{Body, Material, ObstacleId, Sweep, World};
    ///
    /// let mut world = World::from_rows([".......#"])?;
    /// world.set_tile([3, 0], Material::TRIGGER)?;
    /// let mut met = Vec::new();
    /// let body = Body::circle([0.5, 0.5], 0.4)?;
    /// let _ = world.move_body_with_contacts(&Sweep::new(), body, [50.0, 0.0], |contact| {
    ///     met.push((contact.obstacle, contact.is_trigger));
    /// });
    /// let tile = |column| ObstacleId::Tile([column, 0].into());
    /// assert_eq!(met, [(tile(7), false), (tile(3), true)]);
    /// # Ok::<(), sidle::Error>(())
    /// ```
    #[must_use = "the body is not changed: store the outcome's position in it"]
    pub fn move_body_with_contacts<R: Resolver + ?Sized>(
        &self,
        resolver: &R,
        body: Body,
        motion: impl Into<Vec2>,
        mut on_contact: impl FnMut(Contact),
    ) -> Outcome {
        let mut path = SmallVec::<[Vec2; 32]>::from_slice(&[body.position]);
        let mut on_waypoint = |point| path.push(point);
        let mut probe = Probe::off().with_contacts(&mut on_contact);
        let has_triggers = self.has_triggers();
        if has_triggers {
            probe.on_waypoint = Some(&mut on_waypoint);
        }
        let outcome = self.move_body_probed(resolver, body, motion, &mut probe);
        if has_triggers && outcome.status() != Status::Rejected {
            path.push(outcome.position());
            report_triggers(self, body, &path, &mut on_contact);
        }
        outcome
    }

    /// [`move_body`](Self::move_body), reporting to a [`Probe`]: the call for tools that show how a
    /// resolver decided.
    #[must_use = "the body is not changed: store the outcome's position in it"]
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
