//! Moving a shape together with the bodies near it.

use glam::Vec2;
use smallvec::SmallVec;

use super::Platformer;
use super::push::{Effect, Push};
use crate::limits::is_within_limits;
use crate::{Body, Error, Obstacle, ObstacleId, ShapeId, Status, World};

/// What a moving shape did to the bodies. Each is named by its place among those that were given,
/// and is in one list at most.
#[derive(Clone, Debug, PartialEq)]
pub struct PlatformMove {
    motion: Vec2,
    effects: SmallVec<[(usize, Effect); 8]>,
}

impl PlatformMove {
    /// How far the shape moved. Divided by the frame's time, it is the velocity to add to a rider
    /// that jumps off.
    #[inline]
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// The bodies that stood on it, or that it caught from below.
    pub fn carried(&self) -> impl Iterator<Item = usize> {
        self.with(Effect::Carried)
    }

    /// The bodies that it shoved.
    pub fn pushed(&self) -> impl Iterator<Item = usize> {
        self.with(Effect::Pushed)
    }

    /// The bodies that had nowhere to go. Each stays where it was caught, with the shape moved into
    /// it, so deal with it now: its next move would put it out at the nearest free place.
    pub fn crushed(&self) -> impl Iterator<Item = usize> {
        self.with(Effect::Crushed)
    }

    fn with(&self, effect: Effect) -> impl Iterator<Item = usize> {
        self.effects.iter().filter(move |it| it.1 == effect).map(|it| it.0)
    }
}

/// Things that move. Each call is swept, so it holds at any speed, and walls still block the bodies.
impl World {
    /// Moves a shape by `offset` in a side view. It carries the bodies that stand on it, catches
    /// those that it meets from below, pushes the others that are in its way, and reports who is
    /// crushed. For another way up or another slope, use [`Platformer::move_platform`].
    ///
    /// ```
    /// use sidle::{Body, Convex, Material, World};
    ///
    /// let mut world = World::new(8, 8)?;
    /// let deck = Convex::rect_between([1.0, 6.0], [4.0, 6.25])?;
    /// let lift = world.add_shape(deck, Material::one_way([0.0, -1.0]))?;
    /// let mut bodies = [Body::rect([2.0, 5.5], [1.0, 1.0])?];
    ///
    /// let moved = world.move_platform(lift, [1.0, -2.0], &mut bodies)?;
    /// assert!(moved.carried().eq([0]));
    /// assert_eq!(bodies[0].position.to_array(), [3.0, 3.5]);
    ///
    /// let moved = world.move_platform(lift, [0.0, -3.5], &mut bodies)?;
    /// assert!(moved.crushed().eq([0]));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is gone, or the offset is not finite or takes it past the
    /// [limits](crate::limits). Nothing moves then.
    pub fn move_platform<'b>(
        &mut self,
        id: ShapeId,
        offset: impl Into<Vec2>,
        bodies: impl IntoIterator<Item = &'b mut Body>,
    ) -> Result<PlatformMove, Error> {
        Platformer::new().move_platform(self, id, offset, bodies)
    }

    /// [`move_platform`](Self::move_platform) for a view from above, where nothing is ground: it
    /// pushes and crushes, and carries no one.
    pub fn move_wall<'b>(
        &mut self,
        id: ShapeId,
        offset: impl Into<Vec2>,
        bodies: impl IntoIterator<Item = &'b mut Body>,
    ) -> Result<PlatformMove, Error> {
        move_among(self, None, id, offset.into(), bodies)
    }
}

impl Platformer {
    /// [`World::move_platform`], with this controller's idea of what is ground.
    pub fn move_platform<'b>(
        &self,
        world: &mut World,
        id: ShapeId,
        offset: impl Into<Vec2>,
        bodies: impl IntoIterator<Item = &'b mut Body>,
    ) -> Result<PlatformMove, Error> {
        move_among(world, Some(self), id, offset.into(), bodies)
    }

    fn is_rider(&self, world: &World, mut body: Body, id: ShapeId) -> bool {
        let walk = self.walk(world, &mut body, Vec2::ZERO);
        walk.outcome().status() != Status::Freed
            && walk.ground().is_some_and(|ground| ground.obstacle == ObstacleId::Shape(id))
    }
}

fn move_among<'b>(
    world: &mut World,
    platformer: Option<&Platformer>,
    id: ShapeId,
    offset: Vec2,
    bodies: impl IntoIterator<Item = &'b mut Body>,
) -> Result<PlatformMove, Error> {
    let (outline, material) = world.stored(id)?;
    let (moved, material) = (outline.translated(offset)?, *material);
    // The offset as it has been rounded, so that a rider does not drift along its platform.
    let motion = moved.bounds().min.as_dvec2() - outline.bounds().min.as_dvec2();
    let swept = outline.bounds().union(moved.bounds());
    let margin = 8.0 * world.slop_at(swept.min.abs().max(swept.max.abs()));
    let (swept, after) = (swept.grown([margin; 2]), Obstacle::shape(id, &moved, &material));

    let mut effects = SmallVec::new();
    for (index, body) in bodies.into_iter().enumerate() {
        let is_near = is_within_limits(body.position) && body.bounds().touches(swept);
        if is_near && material.blocks(body.mask()) {
            let is_rider = platformer.is_some_and(|it| it.is_rider(world, *body, id));
            let push = Push { world, platformer, id, after, motion };
            effects.extend(push.apply(body, is_rider).map(|effect| (index, effect)));
        }
    }
    world.set_shape(id, moved, material)?;
    Ok(PlatformMove { motion: motion.as_vec2(), effects })
}
