//! Quick routes for the commonest moves, of up to a tile: through empty cells, along a [`floor`] of
//! tiles, and by the [`lines`] of a few colliders. Each gives what the general route would, or
//! declines.

mod floor;
mod lines;

use glam::Vec2;

use super::ending::{Ending, Touch};
use super::{NEAR_SLOPS, Platformer};
use crate::limits::is_within_limits;
use crate::{Mark, Move, Probe, Rect, Status};

/// A thinner body, in slops, is left to the general route, which thickens it.
const LEAST_SLOPS: f32 = 16.0;

/// A move that the quick routes can try.
#[derive(Clone, Copy)]
pub(super) struct Quick<'r, 'a> {
    settings: &'r Platformer,
    request: &'r Move<'a>,
    slop: f32,
    /// No path is longer than this, or takes the body out of the area.
    reach: f32,
    area: Rect,
}

impl<'r, 'a> Quick<'r, 'a> {
    /// `up` is that of the settings, for a caller that knows it as a constant.
    #[inline(always)]
    pub fn new(settings: &'r Platformer, request: &'r Move<'a>, up: Vec2) -> Option<Self> {
        let (world, start, motion) = (request.world, request.position(), request.motion());
        let (slop, half_size) = (world.slop_at(start), request.shape().half_size());
        let (path, tile) = (motion.abs().element_sum(), 2.0 * world.grid.lattice.widest_radius);
        let suits = half_size.cmpge(Vec2::splat(LEAST_SLOPS * slop))
            & half_size.cmple(Vec2::splat(4.0 * tile));
        let is_alone = request.neighbours().is_empty() & request.ignored().is_empty();
        let is_square = (up.x == 0.0) | (up.y == 0.0);
        if !(suits.all() & is_alone & is_square & (path <= tile)) {
            return None;
        }
        // A slope turns the run up or down, and at an even horizontal speed makes it longer.
        let rise = if settings.keeps_horizontal_speed { settings.slope.rise() as f32 } else { 1.0 };
        let turn = if up.x == 0.0 { motion.x } else { motion.y }.abs() * rise;
        let margin = up.abs() * turn + 2.0 * NEAR_SLOPS as f32 * slop;
        let area = Rect::around(start + 0.5 * motion, half_size + 0.5 * motion.abs() + margin);
        Some(Self { settings, request, slop, reach: path + turn, area })
    }

    /// Through empty cells, or along a floor of tiles. Up must be the usual one.
    #[inline(always)]
    pub fn by_cells(self, probe: &mut Probe<'_>) -> Option<Ending> {
        let patch = self.request.world.grid.occupancy.patch(self.area)?;
        let ending = match patch.is_empty() {
            true => Ending::at(self.request.target(), Status::Clear),
            false => floor::along_floor(self.request, patch, self.slop)?,
        };
        self.finish(ending, probe)
    }

    #[inline(always)]
    pub fn by_lines(self, probe: &mut Probe<'_>) -> Option<Ending> {
        self.finish(
            lines::among_obstacles(self.settings, self.request, self.area, self.reach)?,
            probe,
        )
    }

    #[inline(always)]
    fn finish(self, ending: Ending, probe: &mut Probe<'_>) -> Option<Ending> {
        // A graze that was within the slop where the move began may be too deep for where it ends.
        let world = self.request.world;
        let keeps_its_slop = self.slop == world.grid.lattice.least_slop
            || is_within_limits(ending.position) && world.slop_at(ending.position) >= self.slop;
        if keeps_its_slop && probe.is_on() {
            // A copy, so that the original can stay in registers.
            report(self.settings, self.request, self.area, &{ ending }, probe);
        }
        keeps_its_slop.then_some(ending)
    }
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
    let bend = ending.wall.filter(|_| ending.ground.is_none()).map_or(
        ending.bend.unwrap_or(start),
        |wall| {
            let share = (end - start).dot(wall.normal) / request.motion().dot(wall.normal);
            start + request.motion() * share.clamp(0.0, 1.0)
        },
    );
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
