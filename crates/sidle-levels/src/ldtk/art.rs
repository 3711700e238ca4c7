//! The art of a level's visible layers. It has a model of its own, so that a game which loads only
//! the walls never parses it.

use std::collections::HashMap;
use std::path::Path;

use glam::{DAffine2, DVec2};
use serde::Deserialize;

use super::model::{Cell, Level, Project};
use crate::art::{Art, Cut, Image};
use crate::error::Result;
use crate::files::{self, Files};
use crate::json::{self, or_default};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__gridSize")]
    grid: f64,
    #[serde(rename = "__opacity")]
    opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(rename = "__tilesetRelPath")]
    image: Option<String>,
    visible: Option<bool>,
    #[serde(default, deserialize_with = "or_default")]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "or_default")]
    grid_tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    px: [f64; 2],
    src: [u32; 2],
    #[serde(default)]
    f: u8,
    a: Option<f64>,
}

/// What the walls' reader has found out already.
pub(super) struct Known<'a> {
    /// The project's file, from which images are named.
    pub project: &'a Path,
    /// The side of each tileset's tiles, by its uid.
    pub tile_sides: HashMap<i64, f64>,
    pub wanted: Option<&'a str>,
    pub tile_width: f64,
}

pub(super) fn read(path: &Path, text: &str, known: &Known<'_>, files: &mut Files<'_>) -> Art {
    let art = layers(path, text, known, files).map_err(|error| error.to_string());
    art.and_then(|layers| place(&layers, known)).unwrap_or_else(Art::left_out)
}

fn layers(path: &Path, text: &str, known: &Known<'_>, files: &mut Files<'_>) -> Result<Vec<Layer>> {
    let project: Project<Layer> = json::parse(text)?;
    let mut level: Level<Layer> = if project.defs.is_some() {
        super::pick(project, known.wanted)?
    } else {
        json::parse(text)?
    };
    if let Some(reference) = level.external_file() {
        let path = files::resolve(path, reference);
        level = json::parse(&files.read_again(&path)?)?;
    }
    Ok(level.layer_instances.unwrap_or_default())
}

fn place(layers: &[Layer], known: &Known<'_>) -> std::result::Result<Art, String> {
    let count = layers.iter().map(|layer| layer.auto_layer_tiles.len() + layer.grid_tiles.len());
    Art::check_size(count.sum::<usize>() as u64)?;
    let mut art = Art::new(known.tile_width);
    // The file has the front layer first.
    for layer in layers.iter().rev().filter(|layer| layer.visible != Some(false)) {
        let Some(image) = &layer.image else { continue };
        let image = Image { path: files::resolve(known.project, image), transparent: None };
        let side = layer.tileset.and_then(|uid| known.tile_sides.get(&uid).copied());
        let size = DVec2::splat(side.unwrap_or(layer.grid));
        let mut sprites = HashMap::new();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let opacity = layer.opacity.unwrap_or(1.0) * tile.a.unwrap_or(1.0);
            let sprite =
                sprites.entry((tile.src, tile.f, opacity.to_bits())).or_insert_with(|| {
                    let flip = DAffine2::from_mat2(Cell { id: 0, flips: tile.f }.turn());
                    let middle = DAffine2::from_translation(DVec2::splat(0.5));
                    let placement = DAffine2::from_scale(size) * middle * flip * middle.inverse();
                    let cut = Cut::Rect { corner: tile.src.map(f64::from).into(), size };
                    art.add_sprite(image.clone(), cut, placement, opacity)
                });
            art.stamp(*sprite, DVec2::from(tile.px) + DVec2::new(layer.offset_x, layer.offset_y));
        }
    }
    Ok(art)
}
