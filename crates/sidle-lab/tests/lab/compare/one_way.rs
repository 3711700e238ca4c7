//! The hunt on a level with one-way obstacles and triggers.

use sidle::{Convex, Material, Shape, World};
use sidle_judge::FaultKind;
use sidle_lab::{Entry, Registry};

use super::{choose, quick, run};
use crate::Ghost;

/// No wall but the map's edge, which is open.
fn level() -> World {
    let mut world = World::new(16, 12).unwrap().with_open(true);
    let outlines = [
        (Convex::segment([2.0, 3.0], [7.0, 3.0]), [0.0, -1.0]),
        (Convex::segment([9.0, 4.0], [13.0, 2.5]), [0.0, -1.0]),
        (Convex::rect_between([3.0, 6.0], [4.0, 10.0]), [1.0, 0.0]),
        (Convex::polygon([[7.0, 9.0], [9.0, 7.0], [11.0, 9.0]]), [0.3, -1.0]),
    ];
    for (outline, facing) in outlines {
        world.add_shape(outline.unwrap(), Material::one_way(facing)).unwrap();
    }
    world.set_tile([13, 8], Material::one_way([0.0, 1.0])).unwrap();
    world.set_tile([5, 2], Material::TRIGGER).unwrap();
    world
}

#[test]
fn sweep_is_not_accused() {
    for shape in [Shape::circle(0.4), Shape::rect([0.75, 0.9]), Shape::capsule([0.7, 1.6])] {
        let comparison = quick(choose("sweep")).with_shape(shape.unwrap());
        for speed in [5.0, 100.0] {
            comparison.clone().with_speed(speed).assert_none(FaultKind::ALL, &level());
        }
    }
}

#[test]
fn every_resolver_takes_part_and_a_ghost_tunnels() {
    let registry = Registry::builtin().with(Entry::new("ghost", "", Ghost)).unwrap();
    for verdict in run(&quick(registry.choices()), &level()).resolvers {
        let tunnels = verdict.figures.unwrap().faults[&FaultKind::Tunnel];
        match verdict.id.as_str() {
            "ghost" => assert!(tunnels > 20, "{tunnels}"),
            "rapier" | "box2d" => assert_eq!(tunnels, 0, "{}", verdict.id),
            _ => {}
        }
    }
}
