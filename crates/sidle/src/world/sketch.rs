//! A shape in one cache line, for the commonest question: how far is it from this point?
//!
//! Reading the true outline takes three cache misses, one after another, and several branches that
//! no processor can predict.

use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::{Convex, Layers, Material, Rect};

const MOST_CORNERS: usize = 6;

/// Up to this size, `f32` arithmetic is good to a tenth of a slop.
const MOST_TILES_ACROSS: f32 = 16.0;

/// The square of a shorter side could underflow.
const LEAST_SIDE_TILES: f32 = 1e-6;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Sketch {
    /// The least x and y, then the greatest negated, so that one comparison tests all four.
    bounds: Vec4,
    /// The corners, with the last repeated. NaN if the shape is not a small, plain wall.
    x: [f32; MOST_CORNERS],
    y: [f32; MOST_CORNERS],
}

impl Sketch {
    /// One that touches no area.
    pub const NOTHING: Self =
        Self { bounds: Vec4::NAN, x: [f32::NAN; MOST_CORNERS], y: [f32::NAN; MOST_CORNERS] };

    pub fn new(outline: &Convex, material: Material, tile: f32) -> Self {
        if !material.blocks(Layers::ALL) {
            return Self::NOTHING;
        }
        let (bounds, corners) = (outline.bounds(), outline.vertices());
        let mut sketch = Self { bounds: Vec4::from((bounds.min, -bounds.max)), ..Self::NOTHING };
        let is_plain = material.blocks(Layers::DEFAULT) && material.facing().is_none();
        if is_plain
            && corners.len() <= MOST_CORNERS
            && bounds.size().max_element() <= MOST_TILES_ACROSS * tile
            && outline.edges().iter().all(|edge| edge.length >= f64::from(LEAST_SIDE_TILES * tile))
        {
            for (rank, corner) in corners.enumerate() {
                sketch.x[rank..].fill(corner.x);
                sketch.y[rank..].fill(corner.y);
            }
        }
        sketch
    }

    #[inline(always)]
    pub fn touches(&self, area: Rect) -> bool {
        self.bounds.cmple(Vec4::from((area.max, -area.min))).all()
    }

    /// To `point` from the shape's nearest point. `None` if it is inside, or the sketch cannot tell.
    #[inline(always)]
    pub fn offset_to(&self, point: Vec2) -> Option<Vec2> {
        let ends = |of: &[f32; MOST_CORNERS]| {
            let last_four = Vec4::from_slice(&of[2..]);
            let after_last_four = last_four.with_x(of[0]).yzwx();
            [[Vec4::from_slice(of), Vec4::from_slice(&of[1..])], [last_four, after_last_four]]
        };
        let (x, y) = (ends(&self.x), ends(&self.y));
        let (first, last) = (Sides::new(x[0], y[0], point), Sides::new(x[1], y[1], point));
        let is_first = first.squared.cmplt(last.squared);
        let squared = Vec4::select(is_first, first.squared, last.squared);
        let lane = squared.cmpeq(Vec4::splat(squared.min_element())).bitmask().trailing_zeros();
        let nearest =
            |first, last| Vec4::select(is_first, first, last).to_array()[lane as usize % 4];
        (first.is_outside | last.is_outside)
            .then(|| Vec2::new(nearest(first.x, last.x), nearest(first.y, last.y)))
    }
}

/// How a point lies to four sides at once.
struct Sides {
    /// To the point from the nearest point of each.
    x: Vec4,
    y: Vec4,
    squared: Vec4,
    is_outside: bool,
}

impl Sides {
    /// Working with unit directions keeps every step exact for a side that runs along an axis.
    #[inline(always)]
    fn new([from_x, to_x]: [Vec4; 2], [from_y, to_y]: [Vec4; 2], point: Vec2) -> Self {
        let (side_x, side_y) = (to_x - from_x, to_y - from_y);
        let length = (side_x * side_x + side_y * side_y).map(f32::sqrt);
        let divisor = length.max(Vec4::splat(f32::MIN_POSITIVE));
        let (unit_x, unit_y) = (side_x / divisor, side_y / divisor);
        let (x, y) = (point.x - from_x, point.y - from_y);
        let is_outside = (x * unit_y).cmpgt(y * unit_x).any();
        let along = (x * unit_x + y * unit_y).max(Vec4::ZERO).min(length);
        let (x, y) = (x - unit_x * along, y - unit_y * along);
        Self { x, y, squared: x * x + y * y, is_outside }
    }
}
