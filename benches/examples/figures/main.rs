//! Measures everything in `docs/performance.md`, and rewrites its tables and charts.
//!
//! Run it on a quiet machine, with `cargo run --release --example figures`.

mod charts;
mod machine;
mod tables;

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use sidle_benches::walks_by_map_size;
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
    let machine = machine::describe();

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
    let mut page = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    for (name, text) in sections {
        replace_section(&mut page, name, &text)?;
    }
    let images = docs.join("images");
    fs::create_dir_all(&images)?;
    charts::costs(&images.join("performance-costs.svg"), &standard, &registry)?;
    charts::map_size(&images.join("performance-map-size.svg"), &sizes, &registry)?;
    fs::write(&path, page)?;
    eprintln!("wrote docs/performance.md and its charts");
    Ok(())
}

fn run(name: &str, bench: &Bench) -> anyhow::Result<Report> {
    eprintln!("measuring {name}");
    Ok(bench.run(|_, _| ())?)
}

/// Replaces what stands between `<!-- figures: NAME -->` and the next `<!-- end -->`.
fn replace_section(page: &mut String, name: &str, text: &str) -> anyhow::Result<()> {
    let opening = format!("<!-- figures: {name} -->");
    let start = page.find(&opening).with_context(|| format!("no {opening}"))? + opening.len();
    let length = page[start..].find("<!-- end -->").with_context(|| format!("no end to {name}"))?;
    page.replace_range(start..start + length, &format!("\n{}\n", text.trim_end()));
    Ok(())
}
