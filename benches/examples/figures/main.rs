//! Measures everything in `docs/performance.md`, and rewrites its tables and charts.
//!
//! Run it on a quiet machine, with `cargo run --release --example figures`.

mod charts;
mod tables;

use std::fs;
use std::path::Path;

use anyhow::ensure;
use sidle_benches::{describe_machine, rewrite_sections, walks_by_map_size};
use sidle_lab::Registry;
use sidle_lab::bench::{Bench, Report, Workload};

/// Twice the usual allowance, so that a slower machine still gives the engines a whole crowd.
const STANDARD_SECONDS: f64 = 2.0 * Bench::SECONDS;
const MAP_SIZE_SECONDS: f64 = 45.0;

fn main() -> anyhow::Result<()> {
    ensure!(!cfg!(debug_assertions), "the figures need an optimised build: add --release");
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let path = docs.join("performance.md");
    let registry = Registry::builtin();
    let choices = registry.choices();
    let machine = describe_machine();

    let standard = Bench::new(&Workload::standard(), &choices).with_seconds(STANDARD_SECONDS);
    let standard = run("the workloads", &standard)?;
    let sizes = Bench::new(&walks_by_map_size()?, &choices).with_seconds(MAP_SIZE_SECONDS);
    let sizes = run("the map sizes", &sizes)?;
    let contrasts = run("the contrasts", &Bench::contrasts(2)?)?;

    let sections = [
        ("machine", machine),
        ("ratios", tables::ratios(&standard, &registry)),
        ("costs", tables::costs(&standard, &registry)),
        ("answers", tables::answers(&standard, &registry)),
        ("crowd", tables::crowd(&standard)),
        ("map-size", tables::map_size(&sizes, &registry)),
        ("contrasts", tables::contrasts(&contrasts)),
    ];
    rewrite_sections(&path, sections)?;
    let images = docs.join("images");
    fs::create_dir_all(&images)?;
    charts::costs(&images.join("performance-costs.svg"), &standard, &registry)?;
    charts::map_size(&images.join("performance-map-size.svg"), &sizes, &registry)?;
    eprintln!("wrote docs/performance.md and its charts");
    Ok(())
}

fn run(name: &str, bench: &Bench) -> anyhow::Result<Report> {
    eprintln!("measuring {name}");
    Ok(bench.run(|_, _| ())?)
}
