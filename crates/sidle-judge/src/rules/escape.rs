//! The way out for a body that starts a step inside something.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{Step, one_way};
use crate::{Shape, geometry::Bounds};

const RAYS: usize = 32;

/// A way out still counts as the nearest when it is this many times as long.
const NEARLY_NEAREST: f64 = 1.2;

/// Whether the body starts deeper than `old_depth`, and cannot simply carry on. A shallow overlap
/// counts where it cannot be shaken off, as in a corridor that is a little too narrow.
pub(crate) fn is_needed(step: &Step<'_>, old_depth: f64) -> bool {
    -step.start_clearance > old_depth + step.noise / 8.0
        && (step.starts_inside() || way_out(step).is_none_or(|way| way > 2.0 * step.slack))
}

/// The distance to the nearest free place, when there is one that any mover should find: it is
/// within the body's width plus a tile, and the way there crosses only what the centre is in.
///
/// The search is along rays, so the distance may be a little long, never short.
pub(crate) fn way_out(step: &Step<'_>) -> Option<f64> {
    let reach = 2.0 * step.shape.inradius() + step.scene.tiles().tile_size().min_element();
    // Where a one-way edge may bar the nearest way, it is open which is right.
    if one_way::may_stop(step, reach) {
        return None;
    }
    let (deepest, _) = step.scene.nearest(step.shape, step.start, 0.0)?;
    let turn = DVec2::from_angle(TAU / RAYS as f64);
    let rays = std::iter::successors(Some(DVec2::X), |ray| Some(turn.rotate(*ray)));

    let (mut lawful, mut barred) = (f64::INFINITY, f64::INFINITY);
    for ray in std::iter::once(deepest.normal).chain(rays.take(RAYS)) {
        let limit = (0.9 * reach).min(lawful);
        if let Some(distance) = first_free(step, ray, limit) {
            let best = if crosses_a_wall(step, ray, distance) { &mut barred } else { &mut lawful };
            *best = best.min(distance);
        }
    }
    // A nearer place behind a wall leaves it open which way is right.
    (lawful.is_finite() && lawful <= barred).then_some(lawful)
}

/// The furthest that leaving the overlap may carry the body; infinite when no way out is known.
pub(crate) fn allowance(step: &Step<'_>) -> f64 {
    way_out(step).map_or(f64::INFINITY, |way| NEARLY_NEAREST * way + 2.0 * step.slack)
}

fn first_free(step: &Step<'_>, ray: DVec2, limit: f64) -> Option<f64> {
    // The floor on the stride bounds the work for a small body in a thick wall.
    let least_stride = step.slack.max(limit / 256.0);
    let mut distance = -step.start_clearance;
    while distance <= limit {
        let depth = -step.scene.distance(step.shape, step.start + ray * distance, 0.0);
        if depth <= step.hair() {
            return Some(distance);
        }
        distance += depth.max(least_stride);
    }
    None
}

/// Whether the centre, going this way, meets an obstacle that it is not in at the start.
fn crosses_a_wall(step: &Step<'_>, ray: DVec2, distance: f64) -> bool {
    const SAMPLES: usize = 64;
    let (scene, start, hair) = (step.scene, step.start, step.hair());
    let dot = Shape::dot(step.noise);

    // Tiles that join up are one obstacle, which the centre may leave but not enter again.
    let samples = (0..=SAMPLES).map(|i| distance * i as f64 / SAMPLES as f64);
    let mut on_the_way = samples.map(|travel| scene.tiles().is_solid_at(start + ray * travel));
    let starts_in_tiles = scene.tiles().is_solid_at(start);
    if starts_in_tiles && on_the_way.any(|solid| !solid) && on_the_way.any(|solid| solid) {
        return true;
    }
    let area = Bounds::of([start, start + ray * distance]).grown(dot.half_size());
    scene.any(area, |obstacle| {
        let is_home = match obstacle.polygon {
            None => starts_in_tiles,
            Some(_) => obstacle.contact(Shape::dot(0.0), start).distance < 0.0,
        };
        !is_home && obstacle.cast(dot, start, ray, distance, hair).is_some()
    })
}
