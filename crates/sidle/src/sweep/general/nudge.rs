//! Easing a body sideways into an opening that it just missed.

use glam::DVec2;

use super::Mover;
use super::slide::Leg;
use crate::cast::{Candidate, Impact, LOOK_AHEAD};
use crate::geometry::{Face, Ray};
use crate::sweep::NUDGE_COSINE;

impl Mover<'_, '_, '_> {
    /// Moves sideways towards an opening within `limit`, if the body walks nearly head-on at the
    /// face that it has met. If not, gives the impact back.
    #[inline(never)]
    pub(super) fn nudge(&mut self, impact: Impact, limit: f64) -> Result<Leg, Impact> {
        let met @ Candidate { collider, line: face, .. } = self.caster[impact];
        if -self.heading.dot(face.normal) < NUDGE_COSINE {
            return Err(impact);
        }
        let (tangent, at, radius) =
            (face.normal.perp(), face.along(self.position), self.caster.extent.radius);
        let mut ways = [(face.to - at + radius, tangent), (at - face.from + radius, -tangent)];
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let way = ways.into_iter().find(|&(distance, direction)| {
            // A one-way edge has no side to slide down, so the motion would bring the body back.
            let would_return = collider.facing().is_some() && self.heading.dot(direction) < 0.0;
            distance > 0.0
                && distance <= limit
                && !would_return
                && self.opens(&face, direction, distance)
        });
        let Some((distance, direction)) = way else { return Err(self.caster.restore(impact, met)) };
        let step = distance.min(self.left);
        self.go_to(self.position + direction * step, step);
        // A round body is carried on past the end of the face.
        let gap = collider.separation(&self.caster.extent, self.position).distance;
        let normal = if gap > self.caster.tolerance.slop { DVec2::ZERO } else { face.normal };
        self.normals = [normal, DVec2::ZERO];
        Ok(if step < distance { Leg::Spent } else { Leg::Released })
    }

    /// Whether the body can go `distance` along the face and then on past it.
    fn opens(&mut self, face: &Face, direction: DVec2, distance: f64) -> bool {
        self.caster.holds_slide = false;
        let sideways = Ray { origin: self.position, direction };
        let onwards = Ray { origin: sideways.at(distance), direction: -face.normal };
        let (slop, radius) = (self.caster.tolerance.slop, self.caster.extent.radius);
        // In a doorway that it just fits, the body ends in touch with the far post.
        let way = self.caster.cast(&sideways, distance).map_or(distance, |it| it.distance);
        way >= distance - 0.5 * slop
            && self.caster.cast(&onwards, radius + LOOK_AHEAD * slop).is_none()
    }
}
