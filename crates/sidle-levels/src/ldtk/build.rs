//! Places the chosen values, tiles and entities.

use std::collections::BTreeMap;

use glam::{DAffine2, DMat2, DVec2, I64Vec2};
use sidle::Material;

use super::items::{Entries, What};
use super::model::{Cell, Kind, Layer};
use crate::choose::Fill;
use crate::draft::Draft;
use crate::error::{Result, quoted};
use crate::label::clipped;
use crate::object::{ObjectLabel, Polyline};
use crate::tiles::{TileKind, TileLayer};
use crate::{limits, outline};

/// `fills` has an element for each entry. `size` and `default_grid` are in pixels.
pub(super) fn build(
    layers: &[Layer],
    entries: &Entries<'_>,
    fills: &[Option<Fill>],
    size: DVec2,
    default_grid: f64,
) -> Result<Draft> {
    let all = || entries.list.iter().zip(fills);
    let mut cells = vec![BTreeMap::<Cell, Vec<Material>>::new(); layers.len()];
    for (entry, fill) in all() {
        if let (What::Cells(cell), Some(fill)) = (entry.what, fill) {
            cells[entry.layer].insert(cell, fill.materials(cell.turn()).collect());
        }
    }
    // The tile is that of the finest grid that is taken, so that its cells are whole tiles.
    let grids = layers.iter().zip(&cells).filter(|(_, cells)| !cells.is_empty());
    let tile =
        DVec2::splat(grids.map(|(layer, _)| layer.grid).reduce(f64::min).unwrap_or(default_grid));
    limits::check_tile(tile)?;
    let mut draft = Draft::new(I64Vec2::ZERO, (size / tile).ceil().as_i64vec2(), tile)?;

    let mut entries_left = all().peekable();
    for (at, layer) in layers.iter().enumerate() {
        let within = |error: crate::Error| error.within(super::describe(layer));
        fill_cells(layer, &cells[at], &mut draft).map_err(within)?;
        while let Some((entry, fill)) = entries_left.next_if(|(entry, _)| entry.layer == at) {
            let What::Entity(entity) = entry.what else { continue };
            let (first, [min, max]) = (draft.piece_count(), entity.bounds(layer));
            for material in fill.iter().flat_map(|fill| fill.materials(DMat2::IDENTITY)) {
                draft.add_piece(outline::rectangle(min, max), material).map_err(within)?;
            }
            let label = ObjectLabel {
                id: clipped(entity.iid.as_deref().unwrap_or("")),
                name: entry.label.class.text.clone(),
                class: entry.label.class.text.clone(),
                layer: entries.layer_label(at).name.text.clone(),
                properties: entry.label.properties.clone(),
            };
            let polyline = entity.polyline(layer).map(|points| Polyline {
                points: points.into(),
                placement: DAffine2::IDENTITY,
                is_closed: false,
            });
            draft.add_object(label, [min, max], first..draft.piece_count(), polyline);
        }
    }
    Ok(draft)
}

fn fill_cells(
    layer: &Layer,
    cells: &BTreeMap<Cell, Vec<Material>>,
    draft: &mut Draft,
) -> Result<()> {
    let (size, offset) = (DVec2::splat(layer.grid), layer.offset());
    let mut result = Ok(());
    layer.visit(|first, length, cell| {
        for &material in cells.get(&cell).into_iter().flatten() {
            if result.is_ok() {
                result = (0..length).try_for_each(|x| {
                    draft.fill_cell(first + I64Vec2::new(x, 0), size, offset, material)
                });
            }
        }
    });
    result
}

/// The middle of the first of the likeliest entities, and what to call it.
pub(super) fn player_start(layers: &[Layer], entries: &Entries<'_>) -> Option<(DVec2, String)> {
    let ranked = entries.list.iter().filter_map(|entry| {
        let What::Entity(entity) = entry.what else { return None };
        let rank = entry.label.player_start_rank(&entries.layer_label(entry.layer).name)?;
        Some((rank, &layers[entry.layer], entity))
    });
    let (_, layer, entity) = ranked.min_by_key(|&(rank, ..)| std::cmp::Reverse(rank))?;
    let [min, max] = entity.bounds(layer);
    Some((min.midpoint(max), format!("the entity {}", quoted(&entity.name))))
}

/// For each layer, its values and its tiles that have tags.
pub(super) fn tile_kinds(layers: &[Layer], entries: &Entries<'_>) -> Vec<Vec<TileKind>> {
    let mut kinds: Vec<_> = layers.iter().map(|_| Vec::new()).collect();
    for entry in entries.list.iter().filter(|entry| entry.count > 0) {
        let has_data =
            layers[entry.layer].kind == Kind::IntGrid || !entry.label.properties.is_empty();
        if let (What::Cells(cell), true) = (entry.what, has_data) {
            kinds[entry.layer].push(TileKind { id: cell.id, label: entry.label.clone() });
        }
    }
    kinds
}

pub(super) fn tile_layers(
    layers: Vec<Layer>,
    kinds: Vec<Vec<TileKind>>,
    tile: DVec2,
) -> Vec<TileLayer> {
    let layer = |(layer, kinds): (Layer, _)| {
        TileLayer::new(
            clipped(&layer.name),
            [layer.offset() / tile, layer.grid / tile],
            kinds,
            layer,
        )
    };
    layers.into_iter().zip(kinds).filter_map(layer).collect()
}
