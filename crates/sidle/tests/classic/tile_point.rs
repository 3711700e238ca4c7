use sidle::World;
use sidle::classic::TilePoint;

use crate::scene::*;

const POINT: TilePoint = TilePoint::new();

fn pillar() -> World {
    drawn(
        "........
           ........
           ........
           ........
           .....#..",
    )
}

#[test]
fn box_in_line_with_a_tile_stops() {
    assert_at(walk(&pillar(), &POINT, square([3.0, 4.5], 0.8), [0.25, 0.0], 16), [4.5, 4.5]);
}

#[test]
fn box_straddling_two_tiles_leaks() {
    assert_at(walk(&pillar(), &POINT, square([3.0, 3.9], 0.8), [0.25, 0.0], 16), [7.0, 3.9]);
}

#[test]
fn probes_the_side_that_leads() {
    let end = |start, motion| walk(&pillar(), &POINT, square(start, 0.8), motion, 16);
    assert_at(end([8.0, 4.5], [-0.25, 0.0]), [6.5, 4.5]);
    assert_at(end([5.5, 2.0], [0.0, 0.25]), [5.5, 3.5]);
    assert_at(end([5.5, 7.0], [0.0, -0.25]), [5.5, 5.5]);
}

#[test]
fn never_slides() {
    let world = drawn(
        "......
                       ######",
    );
    assert_at(walk(&world, &POINT, square([1.0, 0.55], 0.8), [RUN, RUN], 30), [1.0, 0.55]);
}

#[test]
fn a_slope_blocks_where_it_holds_the_corner() {
    let world = floor_with(&[[2.0, 4.0], [6.0, 0.0], [6.0, 4.0]]);
    assert_at(walk(&world, &POINT, square([0.0, 1.1], 0.5), [0.5, 0.0], 30), [4.5, 1.1]);
}
