//! The cast along an arc, for a body that slides round a corner.

use glam::DVec2;

use super::{Candidate, Caster, Collider, Impact};
use crate::geometry::{Arc, EdgeBuffer, Feature, Ray, TimeOfImpact, min};

/// An arc that heads into a surface at less than this angle, in radians, runs along it.
const TANGENT: f64 = 1e-6;

impl Caster<'_> {
    /// The first collider other than `own` that the arc touches on its way through `ends`, which are
    /// its points at its start and at u = `end`, and would go more than the slop into. The impact's
    /// distance is a value of u.
    #[inline(always)]
    pub fn cast_arc(
        &mut self,
        own: &Collider<'_>,
        arc: &Arc,
        end: f64,
        [from, to]: [DVec2; 2],
    ) -> Option<Impact> {
        // An arc of up to a quarter turn strays no further than this from its chord.
        let bulge = from.distance_squared(to) * (0.25 / arc.radius);
        self.cover(from, from.min(to) - bulge, from.max(to) + bulge);
        let is_clear = |Candidate { line, .. }: &Candidate<'_>| {
            min(line.height(from), line.height(to)) > bulge
        };

        let mut first: Option<(usize, TimeOfImpact)> = None;
        for index in 0..self.candidates.len() {
            let candidate = &mut self.candidates[index];
            if candidate.collider.is(own) || is_clear(candidate) {
                continue;
            }
            (candidate.line, candidate.corner) =
                (candidate.collider.separating_line(&self.extent, from), None);
            if is_clear(candidate) {
                continue;
            }
            if let Some((time, feature)) = self.time_on_arc(&self.candidates[index].collider, arc)
                && time.touch <= end
                && first.is_none_or(|(_, first)| time < first)
            {
                self.candidates[index].meet(feature, arc.point(time.touch));
                first = Some((index, time));
            }
        }
        first.map(|(index, time)| Impact { index, distance: time.touch })
    }

    #[inline(never)]
    fn time_on_arc(&self, collider: &Collider<'_>, arc: &Arc) -> Option<(TimeOfImpact, Feature)> {
        let (slop, noise) = (self.tolerance.slop, self.tolerance.negligible());
        let mut buffer = EdgeBuffer::new();
        let sum = collider.sum(&self.extent, &mut buffer);
        let from_centre = sum.separation(arc.centre).distance;
        if from_centre >= arc.radius - slop {
            return None;
        }
        let apart = sum.separation(arc.point(arc.from));
        let approach = -apart.normal.dot(arc.direction(arc.from));
        // An arc that starts in a one-way collider can leave it, and come back to its front.
        let is_inside = apart.distance < -self.one_way_depth && collider.facing().is_some();
        let is_outside =
            |u| !is_inside || sum.separation(arc.point(u)).distance >= -self.one_way_depth;
        let is_sinking = apart.distance < noise - slop && approach > TANGENT && !is_inside;
        let too_deep = if is_sinking { arc.from } else { arc.enters(&sum, slop, is_outside)? };
        let crossing = |inset| arc.enters(&sum, inset, is_outside).filter(|&u| u <= too_deep);
        let u = if is_inside {
            crossing(0.0).unwrap_or(too_deep)
        } else if apart.distance <= noise && approach > TANGENT {
            arc.from
        } else {
            // Two shapes with a corner in common share an arc, which parts from the other's
            // outline with no clean crossing. Just below the surface there is one.
            let below = (-apart.distance).max(0.0) + noise;
            let is_shared = from_centre <= slop - sum.radius();
            let touch = if is_shared { None } else { crossing(0.0) };
            touch.or_else(|| crossing(below)).unwrap_or(arc.from)
        };
        // A one-way surface is judged by the way in which the arc goes into it.
        let arrival = Ray { origin: arc.point(u), direction: arc.direction(too_deep) };
        let feature =
            self.blocking(collider, &sum, sum.nearest_feature(arrival.origin), &arrival)?;
        Some((TimeOfImpact { touch: u, slop: too_deep }, feature))
    }
}
