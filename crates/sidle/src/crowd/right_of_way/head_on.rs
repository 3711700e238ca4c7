//! Two bodies that meet head-on: they step aside, keep right near walls, and take turns in a
//! narrow place.

use glam::Vec2;

use super::courtesy::{Courtesy, Kind};
use super::walker::{Near, Walker};

/// A body does not stop for one that is lighter by more than this factor, and can be shoved.
const OUTWEIGHS: f32 = 4.0;

/// Bodies keep right within this many of their lengths of a wall.
const CORRIDOR_LENGTHS: f32 = 4.0;

/// In the open, one of the two backs away at this share of its speed. It is well under 1, so that
/// it still gains on one that is hemmed in.
const DODGE_BACK: f32 = 0.4;

/// Where only one can pass, the stream whose right is more this way goes first. It is off the axes
/// and diagonals, where a small turn would swap them.
const PRECEDENCE: Vec2 = Vec2::new(0.6, 0.8);

/// A body is at another's side if it lies within 45 degrees of it, as a cosine.
const BESIDE: f32 = 0.7;

/// One body's view of the meeting.
struct Meeting<'m, 'a> {
    own: &'m Walker<'a>,
    other: &'m Walker<'a>,
    towards: Vec2,
    /// A unit vector, which is the other's left.
    right: Vec2,
    /// From the other's centre to its own.
    offset: Vec2,
}

/// What the walls make of a meeting.
enum Place {
    /// They favour neither.
    Open,
    /// They give this body the right of way.
    Favoured,
    /// It is in the half of a corridor that is on the other's right.
    WrongLane,
    /// Only one can pass, and the other goes first.
    SecondInTurn,
    /// The other is in a doorway, and this one is not.
    BeforeDoor,
}

/// `is_waiting` says whether it gives way to any of those that it does not meet head-on.
pub fn courtesy<'a>(
    own: &Walker<'a>,
    near: &Near<'a>,
    all: &[Near<'a>],
    is_waiting: bool,
) -> Option<Courtesy> {
    let Near { walker: ref other, towards, .. } = *near;
    let right = (own.heading() - other.heading()).normalize().perp();
    let offset = own.body.position - other.body.position;
    let meeting = Meeting { own, other, towards, right, offset };
    let passes = meeting.shift_to_pass(right).min(meeting.shift_to_pass(-right)) <= 0.0;
    if passes || own.way.dot(towards) <= 0.0 {
        return None;
    }
    // A heavy body that cannot shove the other gives way as any would, or both would stand still.
    let shoves = own.body.weight() > OUTWEIGHS * other.body.weight()
        && !is_waiting
        && !own.is_pinned(own.heading(), own.speed())
        && !other.is_pinned(towards, own.speed());
    let walk = |motion: Vec2| Courtesy { kind: Kind::WalkOn, motion, towards };
    Some(match meeting.place() {
        Place::BeforeDoor => meeting.dodge(meeting.side_to_take(true), 1.0),
        // Going straight on would carry the other off.
        Place::WrongLane if shoves => {
            walk(own.motion + right.reject_from_normalized(towards) * own.speed())
        }
        _ if shoves => return None,
        Place::Favoured => walk(own.motion),
        // It falls back until it can cross, so ranks that fill a corridor thin out into two lanes.
        Place::WrongLane => meeting.dodge(right, 1.0),
        Place::SecondInTurn => meeting.dodge(Vec2::ZERO, 1.0),
        Place::Open => {
            let aside = meeting.side_to_take(false);
            // One whose way aside is taken by a companion falls back, to slip in behind it.
            let is_companion = |it: &Near<'_>| it.walker.motion.dot(own.motion) > 0.0;
            let is_hemmed = all.iter().any(|it| is_companion(it) && it.towards.dot(aside) > BESIDE);
            let back = if own.index > other.index { DODGE_BACK } else { 0.0 };
            meeting.dodge(aside, if is_hemmed { 1.0 } else { back })
        }
    })
}

impl Meeting<'_, '_> {
    fn place(&self) -> Place {
        let Self { own, other, right, .. } = *self;
        let (size, its_size) = (own.body.shape().size(), other.body.shape().size());
        let limit = CORRIDOR_LENGTHS * size.max(its_size).max_element();
        let (to_wall, its_to_wall) = (own.room(right, limit), other.room(-right, limit));
        let width = |size: Vec2| size.dot(right.abs()) / right.abs().element_sum();
        let is_narrow = to_wall + own.room(-right, limit) < width(its_size);
        let is_its_narrow = its_to_wall + other.room(right, limit) < width(size);
        match (is_narrow, is_its_narrow) {
            (true, true) if (right.dot(PRECEDENCE), other.index) < (0.0, own.index) => {
                Place::SecondInTurn
            }
            (true, _) => Place::Favoured,
            (false, true) => Place::BeforeDoor,
            _ if to_wall > its_to_wall => Place::WrongLane,
            _ if to_wall < its_to_wall => Place::Favoured,
            _ => Place::Open,
        }
    }

    /// The side of the other that it is already on, or else its right. The opposite, if the walls
    /// leave no room there.
    fn side_to_take(&self, steps_alone: bool) -> Vec2 {
        let Self { own, other, right, .. } = *self;
        let tangent = self.towards.perp();
        let is_on_right = self.offset.dot(right) >= 0.0;
        let aside = if is_on_right == (tangent.dot(right) > 0.0) { tangent } else { -tangent };
        let across = own.heading().perp() * own.heading().perp_dot(aside).signum();
        let shift = self.shift_to_pass(across).max(0.0);
        let its_share = if steps_alone { 0.0 } else { other.room(-across, shift) };
        if own.room(across, shift) + its_share < shift { -aside } else { aside }
    }

    /// How far it has to go in a unit direction to be clear of the other's path.
    fn shift_to_pass(&self, across: Vec2) -> f32 {
        self.own.front(across) + self.other.front(across) - self.offset.dot(across)
    }

    fn dodge(&self, aside: Vec2, back: f32) -> Courtesy {
        let motion = (aside - self.towards * back) * self.own.speed();
        Courtesy { kind: Kind::Yield, motion, towards: self.towards }
    }
}
