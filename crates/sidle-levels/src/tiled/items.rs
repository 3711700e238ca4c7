//! A map's tiles and objects, listed for the choice of what each is.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::link::{FlatLayer, LinkedMap};
use super::model::{Gid, Object, Part, Tile, TileUse, Tileset};
use super::place::Boxes;
use crate::choose::{Item, Kind, Layer, Shapes, Source, Visitor};
use crate::error::Result;
use crate::label::Label;
use crate::outline::Figure;
use crate::{SolidRule, limits};

/// What an item stands for. A tile whose shapes differ in their marks has an entry for each part.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub layer: usize,
    pub what: What<'a>,
    pub part: Option<&'a Part>,
}

#[derive(Clone, Copy)]
pub(super) enum What<'a> {
    Tile(Gid),
    Object(&'a Object),
}

/// In the order of the layers, and of the objects on each.
pub(super) struct Entries<'a> {
    map: &'a LinkedMap,
    pub list: Vec<Entry<'a>>,
}

impl<'a> Entries<'a> {
    pub fn of(map: &'a LinkedMap) -> Result<Self> {
        let (mut list, mut extra) = (Vec::new(), 0);
        for (at, layer) in map.layers.iter().enumerate() {
            let tiles =
                layer.tile_counts.keys().map(|&gid| (What::Tile(gid), map.tilesets.tile(gid)));
            let objects = (layer.objects.iter())
                .map(|object| (What::Object(object), object.tile.as_ref().and_then(TileUse::tile)));
            for (what, tile) in tiles.chain(objects) {
                let parts = tile.map_or(&[][..], |tile| &tile.parts);
                extra += parts.len().saturating_sub(1) as u64;
                limits::check_shapes(extra, 0)?;
                let parts = parts.iter().map(Some).chain(parts.is_empty().then_some(None));
                list.extend(parts.map(|part| Entry { layer: at, what, part }));
            }
        }
        Ok(Self { map, list })
    }

    pub fn tileset(&self, entry: &Entry<'_>) -> Option<Rc<Tileset>> {
        match entry.what {
            What::Tile(gid) => Some(self.map.tilesets.look_up(gid).tileset),
            What::Object(object) => object.tile.as_ref().map(|tile| tile.tileset.clone()),
        }
    }

    pub fn layers(&self) -> Vec<Layer<'a>> {
        let layer = |layer: &'a FlatLayer| Layer {
            lineage: &layer.lineage,
            takes_bare_values: !layer.tile_counts.is_empty(),
        };
        self.map.layers.iter().map(layer).collect()
    }

    /// `blank` is the label of a tile about which the file says nothing.
    pub fn items(&self, blank: &'a Label) -> Vec<Item<'a>> {
        let map = self.map;
        let item = |&Entry { layer, what, part }: &Entry<'a>| {
            let (kind, label, count) = match what {
                What::Tile(gid) => {
                    let size = || map.tilesets.look_up(gid).natural_size(map.tile);
                    let shapes = part.map_or(Shapes::None, |part| shapes(part, size()));
                    let label = map.tilesets.tile(gid).map_or(blank, |tile| &tile.label);
                    let count = map.layers[layer].tile_counts[&gid];
                    (Kind::Tile { id: Some(gid.id().into()), shapes }, label, count)
                }
                What::Object(object) => {
                    let has_extent = object.has_extent();
                    (Kind::Object { has_extent, has_shapes: part.is_some() }, &object.label, 1)
                }
            };
            Item { layer, kind, label, shape: part.and_then(|part| part.label.as_ref()), count }
        };
        self.list.iter().map(item).collect()
    }
}

fn shapes(part: &Part, tile: DVec2) -> Shapes {
    /// Shapes are drawn by hand, and often miss a tile's edge by a pixel.
    const SPAN: f64 = 0.9;
    let spans = |shape: &Object| {
        let size = match shape.figure() {
            Figure::Rectangle => shape.size,
            Figure::Polygon(points) | Figure::Polyline(points) => {
                let [min, max] = crate::outline::bounds(points);
                max - min
            }
            _ => DVec2::ZERO,
        };
        size.abs().cmpge(SPAN * tile).any()
    };
    if *part.spans.get_or_init(|| part.shapes.iter().any(spans)) {
        Shapes::Spanning
    } else {
        Shapes::Islands
    }
}

impl Source for Entries<'_> {
    fn visit(&self, layer: usize, visit: &mut Visitor<'_>) {
        let (tile, flat) = (self.map.tile, &self.map.layers[layer]);
        let first = self.list.partition_point(|entry| entry.layer < layer);
        let (mut boxes, mut tiles) = (Boxes::new(tile), BTreeMap::new());
        for (at, entry) in (first..).zip(&self.list[first..]).take_while(|(_, e)| e.layer == layer)
        {
            match entry.what {
                What::Tile(gid) => _ = tiles.entry(gid).or_insert(at),
                What::Object(object) => {
                    _ = visit(at, boxes.bounds(object, flat.offset).map(|corner| corner / tile))
                }
            }
        }
        let offset = flat.offset / tile;
        super::data::visit_checked(&flat.chunks, |cell, length, gid| {
            let min = cell.as_dvec2() + offset;
            visit(tiles[&gid], [min, min + DVec2::new(length as f64, 1.0)])
        });
    }

    fn defines(&self, rule: &SolidRule) -> bool {
        let defines = |tile: &Tile| {
            rule.reads(&tile.label.properties).is_some()
                || rule.takes_tile_class(&tile.label.class)
                || rule.takes_shapes() && !tile.parts.is_empty()
        };
        self.map.tilesets.iter().flat_map(|tileset| tileset.tiles.values()).any(defines)
    }
}
