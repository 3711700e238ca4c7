//! Tiled maps. Both forms are parsed into one `model`; `link` follows its references and counts
//! its tiles; `items` lists them for the choice of what each is; and `build` places them.

mod art;
mod build;
mod data;
mod items;
mod json;
mod link;
mod missing;
mod model;
mod nez;
mod place;
mod project;
mod xml;

use std::path::Path;

use glam::DVec2;

use crate::LoadOptions;
use crate::choose::{Inventory, choose};
use crate::draft::Draft;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::Files;
use crate::label::Label;
use crate::report::{Noun, Tally};
use crate::tiles::{TileKind, TileLayer};
use items::Entries;
use link::{FlatLayer, LinkedMap};
use model::{Document, Gid};
use project::Project;

pub(crate) fn read(
    path: &Path,
    text: &str,
    options: &LoadOptions,
    files: &mut Files<'_>,
) -> Result<Draft> {
    let map = match parse(text)? {
        Document::Map(map) => link::link(map, path, &Project::find(path, options, files)?, files)?,
        other => {
            let cause = format!("this is a Tiled {}: open a map that uses it", other.role());
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    let (entries, start) = (Entries::of(&map)?, place::player_start(&map));
    let choice = {
        let blank = Label::default();
        let inventory = Inventory {
            layers: entries.layers(),
            items: entries.items(&blank),
            area: build::extent(&map)?.1.as_dvec2().element_product(),
            spawn: start.map(|(position, _)| position / map.tile),
            source: &entries,
        };
        choose(&inventory, path, options, None)
    };
    files.warnings.extend(missing::warnings(&map, &entries, choice.as_ref().ok(), options)?);
    let choice = choice?;

    let mut draft = build::build(&map, &entries.list, &choice.fills)?;
    draft.report = choice.report;
    draft.report.leave_out(unread_marks(&map));
    if let Some((position, object)) = start {
        draft
            .set_spawn(position, object.describe())
            .map_err(|error| error.within(object.describe()))?;
    }
    draft.art = options.wants_art.then(|| art::read(&map));
    let is_infinite = map.infinite;
    draft.tile_layers = tile_layers(map);
    if is_infinite { draft.grown_to_fit() } else { Ok(draft) }
}

/// Marks in places where no rule or guess can act on them.
fn unread_marks(map: &LinkedMap) -> Tally {
    let mut found = Tally::default();
    for layer in map.image_layers.iter().filter(|layer| layer.says_blocking()) {
        found.add(1, Noun::Layer, format!("called {}, which is an image", quoted(&layer.name)));
    }
    for Label { name, properties, .. } in map.tilesets.iter().map(|tileset| &tileset.label) {
        if let Some(flag) = properties.flag() {
            let (name, flag) = (quoted(name), flag.describe());
            found.add(
                1,
                Noun::Tileset,
                format!("called {name}, whose {flag} is not passed to its tiles"),
            );
        }
    }
    found
}

fn tile_layers(map: LinkedMap) -> Vec<TileLayer> {
    let kind = |&gid: &Gid| {
        let label = &map.tilesets.tile(gid)?.label;
        let has_data = !label.class.is_empty() || !label.properties.is_empty();
        has_data.then(|| TileKind { id: gid.id().into(), label: label.clone() })
    };
    let layer = |layer: FlatLayer| {
        let kinds = layer.tile_counts.keys().filter_map(kind).collect();
        let grid = [layer.offset / map.tile, DVec2::ONE];
        TileLayer::new(layer.lineage[0].name.text.clone(), grid, kinds, layer.chunks)
    };
    map.layers.into_iter().filter_map(layer).collect()
}

/// A number of Tiled's CSV export without its flips. Any other number is left as it is.
pub(crate) fn without_flips(number: i64) -> i64 {
    /// No tileset is this large, and small negative numbers have all these bits set.
    const IDS: u32 = 1 << 24;
    Gid::from_number(number).map(Gid::id).filter(|&id| id < IDS).map_or(number, i64::from)
}

/// A map, tileset or template, in either form whatever the file is called.
fn parse(text: &str) -> Result<Document> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text),
        Some('{') => json::parse(text),
        Some(_) => Err(Error::malformed("the file is neither XML nor JSON")),
        None => Err(Error::malformed("the file is empty")),
    }
}

fn check_orientation(orientation: Option<&str>) -> Result<()> {
    let kind = match orientation {
        None | Some("orthogonal") => return Ok(()),
        Some("staggered") => "staggered isometric".to_owned(),
        Some(known @ ("isometric" | "hexagonal" | "oblique")) => known.to_owned(),
        Some(other) => quoted(other),
    };
    Err(Error::new(
        ErrorKind::Unsupported,
        format!("the map is {kind}, and only orthogonal maps can be read"),
    ))
}

/// A position or size in tiles, which exporters may write as `16.0`.
fn whole(pair: glam::DVec2) -> Result<glam::I64Vec2> {
    if pair != pair.round() {
        return Err(Error::malformed(format!(
            "{}, {} is not a whole number of tiles",
            pair.x, pair.y
        )));
    }
    Ok(pair.as_i64vec2())
}
