//! Bodies that start a step inside something.

use sidle_judge::{FaultKind::*, Judge};

use crate::{circle, scene, square, walk};

const WALL: &[&str] = &["...#..."; 5];
const IDLE: [f64; 2] = [0.0; 2];

#[test]
fn leaving_for_the_nearest_free_place_is_sound() {
    for shape in [circle(0.4), square(0.8)] {
        for x in [2.8, 3.0, 3.2] {
            assert_eq!(walk(&scene(WALL), shape, IDLE, &[[x, 2.0], [2.6, 2.0], [2.6, 2.0]]), []);
            assert_eq!(walk(&scene(WALL), shape, [-0.5, 0.5], &[[x, 2.0], [2.1, 2.5]]), []);
        }
    }
}

#[test]
fn leaving_over_several_steps_is_sound() {
    let path = [3.2, 3.0, 2.8, 2.6, 2.6].map(|x| [x, 2.0]);
    assert_eq!(walk(&scene(WALL), circle(0.4), IDLE, &path), []);
}

#[test]
fn leaving_a_corridor_that_is_barely_too_narrow_is_sound() {
    let corridor = scene(&["......", "......", "......", "###.##", "###.##", "###.##"]);
    assert_eq!(walk(&corridor, square(1.01), IDLE, &[[3.5, 3.5], [3.5, 2.495]]), []);
}

#[test]
fn leaving_by_the_far_side_tunnels() {
    for x in [2.8, 3.2] {
        assert_eq!(walk(&scene(WALL), circle(0.4), IDLE, &[[x, 2.0], [4.4, 2.0]]), [Tunnel]);
    }
}

#[test]
fn being_thrown_well_clear_is_a_fault() {
    assert_eq!(walk(&scene(WALL), circle(0.4), IDLE, &[[2.8, 2.0], [1.5, 2.0]]), [Drift]);
}

#[test]
fn staying_inside_is_a_fault_only_if_there_is_a_way_out() {
    assert_eq!(walk(&scene(WALL), circle(0.4), IDLE, &[[3.2, 2.0]; 3]), [Penetration]);
    assert_eq!(walk(&scene(WALL), circle(0.4), IDLE, &[[3.5, 2.5]; 3]), [Penetration]);
    assert_eq!(walk(&scene(&["#######."; 7]), circle(0.4), [0.1, 0.0], &[[3.5, 3.5]; 3]), []);

    let cell = scene(&[
        ".....", //
        ".###.", //
        ".#.#.", //
        ".###.", //
        ".....",
    ]);
    assert_eq!(walk(&cell, circle(0.6), [0.1, 0.0], &[[2.5, 2.5]; 3]), []);
}

#[test]
fn easing_back_out_of_a_soft_wall_drifts() {
    let wall = scene(WALL);
    let mut judge = Judge::new(circle(0.4), [2.6, 2.0]);
    assert!(judge.step(&wall, [0.3, 0.0], [2.8, 2.0]).contains(Penetration));
    assert!(judge.clone().step(&wall, IDLE, [2.6, 2.0]).is_empty(), "straight out is sound");
    assert!(judge.step(&wall, IDLE, [2.75, 2.0]).contains(Drift));
}

#[test]
fn door_that_closes_on_a_body_is_not_its_fault() {
    let mut judge = Judge::new(circle(0.4), [3.1, 2.0]);
    assert!(judge.step(&scene(&["......."; 5]), [0.1, 0.0], [3.2, 2.0]).is_empty());
    assert!(judge.step(&scene(WALL), [0.1, 0.0], [2.6, 2.0]).is_empty());
}

#[test]
fn placing_a_body_is_not_judged() {
    let mut judge = Judge::new(circle(0.4), [1.0, 2.0]);
    judge.place([5.0, 2.0]);
    assert!(judge.step(&scene(WALL), [0.1, 0.0], [5.1, 2.0]).is_empty());
}
