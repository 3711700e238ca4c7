//! Placing many bodies on a level.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::glam::U64Vec2;
use sidle::{Layers, Rect, Shape, Vec2, World};

use crate::Error;

/// Places to try beyond a few for each body, so that a huge level with no room is soon refused.
const SPARE_TRIES: u64 = 4_000_000;
const TRIES_PER_BODY: u64 = 8;

/// Slots along a tile's side, however small the body.
const MAX_SLOTS_PER_TILE: f32 = 64.0;

/// Random places for `count` bodies, clear of the walls, anywhere on the level.
///
/// They are clear of each other too, until the level is full; the rest then share places. The same
/// seed gives the same places.
pub fn scatter(world: &World, shape: Shape, count: usize, seed: u64) -> Result<Vec<Vec2>, Error> {
    scatter_in(world, extent(world), shape, count, seed)
}

/// [`scatter`], within an area.
pub(crate) fn scatter_in(
    world: &World,
    area: Rect,
    shape: Shape,
    count: usize,
    seed: u64,
) -> Result<Vec<Vec2>, Error> {
    let places = free_places(world, area, shape, Error::require_body_count(count)?, seed);
    if places.is_empty() && count > 0 {
        return Err(Error::NoRoom);
    }
    Ok(places.into_iter().cycle().take(count).collect())
}

/// The area that the level's tiles and shapes cover.
pub(crate) fn extent(world: &World) -> Rect {
    let shapes = world.shapes().filter(|_| world.is_open());
    shapes.fold(world.bounds(), |all, shape| all.union(shape.bounds()))
}

/// At most `count` places, each in a slot of its own. Slots line up with the tiles, so that a
/// one-tile corridor has room for a body that fits it.
pub(crate) fn free_places(
    world: &World,
    area: Rect,
    shape: Shape,
    count: usize,
    seed: u64,
) -> Vec<Vec2> {
    let slot = world.tile_size() * (shape.size() / world.tile_size()).map(slot_in_tiles);
    let first = (area.min / slot).ceil();
    let slots = ((area.max / slot).floor() - first).as_u64vec2().min(U64Vec2::splat(1 << 31));
    let total = slots.x * slots.y;
    let slack = (slot - shape.size()).max(Vec2::ZERO);

    let mut random = Pcg32::seed_from_u64(seed);
    let mut places = Vec::new();
    // A Fisher-Yates shuffle that stores only what it has swapped.
    let mut swapped = HashMap::new();
    for turn in 0..total.min(SPARE_TRIES + TRIES_PER_BODY * count as u64) {
        if places.len() == count {
            break;
        }
        let pick = random.random_range(turn..total);
        let passed = swapped.remove(&turn).unwrap_or(turn);
        let index =
            if pick == turn { passed } else { swapped.insert(pick, passed).unwrap_or(pick) };
        let cell = U64Vec2::new(index % slots.x, index / slots.x).as_vec2();
        let centre = (first + cell + 0.5) * slot;
        let jitter = (Vec2::new(random.random(), random.random()) - 0.5) * slack;
        places.extend([centre + jitter, centre].into_iter().find(|&at| is_free(world, shape, at)));
    }
    places
}

/// The side of a slot that holds `side`: a whole number of tiles, or a whole fraction of one.
fn slot_in_tiles(side: f32) -> f32 {
    if side > 1.0 { side.ceil() } else { side.recip().floor().min(MAX_SLOTS_PER_TILE).recip() }
}

pub(crate) fn is_free(world: &World, shape: Shape, position: Vec2) -> bool {
    !world.obstacles_near(shape.bounds_at(position)).any(|obstacle| {
        obstacle.material().blocks(Layers::ALL) && obstacle.overlap(shape, position).is_some()
    })
}
