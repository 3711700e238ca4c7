//! One move of any length among any obstacles, from freeing the body to rounding its end to `f32`.

use glam::{DMat2, DVec2};

use super::slide::is_along_axis;
use super::surroundings::{Block, Solid};
use super::tolerance::f32_step;
use super::{Response, Surroundings, Sweep, Tolerance, escape};
use crate::geometry::{Extent, Ray};
use crate::limits::MAX_COORDINATE;
use crate::{Contact, Mark, Material, Move, ObstacleId, Outcome, Probe, Status};

/// Bounces in one move. A move long enough for more ends at the last.
const MAX_BOUNCES: u32 = 1024;

/// A body on its way.
pub(super) struct Travel<'a, 'p, 'listener> {
    pub around: &'p mut Surroundings<'a>,
    pub probe: &'p mut Probe<'listener>,
    pub position: DVec2,
    /// The unit direction of the motion asked for.
    pub heading: DVec2,
    /// How much of the motion's length is not spent yet. Sliding spends more than it covers.
    pub left: f64,
    /// The surfaces that the body is against, the latest first; zero where there is none.
    pub normals: [DVec2; 2],
    /// The last two contacts reported, since a slide can meet one surface many times.
    reported: [Option<(ObstacleId, DVec2)>; 2],
}

#[inline(never)]
pub(super) fn any_move(sweep: &Sweep, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
    let (start, motion) = (request.position().as_dvec2(), request.motion().as_dvec2());
    if is_larger_than_the_map(request) {
        return Outcome::new(request.position(), Status::Embedded);
    }
    let mut around = surroundings(request, start);
    let mut travel = Travel::new(&mut around, probe, start, motion);
    travel.around.cover_start(&travel.ray(), travel.left);
    travel.probe.mark("searched area", || Mark::Area(travel.around.searched()));

    let usual = travel.around.tolerance;

    let Some(status) = travel.leave_overlap(sweep, request) else {
        return Outcome::new(request.position(), Status::Embedded);
    };
    let outcome = travel.run(sweep, motion, status);
    let end = outcome.position().as_dvec2();
    if end.abs().max_element() > MAX_COORDINATE.into() {
        return Outcome::new(request.position(), Status::Rejected);
    }
    // A graze that was within the slop where the move began may be too deep for where it ends.
    let at_end = Tolerance::at(request.world, end);
    if at_end.slop < travel.around.tolerance.slop {
        return settle(request, outcome, usual);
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
}

/// The first thing that a straight move meets, and how far along that is.
pub(crate) fn first_contact(
    mut around: Surroundings<'_>,
    start: DVec2,
    motion: DVec2,
) -> Option<(Contact, f64)> {
    let mut probe = Probe::off();
    let mut travel = Travel::new(&mut around, &mut probe, start, motion);
    let block = match travel.around.deepest(start) {
        Some((solid, depth)) if depth > travel.around.tolerance.touching() => {
            let normal = solid.separation(&travel.around.extent, start).normal;
            let point = solid.obstacle.nearest_point(start.as_vec2());
            return Some((Contact::new(solid.obstacle.id(), point, normal.as_vec2()), 0.0));
        }
        _ if travel.left == 0.0 => return None,
        _ => travel.advance()?,
    };
    let normal = block.hit.feature.normal_at(travel.position);
    Some((
        travel.around.contact(&block.solid, travel.position, normal),
        travel.position.distance(start),
    ))
}

#[inline(always)]
fn surroundings<'a>(request: &Move<'a>, at: DVec2) -> Surroundings<'a> {
    let tolerance = Tolerance::at(request.world, at);
    let extent = tolerance.thick_enough(Extent::of(request.shape()));
    Surroundings::new(request.world, extent, tolerance, request.body.mask(), request.neighbours())
}

/// Lifts the end of a move out of a graze, or calls the move off if there is no room to.
#[cold]
fn settle(request: &Move<'_>, outcome: Outcome, at_start: Tolerance) -> Outcome {
    let end = outcome.position().as_dvec2();
    let mut around = surroundings(request, end);
    around.disregard_neighbours_at(request.position().as_dvec2());
    if around.depth(end) <= around.tolerance.touching() {
        return outcome;
    }
    match escape::nearest_free(&mut around, end, 4.0 * at_start.touching()) {
        Some(free) => outcome.with_position(free.as_vec2()),
        None => Outcome::cancelled(request.position()),
    }
}

impl<'a, 'p, 'listener> Travel<'a, 'p, 'listener> {
    #[inline(always)]
    fn new(
        around: &'p mut Surroundings<'a>,
        probe: &'p mut Probe<'listener>,
        position: DVec2,
        motion: DVec2,
    ) -> Self {
        let left = motion.length();
        let heading = if left > 0.0 { motion / left } else { DVec2::X };
        Self {
            around,
            probe,
            position,
            heading,
            left,
            normals: [DVec2::ZERO; 2],
            reported: [None; 2],
        }
    }

    #[inline]
    pub fn ray(&self) -> Ray {
        Ray { origin: self.position, direction: self.heading }
    }

    /// Makes sure that the body is no deeper in anything than the slop. `None` if it cannot.
    #[inline]
    fn leave_overlap(&mut self, sweep: &Sweep, request: &Move<'_>) -> Option<Status> {
        let depth = self.around.depth(self.position);
        if depth <= self.around.tolerance.slop {
            return Some(Status::Clear);
        }
        self.leave_deep_overlap(sweep, request, depth)
    }

    #[cold]
    fn leave_deep_overlap(
        &mut self,
        sweep: &Sweep,
        request: &Move<'_>,
        depth: f64,
    ) -> Option<Status> {
        let (start, tolerance) = (self.position, self.around.tolerance);
        if depth <= tolerance.touching() {
            // Only rounding put it there, so it is no news, and no reason to go far.
            if self.left > 0.0 {
                match escape::nearest_free(
                    self.around,
                    start,
                    tolerance.touching() - tolerance.slop,
                ) {
                    Some(free) => self.position = free,
                    None => self.around.tolerance.slop = depth + tolerance.negligible(),
                }
            }
            return Some(Status::Clear);
        }
        let usual_reach = request.shape().size().max_element() + request.tile_size().max_element();
        let reach = sweep.reach.unwrap_or(usual_reach).into();
        let (deepest, _) = self.around.deepest(start)?;
        let free = escape::nearest_free(self.around, start, reach).or_else(|| {
            // Squeezed between another body and a wall: the wall wins.
            let has_neighbours = self.around.disregard_neighbours_at(start);
            has_neighbours.then(|| escape::nearest_free(self.around, start, reach)).flatten()
        })?;
        self.position = free;
        if let Some(normal) = (free - start).try_normalize() {
            self.probe.contact(|| self.around.contact(&deepest, free, normal));
        }
        self.probe.mark("way out", || Mark::Arrow(start.as_vec2(), free.as_vec2()));
        self.probe.waypoint(free.as_vec2());
        Some(Status::Freed)
    }

    #[inline]
    fn run(&mut self, sweep: &Sweep, motion: DVec2, status: Status) -> Outcome {
        let start = self.position;
        let block = if self.left > 0.0 { self.advance() } else { None };
        let Some(block) = block else {
            return Outcome::new((start + motion).as_vec2(), status);
        };
        let status = if status == Status::Clear { Status::Blocked } else { status };
        match sweep.response {
            Response::Slide => {
                let is_at_rest = self.slide(block, sweep.nudge.into());
                if is_at_rest && self.was_resting_at(start) {
                    self.position = start;
                }
            }
            Response::Stop => {
                self.touch(&block);
            }
            Response::Bounce(restitution) => {
                let turn = self.bounce(block, restitution.into());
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
            -self.around.tolerance.touching()..=f32_step(start.abs().max_element() as f32).into();
        let is_wedged = self.normals[1] != DVec2::ZERO;
        !self.normals.into_iter().all(is_along_axis)
            && (is_wedged || start.distance(self.position) < self.around.tolerance.slop)
            && self.normals.iter().all(|normal| close.contains(&normal.dot(start - self.position)))
    }

    /// Goes straight ahead, to the end of the motion or to what blocks it.
    #[inline]
    pub fn advance(&mut self) -> Option<Block<'a>> {
        let ray = self.ray();
        // Ending just in touch is not being blocked.
        let block = self
            .around
            .cast(&ray, self.left)
            .filter(|b| b.hit.distance < self.left * (1.0 - 1e-12));
        let distance = block.as_ref().map_or(self.left, |block| block.hit.distance);
        if distance > self.around.tolerance.slop {
            self.normals = [DVec2::ZERO; 2];
        }
        self.go_to(ray.at(distance), distance);
        block.map(|block| self.exposed(block))
    }

    #[inline]
    pub fn go_to(&mut self, position: DVec2, spent: f64) {
        if self.probe.is_on() && position != self.position {
            self.probe.mark("path", || Mark::Arrow(self.position.as_vec2(), position.as_vec2()));
            self.probe.waypoint(position.as_vec2());
        }
        self.position = position;
        self.left -= spent;
    }

    /// Notes that the body is against `block`, and returns the normal there.
    #[inline]
    pub fn touch(&mut self, block: &Block<'_>) -> DVec2 {
        let normal = block.hit.feature.normal_at(self.position);

        if normal != self.normals[0] {
            self.normals = [normal, self.normals[0]];
        }
        if self.probe.is_on() {
            self.report(&block.solid, normal);
        }
        normal
    }

    #[cold]
    fn report(&mut self, solid: &Solid<'_>, normal: DVec2) {
        let id = solid.obstacle.id();
        let is_known =
            |&(known, facing): &(ObstacleId, DVec2)| known == id && facing.dot(normal) > 0.9999;
        if !self.reported.iter().flatten().any(is_known) {
            self.reported = [Some((id, normal)), self.reported[0]];
            let contact = self.around.contact(solid, self.position, normal);
            self.probe.report_contact(contact, self.around.extent.reach().min_element() as f32);
        }
    }

    /// Bounces until the motion is spent. Returns what that does to a velocity.
    fn bounce(&mut self, first: Block<'a>, restitution: f64) -> DMat2 {
        let (mut block, mut turn) = (first, DMat2::IDENTITY);
        for _ in 0..MAX_BOUNCES {
            self.reported = [None; 2];
            let normal = self.touch(&block);
            let kick = normal * (1.0 + restitution);
            let reflection = DMat2::IDENTITY - DMat2::from_cols(kick * normal.x, kick * normal.y);
            turn = reflection * turn;
            let (heading, speed) = (reflection * self.heading).normalize_and_length();
            (self.heading, self.left) = (heading, self.left * speed);
            if self.left <= self.around.tolerance.negligible() {
                break;
            }
            let Some(next) = self.advance() else { break };
            block = next;
        }
        turn
    }
}
