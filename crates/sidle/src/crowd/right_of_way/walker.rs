//! A body on its way, and what it can tell of the walls and of another.

use glam::Vec2;

use crate::crowd::is_placed;
use crate::pairs::separation;
use crate::{Body, Sweep, World};

/// Bodies count as touching across a gap of a step, plus this share of a body's half-width. With no
/// gap allowed, a queue would close up and wedge before anyone waited.
const GAP_PER_SIZE: f32 = 0.05;

/// Headings whose cosine is under this meet head-on: within 45 degrees.
const HEAD_ON: f32 = -0.7;

/// A body lines up with an opening that is within this many of its lengths.
const LINE_UP_LENGTHS: f32 = 2.0;

/// A wall that leaves a body more than this share of its step does not hold it up.
const HELD_UP: f32 = 0.5;

/// A wall is in the way if it faces the body within 60 degrees, as a cosine. It slides along others.
const FACING: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub world: &'a World,
    pub index: usize,
    pub body: &'a Body,
    /// As asked.
    pub motion: Vec2,
    /// What it would do with nobody near.
    pub way: Vec2,
}

/// Another walker that is within reach.
pub struct Near<'a> {
    pub walker: Walker<'a>,
    pub gap: f32,
    /// The unit normal towards it.
    pub towards: Vec2,
}

impl<'a> Walker<'a> {
    pub fn new(world: &'a World, index: usize, body: &'a Body, motion: Vec2) -> Self {
        Self { world, index, body, motion, way: motion }
    }

    /// Nobody waits for a body that stands still, or it could never be shoved.
    pub fn takes_part(&self) -> bool {
        is_placed(self.body)
            && !self.body.is_immovable()
            && self.motion.length_squared().is_normal()
    }

    pub fn speed(&self) -> f32 {
        self.motion.length()
    }

    pub fn heading(&self) -> Vec2 {
        self.motion / self.speed()
    }

    pub fn reach(&self) -> f32 {
        GAP_PER_SIZE * self.body.shape().half_size().min_element() + self.speed()
    }

    /// Its motion, or if it is creeping along a wall to an opening, a step there at full speed.
    ///
    /// The creep slows as the body comes into line, so a box that barely fits would take seconds.
    pub fn lined_up(&self) -> Vec2 {
        let moved = |sweep: Sweep| {
            self.world.move_body(&sweep, *self.body, self.motion).position() - self.body.position
        };
        let slide = moved(Sweep::new());
        if slide.length() > HELD_UP * self.speed() {
            return self.motion;
        }
        let within = LINE_UP_LENGTHS * self.body.shape().size().max_element();
        let nudge = Sweep::new().with_nudge(within).map_or(slide, moved);
        if nudge.dot(self.motion) > slide.dot(self.motion).max(0.0) { nudge } else { self.motion }
    }

    pub fn near(&self, other: Self) -> Option<Near<'a>> {
        if other.index == self.index {
            return None;
        }
        let (own, its) = (self.body, other.body);
        let apart = separation(its.shape(), its.position, own.shape(), own.position);
        let (gap, towards) = (apart.distance as f32, apart.normal.as_vec2());
        (gap <= self.reach()).then_some(Near { walker: other, gap, towards })
    }

    pub fn meets_head_on(&self, other: &Self) -> bool {
        self.heading().dot(other.heading()) < HEAD_ON
    }

    /// How far it reaches from its centre in a unit direction.
    pub fn front(&self, direction: Vec2) -> f32 {
        direction.abs().dot(self.body.shape().inner_half_size()) + self.body.shape().radius()
    }

    /// How far the walls let it go in a unit direction, up to `limit`.
    pub fn room(&self, direction: Vec2, limit: f32) -> f32 {
        let hit = self.world.cast_body(*self.body, direction * limit);
        hit.filter(|hit| hit.normal.dot(direction) < -FACING).map_or(limit, |hit| hit.distance)
    }

    /// Whether a wall keeps it from making room for a step of this length.
    pub fn is_pinned(&self, direction: Vec2, step: f32) -> bool {
        self.room(direction, step) < step
    }
}
