//! Which of the four tiles round a vertex are walls to one body, when not all are plain.
//!
//! A layered tile is a wall or floor by the body's mask. A one-way tile is a wall to a short move
//! that starts wholly in front of it, and floor to one that starts behind its edge.

use glam::{UVec2, Vec2, Vec4Swizzles};

use crate::world::{Vertex, sides, vertex};
use crate::{Layers, Move, World};

/// A side from which one-way tiles block, in the order of [`sides`].
struct Side {
    facing: Vec2,
    /// The two tiles whose edge on this side runs through the vertex.
    behind: u8,
    /// How many bits the tile in front of each is from it, as a rotation.
    in_front: u32,
}

static SIDES: [Side; 4] = {
    use vertex::{BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT};
    [
        Side { facing: Vec2::NEG_X, behind: TOP_RIGHT | BOTTOM_RIGHT, in_front: 1 },
        Side { facing: Vec2::NEG_Y, behind: BOTTOM_LEFT | BOTTOM_RIGHT, in_front: 2 },
        Side { facing: Vec2::X, behind: TOP_LEFT | BOTTOM_LEFT, in_front: u32::BITS - 1 },
        Side { facing: Vec2::Y, behind: TOP_LEFT | TOP_RIGHT, in_front: u32::BITS - 2 },
    ]
};

const WALLS: u32 = vertex::WALLS as u32 * sides::ALL;

/// The wall bits of a vertex with this byte. `None` if anything else there can block the body.
#[inline(always)]
pub(super) fn walls(world: &World, mask: Layers, code: u32, local: UVec2) -> Option<u32> {
    if is_plain(code, mask) {
        return Some(code);
    }
    blocking_sides(world, mask, code, local).filter(|sides| *sides <= WALLS)
}

/// [`walls`] for a move that stays within the four tiles, which can allow for one-way ones too.
#[inline(always)]
pub(super) fn walls_for(request: &Move<'_>, vertex: Vertex) -> Option<u32> {
    let mask = request.body.mask();
    if is_plain(vertex.code, mask) {
        return Some(vertex.code);
    }
    let found = blocking_sides(request.world, mask, vertex.code, vertex.local)?;
    if found <= WALLS {
        return Some(found);
    }
    Some(found & WALLS | one_way_walls(request, vertex, found / sides::LEFT)?)
}

#[inline(always)]
pub(super) fn is_plain(code: u32, mask: Layers) -> bool {
    (code <= WALLS) & mask.intersects(Layers::DEFAULT)
}

/// For each of the [`sides`], the wall bits of the tiles that block from it.
#[inline(always)]
fn blocking_sides(world: &World, mask: Layers, code: u32, local: UVec2) -> Option<u32> {
    if code & u32::from(vertex::SHAPE) != 0 {
        return None;
    }
    let [a, b, c, d] = world.grid.tiles_round(local)?;
    let side = |tile| world.grid.palette.side(tile, mask);
    Some(side(a) | side(b) << 1 | side(c) << 2 | side(d) << 3)
}

/// `None` if they face more than one way, or the move may meet one otherwise than as a wall.
#[inline(always)]
fn one_way_walls(request: &Move<'_>, vertex: Vertex, by_side: u32) -> Option<u32> {
    let rank = by_side.trailing_zeros() / 4;
    let (side, tiles) = (SIDES.get(rank as usize)?, by_side >> (4 * rank));
    let behind = tiles & u32::from(side.behind);
    let exposed = behind & !tiles.rotate_left(side.in_front);

    let (shape, offset) = (request.shape(), request.position() - vertex.position.xy());
    let slop = request.world.grid.lattice.slop(request.position());
    let gap = offset.dot(side.facing) - shape.half_size().dot(side.facing.abs());
    let is_in_front = gap >= -slop;
    // A circle can meet the corner at a platform's end from beside it, and none that is buried.
    let is_at_corner = (exposed & exposed.wrapping_sub(1) == 0)
        & ((offset + request.motion()).length_squared() < shape.radius() * shape.radius());
    let is_in_doubt =
        !is_in_front & (gap > -2.0 * slop) | is_at_corner & (!is_in_front | (exposed != behind));
    let is_declined = (tiles > WALLS) | (exposed != 0) & is_in_doubt;
    (!is_declined).then_some(exposed * u32::from(is_in_front))
}
