use std::f32::consts::FRAC_1_SQRT_2;

use sidle::classic::ClampCircle;
use sidle::{Body, Status, Vec2};

use crate::scene::*;

const CLAMP: ClampCircle = ClampCircle::new();

#[test]
fn rounds_an_outside_corner_exactly() {
    let world = drawn(
        "...
                       .##
                       .##",
    );
    let corner = Vec2::ONE;
    let path = path(&world, &CLAMP, circle([0.3, 0.8], 0.5), [0.02, 0.0]);
    let on_the_arc: Vec<_> = path.take(200).filter(|at| (0.55..1.0).contains(&at.x)).collect();
    assert!(on_the_arc.len() > 20);
    for at in &on_the_arc {
        assert_near(at.distance(corner), 0.5, 1e-6);
    }
    assert!(on_the_arc.last().unwrap().x > 0.97);
}

#[test]
fn lines_itself_up_with_a_one_tile_corridor() {
    let world = drawn(
        "..######
                       ........
                       ..######",
    );
    let end = walk(&world, &CLAMP, circle([0.5, 1.2], 0.5), [RUN, 0.0], 70);
    assert!(end.x > 5.0);
    assert_near(end.y, 1.5, 1e-5);
}

#[test]
fn a_head_on_step_is_stopped_then_sticks_then_jumps_as_it_grows() {
    let world = drawn(
        ".#..
                       .#..
                       .#..",
    );
    let step = |length| world.move_body(&CLAMP, circle([0.5, 1.5], 0.5), [length, 0.0]);
    assert_at(step(0.49).position(), [0.5, 1.5]);
    assert_eq!(step(0.49).status(), Status::Blocked);
    for length in [0.5, 0.75, 1.0, 1.25, 1.5] {
        assert_at(step(length).position(), [0.5 + length, 1.5]);
        assert_eq!(step(length).status(), Status::Embedded);
    }
    assert_at(step(1.6).position(), [2.5, 1.5]);
}

/// The least, mean and greatest speed along a floor of tiles, as shares of what was asked.
fn speeds_along_a_floor(start: f32, direction: f32) -> [f32; 3] {
    let world = drawn(&format!("{} {}", ".".repeat(64), "#".repeat(64)));
    let part = RUN * FRAC_1_SQRT_2;
    let path = path(&world, &CLAMP, circle([start, 0.5], 0.5), [direction * part, part]);
    let path: Vec<_> = path.take(900).collect();
    let speeds = path.windows(2).map(|pair| (pair[1].x - pair[0].x).abs() / part);
    let mean = speeds.clone().sum::<f32>() / speeds.len() as f32;
    [speeds.clone().fold(f32::MAX, f32::min), mean, speeds.fold(0.0, f32::max)]
}

#[test]
fn seams_speed_it_up_going_right() {
    let [least, mean, greatest] = speeds_along_a_floor(2.5, 1.0);
    assert_near(least, 1.0, 0.005);
    assert_near(mean, 1.026, 0.002);
    assert_near(greatest, 1.19, 0.01);
}

#[test]
fn seams_slow_it_down_going_left() {
    let [least, mean, greatest] = speeds_along_a_floor(61.5, -1.0);
    assert_near(least, 0.81, 0.01);
    assert_near(mean, 0.966, 0.002);
    assert_near(greatest, 1.0, 0.005);
}

#[test]
fn a_box_is_the_circle_on_its_longer_side() {
    let body = Body::rect([0.0, 0.0], [0.2, 1.0]).unwrap();
    assert_at(walk(&wall(1.0), &CLAMP, body, [RUN, 0.0], 40), [1.5, 0.0]);
}

#[test]
fn a_large_circle_feels_tiles_several_cells_away() {
    let world = drawn(".......#").with_tile_size([16.0, 12.0]).unwrap();
    assert_at(walk(&world, &CLAMP, circle([0.0, 6.0], 40.0), [2.0, 0.0], 60), [72.0, 6.0]);
}

#[test]
fn slides_along_a_slanted_segment() {
    let world = floor_with(&[[0.0, 0.0], [9.0, 9.0]]);
    let end = walk(&world, &CLAMP, circle([1.0, 3.0], 0.5), [RUN, 0.0], 60);
    assert_near((end.y - end.x) * FRAC_1_SQRT_2, 0.5, 1e-5);
    assert_near(end.x + end.y, 9.0, 1e-4);
}
