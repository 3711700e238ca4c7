//! A world's obstacles as the convex pieces that an engine takes.

use sidle::{IVec2, Layers, Material, ObstacleId, Rect, Vec2, World};

use crate::{
    Error,
    frame::{Frame, is_in_range},
    one_way::{OneWays, runs},
};

/// An engine needs hundreds of bytes for each piece.
const MAX_PIECES: usize = 4_000_000;

/// How thick the solid outside is made, in tiles.
const OUTSIDE_TILES: i32 = 4;

/// One obstacle, in metres.
pub struct Wall {
    pub piece: Piece,
    pub layers: Layers,
    /// Its number among the [`OneWays`], if it is part of one.
    pub one_way: Option<usize>,
}

#[cfg(feature = "rapier")]
impl Wall {
    /// Its image in the line x = 0.
    pub fn mirrored(&self) -> Self {
        let flip = |point: &Vec2| point.with_x(-point.x);
        let piece = match &self.piece {
            Piece::Rect(rect) => Piece::Rect(Rect::new(flip(&rect.min), flip(&rect.max))),
            Piece::Corners(corners) => Piece::Corners(corners.iter().rev().map(flip).collect()),
        };
        Self { piece, ..*self }
    }
}

pub enum Piece {
    Rect(Rect),
    /// A convex polygon, turning from x towards y, or a segment.
    Corners(Vec<Vec2>),
}

/// Which tiles are merged into rectangles, and one-way faces into segments.
#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    All,
    /// Only those with no open neighbour, which no body can touch.
    #[cfg_attr(not(feature = "rapier"), allow(dead_code))]
    Buried,
}

/// Everything that blocks.
pub fn walls(world: &World, frame: Frame, merge: Merge) -> Result<(Vec<Wall>, OneWays), Error> {
    let (mut walls, mut one_ways) = (Vec::new(), OneWays::default());
    let mut add = |piece, bounds: Rect, material: Material, one_way| {
        if !is_in_range(bounds.min) || !is_in_range(bounds.max) {
            return Err(Error::World("an obstacle so far from the map"));
        } else if walls.len() == MAX_PIECES {
            return Err(Error::World("a level with so many obstacles"));
        }
        walls.push(Wall { piece, layers: material.layers(), one_way });
        Ok(())
    };
    let rect_in = |min, max| Rect::new(frame.point_in(min), frame.point_in(max));

    merge_tiles(world, merge, |first, last, material| {
        let bounds = rect_in(world.cell_bounds(first).min, world.cell_bounds(last).max);
        add(Piece::Rect(bounds), bounds, material, None)
    })?;
    for run in runs(world) {
        let number = one_ways.add_run(world, &run)?;
        let faces = if merge == Merge::All { run.corners.len() - 1 } else { 1 };
        for ends in run.corners.windows(faces + 1).step_by(faces) {
            let bounds = rect_in(ends[0], ends[faces]);
            add(Piece::Corners(vec![bounds.min, bounds.max]), bounds, run.material, Some(number))?;
        }
    }
    for shape in world.shapes().filter(|shape| shape.material().blocks(Layers::ALL)) {
        let bounds = rect_in(shape.bounds().min, shape.bounds().max);
        let corners = || shape.vertices().map(|corner| frame.point_in(corner)).collect();
        let is_rect = shape.is_rect() && bounds.size().min_element() > 0.0;
        let piece = if is_rect { Piece::Rect(bounds) } else { Piece::Corners(corners()) };
        let one_way = match (shape.id(), shape.material().facing()) {
            (ObstacleId::Shape(id), Some(_)) => Some(one_ways.add_shape(world, id)),
            _ => None,
        };
        add(piece, bounds, shape.material(), one_way)?;
    }
    Ok((walls, one_ways))
}

/// What two tiles must share to merge.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    material: Material,
    merges: bool,
}

/// Grows each rectangle to the right as far as it goes, and then down.
fn merge_tiles(
    world: &World,
    merge: Merge,
    mut emit: impl FnMut(IVec2, IVec2, Material) -> Result<(), Error>,
) -> Result<(), Error> {
    let margin = if world.is_open() { 0 } else { OUTSIDE_TILES };
    let min = world.origin() - margin;
    let end = world.origin() + IVec2::new(world.columns() as i32, world.rows() as i32) + margin;
    let kind = |x: i32, y: i32| {
        let is_wall = |tile: &Material| tile.blocks(Layers::ALL) && tile.facing().is_none();
        let material = Some(world.tile([x, y])).filter(is_wall)?;
        let mut round = (0..9).map(|i| world.tile([x + i % 3 - 1, y + i / 3 - 1]));
        let merges = merge == Merge::All || round.all(|tile| tile == material);
        Some(Kind { material, merges })
    };

    // For each column, the first row that no rectangle has taken.
    let mut untaken = vec![min.y; (end.x - min.x) as usize];
    let column = |x: i32| (x - min.x) as usize;
    for y in min.y..end.y {
        for x in min.x..end.x {
            let Some(first) = (untaken[column(x)] <= y).then(|| kind(x, y)).flatten() else {
                continue;
            };
            let limit = if first.merges { usize::MAX } else { 1 };
            let joins = |x, y| untaken[column(x)] <= y && kind(x, y) == Some(first);
            let right = (x..end.x).take(limit).take_while(|&x| joins(x, y)).last().unwrap_or(x);
            let whole_row = |y: &i32| (x..=right).all(|x| joins(x, *y));
            let bottom = (y..end.y).take(limit).take_while(whole_row).last().unwrap_or(y);
            untaken[column(x)..=column(right)].fill(bottom + 1);
            emit(IVec2::new(x, y), IVec2::new(right, bottom), first.material)?;
        }
    }
    Ok(())
}
