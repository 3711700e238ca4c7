//! Flying, and sliding along walls and ceilings on the way.

use glam::DVec2;

use super::Walker;
use super::ground::Footing;
use crate::cast::Candidate;
use crate::geometry::{PARALLEL, Ray};
use crate::platformer::slope::Kind;

/// Only a falling body lands and walks, so one that is asked to rise never slips back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flight {
    Rising,
    /// A ceiling has ended the rise, and the run goes on.
    Level,
    Falling,
}

impl<'a> Walker<'_, 'a, '_, '_> {
    /// Flies until the motion is spent or the body comes down. Gives its footing, if it has one.
    pub fn fly(&mut self) -> Option<Footing<'a>> {
        let (mut met, mut came_along) = (None, DVec2::ZERO);
        while !self.is_stuck() {
            let Some(surface) = met.take().or_else(|| self.advance(came_along)) else { break };
            self.report(&surface);
            let surface = self.squared_up(surface);
            let kind = self.kind(&surface);
            if self.support.is_none() && surface.line.normal.dot(self.up) > 0.0 {
                self.support = Some(surface);
            }
            if kind == Kind::Ceiling && self.flight == Flight::Rising {
                if !self.round_corner(&surface) {
                    self.end_rise(&surface);
                }
            } else if kind != Kind::Ground || self.flight != Flight::Falling {
                came_along = surface.line.normal;
                match (self.slide(&surface), self.flight) {
                    (Slid::Free, _) => {}
                    (Slid::Met(next), _) => met = Some(next),
                    (Slid::Held, _) | (Slid::Wedged(_), Flight::Level) => break,
                    (Slid::Wedged(next), Flight::Rising) => self.end_rise(&next),
                    (Slid::Wedged(next), Flight::Falling) => {
                        return self.landing().or(self.wedge(surface, next));
                    }
                }
            } else if let Some(footing) = self.landing() {
                return Some(footing);
            } else if let Slid::Met(next) | Slid::Wedged(next) = self.slide(&surface) {
                // It has caught the very end of the ground, and goes on to where that holds it.
                met = Some(next);
            }
        }
        self.landing()
    }

    fn end_rise(&mut self, ceiling: &Candidate<'_>) {
        self.ending.ceiling = Some(self.touch(ceiling.line.normal));
        (self.rise, self.flight) = (0.0, Flight::Level);
    }

    /// Goes straight, to the end of the motion or to what blocks it.
    fn advance(&mut self, came_along: DVec2) -> Option<Candidate<'a>> {
        let (start, motion) = (self.mover.position, self.motion());
        let (ray, length) = Ray::along(start, motion);
        if length == 0.0 {
            return None;
        }
        let impact = self.mover.caster.cast(&ray, length).filter(|it| it.is_within(length));
        let share = impact.map_or(1.0, |impact| impact.distance / length);
        if share * length > self.mover.caster.tolerance.slop {
            self.ending.wall = None;
        }
        self.go_to(start + motion * share);
        self.spend(share);
        let arrival = Ray { origin: self.mover.position, ..ray };
        let impact = self.mover.caster.exposed(impact?, arrival, came_along);
        Some(self.mover.caster[impact])
    }

    /// Where what is left of the motion would take the body, along a surface that went on for ever.
    fn slide_along(&self, surface: &Candidate<'_>) -> DVec2 {
        let (normal, tangent) = (surface.line.normal, surface.line.normal.perp());
        let is_wall = self.kind(surface) == Kind::Wall;
        let runs_into_it = self.run * normal.dot(self.side) < 0.0;
        let slide = tangent
            * match () {
                () if is_wall && self.flight == Flight::Rising => self.rise / tangent.dot(self.up),
                // The run would hold it up, or carry it up the slope.
                () if is_wall && runs_into_it => self.rise * tangent.dot(self.up),
                () => self.motion().dot(tangent),
            };
        // Up an overhang against the run, and down a ceiling against the rise, would undo each other.
        let is_contrary = self.flight != Flight::Falling && slide.dot(self.asked) < 0.0;
        if is_contrary { DVec2::ZERO } else { slide }
    }

    /// One straight leg along a surface.
    fn slide(&mut self, surface: &Candidate<'a>) -> Slid<'a> {
        let (normal, tolerance) = (surface.line.normal, self.mover.caster.tolerance);
        let (kind, slide) = (self.kind(surface), self.slide_along(surface));
        let (direction, wanted) = slide.normalize_and_length();
        let (mut touch, mut met, mut distance) = (self.touch(normal), None, 0.0);
        if wanted > 0.0 {
            // It goes well past the end of a face, unless that may be the mouth of a gap that it
            // just fits.
            let is_upright = normal.dot(self.up) == 0.0 && surface.collider.facing().is_none();
            let least = if is_upright { 4.0 * tolerance.negligible() } else { self.near() };
            let room = self.room(surface, direction, wanted);
            (distance, met) = self.leg(surface, direction, wanted.min(room.max(least)));
            if surface.corner.is_none() {
                touch = self.touch(normal);
            }
        }
        match kind {
            Kind::Ground => {}
            Kind::Wall => self.ending.wall = Some(touch),
            Kind::Ceiling => self.ending.ceiling = Some(touch),
        }
        if wanted == 0.0 {
            return Slid::Held;
        }
        self.spend(distance / wanted);
        let Some(next) = met else { return Slid::Free };
        let is_pressed = self.motion().dot(next.line.normal) < 0.0;
        let ends_here = match self.kind(&next) {
            Kind::Ground => self.flight == Flight::Falling,
            Kind::Wall => false,
            Kind::Ceiling => self.flight == Flight::Rising,
        };
        let onwards = self.slide_along(&next);
        let leads_on = is_pressed && onwards.dot(normal) >= -PARALLEL * onwards.length();
        match () {
            () if ends_here || leads_on => Slid::Met(next),
            // Round a corner, a straight leg meets what the arc may yet get past.
            () if distance > tolerance.slop => Slid::Free,
            () => Slid::Wedged(next),
        }
    }
}

/// How one leg along a surface ended.
enum Slid<'a> {
    /// The motion is spent, or is to be tried again.
    Free,
    Met(Candidate<'a>),
    /// The motion has no part along the surface.
    Held,
    /// Between the surface and this other.
    Wedged(Candidate<'a>),
}
