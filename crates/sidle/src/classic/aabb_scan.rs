use super::cancel::{self, all_or_nothing, body_in_the_way};
use super::{is_within_limits, rejected};
use crate::{Crowding, Mark, Move, ObstacleId, Outcome, Probe, Resolver};

/// Tests a box against every obstacle in the level, and cancels the move at the first hit.
///
/// Put the body's bounding box at its target. Visit each tile of the map in order, then the bounding
/// box of each other obstacle, and test for overlap on both axes. Touching counts. In a crowd, a
/// move into another body's box is cancelled too.
///
/// - **Its cost grows with the map's area**, since it has no index.
/// - **It never slides.** It snags on corners, and stops up to a step short of a wall.
/// - **It cannot move in a gap of its own width**, where it touches both sides.
///
/// ```
/// use sidle::{Body, World, classic::AabbScan};
///
/// let world = World::from_rows(["..#"])?;
/// let body = Body::rect([1.0, 0.5], [0.5, 0.5])?;
/// let step = |length| world.move_body(&AabbScan::new(), body, [length, 0.0]).position().x;
/// assert_eq!(step(0.5), 1.5);
/// assert_eq!(step(0.75), 1.0);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AabbScan;

impl AabbScan {
    /// The resolver. It has no settings.
    pub const fn new() -> Self {
        Self
    }
}

impl Resolver for AabbScan {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        if !is_within_limits(request.target()) {
            return rejected(request);
        }
        let moved = request.shape().bounds_at(request.target());
        probe.mark("tested box", || Mark::Outline(moved.corners().to_vec()));

        let hit = (request.every_obstacle())
            .find(|obstacle| obstacle.bounds().touches(moved))
            .map(|obstacle| (obstacle.id(), obstacle.bounds()))
            .or_else(|| body_in_the_way(request));
        if let Some((obstacle, solid)) = hit
            && obstacle != ObstacleId::Outside
        {
            probe.mark("first hit", || Mark::Area(solid));
        }
        all_or_nothing(request, hit, probe)
    }

    fn crowding(&self) -> Crowding {
        cancel::CROWDING
    }
}
