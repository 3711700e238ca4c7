use super::{is_within_limits, rejected};
use crate::{Contact, Mark, Move, ObstacleId, Outcome, Overlap, Probe, Resolver, Status};

/// Removes the part of the motion that points into the deepest overlap.
///
/// Put the body's true shape at its target, and find the deepest overlap and the shortest way out of
/// it. If the motion points against that direction, remove that part of it, and move by what is
/// left. There is one pass.
///
/// It costs one overlap test for each obstacle near the target, and slides along any slope.
///
/// - **It stops up to a step short** of a wall, since it drops all the motion towards it.
/// - **It slides into the second wall** of a corner, and nothing ever pushes it back out.
/// - **Long steps pass through.** Past the middle of a wall, the shortest way out is ahead.
///
/// ```
/// use sidle::{Body, World, classic::ExtractSlide};
///
/// let world = World::from_rows(["....", "####"])?;
/// let body = Body::circle([1.25, 0.5], 0.4)?;
/// let end = world.move_body(&ExtractSlide::new(), body, [0.25, 0.25]).position();
/// assert_eq!(end.to_array(), [1.5, 0.5]);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExtractSlide;

impl ExtractSlide {
    /// The resolver. It has no settings.
    pub const fn new() -> Self {
        Self
    }
}

impl Resolver for ExtractSlide {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let (shape, target) = (request.shape(), request.target());
        if !is_within_limits(target) {
            return rejected(request);
        }
        let searched = shape.bounds_at(target);
        probe.mark("searched area", || Mark::Area(searched));

        let mut deepest: Option<(ObstacleId, Overlap, _)> = None;
        let mut consider = |obstacle, overlap: Option<Overlap>, nearest: &dyn Fn() -> _| {
            if let Some(overlap) = overlap
                && deepest.is_none_or(|(_, known, _)| overlap.depth > known.depth)
            {
                deepest = Some((obstacle, overlap, nearest()));
            }
        };
        request.obstacles_near(searched).for_each(|obstacle| {
            let overlap = obstacle.overlap(shape, target);
            consider(obstacle.id(), overlap, &|| obstacle.nearest_point(target));
        });
        for body in request.neighbours() {
            let overlap = body.overlap(shape, target);
            consider(ObstacleId::Body(body.index()), overlap, &|| body.nearest_point(target));
        }
        let Some((obstacle, Overlap { depth, normal }, nearest)) = deepest else {
            return Outcome::clear(target);
        };
        probe.mark("shortest way out", || Mark::Arrow(target, target + normal * depth));

        let into = request.motion().dot(normal);
        if into >= 0.0 {
            let is_centre_inside = nearest == target;
            return Outcome::new(
                target,
                if is_centre_inside { Status::Embedded } else { Status::Clear },
            );
        }
        let end = request.position() + (request.motion() - normal * into);
        probe.mark("motion left", || Mark::Arrow(request.position(), end));
        probe.contact(|| Contact::new(obstacle, nearest, normal));
        Outcome::new(end, Status::Blocked).with_normal(normal)
    }
}
