//! What a body does for each of its neighbours, and the one motion that comes of it all.

use glam::Vec2;

use super::walker::Walker;

/// A body that can make room at no more than this share of its speed is caught between others.
const CAUGHT: f32 = 0.4;

pub struct Courtesy {
    pub kind: Kind,
    /// In place of its own.
    pub motion: Vec2,
    /// The unit normal towards the other.
    pub towards: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It has the right of way.
    WalkOn,
    /// It does not press the other.
    Yield,
    /// It gets out of the other's path.
    MakeRoom,
    /// It is not walking into the other, and does not back into it to make room for a third.
    Avoid,
}

pub fn reconcile(own: &Walker<'_>, owed: &[Courtesy]) -> Vec2 {
    if owed.iter().all(|it| it.kind == Kind::Avoid) {
        return own.way;
    }
    let making_room = || owed.iter().filter(|it| it.kind == Kind::MakeRoom);
    let makes_room = making_room().next().is_some();
    let must_not_press = |it: &&Courtesy| match it.kind {
        Kind::WalkOn => false,
        Kind::Yield | Kind::MakeRoom => true,
        Kind::Avoid => makes_room,
    };
    let clipped = |motion: Vec2| {
        let clip =
            |motion: Vec2, it: &Courtesy| motion - it.towards * motion.dot(it.towards).max(0.0);
        owed.iter().filter(must_not_press).fold(motion, clip).clamp_length_max(own.speed())
    };
    let motion = clipped(owed.iter().map(|it| it.motion).sum());
    // Then the only way to make room is back the way that it came.
    let is_caught = making_room().any(|it| -motion.dot(it.towards) < CAUGHT * own.speed());
    if is_caught { clipped(-own.motion) } else { motion }
}
