//! The comparison: what it finds, and what it makes of that.

mod known_faults;
mod one_way;
mod ports;
mod report;

use sidle::{Shape, World};
use sidle_lab::compare::{Comparison, Figures, Report, Source};
use sidle_lab::{Choice, Registry};

/// Flat walls, a block, a pillar, and a door one tile wide.
fn room() -> World {
    World::from_rows([
        "................",
        "................",
        "......##........",
        "......##....#...",
        "................",
        "................",
        "#######.########",
        "................",
        "................",
        "................",
    ])
    .unwrap()
}

fn choose(ids: &str) -> Vec<Choice> {
    Registry::builtin().choose_list(ids).unwrap()
}

/// A quarter of the usual hunt, and next to no timing.
fn quick(resolvers: Vec<Choice>) -> Comparison {
    Comparison::new(resolvers).with_effort(10_000).with_seconds(0.0)
}

fn run(comparison: &Comparison, world: &World) -> Report {
    comparison.run(world, Source::new("room.txt"), |_, _| ()).unwrap()
}

fn figures(id: &str, world: &World, shape: Shape) -> Figures {
    let usual = Comparison::new(choose(id)).with_seconds(0.0);
    run(&usual.with_shape(shape), world).resolvers.remove(0).figures.unwrap()
}
