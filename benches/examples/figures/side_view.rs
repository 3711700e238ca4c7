//! The `platformer` workload, for `docs/performance.md`.

use sidle::Shape;
use sidle_benches::{describe_machine, rounded, table};
use sidle_lab::Choice;
use sidle_lab::bench::{Bench, Trial, Workload};

use crate::heap;

/// Allocations are counted on fewer bodies, after a step in which the trial lays them out.
const COUNTED_BODIES: usize = 200;
const COUNTED_STEPS: u64 = 250;

pub fn measure(resolvers: &[Choice]) -> anyhow::Result<String> {
    let capsule = Workload::named("platformer")?;
    let boxed = capsule.clone().with_shape(Shape::rect([0.75, 1.5])?)?;
    let mut rows = Vec::new();
    for (body, workload) in [("capsule", capsule), ("box", boxed)] {
        let few = workload.clone().with_bodies(COUNTED_BODIES).course()?;
        let results = Bench::new(&[workload], resolvers).run(|_, _| ())?.results;
        for choice in resolvers {
            let Some(result) = results.iter().find(|it| it.resolver == choice.to_string()) else {
                continue;
            };
            let mut trial = Trial::new(&few, choice, false)?;
            trial.time(1)?;
            let (timed, allocations) = heap::allocations(|| trial.time(COUNTED_STEPS));
            timed?;
            let each = allocations as f64 / (COUNTED_BODIES as u64 * COUNTED_STEPS) as f64;
            rows.push(vec![
                format!("`{choice}`, {body}"),
                rounded(result.ns_per_body_step),
                result.versus_engine.map_or(String::new(), |ratio| format!("{}x", rounded(ratio))),
                format!("{:.0}%", 100.0 * result.answers.covered),
                if allocations == 0 { "none".into() } else { format!("{each:.3}") },
            ]);
        }
    }
    let header = ["ns a move", "Against the faster engine", "Covered", "Allocations a move"];
    Ok(format!("{}\n{}", table("Mover", header.map(String::from), rows), describe_machine()))
}
