//! Whether a body that stopped could have gone on.

use glam::DVec2;

use super::{HEAD_ON, STOPPED, Step};

/// Between the two corners of a gap that it just fits, each leg halves the way to the mouth.
const MAX_LEGS: usize = 64;

/// The distance lost, if the body all but stood still where it could have slid.
pub(super) fn lost_by_stopping(step: &Step<'_>) -> Option<f64> {
    let (direction, length) = step.motion.normalize_and_length();
    let moved = step.moved().length();
    let has_stopped = |room: f64| moved < STOPPED * length.min(room);
    if HEAD_ON * length <= step.grain || !has_stopped(step.shape.inradius()) {
        return None;
    }
    // Both ends must be free to slide: the step may have begun or ended with a true stop.
    let mut least = length;
    for from in [step.end, step.start] {
        least = least.min(room_to_slide(step, from, direction));
        if !has_stopped(least) {
            return None;
        }
    }
    Some(least - moved)
}

/// How far the true shape gets from `from` by sliding, up to half its width. It is 0 when the
/// slide ends at obstacles that the body already touches.
fn room_to_slide(step: &Step<'_>, from: DVec2, direction: DVec2) -> f64 {
    let (scene, hair) = (step.scene, step.hair());
    let horizon = step.shape.inradius();

    // The body keeps one hair from what it casts against, so that it clears the seams.
    let shape = step.shape.shrunk(2.0 * hair);
    let mut at = from;
    for _ in 0..4 {
        let Some((contact, _)) = scene.nearest(shape, at, hair / 2.0) else { break };
        at += contact.normal * (hair - contact.distance);
    }

    let mut heading = direction;
    let mut walls = [DVec2::ZERO; 2];
    let mut stalls = 0;
    for _ in 0..MAX_LEGS {
        // Short legs follow the curve round a corner.
        let leg = heading * horizon / 4.0;
        if let Some(hit) = scene.cast(shape, at, leg) {
            at += heading * hit.travel + hit.normal * hair;
            walls = [hit.normal, walls[0]];
            stalls = if hit.travel < 8.0 * hair { stalls + 1 } else { 0 };
            let slide = direction - hit.normal * direction.dot(hit.normal).min(0.0);
            if slide.length() < HEAD_ON || stalls > 2 {
                break;
            }
            heading = slide.normalize();
        } else {
            (at, heading, stalls) = (at + leg, direction, 0);
        }
        if at.distance(from) >= horizon {
            return horizon;
        }
    }
    let already_there =
        walls.iter().all(|normal| (from - at).dot(*normal) <= step.slack + step.noise);
    if already_there { 0.0 } else { at.distance(from) }
}
