//! The results of a [`Bench`](super::Bench). They serialise as `sidle bench --json` prints them.

use serde::Serialize;

use super::Answers;

/// All that one run measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Of the JSON form.
    pub version: u32,
    /// By workload, then by resolver.
    pub results: Vec<Measurement>,
    /// What could not be run.
    pub unsupported: Vec<Unsupported>,
    /// Filled in by [`Bench::contrasts`](super::Bench::contrasts) alone.
    pub contrasts: Vec<Contrast>,
}

/// One resolver on one workload.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The workload's name.
    pub workload: &'static str,
    /// The resolver's id, with its settings.
    pub resolver: String,
    /// The number of bodies that it moved: fewer than the workload has, if it is slow.
    pub bodies: usize,
    /// The number that the workload has.
    pub workload_bodies: usize,
    /// The threads that it ran on: 1 for an engine, whatever was asked.
    pub threads: usize,
    /// The time for one step, divided by the number of bodies.
    pub ns_per_body_step: f64,
    /// How many times as fast it was as the fastest engine in the run. `None` with no engine, on
    /// more threads than the engine, or if it had a smaller crowd than an engine.
    pub versus_engine: Option<f64>,
    /// How well it moved the bodies.
    #[serde(flatten)]
    pub answers: Answers,
}

/// A resolver that cannot move a workload's bodies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unsupported {
    /// The workload's name.
    pub workload: &'static str,
    /// The resolver's id, with its settings.
    pub resolver: String,
}

/// Two measurements that differ in one thing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// What is set against what.
    pub summary: String,
    /// The first's time, divided by the second's.
    pub ratio: f64,
    /// Whether both left every body in the same place, to the bit.
    pub same_hash: bool,
}
