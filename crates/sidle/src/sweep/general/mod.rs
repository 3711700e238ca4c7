//! The general route: one move of any body and length among any obstacles, from freeing the body to
//! rounding its end to `f32`.

mod escape;
mod idling;
mod nudge;
mod slide;

use glam::{DMat2, DVec2};

use super::{Response, Sweep};
use crate::cast::{Caster, Collider, Impact};
use crate::geometry::{Ray, Tolerance, f32_step, is_along_axis};
use crate::limits::is_within_limits;
use crate::{Mark, Material, Move, ObstacleId, Outcome, Probe, Status};
pub(crate) use idling::Idling;

/// Bounces in one move. A move long enough for more ends at the last.
const MAX_BOUNCES: u32 = 1024;

/// Two contacts with one obstacle are the same if their normals are this close, as a cosine.
const SAME_CONTACT: f64 = 0.9999;

/// How far, in slops, a body is lifted out of a graze. With rounding, that is within the tolerance.
const LONGEST_LIFT: f64 = 1.2;

/// A body on its way.
pub(crate) struct Mover<'a, 'm, 'listener> {
    pub caster: &'m mut Caster<'a>,
    probe: &'m mut Probe<'listener>,
    /// Whether anyone listens to the probe.
    pub is_heard: bool,
    /// Whether it can be put back on a surface that rounding has sunk it into. One that began
    /// deeper than the slop has been lifted as far as it may be.
    may_lift: bool,
    pub position: DVec2,
    /// The unit direction of the motion asked for.
    heading: DVec2,
    /// How much of the motion's length is not spent yet. Sliding spends more than it covers.
    left: f64,
    /// The surfaces that the body is against, the latest first; zero where there is none.
    normals: [DVec2; 2],
    /// The last two contacts reported, since a slide can meet one surface many times.
    reported: [Option<(ObstacleId, DVec2)>; 2],
}

#[inline(never)]
pub(super) fn resolve(sweep: &Sweep, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
    travel(
        request,
        sweep.reach,
        probe,
        #[inline(always)]
        |mover, status| mover.run(sweep, request.motion().as_dvec2(), status),
    )
}

/// Frees the body within `reach`, lets `run` move it, and sees that its end survives rounding.
#[inline(always)]
pub(crate) fn travel(
    request: &Move<'_>,
    reach: Option<f32>,
    probe: &mut Probe<'_>,
    run: impl FnOnce(&mut Mover<'_, '_, '_>, Status) -> Outcome,
) -> Outcome {
    if is_larger_than_the_map(request) {
        return Outcome::new(request.position(), Status::Embedded);
    }
    let (start, motion) = (request.position().as_dvec2(), request.motion().as_dvec2());
    let (ray, length) = Ray::along(start, motion);
    let mut caster = request.caster_at(request.position());
    let usual = caster.tolerance;
    caster.start(start, motion, length);
    probe.mark("searched area", || Mark::Area(caster.searched()));

    let mut mover = Mover {
        caster: &mut caster,
        is_heard: probe.is_on(),
        may_lift: true,
        probe,
        position: start,
        heading: ray.direction,
        left: length,
        normals: [DVec2::ZERO; 2],
        reported: [None; 2],
    };
    let mut status = Status::Clear;
    if mover.caster.may_overlap(start) {
        status = mover.leave_overlap(reach, request);
        if status == Status::Embedded {
            return Outcome::new(request.position(), status);
        }
    }
    let outcome = run(&mut mover, status);
    // A graze that was within the slop where the move began may be too deep for where it ends.
    if request.world.tolerance_at(outcome.position().as_dvec2()).slop < caster.tolerance.slop {
        return settle(request, outcome, usual, caster.tolerance);
    }
    if !is_within_limits(outcome.position()) {
        return Outcome::new(request.position(), Status::Rejected);
    }
    outcome
}

/// Such a body fits nowhere, which a search would find out only after reading every tile.
#[inline]
fn is_larger_than_the_map(request: &Move<'_>) -> bool {
    let grid = &request.world.grid;
    let room = (grid.size + 1).as_vec2() * grid.tile_size;
    request.shape().size().cmpgt(room).any()
        && !grid.is_open
        && Material::SOLID.blocks(request.body.mask())
        && !request.ignored().contains(&ObstacleId::Outside)
}

/// Lifts the end of a move out of a graze, or calls the move off if there is no room to.
#[cold]
fn settle(request: &Move<'_>, outcome: Outcome, at_start: Tolerance, used: Tolerance) -> Outcome {
    let (mut caster, end) = (request.caster_at(outcome.position()), outcome.position().as_dvec2());
    caster.one_way_depth = used.touching();
    caster.disregard_neighbours_at(request.position().as_dvec2());
    if caster.overlap(end, end).is_none_or(|(_, depth)| depth <= caster.tolerance.touching()) {
        return outcome;
    }
    // A body that has come some way backs out of a pinch, and not all the way to its start.
    let come = end.distance(request.position().as_dvec2());
    let (near, back) =
        (4.0 * at_start.touching(), caster.extent.reach().max_element().min(0.5 * come));
    match escape::nearest_free(&mut caster, end, near.max(back)) {
        Some(free) if free.distance(end) > near => Outcome::new(free.as_vec2(), outcome.status()),
        Some(free) => outcome.with_position(free.as_vec2()),
        None if outcome.status() == Status::Freed => {
            Outcome::new(request.position(), Status::Embedded)
        }
        None => Outcome::cancelled(request.position()),
    }
}

impl Mover<'_, '_, '_> {
    #[inline(always)]
    fn ray(&self) -> Ray {
        Ray { origin: self.position, direction: self.heading }
    }

    /// Makes sure that the body is no deeper in anything than the slop, unless it is embedded.
    #[cold]
    fn leave_overlap(&mut self, reach: Option<f32>, request: &Move<'_>) -> Status {
        let (start, tolerance) = (self.position, self.caster.tolerance);
        let Some((deepest, depth)) = self.caster.overlap(start, start) else {
            return Status::Clear;
        };
        self.caster.holds_slide = false;
        if depth <= tolerance.touching() {
            // Only rounding put it there, so it is no news, and no reason to go far.
            if self.left > 0.0 {
                let reach = tolerance.touching() - tolerance.slop;
                match escape::nearest_free(self.caster, start, reach) {
                    Some(free) => {
                        self.position +=
                            (free - start).clamp_length_max(LONGEST_LIFT * tolerance.slop);
                    }
                    None => self.caster.tolerance.slop = depth + tolerance.negligible(),
                }
                self.may_lift = false;
            }
            return Status::Clear;
        }
        let usual_reach = request.shape().size().max_element() + request.tile_size().max_element();
        let reach = reach.unwrap_or(usual_reach).into();
        let free = escape::nearest_free(self.caster, start, reach).or_else(|| {
            // Squeezed between another body and a wall: the wall wins.
            let has_neighbours = self.caster.disregard_neighbours_at(start);
            has_neighbours.then(|| escape::nearest_free(self.caster, start, reach)).flatten()
        });
        let Some(free) = free else { return Status::Embedded };
        self.position = free;
        if let Some(normal) = (free - start).try_normalize() {
            self.probe.contact(|| self.caster.contact(&deepest, free, normal));
        }
        self.probe.mark("way out", || Mark::Arrow(start.as_vec2(), free.as_vec2()));
        self.probe.waypoint(free.as_vec2());
        Status::Freed
    }

    #[inline(always)]
    fn run(&mut self, sweep: &Sweep, motion: DVec2, status: Status) -> Outcome {
        let start = self.position;
        let Some(impact) = self.advance() else {
            return Outcome::new((start + motion).as_vec2(), status);
        };
        let status = if status == Status::Clear { Status::Blocked } else { status };
        match sweep.response {
            Response::Slide => {
                let is_at_rest = self.slide(impact, sweep.nudge.into());
                if is_at_rest && self.was_resting_at(start) {
                    self.position = start;
                }
            }
            Response::Stop => {
                self.touch(impact);
            }
            Response::Bounce(restitution) => {
                let turn = self.bounce(impact, restitution.into());
                return Outcome::new(self.position.as_vec2(), status)
                    .with_transform(turn.as_mat2());
            }
        }
        Outcome::new(self.position.as_vec2(), status)
            .with_surfaces(self.normals.map(|n| n.as_vec2()))
    }

    /// Whether the body was already as close to the slope that now holds it as an `f32` can be.
    /// Moving it again would only shuffle it, and in a sharp wedge by many steps at a time.
    #[inline]
    fn was_resting_at(&self, start: DVec2) -> bool {
        let close =
            -self.caster.tolerance.touching()..=f32_step(start.abs().max_element() as f32).into();
        let is_wedged = self.normals[1] != DVec2::ZERO;
        !self.normals.into_iter().all(is_along_axis)
            && (is_wedged || start.distance(self.position) < self.caster.tolerance.slop)
            && self.normals.iter().all(|normal| close.contains(&normal.dot(start - self.position)))
    }

    /// Goes straight ahead, to the end of the motion or to what blocks it.
    #[inline(always)]
    fn advance(&mut self) -> Option<Impact> {
        let ray = self.ray();
        let impact =
            self.caster.cast_on_slide(ray, self.left).filter(|impact| impact.is_within(self.left));
        let distance = impact.map_or(self.left, |impact| impact.distance);
        if distance > self.caster.tolerance.slop {
            self.normals = [DVec2::ZERO; 2];
        }
        self.go_to(ray.at(distance), distance);
        Some(self.caster.exposed(impact?, self.ray(), self.normals[0]))
    }

    /// [`advance`](Self::advance), out of line.
    #[inline(never)]
    fn advance_again(&mut self) -> Option<Impact> {
        self.advance()
    }

    #[inline(always)]
    pub fn go_to(&mut self, position: DVec2, spent: f64) {
        if self.is_heard {
            self.report_leg(position);
        }
        self.position = position;
        self.left -= spent;
    }

    #[cold]
    fn report_leg(&mut self, end: DVec2) {
        if end != self.position {
            self.probe.mark("path", || Mark::Arrow(self.position.as_vec2(), end.as_vec2()));
            self.probe.waypoint(end.as_vec2());
        }
    }

    /// Notes that the body is against what it met, and returns the normal there.
    #[inline(always)]
    fn touch(&mut self, impact: Impact) -> DVec2 {
        let normal = self.caster[impact].line.normal;
        if normal != self.normals[0] {
            self.normals = [normal, self.normals[0]];
        }
        if self.is_heard {
            self.report_contact(self.caster[impact].collider, self.position, normal);
        }
        normal
    }

    #[cold]
    pub fn report_contact(&mut self, collider: Collider<'_>, position: DVec2, normal: DVec2) {
        let contact = self.caster.contact(&collider, position, normal);
        let is_known = |&(known, facing): &(ObstacleId, DVec2)| {
            known == contact.obstacle && facing.dot(normal) > SAME_CONTACT
        };
        if !self.reported.iter().flatten().any(is_known) {
            self.reported = [Some((contact.obstacle, normal)), self.reported[0]];
            self.probe.report_contact(contact, self.caster.extent.reach().min_element() as f32);
        }
    }

    /// Bounces until the motion is spent. Returns what that does to a velocity.
    #[inline(never)]
    fn bounce(&mut self, first: Impact, restitution: f64) -> DMat2 {
        let (mut impact, mut turn) = (first, DMat2::IDENTITY);
        self.caster.holds_slide = false;
        for _ in 0..MAX_BOUNCES {
            self.reported = [None; 2];
            let normal = self.touch(impact);
            let kick = normal * (1.0 + restitution);
            let reflection = DMat2::IDENTITY - DMat2::from_cols(kick * normal.x, kick * normal.y);
            turn = reflection * turn;
            let (heading, speed) = (reflection * self.heading).normalize_and_length();
            (self.heading, self.left) = (heading, self.left * speed);
            if self.left <= self.caster.tolerance.negligible() {
                break;
            }
            let Some(next) = self.advance_again() else { break };
            impact = next;
        }
        turn
    }
}
