//! A short move of a round body among any obstacles: to the free point nearest its target.
//!
//! This is what the circle [kernel](super::kernel) does on plain tiles. It needs no cast, and it
//! declines as soon as two surfaces have a say.

use glam::DVec2;

use super::travel::Travel;
use crate::geometry::EdgeBuffer;
use crate::{Outcome, Status};

impl Travel<'_, '_, '_> {
    /// The window has to cover all within the motion's length of the body.
    #[inline(always)]
    pub fn project(&mut self, motion: DVec2) -> Option<Outcome> {
        let (extent, tolerance) = (self.around.extent, self.around.tolerance);
        let (start, target) = (self.position, self.position + motion);
        let mut buffer = EdgeBuffer::new();
        let (mut overlapped, mut depth, mut normal) = (None, 0.0, DVec2::ZERO);
        for solid in &self.around.solids {
            let grown = solid.grown(&extent, &mut buffer);
            let at_target = grown.separation(target);
            let approach = -at_target.normal.dot(motion);
            // An outline is convex, so its tangent at the target bounds the distance at the start.
            let may_start_inside = at_target.distance + approach < -tolerance.slop;
            if solid.facing().is_some()
                || may_start_inside && grown.separation(start).distance < -tolerance.slop
            {
                return None;
            }
            let grazes = approach <= 0.0 && at_target.distance >= -tolerance.slop;
            if at_target.distance < 0.0 && !grazes {
                if overlapped.is_some() {
                    return None;
                }
                (overlapped, depth, normal) = (Some(solid), -at_target.distance, at_target.normal);
            }
        }
        let Some(&overlapped) = overlapped else {
            return Some(Outcome::clear(target.as_vec2()));
        };
        let end = target + normal * depth;
        for other in self.around.solids.iter().filter(|other| !other.is(&overlapped)) {
            if other.grown(&extent, &mut buffer).separation(end).distance < -tolerance.negligible()
            {
                return None;
            }
        }
        self.go_to(end, self.left);
        self.touch_at(&overlapped, normal);
        Some(
            Outcome::new(end.as_vec2(), Status::Blocked)
                .with_surfaces([normal.as_vec2(), glam::Vec2::ZERO]),
        )
    }
}
