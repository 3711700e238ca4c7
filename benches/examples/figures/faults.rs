//! The faults that the engines have on the workloads, for `docs/fairness.md`.

use sidle::Shape;
use sidle_benches::{rounded, table};
use sidle_lab::bench::{Course, Workload};
use sidle_lab::{Error, Registry};

const WORKLOADS: [&str; 5] = ["walk", "dash", "shapes", "walk-one-way", "platformer"];
const BODIES: usize = 500;

/// For each resolver and body, the faults of each kind in 100,000 steps.
pub fn measure(registry: &Registry) -> anyhow::Result<String> {
    let from_above = crate::rivals(registry)?;
    let from_the_side = crate::rivals_of("platformer", registry)?;
    let per_step = 100_000.0 / (BODIES as u64 * Course::JUDGED_STEPS) as f64;
    let mut rows = Vec::new();
    for (body, shape) in [("circle", Shape::circle(0.4)?), ("box", Shape::rect([0.8; 2])?)] {
        let course = |name| Workload::named(name)?.with_bodies(BODIES).with_shape(shape)?.course();
        let courses = WORKLOADS.map(course).into_iter().collect::<Result<Vec<_>, _>>()?;
        for (choice, walker) in from_above.iter().zip(&from_the_side) {
            let mut row = vec![format!("`{choice}`, {body}")];
            for (name, course) in WORKLOADS.into_iter().zip(&courses) {
                row.push(match course.faults(if name == "platformer" { walker } else { choice }) {
                    Ok(counts) if counts.is_empty() => "none".into(),
                    Ok(counts) => (counts.iter())
                        .map(|(kind, &count)| {
                            format!("{kind} {}", rounded(count as f64 * per_step))
                        })
                        .collect::<Vec<_>>()
                        .join(", "),
                    Err(Error::Unsupported(_)) => "not supported".into(),
                    Err(error) => return Err(error.into()),
                });
            }
            rows.push(row);
        }
    }
    Ok(table("Mover", WORKLOADS.map(|name| format!("`{name}`")), rows))
}
