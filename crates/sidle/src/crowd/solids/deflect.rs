//! A short slide that runs into an immovable body, worked out from the [guards](super::guards).
//!
//! As in sweep's projection, it ends at its target pushed back out along the normal, or in the wedge
//! between two surfaces. The resolver then makes that move, so the walls still have the last word.

use glam::Vec2;

use super::guards::{Guard, all_allow};
use crate::crowd::broad_phase::sorted::Slots;
use crate::{Move, Outcome, Probe, Resolver, Status};

/// The cosine of 15 degrees: how far round an outline one straight step may go, as a move of a
/// quarter of the radius does.
const STRAIGHT_STEP: f32 = 0.966;

/// Where the move ends, unless it is not that simple. The slot's centre is where the walls alone
/// would let it, and the guards face its start. They are left fit for the end, if there is one.
#[inline]
pub fn deflect(
    resolver: &dyn Resolver,
    request: &Move<'_>,
    slots: &Slots,
    slot: usize,
    guards: &mut [Guard],
) -> Option<Vec2> {
    let (start, motion) = (request.position(), request.motion());
    let slide =
        |motion: Vec2| -> Outcome { request.part(start, motion).run(resolver, &mut Probe::off()) };
    let (by_walls, target) = (slots.centres[slot], request.target());
    let Some(first) = guards.iter().position(|guard| !guard.allows(by_walls)) else {
        // A flat wall turned it first. Round a corner, it could have squeezed through a pinch.
        return by_walls.cmpeq(target).any().then_some(by_walls);
    };
    let (before, after) = (guards[first], guards[first].facing(request.world, slots, target));
    if after.gap >= 0.0 || after.normal.dot(before.normal) < STRAIGHT_STEP {
        return None;
    }
    let slid = slide(motion - after.normal * after.gap);
    let end = slid.position();
    guards[first] = after;
    // The second surface: its normal, and how far in front of it the body starts.
    let (normal, height) = match guards.iter().find(|guard| !guard.allows(end)) {
        _ if slid.status() != Status::Clear => {
            slid.normals().next().map(|normal| (normal, (start - end).dot(normal)))?
        }
        Some(second) if second.facing(request.world, slots, end).gap >= 0.0 => return None,
        Some(second) => (second.normal, second.gap),
        None => return Some(end),
    };
    guards[first] = before;
    // The move to where the two lines cross, if that is where the motion presses the body.
    let sine = before.normal.perp_dot(normal);
    let is_between =
        motion.perp_dot(normal) * sine < 0.0 && before.normal.perp_dot(motion) * sine < 0.0;
    let to_wedge =
        (normal.perp() * before.gap.max(0.0) - before.normal.perp() * height.max(0.0)) / sine;
    if !(is_between && to_wedge.length_squared() <= motion.length_squared()) {
        return None;
    }
    let wedged = slide(to_wedge);
    (wedged.status() != Status::Freed && all_allow(guards, wedged.position()))
        .then(|| wedged.position())
}
