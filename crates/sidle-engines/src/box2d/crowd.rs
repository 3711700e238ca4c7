//! Box2D's dynamic bodies as a crowd.

use sidle::{Body, Vec2, World};

use super::native::Native;
use crate::{
    Error,
    footing::Footing,
    frame::{Frame, STEP_SECONDS, require_count},
    walls::{Merge, walls},
};

/// As Box2D's manual recommends.
const SUBSTEPS: i32 = 4;

/// The mass of an immovable body. Box2D's kinematic bodies would walk through the walls.
const IMMOVABLE_MASS: f32 = 1e12;

/// A crowd of Box2D's dynamic bodies, without gravity, friction or rotation. Unlike its mover,
/// they can be of any shape.
#[derive(Debug)]
pub struct Box2dCrowd {
    frame: Frame,
    native: Native,
    footing: Option<Footing>,
    /// `None` for a body that is nowhere.
    numbers: Vec<Option<usize>>,
}

impl Box2dCrowd {
    /// Copies the world and the bodies into Box2D.
    pub fn new(world: &World, bodies: &[Body]) -> Result<Self, Error> {
        let frame = Frame::of(world, 1.0);
        let (walls, one_ways) = walls(world, frame, Merge::All)?;
        let mut native = Native::new(walls)?;
        let mut numbers = Vec::with_capacity(bodies.len());
        for (index, body) in bodies.iter().enumerate() {
            let mass = body.weight().min(IMMOVABLE_MASS);
            numbers.push(frame.member_in(body)?.map(|(position, outline)| {
                native.add_body(index, position, outline, mass, [body.layers(), body.mask()])
            }));
        }
        Ok(Self { frame, native, footing: Footing::new(one_ways, frame, bodies), numbers })
    }

    /// Puts the body at `index` at the position of `body`, and says whether it could.
    #[doc(hidden)]
    pub fn place(&mut self, index: usize, body: &Body) -> bool {
        let (Some(&Some(number)), Ok(Some((position, _)))) =
            (self.numbers.get(index), self.frame.member_in(body))
        else {
            return false;
        };
        self.native.set_position(number, position);
        true
    }

    /// Gives each body the velocity that makes its motion, steps the engine once, and writes the
    /// new positions into `bodies`, which must be those that the crowd was built with.
    pub fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error> {
        require_count(self.numbers.len(), bodies, motions)?;
        for ((number, body), &motion) in self.numbers.iter().zip(&*bodies).zip(motions) {
            if let Some(number) = *number {
                self.native.set_velocity(number, self.frame.velocity_in(body, motion));
            }
        }
        if let Some(footing) = &mut self.footing {
            footing.begin_step(bodies);
        }
        self.native.step(STEP_SECONDS, SUBSTEPS, |one_way, body, normal| {
            self.footing.as_ref().is_none_or(|footing| footing.blocks(one_way, body, normal))
        });
        for (number, body) in self.numbers.iter().zip(bodies) {
            if let Some(number) = *number {
                body.position = self.frame.point_out(self.native.position(number));
            }
        }
        Ok(())
    }
}
