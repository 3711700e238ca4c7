//! Measures how far the same input ends apart at different frame rates.

use std::iter::repeat_n;

use super::case::Case;
use super::contender::Contender;
use super::{Aim, Shift};
use crate::Keys;

/// Steps a second.
pub(super) const RATES: [usize; 3] = [30, 60, 144];
/// Every rate makes a whole number of steps in this fraction of a second.
const TICKS_PER_SECOND: usize = 6;
const MAX_TICKS: usize = 6;
/// The hunt's moves are divided by this.
const SHARE: usize = 2;

/// Replays the aimed runs, each a key held for one stretch of time. Walkers are left out, since
/// one different turn at a corner would decide the whole figure.
pub(super) fn shift(contender: &Contender<'_>, cases: &[Case], fps: f64, moves: usize) -> Shift {
    let mut shifts = Vec::new();
    let mut made = 0;
    for case in cases.iter().filter(|case| Aim::PLACES.contains(&case.aim)) {
        let Some(mover) = contender.mover(case) else { continue };
        let count = case.legs.first().map_or(case.steps(), |leg| leg.count);
        let ticks = (count as f64 / fps * TICKS_PER_SECOND as f64).ceil() as usize;
        let ends = RATES.map(|rate| {
            let steps = ticks.min(MAX_TICKS) * rate / TICKS_PER_SECOND;
            let case = held(case, fps as f32, rate as f32, steps);
            made += steps;
            contender.courses[case.course].ground.trail(mover, &case)[steps]
        });
        let apart = ends.iter().flat_map(|a| ends.map(|b| a.distance(b)));
        shifts.push(f64::from(apart.filter(|apart| apart.is_finite()).fold(0.0, f32::max)));
        if made > moves / SHARE {
            break;
        }
    }
    Shift {
        mean: shifts.iter().fold(0.0, |sum, shift| sum + shift) / shifts.len().max(1) as f64,
        worst: shifts.into_iter().fold(0.0, f64::max),
    }
}

/// The case's first input, which was made for `fps`, held for this many steps at `rate`.
fn held(case: &Case, fps: f32, rate: f32, steps: usize) -> Case {
    let Some(&first) = case.keying.as_ref().and_then(|keying| keying.keys.first()) else {
        let velocity = case.motions().next().unwrap_or_default() * fps;
        return case.with_input(case.start, repeat_n(velocity / rate, steps));
    };
    // A second jump would start on a different step at each rate, whatever the resolver.
    let keys = [first].into_iter().chain(std::iter::repeat(Keys { jump: false, ..first }));
    case.with_keys(keys.take(steps), rate.recip())
}
