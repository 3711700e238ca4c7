//! Whether two things hit. In all of these, touching is not a hit.

use glam::Vec2;

use crate::geometry::{Extent, RoundBox, Separation};
use crate::{Body, Overlap, Shape};

/// The radial test: whether the centres are nearer than the sum of the radii.
#[inline]
pub fn circles_hit(a: impl Into<Vec2>, radius_a: f32, b: impl Into<Vec2>, radius_b: f32) -> bool {
    point_in_circle(a, b, radius_a + radius_b)
}

/// The point test: whether the point is nearer to the centre than the radius.
#[inline]
pub fn point_in_circle(point: impl Into<Vec2>, centre: impl Into<Vec2>, radius: f32) -> bool {
    point.into().distance_squared(centre.into()) < radius * radius.abs()
}

/// The box test: whether the centres are nearer than the sum of the half-sizes on both axes.
/// Sizes are the full width and height.
#[inline]
pub fn boxes_hit(
    a: impl Into<Vec2>,
    size_a: impl Into<Vec2>,
    b: impl Into<Vec2>,
    size_b: impl Into<Vec2>,
) -> bool {
    (a.into() - b.into()).abs().cmplt((size_a.into() + size_b.into()) * 0.5).all()
}

/// How deep `a` is in `b`, and its shortest way out, for any two shapes. Masks are not consulted.
///
/// ```
/// use sidle::{Body, Vec2, pairs};
///
/// let ball = Body::circle([1.25, 0.0], 0.5)?;
/// let block = Body::rect([0.0, 0.0], [2.0, 2.0])?;
/// let overlap = pairs::overlap(ball, block).unwrap();
/// assert_eq!((overlap.depth, overlap.normal), (0.25, Vec2::X));
/// # Ok::<(), sidle::Error>(())
/// ```
#[inline]
pub fn overlap(a: Body, b: Body) -> Option<Overlap> {
    let apart = separation(a.shape(), a.position, b.shape(), b.position);
    (apart.distance < 0.0 && a.position.is_finite() && b.position.is_finite())
        .then(|| Overlap { depth: -apart.distance as f32, normal: apart.normal.as_vec2() })
}

/// The gap between two shapes, and the direction from the second to the first.
#[inline]
pub(crate) fn separation(a: Shape, at_a: Vec2, b: Shape, at_b: Vec2) -> Separation {
    let (a, b) = (Extent::of(a), Extent::of(b));
    let half = a.half + b.half;
    RoundBox { min: -half, max: half, radius: a.radius + b.radius }
        .separation(at_a.as_dvec2() - at_b.as_dvec2())
}
