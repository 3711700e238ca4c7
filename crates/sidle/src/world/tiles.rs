//! Walking the tiles of an area.

use glam::IVec2;

use super::grid::{Cells, Grid};
use crate::{Obstacle, ObstacleId};

/// How many tiles of a row [`Tiles`] reads at once.
pub(super) const BLOCK: i32 = 8;

impl Grid {
    /// The tiles of the map among `cells` that are not empty, row by row from the top.
    #[inline]
    pub fn tiles_in(&self, cells: Cells) -> Tiles<'_> {
        let min = cells.min.max(self.origin);
        let max = cells.max.min(self.origin + self.size - 1);
        let next_block = if min.x > max.x { IVec2::MAX } else { min };
        Tiles {
            grid: self,
            cells: Cells { min, max },
            block: min,
            block_index: 0,
            next_block,
            mask: 0,
        }
    }
}

/// Reads the map in blocks of eight columns, each as a mask of the tiles that are not empty. A test
/// for each cell would be a branch that no processor can predict.
pub(crate) struct Tiles<'a> {
    grid: &'a Grid,
    cells: Cells,
    /// The top-left cell of the block in `mask`, and its place in the grid's tiles.
    block: IVec2,
    block_index: usize,
    next_block: IVec2,
    /// One byte for each row.
    mask: u64,
}

impl Tiles<'_> {
    #[inline(always)]
    fn read_block(&mut self) {
        let Self { grid, cells: Cells { min, max }, next_block: block, .. } = *self;
        let columns = (max.x - block.x + 1).min(BLOCK);
        // Several rows at once keep their order only when the block holds the whole of each.
        let rows = if max.x - min.x < BLOCK { (max.y - block.y + 1).min(BLOCK) } else { 1 };
        let local = block - grid.origin;
        let mut first = local.y as usize * grid.size.x as usize + local.x as usize;
        (self.block, self.block_index) = (block, first);
        for row in 0..rows {
            let tiles = grid.tiles[first..].first_chunk().map_or(0, |tiles| occupied(*tiles));
            self.mask |= (tiles & ((1 << columns) - 1)) << (row * BLOCK);
            first += grid.size.x as usize;
        }
        self.next_block = if block.x + BLOCK <= max.x {
            IVec2::new(block.x + BLOCK, block.y)
        } else {
            IVec2::new(min.x, block.y + rows)
        };
    }
}

/// One bit for each tile that is not empty, the lowest for the first.
#[inline(always)]
fn occupied(tiles: [u8; BLOCK as usize]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    /// Multiplying by this gathers the top bit of each byte in the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let word = u64::from_le_bytes(tiles);
    let top_bits = (word | ((word & LOW_BITS) + LOW_BITS)) & !LOW_BITS;
    top_bits.wrapping_mul(GATHER) >> 56
}

impl<'a> Iterator for Tiles<'a> {
    type Item = Obstacle<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Obstacle<'a>> {
        while self.mask == 0 {
            if self.next_block.y > self.cells.max.y {
                return None;
            }
            self.read_block();
        }
        let (grid, bit) = (self.grid, self.mask.trailing_zeros() as i32);
        self.mask &= self.mask - 1;
        let (column, row) = (bit % BLOCK, bit / BLOCK);
        let tile = grid.tiles[self.block_index + (row * grid.size.x + column) as usize];
        let cell = IVec2::new(self.block.x + column, self.block.y + row);
        let material = grid.palette.material(tile);
        Some(Obstacle::rect(ObstacleId::Tile(cell), grid.cell_bounds(cell), material))
    }
}
