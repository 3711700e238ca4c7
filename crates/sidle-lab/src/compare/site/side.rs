//! What a site is in a side view, where it matters which way is up.

use sidle::{Rect, Vec2, World};

use super::junction::Opening;
use super::{Aim, TOUCH, is_solid, walls_near};

/// A ledge with ground no further below than this, in tiles, is a stair.
const HIGHEST_STAIR: f32 = 1.05;

/// A side that leans by less than this, in radians, is level or upright.
const SQUARE: f32 = 0.01;

/// The aim of a side view for this opening, unless it has the one that it has from above.
pub(super) fn aim(world: &World, at: Vec2, opening: &Opening) -> Option<Aim> {
    let mut near = walls_near(world, Rect::around(at, Vec2::splat(TOUCH)));
    if near.any(|it| it.material().facing().is_some() && it.nearest_point(at).distance(at) < TOUCH)
    {
        return Some(if opening.is_flat() { Aim::OneWaySeam } else { Aim::OneWayJoint });
    }
    let facing = opening.facing;
    let is_slanted = opening.sides().iter().any(|side| side.abs().min_element() > SQUARE);
    let is_ledge = opening.is_reflex() && !opening.is_flat();
    if facing.y > SQUARE {
        (opening.is_flat() || is_ledge).then_some(Aim::Ceiling)
    } else if is_slanted {
        Some(if is_ledge { Aim::Brow } else { Aim::Slope })
    } else {
        let beside = at + Vec2::X * facing.x * 0.1;
        let mut depths = (1..=8).map(|eighths| HIGHEST_STAIR * eighths as f32 / 8.0);
        (is_ledge && depths.any(|depth| is_solid(world, beside + Vec2::Y * depth)))
            .then_some(Aim::Stair)
    }
}
