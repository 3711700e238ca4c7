//! What a rule could take from a map, for when the user has to choose.

use super::choose::{takes_object, takes_tile};
use super::link::LinkedMap;
use super::model::{Label, Object};
use crate::SolidRule;
use crate::error::quoted;
use crate::properties::Meaning;
use crate::report::{Noun, Tally};

/// Layers first, since they are the likeliest answer and a long list is cut short.
pub(super) fn list(map: &LinkedMap) -> Tally {
    let mut offers = Tally::default();
    let solid_objects =
        |objects: &[Object]| objects.iter().filter(|object| object.has_extent()).count() as u64;
    for layer in &map.layers {
        let counts = [
            (layer.tile_counts.values().sum(), Noun::Tile),
            (solid_objects(&layer.objects), Noun::Object),
        ];
        for (count, noun) in counts {
            offers.add(
                count,
                noun,
                format!("on {}", layer.describe()),
                Some(SolidRule::layer(layer.name())),
            );
        }
    }
    for layer in &map.layers {
        for (&gid, &count) in &layer.tile_counts {
            let tile = map.tilesets.look_up(gid);
            if !tile.shapes().is_empty() {
                offers.add(
                    count,
                    Noun::Tile,
                    "with collision shapes".into(),
                    Some(SolidRule::shapes()),
                );
            }
            if let Some(tile) = tile.tile() {
                for class in tile.label.texts() {
                    offers.add(
                        count,
                        Noun::Tile,
                        format!("of class {}", quoted(class)),
                        Some(SolidRule::tiles(class)),
                    );
                }
                add_properties(&mut offers, count, Noun::Tile, &tile.label);
            }
        }
    }
    for object in
        map.layers.iter().flat_map(|layer| &layer.objects).filter(|object| object.has_extent())
    {
        if let Some(text) = object.label.texts().next() {
            offers.add(
                1,
                Noun::Object,
                format!("called {}", quoted(text)),
                Some(SolidRule::objects(text)),
            );
        }
        add_properties(&mut offers, 1, Noun::Object, &object.label);
    }
    offers
}

fn add_properties(offers: &mut Tally, count: u64, noun: Noun, label: &Label) {
    for property in label.properties.iter() {
        if property.meaning == Meaning::Hint || property.value.eq_ignore_ascii_case("true") {
            offers.add(count, noun, format!("with {}", property.describe()), Some(property.rule()));
        }
    }
}

/// Whether the rule names something that the map has, even an empty layer or a tile not in use.
/// One that does not is most likely mistyped.
pub(super) fn has_match(map: &LinkedMap, rule: &SolidRule) -> bool {
    let has_property = |label: &Label| rule.reads(&label.properties).is_some();
    let in_layers = map.layers.iter().any(|layer| {
        layer.lineage.iter().any(|label| rule.takes_layer(&label.name) || has_property(label))
            || layer.objects.iter().any(|object| takes_object(rule, object))
            || layer
                .tile_counts
                .keys()
                .any(|&gid| takes_tile(rule, layer, &map.tilesets.look_up(gid)))
    });
    let mut tiles = map.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    in_layers
        || tiles
            .any(|tile| has_property(&tile.label) || rule.takes_shapes() && !tile.shapes.is_empty())
}
