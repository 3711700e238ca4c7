//! The velocities of two bodies after they hit. Neither call tests whether they do.

use glam::Vec2;

use super::separation;
use crate::Body;

/// The arcade bounce: both leave along the line between their centres, in opposite directions, each
/// at the mean of their two speeds. It conserves neither momentum nor energy.
///
/// Two bodies on one point leave along the x axis, `a` to the right.
///
/// ```
/// use sidle::{Body, Vec2, pairs};
///
/// let (a, b) = (Body::circle([0.0, 0.0], 1.0)?, Body::circle([0.0, 1.9], 1.0)?);
/// let (up, down) = pairs::arcade_bounce(a, [3.0, 4.0], b, [1.0, 0.0]);
/// assert_eq!((up, down), (Vec2::new(0.0, -3.0), Vec2::new(0.0, 3.0)));
/// # Ok::<(), sidle::Error>(())
/// ```
pub fn arcade_bounce(
    a: Body,
    velocity_a: impl Into<Vec2>,
    b: Body,
    velocity_b: impl Into<Vec2>,
) -> (Vec2, Vec2) {
    let speed = (velocity_a.into().length() + velocity_b.into().length()) * 0.5;
    let velocity = (a.position - b.position).normalize_or(Vec2::X) * speed;
    (velocity, -velocity)
}

/// The elastic bounce, with the bodies' [weights](Body::weight) as their masses. It conserves
/// momentum and energy.
///
/// The push is along the normal where their shapes meet. An immovable body keeps its velocity, and
/// so do two that are already moving apart: a pair that still overlaps a step later does not stick.
///
/// ```
/// use sidle::{Body, Vec2, pairs};
///
/// let heavy = Body::circle([0.0, 0.0], 1.0)?.with_weight(3.0)?;
/// let light = Body::circle([1.9, 0.0], 1.0)?;
/// let (slow, fast) = pairs::elastic_bounce(heavy, [2.0, 0.0], light, [0.0, 0.0]);
/// assert_eq!((slow, fast), (Vec2::new(1.0, 0.0), Vec2::new(3.0, 0.0)));
/// # Ok::<(), sidle::Error>(())
/// ```
pub fn elastic_bounce(
    a: Body,
    velocity_a: impl Into<Vec2>,
    b: Body,
    velocity_b: impl Into<Vec2>,
) -> (Vec2, Vec2) {
    let (velocity_a, velocity_b) = (velocity_a.into(), velocity_b.into());
    let normal = separation(a.shape(), a.position, b.shape(), b.position).normal.as_vec2();
    let closing = (velocity_b - velocity_a).dot(normal);
    let (mobility_a, mobility_b) = (a.weight().recip(), b.weight().recip());
    let mobility = mobility_a + mobility_b;
    if closing > 0.0 && closing.is_finite() && mobility > 0.0 {
        let change = normal * (2.0 * closing);
        let (share_a, share_b) = (mobility_a / mobility, mobility_b / mobility);
        (velocity_a + change * share_a, velocity_b - change * share_b)
    } else {
        (velocity_a, velocity_b)
    }
}
