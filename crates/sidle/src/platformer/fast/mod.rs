//! Quick routes for the commonest moves, of up to a tile: through empty cells, along a [`floor`] of
//! tiles, and by the [`lines`] of a few colliders. Each gives what the general route would, or
//! declines.

mod floor;
mod lines;

use glam::Vec2;

use super::ending::{Ending, Touch};
use super::{NEAR_SLOPS, Platformer};
use crate::{Mark, Move, Probe, Rect, Status};

/// A thinner body, in slops, is left to the general route, which thickens it.
const LEAST_SLOPS: f32 = 16.0;

#[inline(always)]
pub(super) fn resolve(
    settings: &Platformer,
    request: &Move<'_>,
    probe: &mut Probe<'_>,
) -> Option<Ending> {
    let (world, start, motion) = (request.world, request.position(), request.motion());
    let (slop, half_size) = (world.slop_at(start), request.shape().half_size());
    let (run, tile) = (motion.dot(settings.up.perp()), 2.0 * world.grid.lattice.widest_radius);
    let path = motion.abs().element_sum();
    let suits =
        half_size.cmpge(Vec2::splat(LEAST_SLOPS * slop)) & half_size.cmple(Vec2::splat(4.0 * tile));
    let is_alone = request.neighbours().is_empty() & request.ignored().is_empty();
    let is_square = (settings.up.x == 0.0) | (settings.up.y == 0.0);
    if !(suits.all() & is_alone & is_square & (path <= tile)) {
        return None;
    }
    // A slope turns the run up or down, and at an even horizontal speed makes it longer.
    let turn = run.abs()
        * if settings.keeps_horizontal_speed { settings.slope.rise() as f32 } else { 1.0 };
    let margin = settings.up.abs() * turn + 2.0 * NEAR_SLOPS as f32 * slop;
    let area = Rect::around(start + 0.5 * motion, half_size + 0.5 * motion.abs() + margin);
    let patch = world.grid.occupancy.patch(area)?;
    let ending = if patch.is_empty() {
        Ending::at(request.target(), Status::Clear)
    } else if let Some(ending) = floor::along_floor(settings, request, patch, slop) {
        ending
    } else {
        lines::among_obstacles(settings, request, area, path + turn)?
    };
    // A graze that was within the slop where the move began may be too deep for where it ends.
    if !world.grid.lattice.has_one_slop && world.slop_at(ending.position) < slop {
        return None;
    }
    if probe.is_on() {
        report(settings, request, area, &ending, probe);
    }
    Some(ending)
}

#[cold]
fn report(
    settings: &Platformer,
    request: &Move<'_>,
    area: Rect,
    ending: &Ending,
    probe: &mut Probe<'_>,
) {
    probe.mark("searched area", || Mark::Area(area));
    let (start, end) = (request.position(), ending.position);
    // In the air, the path bends where it meets the wall.
    let bend = ending.wall.filter(|_| ending.ground.is_none()).map_or(start, |wall| {
        let share = (end - start).dot(wall.normal) / request.motion().dot(wall.normal);
        start + request.motion() * share.clamp(0.0, 1.0)
    });
    for (from, to) in [(start, bend), (bend, end)].into_iter().filter(|leg| leg.0 != leg.1) {
        probe.mark("path", || Mark::Arrow(from, to));
        probe.waypoint(to);
    }
    for Touch { position, normal } in [ending.ground, ending.wall].into_iter().flatten() {
        if let Some(contact) = request.contact_at(position, normal, settings.up) {
            probe.report_contact(contact, request.shape().half_size().min_element());
        }
    }
}
