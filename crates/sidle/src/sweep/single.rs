//! The [kernels](super::kernel) for one body at a time.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::boxes::{self, Passing, Slide, Survey};
use super::circles::{Circles, view};
use super::frame::Frame;
use super::kernel::{Kernel, LEAST_SLOPS, seen_in};
use super::simd::Xy;
use crate::geometry::Extent;
use crate::world::grid::vertex;
use crate::{Layers, Mark, Move, Outcome, Probe, Rect, Status, World};

/// For each [`view`] without trouble, 1 in the lanes in which its faces and its corner can push.
static LANES: [[Vec4; 2]; 8] = {
    const fn flag(seen: usize, place: i32) -> f32 {
        (seen >> (3 - place) & 1) as f32
    }
    let mut lanes = [[Vec4::ZERO; 2]; 8];
    let mut seen = 0;
    while flag(seen, view::TROUBLE) == 0.0 {
        let (x, y) = (flag(seen, view::WALL_ACROSS_X), flag(seen, view::WALL_ACROSS_Y));
        lanes[seen] = [Vec4::new(x, y, x, y), Vec4::splat(flag(seen, view::LONE_CORNER))];
        seen += 1;
    }
    lanes
};

/// Where a kernel's move ends, and the normals of what it ends against: zero for none.
type Ending = (Vec2, [Vec2; 2]);

/// The outcome of one move, if a kernel can give it.
#[inline(always)]
pub(super) fn short_move(request: &Move<'_>) -> Option<Outcome> {
    let frame = Frame::of(request.world).filter(|_| request.neighbours().is_empty())?;
    let (end, normals) = if request.shape().is_circle() {
        circle(request, frame)
    } else {
        plain_box(request, frame)
    }?;
    let is_blocked = (normals[0] != Vec2::ZERO) | (normals[1] != Vec2::ZERO);
    let status = std::hint::select_unpredictable(is_blocked, Status::Blocked, Status::Clear);
    Some(Outcome::new(end, status).with_surfaces(normals))
}

/// The outcome of a short move in which a box's corner passes a tile's.
#[inline(always)]
pub(super) fn box_at_corner(request: &Move<'_>, probe: &mut Probe<'_>) -> Option<Outcome> {
    let is_lone_box = request.shape().radius() == 0.0 && request.neighbours().is_empty();
    let frame = Frame::of(request.world).filter(|_| is_lone_box)?;
    let Passing { end, slide } = boxes::at_corner(request, frame)?;
    let Some(Slide { normal, from, to }) = slide else {
        return Some(reported(request, Outcome::clear(end), probe));
    };
    if probe.is_on() {
        report_path(request, &[from, to, end], probe);
        report_wall(request, from, normal, probe);
    }
    let outcome = Outcome::new(end, Status::Blocked);
    Some(if to == end { outcome.with_normal(normal) } else { outcome })
}

#[inline(always)]
fn plain_box(request: &Move<'_>, frame: &Frame) -> Option<Ending> {
    let question = boxes::question(request, frame)?;
    let Survey { is_valid, order_matters, held, flush } = Survey::of(frame, question);
    let facing = Xy::splat(Vec2::NEG_ONE).mirrored(question.motion.signs());
    let normal = Xy::select(held, facing, Xy::both(Vec4::ZERO)).first_lane();
    let end = Xy::select(held, flush, question.target).first_lane();
    (is_valid & !order_matters).all().then_some((end, [normal.with_y(0.0), normal.with_x(0.0)]))
}

/// [`Circles`] in half the instructions, and to the same bits. With only one body to fill them, the
/// four lanes of a vector hold its start and its target.
#[inline(always)]
fn circle(request: &Move<'_>, frame: &Frame) -> Option<Ending> {
    let (world, position, radius) = (request.world, request.position(), request.shape().radius());
    let (radii, slops) = (Vec4::splat(radius), Vec4::splat(frame.slop(position)));
    let suits = Circles::suits(frame, radii, slops)
        & Circles::is_short(Xy::both(radii), Xy::splat(request.motion()));
    if !(suits.all() && request.body.mask().intersects(Layers::DEFAULT)) {
        return None;
    }
    let points = Vec4::from((position, request.target()));
    let (code, corner) = frame.locate(&world.grid.vertices, request.target());
    let offsets = points - corner;
    let seen = Circles::CODES[code as usize] << (8 * (offsets.is_negative_bitmask() >> 2)) >> 28;
    let [faces, lone_corner] = LANES.get(seen as usize)?.map(|lanes| lanes.cmpgt(Vec4::ZERO));

    let signs = Vec4::ONE.copysign(offsets.zwzw());
    let ends = (offsets * signs).max(Vec4::ZERO);
    let grazing = radii - slops;
    let squared = ends * ends + (ends * ends).yxwz();
    let mut in_doubt = faces & ends.cmplt(grazing) | ends.cmpgt(frame.tile_sizes() - radii);
    let (mut hits, mut flush) = (faces & ends.cmplt(ends.xyxy().max(grazing).min(radii)), radii);
    let normal = Vec4::select(hits, signs, Vec4::ZERO).zw();
    let mut normals = [normal.with_y(0.0), normal.with_x(0.0)];
    // Few bodies are at a corner, and the rest need not wait for a square root.
    if (lone_corner & squared.cmplt(radii * radii)).any() {
        in_doubt |= squared.cmplt(grazing * grazing);
        hits = squared.cmplt(squared.xyxy().max(grazing * grazing).min(radii * radii));
        flush = ends * (radius / squared.z.sqrt());
        normals[0] = Vec4::select(hits, flush * signs / radius, Vec4::ZERO).zw();
    }
    if in_doubt.bitmask() & 3 != 0 && !starts_clear_after_all(world, radius, position) {
        return None;
    }
    Some(((corner + Vec4::select(hits, flush * signs, offsets)).zw(), normals))
}

#[cold]
#[inline(never)]
fn starts_clear_after_all(world: &World, radius: f32, position: Vec2) -> bool {
    Circles::is_clear(world, radius, position)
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
    let (code, corner) = frame.locate(&request.world.grid.vertices, leading);
    let [own, across_x, across_y, _] = seen_in(code, normal);
    let is_held = (corner.xy() + normal * half).cmpeq(position)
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
pub(super) fn reported(request: &Move<'_>, outcome: Outcome, probe: &mut Probe<'_>) -> Outcome {
    if probe.is_on() {
        // Copies, so that the originals can stay in registers.
        report(&{ *request }, &{ outcome }, probe);
    }
    outcome
}

#[cold]
fn report(request: &Move<'_>, outcome: &Outcome, probe: &mut Probe<'_>) {
    report_path(request, &[outcome.position()], probe);
    outcome.normals().for_each(|normal| report_wall(request, outcome.position(), normal, probe));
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
