//! How fast a room empties.

use anyhow::Context;
use sidle::Shape;
use sidle_benches::table as markdown;
use sidle_lab::Registry;
use sidle_lab::bench::{Trial, Workload};

pub fn table() -> anyhow::Result<String> {
    let bodies = [
        ("Discs of radius 0.4", Shape::circle(0.4)?),
        ("Boxes of 0.8", Shape::rect([0.8, 0.8])?),
        ("Capsules of 0.5 x 0.9", Shape::capsule([0.5, 0.9])?),
    ];
    let mut rows = Vec::new();
    for choice in Registry::builtin().choices() {
        if choice.entry().is_classic() {
            continue;
        }
        eprintln!("emptying the room under {choice}");
        let mut row = vec![format!("`{choice}`")];
        for (_, shape) in bodies {
            let course = Workload::named("door")?.with_shape(shape)?.course()?;
            let exits = Trial::new(&course, &choice, false)?.check()?.exits_per_second;
            row.push(format!("{:.1}", exits.context("the workload has no door")?));
        }
        rows.push(row);
    }
    Ok(markdown("Exits a second", bodies.map(|body| body.0.into()), rows))
}
