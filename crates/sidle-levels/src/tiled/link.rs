//! Follows a map's references to tilesets and templates, fills in its classes' defaults, flattens its
//! groups, and checks and counts the tiles of every layer.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DVec2, I64Vec2};

use super::data::Chunk;
use super::model::{
    Content, Document, Gid, Layer, Map, Object, Part, Tile, TileUse, Tileset, TilesetEntry,
    TilesetSource, or_else,
};
use super::nez;
use super::project::Project;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::{self, Files};
use crate::label::Label;
use crate::limits;
use crate::marks::{Mark, SENSORS};

pub(super) struct LinkedMap {
    pub size: I64Vec2,
    pub tile: DVec2,
    pub infinite: bool,
    pub tilesets: Tilesets,
    pub layers: Vec<FlatLayer>,
    pub image_layers: Vec<Rc<Label>>,
}

/// A tile layer or an object layer, out of its groups.
pub(super) struct FlatLayer {
    /// Its own label, then its groups' from the inside out.
    pub lineage: Vec<Rc<Label>>,
    pub offset: DVec2,
    pub opacity: f64,
    pub chunks: Vec<Chunk>,
    pub tile_counts: BTreeMap<Gid, u64>,
    pub objects: Vec<Object>,
}

impl FlatLayer {
    pub fn name(&self) -> &str {
        &self.lineage[0].name
    }

    pub fn describe(&self) -> String {
        format!("layer {}", quoted(self.name()))
    }
}

/// Tilesets by their first global id.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// A tile that belongs to no tileset is still there, only with nothing known about it.
    pub fn look_up(&self, gid: Gid) -> TileUse {
        match self.0.range(..=gid.id()).next_back() {
            Some((first, tileset)) => {
                TileUse { tileset: tileset.clone(), id: gid.id() - first, gid }
            }
            None => TileUse { tileset: Rc::default(), id: 0, gid },
        }
    }

    /// What the file says about a tile, if anything.
    pub fn tile(&self, gid: Gid) -> Option<&Tile> {
        let (first, tileset) = self.0.range(..=gid.id()).next_back()?;
        tileset.tiles.get(&(gid.id() - first))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tileset> {
        self.0.values().map(Rc::as_ref)
    }
}

pub(super) fn link(
    map: Map,
    path: &Path,
    project: &Project,
    files: &mut Files<'_>,
) -> Result<LinkedMap> {
    limits::check_tile(map.tile)?;
    if !map.infinite {
        limits::check_grid(map.size.x, map.size.y)?;
    }
    let (mut layers, mut image_layers) = Default::default();
    flatten(map.layers, &[], (DVec2::ZERO, 1.0), project, &mut layers, &mut image_layers);
    let unpacked = layers.iter().flat_map(|layer| &layer.chunks).map(Chunk::unpacked_bytes).sum();
    limits::check_bytes(unpacked, "the tile data, once decompressed,")?;

    let mut linker = Linker {
        files,
        project,
        map_tile: map.tile,
        open: Vec::new(),
        tilesets: HashMap::new(),
        templates: HashMap::new(),
    };
    let tilesets = linker.tilesets(map.tilesets, path)?;
    for layer in &mut layers {
        for object in &mut layer.objects {
            linker.object(object, &tilesets, path)?;
            if let Some(tile) = object.tile.as_ref().and_then(TileUse::tile) {
                let properties = tile.own_properties.clone();
                object.label.inherit(&Label { properties, ..tile.label.clone() });
            }
            project.apply(&mut object.label, "object");
        }
        let mut counts = BTreeMap::new();
        let mut count = |_, length: i64, gid| {
            *counts.entry(gid).or_default() += length as u64;
            Ok(())
        };
        (layer.chunks.iter().try_for_each(|chunk| chunk.visit(&mut count)))
            .map_err(|error| error.within(layer.describe()))?;
        layer.tile_counts = counts;
    }
    Ok(LinkedMap {
        size: map.size,
        tile: map.tile,
        infinite: map.infinite,
        tilesets,
        layers,
        image_layers,
    })
}

fn flatten(
    layers: Vec<Layer>,
    groups: &[Rc<Label>],
    (offset, opacity): (DVec2, f64),
    project: &Project,
    flat: &mut Vec<FlatLayer>,
    images: &mut Vec<Rc<Label>>,
) {
    for mut layer in layers {
        project.apply(&mut layer.label, "layer");
        let lineage = [&[Rc::new(layer.label)], groups].concat();
        let (offset, opacity) = (offset + layer.offset, opacity * layer.opacity);
        let (chunks, objects) = match layer.content {
            Content::Tiles(chunks) => (chunks, Vec::new()),
            Content::Objects(objects) => (Vec::new(), objects),
            Content::Group(layers) => {
                flatten(layers, &lineage, (offset, opacity), project, flat, images);
                continue;
            }
            Content::Image => {
                images.push(lineage[0].clone());
                continue;
            }
        };
        flat.push(FlatLayer {
            lineage,
            offset,
            opacity,
            chunks,
            tile_counts: BTreeMap::new(),
            objects,
        });
    }
}

/// Reads each file once, however often it is named.
struct Linker<'a, 'b> {
    files: &'a mut Files<'b>,
    project: &'a Project,
    map_tile: DVec2,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Object>>,
}

impl Linker<'_, '_> {
    fn tilesets(
        &mut self,
        entries: impl IntoIterator<Item = TilesetEntry>,
        from: &Path,
    ) -> Result<Tilesets> {
        let linked = entries.into_iter().map(|entry| {
            let tileset = match entry.source {
                TilesetSource::Embedded(tileset) => self.tileset(*tileset, from)?,
                // The automapping tiles are inside Tiled itself.
                TilesetSource::File(name) if name.starts_with(":/") || name.starts_with("qrc:") => {
                    Rc::default()
                }
                TilesetSource::File(name) => self.tileset_file(files::resolve(from, &name))?,
            };
            Ok((entry.first_gid, tileset))
        });
        linked.collect::<Result<_>>().map(Tilesets)
    }

    fn tileset(&mut self, mut tileset: Tileset, from: &Path) -> Result<Rc<Tileset>> {
        tileset.file = from.to_owned();
        for tile in tileset.tiles.values_mut() {
            for shape in &mut tile.shapes {
                self.object(shape, &Tilesets::default(), from)?;
                shape.tile = None;
                self.project.apply(&mut shape.label, "object");
            }
            tile.own_properties = tile.label.properties.clone();
            self.project.apply(&mut tile.label, "tile");
            let size = or_else(tile.size, or_else(tileset.tile_size, self.map_tile));
            if let figure @ Some(_) = nez::outline(&tile.label.properties, size) {
                tile.shapes = vec![Object { figure, ..Object::default() }];
            }
            tile.parts = parts(std::mem::take(&mut tile.shapes));
        }
        Ok(Rc::new(tileset))
    }

    fn tileset_file(&mut self, path: PathBuf) -> Result<Rc<Tileset>> {
        if let Some(tileset) = self.tilesets.get(&path) {
            return Ok(tileset.clone());
        }
        let tileset = self.within(&path, "tileset", |linker, document| match document {
            Document::Tileset(tileset) => linker.tileset(*tileset, &path),
            other => Err(wrong_role(&other, "tileset")),
        });
        let tileset = match tileset {
            // An error about a file that the tileset refers to names the tileset.
            Err(error) if error.kind() == ErrorKind::Unreadable && error.file().is_none() => {
                Rc::new(Tileset { missing: Some(error), ..Tileset::default() })
            }
            other => other?,
        };
        Ok(self.tilesets.entry(path).or_insert(tileset).clone())
    }

    /// An object's own `gid` is in `tilesets`. One that it inherits was in its template's.
    fn object(&mut self, object: &mut Object, tilesets: &Tilesets, from: &Path) -> Result<()> {
        object.tile = (object.gid.id() != 0).then(|| tilesets.look_up(object.gid));
        if let Some(name) = object.template.take() {
            object.inherit(&*self.template_file(files::resolve(from, &name))?);
        }
        Ok(())
    }

    fn template_file(&mut self, path: PathBuf) -> Result<Rc<Object>> {
        if let Some(object) = self.templates.get(&path) {
            return Ok(object.clone());
        }
        let object = self.within(&path, "template", |linker, document| match document {
            Document::Template(mut template) => {
                let tilesets = linker.tilesets(template.tileset, &path)?;
                linker.object(&mut template.object, &tilesets, &path)?;
                Ok(Rc::new(template.object))
            }
            other => Err(wrong_role(&other, "template")),
        })?;
        Ok(self.templates.entry(path).or_insert(object).clone())
    }

    fn within<T>(
        &mut self,
        path: &Path,
        role: &str,
        link: impl FnOnce(&mut Self, Document) -> Result<T>,
    ) -> Result<T> {
        if let Some(start) = self.open.iter().position(|open| open == path) {
            let ring = self.open[start..].iter().map(PathBuf::as_path).chain([path]);
            let names: Vec<_> = ring.map(|file| file.to_string_lossy()).collect();
            return Err(Error::malformed(format!(
                "{role}s refer to each other in a loop: {}",
                names.join(" -> ")
            )));
        }
        limits::check_nesting(self.open.len() + 1, "templates")?;
        let text = self.files.read_reference(path, role)?;
        self.open.push(path.to_owned());
        let linked = super::parse(&text).and_then(|document| link(self, document));
        self.open.pop();
        linked.map_err(|error| error.in_file(path))
    }
}

/// Sorts a tile's shapes by what their own marks say.
fn parts(shapes: Vec<Object>) -> Vec<Part> {
    let (mut parts, mut places) = (Vec::new(), HashMap::new());
    for shape in shapes.into_iter().filter(Object::has_extent) {
        let label = &shape.label;
        let marks = label.marks().among(SENSORS | Mark::OneWay | Mark::Platform | Mark::Denial);
        let flag = label.properties.flag().map(|flag| flag.meaning);
        let place = *places.entry((marks, flag, label.sides())).or_insert(parts.len());
        if place == parts.len() {
            let is_marked = marks.count() > 0 || flag.is_some();
            parts.push(Part { label: is_marked.then(|| label.clone()), ..Part::default() });
        }
        parts[place].shapes.push(shape);
    }
    parts
}

fn wrong_role(document: &Document, role: &str) -> Error {
    Error::malformed(format!("it is used as a {role}, but it is a {}", document.role()))
}
