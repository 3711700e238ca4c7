//! The [kernel](super::kernel) for a circle no wider than a tile that moves at most a quarter of
//! its radius.
//!
//! It goes to the nearest free point to its target. Along faces and in inside corners that is
//! exact; round an outside corner it gains under 1% in speed.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::kernel::{Kernel, LEAST_SLOPS, Resolved, STRAIGHT_STEP, ShortMove, seen_in};
use super::materials;
use crate::simd::{Lanes, Xy};
use crate::world::Lattice;
use crate::world::vertex;
use crate::{Body, Layers, World};

/// What a point sees round its vertex: the places of four flags, from the top.
pub(super) mod view {
    /// It is in a wall, or something other than plain tiles is near.
    pub const TROUBLE: i32 = 0;
    pub const LONE_CORNER: i32 = 1;
    pub const WALL_ACROSS_Y: i32 = 2;
    pub const WALL_ACROSS_X: i32 = 3;
}

/// For each vertex byte, the [`view`] from each of its tiles in eight bits: at the top from the
/// bottom right, then from the bottom left, the top right and the top left.
static VIEWS: [u32; 256] = {
    const fn flag(is_set: u32, place: i32) -> u32 {
        (is_set & 1) << (31 - place)
    }
    let mut views = [0; 256];
    let mut entry = 0;
    while entry < 4 * 256 {
        let (code, own) = (entry / 4, entry % 4);
        let walls = if code > vertex::WALLS as u32 { u32::MAX } else { code };
        let (x, y) = (walls >> (own ^ 1), walls >> (own ^ 2));
        let seen = flag(walls >> own, view::TROUBLE)
            | flag(walls >> (own ^ 3) & !x & !y, view::LONE_CORNER)
            | flag(y, view::WALL_ACROSS_Y)
            | flag(x, view::WALL_ACROSS_X);
        views[code as usize] |= seen >> (8 * (3 - own));
        entry += 1;
    }
    views
};

pub(super) struct Circles;

impl Circles {
    #[inline(always)]
    pub fn suits<L: Lanes>(lattice: &Lattice, radius: L, slop: L) -> L::Mask {
        radius.is_at_most(L::splat(lattice.widest_radius))
            & (L::splat(LEAST_SLOPS) * slop).is_at_most(radius)
    }

    /// Whether a circle suits the grid, and is among walls alone and clear of them.
    #[inline(always)]
    pub fn is_clear(world: &World, mask: Layers, radius: f32, position: Vec2) -> bool {
        let lattice = &world.grid.lattice;
        let vertex = lattice.nearest(&world.grid.vertices, position);
        let Some(code) = materials::walls(world, mask, vertex.code, vertex.local) else {
            return false;
        };
        let (slop, offset) = (lattice.slop(position), position - vertex.position.xy());
        let grazing = radius - slop;
        let [own, across_x, across_y, opposite] = seen_in(code, offset);
        let is_inside = own
            | across_x & (offset.x.abs() < grazing)
            | across_y & (offset.y.abs() < grazing)
            | opposite & (offset.length_squared() < grazing * grazing);
        Self::suits(lattice, Vec4::splat(radius), Vec4::splat(slop)).all() & !is_inside
    }
}

impl Kernel for Circles {
    const CODES: &[u32; 256] = &VIEWS;

    #[inline(always)]
    fn is_short<L: Lanes>(Xy { x: radius, .. }: Xy<L>, motion: Xy<L>) -> L::Mask {
        motion
            .length_squared()
            .is_at_most(radius * radius * L::splat(STRAIGHT_STEP * STRAIGHT_STEP))
    }

    #[inline(always)]
    fn half_size(body: &Body) -> Vec2 {
        let is_circle = body.shape().is_circle() & body.mask().intersects(Layers::DEFAULT);
        Vec2::splat(select_unpredictable(is_circle, body.shape().radius(), 0.0))
    }

    #[inline(always)]
    fn anchor<L: Lanes>(position: Xy<L>, motion: Xy<L>) -> Xy<L> {
        position + motion
    }

    /// The start is judged from the target's vertex too. That saves a load, and leaves a few starts
    /// in doubt that [`Circles::is_clear`] would pass.
    #[inline(always)]
    fn resolve<L: Lanes>(lattice: &Lattice, step: ShortMove<L>) -> Resolved<L> {
        let ShortMove { half_size, slop, vertex, start, end: offset, code, .. } = step;
        let (radius, signs) = (half_size.x, offset.signs());
        let seen = L::byte_for(signs, code);
        let across_x = L::flag::<{ view::WALL_ACROSS_X }>(seen);
        let across_y = L::flag::<{ view::WALL_ACROSS_Y }>(seen);
        let is_lone = L::flag::<{ view::LONE_CORNER }>(seen);

        // Both ends of the move, mirrored so that the target is right of the vertex and below it.
        let start = start.mirrored(signs).greater(Xy::splat(Vec2::ZERO));
        let (end, grazing) = (offset.mirrored(signs), radius - slop);
        let (start_squared, end_squared) = (start.length_squared(), end.length_squared());
        let may_be_inside = L::flag::<{ view::TROUBLE }>(seen)
            | across_x & start.x.is_under(grazing)
            | across_y & start.y.is_under(grazing)
            | is_lone & start_squared.is_under(grazing * grazing);
        let too_large = L::select(Self::suits(lattice, radius, slop), radius, L::splat(f32::MAX));
        let stays_near = start.is_within(Xy::splat(lattice.tile_size()) - Xy::both(too_large));

        // A body that grazes a surface and comes no nearer to it is left alone.
        let hits_x = across_x & end.x.is_under(start.x.lesser(radius));
        let hits_y = across_y & end.y.is_under(start.y.lesser(radius));
        let hits_corner = is_lone & end_squared.is_under(start_squared.lesser(radius * radius));

        let scale = L::select(hits_corner, radius / end_squared.root(), L::splat(1.0));
        let free = Xy::select(Xy { x: hits_x, y: hits_y }, Xy::both(radius), end * Xy::both(scale));
        // The vertex is the nearest, so subtracting it was exact, and a clear move ends on its target.
        Resolved { is_valid: stays_near & !may_be_inside, position: vertex + free.mirrored(signs) }
    }
}
