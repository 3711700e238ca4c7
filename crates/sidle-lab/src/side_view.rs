//! The game round a resolver in a side view: gravity, and keys that run, jump and drop.
//!
//! It is the same for every resolver, and asks nothing of one but its [`Outcome`].

use serde::Serialize;
use sidle::{Outcome, Vec2};

use crate::Error;
use crate::limits::require_within;

/// A body falls no faster than after a drop of this many tiles.
const LONGEST_FALL: f64 = 12.0;

/// Ground that is exactly as steep as the limit must stay ground when its normal is rounded.
const ROUNDING: f64 = 1e-4;

/// The settings of a side view, in tiles and seconds. Up is -y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SideView {
    slope: f64,
    gravity: f64,
    jump: f64,
    /// The least that the normal of walkable ground rises.
    #[serde(skip)]
    least_rise: f32,
    #[serde(skip)]
    fastest_fall: f32,
}

impl SideView {
    /// The steepest ground unless another is given, in degrees.
    pub const SLOPE: f64 = 50.0;
    /// In tiles a second, each second.
    pub const GRAVITY: f64 = 40.0;
    /// The height of a jump, in tiles.
    pub const JUMP: f64 = 3.0;

    /// A side view with this steepest ground, gravity and height of a jump.
    pub fn new(slope: f64, gravity: f64, jump: f64) -> Result<Self, Error> {
        require_within("the slope in degrees", slope, 0.0..=89.0)?;
        require_within("the gravity", gravity, 0.01..=10_000.0)?;
        require_within("the height of a jump", jump, 0.0..=256.0)?;
        Ok(Self::unchecked(slope, gravity, jump))
    }

    fn unchecked(slope: f64, gravity: f64, jump: f64) -> Self {
        let least_rise = (slope.to_radians().cos() - ROUNDING) as f32;
        let fastest_fall = (2.0 * gravity * LONGEST_FALL.max(jump)).sqrt() as f32;
        Self { slope, gravity, jump, least_rise, fastest_fall }
    }

    /// The steepest ground, in degrees.
    pub fn slope(&self) -> f64 {
        self.slope
    }

    /// In tiles a second, each second.
    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    /// The height of a jump, in tiles.
    pub fn jump(&self) -> f64 {
        self.jump
    }

    /// How long a jump from level ground stays in the air.
    pub fn seconds_in_the_air(&self) -> f64 {
        2.0 * self.jump_speed() / self.gravity
    }

    fn jump_speed(&self) -> f64 {
        (2.0 * self.gravity * self.jump).sqrt()
    }
}

impl Default for SideView {
    fn default() -> Self {
        Self::unchecked(Self::SLOPE, Self::GRAVITY, Self::JUMP)
    }
}

/// What a player holds during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    /// In tiles a second, to the right.
    pub run: f32,
    /// To jump, if the body is on the ground.
    pub jump: bool,
    /// To pass down through one-way edges.
    pub drop: bool,
}

impl Keys {
    /// Only running, at this many tiles a second.
    pub const fn running(run: f32) -> Self {
        Self { run, jump: false, drop: false }
    }

    /// The same, and jumping.
    #[must_use]
    pub const fn jumping(self) -> Self {
        Self { jump: true, ..self }
    }

    /// The same, and dropping.
    #[must_use]
    pub const fn dropping(self) -> Self {
        Self { drop: true, ..self }
    }
}

/// What the game remembers of one body between steps. It starts at rest, in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gait {
    velocity: Vec2,
    is_grounded: bool,
}

impl Gait {
    /// At rest, and free to jump.
    pub(crate) const STANDING: Self = Self { velocity: Vec2::ZERO, is_grounded: true };

    /// In tiles a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Whether the last step ended on the ground.
    pub fn is_grounded(&self) -> bool {
        self.is_grounded
    }

    /// The motion to ask for in a step of this length. Follow it with [`land`](Self::land).
    #[inline]
    pub fn motion(&mut self, view: &SideView, keys: Keys, seconds: f32) -> Vec2 {
        let jumps = keys.jump && self.is_grounded;
        let before = if jumps { -view.jump_speed() as f32 } else { self.velocity.y };
        let after = (before + view.gravity as f32 * seconds).min(view.fastest_fall);
        self.velocity = Vec2::new(keys.run, after);
        // The mean speed makes a jump as high at any frame rate.
        Vec2::new(keys.run, before.midpoint(after)) * seconds
    }

    /// Clips the velocity by how the step went.
    ///
    /// Walkable ground ends a fall, and no surface adds to a rise: a slope would otherwise throw
    /// the body into the air, which is the game's doing and not the resolver's.
    #[inline(always)]
    pub fn land(&mut self, view: &SideView, outcome: &Outcome) {
        let (fall, clipped) = (self.velocity.y, outcome.clip_velocity(self.velocity).y);
        let meets_ground = || outcome.normals().any(|normal| -normal.y >= view.least_rise);
        self.is_grounded = fall > 0.0 && (clipped == 0.0 || meets_ground());
        self.velocity.y = if self.is_grounded { 0.0 } else { clipped.max(fall.min(0.0)) };
    }

    /// [`land`](Self::land) for a body of a crowd, which may stand on another and has no outcome.
    pub(crate) fn land_in_crowd(&mut self, asked: Vec2, moved: Vec2) {
        let is_held = (moved.y - asked.y).abs() > asked.y.abs() / 2.0;
        self.is_grounded = is_held && asked.y > 0.0;
        if is_held {
            self.velocity.y = 0.0;
        }
    }
}
