//! Short casts at tiles and bodies, each met straight away with no window gathered first.
//!
//! That is all that most bullets need. Whatever takes more than the least time of impact is left to
//! the [`Caster`]: a start in something, a tie, a hit at the very end, a one-way tile, or a box that
//! meets a corner.

use super::broad_phase::{self, Visitor};
use super::{Candidate, Caster, Collider, Hit};
use crate::geometry::{Feature, MinkowskiSum, Ray, max, min};
use crate::world::Patch;
use crate::{Body, Neighbour, World};

/// The cast is not a plain one.
pub(crate) struct Declined;

struct Direct<'c, 'a> {
    caster: &'c Caster<'a>,
    ray: Ray,
    length: f64,
    /// The two least distances to an impact, and what is met at the first.
    first: f64,
    second: f64,
    met: Option<(Collider<'a>, Feature)>,
    is_plain: bool,
}

impl World {
    /// A cast among the tiles of a patch, if there is one, and some bodies.
    #[inline(always)]
    pub(crate) fn cast_directly(
        &self,
        body: &Body,
        (ray, length): (Ray, f64),
        patch: Option<Patch>,
        near: &[Neighbour],
    ) -> Result<Option<Hit>, Declined> {
        let caster = &Caster::for_body(self, body, &[], &[]);
        let (first, second) = (f64::INFINITY, f64::INFINITY);
        let mut cast = Direct { caster, ray, length, first, second, met: None, is_plain: true };
        if let Some(patch) = patch {
            broad_phase::tiles(self, body.mask(), patch, &mut cast);
        }
        for other in near {
            cast.visit(Collider::of_body(other));
        }
        cast.hit()
    }

    /// What a cast gives that starts well inside the other body, and in nothing deeper.
    #[inline(always)]
    pub(crate) fn cast_from_inside(&self, body: &Body, other: &Neighbour) -> Hit {
        let caster = Caster::for_body(self, body, &[], &[]);
        caster.hit_inside(&Collider::of_body(other), body.position.into())
    }
}

impl<'a> Visitor<'a> for Direct<'_, 'a> {
    #[inline(always)]
    fn visit(&mut self, collider: Collider<'a>) {
        let (sum, slop) = (collider.box_sum(&self.caster.extent), self.caster.tolerance.slop);
        self.is_plain &= !sum.holds(self.ray.origin, 0.5 * slop) & collider.facing().is_none();
        let sum = MinkowskiSum::Box(sum);
        if let Some((time, feature)) = sum.time_of_impact(&self.ray, self.length, slop) {
            self.second = min(self.second, max(self.first, time.touch));
            if time.touch < self.first {
                (self.first, self.met) = (time.touch, Some((collider, feature)));
            }
        }
    }
}

impl Direct<'_, '_> {
    #[inline(always)]
    fn hit(self) -> Result<Option<Hit>, Declined> {
        let Self { caster, ray, first, .. } = self;
        if !self.is_plain {
            return Err(Declined);
        }
        let Some((collider, feature)) = self.met else { return Ok(None) };
        let met = Candidate::met(collider, feature, ray.at(first));
        if first + caster.tolerance.slop >= min(self.second, self.length)
            || caster.is_at_sharp_corner(&met, ray.at(first))
        {
            return Err(Declined);
        }
        Ok(Some(caster.hit(&collider, &ray, first, met.line.normal)))
    }
}
