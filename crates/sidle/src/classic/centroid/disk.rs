use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use glam::DVec2;

use super::Softness;
use super::pieces::{self, Moments, clipped, edges};
use super::region::{HalfPlane, circle};
use crate::{Crowding, Error, Move, Outcome, Probe, Resolver, Shape};

/// Moves to the centre of mass of the free part of a disc round the target.
///
/// Put a disc the size of the body at its target, cut away all that is solid, and move to the centre
/// of mass of what remains: one step of Lloyd's algorithm, exact, with true arcs. In a crowd, also
/// cut away what is beyond the line midway to each neighbour. If nothing remains, the body stays
/// where it was, [embedded](crate::Status::Embedded).
///
/// Many bodies in a tight space of any shape settle smoothly, with no special cases. On open floor
/// it costs one search, and beside a wall it is among the dearest methods.
///
/// - **It is soft.** A body sinks into a wall, the deeper the lower the frame rate, and drifts back
///   out when it stops pushing.
/// - **Thin walls leak**, because the floor beyond them counts. A segment cuts nothing at all.
///
/// ```
/// use sidle::{Body, World, classic::CentroidDisk};
///
/// let world = World::from_rows(["..#"])?;
/// let body = Body::circle([1.5, 0.5], 0.5)?;
/// let end = world.move_body(&CentroidDisk::new(), body, [0.5, 0.0]).position();
/// assert!((end.x - 1.7878).abs() < 1e-4);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentroidDisk {
    softness: Softness,
}

impl CentroidDisk {
    /// The resolver, with a region the size of the body.
    pub const fn new() -> Self {
        Self { softness: Softness::BODY_SIZED }
    }

    /// The same, with a region this many times the body's size: from 0.01 to 100. A larger one
    /// feels walls from further off, and lets the body sink further towards them.
    pub fn with_softness(self, softness: f32) -> Result<Self, Error> {
        Ok(Self { softness: Softness::new(softness)? })
    }

    /// The region's size, as a multiple of the body's.
    pub fn softness(&self) -> f32 {
        self.softness.0
    }
}

impl Default for CentroidDisk {
    fn default() -> Self {
        Self::new()
    }
}

impl Resolver for CentroidDisk {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let disc = Shape::circle(0.5 * self.softness.size_for(request.shape()).max_element());
        super::resolve(request, disc, probe, |region, probe| {
            let radius = region.half_size().x;
            let mut free = Moments::default();
            pieces::for_each_free(region, |piece| {
                edges(piece).for_each(|(a, b)| add_edge(&mut free, a, b, radius));
                pieces::mark(region, probe, || {
                    edges(piece).fold(circle(radius).collect(), |disc, (a, b)| {
                        clipped(&disc, HalfPlane { normal: (a - b).perp(), through: a })
                    })
                });
            });
            free.remains_of(region)
        })
    }

    fn crowding(&self) -> Crowding {
        self.softness.crowding(1.0)
    }
}

/// Adds the disc's share of the triangle from its centre to an edge: a triangle where the edge is
/// inside the disc, and a sector where it is outside.
#[inline]
fn add_edge(sum: &mut Moments, a: DVec2, b: DVec2, radius: f64) {
    let along = b - a;
    let (length_squared, closest) = (along.length_squared(), -a.dot(along));
    let discriminant = length_squared * radius * radius - a.perp_dot(along) * a.perp_dot(along);
    let spread = discriminant.max(0.0).sqrt();
    let (enters, leaves) = (closest - spread, closest + spread);
    if spread == 0.0 || leaves <= 0.0 || enters >= length_squared {
        return add_sector(sum, a, b, radius);
    }
    let (mut inside_from, mut inside_to) = (a, b);
    if enters > 0.0 {
        inside_from = a + along * (enters / length_squared);
        add_sector(sum, a, inside_from, radius);
    }
    if leaves < length_squared {
        inside_to = a + along * (leaves / length_squared);
        add_sector(sum, inside_to, b, radius);
    }
    sum.add_triangle(inside_from, inside_to);
}

/// Adds the sector between the directions of two points.
#[inline]
fn add_sector(sum: &mut Moments, from: DVec2, to: DVec2, radius: f64) {
    let sine = from.perp_dot(to);
    if sine != 0.0 {
        sum.area += 0.5 * radius * radius * atan2(sine, from.dot(to));
        sum.first += (from.normalize() - to.normalize()).perp() * (radius * radius * radius / 3.0);
    }
}

/// Right to 1e-11 for a `y` that is not zero. The platform's own gives other bits on other machines.
#[inline]
fn atan2(y: f64, x: f64) -> f64 {
    /// The series of `atan(t) / t` in powers of `t * t`.
    const SERIES: [f64; 12] = {
        let (mut terms, mut k) = ([0.0; 12], 0);
        while k < terms.len() {
            terms[k] = (if k % 2 == 0 { 1.0 } else { -1.0 }) / (2 * k + 1) as f64;
            k += 1;
        }
        terms
    };
    // Fold the angle to within a sixteenth of a turn of zero, where the series converges fast.
    let (low, high) = (y.abs().min(x.abs()), y.abs().max(x.abs()));
    let is_small = low < (SQRT_2 - 1.0) * high;
    let (base, t) =
        if is_small { (0.0, low / high) } else { (FRAC_PI_4, (low - high) / (low + high)) };
    let angle = base + t * SERIES.iter().rev().fold(0.0, |sum, term| sum * (t * t) + term);
    let angle = if y.abs() > x.abs() { FRAC_PI_2 - angle } else { angle };
    (if x < 0.0 { PI - angle } else { angle }).copysign(y)
}
