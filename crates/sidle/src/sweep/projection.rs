//! A short move of a round body among any obstacles: to the free point nearest its target.
//!
//! This is what the circle [kernel](super::kernel) does on plain tiles. It needs no cast, and it
//! declines when two surfaces have a say, unless the body is already wedged between them.

use glam::{DVec2, Vec2};

use super::kernel::LEAST_SLOPS;
use super::tolerance::{Tolerance, f32_step};
use crate::geometry::{Extent, Separation};
use crate::{Mark, Move, Obstacle, Outcome, Probe, Rect, Status};

#[inline(always)]
pub(super) fn short_move(request: &Move<'_>, probe: &mut Probe<'_>) -> Option<Outcome> {
    let (world, shape, mask) = (request.world, request.shape(), request.body.mask());
    let (start, motion) = (request.position().as_dvec2(), request.motion().as_dvec2());
    let (extent, tolerance) = (Extent::of(shape), Tolerance::at(world, start));
    let is_short = 16.0 * motion.length_squared() <= extent.radius * extent.radius;
    if !(is_short
        & (extent.radius >= f64::from(LEAST_SLOPS) * tolerance.slop)
        & request.neighbours().is_empty())
    {
        return None;
    }
    let margin = 1.01 * request.motion().length() + 2.0 * tolerance.slop as f32;
    let area = Rect::around(request.position(), shape.half_size() + margin);

    let target = start + motion;
    let (mut overlapped, mut nearest_other, mut declines) = (None, f64::INFINITY, false);
    world.visit_near(
        area,
        #[inline(always)]
        |obstacle| {
            if !obstacle.material().blocks(mask) {
                return;
            }
            let apart @ Separation { distance, normal } = obstacle.separation(&extent, target);
            let approach = -normal.dot(motion);
            // An outline is convex, so its tangent at the target bounds the distance at the start.
            if distance + approach < -tolerance.slop {
                declines |= depth(&obstacle, &extent, start) > tolerance.slop;
            }
            declines |= obstacle.material().facing().is_some();
            // A body that grazes a surface and is not heading into it is left alone.
            if distance < if approach > 0.0 { 0.0 } else { -tolerance.slop } {
                if overlapped.replace((obstacle, apart)).is_some() {
                    nearest_other = f64::NEG_INFINITY;
                }
            } else {
                nearest_other = nearest_other.min(distance);
            }
        },
    );
    if declines {
        return None;
    }
    let end = overlapped.map_or(target, |(_, apart)| target - apart.normal * apart.distance);
    if let Some((wall, apart)) = overlapped
        && nearest_other < -apart.distance
    {
        let mut meets_other = nearest_other == f64::NEG_INFINITY;
        world.visit_near(area, |other| {
            meets_other = meets_other
                || !other.is(&wall)
                    && other.material().blocks(mask)
                    && depth(&other, &extent, end) > tolerance.negligible();
        });
        if meets_other {
            return held_in_wedge(request, area, tolerance, probe);
        }
    }
    probe.mark("searched area", || Mark::Area(area));
    probe.mark("path", || Mark::Arrow(request.position(), end.as_vec2()));
    let Some((wall, Separation { normal, .. })) = overlapped else {
        return Some(Outcome::clear(request.target()));
    };
    probe.report_touch(request.shape(), &wall, end, normal);
    Some(Outcome::new(end.as_vec2(), Status::Blocked).with_surfaces([normal.as_vec2(), Vec2::ZERO]))
}

/// The outcome if the body already rests on two surfaces, and the motion points between them.
#[inline(never)]
fn held_in_wedge(
    request: &Move<'_>,
    area: Rect,
    tolerance: Tolerance,
    probe: &mut Probe<'_>,
) -> Option<Outcome> {
    let (start, extent) = (request.position().as_dvec2(), Extent::of(request.shape()));
    let rounding = f64::from(f32_step(request.position().abs().max_element()));
    let (mut touched, mut count) = ([None; 2], 0);
    request.world.visit_near(area, |obstacle| {
        let apart = obstacle.separation(&extent, start);
        if apart.distance <= rounding && obstacle.material().blocks(request.body.mask()) {
            touched[count % 2] = Some((obstacle, apart.normal));
            count += 1;
        }
    });
    let [Some((first, a)), Some((second, b))] = touched else { return None };
    is_wedged(request, [a, b], tolerance.slop).then(|| {
        probe.report_touch(request.shape(), &first, start, a);
        probe.report_touch(request.shape(), &second, start, b);
        Outcome::new(request.position(), Status::Blocked).with_surfaces([a.as_vec2(), b.as_vec2()])
    })
}

/// Whether the motion points between two surfaces with these normals, which the body touches.
#[inline]
pub(super) fn is_wedged(request: &Move<'_>, [a, b]: [DVec2; 2], slop: f64) -> bool {
    let (sine, motion) = (a.perp_dot(b), request.motion().as_dvec2());
    // Two corners that nearly face each other may be the mouth of a gap that the body just fits.
    let is_open_wedge = f64::from(request.shape().radius()) * sine * sine > 64.0 * slop;
    is_open_wedge && motion.perp_dot(b) * sine <= 0.0 && a.perp_dot(motion) * sine <= 0.0
}

#[inline(never)]
fn depth(obstacle: &Obstacle<'_>, extent: &Extent, position: DVec2) -> f64 {
    -obstacle.separation(extent, position).distance
}
