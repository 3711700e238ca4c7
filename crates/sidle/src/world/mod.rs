//! Storage: tiles, shapes, their materials, and what finds them near a place.

mod buckets;
mod footprint;
mod grid;
mod index;
mod lattice;
mod occupancy;
mod palette;
mod shapes;
mod tiles;

use glam::{DVec2, IVec2, UVec2, Vec2};

use crate::geometry::{Tolerance, slop_at};
use crate::limits::{MAX_ORIGIN, MAX_TILES_PER_SIDE, TILE_SIZES};
use crate::{Error, Material, Obstacle, ObstacleId, Rect};
use grid::Grid;
pub(crate) use grid::{Cells, vertex};
pub(crate) use lattice::{Lattice, ROUNDER, Table, Vertex};
pub(crate) use occupancy::Patch;
pub(crate) use palette::sides;
pub use shapes::ShapeId;
use shapes::Shapes;

/// A level: a grid of tiles, plus rectangles, convex polygons and segments.
///
/// x grows right and y down. The tile in cell `[0, 0]` has its top-left corner at `[0.0, 0.0]`.
/// Tiles are 1 x 1 and all that is outside the map is solid, unless you say otherwise.
///
/// ```
/// use sidle::World;
///
/// let world = World::from_rows([
///     "#####",
///     "#...#",
///     "#####",
/// ])?
/// .with_tile_size([16.0, 12.0])?;
/// assert_eq!(world.bounds().max.to_array(), [80.0, 36.0]);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) grid: Grid,
    pub(crate) shapes: Shapes,
}

impl World {
    /// A map of floor. For a level of shapes alone, use `World::new(0, 0)?.with_open(true)`.
    pub fn new(columns: u32, rows: u32) -> Result<Self, Error> {
        if columns.max(rows) > MAX_TILES_PER_SIDE {
            return Err(Error::MapTooLarge { columns: columns as usize, rows: rows as usize });
        }
        let grid = Grid::new(UVec2::new(columns, rows).as_ivec2());
        Ok(Self { shapes: Shapes::new(grid.tile_size), grid })
    }

    /// A map with a wall wherever `is_solid(column, row)` holds, asked row by row from the top.
    pub fn from_fn(
        columns: u32,
        rows: u32,
        mut is_solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let mut world = Self::new(columns, rows)?;
        for row in 0..rows as usize {
            for column in (0..columns as usize).filter(|&column| is_solid(column, row)) {
                world.set_tile([column as i32, row as i32], Material::SOLID)?;
            }
        }
        Ok(world)
    }

    /// A map drawn as text: `#` is a wall, and `.` or a space is floor.
    pub fn from_rows<S: AsRef<str>>(rows: impl IntoIterator<Item = S>) -> Result<Self, Error> {
        let rows: Vec<S> = rows.into_iter().collect();
        let columns = rows.first().map_or(0, |row| row.as_ref().chars().count());
        if columns.max(rows.len()) > MAX_TILES_PER_SIDE as usize {
            return Err(Error::MapTooLarge { columns, rows: rows.len() });
        }
        let mut world = Self::new(columns as u32, rows.len() as u32)?;
        for (row, text) in rows.iter().map(S::as_ref).enumerate() {
            let length = text.chars().count();
            if length != columns {
                return Err(Error::RaggedRow { row, length, expected: columns });
            }
            for (column, found) in text.chars().enumerate() {
                let cell = IVec2::new(column as i32, row as i32);
                match found {
                    '#' => world.set_tile(cell, Material::SOLID)?,
                    '.' | ' ' => {}
                    _ => return Err(Error::UnknownTile { cell, found }),
                }
            }
        }
        Ok(world)
    }

    /// The same map with tiles of this size, in any unit. Shapes stay where they are.
    pub fn with_tile_size(mut self, size: impl Into<Vec2>) -> Result<Self, Error> {
        let size = size.into();
        for side in size.to_array() {
            Error::require(TILE_SIZES.contains(&side), "a tile's size", side, "from 1e-6 to 1e6")?;
        }
        self.place_grid(self.grid.origin, size);
        Ok(self)
    }

    /// The same map, moved so that its top-left tile is in this cell. Shapes stay where they are.
    pub fn with_origin(mut self, cell: impl Into<IVec2>) -> Result<Self, Error> {
        let cell = cell.into();
        for value in cell.to_array() {
            let is_near = value.unsigned_abs() <= MAX_ORIGIN;
            Error::require(is_near, "a map's origin", value as f32, "within 1048576 tiles of 0")?;
        }
        self.place_grid(cell, self.grid.tile_size);
        Ok(self)
    }

    /// The same map with floor (`true`) or solid (`false`) all round it.
    #[must_use]
    pub fn with_open(mut self, is_open: bool) -> Self {
        self.grid.set_open(is_open);
        self
    }

    /// The map's width in tiles.
    #[inline]
    pub fn columns(&self) -> u32 {
        self.grid.size.x as u32
    }

    /// The map's height in tiles.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.grid.size.y as u32
    }

    /// The cell of the map's top-left tile.
    #[inline]
    pub fn origin(&self) -> IVec2 {
        self.grid.origin
    }

    /// A tile's width and height.
    #[inline]
    pub fn tile_size(&self) -> Vec2 {
        self.grid.tile_size
    }

    /// Whether bodies can leave the map.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.grid.is_open
    }

    /// The area that the tiles cover. Shapes can lie beyond it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// The cell that holds a point, on the map or off it.
    #[inline]
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        self.grid.cell_at(point.into())
    }

    /// The area that a cell covers.
    #[inline]
    pub fn cell_bounds(&self, cell: impl Into<IVec2>) -> Rect {
        self.grid.cell_bounds(cell.into())
    }

    /// The tile in a cell. Off the map it is solid, or empty if the world is open.
    #[inline]
    pub fn tile(&self, cell: impl Into<IVec2>) -> Material {
        *self.grid.material(cell.into())
    }

    /// Changes a tile, in constant time.
    pub fn set_tile(&mut self, cell: impl Into<IVec2>, material: Material) -> Result<(), Error> {
        self.grid.set(cell.into(), material)
    }

    #[inline]
    pub(crate) fn tolerance_at(&self, position: DVec2) -> Tolerance {
        Tolerance::at(position, self.grid.lattice.least_slop)
    }

    /// The slop of [`tolerance_at`](Self::tolerance_at), in `f32`.
    #[inline]
    pub(crate) fn slop_at(&self, position: Vec2) -> f32 {
        slop_at(position, self.grid.lattice.least_slop)
    }

    #[inline]
    pub(crate) fn has_triggers(&self) -> bool {
        self.shapes.triggers > 0 || self.grid.palette.triggers > 0
    }

    /// The tile or shape with this id, as it is now.
    pub(crate) fn obstacle(&self, id: ObstacleId) -> Option<Obstacle<'_>> {
        match id {
            ObstacleId::Tile(cell) => {
                Some(Obstacle::rect(id, self.cell_bounds(cell), self.grid.material(cell)))
            }
            ObstacleId::Shape(id) => self.shape(id),
            ObstacleId::Body(_) | ObstacleId::Outside => None,
        }
    }

    /// Everything whose bounds touch the area, whatever its material: the tiles that are not empty,
    /// row by row from the top, then the shapes, then the outside.
    pub fn obstacles_near(&self, area: Rect) -> impl Iterator<Item = Obstacle<'_>> {
        let tiles = self.grid.tiles_in(self.grid.cells_touching(area));
        tiles
            .filter(move |tile| tile.bounds().touches(area))
            .chain(self.shapes.near(area))
            .chain(self.grid.outside(area))
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("size", &self.grid.size)
            .field("origin", &self.grid.origin)
            .field("tile_size", &self.grid.tile_size)
            .field("is_open", &self.grid.is_open)
            .field("shapes", &self.shapes().count())
            .finish_non_exhaustive()
    }
}
