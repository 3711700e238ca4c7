//! One resolver on one course.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sidle::{Body, Probe, Vec2};

use super::answers::{Answers, Overlaps, hash};
use super::door;
use super::pace::{LAP, ROUND, WARM_UP, checked_steps};
use super::plain_loop::PlainLoop;
use super::workload::{Call, Course};
use crate::mover::Walker;
use crate::{Choice, Error, Keys, Mover, Runner, SideView, bridge};

/// Bodies measured against the walls on each step. They take turns.
const SAMPLE: usize = 1_000;

/// One resolver running one [`Course`].
pub struct Trial {
    course: Course,
    drive: Drive,
    motions: Vec<Vec2>,
    /// In a side view, what makes the motions.
    keys: Vec<Keys>,
    step: u64,
    is_parallel: bool,
}

enum Drive {
    Each(Mover, Vec<Body>),
    Batch(Mover, Vec<Vec2>),
    Crowd(Box<Runner>),
    Walk(Mover, SideView, Vec<Walker>),
    Plain(PlainLoop, Vec<Vec2>),
}

impl Trial {
    /// Builds the resolver for the course. If `is_parallel`, and the resolver can, it runs on
    /// rayon's threads.
    pub fn new(course: &Course, choice: &Choice, is_parallel: bool) -> Result<Self, Error> {
        if course.workload.call == Call::Crowd {
            let choice = choice.clone().in_view(course.workload.view);
            let runner = Runner::new(&choice, &course.world, course.bodies.to_vec())?;
            let runner = runner
                .with_parallel(is_parallel)
                .with_right_of_way(course.workload.has_right_of_way);
            let is_parallel = runner.is_parallel();
            return Ok(Self::driven(course, Drive::Crowd(runner.into()), is_parallel));
        }
        Self::apart(course, choice, is_parallel)
    }

    /// [`new`](Self::new), with bodies that ignore each other.
    pub(super) fn apart(
        course: &Course,
        choice: &Choice,
        is_parallel: bool,
    ) -> Result<Self, Error> {
        let mover = course.mover(choice)?;
        let is_parallel = is_parallel && mover.as_sync().is_some();
        let drive = match (course.workload.call, course.workload.view) {
            (_, Some(view)) => Drive::Walk(mover, view, Vec::new()),
            (Call::Batch, _) => Drive::Batch(mover, Vec::new()),
            _ => Drive::Each(mover, Vec::new()),
        };
        Ok(Self::driven(course, drive, is_parallel))
    }

    pub(super) fn plain_loop(course: &Course) -> Self {
        let plain = PlainLoop::new(&course.world, course.bodies[0].shape().radius());
        Self::driven(course, Drive::Plain(plain, Vec::new()), false)
    }

    fn driven(course: &Course, drive: Drive, is_parallel: bool) -> Self {
        let motions = vec![Vec2::ZERO; course.bodies.len()];
        let keys = vec![Keys::default(); course.workload.view.map_or(0, |_| motions.len())];
        Self { course: course.clone(), drive, motions, keys, step: 0, is_parallel }
    }

    /// The number of bodies that each step moves.
    pub fn bodies(&self) -> usize {
        self.motions.len()
    }

    /// The bytes that its [`Crowd`](sidle::Crowd) holds, if it has one.
    pub fn crowd_memory(&self) -> Option<usize> {
        if let Drive::Crowd(runner) = &self.drive { runner.crowd_memory() } else { None }
    }

    /// Whether it runs on rayon's threads.
    pub fn is_parallel(&self) -> bool {
        self.is_parallel
    }

    /// Runs the workload and measures the answers: 300 steps, or for a crowd 90 after a warm-up of
    /// 60. `door` runs until its room is empty, for at most 60 seconds, and then starts again.
    ///
    /// Call it first, since the same steps give the same answers only from the start.
    pub fn check(&mut self) -> Result<Answers, Error> {
        let is_crowd = matches!(self.drive, Drive::Crowd(_));
        let is_door = self.course.workload.is_door();
        if is_crowd && !is_door {
            self.time(WARM_UP * ROUND)?;
        }
        let stride = self.bodies().div_ceil(SAMPLE);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let (mut asked, mut moved, mut penetration) = (0.0, 0.0, 0.0_f64);
        let mut overlaps = Overlaps::default();
        let mut exits_per_second = None;
        for step in 0..checked_steps(&self.course) {
            self.prepare()?;
            self.read_positions(&mut before);
            self.time(1)?;
            self.read_positions(&mut after);
            for index in (step as usize % stride..self.bodies()).step_by(stride) {
                let end = after[index];
                asked += self.motion(index).as_dvec2().length();
                moved += end.as_dvec2().distance(before[index].as_dvec2());
                let shape = bridge::shape(self.course.bodies[index].shape())?;
                let depth = self.course.scene.penetration(shape, bridge::point(end));
                penetration = penetration.max(depth);
            }
            if let Drive::Crowd(runner) = &self.drive {
                overlaps.add(runner.bodies());
            }
            if is_door {
                let exits =
                    after.iter().filter(|at| door::has_left(&self.course.world, **at)).count();
                exits_per_second =
                    Some(exits as f64 * self.course.workload.fps / (step + 1) as f64);
                if exits == after.len() {
                    break;
                }
            }
        }
        if is_door && let Drive::Crowd(runner) = &mut self.drive {
            runner.set_bodies(&self.course.world, &self.course.bodies)?;
            self.time(WARM_UP * ROUND)?;
        }
        let overlap = is_crowd.then(|| overlaps.summary());
        Ok(Answers {
            covered: moved / asked,
            penetration,
            overlap,
            exits_per_second,
            hash: hash(&after),
        })
    }

    /// Runs this many more steps, and gives the time spent in the resolver's calls alone.
    pub fn time(&mut self, steps: u64) -> Result<Duration, Error> {
        let (end, mut spent) = (self.step + steps, Duration::ZERO);
        while self.step < end {
            let stop = end.min(self.step + self.prepare()?);
            let start = Instant::now();
            for _ in self.step..stop {
                self.advance()?;
            }
            spent += start.elapsed();
            self.step = stop;
        }
        Ok(spent)
    }

    /// Deals new headings at the start of a round, and resets the bodies at the start of a lap.
    /// Says for how many steps the motions hold.
    fn prepare(&mut self) -> Result<u64, Error> {
        if let Drive::Crowd(runner) = &mut self.drive
            && self.course.has_goal()
        {
            self.course.steer(self.step, runner, &mut self.motions)?;
            return Ok(1);
        }
        if !self.step.is_multiple_of(ROUND) {
            return Ok(ROUND - self.step % ROUND);
        }
        let mut round = self.step / ROUND;
        if !matches!(self.drive, Drive::Crowd(_)) {
            round %= LAP;
        }
        self.course.workload.motions(round, &mut self.motions);
        self.course.workload.keys(round, &mut self.keys);
        match &mut self.drive {
            Drive::Walk(_, _, walkers) => {
                if round == 0 {
                    walkers.clear();
                    walkers.extend(self.course.bodies.iter().copied().map(Walker::new));
                }
                walkers.iter_mut().zip(&self.keys).for_each(|(walker, &keys)| walker.keys = keys);
            }
            Drive::Each(_, bodies) if round == 0 => self.course.bodies[..].clone_into(bodies),
            Drive::Batch(_, positions) | Drive::Plain(_, positions) if round == 0 => {
                copy_positions(&self.course.bodies, positions);
            }
            _ => {}
        }
        Ok(ROUND)
    }

    fn advance(&mut self) -> Result<(), Error> {
        let (world, motions) = (&*self.course.world, black_box(&self.motions[..]));
        let (body, seconds) = (self.course.bodies[0], self.course.workload.seconds());
        match &mut self.drive {
            Drive::Each(mover, bodies) if self.is_parallel => {
                mover.par_move_each(world, bodies, motions);
            }
            Drive::Each(mover, bodies) => mover.move_each(world, bodies, motions),
            Drive::Batch(mover, positions) => match mover.as_sync().filter(|_| self.is_parallel) {
                Some(resolver) => world.par_move_positions(resolver, body, positions, motions)?,
                None => world.move_positions(mover, body, positions, motions)?,
            },
            Drive::Walk(mover, view, walkers) => {
                mover.walk_each(world, (view, seconds), walkers, self.is_parallel);
            }
            Drive::Crowd(runner) if self.keys.is_empty() => runner.step(world, motions)?,
            Drive::Crowd(runner) => {
                self.motions = runner.step_keys(world, &self.keys, seconds, &mut Probe::off())?;
            }
            Drive::Plain(plain, positions) => plain.step(positions, motions),
        }
        Ok(())
    }

    /// What the last step asked of a body.
    pub(super) fn motion(&self, index: usize) -> Vec2 {
        match &self.drive {
            Drive::Walk(_, _, walkers) => walkers[index].motion,
            _ => self.motions[index],
        }
    }

    pub(super) fn is_dropping(&self, index: usize) -> bool {
        self.keys.get(index).is_some_and(|keys| keys.drop)
    }

    pub(super) fn read_positions(&self, into: &mut Vec<Vec2>) {
        match &self.drive {
            Drive::Walk(_, _, walkers) => {
                into.clear();
                into.extend(walkers.iter().map(|walker| walker.body.position));
            }
            Drive::Each(_, bodies) => copy_positions(bodies, into),
            Drive::Crowd(runner) => copy_positions(runner.bodies(), into),
            Drive::Batch(_, positions) | Drive::Plain(_, positions) => positions.clone_into(into),
        }
    }
}

fn copy_positions(bodies: &[Body], into: &mut Vec<Vec2>) {
    into.clear();
    into.extend(bodies.iter().map(|body| body.position));
}

impl std::fmt::Debug for Trial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trial")
            .field("workload", &self.course.workload.name())
            .field("step", &self.step)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Registry;
    use crate::bench::Workload;

    #[test]
    fn the_plain_loop_is_the_method_of_clamp_circle() {
        let course = Workload::named("walk").unwrap().with_bodies(200).course().unwrap();
        let choice = Registry::builtin().choose("clamp-circle").unwrap();
        let trials = [Trial::plain_loop(&course), Trial::new(&course, &choice, false).unwrap()];
        let [plain, classic] = trials.map(|mut trial| {
            let mut ends = Vec::new();
            trial.time(ROUND).unwrap();
            trial.read_positions(&mut ends);
            ends
        });
        assert!(plain.iter().zip(&classic).all(|(a, b)| a.abs_diff_eq(*b, 1e-3)));
    }
}
