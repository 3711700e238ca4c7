//! Scenarios for one body in a side view. Their scripts are arrow keys: up jumps, and down drops.

use sidle::{Body, Convex, Material, Rect, Vec2};
use sidle_judge::FaultKind;

use super::faults::{RUN, STILL, room, stage};
use super::{Cast, Scenario, Stage};
use crate::lifts::Lift;
use crate::{Error, Lifts};

const RIGHT: [f32; 2] = [RUN, 0.0];
const JUMP: [f32; 2] = [0.0, -RUN];
const DROP: [f32; 2] = [0.0, RUN];

pub(super) const SCENARIOS: [Scenario; 6] = [
    Scenario {
        name: "hillside",
        watch: "Standing on a slope that it can walk, a body should not slide down it.",
        cast: Cast::Side(Some(FaultKind::Creep), hillside),
    },
    Scenario {
        name: "brow",
        watch: "Running over the brow of a hill, a body should stay on the ground.",
        cast: Cast::Side(Some(FaultKind::Hop), brow),
    },
    Scenario {
        name: "cliff",
        watch: "Running at a slope of 60 degrees, a body should stop at its foot.",
        cast: Cast::Side(Some(FaultKind::Climb), cliff),
    },
    Scenario {
        name: "ledges",
        watch: "A body should jump up through a one-way ledge, land and run on it, and drop off.",
        cast: Cast::Side(Some(FaultKind::Tunnel), ledges),
    },
    Scenario {
        name: "lift",
        watch: "A body should land on a rising one-way lift, ride it up, and walk off at the top.",
        cast: Cast::Side(None, lift),
    },
    Scenario {
        name: "crusher",
        watch: "Under a press, a body should be crushed and restart, not sink or be thrown out.",
        cast: Cast::Side(None, crusher),
    },
];

fn hillside() -> Result<Stage, Error> {
    let hill = Convex::polygon([[3.0, 7.0], [11.0, 2.5], [11.0, 7.0]])?;
    stage(room(12, 8, [hill])?, Body::circle([7.0, 4.0], 0.4)?, [(STILL, 4.0)])
}

fn brow() -> Result<Stage, Error> {
    let hill = Convex::polygon([[1.0, 3.0], [5.0, 3.0], [9.0, 7.0], [1.0, 7.0]])?;
    stage(room(13, 8, [hill])?, Body::circle([2.0, 2.6], 0.4)?, [(STILL, 0.5), (RIGHT, 2.0)])
}

fn cliff() -> Result<Stage, Error> {
    let cliff = Convex::polygon([[5.0, 7.0], [7.3, 3.0], [10.0, 3.0], [10.0, 7.0]])?;
    stage(room(11, 8, [cliff])?, Body::circle([2.0, 6.6], 0.4)?, [(STILL, 0.5), (RIGHT, 2.5)])
}

fn ledges() -> Result<Stage, Error> {
    let mut world = room(13, 9, [])?;
    let one_way = Material::one_way(Vec2::NEG_Y);
    for column in 2..6 {
        world.set_tile([column, 6], one_way)?;
    }
    for ends in [[6.0, 6.0], [8.0, 5.5], [11.0, 5.5]].windows(2) {
        world.add_shape(Convex::segment(ends[0], ends[1])?, one_way)?;
    }
    let legs = [(STILL, 0.3), (JUMP, 0.1), (STILL, 0.9), (RIGHT, 1.3), (DROP, 0.1), (STILL, 0.8)];
    stage(world, Body::circle([3.0, 7.6], 0.4)?, legs)
}

fn lift() -> Result<Stage, Error> {
    let landing = Convex::rect_between([7.0, 3.0], [11.0, 4.0])?;
    let lift = Lift {
        bounds: Rect::new([2.0, 8.5], [7.0, 8.75]),
        material: Material::one_way(Vec2::NEG_Y),
        travel: Vec2::new(0.0, -6.0),
        seconds: 3.0,
    };
    let legs = [(STILL, 0.1), (JUMP, 0.1), (STILL, 2.5), (RIGHT, 1.0), (STILL, 0.5)];
    with_lift(stage(room(12, 10, [landing])?, Body::circle([5.0, 8.6], 0.4)?, legs)?, lift)
}

fn crusher() -> Result<Stage, Error> {
    let press = Lift {
        bounds: Rect::new([5.0, 1.0], [8.0, 3.0]),
        material: Material::SOLID,
        travel: Vec2::new(0.0, 3.0),
        seconds: 2.0,
    };
    let legs = [(RIGHT, 0.8), (STILL, 2.2)];
    with_lift(stage(room(11, 7, [])?, Body::circle([2.0, 5.6], 0.4)?, legs)?, press)
}

fn with_lift(stage: Stage, lift: Lift) -> Result<Stage, Error> {
    Ok(Stage { lifts: Lifts::new([lift], stage.bodies[0].position), ..stage })
}
