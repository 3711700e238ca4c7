//! Finding the grid's vertex nearest to a point, in as few instructions as can be.

use glam::{IVec2, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::simd::{Lanes, Table, Xy};
use super::tolerance::{EXPONENT, SLOP_TILES, f32_step};
use crate::World;
use crate::world::grid::{Grid, vertex};

/// Adding this to an `f32` under 2²² rounds it to a whole number, which is then in its low bits.
const ROUNDER: f32 = 12_582_912.0;

/// What the kernels need to know of the grid, worked out once for each world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Each of these two is x, y, x, y.
    tile: Vec4,
    tiles_per_unit: Vec4,
    /// The vertices, each known by the bits of its number plus [`ROUNDER`].
    table: Table,
    pub(super) widest_radius: f32,
    least_slop: f32,
    /// Whether the whole map is near enough to the origin to have the least slop.
    has_one_slop: bool,
}

impl Frame {
    pub fn new(grid: &Grid) -> Self {
        let Grid { tile_size: tile, tiles_per_unit, origin, size, .. } = *grid;
        let (bounds, least_slop) =
            (grid.bounds().grown(2.0 * tile), SLOP_TILES * tile.min_element());
        Self {
            tile: Vec4::from((tile, tile)),
            tiles_per_unit: Vec4::from((tiles_per_unit, tiles_per_unit)),
            table: Table { first: numbered(origin), size: size.as_uvec2() + 1 },
            widest_radius: 0.5 * tile.min_element(),
            least_slop,
            has_one_slop: f32_step(bounds.max.max(-bounds.min).max_element()) <= least_slop,
        }
    }

    /// `None` if the vertices' bytes do not tell the whole truth about the world.
    #[inline(always)]
    pub(super) fn of(world: &World) -> Option<&Self> {
        (world.shapes.unmarked == 0).then_some(&world.frame)
    }

    #[inline(always)]
    pub(super) fn tile_size(&self) -> Vec2 {
        self.tile.xy()
    }

    #[inline(always)]
    pub(super) fn tile_sizes(&self) -> Vec4 {
        self.tile
    }

    #[inline(always)]
    fn rounded<L: Lanes>(&self, points: Xy<L>) -> Xy<L> {
        points * Xy::splat(self.tiles_per_unit.xy()) + Xy::both(L::splat(ROUNDER))
    }

    #[inline(always)]
    pub(super) fn vertex<L: Lanes>(&self, points: Xy<L>) -> Xy<L> {
        (self.rounded(points) - Xy::both(L::splat(ROUNDER))) * Xy::splat(self.tile_size())
    }

    /// Writes where each point's vertex is among the grid's bytes: past their end, if off the map.
    #[inline(always)]
    pub(super) fn store_index<L: Lanes>(
        &self,
        points: Xy<L>,
        is_wanted: L::Mask,
        indices: &mut [u32],
    ) {
        L::store_index(self.rounded(points), is_wanted, self.table, indices);
    }

    /// The byte of one point's vertex, and that vertex twice over.
    #[inline(always)]
    pub(super) fn locate(&self, vertices: &[u8], point: Vec2) -> (u32, Vec4) {
        let rounded = Vec4::from((point, point)) * self.tiles_per_unit + ROUNDER;
        let code =
            self.code_of_bits(vertices, UVec2::new(rounded.x.to_bits(), rounded.y.to_bits()));
        (code, (rounded - ROUNDER) * self.tile)
    }

    /// The byte of the vertex at the top left of a cell.
    #[inline(always)]
    pub(super) fn code_of_cell(&self, vertices: &[u8], cell: IVec2) -> u32 {
        self.code_of_bits(vertices, numbered(cell))
    }

    #[inline(always)]
    fn code_of_bits(&self, vertices: &[u8], bits: UVec2) -> u32 {
        let UVec2 { x: column, y: row } = bits.wrapping_sub(self.table.first);
        let index = u64::from(row) * u64::from(self.table.size.x) + u64::from(column);
        let code = usize::try_from(index).ok().and_then(|index| vertices.get(index));
        match code {
            Some(&code) if column < self.table.size.x => code.into(),
            _ => off_the_map(),
        }
    }

    /// [`Tolerance`](super::Tolerance)'s slop, if it is the same on all the map and two tiles round.
    #[inline(always)]
    pub(super) fn one_slop(&self) -> Option<f32> {
        self.has_one_slop.then_some(self.least_slop)
    }

    /// That slop at any point.
    #[inline(always)]
    pub(super) fn any_slop<L: Lanes>(&self, points: Xy<L>) -> L {
        let magnitude = points.x.and_bits(EXPONENT).greater(points.y.and_bits(EXPONENT));
        (magnitude * L::splat(f32::EPSILON)).greater(L::splat(self.least_slop))
    }

    /// That slop at a point on the map or near it.
    #[inline(always)]
    pub(super) fn slop(&self, point: Vec2) -> f32 {
        if self.has_one_slop { self.least_slop } else { self.any_slop::<Vec4>(Xy::splat(point)).x }
    }
}

#[inline(always)]
fn numbered(vertex: IVec2) -> UVec2 {
    UVec2::splat(ROUNDER.to_bits()).wrapping_add_signed(vertex)
}

/// A byte that no kernel accepts.
#[inline(always)]
pub(super) fn off_the_map() -> u32 {
    std::hint::cold_path();
    vertex::SPECIAL.into()
}
