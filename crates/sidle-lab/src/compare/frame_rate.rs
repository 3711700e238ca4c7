//! Measures how far the same input ends apart at different frame rates.

use std::iter::repeat_n;

use sidle::Vec2;

use super::case::Case;
use super::contender::Contender;
use super::{Aim, Shift};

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
        let (Some(mover), Some(leg)) = (contender.mover(case), case.legs.first()) else { continue };
        let ticks = (leg.count as f64 / fps * TICKS_PER_SECOND as f64).ceil() as usize;
        let velocity = Vec2::from(leg.motion) * fps as f32;
        let ends = RATES.map(|rate| {
            let steps = ticks.min(MAX_TICKS) * rate / TICKS_PER_SECOND;
            let case = case.with_input(case.start, repeat_n(velocity / rate as f32, steps));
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
