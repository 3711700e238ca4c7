//! Rapier's dynamic bodies as a crowd.

use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, ColliderSet, ContactModificationContext, PairFilterContext,
    PhysicsHooks, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape, SolverFlags,
    Vector,
};
use sidle::{Body, Vec2, World};

use super::{collider, controller::with_shape, groups, one_way_of, vec2, vector};
use crate::{
    Error,
    footing::Footing,
    frame::{Frame, RANGE, STEP_SECONDS, require_count},
    walls::{Merge, walls},
};

/// A crowd of Rapier's dynamic bodies, without gravity, friction or rotation.
pub struct RapierCrowd {
    frame: Frame,
    physics: PhysicsWorld,
    footing: Option<Footing>,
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
        let (walls, one_ways) = walls(world, frame, Merge::All)?;
        for wall in walls {
            physics.insert_collider(collider(wall), None);
        }

        let mut handles = Vec::with_capacity(bodies.len());
        for (index, body) in bodies.iter().enumerate() {
            handles.push(frame.member_in(body)?.map(|(position, outline)| {
                let dynamic = RigidBodyBuilder::dynamic()
                    .translation(vector(position))
                    .lock_rotations()
                    .can_sleep(false)
                    .dominance_group(body.is_immovable().into());
                let shape = with_shape(outline, |shape| SharedShape(shape.clone_dyn().into()));
                let collider = ColliderBuilder::new(shape)
                    .user_data(index as u128)
                    .friction(0.0)
                    .mass(if body.is_immovable() { 1.0 } else { body.weight() })
                    .collision_groups(groups(body.layers(), body.mask()));
                physics.insert(dynamic, collider).0
            }));
        }
        Ok(Self { frame, physics, footing: Footing::new(one_ways, frame, bodies), handles })
    }

    /// Puts the body at `index` at the position of `body`, and says whether it could.
    #[doc(hidden)]
    pub fn place(&mut self, index: usize, body: &Body) -> bool {
        let (Some(&Some(handle)), Ok(Some((position, _)))) =
            (self.handles.get(index), self.frame.member_in(body))
        else {
            return false;
        };
        self.physics.bodies[handle].set_translation(vector(position), true);
        true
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
        match &mut self.footing {
            Some(footing) => {
                footing.begin_step(bodies);
                self.physics.step_with_events(footing, &());
            }
            None => self.physics.step(),
        }
        for (handle, body) in self.handles.iter().zip(bodies) {
            if let Some(handle) = *handle {
                body.position =
                    self.frame.point_out(vec2(self.physics.bodies[handle].translation()));
            }
        }
        Ok(())
    }
}

/// Only one-way walls have hooks, so each pair is one of those and a body.
impl PhysicsHooks for Footing {
    /// Continuous collision asks only this, and would stop a fast body on the wall's back.
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let passes = numbers(pair.colliders, [pair.collider1, pair.collider2])
            .is_some_and(|(one_way, body)| self.lets_pass(one_way, body));
        (!passes).then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        let numbers = numbers(pair.colliders, [pair.collider1, pair.collider2]);
        let towards_body = if pair.rigid_body1.is_none() { 1.0 } else { -1.0 };
        if let Some(((one_way, body), contact)) = numbers.zip(pair.rigid_mut())
            && !self.blocks(one_way, body, vec2(*contact.normal) * towards_body)
        {
            contact.solver_contacts.clear();
        }
    }
}

/// The number of a pair's one-way wall, and the index of its body.
fn numbers(colliders: &ColliderSet, pair: [ColliderHandle; 2]) -> Option<(usize, usize)> {
    let [first, second] = pair.map(|handle| &colliders[handle]);
    let (wall, body) = if first.parent().is_none() { (first, second) } else { (second, first) };
    Some((one_way_of(wall)?, body.user_data as usize))
}

impl std::fmt::Debug for RapierCrowd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RapierCrowd").field("bodies", &self.handles.len()).finish_non_exhaustive()
    }
}
