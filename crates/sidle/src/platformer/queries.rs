//! Small questions that a platformer asks about a body's surroundings.

use glam::DVec2;

use super::slope::Kind;
use super::{Platformer, general};
use crate::geometry::{Extent, Ray};
use crate::limits::is_within_limits;
use crate::{Body, Move, Obstacle, Probe, Shape, Vec2, World};

impl Platformer {
    /// The body with another shape and its feet where they are, if there is room for that: to
    /// crouch, and to learn whether it may stand up again.
    ///
    /// ```
    /// use sidle::{Body, Platformer, Shape, World};
    ///
    /// let world = World::from_rows(["##..", "....", "####"])?;
    /// let (platformer, standing) = (Platformer::new(), Shape::rect([0.75, 1.5])?);
    /// let crouched = Body::rect([1.0, 1.625], [0.75, 0.75])?;
    /// assert_eq!(platformer.resized(&world, crouched, standing), None);
    ///
    /// let stood = platformer.resized(&world, crouched.with_position([3.0, 1.625]), standing);
    /// assert_eq!(stood.unwrap().position.y, 1.25);
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn resized(&self, world: &World, body: Body, shape: Shape) -> Option<Body> {
        if !is_within_limits(body.position) {
            return None;
        }
        let (up, start) = (self.up.as_dvec2(), body.position.as_dvec2());
        let request = Move::new(world, body.with_drop(false), Vec2::ZERO);
        let mut caster = request.caster_at(body.position);
        let reach = 2.0 * caster.tolerance.touching();
        let below = caster.cast(&Ray { origin: start, direction: -up }, reach).map(|it| caster[it]);
        // On a slope, a wider body stands higher.
        let (normal, height) = below
            .filter(|it| {
                it.corner.is_none() && self.slope.kind(it.line.normal.dot(up)) == Kind::Ground
            })
            .map_or((up, 0.0), |ground| (ground.line.normal, ground.line.height(start)));
        let depth = |it: Extent, normal: DVec2| it.half.dot(normal.abs()) + it.radius;
        let growth = depth(Extent::of(shape), normal) - depth(Extent::of(body.shape()), normal);
        let position = (start + up * ((growth - height) / normal.dot(up))).as_vec2();

        let resized = body.with_shape(shape).with_position(position);
        let is_wall = |it: Obstacle<'_>| {
            it.material().blocks(body.mask()) && it.material().facing().is_none()
        };
        (!world.overlapping(resized).any(is_wall)).then_some(resized)
    }

    /// Whether a body that is on the ground has a ledge within `distance` of its front: to the
    /// right, or to the left if that is negative. Slopes, steps and gaps that it would walk over
    /// are no ledge, and nor is one behind a wall.
    ///
    /// ```
    /// use sidle::{Body, Platformer, World};
    ///
    /// let world = World::from_rows([".....", "###..", "###.."])?;
    /// let guard = Body::rect([2.0, 0.5], [1.0, 1.0])?;
    /// assert!(Platformer::new().is_ledge_ahead(&world, guard, 0.6));
    /// assert!(!Platformer::new().is_ledge_ahead(&world, guard, 0.4));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn is_ledge_ahead(&self, world: &World, body: Body, distance: f32) -> bool {
        let (side, shape) = (self.up.perp(), body.shape());
        // It falls when its back passes the edge, or a round one when that gets too steep.
        let overhang = shape.radius() * (1.0 + self.slope.sine as f32);
        let run = distance.abs() + 2.0 * shape.inner_half_size().dot(side.abs()) + overhang;
        let request = Move::new(world, body.with_drop(false), side * run.copysign(distance));
        let scout = Self { snap: None, ..self.with_horizontal_speed(true) };
        let snap = self.snap_for(&request, 0.0);
        let walk = |request| general::resolve_with_snap(&scout, snap, &request, &mut Probe::off());
        request.is_valid()
            && walk(Move::new(world, request.body, Vec2::ZERO)).ground.is_some()
            && walk(request).has_left_ground
    }
}
