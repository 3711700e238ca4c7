use sidle::classic::ExtractSlide;
use sidle::{Status, Vec2};

use crate::scene::*;

const EXTRACT: ExtractSlide = ExtractSlide::new();

#[test]
fn stops_short_of_a_wall_and_slides_there() {
    let world = drawn(
        "........
                       ........
                       ########",
    );
    assert_at(walk(&world, &EXTRACT, circle([0.5, 0.5], 0.5), [0.3, 0.3], 20), [6.5, 1.4]);
}

#[test]
fn slides_into_the_second_wall_of_a_corner() {
    let world = drawn(
        "...#
                       ...#
                       ####",
    );
    let end = walk(&world, &EXTRACT, circle([2.5, 1.5], 0.5), [0.1, 0.2], 1);
    assert_at(end, [2.6, 1.5]);
}

#[test]
fn uses_the_true_shape() {
    let world = drawn(
        "...
                       ..#",
    );
    let status = |body| world.move_body(&EXTRACT, body, [0.1, 0.1]).status();
    assert_eq!(status(circle([1.45, 0.45], 0.5)), Status::Clear);
    assert_eq!(status(square([1.45, 0.45], 1.0)), Status::Blocked);
}

#[test]
fn finds_the_way_out_with_its_centre_inside_until_that_lies_ahead() {
    let end = |length| walk(&wall(1.0), &EXTRACT, circle([1.5, 0.0], 0.5), [length, 0.0], 1);
    assert_at(end(0.9), [1.5, 0.0]);
    assert_at(end(1.1), [2.6, 0.0]);
}

#[test]
fn slides_up_a_slope() {
    let world = floor_with(&[[0.0, 4.0], [4.0, 0.0], [4.0, 4.0]]);
    let outcome = world.move_body(&EXTRACT, circle([1.6, 1.6], 0.5), [0.2, 0.0]);
    assert_at(outcome.position(), [1.7, 1.5]);
    assert!(outcome.clip_velocity([2.0, 0.0]).abs_diff_eq(Vec2::new(1.0, -1.0), 1e-5));
}
