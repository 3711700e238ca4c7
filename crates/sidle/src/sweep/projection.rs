//! A short move of a round body among any obstacles: to the free point nearest its target.
//!
//! This is what the circle [kernel](super::kernel) does on plain tiles. It needs no cast, and it
//! declines as soon as two surfaces have a say.

use glam::{DVec2, Vec2};

use super::Tolerance;
use crate::geometry::{Extent, Separation};
use crate::{Contact, Mark, Move, Obstacle, Outcome, Probe, Rect, Status};

#[inline(always)]
pub(super) fn short_move(request: &Move<'_>, probe: &mut Probe<'_>) -> Option<Outcome> {
    let (world, shape, mask) = (request.world, request.shape(), request.body.mask());
    let (start, motion) = (request.position().as_dvec2(), request.motion().as_dvec2());
    let (extent, tolerance) = (Extent::of(shape), Tolerance::at(world, start));
    let is_short = 16.0 * motion.length_squared() <= extent.radius * extent.radius;
    if !(is_short & (extent.radius >= 8.0 * tolerance.slop) & request.neighbours().is_empty()) {
        return None;
    }
    let margin = 1.01 * request.motion().length() + 2.0 * tolerance.slop as f32;
    let area = Rect::around(request.position(), shape.half_size() + margin);

    let target = start + motion;
    let (mut overlapped, mut blockers, mut declines) = (None, 0, false);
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
            blockers += 1;
            // A body that grazes a surface and is not heading into it is left alone.
            if distance < if approach > 0.0 { 0.0 } else { -tolerance.slop } {
                declines |= overlapped.replace((obstacle, apart)).is_some();
            }
        },
    );
    let end = overlapped.map_or(target, |(_, apart)| target - apart.normal * apart.distance);
    if let Some((wall, _)) = overlapped.filter(|_| blockers > 1) {
        world.visit_near(area, |other| {
            declines |= !other.is(&wall)
                && other.material().blocks(mask)
                && depth(&other, &extent, end) > tolerance.negligible();
        });
    }
    if declines {
        return None;
    }
    probe.mark("searched area", || Mark::Area(area));
    probe.mark("path", || Mark::Arrow(request.position(), end.as_vec2()));
    let Some((wall, Separation { normal, .. })) = overlapped else {
        return Some(Outcome::clear(request.target()));
    };
    if probe.is_on() {
        let contact =
            Contact::new(wall.id(), wall.touch_point(&extent, end, normal, 0.0), normal.as_vec2());
        probe.report_contact(contact, shape.half_size().min_element());
    }
    Some(Outcome::new(end.as_vec2(), Status::Blocked).with_surfaces([normal.as_vec2(), Vec2::ZERO]))
}

#[inline(never)]
fn depth(obstacle: &Obstacle<'_>, extent: &Extent, position: DVec2) -> f64 {
    -obstacle.separation(extent, position).distance
}
