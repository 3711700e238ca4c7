//! The little of a body that the inner loops need, and how two bodies lie: singly, and in lanes.

use std::hint::select_unpredictable;

use glam::Vec2;

use crate::geometry::{max, min};
use crate::simd::{Lanes, Row, Xy};
use crate::{Body, Layers, Shape};

/// Stands in for a divisor of zero.
pub const TINY: f32 = 1e-20;

/// A body's shape.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub struct Form {
    pub inner_half_size: Vec2,
    pub radius: f32,
    /// See [`size_of_shape`].
    pub size: f32,
}

/// Whom a body meets, and who meets it.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub mask: Layers,
    pub layers: Layers,
}

/// How two bodies lie.
pub struct Gap<Depth = f32, Normal = Vec2> {
    /// Negative when they are apart.
    pub depth: Depth,
    /// From the second to the first. Zero if they are on one point.
    pub normal: Normal,
}

/// A [`Form`] in each lane.
#[derive(Clone, Copy)]
pub struct Forms<L> {
    pub inner_half_size: Xy<L>,
    pub radius: L,
    pub size: L,
}

/// Half of a shape's longer side: the unit of all that scales with a body.
#[inline(always)]
pub fn size_of_shape(shape: Shape) -> f32 {
    max(shape.inner_half_size().x, shape.inner_half_size().y) + shape.radius()
}

impl Form {
    #[inline(always)]
    pub fn of(body: &Body) -> Self {
        let (inner_half_size, radius) = (body.shape().inner_half_size(), body.shape().radius());
        Self { inner_half_size, radius, size: size_of_shape(body.shape()) }
    }

    /// How far apart the centres of the two are when they touch, on each axis.
    #[inline(always)]
    pub fn reach(&self, other: &Self) -> Vec2 {
        self.inner_half_size + other.inner_half_size + (self.radius + other.radius)
    }

    /// For a centre that is `apart` from the other's.
    #[inline(always)]
    pub fn gap(&self, other: &Self, apart: Vec2) -> Gap {
        let past = apart.abs() - (self.inner_half_size + other.inner_half_size);
        let outside = Vec2::new(max(past.x, 0.0), max(past.y, 0.0));
        let (distance, inside) = (outside.length(), min(max(past.x, past.y), 0.0));
        let axis = select_unpredictable(past.x > past.y, Vec2::X, Vec2::Y);
        let way = select_unpredictable(distance > 0.0, outside / max(distance, TINY), axis);
        let normal = way.copysign(apart) * f32::from(apart.abs().element_sum() > 0.0);
        Gap { depth: self.radius + other.radius - (distance + inside), normal }
    }
}

impl Row for Form {
    #[inline(always)]
    fn to_array(&self) -> [f32; 4] {
        [self.inner_half_size.x, self.inner_half_size.y, self.radius, self.size]
    }
}

impl Filter {
    pub const NONE: Self = Self { mask: Layers::NONE, layers: Layers::NONE };

    #[inline(always)]
    pub fn of(body: &Body) -> Self {
        Self { mask: body.mask(), layers: body.layers() }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.mask.intersects(other.layers)
    }
}

impl<L: Lanes> Forms<L> {
    #[inline(always)]
    pub fn new([x, y, radius, size]: [L; 4]) -> Self {
        Self { inner_half_size: Xy { x, y }, radius, size }
    }

    #[inline(always)]
    pub fn splat(Form { inner_half_size, radius, size }: Form) -> Self {
        let (radius, size) = (L::splat(radius), L::splat(size));
        Self { inner_half_size: Xy::splat(inner_half_size), radius, size }
    }

    /// How deep the two would be on one point.
    #[inline(always)]
    pub fn thickness(&self, other: &Self) -> L {
        let inner = self.inner_half_size + other.inner_half_size;
        inner.x.lesser(inner.y) + (self.radius + other.radius)
    }

    /// [`Form::gap`] in each lane.
    #[inline(always)]
    pub fn gap(&self, other: &Self, apart: Xy<L>) -> Gap<L, Xy<L>> {
        let past = apart.abs() - (self.inner_half_size + other.inner_half_size);
        let (distance, way) = past.distance_to_corner();
        let normal = way.mirrored(apart.signs()).only(!apart.is_zero());
        Gap { depth: self.radius + other.radius - distance, normal }
    }

    /// Whether the gap is under `margin`, found with no square root.
    #[inline(always)]
    pub fn is_near(&self, other: &Self, apart: Xy<L>, margin: L) -> L::Mask {
        let past = apart.abs() - (self.inner_half_size + other.inner_half_size);
        let reach = self.radius + other.radius + margin;
        past.greater(Xy::splat(Vec2::ZERO)).length_squared().is_under(reach * reach)
    }
}
