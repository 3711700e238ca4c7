//! Running many trials in turn, within a time allowance.

use std::time::Duration;

use super::pace::{LAP, LAPS, ROUND, laps_of};
use super::workload::Call;
use super::{
    Answers, Contrast, Course, Measurement, Report, Trial, Unsupported, Workload, plain_loop,
};
use crate::{Choice, Entry, Error, Registry};

/// Resolvers on workloads, checked and then timed in turns.
#[derive(Clone, Debug)]
pub struct Bench {
    pub(super) workloads: Vec<Workload>,
    pub(super) jobs: Vec<Job>,
    /// A summary, and the indices of two jobs.
    pub(super) contrasts: Vec<(String, [usize; 2])>,
    threads: usize,
    seconds: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Job {
    pub workload: usize,
    pub contender: Contender,
    pub is_parallel: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Contender {
    Resolver(Choice),
    PlainLoop,
}

/// A job that has been checked, and the times of its rounds so far.
struct Timing<'a> {
    job: &'a Job,
    course: &'a Course,
    trial: Trial,
    answers: Answers,
    rounds: Vec<Duration>,
}

impl Bench {
    /// The allowance unless [`with_seconds`](Self::with_seconds) gives another.
    pub const SECONDS: f64 = 60.0;

    /// Every resolver on every workload, on one thread.
    pub fn new(workloads: &[Workload], resolvers: &[Choice]) -> Self {
        Self::of(workloads, |_| resolvers.to_vec())
    }

    /// On each workload, the resolvers that run in its view unless others are named.
    pub fn of_registry(workloads: &[Workload], registry: &Registry) -> Self {
        Self::of(workloads, |workload| registry.choices_in(workload.view))
    }

    fn of(workloads: &[Workload], resolvers: impl Fn(&Workload) -> Vec<Choice>) -> Self {
        let jobs = (0..workloads.len()).flat_map(|workload| {
            let contenders = resolvers(&workloads[workload]).into_iter().map(Contender::Resolver);
            contenders.map(move |contender| Job { workload, contender, is_parallel: true })
        });
        Self {
            workloads: workloads.to_vec(),
            jobs: jobs.collect(),
            contrasts: Vec::new(),
            threads: 1,
            seconds: Self::SECONDS,
        }
    }

    /// The same run, with this many threads for the resolvers that can use them.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The same run with this allowance. A resolver that would overrun its share gets fewer
    /// bodies; a fast one does not use all of its own.
    #[must_use]
    pub fn with_seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Checks and times everything. `progress` is told the part done, from 0 to 1, and what is next.
    pub fn run(&self, progress: impl Fn(f64, &str) + Sync) -> Result<Report, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(Error::other)?.install(|| self.run_here(&progress))
    }

    fn run_here(&self, progress: &dyn Fn(f64, &str)) -> Result<Report, Error> {
        progress(0.0, "building the maps");
        let courses = self.workloads.iter().map(Workload::course).collect::<Result<Vec<_>, _>>()?;
        let shares: f64 = self.jobs.iter().map(|job| self.share(job)).sum();

        let (mut timings, mut unsupported) = (Vec::new(), Vec::new());
        for (index, job) in self.jobs.iter().enumerate() {
            let course = &courses[job.workload];
            let (workload, resolver) = (course.workload.name(), job.contender.id());
            let done = 0.5 * index as f64 / self.jobs.len() as f64;
            progress(done, &format!("checking {resolver} on {workload}"));
            match self.start(job, course, self.seconds * self.share(job) / shares) {
                Ok(mut trial) => {
                    let answers = trial.check()?;
                    timings.push(Timing { job, course, trial, answers, rounds: Vec::new() });
                }
                Err(Error::Unsupported(_) | Error::Unavailable { .. }) => {
                    unsupported.push(Unsupported { workload, resolver })
                }
                Err(error) => return Err(error),
            }
        }

        let turns = LAPS * LAP;
        for turn in 1..=turns {
            progress(0.5 + 0.5 * (turn - 1) as f64 / turns as f64, "timing");
            for timing in &mut timings {
                // A crowd's few rounds are spread over the whole run.
                let (laps, lap) = laps_of(timing.course);
                if (timing.rounds.len() as u64) < turn * laps * lap / turns {
                    timing.rounds.push(timing.trial.time(ROUND)?);
                }
            }
        }

        let results: Vec<_> = timings.iter().map(|one| self.measurement(one, &timings)).collect();
        let contrasts = self.contrasts.iter().map(|(summary, [first, second])| Contrast {
            summary: summary.clone(),
            ratio: results[*first].ns_per_body_step / results[*second].ns_per_body_step,
            same_hash: results[*first].answers.hash == results[*second].answers.hash,
        });
        Ok(Report { version: 1, contrasts: contrasts.collect(), results, unsupported })
    }

    /// A job's claim on the allowance. The cost for each body of a crowd depends on its size, so
    /// crowds get more, and most of all those that the ratios are about.
    fn share(&self, job: &Job) -> f64 {
        let entry = job.contender.choice().map(Choice::entry);
        let is_classic = entry.is_none_or(Entry::is_classic);
        match (self.workloads[job.workload].call, is_classic) {
            (Call::Crowd, true) => 3.0,
            (Call::Crowd, false) if entry.is_some_and(Entry::is_engine) => 40.0,
            (Call::Crowd, false) => 16.0,
            (_, true) => 1.0,
            (_, false) => 4.0,
        }
    }

    fn start(&self, job: &Job, course: &Course, seconds: f64) -> Result<Trial, Error> {
        match job.contender.choice() {
            Some(choice) => {
                Trial::within(course, choice, job.is_parallel && self.threads > 1, seconds)
            }
            None => Ok(Trial::plain_loop(course)),
        }
    }

    fn measurement(&self, timing: &Timing<'_>, all: &[Timing<'_>]) -> Measurement {
        let is_crowd = timing.course.workload.call == Call::Crowd;
        let engines: Vec<_> = (all.iter())
            .filter(|other| other.job.workload == timing.job.workload)
            .filter(|other| other.job.contender.choice().is_some_and(|one| one.entry().is_engine()))
            .collect();
        // A smaller crowd is cheaper for each body, which must never flatter a ratio.
        let is_like_for_like = !timing.trial.is_parallel()
            && (!is_crowd || engines.iter().all(|one| one.trial.bodies() <= timing.trial.bodies()));
        let fastest = engines.iter().map(|engine| engine.ns_per_body_step()).reduce(f64::min);
        let ns_per_body_step = timing.ns_per_body_step();
        Measurement {
            workload: timing.course.workload.name(),
            resolver: timing.job.contender.id(),
            bodies: timing.trial.bodies(),
            workload_bodies: timing.course.bodies.len(),
            threads: if timing.trial.is_parallel() { self.threads } else { 1 },
            ns_per_body_step,
            versus_engine: fastest.filter(|_| is_like_for_like).map(|ns| ns / ns_per_body_step),
            answers: timing.answers.clone(),
        }
    }
}

impl Timing<'_> {
    fn ns_per_body_step(&self) -> f64 {
        let lap = laps_of(self.course).1 as usize;
        let best = (0..lap).filter_map(|round| self.rounds[round..].iter().step_by(lap).min());
        let body_steps = lap as f64 * ROUND as f64 * self.trial.bodies() as f64;
        best.sum::<Duration>().as_secs_f64() * 1e9 / body_steps
    }
}

impl Contender {
    fn choice(&self) -> Option<&Choice> {
        match self {
            Self::Resolver(choice) => Some(choice),
            Self::PlainLoop => None,
        }
    }

    fn id(&self) -> String {
        self.choice().map_or(plain_loop::ID.into(), Choice::to_string)
    }
}
