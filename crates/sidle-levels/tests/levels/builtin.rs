use std::collections::HashSet;

use sidle::{Convex, IVec2, Material, World};
use sidle_levels::{Builtin, Level, LoadOptions, SolidRule};

use crate::support::*;

#[test]
fn every_floor_tile_of_a_builtin_level_can_be_reached_from_its_spawn() {
    for builtin in Builtin::all() {
        let level = Level::find(builtin.name(), &LoadOptions::default()).unwrap();
        let world = level.world();
        let is_open = |cell: &IVec2| is_free(&level, world.cell_bounds(*cell).centre(), 0.4);
        assert!(is_free(&level, level.spawn(), 1.0), "{}", builtin.name());

        let mut frontier = vec![world.cell_at(level.spawn())];
        let mut reached = HashSet::new();
        while let Some(cell) = frontier.pop() {
            let steps = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|step| cell + step);
            frontier
                .extend(steps.into_iter().filter(|next| is_open(next) && reached.insert(*next)));
        }
        let cells = (0..world.rows() as i32)
            .flat_map(|y| (0..world.columns() as i32).map(move |x| IVec2::new(x, y)));
        let missed: Vec<_> =
            cells.filter(|cell| is_open(cell) && !reached.contains(cell)).collect();
        assert!(missed.is_empty(), "{}: {missed:?}", builtin.name());
    }
}

#[test]
fn the_default_level_has_a_slope_thin_walls_and_a_pinch() {
    let level = Level::default();
    let corners: Vec<_> = shapes(&level).iter().map(Vec::len).collect();
    assert!(corners.contains(&3) && corners.contains(&2));
    assert!(boxes(&level).iter().any(|[left, _, right, _]| right - left < 0.2));
    let is_solid = |cell: [i32; 2]| level.world().tile(cell) == Material::SOLID;
    assert_eq!([[11, 12], [12, 13], [12, 12], [11, 13]].map(is_solid), [true, true, false, false]);
}

#[test]
fn an_unknown_name_lists_the_builtin_levels() {
    let error = Level::find("mazes", &LoadOptions::default()).unwrap_err().to_string();
    assert_mentions(&error, &["mazes", "playground, maze"]);
}

#[test]
fn a_chosen_spawn_keeps_clear_of_shapes() {
    let mut world = World::new(20, 9).unwrap();
    world
        .add_shape(Convex::rect_between([3.0, 0.0], [14.5, 9.0]).unwrap(), Material::SOLID)
        .unwrap();
    assert_eq!(Level::new("hall", world).spawn().to_array(), [17.5, 4.5]);
}

#[test]
fn a_chosen_spawn_finds_the_one_cell_that_slopes_and_thin_walls_leave() {
    let mut world = World::new(4, 2).unwrap().with_tile_size([16.0, 12.0]).unwrap();
    let slope = Convex::polygon([[0.0, 0.0], [64.0, 0.0], [0.0, 24.0]]);
    for outline in [slope, Convex::segment([40.0, 18.0], [48.0, 18.0])] {
        world.add_shape(outline.unwrap(), Material::SOLID).unwrap();
    }
    assert_eq!(Level::new("ramp", world).spawn().to_array(), [56.0, 18.0]);
}

#[test]
fn a_spawn_is_found_in_the_far_corner_of_a_large_map() {
    let world = World::from_fn(3000, 3, |x, y| (x, y) != (2998, 1)).unwrap();
    assert_eq!(Level::new("long", world).spawn().to_array(), [2998.5, 1.5]);
}

#[test]
fn rules_print_as_they_are_typed() {
    for text in [
        "layer:a: *",
        "property:solid",
        "property:walkable=false",
        "objects:wall",
        "shapes",
        "none",
        "value:-1,7",
        "value:A=1",
    ] {
        assert_eq!(text.parse::<SolidRule>().unwrap().to_string(), text);
    }
    for text in ["", "walls", "value:", "value:1,x", "property:", "shapes:all"] {
        assert!(text.parse::<SolidRule>().is_err(), "{text}");
    }
}
