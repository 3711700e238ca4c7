//! The part of LDtk's JSON that collision needs, from its first versions on.

use glam::{DMat2, DVec2, I64Vec2};
use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::json::or_default;
use crate::limits;
use crate::properties::{Properties, Property};
use crate::tiles::Cells;

/// A project, or an external level on its own: then there are no `defs`.
#[derive(Deserialize)]
#[serde(bound = "L: Deserialize<'de>")]
pub(super) struct Project<L = Layer> {
    pub defs: Option<Definitions>,
    #[serde(rename = "defaultGridSize")]
    pub default_grid: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    pub levels: Vec<Level<L>>,
    #[serde(default, deserialize_with = "or_default")]
    pub worlds: Vec<World<L>>,
}

#[derive(Deserialize)]
pub(super) struct World<L> {
    pub identifier: String,
    pub levels: Vec<Level<L>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default, deserialize_with = "or_default")]
    pub int_grid_values: Vec<ValueDefinition>,
    #[serde(default, deserialize_with = "or_default")]
    pub int_grid_values_groups: Vec<ValueGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    /// Before 0.8, a value was its place in the list.
    pub value: Option<i64>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    #[serde(default)]
    pub tile_grid_size: Value,
    #[serde(default, deserialize_with = "or_default")]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default, deserialize_with = "or_default")]
    pub custom_data: Vec<TileNote>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileNote {
    pub tile_id: i64,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level<L = Layer> {
    pub identifier: String,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<L>>,
}

impl<L> Level<L> {
    /// The file that holds its layers, if they are not here.
    pub fn external_file(&self) -> Option<&str> {
        let is_hollow = self.layer_instances.as_ref().is_none_or(Vec::is_empty);
        self.external_rel_path.as_deref().filter(|_| is_hollow)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: Kind,
    #[serde(rename = "__cWid")]
    columns: i64,
    #[serde(rename = "__cHei")]
    rows: i64,
    #[serde(rename = "__gridSize")]
    pub grid: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    total_offset_y: Option<f64>,
    px_offset_x: Option<f64>,
    px_offset_y: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    int_grid_csv: Option<Vec<u32>>,
    /// The form before 0.8.
    int_grid: Option<Vec<SparseValue>>,
    #[serde(default, deserialize_with = "or_default")]
    grid_tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "or_default")]
    pub entity_instances: Vec<Entity>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) enum Kind {
    IntGrid,
    Tiles,
    Entities,
    /// Auto-layers are only art.
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SparseValue {
    coord_id: u32,
    v: i32,
}

#[derive(Deserialize)]
struct Tile {
    px: Option<[f64; 2]>,
    #[serde(rename = "coordId")]
    coord_id: Option<u32>,
    #[serde(alias = "tileId")]
    t: Option<i64>,
    f: Option<u8>,
}

/// An IntGrid value or a tile's id, with a tile's flips: bit 0 for x, and bit 1 for y.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub id: i64,
    pub flips: u8,
}

impl Cell {
    pub fn turn(self) -> DMat2 {
        DMat2::from_diagonal(
            [1, 2].map(|bit| if self.flips & bit == 0 { 1.0 } else { -1.0 }).into(),
        )
    }
}

impl Layer {
    pub fn offset(&self) -> DVec2 {
        let total =
            [self.total_offset_x.or(self.px_offset_x), self.total_offset_y.or(self.px_offset_y)];
        total.map(Option::unwrap_or_default).into()
    }

    pub fn has_cells(&self) -> bool {
        matches!(self.kind, Kind::IntGrid | Kind::Tiles)
    }

    pub fn check(&self) -> Result<()> {
        limits::check_grid(self.columns, self.rows)?;
        limits::check_tile(DVec2::splat(self.grid))?;
        let (columns, rows, needed) = (self.columns, self.rows, self.columns * self.rows);
        let sparse = self.int_grid.iter().flatten().map(|value| value.coord_id);
        if sparse
            .chain(self.grid_tiles.iter().filter_map(|tile| tile.coord_id))
            .any(|id| i64::from(id) >= needed)
        {
            return Err(Error::malformed(format!(
                "a tile lies outside its {columns} x {rows} grid"
            )));
        }
        let found = self.int_grid_csv.as_ref().map_or(0, Vec::len) as i64;
        if self.kind == Kind::IntGrid && found != needed && (found > 0 || self.int_grid.is_none()) {
            let cause = format!(
                "wrong tile count: it has {found} tiles, but {columns} x {rows} needs {needed}"
            );
            return Err(Error::malformed(cause));
        }
        Ok(())
    }

    /// Visits each run of one value or tile within a row, as its first cell, its length and what
    /// fills it. Only call it after [`Self::check`].
    pub fn visit(&self, mut visit: impl FnMut(I64Vec2, i64, Cell)) {
        let place = |index: i64| I64Vec2::new(index % self.columns, index / self.columns);
        let value = |id: i64| Cell { id, flips: 0 };
        match (self.kind, &self.int_grid_csv) {
            (Kind::IntGrid, Some(values)) if !values.is_empty() => {
                for (y, row) in (0..).zip(values.chunks(self.columns as usize)) {
                    let mut x = 0;
                    for run in row.chunk_by(|a, b| a == b) {
                        if run[0] != 0 {
                            visit(I64Vec2::new(x, y), run.len() as i64, value(run[0].into()));
                        }
                        x += run.len() as i64;
                    }
                }
            }
            // The old form counts from 0, and marks an empty cell with -1.
            (Kind::IntGrid, _) => {
                for sparse in self.int_grid.iter().flatten().filter(|sparse| sparse.v >= 0) {
                    visit(place(sparse.coord_id.into()), 1, value(i64::from(sparse.v) + 1));
                }
            }
            (Kind::Tiles, _) => {
                for tile in &self.grid_tiles {
                    let by_pixels = (tile.px)
                        .map(|px| (DVec2::from(px) / self.grid).floor().as_ivec2().as_i64vec2());
                    if let Some(at) = by_pixels.or_else(|| tile.coord_id.map(|id| place(id.into())))
                    {
                        visit(at, 1, Cell { id: tile.t.unwrap_or(-1), flips: tile.f.unwrap_or(0) });
                    }
                }
            }
            _ => {}
        }
    }
}

impl Cells for Layer {
    fn visit(&self, visit: &mut dyn FnMut(I64Vec2, i64, i64)) {
        self.visit(|first, length, cell| visit(first, length, cell.id));
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    pub iid: Option<String>,
    #[serde(rename = "__pivot")]
    pivot: Option<[f64; 2]>,
    px: Option<[f64; 2]>,
    /// The position in the earliest versions.
    x: Option<f64>,
    y: Option<f64>,
    width: Option<f64>,
    height: Option<f64>,
    #[serde(rename = "__tags", default, deserialize_with = "or_default")]
    tags: Vec<String>,
    #[serde(default, deserialize_with = "or_default")]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

impl Entity {
    /// The corners of its box, in the level's pixels.
    pub fn bounds(&self, layer: &Layer) -> [DVec2; 2] {
        let size = DVec2::from([self.width, self.height].map(|side| side.unwrap_or(layer.grid)));
        let position =
            DVec2::from(self.px.unwrap_or([self.x, self.y].map(Option::unwrap_or_default)));
        // Versions that write no pivot stand an entity on its position, unless told otherwise.
        let corner = position - DVec2::from(self.pivot.unwrap_or([0.5, 1.0])) * size;
        [layer.offset() + corner, layer.offset() + corner + size]
    }

    /// Its middle, then the middle of each cell of its first field of points.
    pub fn polyline(&self, layer: &Layer) -> Option<Vec<DVec2>> {
        let point = |value: &Value| {
            let cell = DVec2::new(value["cx"].as_f64()?, value["cy"].as_f64()?);
            Some(layer.offset() + (cell + 0.5) * layer.grid)
        };
        let points = self.field_instances.iter().find_map(|Field { value, .. }| {
            let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            Some(list.iter().filter_map(point).collect::<Vec<_>>())
                .filter(|found| !found.is_empty())
        })?;
        let [min, max] = self.bounds(layer);
        Some([min.midpoint(max)].into_iter().chain(points).collect())
    }

    /// Its fields, and its tags as flags. A reference to an entity reads as that entity's `iid`.
    pub fn properties(&self) -> Properties {
        let fields = self.field_instances.iter().flat_map(|Field { name, value }| {
            Property::from_json(name, if value.is_object() { &value["entityIid"] } else { value })
        });
        self.tags.iter().map(|tag| Property::new(tag, "true")).chain(fields).collect()
    }
}
