//! The mixed crowd, under `sweep` and the engines.

use anyhow::Context;
use sidle_benches::{rounded, table as markdown};
use sidle_lab::Registry;
use sidle_lab::bench::{Bench, Workload};

pub fn table() -> anyhow::Result<String> {
    eprintln!("timing the mixed crowd");
    let mut choices = Registry::builtin().choices();
    choices.retain(|choice| !choice.entry().is_classic());
    let bench =
        Bench::new(&[Workload::named("crowd-mixed")?], &choices).with_seconds(f64::INFINITY);
    let mut rows = Vec::new();
    for result in bench.run(|_, _| ())?.results {
        let overlap = result.answers.overlap.context("the workload is not a crowd")?;
        rows.push(vec![
            format!("`{}`", result.resolver),
            rounded(result.ns_per_body_step),
            result.versus_engine.map_or("-".into(), |ratio| format!("{ratio:.1}x")),
            format!("{:.3} / {:.3} / {:.3}", overlap.mean, overlap.p99, overlap.worst),
            format!("{:.5}", result.answers.penetration),
            format!("{:.1}%", result.answers.covered * 100.0),
        ]);
    }
    let header =
        ["Nanoseconds a body", "Speed", "Overlap: mean / 99th / worst", "In a wall", "Covered"];
    Ok(markdown("Resolver", header.map(String::from), rows))
}
