use glam::Vec2;

use super::cancel::{self, all_or_nothing, body_in_the_way};
use super::{is_within_limits, rejected};
use crate::{Crowding, Mark, Move, ObstacleId, Outcome, Probe, Rect, Resolver};

/// Looks up the one tile under one corner of a box, and cancels the move if it is solid.
///
/// The corner is the top-left one at the target, but on the right edge when moving right and on the
/// bottom edge when moving down. A shape blocks when it holds that point. In a crowd, a move into
/// another body's box is cancelled too.
///
/// Its cost is constant, and nothing is cheaper.
///
/// - **It never slides**, and stops up to a step short of a wall.
/// - **It leaks.** A box that straddles two tiles looks at one, and walks through the other.
///
/// ```
/// use sidle::{Body, World, classic::TilePoint};
///
/// let world = World::from_rows(["...", "..#"])?;
/// let step_at = |y| -> Result<f32, sidle::Error> {
///     let body = Body::rect([1.5, y], [0.8, 0.8])?;
///     Ok(world.move_body(&TilePoint::new(), body, [0.5, 0.0]).position().x)
/// };
/// assert_eq!(step_at(1.5)?, 1.5);
/// assert_eq!(step_at(0.9)?, 2.0);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TilePoint;

impl TilePoint {
    /// The resolver. It has no settings.
    pub const fn new() -> Self {
        Self
    }
}

impl Resolver for TilePoint {
    #[inline]
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        if !is_within_limits(request.target()) {
            return rejected(request);
        }
        let moved = request.shape().bounds_at(request.target());
        let corner = Vec2::select(request.motion().cmpgt(Vec2::ZERO), moved.max, moved.min);
        let cell = request.cell_at(corner);
        probe.mark("looked-up tile", || {
            let min = cell.as_vec2() * request.tile_size();
            Mark::Area(Rect::new(min, min + request.tile_size()))
        });
        probe.mark("probed corner", || Mark::Point(corner));

        // The look-up has already answered for the outside of the map.
        let shape_at_corner = || {
            let area = Rect { min: corner, max: corner };
            if !request.may_have_others_near(area) {
                return None;
            }
            (request.others_near(area))
                .find(|other| other.id() != ObstacleId::Outside && other.contains(corner))
        };
        let hit = (request.tile(cell).or_else(shape_at_corner))
            .map(|obstacle| (obstacle.id(), obstacle.bounds()))
            .or_else(|| body_in_the_way(request));
        all_or_nothing(request, hit, probe)
    }

    fn crowding(&self) -> Crowding {
        cancel::CROWDING
    }
}
