//! What the [rules of weight](super::weights) know of each body during a step.

use glam::Vec2;

use crate::crowd::form::TINY;
use crate::geometry::max;
use crate::simd::{Eight, Xy, lanes_of};

/// The square of the cosine of 25 degrees: how far a row may bend and still pass its support on.
const STRAIGHT_ENOUGH: f32 = 0.82;

/// A wall that stops a push of under this share of the body's pace is hardly being leant on.
const LEAST_LEANING: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub brace: Brace,
    /// Whether it has been pressed on a support of its own since rows were last braced.
    pub is_leaning: bool,
    /// Whether it has had its turn, in this round, to pass its support on.
    pub is_queued: bool,
    /// Whether it went nearly as far as it may in the last round, or has had none yet.
    pub has_room: bool,
}

impl Default for Bearing {
    fn default() -> Self {
        Self { brace: Brace::default(), is_leaning: false, is_queued: false, has_room: true }
    }
}

impl Bearing {
    #[inline]
    pub fn rest_on(&mut self, brace: Brace) {
        (self.brace, self.is_leaning) = (brace, true);
    }

    /// Notes how far a push really moved the body. A wall that takes most of it is a support.
    #[inline]
    pub fn note_push(&mut self, push: Vec2, moved: Vec2, pace_squared: f32) {
        self.has_room = 2.0 * moved.length_squared() > pace_squared;
        let least = LEAST_LEANING * LEAST_LEANING * pace_squared;
        if max(2.0 * moved.dot(push), least) < push.length_squared() {
            self.rest_on(Brace::new(Support::Wall, moved - push));
        }
    }

    /// [`note_push`](Self::note_push) for eight.
    #[inline(always)]
    pub fn note_pushes<L: Eight>(eight: &mut [Self], push: Xy<L>, moved: Xy<L>, pace_squared: L) {
        let have_room = L::bits(pace_squared.is_under(moved.length_squared().times(2.0)));
        for (lane, bearing) in eight[..8].iter_mut().enumerate() {
            bearing.has_room = have_room >> lane & 1 != 0;
        }
        let least = pace_squared.times(LEAST_LEANING * LEAST_LEANING);
        let held =
            L::bits(moved.dot(push).times(2.0).greater(least).is_under(push.length_squared()));
        if held != 0 {
            let normals = L::to_points(moved - push);
            for lane in lanes_of(held) {
                eight[lane].rest_on(Brace::new(Support::Wall, normals[lane]));
            }
        }
    }
}

/// A direction to within a degree, in two bytes. Zero for none.
#[derive(Clone, Copy, Debug, Default)]
struct Heading([i8; 2]);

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

    /// Whether a body in this direction is on the far side from the support at all.
    #[inline]
    pub fn is_behind(self, direction: Vec2) -> bool {
        Vec2::from(self.normal.0.map(f32::from)).dot(direction) > 0.0
    }

    /// Whether it can support a body that lies in this unit direction.
    #[inline]
    pub fn faces(self, direction: Vec2) -> bool {
        self.normal.is_along(direction)
    }
}

impl Heading {
    #[inline]
    fn of(motion: Vec2) -> Self {
        let scaled = motion * (f32::from(i8::MAX) / max(motion.abs().max_element(), TINY));
        Self([scaled.x as i8, scaled.y as i8])
    }

    /// Whether it is nearly that of a unit normal.
    #[inline]
    fn is_along(self, normal: Vec2) -> bool {
        let direction = Vec2::from(self.0.map(f32::from));
        let along = direction.dot(normal);
        along * along.abs() > STRAIGHT_ENOUGH * direction.length_squared()
    }
}
