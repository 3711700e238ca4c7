//! The [kernel](super::kernel) for a box that stays within the four tiles round one vertex.
//!
//! Each axis is blocked or not, whichever of the two is taken first. Only when a corner of the box
//! passes the corner of a tile does the order matter, and that rare move is worked out apart.

use glam::Vec2;

use super::kernel::{Answer, Frame, Kernel, LEAST_SLOPS, pick};
use crate::world::grid::vertex::{BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, WALLS};
use crate::{Body, Layers};

const COLUMNS: [u8; 2] = [TOP_LEFT | BOTTOM_LEFT, TOP_RIGHT | BOTTOM_RIGHT];
const ROWS: [u8; 2] = [TOP_LEFT | TOP_RIGHT, BOTTOM_LEFT | BOTTOM_RIGHT];

pub(super) struct Boxes;

/// A box's move, set against its vertex.
struct Survey {
    /// Whether the box suits the kernel and starts clear.
    is_valid: bool,
    order_matters: bool,
    /// 1 for each axis that would be blocked if it moved alone, and otherwise 0. Multiplying by these
    /// is exact, and unlike a choice between two floats never becomes a branch.
    held: Vec2,
    /// The start, from the vertex.
    start: Vec2,
    /// The normal of the face that each axis would meet, and where the box would rest on it.
    normal: Vec2,
    flush: Vec2,
}

/// The tiles, as vertex bits, in the columns (or rows) that a box covers before and after its move.
#[inline(always)]
fn covered(
    [low, high]: [u8; 2],
    start: f32,
    end: f32,
    motion: f32,
    half: f32,
    slop: f32,
) -> [u32; 2] {
    let grazing = half - slop;
    let bits = |has_low: bool, has_high: bool| {
        (u32::from(has_low) * u32::from(low)) | (u32::from(has_high) * u32::from(high))
    };
    // A box that grazes a face and is not heading into it is left alone.
    let limit = |is_heading_in: bool| half - slop * f32::from(!is_heading_in);
    [
        bits(start < grazing, start > -grazing),
        bits(end < limit(motion < 0.0), end > -limit(motion > 0.0)),
    ]
}

impl Survey {
    #[inline(always)]
    fn of(frame: &Frame, code: u32, half: Vec2, position: Vec2, motion: Vec2) -> Self {
        let (slop, corner) = (frame.slop(position), frame.vertex(position + motion * 0.5));
        let (start, end) = (position - corner, position + motion - corner);
        let farthest = start.abs().max(end.abs()) + half;
        let fits = (half.min_element() >= LEAST_SLOPS * slop)
            & (motion.x.abs() <= half.x)
            & (motion.y.abs() <= half.y)
            & (farthest.x <= frame.tile_size().x)
            & (farthest.y <= frame.tile_size().y);
        let [columns, wanted_columns] = covered(COLUMNS, start.x, end.x, motion.x, half.x, slop);
        let [rows, wanted_rows] = covered(ROWS, start.y, end.y, motion.y, half.y, slop);

        let is_wall = |columns: u32, rows: u32| code & columns & rows != 0;
        let walls = [code & wanted_columns & rows, code & columns & wanted_rows];
        let normal = Vec2::ONE.copysign(-motion);
        Self {
            is_valid: fits & (code <= WALLS.into()) & !is_wall(columns, rows),
            order_matters: (walls[0] | walls[1] != 0) != is_wall(wanted_columns, wanted_rows),
            held: Vec2::new(walls[0] as i32 as f32, walls[1] as i32 as f32).min(Vec2::ONE),
            start,
            normal,
            flush: corner + normal * half,
        }
    }

    #[inline(always)]
    fn answer(&self, target: Vec2) -> Answer {
        let (held, normal) = (self.held, self.normal * self.held);
        Answer {
            is_valid: self.is_valid & !self.order_matters,
            position: self.flush * held + target * (1.0 - held),
            normals: [normal.with_y(0.0), normal.with_x(0.0)],
        }
    }
}

impl Kernel for Boxes {
    #[inline(always)]
    fn half_size(body: &Body) -> Vec2 {
        let is_box = (body.shape().radius() == 0.0) & body.mask().intersects(Layers::DEFAULT);
        body.shape().inner_half_size() * pick(is_box, 1.0, 0.0)
    }

    #[inline(always)]
    fn vertices(frame: &Frame, position: Vec2, motion: Vec2) -> [u32; 2] {
        [frame.index(position + motion * 0.5); 2]
    }

    #[inline(always)]
    fn answer(
        frame: &Frame,
        [code, _]: [u32; 2],
        half: Vec2,
        position: Vec2,
        motion: Vec2,
    ) -> Answer {
        Survey::of(frame, code, half, position, motion).answer(position + motion)
    }
}

/// A move in which a box's corner passes a tile's.
pub(super) struct Passing {
    pub end: Vec2,
    /// The face that it slid along, unless it was clear all the way.
    pub slide: Option<Slide>,
}

pub(super) struct Slide {
    pub normal: Vec2,
    pub from: Vec2,
    pub to: Vec2,
}

/// The box runs into the tile corner first, or slides off its end. This declines where there is a
/// choice to make: for a box as wide as a tile, which may be at the mouth of a gap, and for one
/// that meets the corner exactly.
pub(super) fn at_corner(
    frame: &Frame,
    code: u32,
    half: Vec2,
    position: Vec2,
    motion: Vec2,
) -> Option<Passing> {
    let (survey, slop) = (Survey::of(frame, code, half, position, motion), frame.slop(position));
    let is_narrow = (2.0 * half + 4.0 * slop).cmple(frame.tile_size()).all();
    if !(survey.is_valid && survey.order_matters && is_narrow) {
        return None;
    }
    let (target, ahead, speed) = (position + motion, -survey.start * survey.normal, motion.abs());
    let gaps = (-half - ahead).max(Vec2::ZERO);
    // The axis that is held, and the share of the move after which it is let go.
    let (held, release) = if survey.held == Vec2::ZERO {
        // The axis that reaches the tile later is the one that it stops.
        let lag = gaps.perp_dot(speed);
        if lag.abs() <= 2.0 * slop * speed.element_sum() {
            return None;
        }
        (usize::from(lag < 0.0), 1.0)
    } else {
        let held = usize::from(survey.held.y > 0.0);
        (held, ((half - ahead) / speed)[1 - held].min(1.0))
    };
    let touch = gaps[held] / speed[held];
    if touch >= release {
        return Some(Passing { end: target, slide: None });
    }
    let (mut normal, mut end) = (Vec2::ZERO, target);
    let [mut from, mut to] = [touch, release].map(|share| position + motion * share);
    (normal[held], from[held], to[held]) =
        (survey.normal[held], survey.flush[held], survey.flush[held]);
    end[held] = survey.flush[held] + motion[held] * (1.0 - release);
    Some(Passing { end, slide: Some(Slide { normal, from, to }) })
}
