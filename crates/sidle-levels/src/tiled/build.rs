//! Places the chosen tiles and objects.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::{DAffine2, DVec2, I64Vec2};

use super::choose::{Choice, Pick};
use super::link::{FlatLayer, LinkedMap};
use super::model::{Gid, Object, TileUse, Tileset, or_else};
use crate::draft::Draft;
use crate::error::Result;
use crate::object::ObjectLabel;
use crate::outline::{self, Figure, Piece};
use crate::{limits, words};

pub(super) fn build(map: &LinkedMap, choice: &Choice<'_>) -> Result<Draft> {
    let mut outlines =
        Outlines { map_tile: map.tile, of_tiles: HashMap::new(), shapes: 0, corners: 0 };
    // A few kilobytes of packed tiles can stand for millions of shapes, so they are counted first.
    let stamps =
        choice.picks.iter().map(|pick| outlines.stamps(pick)).collect::<Result<Vec<_>>>()?;

    let (origin, size) = extent(map)?;
    let mut draft = Draft::new(origin, size, map.tile)?;
    let mut boxes = Boxes { map_tile: map.tile, of_points: HashMap::new() };
    for (pick, stamps) in choice.picks.iter().zip(&stamps) {
        let layer = pick.layer;
        stamp_tiles(pick, stamps, &mut draft).map_err(|error| error.within(layer.describe()))?;
        let mut solid = pick.objects.iter().copied().peekable();
        for object in &layer.objects {
            let first = draft.piece_count();
            if solid.next_if(|&next| std::ptr::eq(next, object)).is_some() {
                (outlines.add_object(object, layer.offset, &mut draft))
                    .map_err(|error| error.within(object.describe()).within(layer.describe()))?;
            }
            let pieces = first..draft.piece_count();
            draft.add_object(label(object, layer), boxes.bounds(object, layer.offset), pieces);
        }
    }
    if let Some((position, object)) = player_start(map) {
        draft
            .set_spawn(position, object.describe())
            .map_err(|error| error.within(object.describe()))?;
    }
    if map.infinite { draft.grown_to_fit() } else { Ok(draft) }
}

/// An infinite map covers its chunks, whatever width and height it states.
fn extent(map: &LinkedMap) -> Result<(I64Vec2, I64Vec2)> {
    let mut corners = Vec::new();
    for layer in map.layers.iter().filter(|_| map.infinite) {
        for chunk in &layer.chunks {
            let cells = [chunk.corner, chunk.corner + chunk.size];
            corners.extend(cells.map(|cell| cell.as_dvec2() + layer.offset / map.tile));
        }
    }
    if corners.is_empty() {
        return Ok((I64Vec2::ZERO, map.size));
    }
    if !corners.iter().all(|corner| corner.abs().cmple(DVec2::splat(limits::REACH)).all()) {
        return Err(limits::too_far());
    }
    let [min, max] = outline::bounds(&corners);
    Ok((min.floor().as_i64vec2(), (max.ceil() - min.floor()).as_i64vec2()))
}

/// What one solid tile adds to its cell.
enum Stamp {
    Whole,
    /// Relative to the cell's top left corner.
    Pieces(Vec<Piece>),
}

fn stamp_tiles(pick: &Pick<'_>, stamps: &BTreeMap<Gid, Stamp>, draft: &mut Draft) -> Result<()> {
    let (tile, offset) = (draft.tile(), pick.layer.offset);
    for chunk in pick.layer.chunks.iter().filter(|_| !stamps.is_empty()) {
        chunk.visit(|first, length, gid| {
            let mut cells = (0..length).map(|x| first + I64Vec2::new(x, 0));
            match stamps.get(&gid) {
                None => Ok(()),
                Some(Stamp::Whole) => {
                    cells.try_for_each(|cell| draft.fill_cell(cell, tile, offset))
                }
                Some(Stamp::Pieces(pieces)) => cells.try_for_each(|cell| {
                    add_pieces(
                        pieces,
                        DAffine2::from_translation(offset + cell.as_dvec2() * tile),
                        draft,
                    )
                }),
            }
        })?;
    }
    Ok(())
}

fn add_pieces(pieces: &[Piece], placement: DAffine2, draft: &mut Draft) -> Result<()> {
    pieces.iter().try_for_each(|piece| {
        draft.add_piece(piece.iter().map(|&corner| placement.transform_point2(corner)))
    })
}

struct Outlines {
    map_tile: DVec2,
    /// Each tile's shapes as convex pieces, in its own pixels.
    of_tiles: HashMap<(*const Tileset, u32), Rc<[Piece]>>,
    /// What the stamps so far will add.
    shapes: u64,
    corners: u64,
}

impl Outlines {
    fn stamps(&mut self, pick: &Pick<'_>) -> Result<BTreeMap<Gid, Stamp>> {
        let stamp =
            |tile: &TileUse| Ok((tile.gid, self.stamp(tile, pick.layer.tile_counts[&tile.gid])?));
        pick.tiles
            .iter()
            .map(stamp)
            .collect::<Result<_>>()
            .map_err(|error| error.within(pick.layer.describe()))
    }

    fn stamp(&mut self, tile: &TileUse, uses: u64) -> Result<Stamp> {
        if tile.shapes().is_empty() {
            return Ok(Stamp::Whole);
        }
        let size =
            if tile.tileset.fits_grid { self.map_tile } else { tile.natural_size(self.map_tile) };
        let placement = DAffine2::from_translation(DVec2::Y * self.map_tile)
            * tile.placement(size, self.map_tile);
        let pieces: Vec<_> =
            self.of_tile(tile)?.iter().map(|piece| placed(piece, placement)).collect();
        // A shape drawn over the whole tile is better kept as a tile.
        let cell = outline::rectangle(DVec2::ZERO, self.map_tile);
        if matches!(&pieces[..], [only] if only.len() == 4 && cell.iter().all(|corner| only.contains(corner)))
        {
            return Ok(Stamp::Whole);
        }
        self.shapes += uses * pieces.len() as u64;
        self.corners += uses * pieces.iter().map(Vec::len).sum::<usize>() as u64;
        limits::check_shapes(self.shapes, self.corners)?;
        Ok(Stamp::Pieces(pieces))
    }

    fn of_tile(&mut self, tile: &TileUse) -> Result<Rc<[Piece]>> {
        let key = (Rc::as_ptr(&tile.tileset), tile.id);
        if let Some(pieces) = self.of_tiles.get(&key) {
            return Ok(pieces.clone());
        }
        let (mut pieces, mut corners) = (Vec::new(), 0);
        for shape in tile.shapes() {
            for piece in shape.figure().pieces(shape.size, self.map_tile.x)? {
                corners += piece.len() as u64;
                pieces.push(placed(&piece, frame(shape)));
            }
            limits::check_shapes(pieces.len() as u64, corners)?;
        }
        Ok(self.of_tiles.entry(key).or_insert(pieces.into()).clone())
    }

    fn add_object(&mut self, object: &Object, offset: DVec2, draft: &mut Draft) -> Result<()> {
        let placement = DAffine2::from_translation(offset) * placement(object, self.map_tile);
        let (figure, size) = match &object.tile {
            Some(tile) if !tile.shapes().is_empty() => {
                return add_pieces(&self.of_tile(tile)?, placement, draft);
            }
            Some(tile) => (&Figure::Rectangle, tile.natural_size(self.map_tile)),
            None => (object.figure(), object.size),
        };
        add_pieces(&figure.pieces(size, self.map_tile.x)?, placement, draft)
    }
}

fn label(object: &Object, layer: &FlatLayer) -> ObjectLabel {
    ObjectLabel {
        id: object.id.clone(),
        name: object.label.name.clone(),
        class: object.label.class.clone(),
        layer: layer.lineage[0].name.clone(),
        properties: object.label.properties.clone(),
    }
}

struct Boxes {
    map_tile: DVec2,
    /// A template's points are measured once, however many objects share them.
    of_points: HashMap<*const DVec2, [DVec2; 2]>,
}

impl Boxes {
    fn bounds(&mut self, object: &Object, offset: DVec2) -> [DVec2; 2] {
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

fn placed(piece: &[DVec2], placement: DAffine2) -> Piece {
    piece.iter().map(|&corner| placement.transform_point2(corner)).collect()
}

/// An object turns about its position.
fn frame(object: &Object) -> DAffine2 {
    DAffine2::from_mat2_translation(
        outline::rotation(object.rotation.unwrap_or(0.0)),
        object.position,
    )
}

/// From the pixels of an object's figure, or of its tile, to those of its layer.
fn placement(object: &Object, map_tile: DVec2) -> DAffine2 {
    let Some(tile) = &object.tile else { return frame(object) };
    let size = or_else(object.size, tile.natural_size(map_tile));
    let bottom_left = (DVec2::Y - tile.tileset.anchor()) * size;
    frame(object) * DAffine2::from_translation(bottom_left) * tile.placement(size, map_tile)
}

/// The middle of the first of the likeliest objects.
fn player_start(map: &LinkedMap) -> Option<(DVec2, &Object)> {
    let objects =
        map.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
    let ranked = objects.filter_map(|(layer, object)| {
        let Object { label, .. } = object;
        // A nameless object on a layer called Player is the player.
        let by_layer = || {
            words::player_start_rank(layer.name(), "")
                .filter(|&rank| rank > 1 && label.texts().next().is_none())
        };
        Some((
            words::player_start_rank(&label.name, &label.class).or_else(by_layer)?,
            layer,
            object,
        ))
    });
    let (_, layer, object) = ranked.min_by_key(|&(rank, ..)| std::cmp::Reverse(rank))?;
    let middle = match (&object.tile, object.figure().points()) {
        (Some(tile), _) => tile.natural_size(map.tile) / 2.0,
        (None, []) => object.size / 2.0,
        (None, points) => outline::bounds(points).iter().sum::<DVec2>() / 2.0,
    };
    Some((layer.offset + placement(object, map.tile).transform_point2(middle), object))
}
