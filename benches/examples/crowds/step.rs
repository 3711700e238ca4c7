//! The cost and quality of the crowd step.

use anyhow::Context;
use sidle_benches::crowds::{CROWD_SIZES, crowd_trial};
use sidle_benches::{rounded, table as markdown};
use sidle_lab::bench::{Answers, Trial};

/// Each size is timed over these steps: one whole period of the workload's headings.
const STEPS: usize = 30;

/// The passes over all sizes. Each step counts at its best of them.
const PASSES: usize = 2;

/// As many steps as [`Trial::check`] warms up for.
const WARM_UP: u64 = 60;

struct Measured {
    /// On one thread, and on two.
    trials: [Trial; 2],
    answers: Answers,
    /// For each trial and each of the steps, in seconds.
    best: [[f64; STEPS]; 2],
}

pub fn table() -> anyhow::Result<String> {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let mut sizes = Vec::new();
    for bodies in CROWD_SIZES {
        eprintln!("checking a crowd of {bodies}");
        let (mut one, mut two) = (crowd_trial(bodies, false)?, crowd_trial(bodies, true)?);
        one.time(WARM_UP)?;
        let answers = two.check()?;
        sizes.push(Measured { trials: [one, two], answers, best: [[f64::MAX; STEPS]; 2] });
    }
    eprintln!("timing the crowds");
    for _ in 0..PASSES {
        for size in &mut sizes {
            for (trial, best) in size.trials.iter_mut().zip(&mut size.best) {
                for best in best {
                    *best = best.min(trial.time(1)?.as_secs_f64());
                }
            }
        }
    }

    let mut rows = LABELS.map(|label| vec![label.to_owned()]);
    for size in &sizes {
        rows.iter_mut().zip(size.cells()?).for_each(|(row, cell)| row.push(cell));
    }
    Ok(markdown("Bodies", CROWD_SIZES.map(|bodies| rounded(bodies as f64)), rows))
}

const LABELS: [&str; 10] = [
    "Milliseconds a step, one thread",
    "Nanoseconds a body, one thread",
    "Milliseconds a step, two threads",
    "Two threads against one",
    "Bytes a body",
    "Overlap of a pair, mean",
    "Overlap, 99th percentile",
    "Overlap, worst",
    "Deepest in a wall",
    "Distance covered, of that asked",
];

impl Measured {
    fn cells(&self) -> anyhow::Result<[String; LABELS.len()]> {
        let bodies = self.trials[1].bodies();
        let [one, two] = self.best.map(|steps| steps.iter().sum::<f64>() / STEPS as f64);
        let overlap = self.answers.overlap.context("the workload is not a crowd")?;
        let memory = self.trials[1].crowd_memory().context("the workload is not a crowd")?;
        Ok([
            format!("{:.2}", one * 1e3),
            rounded(one * 1e9 / bodies as f64),
            format!("{:.2}", two * 1e3),
            format!("{:.2}x", one / two),
            memory.div_ceil(bodies).to_string(),
            format!("{:.4}", overlap.mean),
            format!("{:.4}", overlap.p99),
            format!("{:.3}", overlap.worst),
            format!("{:.5}", self.answers.penetration),
            format!("{:.1}%", self.answers.covered * 100.0),
        ])
    }
}
