//! How long a trial runs, and how many bodies fit in the time.

use super::workload::Call;
use super::{Course, Trial, door};
use crate::{Choice, Error};

/// Steps in a round, for which every body keeps its heading.
pub(super) const ROUND: u64 = 30;

/// Rounds in a lap, after which bodies that ignore each other go back to their starts.
pub(super) const LAP: u64 = 10;

/// Rounds in which a crowd, which starts with no two bodies touching, finds its steady state.
pub(super) const WARM_UP: u64 = 2;

/// Rounds of a crowd that are checked, after the warm-up.
const CHECKED: u64 = 3;

/// Timed laps of bodies that ignore each other. Each round counts at the best of its times.
pub(super) const LAPS: u64 = 3;

/// Timed rounds of a crowd, which cannot go back to its start without losing its steady state.
/// Each counts as a lap of one round.
const CROWD_LAPS: u64 = 4;

/// The most bodies in the first pilot run, and how many times as many the next may have.
const PILOT_BODIES: usize = 32;
const PILOT_GROWTH: usize = 16;

/// Fewer bodies than this are no crowd, and a poor sample of the map.
const FEW_BODIES: usize = 16;

/// How many times its allowance a trial may take to have [`FEW_BODIES`].
const OVERRUN: f64 = 4.0;

/// How many laps are timed, and how many rounds each has.
pub(super) fn laps_of(course: &Course) -> (u64, u64) {
    if course.workload.call == Call::Crowd { (CROWD_LAPS, 1) } else { (LAPS, LAP) }
}

/// The most steps whose answers are checked.
pub(super) fn checked_steps(course: &Course) -> u64 {
    match course.workload.call {
        _ if course.workload.is_door() => (door::SECONDS * course.workload.fps).ceil() as u64,
        Call::Crowd => ROUND * CHECKED,
        _ => ROUND * LAP,
    }
}

impl Trial {
    /// [`new`](Self::new), with all the bodies or else a half, a quarter and so on: the most that
    /// a [`Bench`](super::Bench) can check and time in `seconds`.
    pub fn within(
        course: &Course,
        choice: &Choice,
        is_parallel: bool,
        seconds: f64,
    ) -> Result<Self, Error> {
        let start = |bodies| Self::new(&course.with_fewer(bodies)?, choice, is_parallel);
        let all = course.bodies.len();
        if seconds == f64::INFINITY {
            return start(all);
        }
        let is_crowd = course.workload.call == Call::Crowd;
        let (laps, lap) = laps_of(course);
        let steps =
            ROUND * (laps * lap + if is_crowd { WARM_UP } else { 0 }) + checked_steps(course);
        let fewest = all.min(if is_crowd { FEW_BODIES } else { 1 });
        let at_most = |limit: usize| {
            let mut halves = (0..usize::BITS).map(|halvings| all >> halvings);
            halves.find(|&count| count <= limit).unwrap_or(0).max(fewest)
        };

        // Work up from a few, since a slow resolver may take minutes over one step of them all.
        let mut bodies = at_most(PILOT_BODIES);
        loop {
            let step = start(bodies)?.pilot(seconds / 50.0)?;
            let room = seconds / (step * steps as f64) * bodies as f64;
            let fitting = at_most(room.max((room * OVERRUN).min(2.0 * FEW_BODIES as f64)) as usize);
            if fitting <= bodies {
                return start(fitting);
            }
            bodies = at_most(fitting.min(PILOT_GROWTH * bodies));
        }
    }

    /// The seconds for one step, from up to a round of them: the median, since the first is cold
    /// and any may be interrupted.
    fn pilot(mut self, patience: f64) -> Result<f64, Error> {
        let mut times = Vec::new();
        while times.len() < 3
            || (times.len() < ROUND as usize && times.iter().sum::<f64>() < patience)
        {
            times.push(self.time(1)?.as_secs_f64());
        }
        times.sort_by(f64::total_cmp);
        Ok(times[times.len() / 2])
    }
}
