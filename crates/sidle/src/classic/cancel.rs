//! What the two methods that cancel a blocked move have in common.

use std::f32::consts::SQRT_2;

use glam::Vec2;

use crate::{Contact, Crowding, Mark, Move, ObstacleId, Outcome, Probe, Rect};

/// The corners of a circle's bounding box reach this far past the circle.
pub(super) const CROWDING: Crowding = Crowding::Neighbours(SQRT_2);

/// The first body whose box the move would run into.
///
/// All bodies move at once, so a neighbour may end where it stands or at its target, and both
/// places count. A body that overlaps already may move, though not closer: otherwise two that
/// spawn together would never move again.
#[inline]
pub(super) fn body_in_the_way(request: &Move<'_>) -> Option<(ObstacleId, Rect)> {
    request.neighbours().iter().find_map(|neighbour| {
        let other = neighbour.body();
        let hit = if other.bounds().overlaps(request.body().bounds()) {
            let is_closing = request.motion().dot(other.position - request.position()) > 0.0;
            is_closing.then(|| other.bounds())
        } else {
            let moved = request.shape().bounds_at(request.target());
            let places = [other.bounds(), other.shape().bounds_at(neighbour.target())];
            places.into_iter().find(|place| place.overlaps(moved))
        };
        Some((ObstacleId::Body(neighbour.index()), hit?))
    })
}

/// The whole move, or none of it if something was hit.
#[inline]
pub(super) fn all_or_nothing(
    request: &Move<'_>,
    hit: Option<(ObstacleId, Rect)>,
    probe: &mut Probe<'_>,
) -> Outcome {
    let Some((obstacle, solid)) = hit else {
        return Outcome::clear(request.target());
    };
    probe.mark("cancelled move", || Mark::Arrow(request.position(), request.target()));
    probe.contact(|| {
        let point = request.position().max(solid.min).min(solid.max);
        Contact::new(obstacle, point, side_facing(solid, request.body().bounds()))
    });
    Outcome::cancelled(request.position())
}

/// The normal of the side of `solid` that `body` is furthest outside of.
fn side_facing(solid: Rect, body: Rect) -> Vec2 {
    let (before, after) = (solid.min - body.max, body.min - solid.max);
    let sides =
        [(before.x, Vec2::NEG_X), (before.y, Vec2::NEG_Y), (after.x, Vec2::X), (after.y, Vec2::Y)];
    sides.into_iter().fold(sides[0], |best, side| if side.0 > best.0 { side } else { best }).1
}
