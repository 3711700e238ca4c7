//! The art of a map's visible tile layers and tile objects.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use glam::{DAffine2, DVec2, I64Vec2};

use super::link::{FlatLayer, LinkedMap};
use super::model::TileUse;
use super::{data, place};
use crate::art::{Art, Cut, Image};
use crate::files;

pub(super) fn read(map: &LinkedMap) -> Art {
    let shown = || map.layers.iter().filter(|layer| layer.opacity > 0.0);
    if let Err(why) = Art::check_size(shown().flat_map(|layer| layer.tile_counts.values()).sum()) {
        return Art::left_out(why);
    }
    let mut art = Art::new(map.tile.x);
    for layer in shown() {
        add_tiles(map, layer, &mut art);
        for object in layer.objects.iter().filter(|object| !object.is_hidden) {
            let Some(tile) = &object.tile else { continue };
            let placement = place::placement(object, map.tile);
            if let Some(sprite) = add_sprite(map, layer, tile, placement, &mut art) {
                art.stamp(sprite, layer.offset);
            }
        }
    }
    art
}

fn add_tiles(map: &LinkedMap, layer: &FlatLayer, art: &mut Art) {
    let sprite = |&gid| {
        let tile = map.tilesets.look_up(gid);
        Some((gid, add_sprite(map, layer, &tile, tile.placement_in_cell(map.tile), art)?))
    };
    let sprites: BTreeMap<_, _> = layer.tile_counts.keys().filter_map(sprite).collect();
    data::visit_checked(&layer.chunks, |first, length, gid| {
        if let Some(&sprite) = sprites.get(&gid) {
            for cell in (0..length).map(|x| first + I64Vec2::new(x, 0)) {
                art.stamp(sprite, layer.offset + cell.as_dvec2() * map.tile);
            }
        }
        ControlFlow::Continue(())
    });
}

/// `placement` takes the tile's own pixels. A tile that has no image has no sprite.
fn add_sprite(
    map: &LinkedMap,
    layer: &FlatLayer,
    tile: &TileUse,
    placement: DAffine2,
    art: &mut Art,
) -> Option<u32> {
    let (set, size) = (&tile.tileset, tile.natural_size(map.tile));
    let (image, cut) = match tile.tile().and_then(|own| Some((own, own.image.as_ref()?))) {
        Some((own, image)) => (image, Cut::Rect { corner: own.image_corner, size: own.size }),
        None => {
            let DVec2 { x: margin, y: spacing } = set.margin_and_spacing;
            let columns = set.columns.filter(|&columns| columns >= 1.0);
            (set.image.as_ref()?, Cut::Tile { index: tile.id, size, margin, spacing, columns })
        }
    };
    let colour = |text: &str| {
        let [_, rgb @ ..] =
            u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?.to_be_bytes();
        Some(rgb)
    };
    let image = Image {
        path: files::resolve(&set.file, &image.source),
        transparent: image.transparent.as_deref().and_then(colour),
    };
    Some(art.add_sprite(image, cut, placement * DAffine2::from_scale(size), layer.opacity))
}
