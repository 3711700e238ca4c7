//! What the [rules of weight](super::weights) know of each body during a step.

use glam::Vec2;

use super::TINY;
use crate::geometry::max;

/// The square of the cosine of 25 degrees: how far a row may bend and still pass its support on.
const STRAIGHT_ENOUGH: f32 = 0.82;

#[derive(Clone, Copy, Debug, Default)]
pub struct Bearing {
    /// Of its own move, or that of a heavier body that is shoving it.
    pub heading: Heading,
    pub brace: Brace,
    /// Whether it went nearly as far as it may in the last round, or has had none yet.
    pub has_room: bool,
}

impl Bearing {
    #[inline]
    pub fn after(own_move: Vec2) -> Self {
        Self { heading: Heading::of(own_move), brace: Brace::default(), has_room: true }
    }

    /// Notes how far a push really moved the body. A wall that takes most of it is a support.
    #[inline]
    pub fn note_push(&mut self, push: Vec2, moved: Vec2, limit_squared: f32) {
        self.has_room = 2.0 * moved.length_squared() > limit_squared;
        if 2.0 * moved.dot(push) < push.length_squared() {
            self.brace = Brace::new(Support::Wall, moved - push);
        }
    }
}

/// A direction to within a degree, in two bytes. Zero for none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading([i8; 2]);

/// Something that a body rests on, directly or through a row of others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Brace {
    pub support: Support,
    /// Away from the support.
    normal: Heading,
}

/// From the weakest to the firmest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    #[default]
    None,
    /// A far heavier body that is shoving it.
    Shover,
    Wall,
}

impl Brace {
    #[inline]
    pub fn new(support: Support, normal: Vec2) -> Self {
        Self { support, normal: Heading::of(normal) }
    }

    /// What it offers to a body that lies in this unit direction.
    #[inline]
    pub fn towards(self, direction: Vec2) -> Support {
        if self.normal.is_along(direction) { self.support } else { Support::None }
    }
}

impl Heading {
    #[inline]
    fn of(motion: Vec2) -> Self {
        let scaled = motion * (f32::from(i8::MAX) / max(motion.abs().max_element(), TINY));
        Self([scaled.x as i8, scaled.y as i8])
    }

    #[inline]
    pub fn opposes(self, normal: Vec2) -> bool {
        Vec2::from(self.0.map(f32::from)).dot(normal) < 0.0
    }

    /// Whether it is nearly that of a unit normal.
    #[inline]
    fn is_along(self, normal: Vec2) -> bool {
        let direction = Vec2::from(self.0.map(f32::from));
        let along = direction.dot(normal);
        along * along.abs() > STRAIGHT_ENOUGH * direction.length_squared()
    }
}
