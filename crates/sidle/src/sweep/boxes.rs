//! The [kernel](super::kernel) for a box that stays within the four tiles round one vertex.
//!
//! Each axis is blocked or not, whichever of the two is taken first. Only when a corner of the box
//! passes the corner of a tile does the order matter, and that rare move is worked out apart.

use std::hint::select_unpredictable;

use glam::{UVec4, Vec2, Vec4, Vec4Swizzles};

use super::frame::Frame;
use super::kernel::{Answer, Kernel, LEAST_SLOPS, Question};
use super::simd::{Lanes, Xy};
use crate::world::grid::vertex;
use crate::{Body, Layers, Move};

pub(super) struct Boxes;

/// A box's move, set against its vertex.
pub(super) struct Survey<L: Lanes> {
    /// Whether the box suits the kernel and starts clear.
    pub is_valid: L::Mask,
    pub order_matters: L::Mask,
    /// Whether each axis would be blocked if it moved alone.
    pub held: Xy<L::Mask>,
    /// Where the box would rest on the face that each axis would meet.
    pub flush: Xy<L>,
}

/// Whether a box covers the low and the high column (or row), before and after its move.
#[inline(always)]
fn covered<L: Lanes>(start: L, end: L, motion: L, half: L, slop: L) -> [[L::Mask; 2]; 2] {
    let (grazing, zero) = (half - slop, L::splat(0.0));
    // A box that grazes a face and is not heading into it is left alone.
    let low_limit = L::select(motion.is_under(zero), half, grazing);
    let high_limit = L::select(zero.is_under(motion), zero - half, zero - grazing);
    [
        [start.is_under(grazing), (zero - grazing).is_under(start)],
        [end.is_under(low_limit), high_limit.is_under(end)],
    ]
}

/// Whether the first or the second of two is both there and covered.
#[inline(always)]
fn meets<L: Lanes>(walls: [L::Mask; 2], covered: [L::Mask; 2]) -> L::Mask {
    walls[0] & covered[0] | walls[1] & covered[1]
}

impl<L: Lanes> Survey<L> {
    #[inline(always)]
    pub fn of(frame: &Frame, question: Question<L>) -> Self {
        let Question { half_size: half, slop, motion, vertex, code, start, end, .. } = question;

        let fits = Xy::both(L::splat(LEAST_SLOPS) * slop).is_within(half)
            & (start.abs().greater(end.abs()) + half).is_within(Xy::splat(frame.tile_size()));
        let [columns, wanted_columns] = covered(start.x, end.x, motion.x, half.x, slop);
        let [rows, wanted_rows] = covered(start.y, end.y, motion.y, half.y, slop);

        let top = [L::flag::<31>(code), L::flag::<30>(code)];
        let bottom = [L::flag::<29>(code), L::flag::<28>(code)];
        let in_columns = [meets::<L>(top, columns), meets::<L>(bottom, columns)];
        let in_wanted = [meets::<L>(top, wanted_columns), meets::<L>(bottom, wanted_columns)];
        let held = Xy { x: meets::<L>(in_wanted, rows), y: meets::<L>(in_columns, wanted_rows) };
        Self {
            is_valid: fits & !meets::<L>(in_columns, rows),
            order_matters: (held.x | held.y) ^ meets::<L>(in_wanted, wanted_rows),
            held,
            flush: vertex - half.mirrored(motion.signs()),
        }
    }
}

impl Kernel for Boxes {
    const CODES: &[u32; 256] = &{
        let mut codes = [vertex::WALLS as u32; 256];
        let mut code = 0;
        while code < vertex::WALLS {
            codes[code as usize] = code as u32;
            code += 1;
        }
        codes
    };

    #[inline(always)]
    fn is_short<L: Lanes>(half_size: Xy<L>, motion: Xy<L>) -> L::Mask {
        motion.abs().is_within(half_size)
    }

    #[inline(always)]
    fn half_size(body: &Body) -> Vec2 {
        let is_box = (body.shape().radius() == 0.0) & body.mask().intersects(Layers::DEFAULT);
        body.shape().inner_half_size() * select_unpredictable(is_box, 1.0, 0.0)
    }

    #[inline(always)]
    fn anchor<L: Lanes>(position: Xy<L>, motion: Xy<L>) -> Xy<L> {
        position + motion * Xy::both(L::splat(0.5))
    }

    #[inline(always)]
    fn answer<L: Lanes>(frame: &Frame, question: Question<L>) -> Answer<L> {
        let Survey { is_valid, order_matters, held, flush } = Survey::of(frame, question);
        let position = Xy::select(held, flush, question.target);
        Answer { is_valid: is_valid & !order_matters, position }
    }
}

/// One box's move, unless anything but plain tiles is near.
#[inline(always)]
pub(super) fn question(request: &Move<'_>, frame: &Frame) -> Option<Question<Vec4>> {
    let (position, motion) = (Xy::splat(request.position()), Xy::splat(request.motion()));
    let anchor = Boxes::anchor(position, motion).first_lane();
    let (code, corner) = frame.locate(&request.world.grid.vertices, anchor);
    let (half_size, vertex) = (Xy::splat(Boxes::half_size(&request.body)), Xy::splat(corner.xy()));
    (code <= vertex::WALLS.into() && Boxes::is_short::<Vec4>(half_size, motion).all()).then(|| {
        Question {
            half_size,
            slop: Vec4::splat(frame.slop(request.position())),
            motion,
            target: position + motion,
            vertex,
            code: UVec4::splat(code),
            start: position - vertex,
            end: position + motion - vertex,
        }
    })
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
pub(super) fn at_corner(request: &Move<'_>, frame: &Frame) -> Option<Passing> {
    let question = question(request, frame)?;
    let (survey, slop) = (Survey::of(frame, question), question.slop.x);
    let (position, motion) = (request.position(), request.motion());
    let [half, start, flush] =
        [question.half_size, question.start, survey.flush].map(Xy::first_lane);
    let is_narrow = (2.0 * half + 4.0 * slop).cmple(frame.tile_size()).all();
    if !((survey.is_valid & survey.order_matters).all() && is_narrow) {
        return None;
    }
    let (target, normals, speed) = (position + motion, Vec2::ONE.copysign(-motion), motion.abs());
    let ahead = -start * normals;
    let gaps = (-half - ahead).max(Vec2::ZERO);
    // The axis that is held, and the share of the move after which it is let go.
    let (held, release) = if !(survey.held.x | survey.held.y).all() {
        // The axis that reaches the tile later is the one that it stops.
        let lag = gaps.perp_dot(speed);
        if lag.abs() <= 2.0 * slop * speed.element_sum() {
            return None;
        }
        (usize::from(lag < 0.0), 1.0)
    } else {
        let held = usize::from(survey.held.y.all());
        (held, ((half - ahead) / speed)[1 - held].min(1.0))
    };
    let touch = gaps[held] / speed[held];
    if touch >= release {
        return Some(Passing { end: target, slide: None });
    }
    let (mut normal, mut end) = (Vec2::ZERO, target);
    let [mut from, mut to] = [touch, release].map(|share| position + motion * share);
    (normal[held], from[held], to[held]) = (normals[held], flush[held], flush[held]);
    end[held] = flush[held] + motion[held] * (1.0 - release);
    Some(Passing { end, slide: Some(Slide { normal, from, to }) })
}
