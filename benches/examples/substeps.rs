//! Measures what substeps do for each classic, and rewrites the tables of `docs/methods/substeps.md`.
//!
//! Run it on a quiet machine, with `cargo run --release -p sidle-benches --example substeps`.

use std::path::Path;

use anyhow::Context;
use sidle_benches::{describe_build, describe_machine, rewrite_sections, rounded, table};
use sidle_lab::compare::{Comparison, Figures, Source};
use sidle_lab::{Choice, Registry};
use sidle_levels::{Level, LoadOptions};

const PARTS: u32 = 8;
const MOVES: usize = 10_000;

fn main() -> anyhow::Result<()> {
    let sections = [
        ("fast", measure(60.0, 30.0)?),
        ("slow", measure(Comparison::SPEED, Comparison::FPS)?),
        ("machine", format!("{} {}", describe_machine(), describe_build())),
    ];
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/methods/substeps.md");
    rewrite_sections(&page, sections)
}

fn measure(speed: f64, fps: f64) -> anyhow::Result<String> {
    let mut whole = Registry::builtin().choices();
    whole.retain(|choice| choice.entry().is_classic());
    let cut = |choice: &Choice| choice.clone().with_value("substeps", f64::from(PARTS));
    let parted = whole.iter().map(cut).collect::<Result<Vec<_>, _>>()?;

    let world = Level::builtin("arena", &LoadOptions::default())?.into_world();
    let comparison = Comparison::new([&whole[..], &parted].concat()).with_effort(MOVES);
    let report =
        comparison.with_speed(speed).with_fps(fps).run(&world, Source::new("arena"), |_, _| ())?;
    let figures = |choice: &Choice| report.resolver(&choice.to_string())?.figures.as_ref();

    let row = |(whole, parted): (&Choice, &Choice)| {
        let (before, after) = (figures(whole)?, figures(parted)?);
        let change = |cell: fn(&Figures) -> String| format!("{} → {}", cell(before), cell(after));
        let left =
            after.faults.iter().filter(|(_, count)| **count > 0).map(|(kind, _)| kind.name());
        Some(vec![
            format!("[`{whole}`]({whole}.md)"),
            change(|one| format!("{:.2}", one.harm)),
            change(|one| format!("{}{}", one.leak_free_speed, one.leak_speed.map_or("+", |_| ""))),
            change(|one| rounded(one.ns_per_step)),
            left.map(String::from)
                .reduce(|all, kind| format!("{all}, {kind}"))
                .unwrap_or("none".into()),
        ])
    };
    let rows: Option<Vec<_>> = whole.iter().zip(&parted).map(row).collect();
    let columns = ["harm", "leak-free speed", "ns a move", "faults that remain"].map(String::from);
    Ok(table("method", columns, rows.context("a classic has no figures")?))
}
