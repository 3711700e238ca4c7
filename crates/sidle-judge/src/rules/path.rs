//! Whether a body can get from one place to another within a given length.
//!
//! A shortest path bends only at the corners of the obstacles grown by the body, so this is an A*
//! search over those corners, with each arc cut into chords.

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::TAU, ops::ControlFlow};

use glam::DVec2;

use crate::{
    Scene, Shape,
    geometry::{Bounds, Obstacle},
};

/// Limits on one search. Past them the step is acquitted: it is so long, in a level so full, that
/// the ways round are too many to rule out.
const MAX_BENDS: usize = 50_000;
const MAX_PAIRS: usize = 50_000_000;
const MAX_LEGS: usize = 4_000_000;

/// The strides in which a body feels its way round an obstacle, before the full search.
const MAX_STRIDES: u32 = 64;

/// A place where a path may bend.
struct Bend {
    at: DVec2,
    /// The outline's normals on either side. A taut path meets the outline at a tangent.
    normals: [DVec2; 2],
    /// The length of the shortest way here, once that is known.
    cost: f64,
}

impl Bend {
    /// It is generous, since far from the origin a short chord has few digits of direction.
    fn is_tangent(&self, line: DVec2) -> bool {
        self.normals[0].dot(line) * self.normals[1].dot(line) <= 1e-3 * line.length_squared()
    }
}

/// A search for paths that `shape` can take. It finds one whenever there is one for the shape
/// grown by `margin`.
pub(super) struct Search<'a> {
    pub scene: &'a Scene,
    pub shape: Shape,
    pub margin: f64,
    pub from: DVec2,
    pub to: DVec2,
}

impl Search<'_> {
    pub fn is_straight(&self) -> bool {
        self.scene.is_clear(self.shape, self.from, self.to)
    }

    /// Whether a path that bends is no longer than `length`.
    pub fn finds_detour(&self, length: f64) -> bool {
        let (from, to) = (self.from, self.to);
        let elbows = [DVec2::new(to.x, from.y), DVec2::new(from.x, to.y)];
        let is_clear = |a, b| self.scene.is_clear(self.shape, a, b);
        if (to - from).abs().element_sum() <= length
            && elbows.into_iter().any(|elbow| is_clear(from, elbow) && is_clear(elbow, to))
        {
            return true;
        }
        if self.feels_its_way(length) {
            return true;
        }
        // Most detours are short, and a short search is cheap.
        let mut extra = self.shape.inradius().max(self.scene.unit() / 4.0);
        loop {
            let tried = length.min(from.distance(to) + extra);
            if self.bends(tried).is_none_or(|bends| self.connects(bends, tried)) {
                return true;
            }
            if tried >= length {
                return false;
            }
            extra *= 3.0;
        }
    }

    /// Whether heading for the end, and striding along whatever is in the way, gets there within
    /// `length`. Round a finely cut curve there are too many corners to search, and no need to.
    fn feels_its_way(&self, length: f64) -> bool {
        let (mut here, mut left) = (self.from, length);
        let stride_length = 2.5 * self.from.distance(self.to) / f64::from(MAX_STRIDES);
        for _ in 0..MAX_STRIDES {
            let (heading, distance) = (self.to - here).normalize_and_length();
            if distance > left {
                return false;
            }
            let Some(hit) = self.scene.cast(self.shape, here, self.to - here) else { return true };
            let Some(along) = heading.reject_from_normalized(hit.normal).try_normalize() else {
                return false;
            };
            let touch = here + heading * hit.travel;
            let stride = along * stride_length + hit.normal * self.margin;
            if !self.scene.is_clear(self.shape, touch, touch + stride) {
                return false;
            }
            (here, left) = (touch + stride, left - hit.travel - stride.length());
        }
        false
    }

    /// The free corners that a path of this length could visit, unless they are too many.
    fn bends(&self, length: f64) -> Option<Vec<Bend>> {
        let (from, to) = (self.from, self.to);
        // Such a path stays in the ellipse whose foci are its ends.
        let half = (DVec2::splat(length * length) - (to - from).perp().powf(2.0)).max(DVec2::ZERO);
        let half = half.map(f64::sqrt) / 2.0;
        let outline = self.shape.grown(self.margin);
        let area = Bounds::of([from.midpoint(to)]).grown(half + outline.half_size());

        let mut bends = Vec::new();
        let flow = self.scene.visit(area, |obstacle| {
            trace_outline(obstacle, outline, self.margin, |at, normals| {
                if at.distance(from) + at.distance(to) <= length
                    && self.scene.distance(self.shape, at, 0.0) >= 0.0
                {
                    bends.push(Bend { at, normals, cost: f64::INFINITY });
                }
            });
            if bends.len() > MAX_BENDS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.is_continue().then_some(bends)
    }

    fn connects(&self, mut bends: Vec<Bend>, length: f64) -> bool {
        let is_clear = |a, b| self.scene.is_clear(self.shape, a, b);
        let start = bends.len();
        bends.push(Bend { at: self.from, normals: [DVec2::ZERO; 2], cost: 0.0 });
        // The bits of a positive float sort as the float does. A leg is cast only when its turn
        // comes, since along a finely cut curve most never do.
        let mut legs = BinaryHeap::from([(Reverse(0), start, start)]);
        let mut pairs = 0;

        while let Some((_, before, here)) = legs.pop() {
            let (from, at) = (bends[before].at, bends[here].at);
            if here != start && (bends[here].cost.is_finite() || !is_clear(from, at)) {
                continue;
            }
            let cost = bends[before].cost + from.distance(at);
            bends[here].cost = cost;
            pairs += bends.len();
            if pairs > MAX_PAIRS || legs.len() > MAX_LEGS || is_clear(at, self.to) {
                return true;
            }
            for (next, bend) in bends.iter().enumerate().filter(|(_, it)| it.cost.is_infinite()) {
                let line = bend.at - at;
                // The start may lie within the margin, from where no line is a tangent.
                if here != start && !(bends[here].is_tangent(line) && bend.is_tangent(line)) {
                    continue;
                }
                let estimate = cost + line.length() + bend.at.distance(self.to);
                if estimate <= length {
                    legs.push((Reverse(estimate.to_bits()), here, next));
                }
            }
        }
        false
    }
}

/// Visits the corners of a polygon that lies within `margin` inside the line that the body's centre
/// draws as it slides round the obstacle.
fn trace_outline(
    obstacle: Obstacle<'_>,
    shape: Shape,
    margin: f64,
    mut visit: impl FnMut(DVec2, [DVec2; 2]),
) {
    let widest_chord = (2.0 * (1.0 - 0.9 * margin / shape.radius).acos()).min(TAU / 8.0);
    let Some(mut before) = obstacle.corners().last() else { return };
    for corner in obstacle.corners() {
        let mut angle = before.normal.to_angle();
        let turn = (corner.normal.to_angle() - angle).rem_euclid(TAU);
        let last = angle + if turn == 0.0 { TAU } else { turn };
        // The body's own corner changes at each axis, so each quarter is an arc of its own.
        while angle < last - 1e-9 {
            let quarter = TAU / 4.0;
            let until = last.min(((angle / quarter + 1e-9).floor() + 1.0) * quarter);
            let centre = corner.at + shape.corner(DVec2::from_angle((angle + until) / 2.0));
            let chords = ((until - angle) / widest_chord).ceil();
            let stride = (until - angle) / chords;
            let (half_turn, full_turn) =
                (DVec2::from_angle(stride / 2.0), DVec2::from_angle(stride));
            let mut normal = DVec2::from_angle(angle);
            for _ in 0..=chords as usize {
                let sides =
                    [(half_turn * DVec2::new(1.0, -1.0)).rotate(normal), half_turn.rotate(normal)];
                visit(centre + normal * shape.radius, sides);
                normal = full_turn.rotate(normal);
            }
            angle = until;
        }
        before = corner;
    }
}
