//! `snag`, `gap` and `bump` in a body that walks on the ground.

use super::{Foothold, Stance};
use crate::FaultKind;
use crate::rules::{HEAD_ON, SPEED_CHANGE, STOPPED, Step};

/// A walker with this many slacks of open ground ahead has not reached what stopped it.
const ROOM: f64 = 3.0;

pub(super) fn judge(stance: &Stance<'_>, foothold: Foothold) -> Option<(FaultKind, f64)> {
    let (Step { start, motion, end, slack, grain, .. }, ground) = (*stance.step, stance.ground);
    let forward = motion.x.signum();
    let (asked, made) = (motion.x.abs(), (end.x - start.x) * forward);

    // The headway of a mover that slides, one that keeps its speed, and one that keeps its x.
    let along = foothold.normal.perp() * forward;
    let (slid, level) = (motion.dot(along), along.x.abs());
    let (least, most) = (slid.min(asked) * level, asked.max(slid * level));
    let least = if slid < HEAD_ON * motion.length() { least.min(0.0) } else { least };

    let tolerance = SPEED_CHANGE * motion.length() + grain;
    let error = (least - made).max(made - most);
    if error <= tolerance || ground.is_cramped(end) {
        return None;
    }
    let room = ROOM * slack;
    let way = ground.follow(start, (most + room) * forward);
    if made.abs() >= STOPPED * least {
        return way
            .filter(|way| way.is_straight_along(foothold.normal))
            .map(|_| (FaultKind::Bump, error));
    }
    match way {
        Some(_) => Some((FaultKind::Snag, error)),
        None => ground.follow(end, room * forward).map(|_| (FaultKind::Gap, room.min(error))),
    }
}
