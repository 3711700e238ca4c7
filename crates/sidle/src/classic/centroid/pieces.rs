//! Slices a region's bounding box into the convex pieces that are free, and weighs them.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::Remains;
use super::region::{HalfPlane, Region};
use crate::{Mark, Obstacle, Probe};

/// Slicing costs the square of the number of obstacles, so a box with more than this is halved.
const OBSTACLES_PER_BOX: usize = 24;
/// A box no wider than this many tiles is not worth counting obstacles for.
const SMALL_BOX_TILES: f64 = 3.0;
/// A remainder below this share of the region's box is a sliver that rounding left along a seam.
const SLIVER: f64 = 1e-9;

/// Convex, and clockwise on screen.
pub(super) type Polygon = SmallVec<[DVec2; 10]>;

/// An area, and the sum over it of position: their ratio is the centre of mass.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub area: f64,
    pub first: DVec2,
}

impl Moments {
    /// Adds the triangle from the origin to an edge, which counts against the sum if it is wound
    /// the other way.
    #[inline]
    pub fn add_triangle(&mut self, a: DVec2, b: DVec2) {
        let area = 0.5 * a.perp_dot(b);
        self.area += area;
        self.first += (a + b) * (area * (1.0 / 3.0));
    }

    pub fn remains_of(&self, region: &Region<'_>) -> Remains {
        if self.area > SLIVER * 4.0 * region.half_size().element_product() {
            Remains::Part(self.first / self.area)
        } else {
            Remains::Nothing
        }
    }
}

#[inline]
pub(super) fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let mut start = polygon.last().copied().unwrap_or_default();
    polygon.iter().map(move |&end| (std::mem::replace(&mut start, end), end))
}

#[inline]
pub(super) fn rectangle(min: DVec2, max: DVec2) -> Polygon {
    smallvec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

/// The part of a polygon that lies in a half-plane.
#[inline]
pub(super) fn clipped(polygon: &[DVec2], side: HalfPlane) -> Polygon {
    let mut kept = Polygon::new();
    for (a, b) in edges(polygon) {
        let (above_a, above_b) = (side.height(a), side.height(b));
        if (above_a < 0.0 && above_b > 0.0) || (above_a > 0.0 && above_b < 0.0) {
            kept.push(a + (b - a) * (above_a / (above_a - above_b)));
        }
        if above_b <= 0.0 {
            kept.push(b);
        }
    }
    kept
}

/// Visits pieces that do not overlap, and together cover all of the region that is free.
pub(super) fn for_each_free(region: &Region<'_>, mut visit: impl FnMut(&[DVec2])) {
    slice_box(region, -region.half_size(), region.half_size(), &mut visit);
}

fn slice_box(region: &Region<'_>, min: DVec2, max: DVec2, visit: &mut impl FnMut(&[DVec2])) {
    if is_crowded(region, min, max) {
        let axis = usize::from(max.y - min.y > max.x - min.x);
        let middle = 0.5 * (min[axis] + max[axis]);
        let (mut first_max, mut second_min) = (max, min);
        (first_max[axis], second_min[axis]) = (middle, middle);
        if min[axis] < middle && middle < max[axis] {
            slice_box(region, min, first_max, visit);
            return slice_box(region, second_min, max, visit);
        }
    }
    let mut whole = rectangle(min, max);
    for (_, own_side) in region.midlines() {
        whole = clipped(&whole, own_side);
    }
    let mut solids = SmallVec::<[Obstacle<'_>; 32]>::new();
    region.solids(min, max).for_each(|solid| solids.push(solid));

    // Each piece waits with the number of solids that it is known to be outside of.
    let mut waiting = SmallVec::<[(Polygon, usize); 16]>::new();
    waiting.push((whole, 0));
    while let Some((mut piece, passed)) = waiting.pop() {
        let may_cut = |solid: &Obstacle<'_>| {
            let mut sides = region.sides(solid);
            sides.all(|side| piece.iter().any(|&corner| side.height(corner) < 0.0))
        };
        let Some(skipped) = solids[passed..].iter().position(may_cut) else {
            visit(&piece);
            continue;
        };
        // What is beyond each side in turn is kept. What is left at the end is inside the solid.
        for side in region.sides(&solids[passed + skipped]) {
            if piece.iter().any(|&corner| side.height(corner) > 0.0) {
                waiting.push((clipped(&piece, side.opposite()), passed + skipped + 1));
                piece = clipped(&piece, side);
            }
        }
    }
}

/// Whether halving the box would pay. Obstacles larger than it would only be in both halves.
#[inline]
fn is_crowded(region: &Region<'_>, min: DVec2, max: DVec2) -> bool {
    let size = max - min;
    size.cmpgt(region.tile_size() * SMALL_BOX_TILES).any()
        && (region.solids(min, max))
            .filter(|solid| f64::from(solid.bounds().size().max_element()) < size.max_element())
            .nth(OBSTACLES_PER_BOX)
            .is_some()
}

/// Shows a free piece to whoever is watching.
#[inline]
pub(super) fn mark(region: &Region<'_>, probe: &mut Probe<'_>, piece: impl FnOnce() -> Polygon) {
    if probe.is_on()
        && let piece = piece()
        && piece.len() > 2
    {
        let corners = || piece.iter().map(|&corner| region.to_world(corner)).collect();
        probe.mark("free space", || Mark::Region(corners()));
    }
}
