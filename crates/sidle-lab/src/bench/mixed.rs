//! The `crowd-mixed` workload: a horde such as a game has.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Body, IVec2, Layers, Material, Shape, Vec2, World};

use super::maps::cells;
use crate::Error;
use crate::scenario::walled;

/// From one wall to the next, in tiles.
const ROOM: u32 = 12;

/// The tiles of a wall that are its door, and those of a room that are its pond, from its corner.
const DOOR: std::ops::Range<usize> = 5..8;
const POND: std::ops::Range<i32> = 2..5;

const WATER: Layers = Layers::from_bits(1 << 1);

/// A body's longer side, in tiles, and its weight. The smallest can swim.
const SIZES: [(f32, f32); 3] = [(0.5, 1.0), (0.7, 3.0), (0.9, 9.0)];

/// One body in so many is immovable, and one in so many is replaced on each step.
const IMMOVABLE_EVERY: usize = 50;
const REPLACED_EVERY: usize = 100;

/// A shape that holds any of the bodies.
pub(super) fn largest() -> Result<Shape, Error> {
    Ok(Shape::rect([SIZES[2].0; 2])?)
}

/// A disc with about the mean area of the bodies.
pub(super) fn average() -> Result<Shape, Error> {
    Ok(Shape::circle(0.35)?)
}

/// Rooms with a door in each wall, at least this many tiles a side.
pub(super) fn rooms(side: u32) -> Result<World, Error> {
    let side = side.next_multiple_of(ROOM) + 1;
    walled(side, side, |x, y| {
        let (x, y) = (x as usize % ROOM as usize, y as usize % ROOM as usize);
        (x == 0 && !DOOR.contains(&y)) || (y == 0 && !DOOR.contains(&x))
    })
}

pub(super) fn with_ponds(mut world: World) -> Result<World, Error> {
    for cell in cells(&world) {
        if (cell % ROOM as i32).to_array().iter().all(|at| POND.contains(at)) {
            world.set_tile(cell, Material::SOLID.with_layers(WATER))?;
        }
    }
    Ok(world)
}

/// The body at this index. `shape` replaces its own.
pub(super) fn body(index: usize, place: Vec2, shape: Option<Shape>) -> Result<Body, Error> {
    let (side, weight) = SIZES[index % 3];
    let own = match index / 3 % 3 {
        0 => Shape::circle(side / 2.0)?,
        1 => Shape::rect([side; 2])?,
        _ => Shape::capsule([0.6 * side, side])?,
    };
    let mask = if side == SIZES[0].0 { !WATER } else { Layers::ALL };
    let body = Body::new(place, shape.unwrap_or(own)).with_mask(mask).with_weight(weight)?;
    Ok(if (index + 1).is_multiple_of(IMMOVABLE_EVERY) { body.immovable() } else { body })
}

/// The indices of the bodies that are replaced before this step.
pub(super) fn replaced(step: u64, bodies: usize) -> impl Iterator<Item = usize> {
    let mut random = Pcg32::seed_from_u64(step);
    let by = |step: u64| step * bodies as u64 / REPLACED_EVERY as u64;
    (by(step)..by(step + 1)).map(move |_| random.random_range(0..bodies as u32) as usize)
}

/// For each tile, the point to make for on the shortest dry way to the middle of the map.
#[derive(Debug)]
pub(super) struct Ways {
    goal: Vec2,
    columns: usize,
    next: Vec<Option<Vec2>>,
}

impl Ways {
    pub fn new(world: &World) -> Self {
        let first = IVec2::splat((world.columns() / ROOM / 2 * ROOM + ROOM / 2) as i32);
        let (goal, columns) = (first.as_vec2() + 0.5, world.columns() as usize);
        let mut next = vec![None; columns * world.rows() as usize];
        let place = |cell: IVec2| cell.y as usize * columns + cell.x as usize;
        let is_dry = |cell: IVec2| world.tile(cell) == Material::EMPTY;
        next[place(first)] = Some(goal);
        let mut queue = VecDeque::from([first]);
        while let Some(cell) = queue.pop_front() {
            let steps = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
            for to in steps.map(|step| cell + IVec2::from(step)) {
                let is_open = [to, to.with_x(cell.x), to.with_y(cell.y)].into_iter().all(is_dry);
                if is_open && next[place(to)].is_none() {
                    next[place(to)] = Some(cell.as_vec2() + 0.5);
                    queue.push_back(to);
                }
            }
        }
        Self { goal, columns, next }
    }

    /// A body in the water swims straight at the goal.
    pub fn heading(&self, body: &Body) -> Vec2 {
        let cell = body.position.as_uvec2();
        let next = self.next.get(cell.y as usize * self.columns + cell.x as usize);
        let way = next.copied().flatten().unwrap_or(self.goal) - body.position;
        if body.is_immovable() { Vec2::ZERO } else { way.normalize_or_zero() }
    }
}
