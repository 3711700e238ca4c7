//! Finds somewhere to start in a level that does not say.

use glam::I64Vec2;
use sidle::{IVec2, Layers, Obstacle, Shape, Vec2, World};

/// Only one square of this many tiles a side is searched, so that a huge map costs no more.
const WINDOW: i32 = 1024;
/// Squares to try where there are floor tiles but shapes cover them all.
const WINDOWS_TRIED: usize = 4;
/// Floor that reaches the map's edge is often the void round a building, so it counts for less.
const ENCLOSED_WEIGHT: usize = 4;
/// Room beyond this many tiles from a wall is no better, and staying near walls shows more.
const AMPLE_CLEARANCE: i32 = 2;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The middle of a free tile with room round it, near the heart of the main open region. If no
/// tile is free, the middle of the map.
pub(crate) fn open_floor(world: &World) -> Vec2 {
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
        .map_or(world.bounds(), |cell| world.cell_bounds(cell))
        .centre()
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
        let free = self.free_cells(world)?;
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

    fn free_cells(self, world: &World) -> Option<Vec<bool>> {
        // A little under a tile, so that a shape flush with a cell does not count as in it.
        let body = Shape::rect(world.tile_size() * 0.98).ok()?;
        let has_shapes = world.shapes().next().is_some();
        let is_covered = |cell| {
            let centre = world.cell_bounds(cell).centre();
            let blocks = |near: Obstacle<'_>| {
                near.material().blocks(Layers::ALL) && near.overlap(body, centre).is_some()
            };
            has_shapes && world.obstacles_near(body.bounds_at(centre)).any(blocks)
        };
        Some(
            self.cells()
                .map(|cell| !world.tile(cell).blocks(Layers::ALL) && !is_covered(cell))
                .collect(),
        )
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
