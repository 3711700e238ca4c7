//! Which of the four tiles round a vertex are walls to one body, when not all are plain.
//!
//! A layered tile is a wall or floor by the body's mask. A one-way tile is a wall to a short move
//! that starts in front of it, and floor to one that starts behind its edge.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use crate::cast::one_way::LEAN;
use crate::world::{Vertex, sides, vertex};
use crate::{Layers, Move, World};

const WALLS: u32 = vertex::WALLS as u32 * sides::ALL;

/// The ways that one-way tiles face, in the order of [`sides`].
const FACINGS: [Vec2; 4] = [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y];

/// What some one-way tiles round a vertex show to a body in front of them.
#[derive(Clone, Copy)]
struct Platform {
    /// The wall bits of those whose blocking edges run through the vertex, and are not buried.
    exposed: u8,
    /// Whether an exposed edge ends at the vertex, and whether the corner there is buried.
    ends: bool,
    is_end_buried: bool,
}

/// By facing, and by the wall bits of the tiles that face that way.
const PLATFORMS: [[Platform; 16]; 4] = {
    use vertex::{BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT};
    let mut all = [[Platform { exposed: 0, ends: false, is_end_buried: false }; 16]; 4];
    let mut entry = 0;
    while entry < 4 * 16 {
        let (facing, tiles) = (entry / 16, entry as u8 % 16);
        let (behind, covered) = match facing {
            0 => (tiles & (TOP_RIGHT | BOTTOM_RIGHT), tiles << 1),
            1 => (tiles & (BOTTOM_LEFT | BOTTOM_RIGHT), tiles << 2),
            2 => (tiles & (TOP_LEFT | BOTTOM_LEFT), tiles >> 1),
            _ => (tiles & (TOP_LEFT | TOP_RIGHT), tiles >> 2),
        };
        let exposed = behind & !covered;
        all[facing][tiles as usize] =
            Platform { exposed, ends: exposed.count_ones() == 1, is_end_buried: exposed != behind };
        entry += 1;
    }
    all
};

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
    // Beyond the map's edge there may be shapes, which only the outside hides.
    let sees_outside = !mask.intersects(Layers::DEFAULT) && world.grid.is_on_edge(local.as_ivec2());
    if code >= vertex::SHAPE.into() || sees_outside {
        return None;
    }
    match vertex::only_tile(code as u8) {
        Some(tile) => Some(world.grid.palette.side(tile, mask) * (code & WALLS)),
        None => Some(sides_of_each(world, mask, local)),
    }
}

#[inline(never)]
fn sides_of_each(world: &World, mask: Layers, local: UVec2) -> u32 {
    let [a, b, c, d] = world.grid.tiles_round(local.as_ivec2());
    let side = |tile| world.grid.palette.side(tile, mask);
    side(a) | side(b) << 1 | side(c) << 2 | side(d) << 3
}

/// `None` if they face more than one way, or the move may meet one otherwise than as a wall.
#[inline(always)]
fn one_way_walls(request: &Move<'_>, vertex: Vertex, by_side: u32) -> Option<u32> {
    let rank = by_side.trailing_zeros() as usize / 4;
    let platform = PLATFORMS.get(rank)?.get(by_side as usize >> (4 * rank))?;
    let twice = |vector: Vec2| Vec4::from((vector, vector));
    let (start, shape) = (twice(request.position()) - vertex.position, request.shape());
    let slop = request.world.grid.lattice.slop(request.position());
    // How far in front of the vertex the body is, for each facing.
    let gaps =
        start * Vec4::new(-1.0, -1.0, 1.0, 1.0) - twice(shape.inner_half_size()) - shape.radius();
    let is_in_front = gaps.cmpge(Vec4::splat(-slop)).bitmask() >> rank & 1 != 0;
    if is_in_front & !platform.is_end_buried {
        return Some(platform.exposed.into());
    }
    let (end, radius) = (start.xy() + request.motion(), shape.radius());
    if platform.ends & (end.length_squared() < radius * radius) {
        return end_of_platform(*platform, FACINGS[rank], [start.xy(), end], radius, slop);
    }
    let is_behind = gaps.cmplt(Vec4::splat(-2.0 * slop)).bitmask() >> rank & 1 != 0;
    (is_in_front | is_behind).then_some(u32::from(platform.exposed) * u32::from(is_in_front))
}

/// The walls for a circle that reaches the corner at a platform's end from beside it.
#[inline(never)]
fn end_of_platform(
    platform: Platform,
    facing: Vec2,
    [start, end]: [Vec2; 2],
    radius: f32,
    slop: f32,
) -> Option<u32> {
    /// A normal this near to the limit, as a cosine, may be on either side of it on the way.
    const DOUBT: f32 = 0.02;
    let tile = platform.exposed.trailing_zeros();
    let outwards = 1.0 - 2.0 * UVec2::new(tile % 2, tile / 2).as_vec2();
    let [start, end] = [start, end].map(|offset| (offset * outwards).max(Vec2::ZERO));
    let (gap, limit) = (start.length() - radius, LEAN.x as f32);
    let [before, after] = [start, end].map(|away| away.dot(facing.abs()) / away.length());
    if gap < -2.0 * slop || before.max(after) < limit - DOUBT {
        return Some(0);
    }
    let blocks = gap >= -slop && before.min(after) > limit + DOUBT && !platform.is_end_buried;
    blocks.then_some(platform.exposed.into())
}
