//! Ground for Box2D's mover in a side view. The engine has no notion of it, so this is what a
//! game would add round its calls.

use sidle::{Body, Vec2};

use super::mover::Box2d;
use super::native::{Mover, SLOP, Surface};
use crate::slope::Slope;

/// The most searches in one snap. A plane understates the way down to a corner, so one may not do.
const SNAP_ROUNDS: usize = 3;

/// A surface whose normal rises by less than this holds nothing up.
const UPRIGHT: f32 = 0.01;

/// A walk along ground with this normal, as long as the motion's sideways part.
pub fn along(normal: Vec2, motion: Vec2) -> Vec2 {
    normal.perp() * motion.x
}

/// An upright wall in the place of a slope that is too steep, which keeps a body from walking up.
pub fn wall_for(surface: &Surface, slope: Slope) -> Option<Surface> {
    let normal = Vec2::X.copysign(surface.normal.with_y(0.0));
    let is_slanted = slope.is_steep(surface.normal) && surface.normal.y < -UPRIGHT;
    (is_slanted && surface.depth >= 0.0).then_some(Surface { normal, depth: SLOP, ..*surface })
}

impl Box2d {
    /// The way down to walkable ground, and its normal, if that is within `reach`.
    pub(super) fn snap(
        &self,
        mover: &Mover,
        body: Body,
        position: Vec2,
        slope: Slope,
        reach: f32,
    ) -> Option<(f32, Vec2)> {
        let mut fallen = 0.0;
        for round in 1..=SNAP_ROUNDS {
            let here = position + Vec2::Y * fallen;
            // The ways down to the first surface of any kind, and to the first that is ground.
            let (mut room, mut ground) = (f32::INFINITY, None::<(f32, Vec2)>);
            self.native.collide(mover, here, reach - fallen, |surface| {
                let Surface { normal, depth, one_way, .. } = surface;
                if normal.y < -UPRIGHT
                    && one_way.is_none_or(|it| self.blocks(it, normal, body, here))
                {
                    let fall = ((SLOP - depth) / -normal.y).max(0.0);
                    room = room.min(fall);
                    if slope.is_ground(normal) && ground.is_none_or(|(least, _)| fall < least) {
                        ground = Some((fall, normal));
                    }
                }
            });
            let (fall, normal) = ground.filter(|(fall, _)| *fall <= room + 2.0 * SLOP)?;
            fallen += fall.min(room);
            if fallen > reach {
                break;
            } else if fall <= 2.0 * SLOP || round == SNAP_ROUNDS {
                return Some((fallen, normal));
            }
        }
        None
    }
}
