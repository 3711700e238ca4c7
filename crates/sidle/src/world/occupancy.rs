//! One bit for each cell that holds a tile that blocks, and one for each that such a shape reaches.
//!
//! The bits are kept as words of 8 x 8 cells, one word for every fourth column and row. The words
//! overlap, so any area of up to 5 x 5 cells lies in one of them, and takes one load.

use glam::{IVec2, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::grid::Cells;
use super::lattice::ROUNDER;
use crate::geometry::SLOP_TILES;
use crate::{Body, Rect};

/// The cells along a word's side.
const SIDE: u32 = 8;
/// The cells from one word to the next.
const STRIDE: u32 = 4;
const FIRST_COLUMN: u64 = u64::MAX / 0xFF;

#[derive(Clone, Copy, Debug)]
pub(super) enum Plane {
    Tiles,
    Shapes,
}

/// Some of up to [`Run::LENGTH`] cells of one row, counted from the map's own corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub first: IVec2,
    /// A bit for each cell, the lowest for `first`.
    pub cells: u64,
}

impl Run {
    /// Leaves room to shift the bits to a word's first column.
    pub const LENGTH: i32 = 56;

    pub fn single(cell: IVec2) -> Self {
        Self { first: cell, cells: 1 }
    }

    /// From its first cell to its last, both counted.
    pub fn length(&self) -> i32 {
        (u64::BITS - self.cells.leading_zeros()) as i32
    }
}

/// What is in an area of up to 8 x 8 cells: a byte for each row, the lowest bit at the top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    /// The cell of the lowest bit.
    pub first: IVec2,
    pub tiles: u64,
    pub shapes: u64,
    /// The cells that it covers.
    area: u64,
}

impl Patch {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.tiles | self.shapes == 0
    }

    #[inline(always)]
    pub fn cell(&self, bit: u32) -> IVec2 {
        self.first + UVec2::new(bit % SIDE, bit / SIDE).as_ivec2()
    }

    /// The first cell and the width of the highest row that has tiles, if it has one in every cell.
    #[inline(always)]
    pub fn top_row(&self) -> Option<(IVec2, u32)> {
        let bit = self.tiles.trailing_zeros() % u64::BITS;
        let row = |bits: u64| (bits >> (bit / SIDE * SIDE)) as u8;
        let is_full = (row(self.tiles) == row(self.area)) & (self.tiles != 0);
        is_full.then(|| (self.cell(bit), Self::run_length(self.tiles, bit)))
    }

    /// How many of `bits` are set from `bit` on, to the end of its row.
    #[inline(always)]
    pub fn run_length(bits: u64, bit: u32) -> u32 {
        (bits >> bit & 0xFF >> (bit % SIDE)).trailing_ones()
    }

    /// Covers the cells of `bits` with few rectangles.
    #[inline(always)]
    pub fn rectangles(&self, mut bits: u64) -> impl Iterator<Item = Cells> + use<> {
        let patch = *self;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            let width = Self::run_length(bits, bit);
            let columns = (((1 << width) - 1) * FIRST_COLUMN) << bit;
            // The first row that lacks one of these columns, or the end of the word.
            let end = (columns & !bits).trailing_zeros() / SIDE;
            bits &= !(columns & u64::MAX >> (u64::BITS - end * SIDE));
            Some(Cells {
                min: patch.cell(bit),
                max: patch.first + UVec2::new(bit % SIDE + width - 1, end - 1).as_ivec2(),
            })
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Occupancy {
    /// By [`Plane`], row by row.
    words: Vec<[u64; 2]>,
    words_per_row: usize,
    size: IVec2,
    origin: IVec2,
    /// These turn an area's least and greatest corner into cells from the map's own corner, widened
    /// by more than any rounding or slop.
    scale: Vec4,
    shift: Vec4,
    limit: Vec4,
}

impl Occupancy {
    pub(super) fn new(size: IVec2) -> Self {
        let count = size.as_uvec2() / STRIDE + 1;
        let mut occupancy = Self {
            words: vec![[0; 2]; count.element_product() as usize],
            words_per_row: count.x as usize,
            size,
            origin: IVec2::ZERO,
            scale: Vec4::ONE,
            shift: Vec4::ZERO,
            limit: size.as_vec2().extend(0.0).extend(0.0).xyxy(),
        };
        occupancy.place(IVec2::ZERO, Vec2::ONE);
        occupancy
    }

    pub(super) fn place(&mut self, origin: IVec2, tile_size: Vec2) {
        let furthest = origin.abs().max((origin + self.size).abs()).max(self.size).as_vec2();
        let rounding = (furthest * tile_size).max_element() * f32::EPSILON / tile_size;
        let margin = 4.0 * SLOP_TILES + 8.0 * rounding;
        self.origin = origin;
        self.scale = Vec4::from((tile_size.recip(), tile_size.recip()));
        self.shift = Vec4::from((-margin - origin.as_vec2(), margin - origin.as_vec2()));
    }

    /// What is in the cells that a small area touches. `None` if it is not small, or not on the map.
    #[inline(always)]
    pub fn patch(&self, area: Rect) -> Option<Patch> {
        let cells = Vec4::from((area.min, area.max)) * self.scale + self.shift;
        if self.is_on_map(cells) { self.patch_of(cells) } else { None }
    }

    /// Whether a short straight move stays in cells of the map that hold nothing.
    #[inline(always)]
    pub fn is_open_floor(&self, body: &Body, motion: Vec2) -> bool {
        self.patch_along(body, motion).is_some_and(|it| it.is_empty())
    }

    /// [`patch`](Self::patch) for the area that a straight move sweeps.
    #[inline(always)]
    pub fn patch_along(&self, body: &Body, motion: Vec2) -> Option<Patch> {
        let half_motion = 0.5 * motion;
        let reach = body.shape().half_size() + half_motion.abs();
        self.patch(Rect::around(body.position + half_motion, reach))
    }

    /// [`patch`](Self::patch) for the cells of the map nearest to any area, and whether it is all
    /// on the map.
    #[inline(always)]
    pub fn patch_on_map(&self, area: Rect) -> (Option<Patch>, bool) {
        let cells = Vec4::from((area.min, area.max)) * self.scale + self.shift;
        let nearest = cells.min(self.limit - 0.5).max(Vec4::splat(0.5));
        (self.patch_of(nearest), self.is_on_map(cells))
    }

    #[inline(always)]
    fn is_on_map(&self, cells: Vec4) -> bool {
        (cells.cmpgt(Vec4::ZERO) & cells.cmplt(self.limit)).all()
    }

    #[inline(always)]
    fn patch_of(&self, cells: Vec4) -> Option<Patch> {
        let [left, top, right, bottom] =
            (cells - 0.5 + ROUNDER).to_array().map(|it| it.to_bits() - ROUNDER.to_bits());
        let (min, max) = (UVec2::new(left, top), UVec2::new(right, bottom));
        let last = max - (min & !(STRIDE - 1));
        (last.x | last.y < SIDE).then(|| self.read(min, last))
    }

    /// What is in these cells, as far as they are on the map.
    pub fn patches(&self, cells: Cells) -> impl Iterator<Item = Patch> {
        let min = cells.min.saturating_sub(self.origin).max(IVec2::ZERO);
        let max = cells.max.saturating_sub(self.origin).min(self.size - 1);
        let first = min & !(STRIDE as i32 - 1);
        let steps = if max.cmplt(min).any() { IVec2::NEG_ONE } else { (max - first) / SIDE as i32 };
        Cells { min: IVec2::ZERO, max: steps }.iter().map(move |step| {
            let corner = first + step * SIDE as i32;
            self.read(corner.max(min).as_uvec2(), (max - corner).as_uvec2().min(UVec2::splat(7)))
        })
    }

    /// The cells from `min` to the column and row `last` of the word that `min` is first in.
    #[inline(always)]
    fn read(&self, min: UVec2, last: UVec2) -> Patch {
        const FROM: [u64; 16] = masks(STRIDE, true);
        const TO: [u64; 64] = masks(SIDE, false);
        let (word, first) = (min / STRIDE, min % STRIDE);
        let mask = FROM[(first.y * STRIDE + first.x) as usize]
            & TO[(last.y % SIDE * SIDE + last.x % SIDE) as usize];
        let [tiles, shapes] = self.words[word.y as usize * self.words_per_row + word.x as usize];
        let first = self.origin + (word * STRIDE).as_ivec2();
        Patch { first, tiles: tiles & mask, shapes: shapes & mask, area: mask }
    }

    /// Whether a shape reaches one of the four cells round a vertex.
    #[inline]
    pub(super) fn has_shape_round(&self, vertex: IVec2) -> bool {
        let min = (vertex - 1).max(IVec2::ZERO).as_uvec2();
        self.read(min, vertex.as_uvec2() - min / STRIDE * STRIDE).shapes != 0
    }

    #[inline]
    pub(super) fn set(&mut self, plane: Plane, run: Run, is_set: bool) {
        let UVec2 { x, y } = run.first.as_uvec2();
        // Each cell is in its own word, and in the ones before it on either axis.
        let before = |at: u32| (at / STRIDE).saturating_sub(1);
        for row in before(y)..=y / STRIDE {
            let (mut column, shift) = (before(x), (y - row * STRIDE) * SIDE);
            let mut cells = run.cells << (x - column * STRIDE);
            while cells != 0 {
                let word = &mut self.words[row as usize * self.words_per_row + column as usize];
                let (word, bits) = (&mut word[plane as usize], (cells & 0xFF) << shift);
                *word = if is_set { *word | bits } else { *word & !bits };
                (column, cells) = (column + 1, cells >> STRIDE);
            }
        }
    }
}

/// For each of `side` x `side` cells, row by row, the bits from that cell on, or else up to it.
const fn masks<const N: usize>(side: u32, is_from: bool) -> [u64; N] {
    let mut masks = [0; N];
    let mut index = 0;
    while index < N as u32 {
        let (x, y) = (index % side, index / side);
        masks[index as usize] = if is_from {
            ((0xFF << x & 0xFF) * FIRST_COLUMN) << (y * SIDE)
        } else {
            ((0xFF >> (SIDE - 1 - x)) * FIRST_COLUMN) >> ((SIDE - 1 - y) * SIDE)
        };
        index += 1;
    }
    masks
}
