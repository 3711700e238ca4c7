//! Rapier's dynamic bodies as a crowd.

use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape, Vector,
};
use sidle::{Body, Vec2, World};

use super::{collider, controller::with_shape, groups, vec2, vector};
use crate::{
    Error,
    frame::{Frame, RANGE, STEP_SECONDS, require_count},
    walls::{Merge, walls},
};

/// A crowd of Rapier's dynamic bodies, without gravity, friction or rotation.
pub struct RapierCrowd {
    frame: Frame,
    physics: PhysicsWorld,
    /// `None` for a body that is nowhere.
    handles: Vec<Option<RigidBodyHandle>>,
}

impl RapierCrowd {
    /// Copies the world and the bodies into Rapier.
    pub fn new(world: &World, bodies: &[Body]) -> Result<Self, Error> {
        let frame = Frame::of(world, 1.0);
        let mut physics = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
        physics.integration_parameters.dt = STEP_SECONDS;
        physics.integration_parameters.normalized_max_linear_velocity = RANGE;
        for wall in walls(world, frame, Merge::All)? {
            physics.insert_collider(collider(wall), None);
        }

        let mut handles = Vec::with_capacity(bodies.len());
        for body in bodies {
            handles.push(frame.member_in(body)?.map(|(position, outline)| {
                let dynamic = RigidBodyBuilder::dynamic()
                    .translation(vector(position))
                    .lock_rotations()
                    .can_sleep(false)
                    .dominance_group(body.is_immovable().into());
                let shape = with_shape(outline, |shape| SharedShape(shape.clone_dyn().into()));
                let collider = ColliderBuilder::new(shape)
                    .friction(0.0)
                    .mass(if body.is_immovable() { 1.0 } else { body.weight() })
                    .collision_groups(groups(body.layers(), body.mask()));
                physics.insert(dynamic, collider).0
            }));
        }
        Ok(Self { frame, physics, handles })
    }

    /// Gives each body the velocity that makes its motion, steps the engine once, and writes the
    /// new positions into `bodies`, which must be those that the crowd was built with.
    pub fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error> {
        require_count(self.handles.len(), bodies, motions)?;
        for ((handle, body), &motion) in self.handles.iter().zip(&*bodies).zip(motions) {
            if let Some(handle) = *handle {
                let velocity = self.frame.velocity_in(body, motion);
                self.physics.bodies[handle].set_linvel(vector(velocity), false);
            }
        }
        self.physics.step();
        for (handle, body) in self.handles.iter().zip(bodies) {
            if let Some(handle) = *handle {
                body.position =
                    self.frame.point_out(vec2(self.physics.bodies[handle].translation()));
            }
        }
        Ok(())
    }
}

impl std::fmt::Debug for RapierCrowd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RapierCrowd").field("bodies", &self.handles.len()).finish_non_exhaustive()
    }
}
