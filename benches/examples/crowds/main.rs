//! Measures everything in `docs/crowds.md`, and rewrites its tables.
//!
//! Run it on a quiet machine, with `cargo run --release -p sidle-benches --example crowds`.

mod finders;
mod step;

use std::path::Path;

use anyhow::ensure;
use sidle_benches::{describe_machine, rewrite_sections};

fn main() -> anyhow::Result<()> {
    ensure!(!cfg!(debug_assertions), "the figures need an optimised build: add --release");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/crowds.md");
    let machine = describe_machine();
    let (step, finders) = (step::table()?, finders::table()?);
    rewrite_sections(&page, [("machine", machine), ("step", step), ("finders", finders)])?;
    eprintln!("wrote docs/crowds.md");
    Ok(())
}
