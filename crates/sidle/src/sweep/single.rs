//! The [kernels](super::kernel) for one body at a time.

use glam::{BVec4A, Vec2, Vec4, Vec4Swizzles};

use super::boxes::{Boxes, Passing, Slide, at_corner};
use super::kernel::{Answer, Circles, Frame, Kernel, LEAST_SLOPS, code_at, pick, seen_from};
use crate::geometry::Extent;
use crate::world::grid::vertex;
use crate::{Layers, Mark, Move, Outcome, Probe, Rect, Status};

/// What a point sees round its vertex.
mod view {
    pub const WALL_ACROSS_X: u32 = 1;
    pub const WALL_ACROSS_Y: u32 = 2;
    pub const LONE_CORNER: u32 = 4;
    /// It is in a wall, or something other than plain tiles is near.
    pub const TROUBLE: u32 = 8;
}

/// The [`view`] for each vertex byte, by the signs of the point's offset from the vertex.
static VIEWS: [[u8; 4]; 256] = {
    let mut views = [[view::TROUBLE as u8; 4]; 256];
    let mut entry = 0;
    while entry < 4 * (vertex::WALLS as u32 + 1) {
        let (code, signs) = (entry / 4, entry % 4);
        let own = signs ^ 3;
        let across = (code >> (own ^ 1) & 1) | (code >> (own ^ 2) & 1) << 1;
        let corner = if across == 0 { code >> (own ^ 3) & 1 } else { 0 };
        let seen = across | (corner * view::LONE_CORNER) | ((code >> own & 1) * view::TROUBLE);
        views[code as usize][signs as usize] = seen as u8;
        entry += 1;
    }
    views
};

/// For each [`view`] from a target, the lanes in which its faces and its corner can push.
static TARGET_LANES: [[BVec4A; 2]; 8] = {
    let mut lanes = [[BVec4A::FALSE; 2]; 8];
    let mut seen = 0;
    while seen < view::TROUBLE {
        let (x, y) = (seen & view::WALL_ACROSS_X != 0, seen & view::WALL_ACROSS_Y != 0);
        let corner = seen & view::LONE_CORNER != 0;
        lanes[seen as usize] =
            [BVec4A::new(false, false, x, y), BVec4A::new(false, false, corner, corner)];
        seen += 1;
    }
    lanes
};

/// The outcome of one move, if a kernel can give it.
#[inline(always)]
pub(super) fn short_move(request: &Move<'_>) -> Option<Outcome> {
    let frame = Frame::of(request.world).filter(|_| request.neighbours().is_empty())?;
    let answer = if request.shape().is_circle() {
        circle(request, &frame)
    } else {
        ask::<Boxes>(request, &frame)
    }?;
    answer.is_valid.then(|| outcome_of(&answer))
}

#[inline(always)]
fn outcome_of(answer: &Answer) -> Outcome {
    let is_blocked = (answer.normals[0] != Vec2::ZERO) | (answer.normals[1] != Vec2::ZERO);
    let status = pick(is_blocked, Status::Blocked, Status::Clear);
    Outcome::new(answer.position, status).with_surfaces(answer.normals)
}

/// The outcome of a short move in which a box's corner passes a tile's.
#[inline(always)]
pub(super) fn box_at_corner(request: &Move<'_>, probe: &mut Probe<'_>) -> Option<Outcome> {
    let is_lone_box = request.shape().radius() == 0.0 && request.neighbours().is_empty();
    let frame = Frame::of(request.world).filter(|_| is_lone_box)?;
    let (position, motion, half) =
        (request.position(), request.motion(), Boxes::half_size(&request.body));
    let code = code_at(&request.world.grid.vertices, Boxes::vertices(&frame, position, motion)[0]);
    let Passing { end, slide } = at_corner(&frame, code, half, position, motion)?;
    let Some(Slide { normal, from, to }) = slide else {
        let outcome = Outcome::clear(end);
        report(request, &outcome, probe);
        return Some(outcome);
    };
    if probe.is_on() {
        report_path(request, &[from, to, end], probe);
        report_wall(request, from, normal, probe);
    }
    let outcome = Outcome::new(end, Status::Blocked);
    Some(if to == end { outcome.with_normal(normal) } else { outcome })
}

#[inline(always)]
fn ask<K: Kernel>(request: &Move<'_>, frame: &Frame) -> Option<Answer> {
    let (position, motion) = (request.position(), request.motion());
    let codes = K::vertices(frame, position, motion)
        .map(|index| code_at(&request.world.grid.vertices, index));
    // Here a branch pays: it skips all the arithmetic for a body among shapes.
    (codes[0] | codes[1] <= vertex::WALLS.into())
        .then(|| K::answer(frame, codes, K::half_size(&request.body), position, motion))
}

/// [`Circles`] in half the instructions, and to the same bits. With only one body to fill them, the
/// four lanes of a vector hold its start and its target.
#[inline(always)]
fn circle(request: &Move<'_>, frame: &Frame) -> Option<Answer> {
    let (position, motion, radius) =
        (request.position(), request.motion(), request.shape().radius());
    let slop = frame.slop(position);
    let suits = Circles::suits(frame, radius, slop) && Circles::is_short(radius, motion);
    if !(suits && request.body.mask().intersects(Layers::DEFAULT)) {
        return None;
    }
    let points = Vec4::from((position, position + motion));
    let (indices, corners) = frame.locate(points);
    let offsets = points - corners;
    let signs = offsets.is_negative_bitmask();
    let view = |index: u32, signs: u32| {
        u32::from(VIEWS[code_at(&request.world.grid.vertices, index) as usize][signs as usize % 4])
    };
    let (from_start, from_target) = (view(indices[0], signs), view(indices[1], signs >> 2));

    if (from_start | from_target) & view::TROUBLE != 0 {
        return None;
    }

    let limit = |approach: Vec4| {
        Vec4::select(approach.cmplt(Vec4::ZERO), Vec4::splat(radius), Vec4::splat(radius - slop))
    };
    let (approach, squares) = (offsets * Vec4::from((Vec2::ZERO, motion)), offsets * offsets);
    let (squared, corner_limit) = (squares + squares.yxwz(), limit(approach + approach.yxwz()));
    let near_faces = offsets.abs().cmplt(limit(approach));
    let near_corners = squared.cmplt(corner_limit * corner_limit);
    if from_start & (near_faces.bitmask() & 3 | near_corners.bitmask() << 2) != 0 {
        return None;
    }

    let [faces, corner] = TARGET_LANES[from_target as usize % TARGET_LANES.len()];
    let (hits_faces, hits_corner) = (faces & near_faces, corner & near_corners);
    let away =
        Vec4::select(hits_corner, offsets * (1.0 / squared.z.sqrt()), Vec4::ONE.copysign(offsets));
    let [of_faces, of_corner] =
        [hits_faces, hits_corner].map(|hits| Vec4::select(hits, away, Vec4::ZERO).zw());
    Some(Answer {
        is_valid: true,
        position: Vec4::select(hits_faces | hits_corner, corners + away * radius, points).zw(),
        normals: [of_corner + of_faces.with_y(0.0), of_faces.with_x(0.0)],
    })
}

/// The outcome of a move of any length that cannot even begin, because the body rests in the inside
/// corner of two tiles that it points into.
#[inline(always)]
pub(super) fn held_in_corner(request: &Move<'_>) -> Option<Outcome> {
    let frame = Frame::of(request.world).filter(|_| request.neighbours().is_empty())?;
    let (position, motion, half) =
        (request.position(), request.motion(), request.shape().half_size());
    let normal = Vec2::ONE.copysign(-motion);
    let leading = position - normal * half;
    let code = code_at(&request.world.grid.vertices, frame.index(leading));
    let [own, across_x, across_y, _] = seen_from(normal, code);
    let is_held = (frame.vertex(leading) + normal * half).cmpeq(position)
        & motion.cmpne(Vec2::ZERO)
        & (half + half).cmple(request.tile_size())
        & half.cmpge(Vec2::splat(LEAST_SLOPS * frame.slop(position)));
    let is_plain = (code <= vertex::WALLS.into()) & request.body.mask().intersects(Layers::DEFAULT);
    let normals = [normal.with_y(0.0), normal.with_x(0.0)];
    (is_held.all() & is_plain & across_x & across_y & !own)
        .then(|| Outcome::new(position, Status::Blocked).with_surfaces(normals))
}

/// Tells a listener what a kernel found, working back from its outcome.
#[inline(always)]
pub(super) fn report(request: &Move<'_>, outcome: &Outcome, probe: &mut Probe<'_>) {
    if probe.is_on() {
        report_path(request, &[outcome.position()], probe);
        outcome
            .normals()
            .for_each(|normal| report_wall(request, outcome.position(), normal, probe));
    }
}

#[cold]
fn report_path(request: &Move<'_>, points: &[Vec2], probe: &mut Probe<'_>) {
    let (tile, mut from) = (request.tile_size(), request.position());
    probe.mark("searched area", || {
        Mark::Area(Rect::around((points[0] / tile).round() * tile, tile))
    });
    for &to in points {
        probe.mark("path", || Mark::Arrow(from, to));
        probe.waypoint(to);
        from = to;
    }
}

/// A kernel knows only the normal. The wall is the obstacle that lies just behind that surface.
#[cold]
fn report_wall(request: &Move<'_>, position: Vec2, normal: Vec2, probe: &mut Probe<'_>) {
    let (extent, thickness) =
        (Extent::of(request.shape()), request.shape().half_size().min_element());
    let behind = position - normal * (0.25 * thickness);
    let walls = request.obstacles_near(request.shape().bounds_at(behind));
    let depths = walls.map(|wall| (wall.separation(&extent, behind.as_dvec2()).distance, wall));
    if let Some((_, wall)) = depths.min_by(|a, b| a.0.total_cmp(&b.0)) {
        probe.report_touch(request.shape(), &wall, position.as_dvec2(), normal.as_dvec2());
    }
}
