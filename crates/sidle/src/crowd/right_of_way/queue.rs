//! Two bodies that go roughly the same way, or cross: the one that is behind gives way.

use glam::Vec2;

use super::courtesy::{Courtesy, Kind};
use super::walker::{Near, Walker};

/// A body that waits keeps this share of its reach open, so that those ahead can back away.
const KEPT_OPEN: f32 = 0.5;

/// A body that is nearer than this share of the reach stands in the way of one that makes room.
const IN_THE_WAY: f32 = 0.25;

/// A body that makes room keeps this share of its motion along the other's side, so that one that
/// is already in a doorway slips on through it.
const SLIP: f32 = 0.5;

/// Weight has no say in who waits: a light body with its nose in a door would be trapped between
/// heavy ones.
pub fn courtesy(own: &Walker<'_>, near: &Near<'_>) -> Option<Courtesy> {
    let Near { walker: ref other, gap, towards } = *near;
    let owe = |kind: Kind, motion: Vec2| Courtesy { kind, motion, towards };
    let (is_behind, speed) = (is_behind(own, other), own.speed());
    if own.way.dot(towards) <= 0.0 {
        return (is_behind && gap < IN_THE_WAY * own.reach()).then(|| owe(Kind::Avoid, Vec2::ZERO));
    }
    if other.way.dot(towards) >= 0.0 {
        let lack = KEPT_OPEN * own.reach() - gap;
        // A lighter one that has to back away could not shove this one.
        let is_heavier = own.body.weight() > other.body.weight();
        let retreat = if is_heavier && lack > 0.0 { speed } else { lack.max(0.0).min(speed) };
        return is_behind.then(|| owe(Kind::Yield, -towards * retreat));
    }

    // They walk into each other. Merely waiting would leave the one ahead to shove all behind it.
    let (step, along) = (speed.max(other.speed()), own.motion.reject_from_normalized(towards));
    if own.is_pinned(-towards, step) {
        // It cannot make room. In a doorway it walks on, and caught on a post it backs out.
        let onwards = along.normalize_or_zero();
        if own.is_pinned(onwards, speed) {
            return is_behind.then(|| owe(Kind::Yield, -own.motion));
        }
        let slips_past = is_behind || other.is_pinned(towards, step);
        return slips_past.then(|| owe(Kind::Yield, onwards * speed));
    }
    is_behind.then(|| owe(Kind::MakeRoom, SLIP * along - towards * speed))
}

/// It is their fronts that count: a long body with its nose in a doorway has to go first.
///
/// For bodies that head for one point, the lag is exactly how much further from it this one's front
/// is. So no three of them wait for each other in a ring.
fn is_behind(own: &Walker<'_>, other: &Walker<'_>) -> bool {
    let (heading, its_heading) = (own.heading(), other.heading());
    let apart = other.body.position - own.body.position;
    let lag = apart.dot(heading + its_heading) / (1.0 + heading.dot(its_heading))
        + (other.front(its_heading) - own.front(heading));
    lag > 0.0 || (lag == 0.0 && own.index > other.index)
}
