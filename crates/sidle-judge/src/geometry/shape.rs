//! The body's shape.

use glam::DVec2;

use super::GeometryError;

/// A body's true shape: a box grown by a radius, which covers circles, boxes and capsules.
/// Its position is its centre, and it does not rotate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub(crate) core: DVec2,
    pub(crate) radius: f64,
}

impl Shape {
    /// The box with these half sides, grown all round by `radius`.
    #[doc(hidden)]
    pub fn new(half_box: [f64; 2], radius: f64) -> Result<Self, GeometryError> {
        let shape = Self { core: half_box.into(), radius };
        let sound = shape.core.min_element() >= 0.0 && radius >= 0.0 && shape.inradius() > 0.0;
        if sound && shape.half_size().is_finite() {
            Ok(shape)
        } else {
            Err(GeometryError::BadShape)
        }
    }

    /// A circle.
    pub fn circle(radius: f64) -> Result<Self, GeometryError> {
        Self::new([0.0; 2], radius)
    }

    /// A box with sharp corners.
    pub fn rect(size: [f64; 2]) -> Result<Self, GeometryError> {
        Self::rounded(size, 0.0)
    }

    /// A box of this width and height, with its corners rounded by `radius`. A radius of half the
    /// shorter side makes a capsule, and a greater one is refused.
    pub fn rounded(size: [f64; 2], radius: f64) -> Result<Self, GeometryError> {
        Self::new(size.map(|side| side / 2.0 - radius), radius)
    }

    pub(crate) fn dot(radius: f64) -> Self {
        Self { core: DVec2::ZERO, radius }
    }

    pub(crate) fn half_size(self) -> DVec2 {
        self.core + self.radius
    }

    /// Half the body's width, taken across its narrower side.
    pub(crate) fn inradius(self) -> f64 {
        self.core.min_element() + self.radius
    }

    /// How far the body reaches from its centre along a unit vector.
    pub(crate) fn reach(self, direction: DVec2) -> f64 {
        self.core.dot(direction.abs()) + self.radius
    }

    /// The corner of the inner box that lies furthest along `direction`.
    pub(crate) fn corner(self, direction: DVec2) -> DVec2 {
        self.core.copysign(direction)
    }

    pub(crate) fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    /// The body with a layer of this thickness peeled off; `by` must be under the inradius.
    pub(crate) fn shrunk(self, by: f64) -> Self {
        let from_core = (by - self.radius).max(0.0);
        Self { core: (self.core - from_core).max(DVec2::ZERO), radius: (self.radius - by).max(0.0) }
    }
}
