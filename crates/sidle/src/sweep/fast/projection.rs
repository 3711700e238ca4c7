//! A slide of up to a tile against one surface, or into the corner of two, for any body.
//!
//! Such a slide ends at its target, pushed back out along the surface's normal, so it needs no
//! cast. Along a face that is exact. Round a corner it is the straight step that the circle
//! [kernel](super::kernel) takes too.

use std::f32::consts::SQRT_2;
use std::hint::select_unpredictable;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::clamp::Clamp;
use super::kernel::{LEAST_SLOPS, STRAIGHT_STEP};
use super::report::reported_by_axes;
use crate::cast::broad_phase::{self, Visitor};
use crate::cast::{Collider, one_way};
use crate::geometry::{Extent, Face, PARALLEL, Tolerance, f32_step, is_along_axis, max, min};
use crate::limits::is_within_limits;
use crate::sweep::NUDGE_COSINE;
use crate::{Mark, Move, Outcome, Probe, Rect, Status};

/// Among more colliders than this, the move is unlikely to be simple.
const MOST_COLLIDERS: usize = 16;

/// How far from the middle of its motion a slide can get, as a share of its length. A true one gets
/// half that far, and a straight step round a corner a little further.
const STRAY: f32 = 0.57;

/// Two round corners make a wedge if it is this many slops deep. A shallower one may be the mouth
/// of a gap that the body just fits.
const LEAST_WEDGE_SLOPS: f64 = 64.0;

/// A collider within reach, and the line that has its Minkowski sum behind it.
struct Surface<'a> {
    collider: &'a Collider<'a>,
    line: Face,
    /// How far in front of that line the body starts, and how much of it the motion takes away.
    height: f64,
    descent: f64,
}

struct Projection<'r, 'a> {
    request: &'r Move<'a>,
    start: DVec2,
    motion: DVec2,
    /// No slide strays further than this from the middle of its motion.
    stray: f64,
    extent: Extent,
    tolerance: Tolerance,
    surfaces: SmallVec<[Surface<'a>; MOST_COLLIDERS]>,
    is_in_one_way: bool,
}

/// The colliders near a move, and what they do to it if all are simple.
struct Near<'a> {
    colliders: SmallVec<[Collider<'a>; MOST_COLLIDERS]>,
    clamp: Clamp,
    is_clamped: bool,
    are_too_many: bool,
}

impl<'a> Visitor<'a> for Near<'a> {
    #[inline(always)]
    fn visit(&mut self, collider: Collider<'a>) {
        self.is_clamped &= self.clamp.add(&collider);
        if self.colliders.len() < MOST_COLLIDERS {
            self.colliders.push(collider);
        } else {
            self.are_too_many = true;
        }
    }
}

/// The outcome of a slide, unless it is longer, starts in an overlap, meets more, or may be nudged.
#[inline(always)]
pub(in crate::sweep) fn projection(
    request: &Move<'_>,
    nudge: Option<f32>,
    probe: &mut Probe<'_>,
) -> Option<Outcome> {
    let (world, half_size, motion) = (request.world, request.shape().half_size(), request.motion());
    let slop = world.slop_at(request.position());
    let tile = 2.0 * world.grid.lattice.widest_radius;
    // A larger body has too many tiles round it to read twice.
    let suits = half_size.cmpge(Vec2::splat(LEAST_SLOPS * slop))
        & half_size.cmple(Vec2::splat(16.0 * tile));
    if !(suits.all() & (motion.length_squared() <= tile * tile)) {
        return None;
    }
    // No less than a slide can stray, and with no square root to wait for.
    let (x, y) = (motion.x.abs(), motion.y.abs());
    let margin = STRAY * (max(x, y) + (SQRT_2 - 1.0) * min(x, y)) + 4.0 * slop;
    let area = Rect::around(request.position() + 0.5 * motion, half_size + margin);
    let clamp = Clamp::new(request, slop);
    let mut near = Near {
        colliders: SmallVec::new(),
        clamp,
        is_clamped: nudge.is_none(),
        are_too_many: false,
    };
    broad_phase::blockers(world, request.body.mask(), area, &mut near);
    if near.are_too_many {
        return None;
    }
    let (end, normal) = near.clamp.end();
    if !(near.is_clamped && keeps_its_slop(request, end, slop)) {
        return project(request, &near.colliders, area, nudge.unwrap_or(0.0), probe);
    }
    let status = select_unpredictable(normal == Vec2::ZERO, Status::Clear, Status::Blocked);
    let outcome = Outcome::new(end, status).with_surfaces([normal.with_y(0.0), normal.with_x(0.0)]);
    Some(reported_by_axes(request, outcome, probe))
}

/// A graze that was within the slop where a move began may be too deep for where it ends.
#[inline(always)]
fn keeps_its_slop(request: &Move<'_>, end: Vec2, slop: f32) -> bool {
    slop == request.world.grid.lattice.least_slop
        || is_within_limits(end) && request.world.slop_at(end) >= slop
}

#[inline(never)]
fn project(
    request: &Move<'_>,
    colliders: &[Collider<'_>],
    area: Rect,
    nudge: f32,
    probe: &mut Probe<'_>,
) -> Option<Outcome> {
    let (start, motion) = (request.position().as_dvec2(), request.motion().as_dvec2());
    let tolerance = request.world.tolerance_at(start);
    let mut projection = Projection {
        request,
        start,
        motion,
        stray: f64::from(STRAY * request.motion().length()) + 4.0 * tolerance.slop,
        extent: tolerance.thick_enough(Extent::of(request.shape())),
        tolerance,
        surfaces: SmallVec::new(),
        is_in_one_way: false,
    };
    for collider in colliders {
        projection.add(collider)?;
    }
    let path = projection.solve(nudge.into())?;
    let end = Some(path.end.as_vec2())
        .filter(|end| keeps_its_slop(request, *end, tolerance.slop as f32))?;
    if probe.is_on() {
        report(request, area, path, probe);
    }
    let normals = path.against.map(|it| it.map_or(Vec2::ZERO, |(_, normal)| normal.as_vec2()));
    let status = if path.against[0].is_some() { Status::Blocked } else { Status::Clear };
    Some(Outcome::new(end, status).with_surfaces(normals))
}

#[derive(Clone, Copy)]
struct Path<'s, 'a> {
    /// Where it turns.
    touch: DVec2,
    end: DVec2,
    /// What it ends against, with the normal there: the latest first.
    against: [Option<(&'s Collider<'a>, DVec2)>; 2],
}

impl<'a> Projection<'_, 'a> {
    /// Keeps a collider if it is within reach. `None` if the body starts in it.
    #[inline(always)]
    fn add(&mut self, collider: &'a Collider<'a>) -> Option<()> {
        let line = collider.obstacle.separating_line(&self.extent, self.start);
        let (height, descent) = (line.height(self.start), -self.motion.dot(line.normal));
        if height < -self.tolerance.slop {
            self.is_in_one_way = true;
            return (collider.facing().is_some() && height < -self.tolerance.touching())
                .then_some(());
        }
        if height - 0.5 * descent <= self.stray {
            self.surfaces.push(Surface { collider, line, height, descent });
        }
        Some(())
    }

    #[inline(always)]
    fn solve(&self, nudge: f64) -> Option<Path<'_, 'a>> {
        let Self { start, motion, tolerance, .. } = *self;
        let (target, grazing) = (start + motion, PARALLEL * self.stray);
        let is_crossed = |surface: &&Surface<'_>| surface.descent > max(surface.height, grazing);
        let sooner = |a, b| if is_sooner(b, a) { b } else { a };
        let Some(first) = self.surfaces.iter().filter(is_crossed).reduce(sooner) else {
            return Some(Path { touch: target, end: target, against: [None; 2] });
        };
        let Face { normal, .. } = first.line;
        let touch = start + motion * (max(first.height, 0.0) / first.descent);
        let end = target + normal * (first.descent - first.height);
        let mut path = Path { touch, end, against: [Some((first.collider, normal)), None] };
        // A path that bends can leave a one-way collider and come back to its front.
        let is_bent = (first.height > tolerance.slop) | !self.is_beside(first, end);
        if self.is_in_one_way & is_bent || self.may_nudge(first, &path, nudge) {
            return None;
        }
        if !(self.is_beside(first, touch) & self.is_beside(first, end)) {
            path = match self.straight_step(first) {
                Some(path) => path,
                None => return self.wedge(first),
            };
        } else if !self.blocks(first) {
            return None;
        }
        let is_in_the_way = |other: &Surface<'_>| {
            let highest = max(other.height, other.line.height(path.touch));
            other.line.height(path.end) < min(highest, 0.0) - tolerance.negligible()
                && !std::ptr::eq(other, first)
        };
        if self.surfaces.iter().any(is_in_the_way) { self.wedge(first) } else { Some(path) }
    }

    /// Whether a point on a surface's line is on its face, and clear of the ends.
    #[inline(always)]
    fn is_beside(&self, surface: &Surface<'_>, point: DVec2) -> bool {
        let along = surface.line.along(point);
        min(along - surface.line.from, surface.line.to - along) > self.tolerance.touching()
    }

    /// Whether a face stops the body for certain.
    #[inline(always)]
    fn blocks(&self, Surface { collider, line, .. }: &Surface<'_>) -> bool {
        let (world, mask) = (self.request.world, self.request.body.mask());
        collider.facing().is_none()
            || one_way::is_exposed_edge(world, mask, collider, self.start, line.normal)
    }

    #[inline(always)]
    fn may_nudge(&self, surface: &Surface<'_>, path: &Path<'_, '_>, nudge: f64) -> bool {
        nudge > 0.0 && surface.descent >= 0.999 * NUDGE_COSINE * self.motion.length() && {
            let along = surface.line.along(path.touch);
            let way = min(along - surface.line.from, surface.line.to - along);
            max(way, 0.0) + self.extent.radius <= nudge + self.tolerance.slop
        }
    }

    /// The way to the point of a round outline that is nearest to the target.
    #[inline(always)]
    fn straight_step<'s>(&self, surface: &'s Surface<'a>) -> Option<Path<'s, 'a>> {
        let (target, longest) =
            (self.start + self.motion, f64::from(STRAIGHT_STEP) * self.extent.radius);
        let is_round = self.extent.radius >= f64::from(LEAST_SLOPS) * self.tolerance.slop;
        let is_short = self.motion.length_squared() <= longest * longest;
        if !(is_round & is_short) || surface.collider.facing().is_some() {
            return None;
        }
        let line = surface.collider.obstacle.separating_line(&self.extent, target);
        let height = line.height(target);
        // A body that grazes a surface and is not heading into it is left alone.
        let is_heading_in = line.normal.dot(self.motion) < 0.0;
        let is_blocked = height < if is_heading_in { 0.0 } else { -self.tolerance.slop };
        let end = if is_blocked { target - line.normal * height } else { target };
        let against = [is_blocked.then_some((surface.collider, line.normal)), None];
        // The step cuts the corner by up to this, which must not squeeze it past something else.
        let bulge = self.motion.length_squared() / (4.0 * self.extent.radius);
        let is_clear = |other: &Surface<'_>| {
            min(other.height, other.line.height(end)) > bulge || std::ptr::eq(other, surface)
        };
        let is_in_reach =
            end.distance_squared(target - 0.5 * self.motion) <= self.stray * self.stray;
        (is_in_reach && self.surfaces.iter().all(is_clear)).then_some(Path {
            touch: end,
            end,
            against,
        })
    }

    /// The path of a body that already rests on `first` and one other, and is pressed between them.
    #[inline(always)]
    fn wedge<'s>(&'s self, first: &'s Surface<'a>) -> Option<Path<'s, 'a>> {
        let Self { start, motion, tolerance, .. } = *self;
        let rounding = f64::from(f32_step(self.request.position().abs().max_element()));
        let a = first.line.normal;
        let rests_on = |surface: &Surface<'_>| {
            surface.height
                <= if is_along_axis(surface.line.normal) { 0.5 * rounding } else { rounding }
        };
        let holds = |second: &&Surface<'_>| {
            let (b, sine) = (second.line.normal, a.perp_dot(second.line.normal));
            let are_faces = self.is_beside(first, start) & self.is_beside(second, start);
            let is_deep = self.extent.radius * sine * sine > LEAST_WEDGE_SLOPS * tolerance.slop;
            let is_between = (motion.perp_dot(b) * sine < 0.0) & (a.perp_dot(motion) * sine < 0.0);
            rests_on(second) & (are_faces | is_deep) & is_between
        };
        let second = self.surfaces.iter().find(holds).filter(|_| rests_on(first))?;
        let against = [second, first].map(|it| Some((it.collider, it.line.normal)));
        (self.blocks(first) && self.blocks(second)).then_some(Path {
            touch: start,
            end: start,
            against,
        })
    }
}

/// Whether the motion reaches `a` before `b`.
#[inline(always)]
fn is_sooner(a: &Surface<'_>, b: &Surface<'_>) -> bool {
    max(a.height, 0.0) * b.descent < max(b.height, 0.0) * a.descent
}

#[cold]
fn report(request: &Move<'_>, area: Rect, path: Path<'_, '_>, probe: &mut Probe<'_>) {
    probe.mark("searched area", || Mark::Area(area));
    let points = [request.position(), path.touch.as_vec2(), path.end.as_vec2()];
    for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
        probe.mark("path", || Mark::Arrow(leg[0], leg[1]));
        probe.waypoint(leg[1]);
    }
    let (extent, arrow) = (Extent::of(request.shape()), request.shape().half_size().min_element());
    for (collider, normal) in path.against.into_iter().rev().flatten() {
        let [first, last] =
            [path.touch, path.end].map(|at| collider.contact(request.world, &extent, at, normal));
        probe.report_contact(first, arrow);
        if last.obstacle != first.obstacle {
            probe.report_contact(last, arrow);
        }
    }
}
