use glam::Vec2;

use super::{is_within_limits, rejected};
use crate::{Contact, Mark, Move, ObstacleId, Outcome, Probe, Rect, Resolver, Status};

/// A box that rests flush can overlap by rounding. Overlaps up to this share of a coordinate count
/// as touching, or the box would catch on the seams of the floor that it slides along.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// Moves a box one axis at a time, and rests it against any tile under its leading edge.
///
/// This is the tile look-up done properly, as most tile games ship it. Move along x, test each tile
/// under the leading edge, and on a hit rest flush against it; then do the same along y. Any other
/// obstacle counts as its bounding box, and is hit if the edge is in it or has just passed over it
/// with the rest of the box still on it.
///
/// It costs a few look-ups and slides cleanly.
///
/// - **It catches on door frames**, however slightly it misses the door.
/// - **It jumps walls** on a step that takes the leading edge past them.
/// - **Slopes are boxes** to it, and a body that starts well inside such a box cannot move.
///
/// ```
/// use sidle::{Body, World, classic::TileEdge};
///
/// let world = World::from_rows(["..#.."])?;
/// let body = Body::rect([1.0, 0.5], [0.5, 0.5])?;
/// let step = |length| world.move_body(&TileEdge::new(), body, [length, 0.0]).position().x;
/// assert_eq!(step(1.0), 1.75);
/// assert_eq!(step(3.0), 4.0);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileEdge;

impl TileEdge {
    /// The resolver. It has no settings.
    pub const fn new() -> Self {
        Self
    }
}

impl Resolver for TileEdge {
    #[inline]
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        if !is_within_limits(request.target()) {
            return rejected(request);
        }
        let (turn, normal_x) = move_along::<0>(request, request.position(), probe);
        probe.waypoint(turn);
        let (end, normal_y) = move_along::<1>(request, turn, probe);
        if normal_x + normal_y == Vec2::ZERO {
            return Outcome::clear(end);
        }
        Outcome::new(end, Status::Blocked).with_normal(normal_x).with_normal(normal_y)
    }
}

/// Where the box ends on one axis, and the normal of what it rests against: zero if nothing.
#[inline(always)]
fn move_along<const AXIS: usize>(
    request: &Move<'_>,
    start: Vec2,
    probe: &mut Probe<'_>,
) -> (Vec2, Vec2) {
    let (step, across) = (request.motion()[AXIS], 1 - AXIS);
    if step == 0.0 {
        return (start, Vec2::ZERO);
    }
    let (forward, half) = (step.signum(), request.shape().half_size());
    let mut end = start;
    end[AXIS] += step;
    let slack = (end.abs() + half) * ROUNDING;

    let lead = end[AXIS] + forward * half[AXIS];
    let mut edge = Rect::around(end, (half - slack).max(Vec2::ZERO));
    (edge.min[AXIS], edge.max[AXIS]) = (lead, lead);
    probe.mark("leading edge", || Mark::Outline(vec![edge.min, edge.max]));

    // Of the solids from `tail` to the edge, keeps the one whose near face comes first.
    let mut hit: Option<(ObstacleId, f32)> = None;
    let mut test = |obstacle: ObstacleId, solid: Rect, tail: f32| {
        let (low, high) = (solid.min[AXIS], solid.max[AXIS]);
        let (near, far) = if step > 0.0 { (low, high) } else { (high, low) };
        let is_beside =
            solid.min[across] < edge.max[across] && edge.min[across] < solid.max[across];
        let is_reached = forward * near < forward * lead;
        let is_ahead = forward * far >= forward * lead || forward * near >= forward * tail;
        let is_first = hit.is_none_or(|(_, face)| forward * near < forward * face);
        if is_beside && is_reached && is_ahead && is_first {
            hit = Some((obstacle, near));
        }
    };
    let (first, last) = (edge.min - slack, edge.max + slack);
    for tile in request.tiles_in(request.cell_at(first), request.cell_at(last)) {
        test(tile.id(), tile.bounds(), lead);
    }
    // An edge alone would never land on a wall of no width.
    let mut tail = edge.min;
    tail[AXIS] = lead - forward * (step.abs().min(2.0 * half[AXIS]) + 2.0 * slack[AXIS]);
    let covered = Rect::new(tail, edge.max);
    if request.may_have_others_near(covered) {
        for other in request.others_near(covered) {
            test(other.id(), other.bounds(), tail[AXIS]);
        }
    }
    for body in request.neighbours() {
        let bounds = body.body().shape().bounds_at(body.target());
        test(ObstacleId::Body(body.index()), bounds, tail[AXIS]);
    }

    let Some((obstacle, face)) = hit else {
        return (end, Vec2::ZERO);
    };
    let (mut point, mut normal) = (end, Vec2::ZERO);
    (point[AXIS], normal[AXIS]) = (face, -forward);
    let mut flush = point + normal * half;
    // A body can start inside a slope's bounding box, and its near face may then be far behind.
    if !matches!(obstacle, ObstacleId::Tile(_)) && forward * flush[AXIS] < forward * start[AXIS] {
        flush = start;
    }
    probe.mark("set flush", || Mark::Arrow(end, flush));
    probe.contact(|| Contact::new(obstacle, point, normal));
    (flush, normal)
}
