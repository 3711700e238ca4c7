//! Finding the triggers along a path that a resolver has settled.

use glam::Vec2;
use smallvec::SmallVec;

use crate::geometry::{EdgeBuffer, Extent, Ray};
use crate::sweep::{Surroundings, Tolerance};
use crate::{Body, Contact, Material, ObstacleId, World};

impl World {
    pub(super) fn may_have_triggers(&self) -> bool {
        self.shapes.triggers > 0 || self.grid.may_hold(Material::is_trigger)
    }

    /// Reports each trigger that the body comes to overlap on its way through `path`.
    pub(super) fn report_triggers(
        &self,
        body: Body,
        path: &[Vec2],
        report: &mut dyn FnMut(Contact),
    ) {
        let start = body.position.as_dvec2();
        let tolerance = Tolerance::at(self, start);
        // "Inside" means the same at the end of one move as at the start of the next, wherever the
        // two are, so that no entry is reported twice or missed.
        let depth = Tolerance::at(self, glam::DVec2::ZERO).touching();
        let extent = Tolerance { slop: depth }.thick_enough(Extent::of(body.shape()));
        let mut around = Surroundings::new(self, extent, tolerance, body.mask(), &[]);
        around.seeks_triggers = true;

        let mut entered = SmallVec::<[ObstacleId; 16]>::new();
        let mut buffer = EdgeBuffer::new();
        for leg in path.windows(2).filter(|leg| leg[0] != leg[1] && leg[1].is_finite()) {
            let (from, to) = (leg[0].as_dvec2(), leg[1].as_dvec2());
            let (direction, length) = (to - from).normalize_and_length();
            let ray = Ray { origin: from, direction };
            let mut passed = f64::NEG_INFINITY;
            around.march(&ray, length, |around, covered| {
                let mut found = SmallVec::<[(f64, Contact); 4]>::new();
                for trigger in &around.solids {
                    let grown = trigger.grown(&extent, &mut buffer);
                    let is_inside = |point| grown.separation(point).distance < -depth;
                    let ends_inside = is_inside(to);
                    let distance = match grown.entry(&ray, depth) {
                        Some((distance, _)) if ends_inside => distance.max(0.0).min(length),
                        Some((distance, _))
                            if (0.0..length - tolerance.negligible()).contains(&distance) =>
                        {
                            distance
                        }
                        None if ends_inside => length,
                        _ => continue,
                    };
                    if distance > passed
                        && distance <= covered
                        && !is_inside(from)
                        && !is_inside(start)
                    {
                        let position = ray.at(distance);
                        let contact =
                            around.contact(trigger, position, grown.separation(position).normal);
                        found.push((distance, Contact { is_trigger: true, ..contact }));
                    }
                }
                found.sort_by(|a, b| a.0.total_cmp(&b.0));
                for (_, contact) in found {
                    if !entered.contains(&contact.obstacle) {
                        entered.push(contact.obstacle);
                        report(contact);
                    }
                }
                passed = covered;
                None::<()>
            });
        }
    }
}
