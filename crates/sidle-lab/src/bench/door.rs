//! The `door` workload: a room that empties through a door one tile wide.

use sidle::{Rect, Shape, Vec2, World};

use crate::Error;

/// As many as it has unless it is given another number.
pub(super) const BODIES: usize = 150;

/// Tiles of floor for each body, or for each tile that a larger one takes.
const FLOOR_PER_BODY: f32 = 2.0;

/// A body has left when it is this many tiles past the wall.
const EXIT: f32 = 2.0;

/// A run ends after this many seconds, if the room has not emptied.
pub(super) const SECONDS: f64 = 60.0;

/// A square room with the door in the middle of its right wall, and open ground outside.
pub(super) fn map(bodies: usize, shape: Shape) -> Result<World, Error> {
    let slot = shape.size().ceil().max_element();
    let inside = (bodies as f32 * FLOOR_PER_BODY).sqrt().ceil() * slot;
    let side = (inside as u32 + 2) | 1;
    let last = side as usize - 1;
    let is_wall = |x: usize, y: usize| x.min(y) == 0 || x.max(y) == last;
    let world = World::from_fn(side, side, |x, y| is_wall(x, y) && (x, y) != (last, last / 2));
    Ok(world?.with_open(true))
}

pub(super) fn room(world: &World) -> Rect {
    world.bounds().grown([-1.0; 2])
}

/// Straight at the door, and once in it straight on.
pub(super) fn heading(world: &World, position: Vec2) -> Vec2 {
    let door = Vec2::new(world.bounds().max.x - 0.5, world.bounds().centre().y);
    if position.x < room(world).max.x { (door - position).normalize_or_zero() } else { Vec2::X }
}

pub(super) fn has_left(world: &World, position: Vec2) -> bool {
    position.x > world.bounds().max.x + EXIT
}
