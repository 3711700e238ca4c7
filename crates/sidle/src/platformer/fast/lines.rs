//! A move through the air or along one face of the ground, with at most one upright wall in the way.
//!
//! It casts nothing. Each collider has a line with its whole Minkowski sum behind it, and a straight
//! path whose two ends are in front of that line cannot meet it.

use glam::DVec2;
use smallvec::SmallVec;

use crate::cast::broad_phase::{self, Visitor};
use crate::cast::{Collider, one_way};
use crate::geometry::{Extent, Face, Tolerance, is_along_axis, max, min};
use crate::platformer::ending::{Ending, Touch};
use crate::platformer::slope::Kind;
use crate::platformer::{NEAR_SLOPS, Platformer, ROUND_SLOPS, is_lost};
use crate::{Move, Rect, Status};

/// Among more colliders than this, the move is unlikely to be simple.
const MOST_COLLIDERS: usize = 8;

/// The cosine of the steepest ground that is walked here. On steeper, rounding counts for too much.
const STEEPEST: f64 = 0.5;

/// The longest straight step round a corner, in radii. It falls 2% short of the arc at most.
const STRAIGHT_STEP: f64 = 0.25;

/// A collider within reach, its line, and how far in front of that the body starts.
struct Surface<'a> {
    collider: Collider<'a>,
    line: Face,
    height: f64,
}

/// The surroundings of one move.
struct Near<'r, 'a> {
    settings: &'r Platformer,
    request: &'r Move<'a>,
    start: DVec2,
    up: DVec2,
    extent: Extent,
    tolerance: Tolerance,
    /// No path is longer than this.
    reach: f64,
    surfaces: SmallVec<[Surface<'a>; MOST_COLLIDERS]>,
    is_simple: bool,
    /// Among the surfaces or not.
    has_one_ways: bool,
}

#[inline(always)]
pub(super) fn among_obstacles(
    settings: &Platformer,
    request: &Move<'_>,
    area: Rect,
    reach: f32,
) -> Option<Ending> {
    let start = request.position().as_dvec2();
    let tolerance = request.world.tolerance_at(start);
    let mut near = Near {
        settings,
        request,
        start,
        up: settings.up.as_dvec2(),
        extent: tolerance.thick_enough(Extent::of(request.shape())),
        tolerance,
        reach: f64::from(reach) + 2.0 * NEAR_SLOPS * tolerance.slop,
        surfaces: SmallVec::new(),
        is_simple: true,
        has_one_ways: false,
    };
    broad_phase::blockers(request.world, request.body.mask(), area, &mut near);
    if !near.is_simple {
        return None;
    }
    let motion = request.motion().as_dvec2();
    let (run, rise) = (motion.dot(near.up.perp()), motion.dot(near.up));
    if rise > 0.0 {
        return near.fly(motion, true);
    }
    match near
        .surfaces
        .iter()
        .filter(|it| near.is_under(it, it.height))
        .reduce(|a, b| near.better_ground(a, b))
    {
        Some(ground) => near.walk(ground, run),
        None => near.fly(motion, false),
    }
}

impl<'a> Visitor<'a> for Near<'_, 'a> {
    #[inline(always)]
    fn visit(&mut self, collider: Collider<'a>) {
        let line = collider.obstacle.separating_line(&self.extent, self.start);
        let (height, is_one_way) = (line.height(self.start), collider.facing().is_some());
        let surface = Surface { collider, line, height };
        self.has_one_ways |= is_one_way & (height <= self.reach);
        if height > self.reach || is_one_way && self.passes(&surface) {
            return;
        }
        let is_dropped_through = is_one_way & self.request.is_dropping();
        if (height < -self.tolerance.slop)
            | is_dropped_through
            | (self.surfaces.len() == MOST_COLLIDERS)
        {
            self.is_simple = false;
        } else {
            self.surfaces.push(surface);
        }
    }
}

impl<'a> Near<'_, 'a> {
    #[inline(always)]
    fn near(&self) -> f64 {
        NEAR_SLOPS * self.tolerance.slop
    }

    /// Whether a one-way collider lets any straight path by. None comes to its front from inside it,
    /// or through a face that does not block.
    #[inline(always)]
    fn passes(&self, one_way: &Surface<'_>) -> bool {
        let is_open = |facing: DVec2| facing.dot(one_way.line.normal) < 0.0;
        one_way.height < -self.tolerance.touching()
            || one_way.collider.facing().is_some_and(is_open)
                && self.room(one_way, self.start) > self.reach
    }

    /// Whether a body this far in front of a surface's line may be standing on it.
    #[inline(always)]
    fn is_under(&self, surface: &Surface<'_>, height: f64) -> bool {
        let upwards = surface.line.normal.dot(self.up);
        (upwards > 0.0) & (height <= self.near() * upwards)
    }

    /// Of two surfaces under the body, one whose face it is on.
    #[inline(always)]
    fn better_ground<'s>(&self, a: &'s Surface<'a>, b: &'s Surface<'a>) -> &'s Surface<'a> {
        if self.room(b, self.start) > self.room(a, self.start) { b } else { a }
    }

    /// How far a point on a surface's line is from the nearer end of its face.
    #[inline(always)]
    fn room(&self, surface: &Surface<'_>, point: DVec2) -> f64 {
        let along = surface.line.along(point);
        min(along - surface.line.from, surface.line.to - along)
    }

    /// Whether a face stops the body for certain, all the way from its start to `end`.
    #[inline(always)]
    fn holds(&self, surface: &Surface<'_>, end: DVec2) -> bool {
        let (Surface { collider, line, .. }, request) = (surface, self.request);
        min(self.room(surface, self.start), self.room(surface, end)) > self.near() / STEEPEST
            && (collider.facing().is_none()
                || [self.start, end].into_iter().all(|at| {
                    one_way::is_exposed_edge(
                        request.world,
                        request.body.mask(),
                        collider,
                        at,
                        line.normal,
                    )
                }))
    }

    /// Whether a straight path to `end` goes behind a surface's line.
    #[inline(always)]
    fn crosses(&self, surface: &Surface<'_>, end: DVec2) -> bool {
        surface.line.height(end) < min(surface.height - self.tolerance.negligible(), 0.0)
    }

    #[inline(always)]
    fn is_upright(&self, surface: &Surface<'_>) -> bool {
        surface.line.normal.dot(self.up) == 0.0
    }

    #[inline(always)]
    fn fly(&self, motion: DVec2, is_rising: bool) -> Option<Ending> {
        let (target, mut wall) = (self.start + motion, None);
        let mut end = target;
        if let Some(first) = self.surfaces.iter().find(|it| self.crosses(it, target)) {
            end += first.line.normal * (min(first.height, 0.0) - first.line.height(target));
            // The path bends at the wall, but stays between its two ends and the target.
            let is_other_crossed = |it: &Surface<'_>| {
                !std::ptr::eq(it, first) && (self.crosses(it, target) || self.crosses(it, end))
            };
            // A bent path may come out of a one-way collider, and then down on it.
            let is_plain = self.is_upright(first) && !self.has_one_ways;
            if !(is_plain && self.holds(first, end)) || self.surfaces.iter().any(is_other_crossed) {
                return None;
            }
            wall = Some(Touch { position: end.as_vec2(), normal: first.line.normal.as_vec2() });
        }
        let ends_at = |it: &Surface<'_>| match is_rising {
            true => (it.line.normal.dot(self.up) < 0.0) & (it.line.height(end) < 0.0),
            false => self.is_under(it, it.line.height(end)),
        };
        (!self.surfaces.iter().any(ends_at))
            .then_some(Ending { wall, ..Ending::at(end.as_vec2(), Status::Clear) })
    }

    #[inline(always)]
    fn walk(&self, ground: &Surface<'_>, run: f64) -> Option<Ending> {
        let (normal, upwards) = (ground.line.normal, ground.line.normal.dot(self.up));
        if self.settings.slope.kind(upwards) != Kind::Ground
            || upwards < STEEPEST
            || self.settings.snap == Some(0.0)
        {
            return None;
        }
        let length = if self.settings.keeps_horizontal_speed { run / upwards } else { run };
        // As in a slide, nothing adds up along an axis, so a slight graze is left as it is.
        let is_left =
            is_along_axis(normal) & (-0.25 * self.tolerance.slop..0.0).contains(&ground.height);
        let flush = self.start - normal * if is_left { 0.0 } else { ground.height };
        let (target, mut wall) = (flush + normal.perp() * length, None::<&Surface<'_>>);
        for other in self.surfaces.iter().filter(|it| !std::ptr::eq(*it, ground)) {
            let is_pressed =
                other.line.height(flush) < min(other.height, -0.25 * self.tolerance.slop);
            let is_in_the_way =
                (is_pressed | self.crosses(other, target)) && !self.is_behind(other, &ground.line);
            if is_in_the_way && (is_pressed || wall.replace(other).is_some()) {
                return None;
            }
        }
        let mut end = target;
        if let Some(wall) = wall {
            let (before, after) = (max(wall.line.height(flush), 0.0), wall.line.height(target));
            end = flush.lerp(target, before / (before - after));
            let top = wall.line.along(self.up).signum();
            let above =
                if top > 0.0 { wall.line.to } else { wall.line.from } - wall.line.along(end);
            let is_tall = above * top + self.extent.radius * upwards
                > f64::from(self.settings.step_for(self.request)) + self.near();
            if !(self.is_upright(wall) && is_tall && self.holds(wall, end)) {
                return None;
            }
        }
        let is_still = is_lost(self.start, self.up.perp() * run);
        if !self.holds(ground, end) {
            let is_round = self.extent.radius > ROUND_SLOPS * self.tolerance.slop;
            let is_short = length.abs() <= STRAIGHT_STEP * self.extent.radius;
            let is_free = wall.is_none() & !self.has_one_ways & self.is_well_walkable(normal);
            if !(is_round & is_short & is_free) || self.settings.keeps_horizontal_speed {
                return None;
            }
            if !is_still {
                return self.roll(ground, target);
            }
        }
        let is_held = is_still | wall.is_some();
        if is_held & ((end - self.start).abs().max_element() <= self.tolerance.touching()) {
            end = self.start;
        }
        let touch =
            |it: &Surface<'_>| Touch { position: end.as_vec2(), normal: it.line.normal.as_vec2() };
        let ending = Ending::at(end.as_vec2(), Status::Clear);
        Some(Ending { ground: Some(touch(ground)), wall: wall.map(touch), ..ending })
    }

    /// The end of a round body's straight step off the end of a face or along a corner: the nearest
    /// point of the outline, if that is ground.
    #[inline(never)]
    fn roll(&self, ground: &Surface<'_>, target: DVec2) -> Option<Ending> {
        let sag = 0.5 * target.distance_squared(self.start) / self.extent.radius;
        let (mut nearest, mut gap) = (ground.line, f64::INFINITY);
        for other in &self.surfaces {
            let line = other.collider.obstacle.separating_line(&self.extent, target);
            let height = line.height(target);
            // Ground that rises again makes a hollow, which the step would cut across.
            if height <= 2.0 * sag + self.near()
                && !std::ptr::eq(other, ground)
                && !self.is_behind(other, &ground.line)
            {
                return None;
            }
            if height < gap {
                (nearest, gap) = (line, height);
            }
        }
        let is_ground = self.is_well_walkable(nearest.normal);
        let position = (target - nearest.normal * gap).as_vec2();
        let ground = Some(Touch { position, normal: nearest.normal.as_vec2() });
        (is_ground & (gap <= sag + self.tolerance.slop) & (gap >= -0.25 * self.tolerance.slop))
            .then_some(Ending {
                ground,
                bend: Some(target.as_vec2()),
                ..Ending::at(position, Status::Clear)
            })
    }

    /// Whether ground is far enough from too steep that a straight step cannot be wrong about it.
    #[inline(always)]
    fn is_well_walkable(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= max(self.settings.slope.cosine + 0.03, STEEPEST)
    }

    /// Whether all of a collider is flush with the ground or below it.
    #[inline(always)]
    fn is_behind(&self, other: &Surface<'_>, ground: &Face) -> bool {
        let highest = other.collider.support(&self.extent, ground.normal);
        ground.height(highest) <= 0.25 * self.tolerance.slop
    }
}
