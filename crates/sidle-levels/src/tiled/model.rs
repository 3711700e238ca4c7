//! The part of Tiled's formats that collision and tile art need. Lengths are in pixels.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2, I64Vec2, Vec2Swizzles};

use super::data::Chunk;
use crate::error::{Error, quoted};
use crate::label::Label;
use crate::outline::Figure;
use crate::properties::Properties;

pub(super) enum Document {
    Map(Map),
    Tileset(Box<Tileset>),
    Template(Box<Template>),
}

impl Document {
    pub fn role(&self) -> &'static str {
        match self {
            Self::Map(_) => "map",
            Self::Tileset(_) => "tileset",
            Self::Template(_) => "template",
        }
    }
}

pub(super) struct Map {
    pub size: I64Vec2,
    pub tile: DVec2,
    pub infinite: bool,
    pub tilesets: Vec<TilesetEntry>,
    pub layers: Vec<Layer>,
}

pub(super) struct Template {
    pub tileset: Option<TilesetEntry>,
    pub object: Object,
}

pub(super) struct TilesetEntry {
    pub first_gid: u32,
    pub source: TilesetSource,
}

pub(super) enum TilesetSource {
    File(String),
    Embedded(Box<Tileset>),
}

pub(super) struct Layer {
    pub label: Label,
    pub offset: DVec2,
    /// Zero if it is hidden.
    pub opacity: f64,
    pub content: Content,
}

pub(super) enum Content {
    Tiles(Vec<Chunk>),
    Objects(Vec<Object>),
    Group(Vec<Layer>),
    Image,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub label: Label,
    pub tile_size: DVec2,
    pub offset: DVec2,
    pub alignment: Option<String>,
    /// Tiles on a layer are drawn at the map's tile size rather than their own.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// Only the tiles that the file says something about.
    pub tiles: BTreeMap<u32, Tile>,
    /// Why its file could not be read, if it could not.
    pub missing: Option<Error>,
    /// The file that it is written in, once linked.
    pub file: PathBuf,
    /// The sheet of all its tiles, unless each has an image of its own.
    pub image: Option<Image>,
    pub margin_and_spacing: DVec2,
    pub columns: Option<f64>,
}

pub(super) struct Image {
    pub source: String,
    /// A colour in hexadecimal.
    pub transparent: Option<String>,
}

impl Tileset {
    /// Where in its box a tile object's position lies, as fractions of the box.
    pub fn anchor(&self) -> DVec2 {
        let alignment = self.alignment.as_deref().filter(|&name| name != "unspecified");
        let along = |low: &str, high: &str| match alignment.unwrap_or("bottomleft") {
            name if name.contains(low) => 0.0,
            name if name.contains(high) => 1.0,
            _ => 0.5,
        };
        DVec2::new(along("left", "right"), along("top", "bottom"))
    }
}

#[derive(Default)]
pub(super) struct Tile {
    pub label: Label,
    /// Zero unless the tile has an image of its own.
    pub size: DVec2,
    pub image: Option<Image>,
    pub image_corner: DVec2,
    /// As parsed. Linking sorts them into `parts`.
    pub shapes: Vec<Object>,
    pub parts: Vec<Part>,
    /// Its properties without its class's defaults, which is what an object inherits.
    pub own_properties: Properties,
}

/// Those of a tile's collision shapes that are marked alike.
#[derive(Default)]
pub(super) struct Part {
    /// The first shape's, if they have marks.
    pub label: Option<Label>,
    pub shapes: Vec<Object>,
    /// Whether one reaches across the tile, once that has been asked.
    pub spans: OnceCell<bool>,
}

/// A field that is `None` or zero is taken from the template, if there is one.
#[derive(Clone, Default)]
pub(super) struct Object {
    pub id: Arc<str>,
    pub label: Label,
    pub position: DVec2,
    pub size: DVec2,
    pub rotation: Option<f64>,
    pub figure: Option<Figure>,
    pub gid: Gid,
    pub is_hidden: bool,
    pub template: Option<String>,
    /// What `gid` stands for, once linked.
    pub tile: Option<TileUse>,
}

impl Object {
    pub fn inherit(&mut self, template: &Self) {
        self.label.inherit(&template.label);
        self.size = or_else(self.size, template.size);
        self.rotation = self.rotation.or(template.rotation);
        self.figure = self.figure.take().or_else(|| template.figure.clone());
        self.tile = self.tile.take().or_else(|| template.tile.clone());
    }

    pub fn figure(&self) -> &Figure {
        self.figure.as_ref().unwrap_or(&Figure::Rectangle)
    }

    /// False for points, texts, and rectangles that were clicked rather than dragged.
    pub fn has_extent(&self) -> bool {
        self.tile.is_some()
            || match self.figure() {
                Figure::Marker => false,
                Figure::Polygon(points) | Figure::Polyline(points) => {
                    points.iter().any(|&p| p != points[0])
                }
                _ => self.size != DVec2::ZERO,
            }
    }

    pub fn describe(&self) -> String {
        match self.label.names().last() {
            Some(text) => format!("the object {}", quoted(text)),
            None => format!("the object at {}, {}", self.position.x, self.position.y),
        }
    }
}

/// A global tile id, with its flips in the top bits. Zero is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gid(pub u32);

impl Gid {
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The fourth flag turns hexagons, and may be left set on any map.
    const ID: u32 = (1 << 28) - 1;

    /// Some exporters write the bits as a signed number.
    pub fn from_number(number: i64) -> Option<Self> {
        u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned)).map(Self)
    }

    pub fn id(self) -> u32 {
        self.0 & Self::ID
    }

    /// How its flips turn a direction. The axes are swapped first, then mirrored.
    pub fn turn(self) -> DMat2 {
        let swap = match self.has(Self::FLIP_DIAGONAL) {
            true => DMat2::from_cols(DVec2::Y, DVec2::X),
            false => DMat2::IDENTITY,
        };
        let mirror =
            [Self::FLIP_X, Self::FLIP_Y].map(|flag| if self.has(flag) { -1.0 } else { 1.0 });
        DMat2::from_diagonal(mirror.into()) * swap
    }

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

/// One tile of a tileset, as a layer or an object shows it.
#[derive(Clone)]
pub(super) struct TileUse {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub gid: Gid,
}

impl TileUse {
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    /// The size of the tile's image, in which its shapes are drawn.
    pub fn natural_size(&self, map_tile: DVec2) -> DVec2 {
        let own = self.tile().map_or(DVec2::ZERO, |tile| tile.size);
        or_else(own, or_else(self.tileset.tile_size, map_tile))
    }

    /// From the tile's own pixels to those of its cell on a layer.
    pub fn placement_in_cell(&self, map_tile: DVec2) -> DAffine2 {
        let size = if self.tileset.fits_grid { map_tile } else { self.natural_size(map_tile) };
        DAffine2::from_translation(DVec2::Y * map_tile) * self.placement(size, map_tile)
    }

    /// From the tile's own pixels to a box of `size` whose bottom left corner is the origin.
    pub fn placement(&self, size: DVec2, map_tile: DVec2) -> DAffine2 {
        let natural = self.natural_size(map_tile);
        let stretch = size / natural;
        let scale =
            if self.tileset.keeps_aspect { DVec2::splat(stretch.min_element()) } else { stretch };
        // The swapped box keeps the same corner.
        let drawn = if self.gid.has(Gid::FLIP_DIAGONAL) { size.yx() } else { size };
        let turn = self.gid.turn() * DMat2::from_diagonal(scale);
        let centre = drawn * DVec2::new(0.5, -0.5) + self.tileset.offset * scale;
        DAffine2::from_mat2_translation(turn, centre - turn * (natural / 2.0))
    }
}

/// `size`, with each side that is zero taken from `fallback`.
pub(super) fn or_else(size: DVec2, fallback: DVec2) -> DVec2 {
    DVec2::select(size.cmpeq(DVec2::ZERO), fallback, size)
}
