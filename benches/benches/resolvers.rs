//! What one move costs under each resolver. Every time is for one body and one step.
//!
//! A slow resolver gets fewer bodies, so the whole run takes minutes. Pick a part of it by name:
//! `cargo bench --bench resolvers -- map-size/aabb-scan`.

mod common;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, criterion_main};
use sidle_benches::{MAP_SIDES, walks_by_map_size};
use sidle_lab::bench::{Trial, Workload};
use sidle_lab::{Choice, Error, Registry};

/// What [`Trial::within`] is given, in seconds. Checking the answers takes about a quarter of it.
const ALLOWANCE: f64 = 1.0;
/// A crowd's cost for each body depends on its size, so the engines must be able to keep them all.
const CROWD_ALLOWANCE: f64 = 10.0;

fn main_group() {
    let mut criterion = common::criterion(20);
    let choices = Registry::builtin().choices();
    for group in [workloads, kinds, map_size, threads] {
        group(&mut criterion, &choices).expect("the workloads are built in");
    }
}

criterion_main!(main_group);

/// Everything on open floor, along a wall and on the walk; `sweep` and the engines on the rest.
fn workloads(criterion: &mut Criterion, choices: &[Choice]) -> Result<(), Error> {
    let for_all = [Workload::named("open")?, Workload::named("wall")?, Workload::named("walk")?];
    let is_for_all = |one: &Workload| for_all.iter().any(|other| other.name() == one.name());
    let rest = Workload::standard().into_iter().filter(|one| !is_for_all(one));
    for workload in for_all.iter().cloned().chain(rest) {
        let mut group = criterion.benchmark_group(workload.name());
        for choice in
            choices.iter().filter(|one| is_for_all(&workload) || !one.entry().is_classic())
        {
            measure(&mut group, BenchmarkId::from_parameter(choice), &workload, choice, false);
        }
    }
    Ok(())
}

/// `sweep` near one-way and layered tiles and with a nudge, each after the same among plain walls.
fn kinds(criterion: &mut Criterion, _: &[Choice]) -> Result<(), Error> {
    let mut group = criterion.benchmark_group("kinds");
    for (name, id) in [
        ("wall", "sweep"),
        ("wall-one-way", "sweep"),
        ("walk", "sweep"),
        ("walk-one-way", "sweep"),
        ("walk-layered", "sweep"),
        ("walk", "sweep:nudge=0.3"),
    ] {
        let (workload, choice) = (Workload::named(name)?, Registry::builtin().choose(id)?);
        measure(&mut group, BenchmarkId::new(name, id), &workload, &choice, false);
    }
    Ok(())
}

fn map_size(criterion: &mut Criterion, choices: &[Choice]) -> Result<(), Error> {
    let mut group = criterion.benchmark_group("map-size");
    for choice in choices {
        for (side, walk) in MAP_SIDES.into_iter().zip(walks_by_map_size()?) {
            measure(&mut group, BenchmarkId::new(choice.to_string(), side), &walk, choice, false);
        }
    }
    Ok(())
}

/// The engines are left out: they are bound to one thread.
fn threads(criterion: &mut Criterion, choices: &[Choice]) -> Result<(), Error> {
    let walk = Workload::named("walk")?.with_bodies(100_000);
    let all = format!("all-{}", rayon::current_num_threads());
    let mut group = criterion.benchmark_group("threads");
    for choice in choices.iter().filter(|choice| !choice.entry().is_engine()) {
        for (threads, is_parallel) in [("one", false), (&all, true)] {
            let id = BenchmarkId::new(choice.to_string(), threads);
            measure(&mut group, id, &walk, choice, is_parallel);
        }
    }
    Ok(())
}

fn measure(
    group: &mut BenchmarkGroup<'_, WallTime>,
    id: BenchmarkId,
    workload: &Workload,
    choice: &Choice,
    is_parallel: bool,
) {
    // Set up on first use, so that a benchmark that is filtered out costs nothing.
    let mut trial = None;
    group.sampling_mode(SamplingMode::Flat).bench_function(id, |bencher| {
        let trial = trial.get_or_insert_with(|| {
            checked(workload, choice, is_parallel).expect("every resolver can move a disc")
        });
        // An iteration is one move, but bodies can only be stepped all together.
        bencher.iter_custom(|moves| {
            let bodies = trial.bodies() as u64;
            let steps = moves.div_ceil(bodies);
            let time = trial.time(steps).expect("it ran when it was checked");
            time.mul_f64(moves as f64 / (steps * bodies) as f64)
        });
    });
}

fn checked(workload: &Workload, choice: &Choice, is_parallel: bool) -> Result<Trial, Error> {
    let seconds = if workload.name() == "crowd" { CROWD_ALLOWANCE } else { ALLOWANCE };
    let mut trial = Trial::within(&workload.course()?, choice, false, seconds)?;
    if is_parallel {
        // As many bodies as fit on one thread, so that the two runs do the same work.
        trial = Trial::new(&workload.clone().with_bodies(trial.bodies()).course()?, choice, true)?;
    }
    let answers = trial.check()?;
    eprintln!(
        "{choice}: {} bodies cover {:.1}% of the distance asked, at most {:.5} tile into a wall",
        trial.bodies(),
        answers.covered * 100.0,
        answers.penetration,
    );
    Ok(trial)
}
