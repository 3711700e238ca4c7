//! The cost of bullets among a crowd.

use std::hint::black_box;
use std::time::Instant;

use sidle_benches::bullets::Bullets;
use sidle_benches::table as markdown;

/// The two ways take turns, and each counts at its best mean over some frames.
const TURNS: usize = 10;
const FRAMES: u32 = 16;

pub fn table() -> anyhow::Result<String> {
    eprintln!("timing the bullets");
    let mut bullets = Bullets::new()?;
    let mut best = [f64::MAX; 2];
    for _ in 0..TURNS {
        for (best, cast) in best.iter_mut().zip([Bullets::cast_among_all, Bullets::cast_by_index]) {
            let start = Instant::now();
            (0..FRAMES).for_each(|_| _ = black_box(cast(&mut bullets)));
            *best = best.min((start.elapsed() / FRAMES).as_secs_f64());
        }
    }
    let row = |name: &str, seconds: f64| {
        vec![name.into(), format!("{:.2}", seconds * 1e3), format!("{:.0}x", best[0] / seconds)]
    };
    let rows =
        [row("`World::cast_body_among`", best[0]), row("`BodyIndex`, with its `update`", best[1])];
    Ok(markdown("500 bullets among 5,000 bodies", ["Milliseconds".into(), "Speed".into()], rows))
}
