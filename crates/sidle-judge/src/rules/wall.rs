//! Steps against a flat wall, where every sound mover does the same: it ends flush with the wall
//! and keeps the part of the motion that runs along it.

use glam::DVec2;

use super::{HEAD_ON, SPEED_CHANGE, STOPPED, Step};
use crate::{
    FaultKind,
    geometry::{Bounds, Hit, shadow},
};

/// The sine of the shallowest angle (40 degrees) at which a box must turn into a gap in the wall.
const PRESSED_AT_A_GAP: f64 = 0.64;

/// The line of the surface that a step meets.
pub(super) struct Wall<'a> {
    step: &'a Step<'a>,
    normal: DVec2,
    /// Where the surface is along the normal.
    offset: f64,
}

impl<'a> Wall<'a> {
    /// The surface that the motion runs into or, failing that, runs along.
    pub fn met_by(step: &'a Step<'a>) -> Option<Self> {
        let (normal, obstacle) = match step.scene.cast(step.shape, step.start, step.motion) {
            Some(Hit { normal, obstacle, .. }) => (normal, obstacle),
            None => {
                let (contact, obstacle) = step.scene.nearest(step.shape, step.start, step.slack)?;
                (contact.normal, obstacle)
            }
        };
        let wall = Self { step, normal, offset: obstacle.shadow(normal).1 };
        (step.motion.dot(normal) <= step.noise).then_some(wall)
    }

    /// The step's fault against this wall. `was_steady` says that the last step slid at the speed
    /// asked, under the same input.
    pub fn judge(&self, was_steady: bool) -> Option<(FaultKind, f64)> {
        let fault = self.misstep(was_steady).filter(|_| self.is_flat());
        fault.or_else(|| self.missed_gap().map(|lost| (FaultKind::Snag, lost)))
    }

    /// The fault against a level or upright wall: the only kinds along which the controllers of a
    /// side view all slide alike.
    pub fn judge_if_square(&self) -> Option<(FaultKind, f64)> {
        let is_square = self.normal.abs().min_element() == 0.0;
        self.misstep(false).filter(|_| is_square && self.is_flat())
    }

    /// Whether the body slid along the wall, from end to end, at the speed asked.
    pub fn is_steady(&self) -> bool {
        let (asked, made) = self.along();
        self.is_flush() && (made - asked).abs() <= self.tolerance()
    }

    fn misstep(&self, was_steady: bool) -> Option<(FaultKind, f64)> {
        let step = self.step;
        let length = step.motion.length();
        let left_over = self.height(step.end) - self.height(step.target()).max(0.0);
        if left_over > step.slack + step.grain {
            return Some((FaultKind::Gap, left_over));
        }

        let (asked, made) = self.along();
        let error = (made - asked).abs();
        let stopped_head_on = asked < HEAD_ON * length && (-step.grain..=asked).contains(&made);
        if error <= self.tolerance() || stopped_head_on {
            return None;
        }
        let start_height = self.height(step.start).max(0.0);
        let in_the_air = (start_height / -step.motion.dot(self.normal)).clamp(0.0, 1.0);
        let on_the_wall =
            if start_height > step.slack { asked * (1.0 - in_the_air) } else { asked };
        if made < asked && error > (1.0 - STOPPED) * on_the_wall {
            return Some((FaultKind::Snag, error));
        }
        // Some movers turn the whole motion along the wall. That is a choice, if they keep to it.
        let keeps_speed = (made - length).abs() <= self.tolerance() + step.slack && !was_steady;
        (self.is_flush() && !keeps_speed).then_some((FaultKind::Bump, error))
    }

    /// The distance lost by a box that slid from jamb to jamb across a gap that it fits.
    fn missed_gap(&self) -> Option<f64> {
        let Step { scene, shape, start, motion, end, slack, noise, .. } = *self.step;
        let (normal, pressed) = (self.normal, -motion.dot(self.normal));
        let forward = self.forward();
        let (from, to) = (start.dot(forward), end.dot(forward));
        // A round body sinks into the mouth, and a dash may fairly skip it.
        if shape.radius > 0.0
            || normal.abs().min_element() > 0.0
            || pressed < PRESSED_AT_A_GAP * motion.length()
            || to - from > shape.reach(forward)
            || !self.is_flush()
        {
            return None;
        }
        // It must have reached the wall before it reaches the gap.
        let approach = noise + self.height(start).max(0.0) * (to - from) / pressed;
        let slim = shape.shrunk(self.step.hair());
        let can_enter = |along: f64, depth: f64| {
            let mouth = forward * along + normal * (self.offset + shape.reach(normal));
            scene.is_clear(slim, mouth, mouth - normal * depth)
        };
        let area = Bounds::of([start, end]).grown(shape.half_size() + 2.0 * slack);
        let passed_a_gap = scene.any(area, |jamb| {
            let lane = jamb.shadow(forward).1 + shape.reach(forward);
            (from + approach..to - noise).contains(&lane) && can_enter(lane, shape.reach(normal))
        });
        (passed_a_gap && !can_enter(to, slack)).then_some(pressed)
    }

    /// Whether the wall is unbroken under the whole step, with nothing else in the way.
    fn is_flat(&self) -> bool {
        let Step { scene, shape, start, end, slack, noise, .. } = *self.step;
        let (normal, tangent, target) = (self.normal, self.normal.perp(), self.step.target());
        let landing = |at: DVec2| at - normal * self.height(at);
        let places = [start, end, landing(start), landing(end), landing(target)];
        let (first, last) = shadow(places, tangent);
        let headroom = shadow(places, normal).1 + shape.reach(normal) + slack;
        let width = shape.reach(tangent) + 2.0 * slack;

        let mut faces = Vec::new();
        let area = Bounds::of(places).grown(shape.half_size() + 3.0 * slack);
        let obstructed = scene.any(area, |obstacle| {
            let (bottom, top) = obstacle.shadow(normal);
            if top <= self.offset + noise {
                faces.extend(obstacle.face(normal, self.offset - noise));
                return false;
            }
            let (from, to) = obstacle.shadow(tangent);
            bottom < headroom && from < last + width && to > first - width
        });

        let footprint = width - shape.radius;
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let covered = faces.into_iter().fold(first - footprint, |covered, (from, to)| {
            if from <= covered + noise { covered.max(to) } else { covered }
        });
        !obstructed && covered >= last + footprint
    }

    fn is_flush(&self) -> bool {
        [self.step.start, self.step.end].iter().all(|at| self.height(*at).abs() <= self.step.slack)
    }

    /// The body's clearance from the wall's line.
    fn height(&self, centre: DVec2) -> f64 {
        centre.dot(self.normal) - self.offset - self.step.shape.reach(self.normal)
    }

    /// The way along the wall that the motion leans.
    fn forward(&self) -> DVec2 {
        self.normal.perp() * self.normal.perp_dot(self.step.motion).signum()
    }

    /// The distances along the wall that were asked and made.
    fn along(&self) -> (f64, f64) {
        (self.step.motion.dot(self.forward()), self.step.moved().dot(self.forward()))
    }

    fn tolerance(&self) -> f64 {
        SPEED_CHANGE * self.step.motion.length() + self.step.grain
    }
}
