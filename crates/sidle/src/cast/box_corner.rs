//! Which face stops a box that meets a corner exactly.
//!
//! It has met two. One of them may be buried in a wall, as at a seam between shapes, and one may
//! lead into a gap that the box just fits.

use glam::DVec2;

use super::{Candidate, Caster, Impact};
use crate::geometry::{EdgeBuffer, Face, Ray};

/// How far, in slops, to look ahead to learn whether a way is open.
pub(crate) const LOOK_AHEAD: f64 = 8.0;

/// A gap of exactly the body's width counts this many times its speed, so the body turns into it
/// when pressed at it by more than 27 degrees. A circle starts to fall in at about the same angle.
const GAP_PULL: f64 = 2.0;

impl<'a> Caster<'a> {
    /// The impact that really stands in the way of a body that has arrived along `arrival`.
    /// `came_along` is the normal of the surface that it was sliding on, or zero.
    #[inline(always)]
    pub fn exposed(&mut self, impact: Impact, arrival: Ray, came_along: DVec2) -> Impact {
        if !self.is_at_sharp_corner(&self[impact], arrival.origin) {
            return impact;
        }
        let chosen = self.better_face(impact, arrival, came_along);
        self.restore(impact, chosen)
    }

    /// The impact that a slide has run into, by its other face if that is the one with a way on.
    #[inline(always)]
    pub fn with_way_on(&mut self, impact: Impact, arrival: Ray, came_along: DVec2) -> Impact {
        if !self.is_at_sharp_corner(&self[impact], arrival.origin) {
            return impact;
        }
        let met = self[impact];
        let other = self.better_face(impact, arrival, came_along);
        let leads_on = other.line.normal != met.line.normal
            && other.collider.is(&met.collider)
            && self.pull_along(&other.line, &arrival, came_along).is_ok();
        self.restore(impact, if leads_on { other } else { met })
    }

    #[inline(always)]
    pub(super) fn is_at_sharp_corner(&self, met: &Candidate<'_>, position: DVec2) -> bool {
        self.extent.radius == 0.0 && {
            let Candidate { collider, line, .. } = met;
            let (at, near) = (line.along(position), self.tolerance.touching());
            (collider.radius == 0.0) & ((at - line.from <= near) | (line.to - at <= near))
        }
    }

    #[cold]
    fn better_face(&mut self, impact: Impact, arrival: Ray, came_along: DVec2) -> Candidate<'a> {
        let (met @ Candidate { collider, line: face, .. }, mut buffer) =
            (self[impact], EdgeBuffer::new());
        let sum = collider.sum(&self.extent, &mut buffer);
        let (sides, at) = (sum.sides(), face.along(arrival.origin));
        let side = sum.faces().position(|other| other.normal == face.normal).unwrap_or(0);
        let turn = if at - face.from < face.to - at { sides - 1 } else { 1 };
        let other = sum.face((side + turn) % sides);
        let is_open = collider.facing().is_some()
            && !self.is_exposed(&collider, arrival.origin, other.normal);
        if arrival.direction.dot(other.normal) >= 0.0 || is_open {
            return met;
        }
        let on_other = Candidate { line: other, ..met };
        // Only a face that the motion follows away from the corner is a way on.
        let leads_on = |face: &Face| face.slide(&arrival).room > self.tolerance.touching();
        match (leads_on(&face), leads_on(&other)) {
            (true, true) => {}
            (false, true) => return on_other,
            (_, false) => return met,
        }
        let first = self.pull_along(&face, &arrival, came_along);
        match [first, self.pull_along(&other, &arrival, came_along)] {
            [Ok(first), Ok(second)] if second > first => on_other,
            [Ok(_), _] => met,
            [Err(_), Ok(_)] => on_other,
            [Err(first), Err(second)] => {
                let opposes = |it: &Candidate<'_>| -arrival.direction.dot(it.line.normal);
                if opposes(&second) > opposes(&first) { second } else { first }
            }
        }
    }

    /// How strongly the motion leads along `face`, or what blocks that way.
    #[expect(clippy::result_large_err, reason = "a box would allocate during a move")]
    fn pull_along(
        &mut self,
        face: &Face,
        arrival: &Ray,
        came_along: DVec2,
    ) -> Result<f64, Candidate<'a>> {
        let slide = face.slide(arrival);
        let (here, look) = (arrival.origin, LOOK_AHEAD * self.tolerance.slop);
        if let Some(impact) = self.cast(&Ray { origin: here, direction: slide.direction }, look) {
            return Err(self[impact]);
        }
        let mut is_blocked =
            |origin, direction| self.cast(&Ray { origin, direction }, look).is_some();
        if came_along == face.normal || !is_blocked(here + slide.direction * look, face.normal) {
            return Ok(slide.speed);
        }
        // Where two exact gaps meet, a side turning beats the corridor that the body came along.
        let is_turning = is_blocked(here, -slide.direction);
        Ok(slide.speed * GAP_PULL * if is_turning { GAP_PULL } else { 1.0 })
    }
}
