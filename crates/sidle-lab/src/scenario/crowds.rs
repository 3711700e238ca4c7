//! Scenarios for many bodies. Each level is sized to its crowd.

use sidle::{Body, Rect, Shape, Vec2, World};

use super::faults::walled;
use super::{Cast, Scenario, Script, Stage, Steering};
use crate::Error;
use crate::scatter::scatter_in;

/// Scenarios look the same on every run.
const SEED: u64 = 1;

/// Against the 1 of each chaser, so that the player can shove through them.
const PLAYER_WEIGHT: f32 = 30.0;

pub(super) const SCENARIOS: [Scenario; 5] = [
    Scenario {
        name: "horde",
        watch: "A horde chases the player round pillars; none should be pushed into one.",
        cast: Cast::Crowd(150, horde),
    },
    Scenario {
        name: "funnel",
        watch: "A crowd presses through a one-tile door; none should get through the wall.",
        cast: Cast::Crowd(150, funnel),
    },
    Scenario {
        name: "streams",
        watch: "Two streams meet in a corridor; they should work past each other, not through.",
        cast: Cast::Crowd(80, streams),
    },
    Scenario {
        name: "pile",
        watch: "A crowd piles into a corner and is let go; it should settle and lie still.",
        cast: Cast::Crowd(120, pile),
    },
    Scenario {
        name: "one-point",
        watch: "Bodies spawned on one point in a corner should spread calmly, inside the room.",
        cast: Cast::Crowd(60, one_point),
    },
];

fn horde(shape: Shape, count: usize) -> Result<Stage, Error> {
    // Pillars of 2 x 2 stand every 6 tiles, and the player runs round the middle four.
    let blocks = (side_for(shape, count, 4.0).div_ceil(12) * 2).max(4);
    let side = blocks.saturating_mul(6).saturating_add(2);
    let is_pillar = |at: u32| matches!(at % 6, 3 | 4);
    let world = walled(side, side, |column, row| is_pillar(column) && is_pillar(row))?;
    let player = Body::new(world.bounds().centre() - 6.0, shape).with_weight(PLAYER_WEIGHT)?;
    let mut bodies = crowd_in(&world, world.bounds(), shape, count)?;
    bodies[0] = player;
    let lap = [[5.0, 0.0], [0.0, 5.0], [-5.0, 0.0], [0.0, -5.0]].map(|velocity| (velocity, 2.4));
    Ok(Stage::new(world, bodies, Script::player(lap).with_others(Steering::Chase)))
}

fn funnel(shape: Shape, count: usize) -> Result<Stage, Error> {
    let side = side_for(shape, count, 1.5) | 1;
    let (wall, door) = (side + 1, side / 2 + 1);
    let world = walled(wall + side / 2 + 4, side + 2, |column, row| column == wall && row != door)?;
    let bodies = crowd_in(&world, Rect::new([0.0; 2], [wall as f32; 2]), shape, count)?;
    let steering = Steering::Door(Vec2::new(wall as f32, door as f32) + 0.5);
    Ok(Stage::new(world, bodies, Script::crowd(steering, 12.0)))
}

fn streams(shape: Shape, count: usize) -> Result<Stage, Error> {
    let side = side_for(shape, count.div_ceil(2), 2.5);
    let world = walled(2 * side + 6, side + 2, |_, _| false)?;
    let (corridor, end) = (world.bounds(), Vec2::splat(side as f32 + 1.0));
    let left = crowd_in(&world, Rect::new(corridor.min, end), shape, count.div_ceil(2))?;
    let right = crowd_in(&world, Rect::new(corridor.max - end, corridor.max), shape, count / 2)?;
    let bodies = (0..count).map(|index| [&left, &right][index % 2][index / 2]).collect();
    Ok(Stage::new(world, bodies, Script::crowd(Steering::Streams, 10.0)))
}

fn pile(shape: Shape, count: usize) -> Result<Stage, Error> {
    let world = square_room(shape, count)?;
    let bodies = crowd_in(&world, world.bounds(), shape, count)?;
    let script = Script::crowd(Steering::Press(world.bounds().max, 6.0), 10.0);
    Ok(Stage::new(world, bodies, script))
}

fn one_point(shape: Shape, count: usize) -> Result<Stage, Error> {
    let world = square_room(shape, count)?;
    let bodies = vec![Body::new(shape.half_size() + 1.25, shape); count];
    Ok(Stage::new(world, bodies, Script::crowd(Steering::Idle, 6.0)))
}

fn square_room(shape: Shape, count: usize) -> Result<World, Error> {
    let side = side_for(shape, count, 2.0) + 2;
    walled(side, side, |_, _| false)
}

/// The side, in tiles, of a square with `room` places for each of `count` bodies.
fn side_for(shape: Shape, count: usize, room: f32) -> u32 {
    let width = shape.size().max_element();
    let place = if width > 0.5 { width.ceil() } else { 0.5 };
    // Cut off far past the largest map, which the world then refuses, so that sums cannot overflow.
    ((count as f32 * room).sqrt().ceil() * place).clamp(5.0, 1e6).ceil() as u32
}

fn crowd_in(world: &World, area: Rect, shape: Shape, count: usize) -> Result<Vec<Body>, Error> {
    let places = scatter_in(world, area, shape, count, SEED)?;
    Ok(places.into_iter().map(|place| Body::new(place, shape)).collect())
}
