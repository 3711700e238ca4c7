use std::f32::consts::SQRT_2;
use std::ops::Range;

use glam::{DVec2, UVec2};

use super::region::{HalfPlane, Region};
use super::{Remains, Softness};
use crate::{Crowding, Error, Mark, Move, Outcome, Probe, Rect, Resolver, Shape};

/// The side of a block of pixels, so that each of its rows is one word.
const BLOCK: u32 = u64::BITS;

/// Draws the obstacles round the target into a small picture, and moves to the mean of the free
/// pixels.
///
/// The picture covers the body's bounding box with N x N pixels, and a pixel is solid when its
/// centre is. In a crowd, so is all that lies beyond the line midway to each neighbour. The method
/// was devised for a graphics card to render and read back; here each row is a bit mask.
///
/// It converges on [`CentroidSlice`](super::CentroidSlice) as N grows, and has the same faults. It
/// also **trembles** by a fraction of a pixel against a wall, and misses what falls between pixels.
///
/// ```
/// use sidle::{Body, World, classic::CentroidRaster};
///
/// let coarse = CentroidRaster::new().with_resolution(4)?;
/// let world = World::from_rows(["..#"])?;
/// let body = Body::rect([1.5, 0.5], [1.0, 1.0])?;
/// assert_eq!(world.move_body(&coarse, body, [0.5, 0.0]).position().x, 1.75);
/// assert_eq!(world.move_body(&coarse, body, [0.1, 0.0]).position().x, 1.6);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentroidRaster {
    softness: Softness,
    resolution: u32,
}

impl CentroidRaster {
    /// The resolver, with 32 x 32 pixels over a region the size of the body.
    pub const fn new() -> Self {
        Self { softness: Softness::BODY_SIZED, resolution: 32 }
    }

    /// The same, with this many pixels along each side: from 1 to 1024.
    pub fn with_resolution(self, resolution: u32) -> Result<Self, Error> {
        let is_valid = (1..=1024).contains(&resolution);
        Error::require(is_valid, "the resolution", resolution as f32, "from 1 to 1024")?;
        Ok(Self { resolution, ..self })
    }

    /// The number of pixels along each side.
    pub fn resolution(&self) -> u32 {
        self.resolution
    }

    /// The same, with a region this many times the body's size: from 0.01 to 100. A larger one
    /// feels walls from further off, and lets the body sink further towards them.
    pub fn with_softness(self, softness: f32) -> Result<Self, Error> {
        Ok(Self { softness: Softness::new(softness)?, ..self })
    }

    /// The region's size, as a multiple of the body's.
    pub fn softness(&self) -> f32 {
        self.softness.0
    }

    /// What the picture covers.
    #[inline]
    pub(super) fn square(&self, request: &Move<'_>) -> Result<Shape, Error> {
        Shape::rect(self.softness.size_for(request.shape()))
    }
}

impl Default for CentroidRaster {
    fn default() -> Self {
        Self::new()
    }
}

impl Resolver for CentroidRaster {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        super::resolve(request, self.square(request), probe, |region, probe| {
            weigh(region, self.resolution, probe)
        })
    }

    fn crowding(&self) -> Crowding {
        self.softness.crowding(SQRT_2)
    }
}

fn weigh(region: &Region<'_>, resolution: u32, probe: &mut Probe<'_>) -> Remains {
    let pixel = region.half_size() * 2.0 / f64::from(resolution);
    let to_local = |pixels: DVec2| pixels * pixel - region.half_size();
    let (mut count, mut sum) = (0, DVec2::ZERO);
    for top in (0..resolution).step_by(BLOCK as usize) {
        for left in (0..resolution).step_by(BLOCK as usize) {
            let corner = UVec2::new(left, top);
            let size = (resolution - corner).min(UVec2::splat(BLOCK));
            let mut block = Block::new(to_local(corner.as_dvec2()), pixel, size);
            block.draw(region);
            block.for_each_free(|min, max| {
                let (min, max) = (corner + min, corner + max);
                let pixels = (max - min).element_product();
                count += pixels;
                sum += (min + max).as_dvec2() * (0.5 * f64::from(pixels));
                probe.mark("free pixels", || {
                    let [min, max] = [min, max].map(|at| region.to_world(to_local(at.as_dvec2())));
                    Mark::Region(Rect { min, max }.corners().to_vec())
                });
            });
        }
    }
    remains(region, resolution, count, sum)
}

/// What is left when `count` pixels are free, and their centres add up to `sum`, in pixels.
#[inline]
pub(super) fn remains(region: &Region<'_>, resolution: u32, count: u32, sum: DVec2) -> Remains {
    let pixel = region.half_size() * 2.0 / f64::from(resolution);
    match count {
        0 => Remains::Nothing,
        _ if count == resolution * resolution => Remains::All,
        _ => Remains::Part(sum / f64::from(count) * pixel - region.half_size()),
    }
}

/// Up to 64 x 64 pixels of the picture.
struct Block {
    /// Its top-left corner in the region.
    min: DVec2,
    pixel: DVec2,
    size: UVec2,
    /// A bit is set for each free pixel, the lowest for the leftmost.
    rows: [u64; BLOCK as usize],
}

impl Block {
    fn new(min: DVec2, pixel: DVec2, size: UVec2) -> Self {
        Self { min, pixel, size, rows: [bits(0..size.x); BLOCK as usize] }
    }

    fn draw(&mut self, region: &Region<'_>) {
        for (_, own_side) in region.midlines() {
            self.keep(own_side, 0..self.size.y);
        }
        region.solids(self.min, self.min + self.pixel * self.size.as_dvec2()).for_each(|solid| {
            let Rect { min, max } = solid.bounds();
            let [first, end] = [min, max].map(|corner| self.pixels_before(region.to_local(corner)));
            let rows = first.y as usize..end.y as usize;
            if solid.is_rect() {
                self.rows[rows].iter_mut().for_each(|row| *row &= !bits(first.x..end.x));
                return;
            }
            let mut covered = Self::new(self.min, self.pixel, self.size);
            region.sides(&solid).for_each(|side| covered.keep(side, first.y..end.y));
            rows.for_each(|row| self.rows[row] &= !covered.rows[row]);
        });
    }

    /// How many columns have their centres left of a point, and how many rows above it.
    #[inline]
    fn pixels_before(&self, point: DVec2) -> UVec2 {
        let pixels = (point - self.min) / self.pixel;
        UVec2::new(centres_before(pixels.x, self.size.x), centres_before(pixels.y, self.size.y))
    }

    /// Clears the pixels of these rows that are outside a half-plane.
    fn keep(&mut self, side: HalfPlane, rows: Range<u32>) {
        // A pixel's height is `at_corner` plus `slope` times its place in the block.
        let (at_corner, slope) = (side.height(self.min), side.normal * self.pixel);
        let columns_per_height = -1.0 / slope.x;
        for row in rows {
            let at_left = at_corner + slope.y * (f64::from(row) + 0.5);
            self.rows[row as usize] &= if slope.x == 0.0 {
                if at_left > 0.0 { 0 } else { u64::MAX }
            } else {
                let left_of_line = bits(0..centres_before(at_left * columns_per_height, BLOCK));
                if slope.x > 0.0 { left_of_line } else { !left_of_line }
            };
        }
    }

    /// Visits the free pixels as rectangles: each run of set bits, over rows that are alike.
    #[inline]
    fn for_each_free(&self, mut visit: impl FnMut(UVec2, UVec2)) {
        let mut top = 0;
        for alike in self.rows[..self.size.y as usize].chunk_by(|a, b| a == b) {
            let (mut row, bottom) = (alike[0], top + alike.len() as u32);
            while row != 0 {
                let left = row.trailing_zeros();
                let right = left + (row >> left).trailing_ones();
                visit(UVec2::new(left, top), UVec2::new(right, bottom));
                row &= !bits(left..right);
            }
            top = bottom;
        }
    }
}

/// How many of `count` pixels in a line have their centres before a place, given in pixels.
#[inline]
pub(super) fn centres_before(place: f64, count: u32) -> u32 {
    // Counting from the far end rounds up, so that two solids that meet share no pixel and miss none.
    count.saturating_sub((f64::from(count) + 0.5 - place) as u32)
}

#[inline]
fn bits(range: Range<u32>) -> u64 {
    u64::MAX.unbounded_shl(range.start) & !u64::MAX.unbounded_shl(range.end)
}
