//! The grid's vertices as points: finding the one nearest to a place in few instructions.

use glam::{IVec2, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::grid::vertex;
use crate::geometry::{SLOP_TILES, f32_step, slop_at};

/// Adding this to an `f32` under 2²² rounds it to a whole number, which is then in its low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Something stored row by row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    /// The numbers of its first column and row.
    pub first: UVec2,
    pub size: UVec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// Each of these two is x, y, x, y.
    pub tile_sizes: Vec4,
    pub tiles_per_unit: Vec4,
    /// The vertices, each numbered by the bits of its coordinates plus [`ROUNDER`].
    pub table: Table,
    /// Half a tile's shorter side.
    pub widest_radius: f32,
    pub least_slop: f32,
    /// Whether the map, and two tiles round it, is near enough to the origin to have the least slop.
    pub has_one_slop: bool,
}

/// One vertex of the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    /// Its byte: see [`vertex`].
    pub code: u32,
    /// Its column and row from the map's own corner.
    pub local: UVec2,
    /// Its position, twice over.
    pub position: Vec4,
}

impl Lattice {
    pub(super) fn new(size: IVec2, origin: IVec2, tile: Vec2) -> Self {
        let furthest = (origin.abs().max((origin + size).abs()) + 2).as_vec2() * tile;
        let least_slop = SLOP_TILES * tile.min_element();
        Self {
            tile_sizes: Vec4::from((tile, tile)),
            tiles_per_unit: Vec4::from((tile.recip(), tile.recip())),
            table: Table { first: numbered(origin), size: size.as_uvec2() + 1 },
            widest_radius: 0.5 * tile.min_element(),
            least_slop,
            has_one_slop: f32_step(furthest.max_element()) <= least_slop,
        }
    }

    #[inline(always)]
    pub fn tile_size(&self) -> Vec2 {
        self.tile_sizes.xy()
    }

    /// The vertex nearest to a point. `codes` are the bytes of all of them.
    #[inline(always)]
    pub fn nearest(&self, codes: &[u8], point: Vec2) -> Vertex {
        let rounded = Vec4::from((point, point)) * self.tiles_per_unit + ROUNDER;
        let local =
            UVec2::new(rounded.x.to_bits(), rounded.y.to_bits()).wrapping_sub(self.table.first);
        let position = (rounded - ROUNDER) * self.tile_sizes;
        Vertex { code: self.code(codes, local), local, position }
    }

    /// The column and row, from the map's own corner, of the vertex at the top left of a cell.
    #[inline(always)]
    pub fn local(&self, cell: IVec2) -> UVec2 {
        numbered(cell).wrapping_sub(self.table.first)
    }

    /// A vertex's byte. Off the map, it says that anything may be there.
    #[inline(always)]
    pub fn code(&self, codes: &[u8], local: UVec2) -> u32 {
        let index = u64::from(local.y) * u64::from(self.table.size.x) + u64::from(local.x);
        match usize::try_from(index).ok().and_then(|index| codes.get(index)) {
            Some(&code) if local.x < self.table.size.x => code.into(),
            _ => {
                std::hint::cold_path();
                vertex::SHAPE.into()
            }
        }
    }

    /// [`Tolerance`](crate::geometry::Tolerance)'s slop at a point on the map or near it.
    #[inline(always)]
    pub fn slop(&self, point: Vec2) -> f32 {
        if self.has_one_slop {
            return self.least_slop;
        }
        slop_at(point, self.least_slop)
    }
}

#[inline(always)]
fn numbered(vertex: IVec2) -> UVec2 {
    UVec2::splat(ROUNDER.to_bits()).wrapping_add_signed(vertex)
}
