//! Measures everything in `docs/crowds.md`, and rewrites its tables.
//!
//! Run it on a quiet machine, with `cargo run --release -p sidle-benches --example crowds`.
//! Name some tables after `--` to measure only those.

mod bullets;
mod door;
mod finders;
mod immovable;
mod mixed;
mod step;

use std::path::Path;

use anyhow::ensure;
use sidle_benches::{describe_machine, rewrite_sections};

type Measure = fn() -> anyhow::Result<String>;

const TABLES: [(&str, Measure); 6] = [
    ("step", step::table),
    ("mixed", mixed::table),
    ("immovable", immovable::table),
    ("door", door::table),
    ("bullets", bullets::table),
    ("finders", finders::table),
];

fn main() -> anyhow::Result<()> {
    ensure!(!cfg!(debug_assertions), "the figures need an optimised build: add --release");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/crowds.md");
    let named: Vec<_> = std::env::args().skip(1).collect();
    for name in &named {
        ensure!(TABLES.iter().any(|table| table.0 == name), "there is no table {name:?}");
    }
    let mut sections = vec![("machine", describe_machine())];
    for (name, measure) in TABLES {
        if named.is_empty() || named.iter().any(|named| named == name) {
            sections.push((name, measure()?));
        }
    }
    rewrite_sections(&page, sections)?;
    eprintln!("wrote docs/crowds.md");
    Ok(())
}
