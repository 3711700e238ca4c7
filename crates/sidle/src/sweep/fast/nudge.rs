//! Ruling out a nudge among tiles, so that most moves with one keep their quick route.

use glam::{Vec2, Vec2Swizzles, Vec4Swizzles};

use super::materials;
use crate::sweep::NUDGE_COSINE;
use crate::{Layers, Move, Outcome, World};

/// A straight step that began on a face ends with a normal at least this near to the face's.
const FROM_FACE_COSINE: f32 = 0.96;

/// Whether a short move may have met a wall nearly head-on, within `nudge` of its end.
#[inline(always)]
pub(in crate::sweep) fn may_be_nudged(request: &Move<'_>, outcome: &Outcome, nudge: f32) -> bool {
    let ([a, b], motion) = (outcome.surfaces(), request.motion());
    // A little wide, for the rounding of `f32`.
    let least = 0.999 * (NUDGE_COSINE * NUDGE_COSINE) as f32 * motion.length_squared();
    let is_head_on = (motion * motion).cmpgt(Vec2::splat(least))
        & (a + b).abs().cmpgt(Vec2::splat(FROM_FACE_COSINE));
    is_head_on.any() && {
        let normal = Vec2::select(is_head_on, Vec2::ONE.copysign(-motion), Vec2::ZERO);
        let leg = [request.position(), outcome.position()];
        !wall_goes_on(
            request.world,
            request.body.mask(),
            request.shape().half_size(),
            normal,
            leg,
            nudge,
        )
    }
}

/// Whether a wall of tiles, with this normal along an axis, would still be in a body's way after a
/// nudge to either side, all along a leg that ends against it.
#[inline(always)]
pub(super) fn wall_goes_on(
    world: &World,
    mask: Layers,
    half_size: Vec2,
    normal: Vec2,
    [from, to]: [Vec2; 2],
    nudge: f32,
) -> bool {
    let (lattice, along) = (&world.grid.lattice, normal.abs().yx());
    let middle = to - normal * half_size - along * (0.5 * (to - from));
    let vertex = lattice.nearest(&world.grid.vertices, middle);
    let Some(walls) = materials::walls(world, mask, vertex.code, vertex.local) else {
        return false;
    };
    // Wherever a nudge takes it, the body is still over one end of this stretch of the wall.
    let (offset, half_width) = ((middle - vertex.position.xy()).dot(along), half_size.dot(along));
    let reach = (1.001 * nudge - half_width).abs() + 0.5 * (to - from).dot(along).abs();
    let behind = u32::from(normal.element_sum() < 0.0);
    let (first, second) = if normal.x == 0.0 {
        (1 << (2 * behind), 2 << (2 * behind))
    } else {
        (1 << behind, 4 << behind)
    };
    let needed = (first * u32::from(offset <= reach)) | (second * u32::from(offset >= -reach));
    (walls & needed == needed)
        & (nudge < 1.99 * half_width)
        & (offset.abs() + reach < lattice.tile_size().dot(along))
}
