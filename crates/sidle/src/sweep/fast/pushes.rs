//! A crowd's pushes among tiles, for eight bodies of any shapes at once.
//!
//! As in the [kernels](super::kernel), a body stays within the four tiles round one vertex. It meets
//! up to two faces, or the tangent to a lone corner. So it never ends in a wall, but may be stopped
//! by a corner that it would just have missed. A push can bear that; a body's own move cannot.

use glam::UVec2;

use super::circles::{Circles, view};
use super::kernel::{Kernel, LEAST_SLOPS, nearest_vertex, slop_at};
use super::materials;
use crate::simd::{Eight, Xy};
use crate::world::{Lattice, vertex};
use crate::{Layers, World};

/// The three calls are for three loops over many of these. In one loop, the lanes would wait for
/// their tiles.
#[derive(Clone, Copy)]
pub(crate) struct Pushes<L> {
    pub start: Xy<L>,
    pub motion: Xy<L>,
}

/// What eight bodies have round their vertices: at first, only where those are in the grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tiles([u32; 8]);

impl Tiles {
    /// Reads them, as bodies with these masks see them.
    #[inline(always)]
    pub fn look_up(&mut self, world: &World, masks: impl Iterator<Item = Layers>) {
        for (code, mask) in self.0.iter_mut().zip(masks) {
            *code = Circles::CODES[usize::from(walls_at(world, *code, mask))];
        }
    }
}

impl<L: Eight> Pushes<L> {
    #[inline(always)]
    fn vertex(self, lattice: &Lattice) -> (Xy<L>, Xy<L>) {
        nearest_vertex(lattice, self.start + self.motion.scaled(L::splat(0.5)))
    }

    #[inline(always)]
    pub fn locate(self, lattice: &Lattice, tiles: &mut Tiles) {
        let is_short = self.motion.abs().is_within(Xy::splat(lattice.tile_size()));
        L::store_index(self.vertex(lattice).0, is_short, lattice.table, &mut tiles.0);
    }

    /// Where each ends, and whether that holds. The others are for the resolver.
    #[inline(always)]
    pub fn slide(
        self,
        lattice: &Lattice,
        tiles: &Tiles,
        inner_half_size: Xy<L>,
        radius: L,
    ) -> (Xy<L>, L::Mask) {
        let (Self { start, motion }, vertex) = (self, self.vertex(lattice).1);
        // Mirrored, so that the start is right of the vertex and below it.
        let signs = (start - vertex).signs();
        let seen = L::byte_for(signs, L::load_flags(&tiles.0));
        let across_x = L::flag::<{ view::WALL_ACROSS_X }>(seen);
        let across_y = L::flag::<{ view::WALL_ACROSS_Y }>(seen);
        let is_lone = L::flag::<{ view::LONE_CORNER }>(seen);
        let (from, along) = ((start - vertex).abs(), motion.mirrored(signs));
        let (to, half_size) = (from + along, inner_half_size + Xy::both(radius));

        let hits_x = across_x & to.x.is_under(from.x.lesser(half_size.x));
        let hits_y = across_y & to.y.is_under(from.y.lesser(half_size.y));

        let (distance, normal) = (from - inner_half_size).distance_to_corner();
        let (gap, descent) = (distance - radius, L::splat(0.0) - along.dot(normal));
        let hits_corner = is_lone & gap.at_least(0.0).is_under(descent);
        let lift = normal.scaled(descent - gap).only(hits_corner);
        let free = Xy::select(Xy { x: hits_x, y: hits_y }, half_size, to + lift);

        let slop = slop_at(lattice, start);
        let may_be_inside = L::flag::<{ view::TROUBLE }>(seen)
            | across_x & (from.x + slop).is_under(half_size.x)
            | across_y & (from.y + slop).is_under(half_size.y)
            | is_lone & (distance + slop).is_under(radius);
        let room = Xy::splat(lattice.tile_size()) - half_size;
        let fits = from.is_within(room)
            & free.abs().is_within(room)
            & Xy::both(slop.times(LEAST_SLOPS)).is_within(half_size);
        let is_held = Xy { x: hits_x | hits_corner, y: hits_y | hits_corner };
        (Xy::select(is_held, vertex + free.mirrored(signs), start + motion), fits & !may_be_inside)
    }
}

/// The byte of the vertex at an index, as a body with this mask sees it.
#[inline(always)]
fn walls_at(world: &World, index: u32, mask: Layers) -> u8 {
    match world.grid.vertices.get(index as usize) {
        Some(&code) if materials::is_plain(code.into(), mask) => code,
        Some(&code) if code < vertex::SHAPE => layered_walls(world, index, code, mask),
        _ => vertex::SHAPE,
    }
}

#[cold]
#[inline(never)]
fn layered_walls(world: &World, index: u32, code: u8, mask: Layers) -> u8 {
    let columns = world.grid.lattice.table.size.x;
    let local = UVec2::new(index % columns, index / columns);
    materials::walls(world, mask, code.into(), local).map_or(vertex::SHAPE, |walls| walls as u8)
}
