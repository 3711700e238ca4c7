//! Finding the triggers along a path that a resolver has settled.

use std::collections::HashSet;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::{Caster, Filter, Sought};
use crate::geometry::{EdgeBuffer, Extent, Ray, Tolerance};
use crate::{Body, Contact, ObstacleId, World};

/// Reports each trigger that the body comes to overlap on its way through `path`.
pub(crate) fn report_triggers(
    world: &World,
    body: Body,
    path: &[Vec2],
    report: &mut dyn FnMut(Contact),
) {
    let start = body.position.as_dvec2();
    let tolerance = world.tolerance_at(start);
    // "Inside" means the same at the end of one move as at the start of the next, wherever the
    // two are, so that no entry is reported twice or missed.
    let depth = world.tolerance_at(DVec2::ZERO).touching();
    let extent = Tolerance { slop: depth }.thick_enough(Extent::of(body.shape()));
    let mut caster = Caster::new(world, extent, tolerance, Filter::of_mask(body.mask()), &[]);
    caster.sought = Sought::Triggers;

    let (mut entered, mut buffer) = (Seen::default(), EdgeBuffer::new());
    for leg in path.windows(2).filter(|leg| leg[0] != leg[1] && leg[1].is_finite()) {
        let (from, to) = (leg[0].as_dvec2(), leg[1].as_dvec2());
        let (direction, length) = (to - from).normalize_and_length();
        let ray = Ray { origin: from, direction };
        let mut passed = f64::NEG_INFINITY;
        caster.march(&ray, length, |caster, covered| {
            let mut found = SmallVec::<[(f64, Contact); 4]>::new();
            for trigger in caster.candidates.iter().map(|candidate| &candidate.collider) {
                let sum = trigger.sum(&extent, &mut buffer);
                let is_inside = |point| sum.separation(point).distance < -depth;
                let ends_inside = is_inside(to);
                let distance = match sum.entry(&ray, depth) {
                    Some((distance, _)) if ends_inside => distance.max(0.0).min(length),
                    Some((distance, _))
                        if (0.0..length - tolerance.negligible()).contains(&distance) =>
                    {
                        distance
                    }
                    None if ends_inside => length,
                    _ => continue,
                };
                if distance > passed && distance <= covered && !is_inside(from) && !is_inside(start)
                {
                    let position = ray.at(distance);
                    let contact =
                        caster.contact(trigger, position, sum.separation(position).normal);
                    found.push((distance, Contact { is_trigger: true, ..contact }));
                }
            }
            found.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, contact) in found {
                if entered.insert(contact.obstacle) {
                    report(contact);
                }
            }
            passed = covered;
            None::<()>
        });
    }
}

/// The obstacles that have been reported. A few need no allocation.
#[derive(Default)]
pub(super) struct Seen {
    first: SmallVec<[ObstacleId; 16]>,
    rest: HashSet<ObstacleId>,
}

impl Seen {
    /// Says whether it is new.
    pub fn insert(&mut self, id: ObstacleId) -> bool {
        if self.first.contains(&id) {
            false
        } else if self.first.len() < self.first.inline_size() {
            self.first.push(id);
            true
        } else {
            self.rest.insert(id)
        }
    }
}
