//! The cost of each pair finder.

use std::time::{Duration, Instant};

use anyhow::ensure;
use sidle::pairs::PairFinder;
use sidle_benches::crowds::{BOX_COUNTS, Frames, Spread, finders};
use sidle_benches::{rounded, table as markdown};

/// A finder counts at its best of this many samples, each at least this long.
const SAMPLES: usize = 3;
const SAMPLE_TIME: Duration = Duration::from_millis(30);

#[derive(Clone, Copy)]
struct Cost {
    nanoseconds: f64,
    tests: f64,
}

pub fn table() -> anyhow::Result<String> {
    let mut rows = Vec::new();
    for spread in Spread::ALL {
        eprintln!("timing the pair finders: {}", spread.name());
        let mut block = finders().map(|(name, ..)| vec![format!("{}: `{name}`", spread.name())]);
        for count in BOX_COUNTS {
            let costs = costs(spread, count)?;
            let least = costs.iter().flatten().map(|it| it.nanoseconds).fold(f64::MAX, f64::min);
            for (row, cost) in block.iter_mut().zip(costs) {
                row.push(cost.map_or_else(String::new, |Cost { nanoseconds, tests }| {
                    let bold = if nanoseconds == least { "**" } else { "" };
                    format!("{bold}{}{bold} ({})", rounded(nanoseconds), rounded(tests))
                }));
            }
        }
        rows.extend(block);
    }
    let heading =
        |count: usize| if count < 1000 { count.to_string() } else { rounded(count as f64) };
    Ok(markdown("Boxes", BOX_COUNTS.map(heading), rows))
}

/// For each finder that can bear this many boxes, its cost for one of them.
fn costs(spread: Spread, count: usize) -> anyhow::Result<[Option<Cost>; 3]> {
    let mut frames = Frames::new(spread, count);
    let mut finders = finders().map(|(_, finder, most)| (count <= most).then_some(finder));
    let answers: Vec<_> = finders.iter_mut().flatten().map(|it| frames.answer(it)).collect();
    ensure!(answers.iter().all(|answer| *answer == answers[0]), "the finders disagree");

    let mut best: [Option<Cost>; 3] = [None; 3];
    for _ in 0..SAMPLES {
        for (finder, best) in finders.iter_mut().zip(&mut best) {
            let Some(finder) = finder else { continue };
            let cost = sample(&mut frames, finder, count);
            if best.is_none_or(|best| cost.nanoseconds < best.nanoseconds) {
                *best = Some(cost);
            }
        }
    }
    Ok(best)
}

fn sample(frames: &mut Frames, finder: &mut dyn PairFinder, count: usize) -> Cost {
    // Enough calls between two readings of the clock that its own cost does not show.
    let calls = 1000_usize.div_ceil(count);
    let (start, mut boxes, mut tests) = (Instant::now(), 0, 0);
    while start.elapsed() < SAMPLE_TIME {
        tests += (0..calls).map(|_| frames.find_next(finder)).sum::<u64>();
        boxes += calls * count;
    }
    let nanoseconds = start.elapsed().as_secs_f64() * 1e9 / boxes as f64;
    Cost { nanoseconds, tests: tests as f64 / boxes as f64 }
}
