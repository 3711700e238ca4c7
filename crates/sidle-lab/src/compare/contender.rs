//! One resolver, built for every course, and work on it shared between threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::case::{Case, Run};
use super::course::Course;
use crate::external::{Answer, Relay};
use crate::{Choice, Error, Mover};

/// A resolver that is being compared. It may hold engines, so it stays on its thread.
pub(super) struct Contender<'a> {
    pub choice: &'a Choice,
    pub courses: &'a [Course],
    /// One for each course; `None` where the resolver cannot move that course's body.
    movers: Vec<Option<Mover>>,
}

impl<'a> Contender<'a> {
    pub fn new(choice: &'a Choice, courses: &'a [Course]) -> Result<Self, Error> {
        let build = |Course { ground, .. }: &Course| {
            let mover = choice.build(&ground.world)?;
            Ok(mover.supports(&ground.world, ground.shape).then_some(mover))
        };
        Ok(Self {
            choice,
            courses,
            movers: courses.iter().map(build).collect::<Result<_, Error>>()?,
        })
    }

    pub fn supports_any(&self) -> bool {
        self.movers.iter().any(Option::is_some)
    }

    /// There is none once external code has failed on any course.
    pub fn mover(&self, case: &Case) -> Option<&Mover> {
        self.check().ok().and(self.movers[case.course].as_ref())
    }

    /// Fails if it is external code that has stopped answering.
    pub fn check(&self) -> Result<(), Error> {
        self.movers.iter().flatten().try_for_each(Mover::check)
    }

    /// Does `work`, and gives what external code answered meanwhile, with a list for each course.
    pub fn recording<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Vec<Answer>>) {
        let relays = || self.movers.iter().flatten().filter_map(Mover::as_relay);
        relays().for_each(Relay::start_recording);
        (work(), relays().map(Relay::stop_recording).collect())
    }

    /// The judged run, if the resolver supports the case's course.
    pub fn run(&self, case: &Case) -> Option<Run> {
        Some(self.courses[case.course].ground.run(self.mover(case)?, case))
    }

    /// `work` on every case, in the cases' order. Threads that have nothing else to do join in,
    /// each with a resolver of its own, so the result does not depend on how many there are.
    pub fn share_out<T: Send>(
        &self,
        cases: &[Case],
        work: impl Fn(&Contender<'_>, &Case) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let done = Mutex::new(Vec::new());
        let drain = |contender: &Contender<'_>| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let results =
                indices.map_while(|index| Some((index, work(contender, cases.get(index)?))));
            let results: Vec<_> = results.collect();
            done.lock().expect("nothing panics while it holds this lock").extend(results);
        };
        let Self { choice, courses, .. } = *self;
        // Each thread that helps an engine pays for a copy of the world, in time and in memory.
        let helpers = match choice.entry().is_engine() {
            _ if choice.entry().is_external() => 0,
            true => rayon::current_num_threads().min(2) - 1,
            false => rayon::current_num_threads() - 1,
        };
        rayon::in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    // One that fails to build leaves its share to the others.
                    if next.load(Ordering::Relaxed) < cases.len() / 2
                        && let Ok(contender) = Contender::new(choice, courses)
                    {
                        drain(&contender);
                    }
                });
            }
            drain(self);
        });
        let mut done = done.into_inner().expect("nothing panics while it holds this lock");
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
