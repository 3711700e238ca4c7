//! Sliding: following one surface after another until the motion is spent or the body is wedged.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Idling, LONGEST_LIFT, Mover};
use crate::cast::{Candidate, Collider, Impact};
use crate::geometry::{Arc, Corner, Face, HEAD_ON, Ray, is_along_axis, max, min};

/// Two normals this close, as a cosine, differ only by the rounding of `f64`.
const SAME_NORMAL: f64 = 1.0 - 1e-14;

/// Why the body stopped following a surface.
pub(super) enum Leg {
    /// The motion is used up.
    Spent,
    /// The surface ended, or turned away from the motion.
    Released,
    /// Another surface is in the way.
    Met(Impact),
    /// The motion has no part along the surface.
    HeadOn,
}

impl Mover<'_, '_, '_> {
    /// Slides on from a first impact. Returns whether the body came to rest with motion to spare.
    #[inline(always)]
    pub(super) fn slide(&mut self, first: Impact, nudge: f64) -> bool {
        let mut impact = first;
        // The normals of the surfaces that have been tried from this very place.
        let mut tried = SmallVec::<[DVec2; 4]>::new();
        let (mut idling, mut is_stuck) = (Idling::at(self.position), false);
        loop {
            let from = self.position;
            let normal = self.touch(impact);
            if is_stuck | (self.heading.dot(normal) >= 0.0)
                || tried.iter().any(|it| it.dot(normal) > SAME_NORMAL)
            {
                return true;
            }
            let leg = match &self.caster[impact].corner {
                None => self.follow_face(impact, nudge),
                Some(_) => self.follow_corner(impact),
            };
            impact = match leg {
                Leg::Spent => return false,
                Leg::HeadOn => return true,
                Leg::Met(next) => {
                    if self.has_moved_from(from) {
                        tried.clear();
                    }
                    tried.push(self.normals[0]);
                    self.caster.with_way_on(next, self.ray(), self.normals[0])
                }
                Leg::Released => {
                    tried.clear();
                    let Some(next) = self.advance_again() else { return false };
                    next
                }
            };
            is_stuck = idling.is_stuck(self.position, self.caster.tolerance);
        }
    }

    #[inline(always)]
    fn has_moved_from(&self, from: DVec2) -> bool {
        let moved = (self.position - from).abs();
        max(moved.x, moved.y) > self.caster.tolerance.negligible()
    }

    /// Goes to where a leg ends, against a surface with this normal.
    #[inline(always)]
    fn slide_to(&mut self, end: DVec2, spent: f64, normal: DVec2) {
        let from = self.position;
        self.go_to(end, spent);
        if self.has_moved_from(from) {
            self.normals = [normal, DVec2::ZERO];
        }
    }

    #[inline(always)]
    fn follow_face(&mut self, mut impact: Impact, nudge: f64) -> Leg {
        if nudge > 0.0 {
            match self.nudge(impact, nudge) {
                Ok(leg) => return leg,
                Err(same) => impact = same,
            }
        }
        let (face, heard) =
            (self.caster[impact].line, self.is_heard.then(|| self.caster[impact].collider));
        let (slide, tolerance) = (face.slide(&self.ray()), self.caster.tolerance);
        // A one-way face catches a body that is just off its end, which then has to get clear.
        let is_one_way = self.caster[impact].collider.facing().is_some();
        let least = if is_one_way { tolerance.touching() } else { 4.0 * tolerance.negligible() };
        let origin = self.lifted(face.normal, face.height(self.position));
        if slide.speed < HEAD_ON {
            self.slide_to(origin, 0.0, face.normal);
            return Leg::HeadOn;
        }
        let (ray, wanted) = (Ray { origin, direction: slide.direction }, self.left * slide.speed);
        let room = if slide.room < wanted {
            self.caster.room_along(&face, origin, &slide)
        } else {
            slide.room
        };
        let length = min(wanted, max(room, least));
        let (distance, leg) = match self.caster.cast_on_slide(ray, length) {
            Some(next) if next.distance <= tolerance.negligible() => return Leg::Met(next),
            // A face can end just where another wall begins, as at the mouth of a gap that the body
            // fits exactly. The two then make no wedge.
            Some(next) if room - next.distance <= tolerance.touching() => {
                (next.distance, Leg::Released)
            }
            Some(next) => (next.distance, Leg::Met(next)),
            None if length == wanted => (length, Leg::Spent),
            None => (length, Leg::Released),
        };
        if let Some(collider) = heard {
            self.report_tiles_along(collider, ray, distance, face.normal);
        }
        self.slide_to(ray.at(distance), distance / slide.speed, face.normal);
        // It has gone off the end.
        if distance > room + tolerance.slop {
            self.normals = [DVec2::ZERO; 2];
        }
        leg
    }

    /// A collider may be many tiles, and a listener is told of each that the body slides along.
    #[cold]
    fn report_tiles_along(&mut self, collider: Collider<'_>, ray: Ray, length: f64, normal: DVec2) {
        let world = self.caster.world;
        let cells = [0.0, length].map(|distance| collider.cell_nearest(world, ray.at(distance)));
        let [Some(mut cell), Some(last)] = cells else { return };
        while cell != last {
            cell += (last - cell).signum();
            let centre = world.cell_bounds(cell).centre().as_dvec2();
            let distance = (centre - ray.origin).dot(ray.direction).min(length);
            self.report_contact(collider, ray.at(distance), normal);
        }
    }

    #[inline(never)]
    fn follow_corner(&mut self, impact: Impact) -> Leg {
        let Candidate { collider, line: Face { normal, .. }, corner: Some(corner) } =
            self.caster[impact]
        else {
            return Leg::Released;
        };
        let (from, distance) = (self.position, (self.position - corner.centre).dot(normal));
        let lifted = self.lifted(normal, distance - corner.radius);
        let corner = Corner { radius: (lifted - corner.centre).dot(normal), ..corner };
        let Some(arc) = Arc::round(&corner, normal, self.heading, self.caster.tolerance) else {
            return Leg::HeadOn;
        };
        let reach = arc.reach(self.left);
        let (mut end, mut leg) =
            if reach <= arc.to { (reach, Leg::Spent) } else { (arc.to, Leg::Released) };
        let mut normals = [normal, arc.normal(end)];
        let ends = normals.map(|normal| arc.centre + normal * arc.radius);
        if let Some(next) = self.caster.cast_arc(&collider, &arc, end, ends)
            && next.distance < reach
        {
            if (next.distance - arc.from) * arc.radius <= self.caster.tolerance.negligible() {
                return Leg::Met(next);
            }
            (end, leg, normals[1]) = (next.distance, Leg::Met(next), arc.normal(next.distance));
        }
        if self.is_heard {
            arc.pieces(end).for_each(|point| self.go_to(point, 0.0));
        }
        self.position = arc.centre + normals[1] * arc.radius;
        self.left = if end == reach { 0.0 } else { max(self.left - arc.cost(end), 0.0) };
        if self.has_moved_from(from) {
            self.normals = [normals[1], DVec2::ZERO];
        }
        leg
    }

    /// The body's position, put back on a surface that it is `height` above, if there is room.
    ///
    /// Rounding sinks a body a little on every step along a slope. Left to add up, that would reach
    /// the slop, and the next seam would catch it. Along an axis nothing adds up, so the check for
    /// room is saved until the body is well in.
    #[inline(always)]
    pub fn lifted(&mut self, normal: DVec2, height: f64) -> DVec2 {
        let (position, tolerance) = (self.position, self.caster.tolerance);
        if height >= -tolerance.negligible()
            || !self.may_lift
            || is_along_axis(normal) && height >= -0.25 * tolerance.slop
        {
            return position;
        }
        let lifted = position + normal * min(-height, LONGEST_LIFT * tolerance.slop);
        let is_clear = self.caster.holds_slide && !self.caster.may_overlap(lifted);
        if is_clear || self.caster.overlap(lifted, position).is_none() { lifted } else { position }
    }
}
