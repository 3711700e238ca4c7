//! What is a tunnel and what is a legal way round.

use sidle_judge::{FaultKind::*, Judge, Scene, Shape, Tiles};

use crate::{circle, scene, square, walk};

fn tunnels(scene: &Scene, shape: Shape, motion: [f64; 2], [from, to]: [[f64; 2]; 2]) -> bool {
    Judge::new(shape, from).step(scene, motion, to).contains(Tunnel)
}

fn fenced(fence: &[[f64; 2]]) -> Scene {
    Scene::new(Tiles::from_fn([8, 8], |_, _| false).unwrap(), [fence.to_vec()]).unwrap()
}

#[test]
fn way_round_counts_only_if_the_step_is_long_enough() {
    let wall = scene(&[
        ".....", //
        "..#..", //
        "..#..", //
        "..#..",
    ]);
    // Up 1.5, a quarter turn, across, a quarter turn and down: 5.26.
    let ends = [[1.6, 2.5], [3.4, 2.5]];
    assert!(tunnels(&wall, circle(0.4), [1.8, 0.0], ends));
    assert!(tunnels(&wall, circle(0.4), [4.6, 0.0], ends));
    assert!(!tunnels(&wall, circle(0.4), [5.26, 0.0], ends));
    assert!(tunnels(&wall, circle(0.52), [9.0, 0.0], [[1.0, 2.5], [4.0, 2.5]]), "it does not fit");
}

#[test]
fn exact_fit_has_a_path_through_a_winding_corridor() {
    let maze = scene(&[
        "..###", //
        "#.#..", //
        "#...#",
    ]);
    for shape in [circle(0.5), square(1.0)] {
        assert!(!tunnels(&maze, shape, [7.0, 0.0], [[0.5, 0.5], [4.5, 1.5]]));
        assert!(tunnels(&maze, shape, [4.2, 0.0], [[0.5, 0.5], [4.5, 1.5]]));
    }
}

#[test]
fn squeezing_through_a_pinch_tunnels_at_any_size() {
    let pinch = scene(&[
        ".#", //
        "#.",
    ]);
    for shape in [circle(0.4), circle(0.005), square(0.01)] {
        assert!(tunnels(&pinch, shape, [1.0, 1.0], [[0.5, 0.5], [1.5, 1.5]]));
    }
}

#[test]
fn wall_of_no_width_can_be_rounded_but_not_crossed() {
    let fence = fenced(&[[4.0, 2.0], [4.0, 8.0]]);
    for shape in [circle(0.2), square(0.4), Shape::new([0.1, 0.0], 0.1).unwrap()] {
        assert!(tunnels(&fence, shape, [1.0, 0.0], [[3.5, 5.0], [4.5, 5.0]]));
        assert!(!tunnels(&fence, shape, [1.3, 0.0], [[3.5, 2.1], [4.5, 2.1]]));
    }
}

#[test]
fn speck_far_from_the_origin_can_round_a_wall_of_no_width() {
    let far = |[x, y]: [f64; 2]| [16_000.0 + x, 16_000.0 + y];
    let tiles = Tiles::from_fn([8, 8], |_, _| false).unwrap().with_origin([16_000; 2]);
    for lean in (0..20).map(|i| 0.037 * f64::from(i)) {
        let fence = Scene::new(tiles.clone(), [[[4.0, 2.0], [4.0 - lean, 8.0]].map(far)]).unwrap();
        let ends = [[4.02, 2.3], [3.0, 2.2]].map(far);
        assert!(!tunnels(&fence, circle(0.005), [-2.0, 0.0], ends), "{lean}");
    }
}

#[test]
fn slow_leak_through_a_thin_wall_tunnels_once() {
    for width in [0.0, 0.1, 1.0] {
        let wall = fenced(&[[4.0, 0.0], [4.0 + width, 0.0], [4.0 + width, 8.0], [4.0, 8.0]]);
        let mut judge = Judge::new(circle(0.5), [3.0, 4.0]);
        let ends = (1..90).map(|step| [3.0 + 0.035 * f64::from(step), 4.0]);
        let leaks = ends.filter(|&end| judge.step(&wall, [0.035, 0.0], end).contains(Tunnel));
        assert_eq!(leaks.count(), 1, "{width} wide");
    }
}

#[test]
fn going_into_a_wall_and_back_out_only_penetrates() {
    let path = [[1.5, 0.5], [2.3, 0.5], [1.5, 0.5]];
    assert_eq!(walk(&scene(&["..#.."]), circle(0.4), [0.8, 0.0], &path), [Penetration]);
}

#[test]
fn jump_across_open_floor_tunnels_and_a_small_one_drifts() {
    let floor = scene(&["........"; 3]);
    assert_eq!(walk(&floor, circle(0.4), [0.1, 0.0], &[[1.0, 1.5], [6.0, 1.5]]), [Tunnel]);
    assert_eq!(walk(&floor, circle(0.4), [0.1, 0.0], &[[1.0, 1.5], [1.3, 1.5]]), [Drift]);
}

#[test]
fn very_long_step_out_of_a_closed_room_in_a_cluttered_level() {
    let solid =
        |x: usize, y: usize| x.abs_diff(128).max(y.abs_diff(128)) == 4 || x % 3 + y % 3 == 0;
    let level = Scene::from(Tiles::from_fn([256, 256], solid).unwrap());
    assert!(tunnels(&level, circle(0.4), [100.0, 0.0], [[128.0, 128.0], [200.0, 128.0]]));
    assert!(!tunnels(&level, circle(0.4), [100.0, 0.0], [[140.0, 120.5], [200.0, 120.5]]));
}
