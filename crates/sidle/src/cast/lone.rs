//! A cast at one body, with nothing to gather: all that most bullets in a crowd need.
//!
//! Each of these gives the same as [`World::cast_near`], if nothing else is in the way.

use super::{Candidate, Caster, Collider, Hit};
use crate::geometry::{EdgeBuffer, Ray};
use crate::{Body, Neighbour, Vec2, World};

impl World {
    /// For a body that starts well inside the other.
    #[inline(always)]
    pub(crate) fn cast_from_inside(&self, body: &Body, other: &Neighbour) -> Hit {
        let caster = Caster::for_body(self, body, &[], &[]);
        caster.hit_inside(&Collider::of_body(other), body.position.into())
    }

    /// For a body that starts clear of the other. `None` for a miss, and where a box meets another
    /// at a corner, since what lies beside them decides which face that is.
    #[inline(always)]
    pub(crate) fn cast_at(&self, body: &Body, motion: Vec2, other: &Neighbour) -> Option<Hit> {
        let (caster, collider) = (Caster::for_body(self, body, &[], &[]), Collider::of_body(other));
        let (ray, length) = Ray::along(body.position.into(), motion.into());
        let (slop, buffer) = (caster.tolerance.slop, &mut EdgeBuffer::new());
        let (time, feature) =
            collider.sum(&caster.extent, buffer).time_of_impact(&ray, length, slop)?;
        let arrival = ray.at(time.touch);
        let met = Candidate::met(collider, feature, arrival);
        (time.touch < length - slop && !caster.is_at_sharp_corner(&met, arrival))
            .then(|| caster.hit(&collider, &ray, time.touch, met.line.normal))
    }
}
