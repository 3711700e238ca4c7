//! `tunnel`: no free path of about the step's length joins start and end.

use glam::DVec2;

use super::{Step, escape, one_way::Sinking, path::Search};
use crate::Shape;

/// How much longer than the motion a path may be.
const DETOUR: f64 = 1.1;

/// What the controller of a side view may add to the length of its path.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leeway {
    pub always: f64,
    /// And more, to step over a low wall within the one step.
    pub over_walls: f64,
}

/// The length of the longest path that a sound slide takes.
pub(super) fn longest_path(step: &Step<'_>) -> f64 {
    // A mover that takes x and y in turn walks two sides of the triangle.
    (DETOUR * step.motion.length()).max(step.motion.abs().element_sum()) + 4.0 * step.slack
}

/// Follows a body whose centre is inside an obstacle. A slow leak takes many steps, and shows only
/// when the centre comes out somewhere that it could not have reached from where it went in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passage {
    /// Where the centre last was in the open, and how far it has moved since.
    entry: Option<(DVec2, f64)>,
    sinking: Sinking,
}

impl Passage {
    /// The distance jumped, if the step tunnels. `placed_inside` is for an overlap at the start
    /// that is not the mover's doing.
    pub fn judge(
        &mut self,
        step: &Step<'_>,
        placed_inside: bool,
        pushed: bool,
        leeway: Leeway,
    ) -> Option<f64> {
        let distance = step.moved().length();
        let mut length = longest_path(step) + leeway.always;
        if pushed {
            length = length.max(2.0 * distance) + step.shape.inradius();
        }

        // The way out of a wall may be of any length, and lead round a one-way edge.
        if placed_inside || step.starts_inside() {
            self.sinking = Sinking::default();
        } else if self.sinking.judge(step, length.max(distance)) {
            self.entry = None;
            return Some(distance);
        }

        let starts_buried = step.is_buried(step.start, step.start_clearance);
        if !starts_buried {
            self.entry = None;
        }
        if step.is_buried(step.end, step.end_clearance) {
            let entry = if starts_buried { self.entry } else { Some((step.start, 0.0)) };
            self.entry = entry.map(|(at, travelled)| (at, travelled + distance));
            return None;
        }
        if distance == 0.0 {
            return None;
        }

        if let Some((entry, travelled)) = self.entry.take() {
            let length = length.max(distance) + DETOUR * travelled + step.shape.inradius();
            let sound = is_joined(&centre_search(step, entry), length);
            return (!sound).then(|| entry.distance(step.end));
        }
        let sound = if placed_inside {
            leaves_soundly(step, length, starts_buried)
        } else {
            starts_buried || moves_soundly(step, length + leeway.over_walls)
        };
        (!sound).then_some(distance)
    }
}

fn leaves_soundly(step: &Step<'_>, length: f64, starts_buried: bool) -> bool {
    let distance = step.moved().length();
    let length = length + escape::allowance(step);
    if starts_buried {
        return distance <= length;
    }
    let furthest = 2.0 * step.shape.half_size().length() + step.scene.unit() + step.motion.length();
    is_joined(&centre_search(step, step.start), length.min(distance.max(DETOUR * furthest)))
}

fn moves_soundly(step: &Step<'_>, length: f64) -> bool {
    // An overlap is a fault of its own. Here it only makes the body that must pass smaller.
    let depth = -step.start_clearance.min(step.end_clearance).min(0.0);
    let margin = step.slack / 2.0;
    let peel = step.slack.max(depth + margin);
    let search = if peel + step.hair() < step.shape.inradius() {
        Search { shape: step.shape.shrunk(peel), margin, ..centre_search(step, step.start) }
    } else {
        centre_search(step, step.start)
    };
    let length = length + 2.0 * depth;
    if search.is_straight() {
        // Nothing was crossed. Unless it jumped clean out of its own outline, that is drift.
        let jump = step.moved().length() - length;
        return jump <= 2.0 * step.shape.inradius() || step.motion == DVec2::ZERO;
    }
    search.finds_detour(length)
}

fn centre_search<'a>(step: &Step<'a>, from: DVec2) -> Search<'a> {
    let hair = step.hair();
    Search { scene: step.scene, shape: Shape::dot(hair), margin: hair, from, to: step.end }
}

fn is_joined(search: &Search<'_>, length: f64) -> bool {
    search.is_straight() || search.finds_detour(length)
}
