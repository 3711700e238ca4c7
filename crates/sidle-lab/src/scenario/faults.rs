//! Scenarios for one body, each made to provoke one kind of fault.

use sidle::{Body, Convex, Material, World};
use sidle_judge::FaultKind;

use super::{Cast, Scenario, Script, Stage};
use crate::Error;

/// In tiles a second.
pub(super) const RUN: f32 = 5.0;
/// The same speed, along each axis of a diagonal.
const SLANT: f32 = RUN * std::f32::consts::FRAC_1_SQRT_2;
/// 1.7 tiles a step at 60 steps a second: more than a wall and half a body.
const DASH: f32 = 102.0;
pub(super) const STILL: [f32; 2] = [0.0, 0.0];

pub(super) const SCENARIOS: [Scenario; 13] = [
    Scenario {
        name: "seam-slide",
        watch: "Pressed along a flat floor of tiles, a body should keep an even speed both ways.",
        cast: Cast::Alone(FaultKind::Bump, seam_slide),
    },
    Scenario {
        name: "doorway",
        watch: "Pushed at 45 degrees along a wall, a body should slip into the door that it fits.",
        cast: Cast::Alone(FaultKind::Snag, doorway),
    },
    Scenario {
        name: "slope",
        watch: "Walking into a slope, a body should slide up it, touching it all the way.",
        cast: Cast::Alone(FaultKind::Gap, slope),
    },
    Scenario {
        name: "sharp-corner",
        watch: "Held into a narrow wedge, a body should come to rest, not shake or sink in.",
        cast: Cast::Alone(FaultKind::Penetration, sharp_corner),
    },
    Scenario {
        name: "shiver",
        watch: "Held against a wall, a body should lie still; zoom in to see one that shakes.",
        cast: Cast::Alone(FaultKind::Jitter, shiver),
    },
    Scenario {
        name: "short-stop",
        watch: "Running fast at a wall, a body should end flush against it, with no gap.",
        cast: Cast::Alone(FaultKind::Gap, short_stop),
    },
    Scenario {
        name: "soft-wall",
        watch: "Pressed into a wall and let go, a body should neither sink in nor drift back out.",
        cast: Cast::Alone(FaultKind::Drift, soft_wall),
    },
    Scenario {
        name: "corner-leak",
        watch: "A box that clips a pillar with its lower corner should stop, not pass through.",
        cast: Cast::Alone(FaultKind::Penetration, corner_leak),
    },
    Scenario {
        name: "spawn-in-wall",
        watch: "A body that starts inside a wall should be put out on the nearer side, then walk.",
        cast: Cast::Alone(FaultKind::Penetration, spawn_in_wall),
    },
    Scenario {
        name: "thin-wall",
        watch: "A wall a tenth of a tile thick should stop a body as surely as a thick one.",
        cast: Cast::Alone(FaultKind::Tunnel, thin_wall),
    },
    Scenario {
        name: "pinch",
        watch: "A body should not squeeze between two tiles that meet at a corner.",
        cast: Cast::Alone(FaultKind::Tunnel, pinch),
    },
    Scenario {
        name: "dash",
        watch: "At 100 tiles a second, a body should still stop at a wall one tile thick.",
        cast: Cast::Alone(FaultKind::Tunnel, dash),
    },
    Scenario {
        name: "map-edge",
        watch: "Dashing at the edge of a map that has no border, a body should stay on the map.",
        cast: Cast::Alone(FaultKind::Invalid, map_edge),
    },
];

fn seam_slide() -> Result<Stage, Error> {
    let body = Body::circle([2.0, 3.4], 0.5)?;
    stage(room(14, 5, [])?, body, [([SLANT, SLANT], 2.5), ([-SLANT, SLANT], 2.5)])
}

fn doorway() -> Result<Stage, Error> {
    let world = World::from_rows([
        "###########",
        "#.........#",
        "#.........#",
        "#####.#####",
        "#.........#",
        "#.........#",
        "###########",
    ])?;
    // Right by the wall, so that a method that stops short has not left a gap but has snagged.
    stage(world, Body::circle([1.8, 2.518], 0.48)?, [([2.0, 0.0], 0.5), ([SLANT, SLANT], 2.0)])
}

fn slope() -> Result<Stage, Error> {
    let ramp = Convex::polygon([[4.0, 6.0], [11.0, 2.5], [11.0, 6.0]])?;
    stage(room(12, 7, [ramp])?, Body::circle([2.0, 5.4], 0.4)?, [([RUN, 0.0], 2.5)])
}

fn sharp_corner() -> Result<Stage, Error> {
    let upper = Convex::polygon([[3.0, 1.0], [11.0, 1.0], [11.0, 3.5]])?;
    let lower = Convex::polygon([[3.0, 6.0], [11.0, 3.5], [11.0, 6.0]])?;
    stage(room(12, 7, [upper, lower])?, Body::circle([2.0, 3.0], 0.4)?, [([RUN, 0.0], 3.0)])
}

fn shiver() -> Result<Stage, Error> {
    stage(room(7, 5, [])?, Body::circle([2.0, 2.5], 0.5)?, [([RUN, 0.0], 3.0)])
}

fn short_stop() -> Result<Stage, Error> {
    let body = Body::circle([2.0, 2.5], 0.4)?;
    stage(room(10, 5, [])?, body, [(STILL, 0.5), ([20.0, 0.0], 1.0), (STILL, 0.5)])
}

fn soft_wall() -> Result<Stage, Error> {
    stage(room(7, 5, [])?, Body::circle([2.0, 2.5], 0.5)?, [([RUN, 0.0], 1.5), (STILL, 1.5)])
}

fn corner_leak() -> Result<Stage, Error> {
    let world = World::from_rows([
        "##########",
        "#........#",
        "#........#",
        "#....#...#",
        "#........#",
        "##########",
    ])?;
    stage(world, Body::rect([2.0, 2.9], [0.8, 0.8])?, [([2.0, 0.0], 3.0)])
}

fn spawn_in_wall() -> Result<Stage, Error> {
    stage(divided_room(11)?, Body::circle([5.3, 2.5], 0.4)?, [(STILL, 1.0), ([-2.0, 0.0], 1.5)])
}

fn thin_wall() -> Result<Stage, Error> {
    let wall = Convex::rect_between([5.45, 1.0], [5.55, 4.0])?;
    stage(room(11, 5, [wall])?, Body::circle([2.0, 2.5], 0.5)?, [([RUN, 0.0], 2.0)])
}

fn pinch() -> Result<Stage, Error> {
    let world = World::from_rows([
        "########", "#...#..#", "#...#..#", "#...#..#", "####...#", "#......#", "#......#",
        "########",
    ])?;
    stage(world, Body::circle([1.7, 1.7], 0.3)?, [([SLANT, SLANT], 2.0)])
}

fn dash() -> Result<Stage, Error> {
    let legs = [([2.0, 0.0], 1.0), ([DASH, 0.0], 0.1), (STILL, 1.0)];
    stage(divided_room(17)?, Body::circle([2.8, 2.5], 0.4)?, legs)
}

fn map_edge() -> Result<Stage, Error> {
    let legs = [([2.0, 0.0], 1.0), ([DASH, 0.0], 0.1), (STILL, 1.0)];
    stage(World::new(13, 4)?, Body::circle([2.0, 2.0], 0.4)?, legs)
}

pub(super) fn stage<const N: usize>(
    world: World,
    body: Body,
    legs: [([f32; 2], f64); N],
) -> Result<Stage, Error> {
    Ok(Stage::new(world, vec![body], Script::player(legs)))
}

/// Floor with a border of wall, and these shapes on it.
pub(super) fn room<const N: usize>(
    columns: u32,
    rows: u32,
    shapes: [Convex; N],
) -> Result<World, Error> {
    let mut world = walled(columns, rows, |_, _| false)?;
    for shape in shapes {
        world.add_shape(shape, Material::SOLID)?;
    }
    Ok(world)
}

/// A room with a wall across it in column 5.
fn divided_room(columns: u32) -> Result<World, Error> {
    walled(columns, 5, |column, _| column == 5)
}

/// A map with a border of wall, and more wherever `is_solid(column, row)` holds.
pub(crate) fn walled(
    columns: u32,
    rows: u32,
    mut is_solid: impl FnMut(u32, u32) -> bool,
) -> Result<World, Error> {
    Ok(World::from_fn(columns, rows, |column, row| {
        let (column, row) = (column as u32, row as u32);
        column == 0 || row == 0 || column == columns - 1 || row == rows - 1 || is_solid(column, row)
    })?)
}
