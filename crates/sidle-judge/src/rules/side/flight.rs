//! `snag`, `gap`, `bump` and `drift` in a body that jumps, falls, or is on a slope too steep.

use super::Stance;
use crate::FaultKind;
use crate::rules::{Step, one_way, progress, slide, wall::Wall};

pub(super) fn judge(stance: &Stance<'_>) -> Option<(FaultKind, f64)> {
    let step = stance.step;
    let has_risen = stance.is_rising() && step.moved().y <= step.motion.y + step.grain;
    // A drop may follow the slope of the platform, or a run downhill would come out on top again.
    let dive = step.moved().y - step.motion.y;
    let may_dive = dive > 0.0 && dive <= stance.ground.rise_over(step.motion.x) + step.slack;
    let unsure = Step { is_dropping: step.is_dropping && !may_dive, ..*step };
    if one_way::may_stop(&unsure, step.motion.abs().element_sum())
        || (has_risen && stance.meets_a_ceiling())
    {
        return None;
    }
    // A mover may take for ground what the judge is not sure of, and walk where this would fall.
    let may_walk = stance.start.is_any && !stance.is_rising();
    let in_the_open = (!may_walk).then(|| progress::in_the_open(step)).flatten();
    in_the_open.or_else(|| hang(stance)).or_else(|| Wall::met_by(step)?.judge_if_square())
}

/// The fall that a body lost, with nothing to stand on.
fn hang(stance: &Stance<'_>) -> Option<(FaultKind, f64)> {
    let motion = stance.step.motion;
    // Running at a steep slope may fairly hold a body up.
    let is_sliding = stance.end.steep_face().is_some_and(|normal| normal.x * motion.x >= 0.0);
    if motion.y <= 0.0 || (stance.end.is_any && !is_sliding) {
        return None;
    }
    let lost = slide::lost_by_stopping(&Step { motion: motion.with_x(0.0), ..*stance.step })?;
    Some((stance.step.kind_of_stop(), lost))
}
