//! `snag`, `gap`, `bump` and `drift` in a body that was asked to move and stayed out of the walls.

use glam::DVec2;

use super::{SPEED_CHANGE, Step, one_way, slide, tunnel, wall::Wall};
use crate::FaultKind;

/// Judges how far a body gets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// The last step's motion, if that step slid along a wall at the speed asked.
    steady_slide: Option<DVec2>,
}

impl Progress {
    pub fn judge(&mut self, step: &Step<'_>) -> Option<(FaultKind, f64)> {
        let (kind, amount) = self.misstep(step)?;
        // A body that went further than any slide takes it has not stopped, whichever way it went.
        let distance = step.moved().length();
        let is_jump = kind != FaultKind::Drift && distance > tunnel::longest_path(step);
        Some(if is_jump { (FaultKind::Drift, distance) } else { (kind, amount) })
    }

    fn misstep(&mut self, step: &Step<'_>) -> Option<(FaultKind, f64)> {
        let was_steady = self.steady_slide.take() == Some(step.motion);
        if !step.is_worth_judging() || one_way::may_stop(step, step.motion.abs().element_sum()) {
            return None;
        }
        if let Some(fault) = in_the_open(step) {
            return Some(fault);
        }
        if let Some(lost) = slide::lost_by_stopping(step) {
            return Some((step.kind_of_stop(), lost));
        }
        let wall = Wall::met_by(step)?;
        self.steady_slide = wall.is_steady().then_some(step.motion);
        wall.judge(was_steady)
    }
}

/// Until it first touches something, a body has no reason to leave its line or to stop.
pub(super) fn in_the_open(step: &Step<'_>) -> Option<(FaultKind, f64)> {
    if step.ends_touching() {
        return None;
    }
    let (direction, length) = step.motion.normalize_and_length();
    let hit = step.scene.cast(step.shape.grown(step.slack), step.start, step.motion);
    let tolerance = (SPEED_CHANGE * length).min(step.slack) + step.grain;

    let short = hit.map_or(length, |hit| hit.travel) - step.moved().dot(direction);
    let astray = step.end.distance(step.target());
    let fault = if short > tolerance && hit.is_none_or(|hit| hit.travel > 0.0) {
        (FaultKind::Gap, short)
    } else if hit.is_none() && astray > step.slack + tolerance {
        (FaultKind::Drift, astray)
    } else {
        return None;
    };
    (!went_axis_by_axis(step)).then_some(fault)
}

/// Whether moving along one axis and then the other ends here. Such a path can meet a corner that
/// the straight one misses.
fn went_axis_by_axis(step: &Step<'_>) -> bool {
    let legs = [step.motion * DVec2::X, step.motion * DVec2::Y];
    // With any skin up to the slack, each leg is either whole or ends against something.
    let explains = |[first, second]: [usize; 2]| {
        let mut at = step.start;
        [first, second].into_iter().all(|axis| {
            let from = at;
            at[axis] = step.end[axis];
            let (asked, made) = (legs[axis][axis], at[axis] - from[axis]);
            let ahead = legs[axis].normalize_or_zero() * step.grain;
            let is_blocked = || step.scene.cast(step.shape.grown(step.slack), at, ahead).is_some();
            let is_partial = made * asked.signum() >= -step.slack && made.abs() < asked.abs();
            (made - asked).abs() <= step.grain || (is_partial && is_blocked())
        })
    };
    explains([0, 1]) || explains([1, 0])
}
