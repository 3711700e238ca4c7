//! The tiles, and what is known round each vertex of the grid.

use glam::{IVec2, Vec2};

use super::lattice::Lattice;
use super::occupancy::{Occupancy, Plane, Run};
use super::palette::{EMPTY, Palette, SOLID};
use super::tiles::BLOCK;
use crate::limits::MAX_COORDINATE;
use crate::{Error, Layers, Material, Obstacle, ObstacleId, Rect};

/// How far the solid outside of the map reaches: past any position that a body can have.
const FAR: f32 = 10.0 * MAX_COORDINATE;

/// The byte kept for each vertex. One load of it tells a small body all about its surroundings.
pub(crate) mod vertex {
    /// Each of these is set when that tile can block.
    pub const TOP_LEFT: u8 = 1;
    pub const TOP_RIGHT: u8 = 2;
    pub const BOTTOM_LEFT: u8 = 4;
    pub const BOTTOM_RIGHT: u8 = 8;
    pub const WALLS: u8 = 15;
    /// The other bits say which material those tiles have: zero for plain walls, and see
    /// [`only_tile`]. This says that they differ, or that theirs is too far down the palette.
    pub const MIXED: u8 = 14 << 4;
    /// A shape that blocks reaches one of the four, or may do so beyond the edge of an open map.
    pub const SHAPE: u8 = 15 << 4;

    /// The palette's index of all the tiles that can block, if the byte tells it.
    #[inline(always)]
    pub fn only_tile(code: u8) -> Option<u8> {
        (code < MIXED).then_some((code >> 4) + super::SOLID)
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cells {
    pub min: IVec2,
    pub max: IVec2,
}

impl Cells {
    #[inline]
    pub fn count(&self) -> u64 {
        let span = |from: i32, to: i32| (i64::from(to) - i64::from(from) + 1).max(0) as u64;
        span(self.min.x, self.max.x).saturating_mul(span(self.min.y, self.max.y))
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub size: IVec2,
    pub origin: IVec2,
    pub tile_size: Vec2,
    pub tiles_per_unit: Vec2,
    pub is_open: bool,
    /// Indices into `palette`, row by row, and then padding for the last block to read.
    pub(super) tiles: Vec<u8>,
    pub palette: Palette,
    /// One column and one row more than `tiles`.
    pub vertices: Vec<u8>,
    pub lattice: Lattice,
    pub occupancy: Occupancy,
}

impl Grid {
    pub fn new(size: IVec2) -> Self {
        let (columns, rows) = (size.x as usize, size.y as usize);
        let mut grid = Self {
            size,
            origin: IVec2::ZERO,
            tile_size: Vec2::ONE,
            tiles_per_unit: Vec2::ONE,
            is_open: true,
            tiles: vec![EMPTY; columns * rows + BLOCK as usize],
            palette: Palette::new(),
            vertices: vec![0; (columns + 1) * (rows + 1)],
            lattice: Lattice::new(size, IVec2::ZERO, Vec2::ONE),
            occupancy: Occupancy::new(size),
        };
        grid.set_open(false);
        grid
    }

    pub fn place(&mut self, origin: IVec2, tile_size: Vec2) {
        (self.origin, self.tile_size, self.tiles_per_unit) = (origin, tile_size, tile_size.recip());
        self.lattice = Lattice::new(self.size, origin, tile_size);
        self.occupancy.place(origin, tile_size);
    }

    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
        for x in 0..=self.size.x {
            self.refresh_vertex(IVec2::new(x, 0));
            self.refresh_vertex(IVec2::new(x, self.size.y));
        }
        for y in 0..=self.size.y {
            self.refresh_vertex(IVec2::new(0, y));
            self.refresh_vertex(IVec2::new(self.size.x, y));
        }
    }

    pub fn set(&mut self, cell: IVec2, material: Material) -> Result<(), Error> {
        let local = cell.wrapping_sub(self.origin);
        let index = self.index(local).ok_or(Error::OffMap(cell))?;
        let old = self.tiles[index];
        if *self.palette.material(old) == material {
            return Ok(());
        }
        self.tiles[index] = self.palette.replace(old, material)?;
        self.occupancy.set(Plane::Tiles, Run::single(local), material.blocks(Layers::ALL));
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            self.refresh_vertex(local + corner);
        }
        Ok(())
    }

    /// Notes that a shape which blocks reaches all the cells of a run, from its first to its last.
    #[inline]
    pub(super) fn add_shape_to(&mut self, run: Run) {
        self.occupancy.set(Plane::Shapes, run, true);
        for corner in [run.first, run.first + IVec2::Y] {
            let first = self.vertex_index(corner);
            for code in &mut self.vertices[first..=first + run.length() as usize] {
                *code |= vertex::SHAPE;
            }
        }
    }

    /// Notes that no such shape reaches the cells of a run any more.
    #[inline]
    pub(super) fn clear_shapes_from(&mut self, run: Run) {
        self.occupancy.set(Plane::Shapes, run, false);
        for corner in [run.first, run.first + IVec2::Y] {
            for local in (0..=run.length()).map(|column| corner + IVec2::new(column, 0)) {
                self.refresh_vertex(local);
            }
        }
    }

    #[inline]
    pub fn material(&self, cell: IVec2) -> &Material {
        self.palette.material(self.tile_in(cell))
    }

    /// The palette's index of the tile in a cell.
    #[inline]
    pub fn tile_in(&self, cell: IVec2) -> u8 {
        self.tile(cell.wrapping_sub(self.origin))
    }

    /// The palette's indices of `width` tiles of the map, from `first` to the right.
    #[inline]
    pub fn row(&self, first: IVec2, width: u32) -> &[u8] {
        let local = first - self.origin;
        &self.tiles[local.y as usize * self.size.x as usize + local.x as usize..][..width as usize]
    }

    /// The palette's indices of the four tiles round a vertex, in the order of its wall bits.
    #[inline(always)]
    pub fn tiles_round(&self, vertex: IVec2) -> [u8; 4] {
        if self.is_on_edge(vertex) {
            return [IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::NEG_X, IVec2::ZERO]
                .map(|to| self.tile(vertex + to));
        }
        let columns = self.size.x as usize;
        let last = vertex.y as usize * columns + vertex.x as usize;
        [last - columns - 1, last - columns, last - 1, last].map(|index| self.tiles[index])
    }

    #[inline(always)]
    pub fn is_on_edge(&self, vertex: IVec2) -> bool {
        (vertex.cmpeq(IVec2::ZERO) | vertex.cmpeq(self.size)).any()
    }

    /// The cell whose bounds hold the point, counting a cell's top and left edges as its own.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let tiles = point / self.tile_size;
        IVec2::new(floor(tiles.x), floor(tiles.y))
    }

    #[inline]
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        let corner = cell.as_vec2();
        Rect { min: corner * self.tile_size, max: (corner + 1.0) * self.tile_size }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        let (first, end) = (self.origin.as_vec2(), (self.origin + self.size).as_vec2());
        Rect { min: first * self.tile_size, max: end * self.tile_size }
    }

    /// Every cell that touches the area, and perhaps one more that just misses it.
    #[inline]
    pub fn cells_touching(&self, area: Rect) -> Cells {
        let (min, max) = (area.min * self.tiles_per_unit, area.max * self.tiles_per_unit);
        let rounding =
            |tiles: Vec2| tiles.abs().min(Vec2::splat(1e9)) * (3.0 * f32::EPSILON) + 1e-9;
        let (min, max) = (min - rounding(min), max + rounding(max));
        Cells {
            min: IVec2::new(floor(min.x), floor(min.y)),
            max: IVec2::new(floor(max.x), floor(max.y)),
        }
    }

    /// Whether the area touches the solid outside.
    #[inline]
    pub fn is_outside_near(&self, area: Rect) -> bool {
        let Rect { min, max } = self.bounds();
        !self.is_open && (area.min.cmple(min) | area.max.cmpge(max)).any()
    }

    /// The sides of the solid outside that touch the area.
    #[inline]
    pub fn outside(&self, area: Rect) -> impl Iterator<Item = Obstacle<'_>> {
        let Rect { min, max } = self.bounds();
        let touched = u8::from(area.min.y <= min.y)
            | u8::from(area.min.x <= min.x) << 1
            | u8::from(area.max.x >= max.x) << 2
            | u8::from(area.max.y >= max.y) << 3;
        let mut sides = if self.is_open { 0 } else { touched };
        std::iter::from_fn(move || {
            let mut bounds = Rect { min: Vec2::splat(-FAR), max: Vec2::splat(FAR) };
            match sides.trailing_zeros() {
                0 => bounds.max.y = min.y,
                1 => bounds.max.x = min.x,
                2 => bounds.min.x = max.x,
                3 => bounds.min.y = max.y,
                _ => return None,
            }
            sides &= sides - 1;
            Some(Obstacle::rect(ObstacleId::Outside, bounds, &Material::SOLID))
        })
    }

    #[inline]
    fn index(&self, local: IVec2) -> Option<usize> {
        let is_on_map =
            (local.x as u32) < self.size.x as u32 && (local.y as u32) < self.size.y as u32;
        is_on_map.then(|| local.y as usize * self.size.x as usize + local.x as usize)
    }

    fn vertex_index(&self, local: IVec2) -> usize {
        local.y as usize * (self.size.x as usize + 1) + local.x as usize
    }

    #[inline]
    fn tile(&self, local: IVec2) -> u8 {
        match self.index(local) {
            Some(index) => self.tiles[index],
            None if self.is_open => EMPTY,
            None => SOLID,
        }
    }

    #[inline]
    fn refresh_vertex(&mut self, local: IVec2) {
        let (mut walls, mut kind) = (0, None);
        for (rank, tile) in self.tiles_round(local).into_iter().enumerate() {
            if tile != EMPTY && self.palette.material(tile).blocks(Layers::ALL) {
                let own = (self.palette.untagged(tile) - SOLID).min(vertex::MIXED >> 4) << 4;
                walls |= 1 << rank;
                kind = Some(if kind.is_none_or(|kind| kind == own) { own } else { vertex::MIXED });
            }
        }
        if self.is_open & self.is_on_edge(local) | self.occupancy.has_shape_round(local) {
            kind = Some(vertex::SHAPE);
        }
        let index = self.vertex_index(local);
        self.vertices[index] = walls | kind.unwrap_or(0);
    }
}

/// `f32::floor` is a library call on processors without SSE4.1, which a default build assumes,
/// and a saturating cast is a long chain of instructions.
#[inline]
pub(crate) fn floor(value: f32) -> i32 {
    /// Adding this rounds to a whole number, and leaves that in the low bits of the sum.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    let value = f64::from(value).clamp(i32::MIN.into(), i32::MAX.into());
    let shifted = value + SHIFT;
    (shifted.to_bits() as i32).wrapping_sub(i32::from(value < shifted - SHIFT))
}
