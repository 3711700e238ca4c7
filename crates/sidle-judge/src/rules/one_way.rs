//! One-way obstacles: `tunnel` for a body that passes through the side that blocks, and an excuse
//! for one that they stop. Being inside one is nothing.

use glam::DVec2;

use super::Step;
use crate::geometry::{Bounds, OneWay};

/// How far past the end of a blocking side to look for another that carries on, in slacks.
const PAST_THE_END: f64 = 4.0;

/// Whether a one-way obstacle could stop a body that goes up to `reach` from the step's start.
pub(super) fn may_stop(step: &Step<'_>, reach: f64) -> bool {
    let touching = step.slack + step.noise;
    near(step, reach + 2.0 * touching).into_iter().any(|one_way| {
        let contact = one_way.obstacle().contact(step.shape, step.start);
        let is_in_front = |normal: DVec2| {
            (step.start - one_way.touching(step.shape, normal)).dot(normal) >= -touching
        };
        let faces = one_way.may_block.contains(contact.normal) && contact.distance >= -touching;
        contact.distance <= reach + 2.0 * touching
            && (faces || one_way.may_block.limits.into_iter().any(is_in_front))
    })
}

/// Follows a body that has come into a one-way obstacle by the side that blocks. It may rest a
/// little inside, as an engine's does, or take many steps to sink through.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sinking {
    /// Two are enough for a joint.
    entries: [Option<Entry>; 2],
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// They tell the obstacle from others, even in a scene that was built again.
    bounds: Bounds,
    normal: DVec2,
}

/// An obstacle that must stop the body if it comes by the side that blocks.
struct Barrier<'a> {
    one_way: &'a OneWay,
    /// The normal of that side, if the body is in it already.
    entered: Option<DVec2>,
}

impl Sinking {
    /// Whether the body's centre has passed a surface that had to stop it, on a path that was no
    /// longer than `length`.
    pub fn judge(&mut self, step: &Step<'_>, length: f64) -> bool {
        let entries = std::mem::take(&mut self.entries);
        let barrier = |one_way| {
            let obstacle = OneWay::obstacle(one_way);
            let entry = entries.iter().flatten().find(|entry| entry.bounds == obstacle.bounds);
            let is_clear = obstacle.contact(step.shape, step.start).distance >= clear(step);
            let entered = entry.map(|entry| entry.normal);
            (is_clear || entered.is_some()).then_some(Barrier { one_way, entered })
        };
        let barriers: Vec<_> = near(step, length).into_iter().filter_map(barrier).collect();
        if has_way_round(step, &barriers, length) {
            return false;
        }

        let mut places = self.entries.iter_mut();
        for barrier in &barriers {
            let Some(mut normal) = barrier.met_on_way_to(step, step.end) else { continue };
            let obstacle = barrier.one_way.obstacle();
            let end = obstacle.contact(step.shape, step.end);
            let is_outside = end.distance >= -step.slack;
            if is_outside && barrier.one_way.may_block.contains(end.normal) {
                normal = end.normal;
            } else if step.end.dot(normal) < obstacle.shadow(normal).1 - step.noise
                && !(is_outside && ends_in_front(step))
            {
                self.entries = Default::default();
                return true;
            }
            if end.distance < clear(step)
                && let Some(place) = places.next()
            {
                *place = Some(Entry { bounds: obstacle.bounds, normal });
            }
        }
        false
    }
}

impl Barrier<'_> {
    /// The normal at which it stops a body that goes straight from the step's start to `end`.
    fn met_on_way_to(&self, step: &Step<'_>, end: DVec2) -> Option<DVec2> {
        let met = || normal_met(step, self.one_way, step.start, end);
        self.entered.or_else(|| met().filter(|&normal| self.one_way.blocks.contains(normal)))
    }
}

/// Whether a path of this length can go round the end of a blocking side, and so come behind it.
/// An end from which another barrier carries on is a joint, and no way round.
fn has_way_round(step: &Step<'_>, barriers: &[Barrier<'_>], length: f64) -> bool {
    barriers.iter().any(|Barrier { one_way, .. }| {
        one_way.blocks.limits.into_iter().zip([-1.0, 1.0]).any(|(normal, turn)| {
            let end = one_way.touching(step.shape, normal);
            let past = end + normal.perp() * turn * PAST_THE_END * step.slack;
            let carries_on = |other: &Barrier<'_>| {
                one_way.is_joined_to(other.one_way, normal, step.slack)
                    && other.one_way.obstacle().contact(step.shape, past).distance < -step.slack
                    && other.met_on_way_to(step, past).is_some()
            };
            step.start.distance(end) + end.distance(step.end) <= length
                && !barriers.iter().any(carries_on)
        })
    })
}

/// Whether the way back meets a blocking side. The body may then have gone over a hump.
fn ends_in_front(step: &Step<'_>) -> bool {
    near(step, step.moved().length()).into_iter().any(|one_way| {
        normal_met(step, one_way, step.end, step.start)
            .is_some_and(|it| one_way.may_block.contains(it))
    })
}

fn normal_met(step: &Step<'_>, one_way: &OneWay, from: DVec2, to: DVec2) -> Option<DVec2> {
    let (direction, length) = (to - from).normalize_and_length();
    Some(one_way.obstacle().cast(step.shape, from, direction, length, step.hair())?.1)
}

/// The least distance at which no sound mover can take the body to be inside.
fn clear(step: &Step<'_>) -> f64 {
    let rounding = step.scene.rounding_error();
    rounding - (step.noise - rounding) / 8.0
}

fn near<'a>(step: &Step<'a>, reach: f64) -> Vec<&'a OneWay> {
    within(step, Bounds::of([step.start]).grown(step.shape.half_size() + reach))
}

/// The one-way obstacles in an area that can block this step.
pub(super) fn within<'a>(step: &Step<'a>, area: Bounds) -> Vec<&'a OneWay> {
    let mut found = step.scene.one_ways().near(area);
    found.retain(|one_way| !(step.is_dropping && one_way.faces_up));
    found
}
