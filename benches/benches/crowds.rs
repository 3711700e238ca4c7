//! The pair finders, the crowd step and bullets. Every time is for one call.
//!
//! Pick a part by name: `cargo bench --bench crowds -- pairs/even` or `-- crowd-step/one-thread`.

mod common;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_main};
use sidle_benches::bullets::{Bullets, Way};
use sidle_benches::crowds::{BOX_COUNTS, CROWD_SIZES, Frames, Spread, crowd_trial, finders};
use sidle_lab::Error;
use sidle_lab::bench::Trial;

fn main_group() {
    let mut criterion = common::criterion(10);
    pairs(&mut criterion);
    crowd_step(&mut criterion);
    bullets(&mut criterion);
}

criterion_main!(main_group);

fn pairs(criterion: &mut Criterion) {
    for spread in Spread::ALL {
        let mut group = criterion.benchmark_group(format!("pairs/{}", spread.name()));
        group.sampling_mode(SamplingMode::Flat);
        for count in BOX_COUNTS {
            group.throughput(Throughput::Elements(count as u64));
            // Set up on first use, so that a benchmark that is filtered out costs nothing.
            let mut frames = None;
            for (name, mut finder, _) in finders().into_iter().filter(|one| count <= one.2) {
                group.bench_function(BenchmarkId::new(name, count), |bencher| {
                    let frames = frames.get_or_insert_with(|| Frames::new(spread, count));
                    bencher.iter(|| frames.find_next(&mut finder));
                });
            }
        }
    }
}

fn crowd_step(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("crowd-step");
    group.sampling_mode(SamplingMode::Flat);
    for bodies in CROWD_SIZES {
        group.throughput(Throughput::Elements(bodies as u64));
        for (threads, is_parallel) in [("one-thread", false), ("all-threads", true)] {
            let mut trial = None;
            group.bench_function(BenchmarkId::new(threads, bodies), |bencher| {
                let trial = trial.get_or_insert_with(|| {
                    checked(bodies, is_parallel).expect("the workload is built in")
                });
                bencher.iter_custom(|steps| trial.time(steps).expect("it ran when it was checked"));
            });
        }
    }
}

fn bullets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bullets");
    let mut bullets = Bullets::new(1.0).expect("all ways give the same hits");
    for way in Way::ALL {
        group.bench_function(way.name(), |bencher| bencher.iter(|| bullets.cast(way).len()));
    }
}

fn checked(bodies: usize, is_parallel: bool) -> Result<Trial, Error> {
    let mut trial = crowd_trial(bodies, is_parallel)?;
    let answers = trial.check()?;
    let overlap = answers.overlap.unwrap_or_default();
    eprintln!(
        "{bodies} bodies cover {:.1}% of the distance asked, overlap by {:.4} on average, {:.4} at \
         the 99th percentile and {:.3} at worst, and take {} bytes each; hash {}",
        answers.covered * 100.0,
        overlap.mean,
        overlap.p99,
        overlap.worst,
        trial.crowd_memory().unwrap_or_default() / bodies,
        answers.hash,
    );
    Ok(trial)
}
