//! [Projection](super::projection()) at its commonest: among rectangles, and clear of their corners.
//!
//! Each axis is then blocked or not by itself, so the end is the target clamped on each. The four
//! lanes of a vector hold the gaps to a rectangle's left, top, right and bottom faces.

use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::Move;
use crate::cast::Collider;

/// From the body towards a rectangle that it meets on each face.
const INWARDS: Vec4 = Vec4::new(1.0, 1.0, -1.0, -1.0);

/// The gaps between a moving body's inner box and rectangles.
pub(super) struct Clamp {
    /// These are signed as [`INWARDS`].
    position: Vec4,
    motion: Vec4,
    inner_half_size: Vec4,
    radius: Vec4,
    slop: Vec4,
    /// How far the centre may go towards each face.
    limits: Vec4,
}

impl Clamp {
    #[inline(always)]
    pub fn new(request: &Move<'_>, slop: f32) -> Self {
        let twice = |vector: Vec2| Vec4::from((vector, vector));
        Self {
            position: twice(request.position()) * INWARDS,
            motion: twice(request.motion()) * INWARDS,
            inner_half_size: twice(request.shape().inner_half_size()),
            radius: Vec4::splat(request.shape().radius()),
            slop: Vec4::splat(slop),
            limits: Vec4::INFINITY,
        }
    }

    /// Takes a collider into account. Returns `false` if the body may meet it otherwise than on a
    /// face of a rectangle that blocks from every side.
    #[inline(always)]
    pub fn add(&mut self, collider: &Collider<'_>) -> bool {
        let bounds = collider.obstacle.bounds();
        let faces = Vec4::from((bounds.min, -bounds.max));
        let before = faces - self.position - self.inner_half_size;
        let after = before - self.motion;
        let is_in_front = before.cmpge(self.radius - self.slop);
        // A body that grazes a face and is not heading into it is left alone.
        let is_crossed = after.cmplt(before.min(self.radius));
        let is_apart = (is_in_front & !is_crossed).any();
        // A face counts if the body is well between the two faces beside it all the way.
        let past = before.max(after);
        let is_beside = past.max(past.zwxy()).yxwz().cmplt(-2.0 * self.slop);
        let is_met = is_in_front & is_crossed & is_beside;
        let flush = (faces - (self.inner_half_size + self.radius)).max(self.position);
        self.limits = self.limits.min(Vec4::select(is_met, flush, Vec4::INFINITY));
        is_apart | is_met.any() & collider.obstacle.is_rect() & collider.facing().is_none()
    }

    /// Where the move ends, and on each axis the normal's part: zero if nothing blocks.
    #[inline(always)]
    pub fn end(&self) -> (Vec2, Vec2) {
        let target = self.position + self.motion;
        let is_held = self.limits.cmplt(Vec4::INFINITY);
        let (ends, held) = (target.min(self.limits), Vec4::select(is_held, Vec4::ONE, Vec4::ZERO));
        let is_held_back = held.zwzw().cmpgt(Vec4::ZERO);
        (Vec4::select(is_held_back, 0.0 - ends.zwzw(), ends).xy(), held.zw() - held.xy())
    }
}
