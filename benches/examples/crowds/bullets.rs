//! The cost of bullets among a crowd.

use std::hint::black_box;
use std::time::Instant;

use sidle_benches::bullets::{Bullets, Way};
use sidle_benches::table as markdown;

/// The ways take turns, and each counts at its best mean over some frames.
const TURNS: usize = 10;
const FRAMES: u32 = 16;

/// In tiles. The first is 60 a second, at 60 steps.
const FLIGHTS: [f32; 3] = [1.0, 4.0, 20.0];

pub fn table() -> anyhow::Result<String> {
    eprintln!("timing the bullets");
    let columns = FLIGHTS.into_iter().map(best_times).collect::<anyhow::Result<Vec<_>>>()?;
    let rows = Way::ALL.into_iter().enumerate().map(|(row, way)| {
        let cell =
            |times: &[f64; 3]| format!("{:.0} ({:.0}x)", times[row] * 1e6, times[0] / times[row]);
        [format!("`{}`", way.name())].into_iter().chain(columns.iter().map(cell)).collect()
    });
    let heads = FLIGHTS.map(|flight| format!("A flight of {flight}"));
    Ok(markdown("Microseconds for 500 bullets among 5,000 bodies", heads, rows))
}

/// Each way's seconds for a frame.
fn best_times(flight: f32) -> anyhow::Result<[f64; 3]> {
    let (mut bullets, mut best) = (Bullets::new(flight)?, [f64::MAX; 3]);
    for _ in 0..TURNS {
        for (best, way) in best.iter_mut().zip(Way::ALL) {
            let start = Instant::now();
            (0..FRAMES).for_each(|_| _ = black_box(bullets.cast(way)));
            *best = best.min((start.elapsed() / FRAMES).as_secs_f64());
        }
    }
    Ok(best)
}
