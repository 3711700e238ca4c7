//! Telling a listener about a straight move, working back from its outcome.

use glam::Vec2;

use crate::cast::one_way;
use crate::geometry::Extent;
use crate::{Mark, Move, Outcome, Probe};

#[inline(always)]
pub(in crate::sweep) fn reported(
    request: &Move<'_>,
    outcome: Outcome,
    probe: &mut Probe<'_>,
) -> Outcome {
    if probe.is_on() {
        // Copies, so that the originals can stay in registers.
        report(&{ *request }, &{ outcome }, probe);
    }
    outcome
}

#[cold]
fn report(request: &Move<'_>, outcome: &Outcome, probe: &mut Probe<'_>) {
    let (world, end) = (request.world, outcome.position());
    probe.mark("searched area", || {
        let swept = request.body.bounds().union(request.shape().bounds_at(request.target()));
        let [first, last] = [swept.min, swept.max].map(|at| world.cell_bounds(world.cell_at(at)));
        Mark::Area(first.union(last))
    });
    probe.mark("path", || Mark::Arrow(request.position(), end));
    probe.waypoint(end);
    outcome.normals().for_each(|normal| report_wall(request, end, normal, probe));
}

/// A kernel knows only the normal. The wall is the obstacle that lies just behind that surface.
#[cold]
fn report_wall(request: &Move<'_>, position: Vec2, normal: Vec2, probe: &mut Probe<'_>) {
    let (extent, thickness) =
        (Extent::of(request.shape()), request.shape().half_size().min_element());
    let behind = position - normal * (0.25 * thickness);
    let walls = request.obstacles_near(request.shape().bounds_at(behind)).filter(|wall| {
        let facing = wall.material().facing();
        facing.is_none_or(|facing| one_way::faces(facing.as_dvec2(), normal.as_dvec2()))
    });
    let depths = walls.map(|wall| (wall.separation(&extent, behind.as_dvec2()).distance, wall));
    if let Some((_, wall)) = depths.min_by(|a, b| a.0.total_cmp(&b.0)) {
        probe.report_touch(request.shape(), &wall, position.as_dvec2(), normal.as_dvec2());
    }
}
