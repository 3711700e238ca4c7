use sidle::classic::TileEdge;
use sidle::{Body, Vec2, World};

use crate::scene::*;

const EDGE: TileEdge = TileEdge::new();

#[test]
fn slides_cleanly_over_seams_whatever_the_rounding() {
    for tile in [[1.0, 1.0], [16.0, 12.0], [0.1, 0.3]].map(Vec2::from) {
        let world = World::from_fn(40, 8, |_, row| row == 0 || row == 7).unwrap();
        let world = world.with_tile_size(tile).unwrap();
        for (side, down) in (30..130).flat_map(|side| [(side, 1.0), (side, -1.0)]) {
            let body = Body::rect(tile * Vec2::new(2.0, 4.0), tile * side as f32 / 100.0).unwrap();
            let motion = tile * Vec2::new(0.1, 0.1 * down);
            let end = walk(&world, &EDGE, body, motion.into(), 200) / tile;
            assert_near(end.x, 22.0, 1e-3);
            assert_near(end.y, 4.0 + down * (3.0 - side as f32 / 200.0), 1e-5);
        }
    }
}

#[test]
fn rests_flush_in_a_corner_with_no_velocity_left() {
    let world = drawn(
        "..#
                       ..#
                       ###",
    );
    let outcome = world.move_body(&EDGE, square([1.5, 1.5], 0.8), [0.3, 0.2]);
    assert_at(outcome.position(), [1.6, 1.6]);
    assert_eq!(outcome.clip_velocity([3.0, 2.0]), Vec2::ZERO);
}

#[test]
fn catches_on_a_door_frame_but_passes_an_exact_fit() {
    let world = drawn(
        "..#..
                       .....
                       ..#..",
    );
    assert_at(walk(&world, &EDGE, square([0.5, 1.49], 1.0), [0.1, 0.0], 40), [1.5, 1.49]);
    assert_at(walk(&world, &EDGE, square([0.5, 1.5], 1.0), [0.1, 0.0], 40), [4.5, 1.5]);
}

#[test]
fn jumps_a_wall_on_a_long_step() {
    let world = drawn(".#..");
    let end = |length| walk(&world, &EDGE, square([0.5, 0.5], 1.0), [length, 0.0], 1);
    assert_at(end(1.0), [0.5, 0.5]);
    assert_at(end(1.1), [1.6, 0.5]);
}

#[test]
fn a_wall_of_no_width_stops_a_short_step_and_not_a_long_one() {
    let end = |length| walk(&wall(0.0), &EDGE, square([0.0, 0.0], 0.6), [length, 0.0], 50).x;
    assert_near(end(RUN), 1.7, 1e-6);
    assert!(end(0.9) > 40.0);
}

#[test]
fn a_tall_box_meets_a_tile_under_the_middle_of_its_edge() {
    let world = drawn(
        "....
                       ...#
                       ....",
    );
    let body = Body::rect([1.0, 1.5], [1.0, 3.0]).unwrap();
    assert_at(walk(&world, &EDGE, body, [RUN, 0.0], 40), [2.5, 1.5]);
}

#[test]
fn a_slope_is_its_bounding_box_which_never_throws_a_body_backwards() {
    let world = floor_with(&[[2.0, 8.0], [10.0, 0.0], [10.0, 8.0]]);
    assert_at(walk(&world, &EDGE, square([0.0, 1.0], 0.5), [RUN, 0.0], 40), [1.75, 1.0]);
    assert_at(walk(&world, &EDGE, square([4.0, 1.0], 0.5), [RUN, -RUN], 1), [4.0, 1.0]);
}
