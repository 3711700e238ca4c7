//! Two bodies that meet head-on: they step aside, and near a wall they keep right.

use glam::Vec2;

use super::courtesy::{Courtesy, Kind};
use super::walker::{Near, Walker};

/// A body does not step aside for one that is lighter by more than this factor, and can be shoved.
const OUTWEIGHS: f32 = 4.0;

/// Bodies keep right within this many of their lengths of a wall.
const CORRIDOR_LENGTHS: f32 = 4.0;

/// In the open, one of the two backs away at this share of its speed. It is well under 1, so that
/// it still gains on one that is hemmed in.
const DODGE_BACK: f32 = 0.4;

/// A body is at another's side if it lies within 45 degrees of it, as a cosine.
const BESIDE: f32 = 0.7;

pub fn courtesy(own: &Walker<'_>, near: &Near<'_>, all: &[Near<'_>]) -> Option<Courtesy> {
    let Near { walker: ref other, towards, .. } = *near;
    let outweighs = |a: &Walker<'_>, b: &Walker<'_>| a.body.weight() > OUTWEIGHS * b.body.weight();
    let speed = own.speed();
    if own.way.dot(towards) <= 0.0 || outweighs(own, other) && !other.is_pinned(towards, speed) {
        return None;
    }
    let dodge = |aside: Vec2, back: f32| Courtesy {
        kind: Kind::Yield,
        motion: (aside - towards * back) * speed,
        towards,
    };
    let is_shoved = outweighs(other, own);
    let right = (own.heading() - other.heading()).normalize().perp();
    let offset = (own.body.position - other.body.position).dot(right);
    if offset.abs() >= own.front(right) + other.front(right) {
        return None;
    }

    // In a corridor, each half belongs to the stream that has it on its right. A body in the other's
    // half falls back until it can cross, so ranks that fill the corridor thin out into two lanes.
    if !is_shoved {
        let length = own.body.shape().size().max(other.body.shape().size()).max_element();
        let limit = CORRIDOR_LENGTHS * length;
        let (to_wall, its_to_wall) = (own.room(right, limit), other.room(-right, limit));
        if to_wall > its_to_wall {
            return Some(dodge(right, 1.0));
        } else if to_wall < its_to_wall {
            return Some(Courtesy { kind: Kind::WalkOn, motion: own.motion, towards });
        }
    }

    let aside = side_to_take(own, near, right, is_shoved);
    // One whose way aside is taken by a companion falls back, to slip in behind it.
    let is_companion = |it: &Near<'_>| it.walker.motion.dot(own.motion) > 0.0;
    if all.iter().any(|it| is_companion(it) && it.towards.dot(aside) > BESIDE) {
        return Some(dodge(aside, 1.0));
    }
    Some(dodge(aside, if own.index > other.index { DODGE_BACK } else { 0.0 }))
}

/// The side of the other that it is already on, or else its right. The other side, if the walls leave
/// no room there.
fn side_to_take(own: &Walker<'_>, near: &Near<'_>, right: Vec2, is_shoved: bool) -> Vec2 {
    let (other, tangent) = (&near.walker, near.towards.perp());
    let offset = own.body.position - other.body.position;
    let aside =
        if (offset.dot(right) >= 0.0) == (tangent.dot(right) > 0.0) { tangent } else { -tangent };
    let across = own.heading().perp() * own.heading().perp_dot(aside).signum();
    let needed = own.front(across) + other.front(across) - offset.dot(across);
    let its_share = if is_shoved { 0.0 } else { other.room(-across, needed) };
    if needed > 0.0 && own.room(across, needed) + its_share < needed { -aside } else { aside }
}
