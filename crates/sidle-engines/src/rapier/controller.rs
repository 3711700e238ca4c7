//! Rapier's kinematic character controller.

use rapier2d::{
    control::{CharacterLength, KinematicCharacterController},
    parry::{
        partitioning::{Bvh, BvhBuildStrategy},
        query::DefaultQueryDispatcher,
        shape::{Ball, Capsule, Cuboid, RoundCuboid, Shape},
    },
    prelude::{ColliderSet, Pose, QueryFilter, QueryPipeline, RigidBodySet},
};
use sidle::{Layers, Move, Outcome, Probe, Resolver, Status, Vec2, World};

use super::{collider, groups, vec2, vector};
use crate::{
    Error,
    frame::{Frame, Outline, STEP_SECONDS},
    report,
    walls::{Merge, walls},
};

/// The air that the controller keeps round the body, in metres.
const SKIN: f32 = 0.008;

/// Rapier's `KinematicCharacterController`, set up for a top-down game.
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
pub struct Rapier {
    frame: Frame,
    controller: KinematicCharacterController,
    colliders: ColliderSet,
    bodies: RigidBodySet,
    tree: Bvh,
}

impl Rapier {
    /// Copies the world into Rapier.
    pub fn new(world: &World) -> Result<Self, Error> {
        let frame = Frame::of(world, 1.0);
        let mut colliders = ColliderSet::new();
        // Against long boxes the controller's casts lose accuracy, and let bodies in.
        for wall in walls(world, frame, Merge::Buried)? {
            colliders.insert(collider(wall));
        }
        // The level never moves, so it gets a tight tree built in one go, not the broad phase's.
        let leaves = colliders.iter().map(|(handle, collider)| {
            (handle.into_raw_parts().0 as usize, collider.compute_aabb())
        });
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);

        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            // In 2D the slope's angle is signed, so these must lie beyond a half turn either way
            // for every wall to be one that the body slides along.
            max_slope_climb_angle: 4.0,
            min_slope_slide_angle: -4.0,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        Ok(Self { frame, controller, colliders, bodies: RigidBodySet::new(), tree })
    }

    fn slide(&self, request: &Move<'_>, shape: &dyn Shape, probe: &mut Probe<'_>) -> Outcome {
        let Some((start, motion)) = self.frame.move_in(request) else {
            return Outcome::new(request.position(), Status::Rejected);
        };
        let mask = request.body().mask();
        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter {
                groups: (mask != Layers::ALL).then(|| groups(Layers::ALL, mask)),
                ..QueryFilter::default()
            },
        };

        let mut normals = [Vec2::ZERO; 2];
        let pose = Pose::from_translation(vector(start));
        let movement = self.controller.move_shape(
            STEP_SECONDS,
            &queries,
            shape,
            &pose,
            vector(motion),
            |met| {
                let normal = vec2(met.hit.normal1);
                normals = [normals[1], normal];
                probe.waypoint(self.frame.point_out(vec2(met.character_pos.translation)));
                report::contact(
                    request,
                    probe,
                    self.frame.point_out(vec2(met.hit.witness1)),
                    normal,
                );
            },
        );

        let moved = vec2(movement.translation);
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
}

impl Resolver for Rapier {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let Some(outline) = self.frame.shape_in(request.shape()) else {
            return Outcome::new(request.position(), Status::Unsupported);
        };
        with_shape(outline, |shape| self.slide(request, shape, probe))
    }
}

impl std::fmt::Debug for Rapier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rapier").field("colliders", &self.colliders.len()).finish_non_exhaustive()
    }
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
