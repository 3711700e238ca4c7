//! What every reader fills in: tiles and shapes in the file's own units.

use std::ops::Range;

use glam::{DAffine2, DVec2, I64Vec2};
use sidle::{Convex, Material, Rect, ShapeId, Vec2, World};

use crate::art::Art;
use crate::error::{Error, Result};
use crate::object::{ObjectLabel, Polyline};
use crate::tiles::TileLayer;
use crate::{LoadOptions, Object, Report, Units, limits, outline};

#[derive(Default)]
pub(crate) struct Draft {
    origin: I64Vec2,
    size: I64Vec2,
    tile: DVec2,
    /// For each material, a bit for each tile, row by row.
    planes: Vec<(Material, Vec<u64>)>,
    /// The corners of every piece, one piece after another.
    corners: Vec<DVec2>,
    piece_ends: Vec<usize>,
    piece_materials: Vec<Material>,
    /// Whether the last piece is a row of cells, which the next cell may lengthen.
    ends_with_cells: bool,
    objects: Vec<DraftObject>,
    spawn: Option<(DVec2, String)>,
    pub tile_layers: Vec<TileLayer>,
    pub report: Report,
    pub art: Option<Art>,
}

struct DraftObject {
    label: ObjectLabel,
    bounds: [DVec2; 2],
    pieces: Range<usize>,
    polyline: Option<Box<Polyline>>,
}

/// A draft in the units asked for.
pub(crate) struct Finished {
    pub world: World,
    pub objects: Vec<Object>,
    pub tile_layers: Vec<TileLayer>,
    /// The file's own spawn.
    pub spawn: Option<Vec2>,
    pub report: Report,
}

impl Draft {
    /// A map of floor, `size` tiles from the cell `origin`, each `tile` large.
    pub fn new(origin: I64Vec2, size: I64Vec2, tile: DVec2) -> Result<Self> {
        limits::check_grid(size.x, size.y)?;
        limits::check_tile(tile)?;
        Ok(Self { origin, size, tile, ..Self::default() })
    }

    pub fn tile(&self) -> DVec2 {
        self.tile
    }

    /// Fills a tile, and says whether it is on the map.
    pub fn set_tile(&mut self, cell: I64Vec2, material: Material) -> bool {
        let local = cell - self.origin;
        let is_on_map = local.cmpge(I64Vec2::ZERO).all() && local.cmplt(self.size).all();
        if is_on_map {
            let plane =
                self.planes.iter().position(|(own, _)| *own == material).unwrap_or_else(|| {
                    let words = (self.size.element_product() as usize).div_ceil(64);
                    self.planes.push((material, vec![0; words]));
                    self.planes.len() - 1
                });
            let index = (local.y * self.size.x + local.x) as usize;
            self.planes[plane].1[index / 64] |= 1 << (index % 64);
        }
        is_on_map
    }

    /// Fills one cell of a layer: as a tile where it is exactly one of the map's, and otherwise
    /// as a rectangle, which is joined to the one just before it in its row.
    pub fn fill_cell(
        &mut self,
        cell: I64Vec2,
        cell_size: DVec2,
        offset: DVec2,
        material: Material,
    ) -> Result<()> {
        let corner = |cell: I64Vec2| offset + cell.as_dvec2() * cell_size;
        let (min, max) = (corner(cell), corner(cell + 1));
        self.check_reach(min)?;
        let in_tiles = min / self.tile;
        let is_aligned = cell_size == self.tile && in_tiles == in_tiles.round();
        if is_aligned && self.set_tile(in_tiles.as_i64vec2(), material) {
            return Ok(());
        }
        let start = self.piece_ends.iter().nth_back(1).copied().unwrap_or(0);
        if self.ends_with_cells
            && self.piece_materials.last() == Some(&material)
            // Joined, tiles that face sideways would lose the sides between them.
            && material.facing().is_none_or(|facing| facing.x == 0.0)
            && let last @ &mut [top_left, _, _, _] = &mut self.corners[start..]
            && top_left.y == min.y
            && top_left.x < min.x
            && *last == outline::rectangle(top_left, DVec2::new(min.x, max.y))
        {
            last.copy_from_slice(&outline::rectangle(top_left, max));
            return Ok(());
        }
        self.add_piece(outline::rectangle(min, max), material)?;
        self.ends_with_cells = true;
        Ok(())
    }

    /// Adds a convex polygon or a segment.
    pub fn add_piece(
        &mut self,
        corners: impl IntoIterator<Item = DVec2>,
        material: Material,
    ) -> Result<()> {
        for corner in corners {
            self.check_reach(corner)?;
            self.corners.push(corner);
        }
        self.ends_with_cells = false;
        self.piece_materials.push(material);
        self.piece_ends.push(self.corners.len());
        limits::check_shapes(self.piece_ends.len() as u64, self.corners.len() as u64)
    }

    pub fn piece_count(&self) -> usize {
        self.piece_ends.len()
    }

    /// Lists an object, as the owner of `pieces`.
    pub fn add_object(
        &mut self,
        label: ObjectLabel,
        bounds: [DVec2; 2],
        pieces: Range<usize>,
        polyline: Option<Polyline>,
    ) {
        self.objects.push(DraftObject { label, bounds, pieces, polyline: polyline.map(Box::new) });
    }

    /// `source` finishes the phrase "the spawn is ...".
    pub fn set_spawn(&mut self, position: DVec2, source: String) -> Result<()> {
        self.check_reach(position)?;
        self.spawn = Some((position, source));
        Ok(())
    }

    /// The same level on a map that is large enough for its shapes and spawn too.
    pub fn grown_to_fit(self) -> Result<Self> {
        let [mut min, mut max] = [self.origin, self.origin + self.size];
        for point in self.corners.iter().chain(self.spawn.as_ref().map(|(position, _)| position)) {
            min = min.min((point / self.tile).floor().as_i64vec2());
            max = max.max((point / self.tile).ceil().as_i64vec2());
        }
        if max - min == self.size {
            return Ok(self);
        }
        let mut grown = Self::new(min, max - min, self.tile)?;
        for (material, bits) in &self.planes {
            for cell in self.cells(bits) {
                grown.set_tile(cell, *material);
            }
        }
        Ok(Self { origin: grown.origin, size: grown.size, planes: grown.planes, ..self })
    }

    pub fn finish(mut self, options: &LoadOptions) -> Result<Finished> {
        let tile_width = match options.units {
            Units::Tiles => 1.0,
            Units::Pixels => self.tile.x,
            Units::TileWidth(width) => f64::from(width),
        };
        let tile = self.tile;
        let convert = |point: DVec2| (point * tile_width / tile.x).as_vec2();
        self.check_reach(self.origin.as_dvec2() * tile)?;
        let too_large = |error: sidle::Error| Error::too_large(error.to_string());
        // A cell holds one tile, and that is the one that blocks the most.
        self.planes.sort_by_key(|(material, _)| {
            (material.is_trigger(), material.facing().is_some(), *material != Material::SOLID)
        });
        let mut world = self.tiles(convert, options.open).map_err(too_large)?;
        let (shapes, firsts) = self.add_shapes(&mut world, convert).map_err(too_large)?;
        let object = |DraftObject { label, bounds: [a, b], pieces, polyline }| Object {
            label,
            bounds: Rect { min: convert(a.min(b)), max: convert(a.max(b)) },
            shapes: shapes[firsts[pieces.start]..firsts[pieces.end]].to_vec(),
            polyline: polyline.map(|mut line| {
                let scale = DAffine2::from_scale(DVec2::splat(tile_width / tile.x));
                line.placement = scale * line.placement;
                line
            }),
        };
        let objects = self.objects.into_iter().map(object).collect();
        let (spawn, source) = self.spawn.unzip();
        self.report.spawn = source;
        Ok(Finished {
            world,
            objects,
            tile_layers: self.tile_layers,
            spawn: spawn.map(convert),
            report: self.report,
        })
    }

    fn tiles(
        &self,
        convert: impl Fn(DVec2) -> Vec2,
        open: bool,
    ) -> std::result::Result<World, sidle::Error> {
        let mut world = World::new(self.size.x as u32, self.size.y as u32)?
            .with_tile_size(convert(self.tile))?
            .with_origin(self.origin.as_ivec2())?
            .with_open(open);
        for (at, &(material, ref bits)) in self.planes.iter().enumerate() {
            for cell in self.cells(bits).map(|cell| cell.as_ivec2()) {
                let below = if at == 0 { Material::EMPTY } else { world.tile(cell) };
                let is_buried = || {
                    below == Material::SOLID
                        && !material.is_trigger()
                        && material.layers() == below.layers()
                };
                if below == Material::EMPTY {
                    world.set_tile(cell, material)?;
                } else if !is_buried() {
                    let Rect { min, max } = world.cell_bounds(cell);
                    world.add_shape(Convex::rect_between(min, max)?, material)?;
                }
            }
        }
        Ok(world)
    }

    /// Returns the shapes' ids, and where among them each piece starts and the last one ends.
    fn add_shapes(
        &self,
        world: &mut World,
        convert: impl Fn(DVec2) -> Vec2,
    ) -> std::result::Result<(Vec<ShapeId>, Vec<usize>), sidle::Error> {
        let (mut shapes, mut firsts) = (Vec::new(), vec![0]);
        let starts = std::iter::once(&0).chain(&self.piece_ends);
        for ((&start, &end), &material) in starts.zip(&self.piece_ends).zip(&self.piece_materials) {
            let corners: Vec<Vec2> =
                self.corners[start..end].iter().copied().map(&convert).collect();
            add_polygon(world, &corners, material, &mut shapes)?;
            firsts.push(shapes.len());
        }
        Ok((shapes, firsts))
    }

    fn cells(&self, bits: &[u64]) -> impl Iterator<Item = I64Vec2> {
        let words = bits.iter().enumerate().filter(|&(_, &word)| word != 0);
        words
            .flat_map(|(at, word)| {
                (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * at as i64 + bit)
            })
            .map(|index| self.origin + I64Vec2::new(index % self.size.x, index / self.size.x))
    }

    fn check_reach(&self, point: DVec2) -> Result<()> {
        if point.abs().cmple(self.tile * limits::REACH).all() {
            Ok(())
        } else {
            Err(limits::too_far())
        }
    }
}

/// Rounding to `f32` can shrink a piece to a point, which is dropped, or dent it, which halving cures.
fn add_polygon(
    world: &mut World,
    corners: &[Vec2],
    material: Material,
    added: &mut Vec<ShapeId>,
) -> std::result::Result<(), sidle::Error> {
    match Convex::polygon(corners.iter().copied()) {
        Ok(outline) => world.add_shape(outline, material).map(|id| added.push(id)),
        Err(sidle::Error::NoExtent) => Ok(()),
        Err(sidle::Error::NotConvex) if corners.len() > 3 => {
            let middle = corners.len() / 2;
            add_polygon(world, &corners[..=middle], material, added)?;
            add_polygon(world, &[&corners[middle..], &corners[..1]].concat(), material, added)
        }
        Err(error) => Err(error),
    }
}
