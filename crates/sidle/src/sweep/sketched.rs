//! [`projection`](super::projection) at its commonest: a small circle on floor, among small shapes
//! of which it presses on one at most. It reads only their sketches.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::circles::Circles;
use super::kernel::Kernel;
use super::projection::is_wedged;
use super::simd::Xy;
use super::tolerance::f32_step;
use crate::geometry::{max, min};
use crate::world::grid::vertex;
use crate::{Mark, Move, Outcome, Probe, Rect, Status};

#[inline(always)]
pub(super) fn short_move(request: &Move<'_>, probe: &mut Probe<'_>) -> Option<Outcome> {
    let (world, frame) = (request.world, &request.world.frame);
    let (position, motion, target) = (request.position(), request.motion(), request.target());
    let (radius, slop) = (Circles::half_size(&request.body).x, frame.slop(position));
    let suits = Circles::suits(frame, Vec4::splat(radius), Vec4::splat(slop))
        & Circles::is_short(Xy::both(Vec4::splat(radius)), Xy::splat(motion));
    if !(suits.all() && request.neighbours().is_empty()) {
        return None;
    }
    let reach = radius + 1.01 * motion.length() + 2.0 * slop;
    let (code, corner) = frame.locate(&world.grid.vertices, position);
    let is_on_floor = code & u32::from(vertex::WALLS | vertex::SPECIAL) == 0
        && ((position - corner.xy()).abs() + reach).cmple(frame.tile_size()).all();
    if !is_on_floor {
        return None;
    }

    let area = Rect::around(position, Vec2::splat(reach));
    let mut room = [0; 8];
    let near = world.shapes.sketches_near(position, area, &mut room)?;
    let (mut nearest, mut second_distance) = ((f32::INFINITY, Vec2::ZERO, 0), f32::INFINITY);
    for &slot in near {
        let sketch = world.shapes.sketch(slot);
        let offset = sketch.offset_to(target)?;
        let distance = offset.length();
        // An outline is convex, so its tangent at the target bounds the distance at the start.
        let grazing = radius - slop;
        if offset.dot(offset - motion) <= grazing * distance
            && sketch.offset_to(position)?.length_squared() < grazing * grazing
        {
            return None;
        }
        second_distance = min(second_distance, max(distance, nearest.0));
        nearest = select_unpredictable(distance < nearest.0, (distance, offset, slot), nearest);
    }

    // A body that grazes a surface and is not heading into it is left alone.
    let (distance, offset, slot) = nearest;
    let is_blocked = distance < radius - slop * f32::from(offset.dot(motion) >= 0.0);
    let depth = max(radius - distance, 0.0) * f32::from(is_blocked);
    let normal = offset / distance * f32::from(is_blocked) + 0.0;
    let end = target + normal * depth;
    if second_distance < radius + depth && meets_another(request, near, slot, end)? {
        return held_in_wedge(request, near, slop, probe);
    }
    probe.mark("searched area", || Mark::Area(area));
    probe.mark("path", || Mark::Arrow(position, end));
    report(request, slot, end, normal, probe);
    let status = select_unpredictable(is_blocked, Status::Blocked, Status::Clear);
    Some(Outcome::new(end, status).with_surfaces([normal, Vec2::ZERO]))
}

/// Whether the body at `end` overlaps any of the shapes `near` but the one in `slot`.
#[inline(never)]
fn meets_another(request: &Move<'_>, near: &[u32], slot: u32, end: Vec2) -> Option<bool> {
    let radius = request.shape().radius();
    near.iter().filter(|other| **other != slot).try_fold(false, |meets, &other| {
        Some(meets | (request.world.shapes.sketch(other).offset_to(end)?.length() < radius))
    })
}

#[inline(never)]
fn held_in_wedge(
    request: &Move<'_>,
    near: &[u32],
    slop: f32,
    probe: &mut Probe<'_>,
) -> Option<Outcome> {
    let (position, radius) = (request.position(), request.shape().radius());
    let touching = radius + f32_step(position.abs().max_element());
    let (mut touched, mut count) = ([(0, Vec2::ZERO); 2], 0);
    for &slot in near {
        let offset = request.world.shapes.sketch(slot).offset_to(position)?;
        if offset.length() <= touching {
            touched[count % 2] = (slot, offset / offset.length());
            count += 1;
        }
    }
    let normals = touched.map(|(_, normal)| normal);
    is_wedged(request, normals.map(|normal| normal.as_dvec2()), slop.into()).then(|| {
        touched
            .into_iter()
            .for_each(|(slot, normal)| report(request, slot, position, normal, probe));
        Outcome::new(position, Status::Blocked).with_surfaces(normals)
    })
}

#[inline(always)]
fn report(request: &Move<'_>, slot: u32, position: Vec2, normal: Vec2, probe: &mut Probe<'_>) {
    if probe.is_on()
        && normal != Vec2::ZERO
        && let Some(wall) = request.world.shapes.obstacle(slot)
    {
        probe.report_touch(request.shape(), &wall, position.as_dvec2(), normal.as_dvec2());
    }
}
