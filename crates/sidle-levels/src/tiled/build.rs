//! Places the chosen tiles and objects.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::{DAffine2, DVec2, I64Vec2};
use sidle::Material;

use super::items::{Entry, What};
use super::link::{FlatLayer, LinkedMap};
use super::model::{Gid, Object, Part, TileUse};
use super::place::{Boxes, frame, placed, placement};
use crate::choose::Fill;
use crate::draft::Draft;
use crate::error::Result;
use crate::limits;
use crate::object::{ObjectLabel, Polyline};
use crate::outline::{self, Figure, Piece};

/// `fills` has an element for each entry.
pub(super) fn build(
    map: &LinkedMap,
    entries: &[Entry<'_>],
    fills: &[Option<Fill>],
) -> Result<Draft> {
    let taken = || entries.iter().zip(fills).filter_map(|(entry, fill)| Some((entry, (*fill)?)));
    let mut outlines =
        Outlines { map_tile: map.tile, of_parts: HashMap::new(), shapes: 0, corners: 0 };
    // A few kilobytes of packed tiles can stand for millions of shapes, so they are counted first.
    let mut stamps: Vec<Stamps> = map.layers.iter().map(|_| Stamps::new()).collect();
    for (entry, fill) in taken() {
        let (What::Tile(gid), layer) = (entry.what, &map.layers[entry.layer]) else { continue };
        let tile = map.tilesets.look_up(gid);
        for material in fill.materials(gid.turn()) {
            let stamp = (outlines.stamp(&tile, entry.part, layer.tile_counts[&gid]))
                .map_err(|error| error.within(layer.describe()))?;
            stamps[entry.layer].entry(gid).or_default().push((stamp, material));
        }
    }

    let (origin, size) = extent(map)?;
    let mut draft = Draft::new(origin, size, map.tile)?;
    let mut boxes = Boxes::new(map.tile);
    let mut objects = taken().filter(|(entry, _)| matches!(entry.what, What::Object(_))).peekable();
    for (layer, stamps) in map.layers.iter().zip(&stamps) {
        stamp_tiles(layer, stamps, &mut draft).map_err(|error| error.within(layer.describe()))?;
        for object in &layer.objects {
            let first = draft.piece_count();
            let placement = DAffine2::from_translation(layer.offset) * placement(object, map.tile);
            let is_own = |what| matches!(what, What::Object(next) if std::ptr::eq(next, object));
            while let Some((entry, fill)) = objects.next_if(|(entry, _)| is_own(entry.what)) {
                (outlines.add_object(object, entry.part, placement, fill, &mut draft))
                    .map_err(|error| error.within(object.describe()).within(layer.describe()))?;
            }
            let (bounds, pieces) = (boxes.bounds(object, layer.offset), first..draft.piece_count());
            draft.add_object(label(object, layer), bounds, pieces, polyline(object, placement));
        }
    }
    Ok(draft)
}

/// An infinite map covers its chunks, whatever width and height it states.
pub(super) fn extent(map: &LinkedMap) -> Result<(I64Vec2, I64Vec2)> {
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

type Stamps = BTreeMap<Gid, Vec<(Stamp, Material)>>;

/// What one part of a tile adds to its cell.
enum Stamp {
    Whole,
    /// Relative to the cell's top left corner.
    Pieces(Vec<Piece>),
}

fn stamp_tiles(layer: &FlatLayer, stamps: &Stamps, draft: &mut Draft) -> Result<()> {
    let (tile, offset) = (draft.tile(), layer.offset);
    for chunk in layer.chunks.iter().filter(|_| !stamps.is_empty()) {
        chunk.visit(|first, length, gid| {
            for &(ref stamp, material) in stamps.get(&gid).into_iter().flatten() {
                for cell in (0..length).map(|x| first + I64Vec2::new(x, 0)) {
                    match stamp {
                        Stamp::Whole => draft.fill_cell(cell, tile, offset, material)?,
                        Stamp::Pieces(pieces) => {
                            let corner =
                                DAffine2::from_translation(offset + cell.as_dvec2() * tile);
                            add_pieces(pieces, corner, material, draft)?;
                        }
                    }
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn add_pieces(
    pieces: &[Piece],
    placement: DAffine2,
    material: Material,
    draft: &mut Draft,
) -> Result<()> {
    pieces.iter().try_for_each(|piece| {
        draft.add_piece(piece.iter().map(|&corner| placement.transform_point2(corner)), material)
    })
}

struct Outlines {
    map_tile: DVec2,
    /// Each part's shapes as convex pieces, in its tile's own pixels.
    of_parts: HashMap<*const Part, Rc<[Piece]>>,
    /// What the stamps so far will add.
    shapes: u64,
    corners: u64,
}

impl Outlines {
    fn stamp(&mut self, tile: &TileUse, part: Option<&Part>, uses: u64) -> Result<Stamp> {
        let Some(part) = part else { return Ok(Stamp::Whole) };
        let placement = tile.placement_in_cell(self.map_tile);
        let pieces: Vec<_> =
            self.of_part(part)?.iter().map(|piece| placed(piece, placement)).collect();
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

    fn of_part(&mut self, part: &Part) -> Result<Rc<[Piece]>> {
        let key = std::ptr::from_ref(part);
        if let Some(pieces) = self.of_parts.get(&key) {
            return Ok(pieces.clone());
        }
        let (mut pieces, mut corners) = (Vec::new(), 0);
        for shape in &part.shapes {
            for piece in shape.figure().pieces(shape.size, self.map_tile.x)? {
                corners += piece.len() as u64;
                pieces.push(placed(&piece, frame(shape)));
            }
            limits::check_shapes(pieces.len() as u64, corners)?;
        }
        Ok(self.of_parts.entry(key).or_insert(pieces.into()).clone())
    }

    fn add_object(
        &mut self,
        object: &Object,
        part: Option<&Part>,
        placement: DAffine2,
        fill: Fill,
        draft: &mut Draft,
    ) -> Result<()> {
        let width = self.map_tile.x;
        let pieces = match (part, &object.tile) {
            (Some(part), _) => self.of_part(part)?,
            (None, Some(tile)) => {
                Figure::Rectangle.pieces(tile.natural_size(self.map_tile), width)?.into()
            }
            (None, None) => object.figure().pieces(object.size, width)?.into(),
        };
        fill.materials(placement.matrix2)
            .try_for_each(|material| add_pieces(&pieces, placement, material, draft))
    }
}

fn polyline(object: &Object, placement: DAffine2) -> Option<Polyline> {
    let (points, is_closed) = match object.figure() {
        Figure::Polyline(points) => (points, false),
        Figure::Polygon(points) => (points, true),
        _ => return None,
    };
    Some(Polyline { points: points.clone(), placement, is_closed })
}

fn label(object: &Object, layer: &FlatLayer) -> ObjectLabel {
    ObjectLabel {
        id: object.id.clone(),
        name: object.label.name.text.clone(),
        class: object.label.class.text.clone(),
        layer: layer.lineage[0].name.text.clone(),
        properties: object.label.properties.clone(),
    }
}
