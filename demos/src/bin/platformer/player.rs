//! How the player feels: speeds, jumps and forgiveness. Sidle only says what it touches.

use sidle::{Body, Platformer, Surface, Vec2, World};
use sidle_demos::{DT, Result};

use crate::game::{CONVEYOR, ICE};

// In pixels and seconds.
const SIZE: Vec2 = Vec2::new(12.0, 24.0);
const RUN: f32 = 130.0;
const GRIP: f32 = 1500.0;
const GRIP_IN_AIR: f32 = 1000.0;
const GRIP_ON_ICE: f32 = 160.0;
const BELT: f32 = -70.0;
const GRAVITY: f32 = 900.0;
const JUMP: f32 = 315.0;
const FASTEST_FALL: f32 = 330.0;
const WALL_SLIDE: f32 = 70.0;
const WALL_KICK: f32 = 160.0;

/// Gravity is this many times stronger once a rising player lets go of the key.
const JUMP_CUT: f32 = 3.0;
/// A jump still counts this long after leaving the ground or a wall.
const COYOTE_TIME: f32 = 0.1;
/// And this long before reaching it.
const JUMP_BUFFER: f32 = 0.12;
/// After a wall jump, the keys do not steer for this long.
const KICK_TIME: f32 = 0.14;

/// What is held during one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// -1, 0 or 1.
    pub run: f32,
    pub jump: bool,
    pub down: bool,
}

#[derive(Clone)]
pub struct Player {
    pub body: Body,
    pub velocity: Vec2,
    pub ground: Option<Surface>,
    /// The velocity of the lift that it last stood on, which a jump keeps.
    pub lift: Vec2,
    pub facing: f32,
    platformer: Platformer,
    wall: Option<Surface>,
    /// What it can still jump from: 0 for the ground, or the way that a wall faces.
    kick: f32,
    /// These count down, in seconds.
    coyote: f32,
    buffer: f32,
    no_steering: f32,
}

impl Player {
    pub fn new(position: Vec2) -> Result<Self> {
        Ok(Self {
            body: Body::rect(position, SIZE)?,
            velocity: Vec2::ZERO,
            ground: None,
            lift: Vec2::ZERO,
            facing: 1.0,
            platformer: Platformer::new().with_step(5.0)?.with_corner(5.0)?,
            wall: None,
            kick: 0.0,
            coyote: 0.0,
            buffer: 0.0,
            no_steering: 0.0,
        })
    }

    pub fn press_jump(&mut self) {
        self.buffer = JUMP_BUFFER;
    }

    pub fn step(&mut self, world: &World, keys: Keys) {
        let tag = self.ground.map(|ground| ground.material.tag());
        self.steer(keys.run, tag == Some(ICE));
        self.jump();
        self.fall(keys.jump);

        let belt = if tag == Some(CONVEYOR) { Vec2::X * BELT } else { Vec2::ZERO };
        let motion = (self.velocity + belt) * DT;
        let walk = match keys.down {
            true => self.platformer.drop_through(world, &mut self.body, motion),
            false => self.platformer.walk(world, &mut self.body, motion),
        };
        self.velocity = walk.clip_velocity(self.velocity);
        (self.ground, self.wall) = (walk.ground(), walk.wall());

        for timer in [&mut self.coyote, &mut self.buffer, &mut self.no_steering] {
            *timer -= DT;
        }
        if self.ground.is_some() {
            (self.coyote, self.kick, self.lift) = (COYOTE_TIME, 0.0, Vec2::ZERO);
        } else if let Some(wall) = self.wall {
            (self.coyote, self.kick, self.lift) = (COYOTE_TIME, wall.normal.x.signum(), Vec2::ZERO);
        }
    }

    pub fn state(&self) -> &'static str {
        match (self.ground, self.wall) {
            (Some(_), _) => "on the ground",
            (None, Some(_)) => "on a wall",
            (None, None) => "in the air",
        }
    }

    fn steer(&mut self, run: f32, is_on_ice: bool) {
        let grip = match self.ground {
            _ if self.no_steering > 0.0 => return,
            Some(_) if is_on_ice => GRIP_ON_ICE,
            Some(_) => GRIP,
            None => GRIP_IN_AIR,
        };
        self.velocity.x += (run * RUN - self.velocity.x).clamp(-grip * DT, grip * DT);
        if run != 0.0 {
            self.facing = run;
        }
    }

    fn jump(&mut self) {
        if self.buffer <= 0.0 || self.coyote <= 0.0 {
            return;
        }
        (self.buffer, self.coyote) = (0.0, 0.0);
        // A lift that is going down takes nothing from the jump.
        self.velocity = Vec2::new(self.velocity.x + self.lift.x, self.lift.y.min(0.0) - JUMP);
        if self.kick != 0.0 {
            (self.velocity.x, self.facing) = (self.kick * WALL_KICK, self.kick);
            self.no_steering = KICK_TIME;
        }
    }

    fn fall(&mut self, holds_jump: bool) {
        let cut = if self.velocity.y < 0.0 && !holds_jump { JUMP_CUT } else { 1.0 };
        let fastest = if self.wall.is_some() { WALL_SLIDE } else { FASTEST_FALL };
        self.velocity.y = (self.velocity.y + GRAVITY * cut * DT).min(fastest);
    }
}
