//! Pairs of runs that differ in one thing.

use super::schedule::{Contender, Job};
use super::{Bench, Workload};
use crate::{Error, Registry};

impl Bench {
    /// What boxes cost against circles, one-way or layered tiles and nudge against plain walls, a
    /// large map against a small one, one thread against `threads`, and the
    /// [`Resolver`](sidle::Resolver) trait against a plain loop.
    pub fn contrasts(threads: usize) -> Result<Self, Error> {
        let registry = Registry::builtin();
        let mut bench = Self::new(&[], &[]).with_threads(threads).with_seconds(f64::INFINITY);
        let mut job = |name, bodies, id| -> Result<Job, Error> {
            bench.workloads.push(Workload::named(name)?.with_bodies(bodies));
            let contender = Contender::Resolver(registry.choose(id)?);
            Ok(Job { workload: bench.workloads.len() - 1, contender, is_parallel: false })
        };
        let walk = job("walk", 10_000, "sweep")?;
        let clamp = job("walk", 10_000, "clamp-circle")?;
        let many = job("walk-batch", 1_000_000, "sweep")?;
        let crowd = job("crowd", 100_000, "sweep")?;
        let pairs = [
            (
                "sweep: boxes against circles, one call each".into(),
                [job("walk-box", 10_000, "sweep")?, walk.clone()],
            ),
            (
                "sweep: boxes against circles, one call for all".into(),
                [job("walk-batch-box", 10_000, "sweep")?, job("walk-batch", 10_000, "sweep")?],
            ),
            (
                "sweep: along one-way tiles against along a wall".into(),
                [job("wall-one-way", 10_000, "sweep")?, job("wall", 10_000, "sweep")?],
            ),
            (
                "sweep: among one-way tiles against plain walls".into(),
                [job("walk-one-way", 10_000, "sweep")?, walk.clone()],
            ),
            (
                "sweep: among layered tiles against plain walls".into(),
                [job("walk-layered", 10_000, "sweep")?, walk.clone()],
            ),
            (
                "sweep: with a nudge of 0.3 against none".into(),
                [job("walk", 10_000, "sweep:nudge=0.3")?, walk.clone()],
            ),
            (
                "sweep: a map of 4096 x 4096 against 256 x 256".into(),
                [job("walk-large", 10_000, "sweep")?, walk],
            ),
            (
                format!("sweep: 1 thread against {threads}, walk-batch of 1,000,000"),
                [many.clone(), Job { is_parallel: true, ..many }],
            ),
            (
                format!("sweep: 1 thread against {threads}, crowd of 100,000"),
                [crowd.clone(), Job { is_parallel: true, ..crowd }],
            ),
            (
                "clamp-circle against a plain loop of the same method".into(),
                [clamp.clone(), Job { contender: Contender::PlainLoop, ..clamp }],
            ),
        ];
        for (summary, jobs) in pairs {
            let places = jobs.map(|job| {
                bench.jobs.iter().position(|other| *other == job).unwrap_or_else(|| {
                    bench.jobs.push(job);
                    bench.jobs.len() - 1
                })
            });
            bench.contrasts.push((summary, places));
        }
        Ok(bench)
    }
}
