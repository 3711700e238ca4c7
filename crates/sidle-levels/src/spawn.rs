//! Finds somewhere to start in a level that does not say, and checks one that does.

use glam::I64Vec2;
use sidle::{IVec2, Layers, Vec2, World};

use crate::{Report, is_wall};

/// Only one square of this many tiles a side is searched, so that a huge map costs no more.
const WINDOW: i32 = 1024;
/// Squares to try where there are floor tiles but shapes cover them all.
const WINDOWS_TRIED: usize = 4;
/// Floor that reaches the map's edge is often the void round a building, so it counts for less.
const ENCLOSED_WEIGHT: usize = 4;
/// Room beyond this many tiles from a wall is no better, and staying near walls shows more.
const AMPLE_CLEARANCE: i32 = 2;
/// How far into a cell a shape may reach, in tiles, and still count as flush with it.
const FLUSH: f32 = 0.01;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The level's own spawn, or else one on open floor, or else the middle of the map. The report is
/// warned if a body cannot start there.
pub(crate) fn settle(world: &World, own: Option<Vec2>, report: &mut Report) -> Vec2 {
    if let Some(spawn) = own.filter(|&spawn| !is_in_wall(world, spawn)) {
        return spawn;
    }
    let free = open_floor(world);
    let spawn = own.or(free).unwrap_or(world.bounds().centre());
    let has_tiles = world.columns() > 0 && world.rows() > 0;
    if free.is_none() && (has_tiles || !world.is_open()) {
        report.warn("the level leaves a body no room: no tile is clear of walls");
    } else if own.is_some() {
        let source = report.spawn().unwrap_or_default();
        report.warn(&format!("the spawn, {source} at {},{}, is inside a wall", spawn.x, spawn.y));
    }
    spawn
}

/// A point on a wall's face is not in it: many games put the spawn at the feet.
fn is_in_wall(world: &World, point: Vec2) -> bool {
    [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter().all(|way| {
        let near = point + FLUSH * Vec2::from(way) * world.tile_size();
        world.obstacles_at(near, Layers::ALL).any(|obstacle| is_wall(obstacle.material()))
    })
}

/// The middle of a free tile with room round it, near the heart of the main open region.
fn open_floor(world: &World) -> Option<Vec2> {
    let map = Window {
        min: world.origin(),
        size: IVec2::new(world.columns() as i32, world.rows() as i32),
    };
    let size = map.size.min(IVec2::splat(WINDOW));
    let corners = Window { min: IVec2::ZERO, size: (map.size + WINDOW - 1) / WINDOW };
    let offsets = corners.cells().map(|corner| (corner * WINDOW).min(map.size - size));
    std::iter::once((map.size - size) / 2)
        .chain(offsets.filter(|_| size != map.size))
        .map(|offset| Window { min: map.min + offset, size })
        .filter(|window| window.cells().any(|cell| !world.tile(cell).blocks(Layers::ALL)))
        .take(WINDOWS_TRIED)
        .find_map(|window| window.best_cell(world))
        .map(|cell| world.cell_bounds(cell).centre())
}

/// The cells of a row or column of `count` that something from `low` to `high` reaches into.
fn cells_between(low: f32, high: f32, count: i32) -> std::ops::Range<i32> {
    ((low + FLUSH).floor() as i32).max(0)..((high - FLUSH).ceil() as i32).min(count)
}

/// How far left and right a convex outline reaches in each of the `count` rows that it enters.
fn row_spans(corners: &[Vec2], count: i32) -> impl Iterator<Item = (i32, [f32; 2])> {
    const NOTHING: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];
    let widen = |[low, high]: [f32; 2], value: f32| [low.min(value), high.max(value)];
    let [top, bottom] = corners.iter().map(|corner| corner.y).fold(NOTHING, widen);
    let rows = cells_between(top, bottom, count);
    let mut spans = vec![NOTHING; rows.len()];
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (a, b) = if a.y <= b.y { (a, b) } else { (b, a) };
        let x_at = |y: f32| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
        for y in cells_between(a.y, b.y, count) {
            let ends = if a.y == b.y { [a.x, b.x] } else { [y, y + 1].map(|y| x_at(y as f32)) };
            let span = &mut spans[(y - rows.start) as usize];
            *span = ends.into_iter().fold(*span, widen);
        }
    }
    rows.zip(spans)
}

fn mean<'a>(cells: impl Iterator<Item = &'a IVec2>) -> Option<IVec2> {
    let (sum, count) =
        cells.fold((I64Vec2::ZERO, 0), |(sum, count), cell| (sum + cell.as_i64vec2(), count + 1));
    (count > 0).then(|| (sum / count).as_ivec2())
}

#[derive(Clone, Copy)]
struct Window {
    min: IVec2,
    size: IVec2,
}

impl Window {
    fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y)
            .flat_map(move |y| (0..self.size.x).map(move |x| self.min + IVec2::new(x, y)))
    }

    fn index(self, cell: IVec2) -> Option<usize> {
        let local = cell - self.min;
        (local.cmpge(IVec2::ZERO).all() && local.cmplt(self.size).all())
            .then(|| (local.y * self.size.x + local.x) as usize)
    }

    fn best_cell(self, world: &World) -> Option<IVec2> {
        let free = self.free_cells(world);
        let region = self.main_region(free.clone());
        let is_free = |cell| self.index(cell).is_some_and(|index| free[index]);
        let has_room = |cell: IVec2, reach: i32| {
            Window { min: cell - reach, size: IVec2::splat(2 * reach + 1) }.cells().all(is_free)
        };
        // The heart is where the walls are, not the middle of whatever empty space lies beside them.
        let is_wall = |cell| self.index(cell).is_some_and(|index| !free[index]);
        let by_walls =
            region.iter().filter(|&&cell| STEPS.iter().any(|&step| is_wall(cell + step)));
        let heart = mean(by_walls).or_else(|| mean(region.iter()))?;
        (0..=AMPLE_CLEARANCE).rev().find_map(|reach| {
            let mut best = None;
            for &cell in &region {
                let distance = cell.distance_squared(heart);
                if best.is_none_or(|(nearest, _)| distance < nearest) && has_room(cell, reach) {
                    best = Some((distance, cell));
                }
            }
            best.map(|(_, cell)| cell)
        })
    }

    /// Shapes are painted row by row. Asking the world about each cell would cost the number of
    /// cells times the number of shapes whose bounds cover them.
    fn free_cells(self, world: &World) -> Vec<bool> {
        // For each cell, the column just past the longest covered span that starts there.
        let mut span_ends = vec![0; self.size.element_product() as usize];
        for shape in world.shapes().filter(|shape| shape.material().blocks(Layers::ALL)) {
            let corners: Vec<_> = shape
                .vertices()
                .map(|corner| corner / world.tile_size() - self.min.as_vec2())
                .collect();
            for (y, [left, right]) in row_spans(&corners, self.size.y) {
                let columns = cells_between(left, right, self.size.x);
                if !columns.is_empty() {
                    let end = &mut span_ends[(y * self.size.x + columns.start) as usize];
                    *end = columns.end.max(*end);
                }
            }
        }
        let mut covered_to = 0;
        let is_free = |(cell, span_end): (IVec2, i32)| {
            let x = cell.x - self.min.x;
            covered_to = if x == 0 { span_end } else { span_end.max(covered_to) };
            x >= covered_to && !world.tile(cell).blocks(Layers::ALL)
        };
        self.cells().zip(span_ends).map(is_free).collect()
    }

    fn main_region(self, mut unvisited: Vec<bool>) -> Vec<IVec2> {
        let (mut best, mut best_score, mut region) = (Vec::new(), 0, Vec::new());
        for (index, seed) in self.cells().enumerate() {
            if !std::mem::take(&mut unvisited[index]) {
                continue;
            }
            region.clear();
            region.push(seed);
            let (mut next, mut weight) = (0, ENCLOSED_WEIGHT);
            while let Some(&cell) = region.get(next) {
                next += 1;
                for neighbour in STEPS.map(|step| cell + step) {
                    match self.index(neighbour) {
                        Some(index) if std::mem::take(&mut unvisited[index]) => {
                            region.push(neighbour)
                        }
                        Some(_) => {}
                        None => weight = 1,
                    }
                }
            }
            if region.len() * weight > best_score {
                best_score = region.len() * weight;
                std::mem::swap(&mut best, &mut region);
            }
        }
        best
    }
}
