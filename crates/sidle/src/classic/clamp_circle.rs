use glam::{IVec2, Vec2};

use super::{is_within_limits, rejected};
use crate::{Contact, Mark, Move, ObstacleId, Outcome, Probe, Rect, Resolver, Status};

/// Pushes a circle away from the nearest point of each solid tile round it.
///
/// Put the circle at its target. For each solid tile near the move, row by row, clamp the centre to
/// the tile to get the tile's nearest point. If that is nearer than the radius, push the circle
/// straight away from it, and go on from there. The other obstacles follow in the same way.
///
/// It costs about nine tile look-ups, rounds outside corners exactly, and lines itself up with a
/// corridor. It fails in two ways:
///
/// - **Seams bump.** The corner of one floor tile can push before the face of the next does, which
///   speeds the body up in one direction and slows it in the other.
/// - **Long steps stick.** Once the centre is inside a wall, the nearest point is the centre itself
///   and gives no direction: the body is [embedded](Status::Embedded). A longer step jumps the wall.
///
/// ```
/// use sidle::{Body, Status, World, classic::ClampCircle};
///
/// let world = World::from_rows([".#."])?;
/// let body = Body::circle([0.5, 0.5], 0.5)?;
/// let step = |length| world.move_body(&ClampCircle::new(), body, [length, 0.0]);
/// assert_eq!(step(0.25).position().x, 0.5);
/// assert_eq!(step(0.75).status(), Status::Embedded);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClampCircle;

impl ClampCircle {
    /// The resolver. It has no settings.
    pub const fn new() -> Self {
        Self
    }
}

impl Resolver for ClampCircle {
    #[inline]
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let (start, target) = (request.position(), request.target());
        if !is_within_limits(target) {
            return rejected(request);
        }
        let radius = request.shape().half_size().max_element();
        let tile_size = request.tile_size();

        let (from, to) = (request.cell_at(start.min(target)), request.cell_at(start.max(target)));
        let (first, last) = if radius <= tile_size.min_element() {
            (from.saturating_sub(IVec2::ONE), to.saturating_add(IVec2::ONE))
        } else {
            let widening = (radius / tile_size).ceil().as_ivec2();
            (from.saturating_sub(widening), to.saturating_add(widening))
        };
        let searched =
            Rect { min: first.as_vec2() * tile_size, max: (last.as_vec2() + 1.0) * tile_size };
        probe.mark("searched area", || Mark::Area(searched));

        let mut circle =
            Circle { centre: target, radius, status: Status::Clear, normals: [Vec2::ZERO; 2] };
        for tile in request.tiles_in(first, last) {
            let Rect { min, max } = tile.bounds();
            circle.push_from(tile.id(), circle.centre.max(min).min(max), probe);
        }
        if request.may_have_others_near(searched) || !request.neighbours().is_empty() {
            circle = circle.pushed_by_others(request, searched, probe);
        }
        if circle.status == Status::Clear {
            return Outcome::clear(target);
        }
        let [last, before] = circle.normals;
        Outcome::new(circle.centre, circle.status).with_normal(before).with_normal(last)
    }
}

struct Circle {
    centre: Vec2,
    radius: f32,
    status: Status,
    /// The last two pushes, the later one first.
    normals: [Vec2; 2],
}

impl Circle {
    /// Kept out of line, so that the loop over tiles has the registers to itself.
    #[inline(never)]
    fn pushed_by_others(mut self, request: &Move<'_>, area: Rect, probe: &mut Probe<'_>) -> Self {
        // Cell numbers run out long before coordinates do, so the cells may not cover the circle.
        for other in request.others_near(area.union(Rect::around(self.centre, [self.radius; 2]))) {
            self.push_from(other.id(), other.nearest_point(self.centre), probe);
        }
        for body in request.neighbours() {
            self.push_from(ObstacleId::Body(body.index()), body.nearest_point(self.centre), probe);
        }
        self
    }

    #[inline(always)]
    fn push_from(&mut self, obstacle: ObstacleId, nearest: Vec2, probe: &mut Probe<'_>) {
        let away = self.centre - nearest;
        if away.length_squared() >= self.radius * self.radius {
            return;
        }
        probe.mark("nearest point", || Mark::Point(nearest));
        let distance = away.length();
        if distance == 0.0 {
            self.status = Status::Embedded;
            return;
        }
        let normal = away / distance;
        let pushed = self.centre + normal * (self.radius - distance);
        probe.mark("push", || Mark::Arrow(self.centre, pushed));
        probe.contact(|| Contact::new(obstacle, nearest, normal));
        self.centre = pushed;
        self.normals = [normal, self.normals[0]];
        if self.status == Status::Clear {
            self.status = Status::Blocked;
        }
    }
}
