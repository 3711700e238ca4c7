//! Measures everything in `docs/performance.md`, `docs/fairness.md` and the README, and rewrites
//! their tables and charts.
//!
//! Run it on a quiet machine, with `cargo run --release --example figures`. To measure only some
//! parts, name them: `cargo run --release --example figures -- world faults`.

mod charts;
mod faults;
mod heap;
mod maps;
mod matrix;
mod routes;
mod side_view;
mod tables;
mod world;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use sidle_benches::{describe_machine, rewrite_sections, walks_by_map_size};
use sidle_lab::bench::{Bench, Report, Workload};
use sidle_lab::{Choice, Registry};

use matrix::Matrix;

/// Twice the usual allowance, so that a slower machine still gives the engines a whole crowd.
const STANDARD_SECONDS: f64 = 2.0 * Bench::SECONDS;
const MAP_SIZE_SECONDS: f64 = 45.0;

const PERFORMANCE: &str = "docs/performance.md";

type Part = fn(&Registry) -> anyhow::Result<()>;

const PARTS: [(&str, Part); 8] = [
    ("levels", |_| maps::draw(&file("docs/images/performance-levels.svg"))),
    ("ratios", ratios),
    ("platformer", |registry| {
        write(
            PERFORMANCE,
            [("platformer", side_view::measure(&rivals_of("platformer", registry)?)?)],
        )
    }),
    ("map-size", map_size),
    ("contrasts", contrasts),
    ("routes", |_| write(PERFORMANCE, [("routes", routes::measure()?)])),
    ("world", |_| write(PERFORMANCE, [("edits", world::edits()?), ("memory", world::memory()?)])),
    ("faults", |registry| write("docs/fairness.md", [("faults", faults::measure(registry)?)])),
];

fn main() -> anyhow::Result<()> {
    ensure!(!cfg!(debug_assertions), "the figures need an optimised build: add --release");
    let asked: Vec<_> = std::env::args().skip(1).collect();
    let names = PARTS.map(|(name, _)| name);
    for name in &asked {
        ensure!(
            names.contains(&&**name),
            "there is no part {name:?}; choose from {}",
            names.join(", ")
        );
    }
    let registry = Registry::builtin();
    for (name, part) in PARTS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            eprintln!("writing {name}");
            part(&registry)?;
        }
    }
    Ok(())
}

/// The matrix and the standard workloads, which the README sums up together.
fn ratios(registry: &Registry) -> anyhow::Result<()> {
    let matrix = Matrix::measure(&rivals(registry)?)?;
    eprintln!("measuring the workloads");
    let standard = Bench::new(&Workload::standard(), &registry.choices());
    let standard = run(standard.with_seconds(STANDARD_SECONDS))?;
    let sections = [
        ("machine", describe_machine()),
        ("matrix", matrix.table()),
        ("ratios", tables::ratios(&standard, registry)),
        ("costs", tables::costs(&standard, registry)),
        ("answers", tables::answers(&standard, registry)),
        ("crowd", tables::crowd(&standard)),
    ];
    write(PERFORMANCE, sections)?;
    write("README.md", [("headline", tables::headline(&matrix, &standard))])?;
    charts::costs(&file("docs/images/performance-costs.svg"), &standard, registry)
}

fn map_size(registry: &Registry) -> anyhow::Result<()> {
    let sizes = Bench::new(&walks_by_map_size()?, &registry.choices());
    let sizes = run(sizes.with_seconds(MAP_SIZE_SECONDS))?;
    write(PERFORMANCE, [("map-size", tables::map_size(&sizes, registry))])?;
    charts::map_size(&file("docs/images/performance-map-size.svg"), &sizes, registry)
}

fn contrasts(_: &Registry) -> anyhow::Result<()> {
    write(PERFORMANCE, [("contrasts", tables::contrasts(&run(Bench::contrasts(2)?)?))])
}

/// `sweep`, and then the engines.
fn rivals(registry: &Registry) -> anyhow::Result<Vec<Choice>> {
    rivals_of("sweep", registry)
}

fn rivals_of(id: &str, registry: &Registry) -> anyhow::Result<Vec<Choice>> {
    let engines = registry.choices().into_iter().filter(|choice| choice.entry().is_engine());
    Ok([registry.choose(id)?].into_iter().chain(engines).collect())
}

fn run(bench: Bench) -> anyhow::Result<Report> {
    Ok(bench.run(|_, _| ())?)
}

fn write<const N: usize>(page: &str, sections: [(&str, String); N]) -> anyhow::Result<()> {
    rewrite_sections(&file(page), sections)
}

fn file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The resolvers that run when none is named.
fn usual(registry: &Registry) -> Vec<sidle_lab::Entry> {
    registry.choices().iter().map(|choice| choice.entry().clone()).collect()
}
