//! A resolver whose type is forgotten, but whose loops are not.

use std::sync::Arc;

use rayon::prelude::*;
use sidle::{
    Batch, Body, Crowd, Crowding, Move, Outcome, Probe, Resolver, Shape, Status, Vec2, World,
};

use crate::external::{External, Relay};
use crate::{Error, Gait, Keys, SideView};

/// Bodies in one parallel task: enough to outweigh its overhead with the fastest resolver.
const TASK_BODIES: usize = 1024;

/// A resolver from the registry, built for one world by [`Choice::build`](crate::Choice::build).
///
/// It may hold an engine, so it stays on its thread. Build one on each: for all but the engines
/// that costs next to nothing.
pub struct Mover(Kind);

enum Kind {
    Shared(Arc<dyn SharedLoops>),
    Local(Box<dyn Loops>),
    External(Relay),
}

/// The loops over bodies, compiled for each resolver as they would be in a game, so that timing
/// them pays for one virtual call a step and not one a body.
trait Loops: Resolver {
    fn move_each(&self, world: &World, bodies: &mut [Body], motions: &[Vec2]) {
        for (body, &motion) in bodies.iter_mut().zip(motions) {
            body.position = world.move_body(self, *body, motion).position();
        }
    }

    fn walk_each(&self, world: &World, view: &SideView, seconds: f32, walkers: &mut [Walker]) {
        for Walker { body, keys, gait, motion } in walkers {
            *motion = gait.motion(view, *keys, seconds);
            let outcome = world.move_body(self, body.with_drop(keys.drop), *motion);
            body.position = outcome.position();
            gait.land(view, &outcome);
        }
    }

    fn step_crowd(&self, step: CrowdStep<'_>) -> Result<(), sidle::Error> {
        step.crowd.step(step.world, self, step.bodies, step.motions)
    }
}

trait SharedLoops: Loops + Send + Sync {
    fn par_step_crowd(&self, step: CrowdStep<'_>) -> Result<(), sidle::Error> {
        step.crowd.par_step(step.world, self, step.bodies, step.motions)
    }
}

impl<R: Resolver> Loops for R {}
impl<R: Resolver + Send + Sync> SharedLoops for R {}

/// A body in a side view.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub body: Body,
    pub keys: Keys,
    pub gait: Gait,
    /// What its last step asked for.
    pub motion: Vec2,
}

impl Walker {
    pub fn new(body: Body) -> Self {
        Self { body, keys: Keys::default(), gait: Gait::default(), motion: Vec2::ZERO }
    }
}

pub(crate) struct CrowdStep<'a> {
    pub crowd: &'a mut Crowd,
    pub world: &'a World,
    pub bodies: &'a mut [Body],
    pub motions: &'a [Vec2],
}

impl Mover {
    pub(crate) fn shared(resolver: Arc<impl Resolver + Send + Sync + 'static>) -> Self {
        Self(Kind::Shared(resolver))
    }

    pub(crate) fn local(resolver: impl Resolver + 'static) -> Self {
        Self(Kind::Local(Box::new(resolver)))
    }

    pub(crate) fn external(external: impl External + 'static) -> Self {
        Self(Kind::External(Relay::new(Box::new(external))))
    }

    pub(crate) fn as_relay(&self) -> Option<&Relay> {
        if let Kind::External(relay) = &self.0 { Some(relay) } else { None }
    }

    /// Fails if it is external code that has stopped answering. Its moves since then mean nothing.
    pub fn check(&self) -> Result<(), Error> {
        self.as_relay().map_or(Ok(()), Relay::check)
    }

    fn loops(&self) -> &dyn Loops {
        match &self.0 {
            Kind::Shared(resolver) => &**resolver,
            Kind::Local(resolver) => &**resolver,
            Kind::External(relay) => relay,
        }
    }

    /// The resolver for use on many threads at once, unless it is bound to this one.
    pub fn as_sync(&self) -> Option<&(dyn Resolver + Sync)> {
        match &self.0 {
            Kind::Shared(resolver) => Some(&**resolver),
            Kind::Local(_) | Kind::External(_) => None,
        }
    }

    /// Whether it can move a body of this shape.
    pub fn supports(&self, world: &World, shape: Shape) -> bool {
        let body = Body::new(world.bounds().centre(), shape);
        // External code has no way to refuse a shape, and is asked only for real moves.
        self.as_relay().is_some()
            || world.move_body(self, body, Vec2::ZERO).status() != Status::Unsupported
    }

    /// Moves bodies that ignore each other, by one [`World::move_body`] call each. This is the
    /// loop to time: it is compiled for the resolver's own type.
    ///
    /// # Panics
    /// If there is not one motion for each body.
    pub fn move_each(&self, world: &World, bodies: &mut [Body], motions: &[Vec2]) {
        assert_eq!(bodies.len(), motions.len(), "each body needs one motion");
        self.loops().move_each(world, bodies, motions);
    }

    /// [`move_each`](Self::move_each) on rayon's threads, if the resolver can leave this one.
    pub fn par_move_each(&self, world: &World, bodies: &mut [Body], motions: &[Vec2]) {
        let Kind::Shared(resolver) = &self.0 else { return self.move_each(world, bodies, motions) };
        assert_eq!(bodies.len(), motions.len(), "each body needs one motion");
        let task = task_size(bodies.len());
        (bodies.par_chunks_mut(task).zip(motions.par_chunks(task)))
            .for_each(|(bodies, motions)| resolver.move_each(world, bodies, motions));
    }

    /// [`move_each`](Self::move_each) for a side view, on rayon's threads if asked and able.
    pub(crate) fn walk_each(
        &self,
        world: &World,
        (view, seconds): (&SideView, f32),
        walkers: &mut [Walker],
        is_parallel: bool,
    ) {
        match &self.0 {
            Kind::Shared(resolver) if is_parallel => walkers
                .par_chunks_mut(task_size(walkers.len()))
                .for_each(|walkers| resolver.walk_each(world, view, seconds, walkers)),
            _ => self.loops().walk_each(world, view, seconds, walkers),
        }
    }

    pub(crate) fn step_crowd(
        &self,
        step: CrowdStep<'_>,
        is_parallel: bool,
    ) -> Result<(), sidle::Error> {
        match &self.0 {
            Kind::Shared(resolver) if is_parallel => resolver.par_step_crowd(step),
            _ => self.loops().step_crowd(step),
        }
    }
}

/// A slow resolver is given few bodies, and those must still reach every thread.
fn task_size(bodies: usize) -> usize {
    (bodies / (4 * rayon::current_num_threads())).clamp(1, TASK_BODIES)
}

impl Resolver for Mover {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        self.loops().resolve(request, probe)
    }

    fn resolve_batch(&self, batch: &mut Batch<'_>) {
        self.loops().resolve_batch(batch);
    }

    fn detour(&self, request: &Move<'_>) -> f32 {
        self.loops().detour(request)
    }

    fn only_slides(&self) -> bool {
        self.loops().only_slides()
    }

    fn crowding(&self) -> Crowding {
        self.loops().crowding()
    }
}

impl std::fmt::Debug for Mover {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mover").field("is_sync", &self.as_sync().is_some()).finish()
    }
}
