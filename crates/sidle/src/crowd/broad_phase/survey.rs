//! What kinds of body a crowd has, and where: what decides its cells and its shortcuts.

use glam::Vec2;

use crate::crowd::form::size_of_shape;
use crate::crowd::is_placed;
use crate::geometry::{max, min};
use crate::pairs::cells::Census;
use crate::{Body, Layers};

#[derive(Clone, Debug)]
pub struct Survey {
    pub census: Census,
    /// The layers that every body has, both in its mask and in its own layers.
    shared: Layers,
    pub has_immovables: bool,
    /// Of the movable bodies.
    weights: Span,
}

/// The least and the greatest of some numbers that are not negative.
#[derive(Clone, Copy, Debug)]
struct Span {
    least: f32,
    greatest: f32,
}

impl Span {
    const EMPTY: Self = Self { least: f32::MAX, greatest: 0.0 };

    #[inline(always)]
    fn add(&mut self, least: f32, greatest: f32) {
        *self = Self { least: min(self.least, least), greatest: max(self.greatest, greatest) };
    }
}

impl Default for Survey {
    fn default() -> Self {
        let census = Census::default();
        Self { census, shared: Layers::ALL, has_immovables: false, weights: Span::EMPTY }
    }
}

impl Survey {
    pub fn of(bodies: &[Body]) -> Self {
        let placed = || bodies.iter().filter(|body| is_placed(body));
        let (mut first, mut last, mut count) = (Vec2::MAX, Vec2::MIN, 0);
        let (mut sizes, mut weights) = (Span::EMPTY, Span::EMPTY);
        let (mut shared, mut has_immovables) = (Layers::ALL.bits(), false);
        for body in placed() {
            (first, last, count) = (first.min(body.position), last.max(body.position), count + 1);
            sizes.add(size_of_shape(body.shape()), size_of_shape(body.shape()));
            let movable = body.weight().to_bits() & u32::from(body.is_immovable()).wrapping_sub(1);
            weights.add(body.weight(), f32::from_bits(movable));
            shared &= (body.mask() & body.layers()).bits();
            has_immovables |= body.is_immovable();
        }
        let (mut census, centres) = (Census::default(), [first.as_dvec2(), last.as_dvec2()]);
        if sizes.greatest > 2.0 * sizes.least {
            placed().for_each(|it| census.add_many(centres, size_of_shape(it.shape()), 1));
        } else if count > 0 {
            // Sizes so alike span at most two classes, and how many each has hardly matters.
            census.add_many(centres, sizes.least, count / 2);
            census.add_many(centres, sizes.greatest, count - count / 2);
        }
        Self { census, shared: Layers::from_bits(shared), has_immovables, weights }
    }

    /// Whether every body meets every other.
    pub fn all_meet(&self) -> bool {
        self.shared != Layers::NONE
    }

    /// Whether some movable body is heavier than another.
    pub fn has_weights(&self) -> bool {
        self.weights.least < self.weights.greatest
    }

    pub fn merge(&mut self, other: &Self) {
        self.census.merge(&other.census);
        self.shared = self.shared & other.shared;
        self.has_immovables |= other.has_immovables;
        self.weights.add(other.weights.least, other.weights.greatest);
    }
}
