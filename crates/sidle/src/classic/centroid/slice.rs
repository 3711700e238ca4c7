use std::f32::consts::SQRT_2;

use super::Softness;
use super::pieces::{self, Moments, edges};
use crate::{Crowding, Error, Move, Outcome, Probe, Resolver, Shape};

/// Moves to the centre of mass of the free part of a box round the target.
///
/// Put the body's bounding box at its target. Slice it along the sides of each convex obstacle, keep
/// the pieces that are outside, and sum their areas and moments. In a crowd, also cut away what is
/// beyond the line midway to each neighbour.
///
/// It has the strength and the faults of [`CentroidDisk`](super::CentroidDisk), with straight cuts
/// alone. Walking into a flat wall, it comes to rest one step deep in it, and it crosses any wall
/// that is thinner than two steps.
///
/// ```
/// use sidle::{Body, World, classic::CentroidSlice};
///
/// let world = World::from_rows(["..#"])?;
/// let body = Body::rect([1.5, 0.5], [1.0, 1.0])?;
/// let end = world.move_body(&CentroidSlice::new(), body, [0.5, 0.0]).position();
/// assert_eq!(end.x, 1.75);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentroidSlice {
    softness: Softness,
}

impl CentroidSlice {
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

impl Default for CentroidSlice {
    fn default() -> Self {
        Self::new()
    }
}

impl Resolver for CentroidSlice {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let square = Shape::rect(self.softness.size_for(request.shape()));
        super::resolve(request, square, probe, |region, probe| {
            let mut free = Moments::default();
            pieces::for_each_free(region, |piece| {
                edges(piece).for_each(|(a, b)| free.add_triangle(a, b));
                pieces::mark(region, probe, || piece.into());
            });
            free.remains_of(region)
        })
    }

    fn crowding(&self) -> Crowding {
        self.softness.crowding(SQRT_2)
    }
}
