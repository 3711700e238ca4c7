//! The classes and properties of a level's tiles, by cell.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2};

use crate::label::Label;

/// A Tiled tile that has a class or properties, an LDtk IntGrid value, or an LDtk tile with tags.
/// [`Level::tiles_at`](crate::Level::tiles_at) finds them.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    layer: &'a str,
    kind: &'a TileKind,
}

impl<'a> Tile<'a> {
    /// The name of its layer.
    pub fn layer(&self) -> &'a str {
        self.layer
    }

    /// Tiled's global id without its flips, an IntGrid's value, or the id of an LDtk tile.
    pub fn id(&self) -> i64 {
        self.kind.id
    }

    /// Its class, or an IntGrid value's name. It may be empty.
    pub fn class(&self) -> &'a str {
        &self.kind.label.class
    }

    /// The custom property with this name, as [`Object::property`](crate::Object::property) reads it.
    pub fn property(&self, name: &str) -> Option<&'a str> {
        self.kind.label.properties.get(name).map(|property| &*property.value)
    }

    /// The name and value of each [`property`](Self::property).
    pub fn properties(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.kind.label.properties.texts()
    }
}

#[derive(Debug)]
pub(crate) struct TileKind {
    pub id: i64,
    pub label: Label,
}

/// A layer's cells, as its reader holds them.
pub(crate) trait Cells: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Visits each run of one tile within a row, as its first cell, its length and its id.
    fn visit(&self, visit: &mut dyn FnMut(I64Vec2, i64, i64));
}

/// The cells are indexed on first use, so a game that never asks does not pay for it.
pub(crate) struct TileLayer {
    name: Arc<str>,
    /// The corner of its cell `[0, 0]`, and a cell's size, both in the map's tiles.
    offset: DVec2,
    cell_size: DVec2,
    /// In the order of their ids.
    kinds: Vec<TileKind>,
    cells: Box<dyn Cells>,
    runs: OnceLock<Vec<Run>>,
}

struct Run {
    row: i32,
    start: i32,
    end: i32,
    kind: u32,
}

impl TileLayer {
    /// `None` if no tile has anything to say.
    pub fn new(
        name: Arc<str>,
        [offset, cell_size]: [DVec2; 2],
        mut kinds: Vec<TileKind>,
        cells: impl Cells + 'static,
    ) -> Option<Self> {
        kinds.sort_by_key(|kind| kind.id);
        kinds.dedup_by_key(|kind| kind.id);
        let (cells, runs) = (Box::new(cells), OnceLock::new());
        (!kinds.is_empty()).then_some(Self { name, offset, cell_size, kinds, cells, runs })
    }

    /// The tile at a point given in the map's tiles.
    pub fn tile_at(&self, point: DVec2) -> Option<Tile<'_>> {
        let cell = ((point - self.offset) / self.cell_size).floor().as_ivec2();
        let runs = self.runs.get_or_init(|| self.index());
        let before = &runs[..runs.partition_point(|run| (run.row, run.start) <= (cell.y, cell.x))];
        let run = before.last().filter(|run| run.row == cell.y && cell.x < run.end)?;
        Some(Tile { layer: &self.name, kind: &self.kinds[run.kind as usize] })
    }

    fn index(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        self.cells.visit(&mut |first, length, id| {
            if let Ok(kind) = self.kinds.binary_search_by_key(&id, |kind| kind.id) {
                let (row, start) = (first.y as i32, first.x as i32);
                runs.push(Run {
                    row,
                    start,
                    end: start.saturating_add(length as i32),
                    kind: kind as u32,
                });
            }
        });
        runs.sort_by_key(|run| (run.row, run.start));
        runs.shrink_to_fit();
        runs
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer").field("name", &self.name).finish_non_exhaustive()
    }
}
