//! Where an object lies, in its layer's pixels.

use std::collections::HashMap;

use glam::{DAffine2, DVec2};

use super::link::LinkedMap;
use super::model::{Object, or_else};
use crate::outline::{self, Piece};

pub(super) struct Boxes {
    map_tile: DVec2,
    /// A template's points are measured once, however many objects share them.
    of_points: HashMap<*const DVec2, [DVec2; 2]>,
}

impl Boxes {
    pub fn new(map_tile: DVec2) -> Self {
        Self { map_tile, of_points: HashMap::new() }
    }

    pub fn bounds(&mut self, object: &Object, offset: DVec2) -> [DVec2; 2] {
        let [min, max] = match (&object.tile, object.figure().points()) {
            (Some(tile), _) => [DVec2::ZERO, tile.natural_size(self.map_tile)],
            (None, []) => [DVec2::ZERO, object.size],
            (None, points) => {
                *self.of_points.entry(points.as_ptr()).or_insert_with(|| outline::bounds(points))
            }
        };
        let placement = DAffine2::from_translation(offset) * placement(object, self.map_tile);
        outline::bounds(&placed(&outline::rectangle(min, max), placement))
    }
}

pub(super) fn placed(piece: &[DVec2], placement: DAffine2) -> Piece {
    piece.iter().map(|&corner| placement.transform_point2(corner)).collect()
}

/// An object turns about its position.
pub(super) fn frame(object: &Object) -> DAffine2 {
    DAffine2::from_mat2_translation(
        outline::rotation(object.rotation.unwrap_or(0.0)),
        object.position,
    )
}

/// From the pixels of an object's figure, or of its tile, to those of its layer.
pub(super) fn placement(object: &Object, map_tile: DVec2) -> DAffine2 {
    let Some(tile) = &object.tile else { return frame(object) };
    let size = or_else(object.size, tile.natural_size(map_tile));
    let bottom_left = (DVec2::Y - tile.tileset.anchor()) * size;
    frame(object) * DAffine2::from_translation(bottom_left) * tile.placement(size, map_tile)
}

/// The middle of the first of the likeliest objects.
pub(super) fn player_start(map: &LinkedMap) -> Option<(DVec2, &Object)> {
    let objects =
        map.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
    let ranked = objects.filter_map(|(layer, object)| {
        Some((object.label.player_start_rank(&layer.lineage[0].name)?, layer, object))
    });
    let (_, layer, object) = ranked.min_by_key(|&(rank, ..)| std::cmp::Reverse(rank))?;
    let middle = match (&object.tile, object.figure().points()) {
        (Some(tile), _) => tile.natural_size(map.tile) / 2.0,
        (None, []) => object.size / 2.0,
        (None, points) => outline::bounds(points).iter().sum::<DVec2>() / 2.0,
    };
    Some((layer.offset + placement(object, map.tile).transform_point2(middle), object))
}
