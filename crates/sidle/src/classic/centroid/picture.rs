//! The two ends of the raster method, for a rasteriser that lives outside this crate.

use glam::DVec2;

use super::pieces::{Polygon, clipped, rectangle};
use super::raster::{centres_before, remains};
use super::region::{HalfPlane, Region};
use super::{CentroidRaster, is_within_limits};
use crate::{Move, Outcome, Probe};

impl CentroidRaster {
    /// Visits convex polygons that together cover what is solid in the move's picture. They are in
    /// pixels from its top-left corner, and stay within it.
    #[doc(hidden)]
    pub fn for_each_solid(&self, request: &Move<'_>, mut visit: impl FnMut(&[DVec2])) {
        let Some(shape) = self.square(request).ok().filter(|_| is_within_limits(request.target()))
        else {
            return;
        };
        let region = Region::new(request, shape);
        if region.is_whole() {
            return;
        }
        let (half, side) = (region.half_size(), self.resolution());
        let to_pixels = |point: DVec2| (point + half) / (half * 2.0 / f64::from(side));
        let cut = |sides: &mut dyn Iterator<Item = HalfPlane>| -> Polygon {
            let part = sides.fold(rectangle(-half, half), |part, side| clipped(&part, side));
            part.into_iter().map(to_pixels).collect()
        };
        for (_, own_side) in region.midlines() {
            visit(&cut(&mut [own_side.opposite()].into_iter()));
        }
        for solid in region.solids(-half, half) {
            if solid.is_rect() {
                // On whole pixels, since a card rounds vertices, and a whole row could flip.
                let [min, max] = [solid.bounds().min, solid.bounds().max].map(|corner| {
                    to_pixels(region.to_local(corner)).map(|at| centres_before(at, side).into())
                });
                visit(&rectangle(min, max));
            } else {
                visit(&cut(&mut region.sides(&solid)));
            }
        }
    }

    /// Where the move ends if `count` pixels of its picture are free, and their centres add up to
    /// `sum`, in pixels.
    #[doc(hidden)]
    pub fn outcome(
        &self,
        request: &Move<'_>,
        probe: &mut Probe<'_>,
        count: u32,
        sum: DVec2,
    ) -> Outcome {
        super::resolve(request, self.square(request), probe, |region, _| {
            remains(region, self.resolution(), count, sum)
        })
    }
}
