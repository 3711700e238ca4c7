//! Decides which IntGrid values, tiles and entities of a level are solid.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::model::{Definitions, Entity, Kind, Layer, LayerDefinition};
use crate::error::{Result, quoted};
use crate::properties::{Meaning, Properties, Property};
use crate::report::{Menu, Noun, Tally};
use crate::{LoadOptions, SolidRule, words};

pub(super) struct Choice<'a> {
    pub solid: Vec<(&'a Layer, Part<'a>)>,
    pub taken: Tally,
    pub left_out: Tally,
}

pub(super) enum Part<'a> {
    /// The cells with these IntGrid values, or these tile ids.
    Cells(BTreeSet<i64>),
    Entity(&'a Entity),
}

/// One thing that is solid or not as a whole: an IntGrid value, a tile, or an entity.
struct Item<'a> {
    layer: &'a Layer,
    what: What<'a>,
    /// Zero for a value that the project defines and this level does not use.
    count: u64,
    /// An entity's fields and tags, or a tile's enum tags.
    properties: Properties,
}

#[derive(Clone, Copy)]
enum What<'a> {
    Value { value: i64, name: &'a str, group: &'a str, is_only_value: bool },
    Tile(i64),
    Entity(&'a Entity),
}

impl<'a> Choice<'a> {
    pub fn make(
        layers: &'a [Layer],
        definitions: &'a Definitions,
        path: &Path,
        options: &LoadOptions,
    ) -> Result<Self> {
        let items = items(layers, definitions);
        let values = Values::new(layers);
        let menu = || {
            let mut offers = Tally::default();
            for item in &items {
                offers.add(item.count, item.noun(), item.describe(), Some(values.rule_for(item)));
            }
            Menu { path, options, offers }
        };
        let given = &options.solid;
        let marks: Vec<Option<SolidRule>> = if given.is_empty() {
            guess(&items, &values).map_err(|reason| menu().undecided(&reason))?
        } else {
            let has_match = |rule: &SolidRule| {
                layers.iter().any(|layer| rule.takes_layer(&layer.name))
                    || items.iter().any(|item| values.takes(rule, item))
            };
            if let Some(rule) = given.iter().find(|rule| !has_match(rule)) {
                return Err(menu().unmatched(rule));
            }
            items
                .iter()
                .map(|item| given.iter().find(|rule| values.takes(rule, item)).cloned())
                .collect()
        };

        let mut choice =
            Self { solid: Vec::new(), taken: Tally::default(), left_out: Tally::default() };
        for (item, mark) in items.iter().zip(marks) {
            if mark.is_some() {
                choice.taken.add(item.count, item.noun(), item.describe(), mark);
                choice.add(item);
            } else if item.looks_solid() {
                choice.left_out.add(
                    item.count,
                    item.noun(),
                    item.describe(),
                    Some(values.rule_for(item)),
                );
            }
        }
        Ok(choice)
    }

    fn add(&mut self, item: &Item<'a>) {
        match (item.what, self.solid.last_mut()) {
            (What::Entity(entity), _) => self.solid.push((item.layer, Part::Entity(entity))),
            (What::Value { value, .. } | What::Tile(value), Some((layer, Part::Cells(values))))
                if std::ptr::eq(*layer, item.layer) =>
            {
                values.insert(value);
            }
            (What::Value { value, .. } | What::Tile(value), _) => {
                self.solid.push((item.layer, Part::Cells([value].into())))
            }
        }
    }
}

/// A rule or none for each item, or why the user must choose.
fn guess(
    items: &[Item<'_>],
    values: &Values,
) -> std::result::Result<Vec<Option<SolidRule>>, String> {
    let marks: Vec<_> = items.iter().map(|item| item.mark(values)).collect();
    let marked =
        || items.iter().zip(&marks).filter(|(_, mark)| mark.is_some()).map(|(item, _)| item);
    let settled: BTreeSet<&str> = marked().map(|item| &*item.layer.name).collect();
    let is_open = |item: &&Item<'_>| {
        item.count > 0
            && item.layer.kind == Kind::IntGrid
            && words::says_solid(&item.layer.name)
            && !settled.contains(&*item.layer.name)
    };
    if let Some(item) = items.iter().find(is_open) {
        return Err(format!(
            "{} has several values, and none is named as a wall",
            super::describe(item.layer)
        ));
    }
    if marked().any(|item| item.count > 0) {
        return Ok(marks);
    }
    for rank in [0, 1] {
        let is_wall = |item: &Item<'_>| words::walls_layer_rank(&item.layer.name) == Some(rank);
        if items.iter().any(|item| item.count > 0 && is_wall(item)) {
            return Ok(items
                .iter()
                .map(|item| is_wall(item).then(|| SolidRule::layer(&item.layer.name)))
                .collect());
        }
    }
    // The project says what a wall is, and this level has none.
    if !settled.is_empty() {
        return Ok(marks);
    }
    Err("nothing in this level is marked as solid".to_owned())
}

impl Item<'_> {
    fn mark(&self, values: &Values) -> Option<SolidRule> {
        let by_layer =
            || words::says_solid(&self.layer.name).then(|| SolidRule::layer(&self.layer.name));
        let by_property = || self.properties.meaning(Meaning::Solid).map(Property::rule);
        match self.what {
            // A group's name is not enough: "walls" may hold ledges as well as stone.
            What::Value { name, is_only_value, .. } => {
                let says_wall = words::says_wall(name).is_some() || words::says_solid(name);
                let is_wall = says_wall && !words::denies_solid(name);
                if is_wall {
                    Some(values.rule_for(self))
                } else {
                    by_layer().filter(|_| is_only_value)
                }
            }
            What::Tile(_) => by_layer().or_else(by_property),
            // An entity is a thing in the game: a `SecretWall` is there to be walked through.
            What::Entity(entity) => by_layer()
                .or_else(by_property)
                .or_else(|| words::is_wall(&entity.name).map(|_| SolidRule::objects(&entity.name))),
        }
    }

    fn looks_solid(&self) -> bool {
        words::hints_solid(&self.layer.name)
            || self.doubtful_property().is_some()
            || match self.what {
                What::Value { .. } => true,
                What::Tile(_) => false,
                What::Entity(entity) => words::hints_solid(&entity.name),
            }
    }

    fn doubtful_property(&self) -> Option<&Property> {
        self.properties
            .iter()
            .find(|property| !matches!(property.meaning, Meaning::Unrelated | Meaning::NotSolid))
    }

    fn noun(&self) -> Noun {
        if matches!(self.what, What::Entity(_)) { Noun::Object } else { Noun::Tile }
    }

    fn describe(&self) -> String {
        let what = match (self.what, self.doubtful_property()) {
            (What::Value { value, name: "", .. }, _) => format!("of value {value} "),
            (What::Value { value, name, group, .. }, _) if !group.is_empty() => {
                format!("of value {value} ({}, in group {}) ", quoted(name), quoted(group))
            }
            (What::Value { value, name, .. }, _) => format!("of value {value} ({}) ", quoted(name)),
            (What::Entity(entity), _) => format!("called {} ", quoted(&entity.name)),
            (What::Tile(_), Some(tag)) => format!("tagged {} ", quoted(&tag.name)),
            (What::Tile(_), None) => String::new(),
        };
        format!("{what}on {}", super::describe(self.layer))
    }
}

/// Each IntGrid layer numbers its values from 1, so a bare `value:1` must say which layers it
/// means: the collision layers if there are any, and otherwise all.
struct Values {
    has_collision_layer: bool,
    /// Whether a bare rule means just one layer.
    is_plain: bool,
}

impl Values {
    fn new(layers: &[Layer]) -> Self {
        let grids = || layers.iter().filter(|layer| layer.kind == Kind::IntGrid);
        let collision_layers = grids().filter(|layer| words::says_solid(&layer.name)).count();
        Self {
            has_collision_layer: collision_layers > 0,
            is_plain: collision_layers == 1 || grids().count() == 1,
        }
    }

    fn is_meant(&self, layer: &Layer) -> bool {
        !self.has_collision_layer || words::says_solid(&layer.name)
    }

    fn takes(&self, rule: &SolidRule, item: &Item<'_>) -> bool {
        rule.takes_layer(&item.layer.name)
            || rule.reads(&item.properties) == Some(true)
            || match item.what {
                What::Value { value, .. } => {
                    rule.takes_value(&item.layer.name, value)
                        && (!rule.is_value_on_any_layer() || self.is_meant(item.layer))
                }
                What::Tile(_) => false,
                What::Entity(entity) => rule.takes_object(&entity.name),
            }
    }

    /// The narrowest rule that takes the item.
    fn rule_for(&self, item: &Item<'_>) -> SolidRule {
        let layer = item.layer;
        match item.what {
            What::Value { value, .. } => SolidRule::value(
                (!self.is_plain || !self.is_meant(layer)).then_some(&layer.name),
                value,
            ),
            What::Tile(_) => item
                .doubtful_property()
                .map_or_else(|| SolidRule::layer(&layer.name), Property::rule),
            What::Entity(entity) => SolidRule::objects(&entity.name),
        }
    }
}

fn items<'a>(layers: &'a [Layer], definitions: &'a Definitions) -> Vec<Item<'a>> {
    let mut unclaimed: HashMap<&str, _> =
        definitions.layers.iter().map(|layer| (&*layer.identifier, layer)).collect();
    let tags = tile_tags(definitions);
    let mut items = Vec::new();
    for layer in layers {
        let mut counts = BTreeMap::<i64, u64>::new();
        layer.cells().for_each(|(_, value)| *counts.entry(value).or_default() += 1);
        let item = |what, count, properties| Item { layer, what, count, properties };
        if layer.kind == Kind::IntGrid {
            let names = unclaimed.remove(&*layer.name).map(value_names).unwrap_or_default();
            names.keys().for_each(|&value| *counts.entry(value).or_default() += 0);
            for (&value, &count) in &counts {
                let (name, group) = names.get(&value).copied().unwrap_or_default();
                items.push(item(
                    What::Value { value, name, group, is_only_value: counts.len() == 1 },
                    count,
                    Properties::default(),
                ));
            }
        } else {
            for (id, count) in counts {
                let properties = layer.tileset.and_then(|tileset| tags.get(&(tileset, id)));
                items.push(item(What::Tile(id), count, properties.cloned().unwrap_or_default()));
            }
        }
        items.extend(
            layer
                .entity_instances
                .iter()
                .map(|entity| item(What::Entity(entity), 1, entity.properties())),
        );
    }
    items
}

/// Each value's name, and its group's.
fn value_names(layer: &LayerDefinition) -> BTreeMap<i64, (&str, &str)> {
    let groups: HashMap<_, _> = layer
        .int_grid_values_groups
        .iter()
        .map(|group| (group.uid, group.identifier.as_deref()))
        .collect();
    let named = (1..).zip(&layer.int_grid_values).map(|(place, value)| {
        let group = value.group_uid.and_then(|uid| *groups.get(&uid)?);
        (
            value.value.unwrap_or(place),
            (value.identifier.as_deref().unwrap_or(""), group.unwrap_or("")),
        )
    });
    named.collect()
}

/// The enum tags of each tile, by tileset and tile id, as flags.
fn tile_tags(definitions: &Definitions) -> HashMap<(i64, i64), Properties> {
    let mut tags = HashMap::<_, Properties>::new();
    for tileset in &definitions.tilesets {
        for tag in &tileset.enum_tags {
            let flag = Properties::from_iter([Property::new(&tag.enum_value_id, "true")]);
            tag.tile_ids
                .iter()
                .for_each(|&id| tags.entry((tileset.uid, id)).or_default().inherit(&flag));
        }
    }
    tags
}
