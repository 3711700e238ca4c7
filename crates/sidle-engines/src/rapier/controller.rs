//! The loop of Rapier's character controller, less what a top-down game has no use for.
//!
//! `KinematicCharacterController::move_shape` looks for ground before the move and after every
//! cast, which is half its cost and cannot be turned off. So its casts are made from here, with its
//! own options, and it is called only to free a body at rest.

use rapier2d::{
    control::{CharacterLength, KinematicCharacterController},
    parry::{
        bounding_volume::BoundingVolume,
        query::{DefaultQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions},
        shape::{Ball, Capsule, Cuboid, RoundCuboid, Shape},
    },
    prelude::{Collider, Pose},
};
use sidle::{Body, Move, Outcome, Probe, Resolver, Status, Vec2, World};

use super::{level::Level, one_way_of, vec2, vector};
use crate::{
    Error,
    frame::{Frame, Outline, STEP_SECONDS},
    one_way::OneWays,
    report,
    walls::{Merge, walls},
};

/// The air that the controller keeps round the body, in metres, and the most as a share of the
/// body's width. Both are within what the judge calls touching.
const SKIN: f32 = 0.008;
const SKIN_PER_WIDTH: f32 = 0.08;

/// As in the controller: a shorter motion, in metres, is none.
const AT_REST: f32 = 1e-5;

/// As in the controller: the most casts in one move.
const MAX_CASTS: usize = 20;

/// Up to this length, in metres, listing the colliders in a cast's box costs less than searching
/// the tree for the nearest.
const SHORT_CAST: f32 = 1.0;

/// A body that meets two walls within this distance, in metres, touches both.
const SAME_PLACE: f32 = 1e-3;

/// The sine of the least angle at which a slide leads into a wall. It is above the noise in the
/// normals of two tiles of one wall.
const INTO_A_WALL: f32 = 0.01;

/// A body deeper than this in a one-way obstacle, in metres, is passing through it.
pub(super) const INSIDE_ONE_WAY: f32 = 0.005;

/// Rapier's character controller, set up for a top-down game.
///
/// ```
/// use sidle::{Body, World};
///
/// let world = World::from_rows(["..#"])?;
/// let rapier = sidle_engines::Rapier::new(&world)?;
/// let outcome = world.move_body(&rapier, Body::circle([0.5, 0.5], 0.4)?, [5.0, 0.0]);
/// assert!((outcome.position().x - 1.6).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Rapier {
    frame: Frame,
    controller: KinematicCharacterController,
    level: Level,
    one_ways: OneWays,
}

impl Rapier {
    /// Copies the world into Rapier.
    pub fn new(world: &World) -> Result<Self, Error> {
        let frame = Frame::of(world, 1.0);
        // Against long boxes the controller's casts lose accuracy, and let bodies in.
        let (walls, one_ways) = walls(world, frame, Merge::Buried)?;
        let controller =
            KinematicCharacterController { snap_to_ground: None, ..Default::default() };
        Ok(Self { frame, controller, level: Level::new(walls), one_ways })
    }

    fn resolve_as(
        &self,
        request: &Move<'_>,
        shape: &dyn Shape,
        skin: f32,
        probe: &mut Probe<'_>,
    ) -> Outcome {
        let Some((start, motion)) = self.frame.move_in(request) else {
            return Outcome::new(request.position(), Status::Rejected);
        };
        let body = request.body();
        let mut normals = [Vec2::ZERO; 2];
        let moved = if motion.length() <= AT_REST {
            self.free(body, shape, skin, start)
        } else {
            let cast =
                |from, direction, length| self.cast(body, shape, skin, from, direction, length);
            self.slide(start, motion, cast, |position, hit| {
                let (point, normal) = (vec2(hit.witness1), vec2(hit.normal1));
                normals = [normals[1], normal];
                probe.waypoint(self.frame.point_out(position));
                report::contact(request, probe, self.frame.point_out(point), normal);
            })
        };

        let status = match normals[1] {
            _ if !moved.is_finite() => return Outcome::new(request.position(), Status::Rejected),
            _ if moved == motion => return Outcome::clear(request.target()),
            Vec2::ZERO if moved == Vec2::ZERO => Status::Clear,
            Vec2::ZERO => Status::Freed,
            _ => Status::Blocked,
        };
        let outcome = Outcome::new(request.position() + self.frame.vector_out(moved), status);
        normals.into_iter().fold(outcome, Outcome::with_normal)
    }

    /// How far the body gets, by casting and turning what is left along each surface met.
    fn slide(
        &self,
        start: Vec2,
        motion: Vec2,
        cast: impl Fn(Vec2, Vec2, f32) -> Option<ShapeCastHit>,
        mut on_hit: impl FnMut(Vec2, &ShapeCastHit),
    ) -> Vec2 {
        let (mut moved, mut left, mut last_normal) = (Vec2::ZERO, motion, Vec2::ZERO);
        for _ in 0..MAX_CASTS {
            let length = left.length();
            if length <= AT_REST {
                break;
            }
            // Divided as in the controller: rarely, a cast's answer hangs on the last bit.
            let direction = left / length;
            let Some(hit) = cast(start + moved, direction, length) else { return moved + left };
            let (travel, normal) = (hit.time_of_impact, vec2(hit.normal1));
            moved += direction * travel;
            on_hit(start + moved, &hit);
            left -= direction * travel;
            left -= normal * left.dot(normal).min(0.0);

            // The controller would go on here, shaking in the corner until its casts ran out.
            let is_wedged =
                travel < SAME_PLACE && left.dot(last_normal) < -INTO_A_WALL * left.length();
            if is_wedged || left.dot(motion) <= 0.0 {
                break;
            }
            left += normal * self.controller.normal_nudge_factor;
            last_normal = normal;
        }
        moved
    }

    /// The first surface that the body meets within `length` along the unit `direction`.
    fn cast(
        &self,
        body: Body,
        shape: &dyn Shape,
        skin: f32,
        from: Vec2,
        direction: Vec2,
        length: f32,
    ) -> Option<ShapeCastHit> {
        let (pose, heading) = (Pose::from_translation(vector(from)), vector(direction));
        let options = ShapeCastOptions {
            target_distance: skin,
            stop_at_penetration: false,
            max_time_of_impact: length,
            compute_impact_geometry_on_penetration: true,
        };
        let meet = |wall: &Collider| {
            // No wall is rotated, so directions are the same in its frame.
            let local = wall.position().inv_mul(&pose);
            let hit =
                DefaultQueryDispatcher.cast_shapes(&local, heading, wall.shape(), shape, options);
            let hit = hit.ok()??.transform1_by(wall.position());
            let blocks = |number| {
                let there = self.frame.point_out(from + direction * hit.time_of_impact);
                let tolerance = self.frame.length_out(INSIDE_ONE_WAY);
                self.one_ways.blocks(
                    number,
                    vec2(hit.normal1),
                    body.with_position(there),
                    tolerance,
                )
            };
            one_way_of(wall).is_none_or(blocks).then_some(hit)
        };

        let mut queries = self.level.queries(body);
        if length > SHORT_CAST {
            let can_block = |_, wall: &Collider| one_way_of(wall).is_none() || meet(wall).is_some();
            queries.filter.predicate = Some(&can_block);
            return Some(queries.cast_shape(&pose, heading, shape, options)?.1);
        }
        let bounds = shape.compute_aabb(&pose).loosened(skin);
        let swept = bounds.merged(&bounds.translated(heading * length));
        let hits = queries.intersect_aabb_conservative(swept).filter_map(|(_, wall)| meet(wall));
        hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
    }

    /// How far the controller pushes a body at rest, out of the walls that it overlaps.
    fn free(&self, body: Body, shape: &dyn Shape, skin: f32, position: Vec2) -> Vec2 {
        let mut queries = self.level.queries(body);
        queries.filter.predicate = Some(&|_, wall| one_way_of(wall).is_none());
        let (pose, at_rest) = (Pose::from_translation(vector(position)), vector(Vec2::ZERO));
        let offset = CharacterLength::Absolute(skin);
        let controller = KinematicCharacterController { offset, ..self.controller };
        let push = controller.move_shape(STEP_SECONDS, &queries, shape, &pose, at_rest, drop);
        vec2(push.translation)
    }
}

impl Resolver for Rapier {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let Some(outline) = self.frame.shape_in(request.shape()) else {
            return Outcome::new(request.position(), Status::Unsupported);
        };
        with_shape(outline, |shape| self.resolve_as(request, shape, skin_of(outline), probe))
    }
}

/// The air that the controller keeps round a body, in metres.
pub(super) fn skin_of(outline: Outline) -> f32 {
    SKIN.min(SKIN_PER_WIDTH * 2.0 * (outline.half_box.min_element() + outline.radius))
}

/// Lends out the simplest of Rapier's shapes that has this outline, without allocating.
pub(super) fn with_shape<T>(outline: Outline, with: impl FnOnce(&dyn Shape) -> T) -> T {
    let (half_box, radius) = (vector(outline.half_box), outline.radius);
    if outline.half_box == Vec2::ZERO {
        with(&Ball::new(radius))
    } else if outline.is_capsule() {
        with(&Capsule::new(-half_box, half_box, radius))
    } else if radius == 0.0 {
        with(&Cuboid::new(half_box))
    } else {
        with(&RoundCuboid { inner_shape: Cuboid::new(half_box), border_radius: radius })
    }
}
