//! A level's IntGrid values, tiles and entities, listed for the choice of what each is.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::DVec2;

use super::model::{Cell, Definitions, Entity, Kind, Layer, LayerDefinition};
use crate::choose::{self, Item, Shapes, Source, Visitor};
use crate::label::Label;
use crate::marks::BLOCKING;
use crate::properties::{Properties, Property};

/// What an item stands for.
pub(super) struct Entry<'a> {
    pub layer: usize,
    pub what: What<'a>,
    pub label: Label,
    pub count: u64,
}

#[derive(Clone, Copy)]
pub(super) enum What<'a> {
    Cells(Cell),
    Entity(&'a Entity),
}

/// In the order of the layers, and of the entities on each.
pub(super) struct Entries<'a> {
    layers: &'a [Layer],
    lineages: Vec<[Rc<Label>; 1]>,
    /// The size in pixels of the tiles in which a guess is checked.
    pub tile: f64,
    pub list: Vec<Entry<'a>>,
}

impl<'a> Entries<'a> {
    pub fn of(layers: &'a [Layer], definitions: &Definitions, tile: f64) -> Self {
        let mut unclaimed: HashMap<&str, _> =
            definitions.layers.iter().map(|layer| (&*layer.identifier, layer)).collect();
        let tags = tile_tags(definitions);
        let named = |name, class, properties| Label::new(name, [class, None], properties);
        let mut list = Vec::new();
        for (at, layer) in layers.iter().enumerate() {
            let mut counts = BTreeMap::<Cell, u64>::new();
            layer.visit(|_, length, cell| *counts.entry(cell).or_default() += length as u64);
            let definition = (layer.kind == Kind::IntGrid).then(|| unclaimed.remove(&*layer.name));
            let names = definition.flatten().map(value_names).unwrap_or_default();
            names.keys().for_each(|&id| *counts.entry(Cell { id, flips: 0 }).or_default() += 0);
            for (cell, count) in counts {
                let (name, group) = names.get(&cell.id).copied().unwrap_or_default();
                let tileset = layer.tileset.filter(|_| layer.kind == Kind::Tiles);
                let tags = tileset.and_then(|tileset| tags.get(&(tileset, cell.id)));
                let label = named(group, name, tags.cloned().unwrap_or_default());
                list.push(Entry { layer: at, what: What::Cells(cell), label, count });
            }
            for entity in &layer.entity_instances {
                let label = named(None, Some(&entity.name), entity.properties());
                list.push(Entry { layer: at, what: What::Entity(entity), label, count: 1 });
            }
        }
        let lineage = |layer: &Layer| {
            [Rc::new(Label::new(Some(&layer.name), [None; 2], Properties::default()))]
        };
        Self { layers, lineages: layers.iter().map(lineage).collect(), tile, list }
    }

    pub fn layer_label(&self, layer: usize) -> &Label {
        &self.lineages[layer][0]
    }

    /// Each IntGrid numbers its values from 1, so a bare `value:1` must say which layers it means:
    /// the collision layers if there are any, and otherwise all.
    pub fn layers(&self) -> Vec<choose::Layer<'_>> {
        let all = || 0..self.layers.len();
        let is_grid = |at: usize| self.layers[at].kind == Kind::IntGrid;
        let is_collision = |at| is_grid(at) && self.layer_label(at).name.marks.has(BLOCKING);
        let has_collision = all().any(is_collision);
        let layer = |at: usize| choose::Layer {
            lineage: &self.lineages[at],
            takes_bare_values: if has_collision { is_collision(at) } else { is_grid(at) },
        };
        all().map(layer).collect()
    }

    pub fn items(&self) -> Vec<Item<'_>> {
        let mut items = Vec::new();
        for entries in self.list.chunk_by(|a, b| a.layer == b.layer) {
            items.extend(entries.iter().map(|&Entry { layer, what, ref label, count }| {
                let kind = match what {
                    What::Entity(_) => choose::Kind::Entity,
                    What::Cells(Cell { id, .. }) if self.layers[layer].kind == Kind::IntGrid => {
                        choose::Kind::Value { value: id, is_only: entries.len() == 1 }
                    }
                    What::Cells(_) => choose::Kind::Tile { id: None, shapes: Shapes::None },
                };
                Item { layer, kind, label, shape: None, count }
            }));
        }
        items
    }
}

impl Source for Entries<'_> {
    fn visit(&self, at: usize, visit: &mut Visitor<'_>) {
        let mut visit =
            |index, corners: [DVec2; 2]| _ = visit(index, corners.map(|c| c / self.tile));
        let (layer, first) =
            (&self.layers[at], self.list.partition_point(|entry| entry.layer < at));
        let mut cells = BTreeMap::new();
        for (index, entry) in (first..).zip(&self.list[first..]).take_while(|(_, e)| e.layer == at)
        {
            match entry.what {
                What::Cells(cell) => _ = cells.insert(cell, index),
                What::Entity(entity) => visit(index, entity.bounds(layer)),
            }
        }
        layer.visit(|first, length, cell| {
            let min = layer.offset() + first.as_dvec2() * layer.grid;
            visit(cells[&cell], [min, min + DVec2::new(length as f64, 1.0) * layer.grid]);
        });
    }
}

/// Each value's name, and its group's.
fn value_names(layer: &LayerDefinition) -> BTreeMap<i64, (Option<&str>, Option<&str>)> {
    let groups: HashMap<_, _> = (layer.int_grid_values_groups.iter())
        .map(|group| (group.uid, group.identifier.as_deref()))
        .collect();
    let named = (1..).zip(&layer.int_grid_values).map(|(place, value)| {
        let group = value.group_uid.and_then(|uid| *groups.get(&uid)?);
        (value.value.unwrap_or(place), (value.identifier.as_deref(), group))
    });
    named.collect()
}

/// The enum tags of each tile as flags, and its custom data, by tileset and tile id.
fn tile_tags(definitions: &Definitions) -> HashMap<(i64, i64), Properties> {
    let mut tags = HashMap::<_, Vec<Property>>::new();
    for tileset in &definitions.tilesets {
        let mut add = |id, property| tags.entry((tileset.uid, id)).or_default().push(property);
        for tag in &tileset.enum_tags {
            let flag = Property::new(&tag.enum_value_id, "true");
            tag.tile_ids.iter().for_each(|&id| add(id, flag.clone()));
        }
        for note in &tileset.custom_data {
            add(note.tile_id, Property::new("customData", &note.data));
        }
    }
    tags.into_iter().map(|(tile, properties)| (tile, properties.into_iter().collect())).collect()
}
