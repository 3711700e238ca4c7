//! Stepping one body or a crowd under one resolver.

use std::ops::Range;

use sidle::{Body, Crowd, Outcome, Probe, Status, Vec2, World};

use crate::mover::CrowdStep;
use crate::{Choice, Error, Gait, Keys, Lifts, Mover, Ride};

/// An engine's own way to step a crowd: it keeps a copy of the world and of every body.
///
/// See [`Entry::with_own_crowd`](crate::Entry::with_own_crowd).
pub trait OwnCrowd {
    /// Asks each body to move by its motion, and writes where it ends into `bodies`.
    ///
    /// The bodies are those that it was built with, where its last step left them. There is one
    /// motion for each, and all are finite.
    fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error>;

    /// Puts one body somewhere else between steps, and says whether it could. If not, the crowd is
    /// built anew.
    #[doc(hidden)]
    fn place(&mut self, _index: usize, _body: &Body) -> bool {
        false
    }
}

/// One body, or a crowd, moving under one resolver.
///
/// It does not borrow the world. Pass the same one to every call, and call
/// [`set_world`](Self::set_world) after an edit, since an engine has a copy of its own.
pub struct Runner {
    choice: Choice,
    drive: Drive,
    bodies: Vec<Body>,
    statuses: Vec<Status>,
    gaits: Vec<Gait>,
    is_parallel: bool,
    has_right_of_way: bool,
}

enum Drive {
    Alone(Mover),
    Crowd(Mover, Box<Crowd>),
    Engine(EngineCrowd),
}

impl Runner {
    /// Builds the resolver for this world. Several bodies make a crowd.
    ///
    /// Fails with [`Error::Unsupported`] if the resolver cannot move one of the shapes.
    pub fn new(choice: &Choice, world: &World, bodies: Vec<Body>) -> Result<Self, Error> {
        Error::require_body_count(bodies.len())?;
        Ok(Self {
            choice: choice.clone(),
            drive: Drive::new(choice, world, &bodies)?,
            statuses: vec![Status::Clear; bodies.len()],
            gaits: vec![Gait::default(); bodies.len()],
            bodies,
            is_parallel: false,
            has_right_of_way: false,
        })
    }

    /// The same runner, stepping a crowd on rayon's threads if the resolver can. The result is the
    /// same to the bit.
    #[must_use]
    pub fn with_parallel(self, is_parallel: bool) -> Self {
        Self { is_parallel, ..self }
    }

    /// The same runner, with or without [right of way](Crowd::with_right_of_way) in its crowd. An
    /// engine's own crowd has none.
    #[must_use]
    pub fn with_right_of_way(mut self, is_on: bool) -> Self {
        self.has_right_of_way = is_on;
        self.renew_crowd();
        self
    }

    fn renew_crowd(&mut self) {
        if let Drive::Crowd(_, crowd) = &mut self.drive {
            **crowd = Crowd::new().with_right_of_way(self.has_right_of_way);
        }
    }

    /// Whether a step really runs on rayon's threads.
    pub fn is_parallel(&self) -> bool {
        self.is_parallel
            && matches!(&self.drive, Drive::Crowd(mover, _) if mover.as_sync().is_some())
    }

    pub(crate) fn crowd_memory(&self) -> Option<usize> {
        if let Drive::Crowd(_, crowd) = &self.drive { Some(crowd.memory()) } else { None }
    }

    /// The resolver and its settings.
    pub fn choice(&self) -> &Choice {
        &self.choice
    }

    /// The bodies, where the last step left them.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// How each body's last move went.
    pub fn statuses(&self) -> &[Status] {
        match &self.drive {
            Drive::Crowd(_, crowd) if crowd.statuses().len() == self.bodies.len() => {
                crowd.statuses()
            }
            _ => &self.statuses,
        }
    }

    /// Moves each body by its own motion.
    pub fn step(&mut self, world: &World, motions: &[Vec2]) -> Result<(), Error> {
        self.step_probed(world, motions, &mut Probe::off())
    }

    /// [`step`](Self::step), reporting the first body's move to a probe. An engine's crowd reports
    /// nothing, and a crowd that is listened to runs on one thread.
    pub fn step_probed(
        &mut self,
        world: &World,
        motions: &[Vec2],
        probe: &mut Probe<'_>,
    ) -> Result<(), Error> {
        self.advance(world, motions, probe).map(drop)
    }

    /// Moves each body as its keys and gravity ask, for a step of `seconds`, and gives the motions
    /// that this asked of the resolver. The side view is the [choice's](Choice::in_view).
    pub fn step_keys(
        &mut self,
        world: &World,
        keys: &[Keys],
        seconds: f32,
        probe: &mut Probe<'_>,
    ) -> Result<Vec<Vec2>, Error> {
        let view = self.choice.side_view().ok_or_else(|| Error::other("keys need a side view"))?;
        let (mut motions, starts) = (Vec::new(), self.bodies.clone());
        for ((body, gait), &keys) in self.bodies.iter_mut().zip(&mut self.gaits).zip(keys) {
            *body = body.with_drop(keys.drop);
            motions.push(gait.motion(&view, keys, seconds));
        }
        let outcome = self.advance(world, &motions, probe)?;
        for (index, gait) in self.gaits.iter_mut().enumerate() {
            let moved = self.bodies[index].position - starts[index].position;
            match &outcome {
                Some(outcome) => gait.land(&view, outcome),
                None => gait.land_in_crowd(motions[index], moved),
            }
        }
        Ok(motions)
    }

    /// Moves a stage's lifts through this time, with the bodies that they carry, push or crush.
    /// Make the next step in the world that it gives.
    pub fn ride(
        &mut self,
        world: &World,
        lifts: &Lifts,
        seconds: Range<f64>,
    ) -> Result<Ride, Error> {
        let ride = lifts.ride(world, &mut self.bodies, seconds)?;
        ride.crushed.iter().for_each(|&index| self.gaits[index] = Gait::default());
        if self.choice.entry().is_engine() {
            self.set_world(&ride.world)?;
        }
        Ok(ride)
    }

    /// Each body's velocity and footing in a side view.
    pub fn gaits(&self) -> &[Gait] {
        &self.gaits
    }

    /// Goes on from gaits that were saved. [`set_bodies`](Self::set_bodies) puts them all at rest.
    pub fn set_gaits(&mut self, gaits: &[Gait]) {
        self.gaits.iter_mut().zip(gaits).for_each(|(gait, saved)| *gait = *saved);
    }

    /// Says whether every body's steps from now on pass down through one-way edges.
    pub fn set_dropping(&mut self, is_dropping: bool) {
        self.bodies.iter_mut().for_each(|body| *body = body.with_drop(is_dropping));
    }

    /// Makes one step. A body that is alone has an outcome.
    fn advance(
        &mut self,
        world: &World,
        motions: &[Vec2],
        probe: &mut Probe<'_>,
    ) -> Result<Option<Outcome>, Error> {
        let bodies = &mut self.bodies[..];
        if bodies.len() != motions.len() {
            let (bodies, motions) = (bodies.len(), motions.len());
            return Err(sidle::Error::MotionCount { bodies, motions }.into());
        }
        match &mut self.drive {
            Drive::Alone(mover) => {
                let outcome = world.move_body_probed(mover, bodies[0], motions[0], probe);
                mover.check()?;
                bodies[0].position = outcome.position();
                self.statuses[0] = outcome.status();
                return Ok(Some(outcome));
            }
            Drive::Crowd(mover, crowd) if probe.is_on() => {
                crowd.step_probed(world, mover, bodies, motions, 0, probe)?;
                mover.check()?;
            }
            Drive::Crowd(mover, crowd) => {
                mover.step_crowd(CrowdStep { crowd, world, bodies, motions }, self.is_parallel)?;
                mover.check()?;
            }
            Drive::Engine(engine) => engine.step(world, bodies, motions, &mut self.statuses)?,
        }
        Ok(None)
    }

    /// Replaces the bodies. On an error nothing changes.
    pub fn set_bodies(&mut self, world: &World, bodies: &[Body]) -> Result<(), Error> {
        Error::require_body_count(bodies.len())?;
        // Copying a large world into an engine is slow, so keep the mover where it still serves.
        match &mut self.drive {
            Drive::Alone(mover) if bodies.len() == 1 => {
                require_support(&self.choice, mover, world, bodies)?;
            }
            Drive::Crowd(mover, _) if bodies.len() != 1 => {
                require_support(&self.choice, mover, world, bodies)?;
            }
            drive => *drive = Drive::new(&self.choice, world, bodies)?,
        }
        self.renew_crowd();
        bodies.clone_into(&mut self.bodies);
        self.statuses = vec![Status::Clear; bodies.len()];
        self.gaits = vec![Gait::default(); bodies.len()];
        Ok(())
    }

    /// Puts some of the bodies somewhere else, by index, as a game does that reuses them.
    pub(crate) fn place(
        &mut self,
        world: &World,
        places: impl Iterator<Item = (usize, Vec2)>,
    ) -> Result<(), Error> {
        let mut is_known = true;
        for (index, position) in places {
            self.bodies[index].position = position;
            if let Drive::Engine(engine) = &mut self.drive {
                is_known &= engine.own_crowd.place(index, &self.bodies[index]);
            }
        }
        if is_known { Ok(()) } else { self.set_world(world) }
    }

    /// Builds the resolver again, for another world or one that was edited.
    pub fn set_world(&mut self, world: &World) -> Result<(), Error> {
        self.drive = Drive::new(&self.choice, world, &self.bodies)?;
        self.renew_crowd();
        Ok(())
    }
}

impl std::fmt::Debug for Runner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner")
            .field("choice", &self.choice)
            .field("bodies", &self.bodies.len())
            .finish_non_exhaustive()
    }
}

impl Drive {
    fn new(choice: &Choice, world: &World, bodies: &[Body]) -> Result<Self, Error> {
        let is_alone = bodies.len() == 1;
        if !is_alone && let Some(own_crowd) = choice.build_own_crowd(world, bodies) {
            let own_crowd = own_crowd?;
            return Ok(Self::Engine(EngineCrowd { own_crowd, asked: vec![], targets: vec![] }));
        }
        let mover = choice.build(world)?;
        require_support(choice, &mover, world, bodies)?;
        Ok(if is_alone { Self::Alone(mover) } else { Self::Crowd(mover, Box::default()) })
    }
}

fn require_support(
    choice: &Choice,
    mover: &Mover,
    world: &World,
    bodies: &[Body],
) -> Result<(), Error> {
    let mut runs = bodies.chunk_by(|a, b| a.shape() == b.shape());
    if runs.all(|run| mover.supports(world, run[0].shape())) {
        Ok(())
    } else {
        Err(Error::Unsupported(choice.entry().id().into()))
    }
}

/// A [`OwnCrowd`], kept from bad motions and given the statuses that it does not report.
struct EngineCrowd {
    own_crowd: Box<dyn OwnCrowd>,
    asked: Vec<Vec2>,
    targets: Vec<Vec2>,
}

impl EngineCrowd {
    /// In tiles. An engine integrates a velocity, so even a free body arrives only nearly.
    const ARRIVED: f32 = 1e-3;

    fn step(
        &mut self,
        world: &World,
        bodies: &mut [Body],
        motions: &[Vec2],
        statuses: &mut [Status],
    ) -> Result<(), Error> {
        let finite = |&motion: &Vec2| if motion.is_finite() { motion } else { Vec2::ZERO };
        self.asked.clear();
        self.asked.extend(motions.iter().map(finite));
        self.targets.clear();
        self.targets.extend(bodies.iter().zip(motions).map(|(body, &step)| body.position + step));
        self.own_crowd.step(bodies, &self.asked)?;

        let near = Self::ARRIVED * world.tile_size().x;
        for ((status, body), target) in statuses.iter_mut().zip(bodies).zip(&self.targets) {
            *status = if !target.is_finite() {
                Status::Rejected
            } else if body.position.abs_diff_eq(*target, near) {
                Status::Clear
            } else {
                Status::Blocked
            };
        }
        Ok(())
    }
}
