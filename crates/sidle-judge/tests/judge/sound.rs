//! Traces that must be acquitted.

use glam::DVec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sidle_judge::{FaultKind, Scene, Shape, Tiles};

use crate::{circle, kinds, movers::Level, run, scene, square, walk};

const ROOM: &[&str] = &[
    "......", //
    "......", //
    "######",
];

/// Walks at random through cluttered levels at each speed, with pauses, and expects no fault.
fn wander(shape: Shape, speeds: &[f64], mover: impl Fn(&Level, DVec2, DVec2) -> DVec2) {
    for seed in 0..6 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut tile = |x, y| if (x, y) != (8, 8) && random.random_bool(0.25) { '#' } else { '.' };
        let rows = (0..16).map(|y| (0..16).map(|x| tile(x, y)).collect()).collect();
        let level = Level { rows };
        let scene = Scene::from(Tiles::from_rows(&level.rows).unwrap());
        for &speed in speeds {
            let mut heading = || match random.random_range(0..10) {
                0 => DVec2::ZERO,
                1..5 => DVec2::from_angle(random.random_range(0.0..7.0)),
                _ => DVec2::from([(); 2].map(|()| random.random_range(-1..=1).into())),
            };
            let motions =
                (0..60).flat_map(|_| [(heading().normalize_or_zero() * speed).into(); 25]);
            let faults = run(&scene, shape, [8.5, 8.5], motions, |at, by| mover(&level, at, by));
            assert_eq!(faults.first(), None, "seed {seed}, {speed} a step, in {:#?}", level.rows);
        }
    }
}

#[test]
fn circle_pushed_out_in_small_steps() {
    for radius in [0.1, 0.4, 0.5] {
        let speeds = [0.008, 0.083, 0.6];
        wander(circle(radius), &speeds, |level, at, by| level.push_out(radius, at, by));
    }
}

#[test]
fn circle_that_sinks_or_hovers_as_engines_do() {
    for radius in [0.395, 0.408] {
        wander(circle(0.4), &[0.033, 0.3], |level, at, by| level.push_out(radius, at, by));
    }
}

#[test]
fn circle_whose_positions_are_rounded_to_f32() {
    let rounded = |at: DVec2| at.as_vec2().as_dvec2();
    wander(circle(0.4), &[0.083], |level, at, by| rounded(level.push_out(0.4, at, by)));
}

#[test]
fn box_moved_along_x_and_then_y() {
    for skin in [0.0, 0.005] {
        let speeds = [0.008, 0.083, 0.7, 3.0];
        wander(square(0.6), &speeds, |level, at, by| level.axis_by_axis(0.3, skin, at, by));
    }
}

#[test]
fn box_that_collides_and_slides() {
    let speeds = [0.008, 0.083, 0.7, 3.0];
    wander(square(0.6), &speeds, |level, at, by| level.collide_and_slide(0.3, at, by));
}

#[test]
fn head_on_stop_at_a_face_a_corner_and_a_wedge() {
    let scene = scene(&[
        "....", //
        "....", //
        "..#.",
    ]);
    let stays = |motion, at| walk(&scene, circle(0.5), motion, &[at; 30]);
    assert_eq!(stays([0.0, 0.1], [2.5, 1.5]), []);
    assert_eq!(stays([0.02, 0.1], [2.5, 1.5]), [], "11 degrees off is still head-on");
    assert_eq!(stays([0.06, 0.08], [1.7, 1.6]), []);
    assert_eq!(stays([-0.1, -0.03], [0.5, 0.5]), []);
}

#[test]
fn box_at_rest_in_a_corner_of_shapes() {
    let mut random = Pcg64::seed_from_u64(3);
    for _ in 0..200 {
        let floor: f64 = random.random_range(1.0..2.0);
        let slab = [[-9.0, floor], [19.0, floor], [19.0, 9.0], [-9.0, 9.0]];
        let scene = Scene::new(Tiles::from_rows(ROOM).unwrap(), [slab]).unwrap();
        assert_eq!(walk(&scene, square(0.8), [0.3, 0.2], &[[5.6, floor - 0.4]; 2]), []);
    }
}

#[test]
fn stop_at_a_gap_that_is_a_little_too_narrow() {
    let door = scene(&[
        "...", //
        "...", //
        "#.#",
    ]);
    let mouth = 2.0 - (0.505_f64.powi(2) - 0.25).sqrt();
    assert_eq!(walk(&door, circle(0.505), [0.0, 0.1], &[[1.5, mouth]; 5]), []);
    assert_eq!(walk(&door, square(1.002), [0.0, 0.1], &[[1.5, 1.499]; 5]), []);
}

#[test]
fn slide_that_keeps_the_whole_speed() {
    let path: Vec<_> = (0..20).map(|step| [1.0 + 0.1 * f64::from(step), 1.6]).collect();
    assert_eq!(walk(&scene(ROOM), circle(0.4), [0.06, 0.08], &path), []);
}

#[test]
fn slide_along_a_slope_of_several_shapes() {
    let open = Tiles::from_fn([0, 0], |_, _| false).unwrap().with_open(true);
    let steps = (0..8).map(f64::from).map(|i| [[i, i], [i + 1.0, i + 1.0], [i, i + 1.0]]);
    let slope = Scene::new(open, steps).unwrap();
    let lift = 0.4 * 2_f64.sqrt();
    let path =
        |speed: f64| (0..50).map(move |i| f64::from(i) * speed).map(|x| [1.0 + x + lift, 1.0 + x]);
    let slide = |speed| walk(&slope, circle(0.4), [0.0, 0.1], &path(speed).collect::<Vec<_>>());
    assert_eq!(slide(0.05), []);
    assert_eq!(slide(0.04), [FaultKind::Bump]);
    assert_eq!(slide(0.0), [FaultKind::Snag]);
}

#[test]
fn whole_pixel_mover_once_its_rounding_is_declared() {
    let level = Level::new(ROOM);
    let faults = |scene: &Scene| {
        let mut exact = DVec2::new(0.5, 0.5);
        run(scene, square(1.0), exact.into(), [[0.04, 0.03]; 100], |_, by| {
            exact = level.axis_by_axis(0.5, 0.0, exact, by);
            (exact * 16.0).round() / 16.0
        })
    };
    assert!(!faults(&scene(ROOM)).is_empty());
    assert_eq!(faults(&scene(ROOM).with_rounding(1.0 / 16.0)), []);
}

#[test]
fn thresholds_scale_with_the_tile_and_the_coordinate() {
    let tiles = || Tiles::from_rows(ROOM).unwrap();
    let pixels = Scene::from(tiles().with_tile_size([64.0, 48.0]).unwrap());
    let sunk =
        |depth: f64| walk(&pixels, circle(24.0), [0.0, 9.0], &[[99.0, 70.0], [99.0, 72.0 + depth]]);
    assert_eq!(sunk(0.6), []);
    assert_eq!(sunk(0.7), [FaultKind::Penetration]);

    // Two `f32` steps at this distance are most of this body's radius.
    let far = Scene::from(tiles().with_origin([16_384, 16_384]));
    let rest = |depth: f64| {
        let mover = |at: DVec2, _| at.with_y(16_385.995 + depth);
        kinds(&run(&far, circle(0.005), [16_385.0, 16_385.99], [[0.0, 0.1]; 5], mover))
    };
    assert_eq!(rest(0.0039), []);
    assert_eq!(rest(0.02), [FaultKind::Penetration]);
}

#[test]
fn motion_that_is_not_finite_is_no_motion() {
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        assert_eq!(walk(&scene(ROOM), circle(0.4), [bad, 0.1], &[[1.0, 1.0]; 3]), []);
    }
    assert_eq!(walk(&scene(ROOM), circle(0.4), [3e38, 0.0], &[[1.0, 1.0], [5.6, 1.0]]), []);
}
