//! The general route: any move of any body, by turns on the [`ground`] and in the [`air`].
//!
//! As in `Sweep`, each obstacle is grown by the body's shape, and the body's centre follows those
//! outlines in straight legs. So the path does not depend on the frame rate.

mod air;
mod corner;
mod ground;
mod stairs;

use glam::DVec2;

use super::ending::{Ending, Touch};
use super::slope::{Kind, Slope};
use super::{NEAR_SLOPS, Platformer, is_lost, run_and_rise};
use crate::cast::Candidate;
use crate::geometry::{Face, Ray};
use crate::sweep::{Idling, Mover, travel};
use crate::{Move, Outcome, Probe, Status};
use air::Flight;
use ground::{Footing, Headway};

/// The longest straight leg round a corner, in radii. It strays 2% of a radius from the arc.
const CORNER_LEG: f64 = 0.2;

/// A body on its way under gravity.
struct Walker<'w, 'a, 'm, 'listener> {
    mover: &'w mut Mover<'a, 'm, 'listener>,
    settings: &'w Platformer,
    slope: Slope,
    up: DVec2,
    /// To the right, when up is the top of the screen.
    side: DVec2,
    step: f64,
    snap: f64,
    asked: DVec2,
    /// What is left of that motion, along `side` and along `up`.
    run: f64,
    rise: f64,
    /// The sign of the run that was asked for: 0 for none.
    way: f64,
    flight: Flight,
    /// The first surface that broke its fall.
    support: Option<Candidate<'a>>,
    idling: Idling,
    headway: Headway,
    ending: Ending,
}

#[inline(never)]
pub(super) fn resolve(settings: &Platformer, request: &Move<'_>, probe: &mut Probe<'_>) -> Ending {
    let run = request.motion().perp_dot(settings.up).abs();
    resolve_with_snap(settings, settings.snap_for(request, run), request, probe)
}

pub(super) fn resolve_with_snap(
    settings: &Platformer,
    snap: f32,
    request: &Move<'_>,
    probe: &mut Probe<'_>,
) -> Ending {
    let mut walked = None;
    // The walker starts the drop itself, once it has seen what the body stands on.
    let held = request.with_body(request.body.with_drop(false));
    let outcome = travel(&held, None, probe, |mover, status| {
        let (up, motion) = (settings.up.as_dvec2().normalize(), request.motion().as_dvec2());
        let (run, rise) = run_and_rise(motion, up);
        mover.caster.holds_slide = false;
        let mut walker = Walker {
            settings,
            slope: settings.slope,
            up,
            side: up.perp(),
            step: settings.step_for(request).into(),
            snap: snap.into(),
            asked: up.perp() * run + up * rise,
            run,
            rise,
            way: if run == 0.0 { 0.0 } else { run.signum() },
            flight: if rise > 0.0 { Flight::Rising } else { Flight::Falling },
            support: None,
            idling: Idling::at(mover.position),
            headway: Headway::NONE,
            ending: Ending::at(request.position(), status),
            mover,
        };
        if request.is_dropping() {
            walker.start_drop();
        }
        walker.go();
        Outcome::new(walked.insert(walker.ending).position, status)
    });
    let (position, status) = (outcome.position(), outcome.status());
    match walked {
        Some(ending) if !matches!(status, Status::Embedded | Status::Rejected) => {
            Ending { position, status, ..ending }
        }
        _ => Ending::at(position, status),
    }
}

impl<'a> Walker<'_, 'a, '_, '_> {
    fn go(&mut self) {
        let start = self.mover.position;
        let first = self.landing();
        if first.is_some() && is_lost(start, self.side * self.run) {
            self.run = 0.0;
        }
        let mut footing = first;
        let mut footing = loop {
            if let Some(standing) = footing.and_then(|footing| self.walk(footing)) {
                break Some(standing);
            }
            self.ending.has_left_ground |= footing.is_some();
            footing = self.fly();
            if footing.is_none() {
                break None;
            }
            self.ending.has_landed = true;
        };
        if first.is_some() && self.has_slipped_back(start) {
            (self.mover.position, footing) = (start, first);
        }
        if self.flight == Flight::Level {
            // Put down on it, a body that is held under a ceiling would bob.
            let touching = self.mover.caster.tolerance.touching();
            footing = self.on_trial(|walker| walker.footing(touching)).1;
        }
        let has_come_down = first.is_none()
            && self.ending.has_landed
            && self.mover.position.distance(start) > self.mover.caster.tolerance.touching();
        let has_stayed =
            !(has_come_down && footing.is_some()) && self.has_stayed(start, footing.as_ref());
        if has_stayed && self.asked.dot(self.up) < -self.near() {
            // Whatever keeps a body from falling is its ground.
            footing = footing.or(self.support.map(Footing::Wedge));
        }
        footing.inspect(|footing| self.report_footing(footing));
        if has_stayed {
            self.mover.position = self.resting_place(start);
        }
        self.ending.ground = footing.map(|footing| self.touch(footing.surface().line.normal));
        self.ending.is_ground_level = !matches!(footing, None | Some(Footing::Ground(_)));
        self.ending.position = self.mover.position.as_vec2();
    }

    /// Whether a walk has come to nothing, as on an outline that is only just too steep.
    fn has_slipped_back(&self, start: DVec2) -> bool {
        let progress = (self.mover.position - start).dot(self.side) * self.way;
        progress <= 0.0 && self.headway.has_ended()
    }

    /// Whether the body has only been shuffled by rounding, and is better left where it was.
    fn has_stayed(&self, start: DVec2, footing: Option<&Footing<'_>>) -> bool {
        let (run, end) = (self.asked.dot(self.side), self.mover.position.as_vec2().as_dvec2());
        let is_held = self.run != 0.0
            || footing.is_some() && is_lost(start, self.side * run)
            || (end - start).dot(self.asked) < 0.0 && (end - start).dot(self.side) * run <= 0.0
            || run.abs() > self.near()
            || self.ending.ceiling.is_some();
        // In a sharp V, a little to the side is a long way down.
        let normal = footing.map_or(self.up, |footing| footing.surface().line.normal);
        let (moved, touching) =
            (self.mover.position - start, self.mover.caster.tolerance.touching());
        // A wedge gives a little, and so does a rise that ends with hardly any headroom.
        let is_wedged = matches!(footing, Some(Footing::Wedge(_) | Footing::Foot(..)));
        let drop = match () {
            () if is_wedged => 2.0 * self.near(),
            () if self.ending.ceiling.is_some() => self.near(),
            () => touching,
        };
        is_held
            && moved.dot(self.side).abs() <= touching
            && (-drop..=touching).contains(&moved.dot(normal))
    }

    /// `start`, unless that is after a lift out of one graze that rounding turns into another.
    fn resting_place(&mut self, start: DVec2) -> DVec2 {
        let (before, rounded) = (self.ending.position.as_dvec2(), start.as_vec2().as_dvec2());
        let is_lifted = self.ending.status == Status::Clear && rounded != before;
        if is_lifted && self.mover.caster.overlap(rounded, before).is_some() {
            before
        } else {
            start
        }
    }

    /// Passes one-way platforms from here on, and sinks the body well into one that it stands on.
    fn start_drop(&mut self) {
        let footing = self.on_trial(Self::landing).1;
        self.mover.caster.start_drop(self.settings.up);
        let Some(platform) = footing.map(|it| *it.surface()) else { return };
        if !self.mover.caster.is_blocked_by(&platform.collider) {
            let fall = platform.line.normal.dot(self.side) / platform.line.normal.dot(self.up);
            let dive = if fall * self.run > 0.0 { fall } else { 0.0 };
            self.rise = self.rise.min(-2.0 * self.near()) - dive * self.run;
            self.ending.dive = dive as f32;
        }
    }

    #[inline]
    fn near(&self) -> f64 {
        NEAR_SLOPS * self.mover.caster.tolerance.slop
    }

    #[inline]
    fn motion(&self) -> DVec2 {
        self.side * self.run + self.up * self.rise
    }

    #[inline]
    fn kind(&self, surface: &Candidate<'_>) -> Kind {
        self.slope.kind(surface.line.normal.dot(self.up))
    }

    #[inline]
    fn touch(&self, normal: DVec2) -> Touch {
        Touch { position: self.mover.position.as_vec2(), normal: normal.as_vec2() }
    }

    #[inline]
    fn report(&mut self, surface: &Candidate<'_>) {
        if self.mover.is_heard {
            self.mover.report_contact(surface.collider, self.mover.position, surface.line.normal);
        }
    }

    #[inline]
    fn go_to(&mut self, position: DVec2) {
        self.mover.go_to(position, 0.0);
    }

    /// Takes this share out of what is left of the motion.
    #[inline]
    fn spend(&mut self, share: f64) {
        let left = (1.0 - share).max(0.0);
        (self.run, self.rise) = (self.run * left, self.rise * left);
    }

    /// Whether the last many legs have led nowhere.
    #[inline]
    fn is_stuck(&mut self) -> bool {
        self.idling.is_stuck(self.mover.position, self.mover.caster.tolerance)
    }

    /// Where `attempt` would take the body, and what it gives. The body stays, and no one is told.
    fn on_trial<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> (DVec2, T) {
        let (start, is_heard) = (self.mover.position, std::mem::take(&mut self.mover.is_heard));
        let found = attempt(self);
        self.mover.is_heard = is_heard;
        (std::mem::replace(&mut self.mover.position, start), found)
    }

    /// How far the body can go straight from `origin`, up to `length`, and what stops it.
    #[inline]
    fn cast(
        &mut self,
        origin: DVec2,
        direction: DVec2,
        length: f64,
    ) -> (f64, Option<Candidate<'a>>) {
        match self.mover.caster.cast(&Ray { origin, direction }, length) {
            Some(impact) => (impact.distance, Some(self.mover.caster[impact])),
            None => (length, None),
        }
    }

    /// Whether the body can go all of `length`, if only just.
    fn is_clear(&mut self, origin: DVec2, direction: DVec2, length: f64) -> bool {
        self.cast(origin, direction, length).0 >= length - 0.5 * self.mover.caster.tolerance.slop
    }

    /// The surface, or if it is a round corner within rounding of being flat, level or upright,
    /// that flat. A tangent there would run into the far side of a gap that the body just fits.
    fn squared_up(&self, surface: Candidate<'a>) -> Candidate<'a> {
        let Some(corner) = surface.corner else { return surface };
        let is_near = |flat: &DVec2| {
            let sag = corner.radius * (1.0 - surface.line.normal.dot(*flat));
            sag < 0.5 * self.mover.caster.tolerance.slop && corner.spans(*flat)
        };
        let flats = [self.up, self.side, -self.side, corner.before, corner.after];
        let nearness = |flat: &DVec2| surface.line.normal.dot(*flat);
        let nearest =
            flats.into_iter().filter(is_near).max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        let Some(normal) = nearest else { return surface };
        let line =
            Face { normal, offset: corner.centre.dot(normal) + corner.radius, ..surface.line };
        Candidate { line, ..surface }
    }

    /// How long a straight leg along a surface may be, if that is under `wanted`.
    fn room(&self, surface: &Candidate<'_>, direction: DVec2, wanted: f64) -> f64 {
        if let Some(corner) = surface.corner {
            return (CORNER_LEG * corner.radius).max(self.near());
        }
        let origin = self.mover.position;
        let slide = surface.line.slide(&Ray { origin, direction });
        match slide.room < wanted {
            true => self.mover.caster.room_along(&surface.line, origin, &slide).max(0.0),
            false => slide.room,
        }
    }

    /// Goes straight along a surface, for `length` or up to what is in the way.
    fn leg(
        &mut self,
        surface: &Candidate<'_>,
        direction: DVec2,
        length: f64,
    ) -> (f64, Option<Candidate<'a>>) {
        let origin =
            self.mover.lifted(surface.line.normal, surface.line.height(self.mover.position));
        let (distance, met) = self.cast(origin, direction, length);
        if distance > self.mover.caster.tolerance.negligible() {
            self.go_to(origin + direction * distance);
        }
        (distance, met)
    }
}
