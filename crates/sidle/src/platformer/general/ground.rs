//! Finding the ground, and walking along it.

use std::ops::Range;

use glam::DVec2;

use super::Walker;
use super::air::Flight;
use crate::cast::Candidate;
use crate::geometry::{Face, PARALLEL};
use crate::platformer::ROUND_SLOPS;
use crate::platformer::slope::Kind;

/// What holds a body up.
#[derive(Clone, Copy, Debug)]
pub(super) enum Footing<'a> {
    Ground(Candidate<'a>),
    /// The flatter side of a V whose sides are too steep.
    Wedge(Candidate<'a>),
    /// The very foot of a steep surface, and the [level](Walker::level) of the ground there.
    Foot(Candidate<'a>, f64),
    /// The steep part of a step, and the place at its top or foot that the run leads to. A round
    /// body takes many frames to roll over a step's edge, and is on the ground all the while.
    Riser(Candidate<'a>, DVec2),
}

impl<'a> Footing<'a> {
    pub fn surface(&self) -> &Candidate<'a> {
        let (Self::Ground(it) | Self::Wedge(it) | Self::Foot(it, _) | Self::Riser(it, _)) = self;
        it
    }
}

/// Where one leg of a walk has left the body.
pub(super) enum Stride<'a> {
    On(Footing<'a>),
    Blocked(Footing<'a>),
    InAir,
}

/// How far along and how low a walk has got. One that climbs and slips back would go on for as
/// long as its run lasts.
#[derive(Clone, Copy)]
pub(super) struct Headway {
    best: DVec2,
    idle_strides: u32,
}

impl Headway {
    pub const NONE: Self = Self { best: DVec2::NEG_INFINITY, idle_strides: 0 };
    const MOST_IDLE_STRIDES: u32 = 16;

    fn is_made(&mut self, reached: DVec2, least: f64) -> bool {
        self.idle_strides += 1;
        if reached.cmpgt(self.best + least).any() {
            *self = Self { best: self.best.max(reached), idle_strides: 0 };
        }
        !self.has_ended()
    }

    pub fn has_ended(&self) -> bool {
        self.idle_strides >= Self::MOST_IDLE_STRIDES
    }
}

/// Two normals this close, as a cosine, are of one stretch of ground.
const SAME_GROUND: f64 = 1.0 - 1e-6;

impl<'a> Walker<'_, 'a, '_, '_> {
    pub fn normal_of(&self, footing: &Footing<'_>) -> DVec2 {
        match footing {
            Footing::Ground(surface) => surface.line.normal,
            Footing::Wedge(_) | Footing::Foot(..) | Footing::Riser(..) => self.up,
        }
    }

    pub fn report_footing(&mut self, footing: &Footing<'_>) {
        let (surface, normal) = (footing.surface(), self.normal_of(footing));
        self.report(&Candidate { line: Face { normal, ..surface.line }, ..*surface });
    }

    /// The footing between two surfaces that keep the body from going down, if one bears it.
    pub fn wedge(&self, a: Candidate<'a>, b: Candidate<'a>) -> Option<Footing<'a>> {
        let upwards = |it: &Candidate<'_>| it.line.normal.dot(self.up);
        let flatter = if upwards(&b) > upwards(&a) { b } else { a };
        (upwards(&flatter) > 0.0).then_some(Footing::Wedge(flatter))
    }

    /// What the body stands on, unless it was asked to rise.
    pub fn landing(&mut self) -> Option<Footing<'a>> {
        if self.flight == Flight::Falling { self.footing(self.near()) } else { None }
    }

    /// Puts the body down on what can hold it within `depth`. If there is nothing, it stays.
    pub fn footing(&mut self, depth: f64) -> Option<Footing<'a>> {
        let (distance, below) = self.cast(self.mover.position, -self.up, depth);
        let (below, touch) = (below?, self.mover.position - self.up * distance);
        let (place, footing) = match self.kind(&below) {
            Kind::Ground => (touch, Some(Footing::Ground(below))),
            _ => self.on_trial(|walker| walker.footing_on_steep(below, touch)),
        };
        if footing.is_some() {
            self.go_to(touch);
            self.go_to(place);
        }
        footing
    }

    /// Walks until the run is spent or blocked, and gives the footing there. `None` if the body
    /// leaves the ground first.
    pub fn walk(&mut self, mut footing: Footing<'a>) -> Option<Footing<'a>> {
        while self.run != 0.0 {
            let position = self.mover.position;
            let reached = DVec2::new(position.dot(self.side) * self.way, -position.dot(self.up));
            if !self.headway.is_made(reached, self.mover.caster.tolerance.slop) {
                break;
            }
            self.report_footing(&footing);
            self.ending.wall = None;
            let stride = match footing {
                Footing::Ground(surface) => self.stride(self.squared_up(surface), None),
                Footing::Wedge(surface) => self.stride(self.level_ground(surface), None),
                Footing::Foot(steep, base) => self.stride(self.level_ground(steep), Some(base)),
                Footing::Riser(_, goal) => self.take_step(goal).unwrap_or(Stride::Blocked(footing)),
            };
            match stride {
                Stride::On(next) => footing = next,
                Stride::Blocked(last) => return Some(last),
                Stride::InAir => return None,
            }
        }
        Some(footing)
    }

    fn is_round(&self) -> bool {
        self.mover.caster.extent.radius > ROUND_SLOPS * self.mover.caster.tolerance.slop
    }

    /// Level ground of no length, under the body.
    fn level_ground(&self, surface: Candidate<'a>) -> Candidate<'a> {
        let (offset, at) = (self.mover.position.dot(self.up), self.mover.position.dot(self.side));
        let line = Face { normal: self.up, offset, from: at, to: at };
        Candidate { line, corner: None, ..surface }
    }

    /// One straight leg along the ground. A step counts from the level `base`, or else from where
    /// the leg ends.
    fn stride(&mut self, ground: Candidate<'a>, base: Option<f64>) -> Stride<'a> {
        let (normal, near) = (ground.line.normal, self.near());
        if self.settings.snap == Some(0.0) && self.motion().dot(normal) > 0.0 {
            return Stride::InAir;
        }
        let direction = normal.perp() * self.way;
        let pace = if self.settings.keeps_horizontal_speed { normal.dot(self.up) } else { 1.0 };
        let wanted = self.run.abs() / pace;
        // On steep ground, it is a long way to get a little to the side.
        let margin = near / normal.dot(self.up);
        let room = self.room(&ground, direction, wanted + margin);
        let is_on_face = ground.corner.is_none()
            && (wanted + margin <= room
                || !self.is_round()
                    && wanted < room + margin
                    && self.runs_on(&ground, direction, wanted..room + margin));
        let length = match ground.corner {
            None if is_on_face => wanted,
            None if self.is_round() => wanted.min(room + margin),
            // A box never ends so near an edge that rounding would decide which side it is on.
            None => room + margin,
            Some(corner) => {
                let steepest =
                    self.up * self.slope.cosine + self.side * (self.slope.sine * self.way);
                wanted.min(room).min(corner.radius * normal.distance(steepest) + near)
            }
        };
        let (distance, met) = self.leg(&ground, direction, length);
        self.spend(distance / wanted);

        let mut is_blocked = false;
        match met {
            None if is_on_face => return Stride::On(Footing::Ground(ground)),
            None => {}
            Some(next) if self.kind(&next) == Kind::Ground => {
                return Stride::On(Footing::Ground(next));
            }
            // Round a corner, a straight leg meets what the arc may yet get past.
            Some(_) if ground.corner.is_some() && distance > self.mover.caster.tolerance.slop => {}
            Some(_) if self.run == 0.0 => {}
            // At the top of a slope, or on one that is all but flat, the way on may be level and
            // just high enough.
            Some(_)
                if direction.dot(self.up) > PARALLEL
                    && ground.corner.is_none()
                    && (room - distance <= near
                        || (room - distance) * direction.dot(self.up) <= 0.25 * near) =>
            {
                return self.stride(self.level_ground(ground), None);
            }
            Some(next) => {
                let base = base.unwrap_or_else(|| self.level(self.mover.position, normal));
                let crest = self.crest(next, base + self.step);
                match crest.and_then(|goal| self.take_step(goal)) {
                    Some(stride) => return stride,
                    None => is_blocked = self.block(&next),
                }
            }
        }
        if ground.corner.is_some() && !self.settings.keeps_horizontal_speed {
            // Straight down, it would slip along the arc and gain speed.
            if let (sag, Some(below)) = self.cast(self.mover.position, -normal, distance + near) {
                self.go_to(self.mover.position - normal * sag);
                if self.kind(&below) == Kind::Ground && !is_blocked {
                    return Stride::On(Footing::Ground(below));
                }
            }
        }
        let sag = if ground.corner.is_some() { distance } else { 0.0 };
        let Some(footing) = self.footing(self.snap + sag + 2.0 * margin) else {
            return Stride::InAir;
        };
        if is_blocked { Stride::Blocked(footing) } else { Stride::On(footing) }
    }

    /// Whether the end of a face is only a seam: the same ground lies this far on, or as far into
    /// that stretch as the body can go.
    fn runs_on(&mut self, ground: &Candidate<'a>, direction: DVec2, stretch: Range<f64>) -> bool {
        let attempt = |walker: &mut Self| {
            let (distance, end) =
                (walker.leg(ground, direction, stretch.end).0, walker.mover.position);
            distance > stretch.start
                && walker.footing(walker.near()).is_some_and(|footing| {
                    walker.normal_of(&footing).dot(ground.line.normal) > SAME_GROUND
                        && end.distance(walker.mover.position) < walker.mover.caster.tolerance.slop
                })
        };
        self.on_trial(attempt).1
    }

    /// Notes that a surface has stopped the run, if any was left. Says whether.
    pub fn block(&mut self, surface: &Candidate<'_>) -> bool {
        if self.run == 0.0 {
            return false;
        }
        self.report(surface);
        self.ending.wall = Some(self.touch(surface.line.normal));
        if self.kind(surface) == Kind::Ceiling {
            self.ending.ceiling = self.ending.wall;
        }
        true
    }
}
