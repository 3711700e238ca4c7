//! The centre-of-mass methods: cut all that is solid out of a region round the target, and move to
//! the middle of what remains. They differ only in how they find that middle.

mod disk;
mod picture;
mod pieces;
mod raster;
mod region;
mod slice;

pub use disk::CentroidDisk;
pub use raster::CentroidRaster;
pub use slice::CentroidSlice;

use glam::{DVec2, Vec2};

use super::{is_within_limits, rejected};
use crate::limits::MAX_COORDINATE;
use crate::{Crowding, Error, Mark, Move, Outcome, Probe, Shape, Status};
use region::Region;

/// The region's size, as a multiple of the body's.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Softness(f32);

impl Softness {
    const BODY_SIZED: Self = Self(1.0);

    fn new(softness: f32) -> Result<Self, Error> {
        let is_valid = (0.01..=100.0).contains(&softness);
        Error::require(is_valid, "the softness", softness, "from 0.01 to 100").map(Self)
    }

    #[inline]
    fn size_for(self, body: Shape) -> Vec2 {
        (body.size() * self.0).min(Vec2::splat(MAX_COORDINATE))
    }

    /// `reach` is how far the region of a body of radius 1 extends. A midway line cuts it when the
    /// neighbour is within twice that, however small the neighbour is.
    fn crowding(self, reach: f32) -> Crowding {
        Crowding::Neighbours(2.0 * reach * self.0)
    }
}

/// What is left of a region.
enum Remains {
    All,
    /// A part, with its centre of mass measured from the region's centre.
    Part(DVec2),
    Nothing,
}

/// One step of Lloyd's algorithm, with `weigh` to find what remains of a region that is cut.
#[inline]
fn resolve(
    request: &Move<'_>,
    shape: Result<Shape, Error>,
    probe: &mut Probe<'_>,
    weigh: impl FnOnce(&Region<'_>, &mut Probe<'_>) -> Remains,
) -> Outcome {
    let target = request.target();
    let Some(shape) = shape.ok().filter(|_| is_within_limits(target)) else {
        return rejected(request);
    };
    let region = Region::new(request, shape);
    probe.mark("region", || Mark::Outline(region.outline()));
    let remains = if region.is_whole() { Remains::All } else { weigh(&region, probe) };
    match remains {
        Remains::All => Outcome::clear(target),
        Remains::Nothing => Outcome::new(request.position(), Status::Embedded),
        Remains::Part(offset) => {
            let centroid = region.to_world(offset);
            probe.mark("centre of mass", || Mark::Point(centroid));
            region.report_contacts(probe);
            let normal = offset.normalize_or_zero().as_vec2();
            // Cuts that balance leave a shift of mere rounding, whose direction means nothing.
            let normal = if centroid == target { Vec2::ZERO } else { normal };
            Outcome::new(centroid, Status::Blocked).with_normal(normal)
        }
    }
}
