//! The call that a game makes on every frame, and what it reports.

use glam::Vec2;

use super::Platformer;
use super::ending::Touch;
use crate::{Body, Material, Move, ObstacleId, Outcome, Probe, Status, World};

/// Ground, a wall or a ceiling that a body touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// What it belongs to. Of several, the one nearest to the body's middle.
    pub obstacle: ObstacleId,
    /// The unit normal, pointing out of the obstacle.
    pub normal: Vec2,
    /// What it is made of, with your [tag](Material::with_tag).
    pub material: Material,
}

/// How a move of a [`Platformer`] went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk {
    outcome: Outcome,
    ground: Option<Surface>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
}

impl Walk {
    /// What the body stands on now. On the edge of a step, or wedged between slopes that are too
    /// steep, the normal points straight up.
    #[inline]
    pub fn ground(&self) -> Option<Surface> {
        self.ground
    }

    /// What stopped its run, or what it slid along in the air, if it ends against that.
    #[inline]
    pub fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// What ended its rise, or came too low for it to go on.
    #[inline]
    pub fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// What is left of `velocity`: no fall on the ground, no rise under a ceiling, and no run into
    /// a wall. A slope takes nothing from the run, and adds no rise that would launch the body.
    #[inline]
    pub fn clip_velocity(&self, velocity: impl Into<Vec2>) -> Vec2 {
        self.outcome.clip_velocity(velocity)
    }

    /// The position and the status, as any resolver gives them.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl Platformer {
    /// Moves `body` by `motion`, and reports the ground, wall and ceiling that it touches.
    pub fn walk(&self, world: &World, body: &mut Body, motion: impl Into<Vec2>) -> Walk {
        let request = Move::new(world, *body, motion.into());
        if !request.is_valid() {
            let outcome = Outcome::new(body.position, Status::Rejected);
            return Walk { outcome, ground: None, wall: None, ceiling: None };
        }
        let (ending, outcome) = self.go(&request, &mut Probe::off());
        let surface = |touch: Option<Touch>| {
            let Touch { position, normal } = touch?;
            let obstacle = request.obstacle_touched(position, normal, self.up)?;
            Some(Surface { obstacle: obstacle.id(), normal, material: obstacle.material() })
        };
        body.position = ending.position;
        Walk {
            outcome,
            ground: surface(ending.ground).map(|ground| match ending.is_ground_level {
                true => Surface { normal: self.up, ..ground },
                false => ground,
            }),
            wall: surface(ending.wall),
            ceiling: surface(ending.ceiling),
        }
    }

    /// [`walk`](Self::walk), passing down through the one-way platform that the body stands on. One
    /// call is enough, and the next platform below holds it again. On solid ground it is a plain
    /// walk.
    pub fn drop_through(&self, world: &World, body: &mut Body, motion: impl Into<Vec2>) -> Walk {
        let mut dropping = body.with_drop(true);
        let walk = self.walk(world, &mut dropping, motion);
        body.position = dropping.position;
        walk
    }
}
