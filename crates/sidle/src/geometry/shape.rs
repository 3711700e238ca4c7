use glam::Vec2;

use crate::{Error, Rect};

/// A body's outline: a circle, a box, a capsule or a box with round corners. It never rotates.
///
/// All four are a box grown by a radius. Sizes are the full outer width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    inner_half_size: Vec2,
    radius: f32,
}

impl Shape {
    pub(crate) const POINT: Self = Self { inner_half_size: Vec2::ZERO, radius: 0.0 };

    /// A circle.
    pub fn circle(radius: f32) -> Result<Self, Error> {
        let radius = Error::require_length("a radius", radius)?;
        Ok(Self { inner_half_size: Vec2::ZERO, radius })
    }

    /// A box.
    pub fn rect(size: impl Into<Vec2>) -> Result<Self, Error> {
        Self::rounded(size, 0.0)
    }

    /// A box whose two shorter sides are half circles.
    pub fn capsule(size: impl Into<Vec2>) -> Result<Self, Error> {
        let size = size.into();
        Self::rounded(size, size.min_element() * 0.5)
    }

    /// A box with its corners rounded off by `radius`.
    pub fn rounded(size: impl Into<Vec2>, radius: f32) -> Result<Self, Error> {
        let size = size.into();
        Error::require_length("a width", size.x)?;
        Error::require_length("a height", size.y)?;
        Error::require_length("a radius", radius)?;
        let fits = radius <= size.min_element() * 0.5;
        Error::require(fits, "a corner radius", radius, "at most half the shorter side")?;
        // Adding zero turns -0 into 0, which `is_circle` knows by its bits.
        Ok(Self { inner_half_size: size * 0.5 - radius + 0.0, radius })
    }

    /// The radius of its corners: of all of it for a circle, and 0 for a box.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Half the size of the box that the radius grows: zero for a circle.
    #[inline]
    pub fn inner_half_size(&self) -> Vec2 {
        self.inner_half_size
    }

    /// How far it reaches from its centre along each axis.
    #[inline]
    pub fn half_size(&self) -> Vec2 {
        self.inner_half_size + self.radius
    }

    /// Its full width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.half_size() * 2.0
    }

    /// Whether it is a circle.
    #[inline]
    pub fn is_circle(&self) -> bool {
        self.inner_half_size.x.to_bits() | self.inner_half_size.y.to_bits() == 0
    }

    /// The box round it when its centre is at `position`.
    #[inline]
    pub fn bounds_at(&self, position: impl Into<Vec2>) -> Rect {
        Rect::around(position, self.half_size())
    }
}
