//! Each promise on a level small enough to draw.

use sidle::{Body, Shape, Status, Sweep, Vec2, World};

use crate::scene::{Scene, every_way};

/// A short step for the kernel, a long one for the general path, and one in between.
const STEPS: [f32; 3] = [1.0 / 16.0, 0.3, 2.0];

fn for_each(rows: &[&str], shapes: &[&[[f32; 2]]], size: f32, test: impl Fn(&Scene, Shape)) {
    for scene in every_way(rows, shapes) {
        scene.shapes(size).into_iter().for_each(|shape| test(&scene, shape));
    }
}

fn steps_for(distance: f32, step: f32) -> usize {
    (distance / step).ceil() as usize
}

#[test]
fn blocked_body_rests_flush_at_any_speed() {
    for_each(&["....#..."], &[], 0.8, |scene, shape| {
        for step in [0.01, 0.49, 1.6, 1e3, 1e30] {
            scene.assert_near(scene.end(shape, [3.0, 0.5], [step, 0.0], 70), [3.6, 0.5]);
        }
    });
}

#[test]
fn wall_of_no_width_stops_the_smallest_body() {
    for_each(&["........"], &[&[[4.0, -1.0], [4.0, 2.0]]], 0.01, |scene, shape| {
        for step in [0.1, 5.0, 1e20] {
            scene.assert_near(scene.end(shape, [3.0, 0.5], [step, 0.0], 12), [3.995, 0.5]);
        }
    });
}

#[test]
fn tiles_that_meet_at_a_corner_are_closed() {
    #[rustfmt::skip]
    let rows = [
        ".#",
        "#.",
    ];
    for size in [0.01, 0.5, 1.0] {
        for_each(&rows, &[], size, |scene, shape| {
            for step in [0.001, 0.1, 1.0, 1e6] {
                let end = scene.end(shape, [0.5, 0.5], [step, step], steps_for(1.0, step) + 2);
                scene.assert_near(end, Vec2::splat(1.0 - 0.5 * size));
            }
        });
    }
}

#[test]
fn clear_move_arrives_to_the_bit() {
    #[rustfmt::skip]
    let rows = [
        "......#.",
        "........",
        "..#.....",
    ];
    for_each(&rows, &[], 0.8, |scene, shape| {
        for motion in [[0.013, 0.007], [6.1, 0.1], [-0.3, -0.77]] {
            let (body, motion) = (Body::new(scene.point([1.1, 1.43]), shape), scene.vector(motion));
            let outcome = scene.world.move_body(&Sweep::new(), body, motion);
            assert_eq!(
                (outcome.position(), outcome.status()),
                (body.position + motion, Status::Clear)
            );
        }
    });
}

#[test]
fn seams_do_not_change_the_speed_along_a_wall() {
    #[rustfmt::skip]
    let rows = [
        "............",
        "............",
        "####......##",
    ];
    let flush: &[_] = &[[4.0, 2.0], [5.5, 2.0], [5.5, 3.0], [4.0, 3.0]];
    let overlapping: &[_] = &[[5.0, 2.0], [8.0, 2.0], [6.0, 3.0]];
    for size in [0.3, 1.0] {
        for_each(&rows, &[flush, overlapping, &[[8.0, 2.0], [10.0, 2.0]]], size, |scene, shape| {
            for (step, (x, way)) in
                STEPS.into_iter().flat_map(|s| [(s, (1.0, 1.0)), (s, (11.0, -1.0))])
            {
                let mut last = Vec2::new(x, 2.0 - 0.5 * size);
                for at in scene.walk(shape, last.into(), [way * step, step], steps_for(10.0, step))
                {
                    scene.assert_near(at - std::mem::replace(&mut last, at), [way * step, 0.0]);
                }
            }
        });
    }
}

#[rustfmt::skip]
const GAP: [&str; 5] = [
    ".......",
    "###.###",
    "###.###",
    "###.###",
    "###.###",
];

#[test]
fn exact_fit_goes_through_a_one_tile_gap() {
    for_each(&GAP, &[], 1.0, |scene, shape| {
        for step in STEPS {
            scene.assert_near(
                scene.end(shape, [3.5, 0.5], [0.0, step], steps_for(5.0, step)),
                [3.5, 4.5],
            );
        }
    });
}

#[test]
fn exact_fit_turns_in_when_pushed_past_the_mouth() {
    for_each(&GAP, &[], 1.0, |scene, shape| {
        for step in [0.01, 1.0 / 16.0, 5.0 / 60.0, 0.3, 0.5, 2.0, 40.0] {
            for (x, way) in [(0.5, 1.0), (6.5, -1.0), (1.37, 1.0)] {
                let end = scene.end(shape, [x, 0.5], [way * step, step], steps_for(12.0, step));
                scene.assert_near(end, [3.5, 4.5]);
            }
        }
    });
}

#[test]
fn exact_fit_turns_in_where_another_gap_begins() {
    #[rustfmt::skip]
    let rows = [
        "###.#",
        "###.#",
        ".....",
        "....#",
    ];
    for_each(&rows, &[], 1.0, |scene, shape| {
        scene.assert_near(scene.end(shape, [0.5, 2.5], [0.07, -0.07], 120), [3.5, 0.5]);
    });
}

#[test]
fn box_slides_down_a_slope_into_an_exact_gap_in_one_step() {
    for scene in every_way(&["...."; 6], &[&[[3.0, 3.0], [1.5, 4.0]]]) {
        let end = scene.end(scene.shapes(1.0)[0], [3.2, 3.7], [-0.01, -30.0], 1);
        assert!((end.y - 0.5).abs() < 1e-4, "{end}: {scene}");
    }
}

#[test]
fn box_on_a_slope_slides_on_over_a_corner_that_it_only_touches() {
    for scene in every_way(&["....", "....", "##.."], &[&[[3.5, 1.25], [2.5, 2.75]]]) {
        let end = scene.end(scene.shapes(1.0)[0], [2.5, 1.5], [-0.1, 0.4], 5);
        scene.assert_near(end, [2.0, 1.5]);
    }
}

#[test]
fn exact_fit_turns_at_a_crossroads() {
    for_each(&["##.##", "##.##", ".....", "##.##", "##.##"], &[], 1.0, |scene, shape| {
        scene.assert_near(scene.end(shape, [0.51, 2.5], [0.189, -0.189], 40), [2.5, 0.5]);
    });
}

#[test]
fn rounded_box_slides_on_from_where_a_face_meets_an_arc() {
    let walls: [&[_]; 2] = [&[[10.0, 4.5], [8.5, 6.0]], &[[8.5, 6.0], [7.5, 7.5]]];
    let scene = &every_way(&["............"; 10], &walls)[0];
    let end =
        scene.end(Shape::rounded([1.01; 2], 0.1515).unwrap(), [8.039373, 5.5393734], [0.0, 0.5], 1);
    assert!(end.y > 5.8, "{end}");

    let mut rows = ["...."; 9];
    rows[7] = "#...";
    let scene = &every_way(&rows, &[&[[0.5, 5.5], [1.0, 7.0]]])[0];
    let end = scene.end(
        Shape::rounded([0.8; 2], 0.12).unwrap(),
        [1.4000001, 6.72],
        [-0.45966908, -0.19673415],
        1,
    );
    assert!(end.y < 6.5, "{end}");
}

#[test]
fn circle_on_a_corner_that_two_shapes_share_rolls_on() {
    let (slope, top): (&[_], &[_]) =
        (&[[0.0, 4.0], [4.0, 2.0], [4.0, 4.0]], &[[4.0, 2.0], [6.0, 2.0], [4.0, 4.0]]);
    for scene in &every_way(&["......"; 4], &[slope, top])[..4] {
        for step in STEPS {
            let end =
                scene.end(scene.shapes(0.8)[2], [4.0, 1.6], [-step, step], steps_for(6.0, step));
            assert!(end.x < 0.5, "{end}: {scene}");
        }
    }
}

#[test]
fn box_that_only_brushes_a_wall_passes_an_exact_gap() {
    for scene in every_way(&GAP, &[]) {
        for press in [0.0, 1e-8, 0.02] {
            scene.assert_near(
                scene.end(scene.shapes(1.0)[0], [0.5, 0.5], [0.125, press], 60),
                [6.5, 0.5],
            );
        }
    }
}

#[test]
fn body_that_touches_a_corner_moves_along_it_or_away() {
    #[rustfmt::skip]
    let rows = [
        ".....",
        ".....",
        "..#..",
        ".....",
        ".....",
    ];
    for_each(&rows, &[], 1.0, |scene, shape| {
        for way in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [1.0, -1.0], [-1.0, -1.0]].map(Vec2::from)
        {
            for step in [0.0625, 1.0] {
                scene.assert_near(
                    scene.end(shape, [1.5, 1.5], way * step, steps_for(1.0, step)),
                    way + 1.5,
                );
            }
        }
    });
}

#[test]
fn body_held_into_a_sharp_corner_stays_still() {
    let walls: [&[_]; 2] = [&[[1.0, 0.7], [11.3, 1.6]], &[[1.0, 2.2], [11.3, 1.6]]];
    for_each(&["............"; 3], &walls, 0.5, |scene, shape| {
        for (step, lean) in STEPS.into_iter().flat_map(|s| [(s, 0.0), (s, 0.9), (s, -2.0)]) {
            let path =
                scene.walk(shape, [2.0, 1.5], [step, lean * step], steps_for(10.0, step) + 40);
            let last = &path[path.len() - 20..];
            assert!(last[0].x > 6.0 && last.iter().all(|at| *at == last[0]), "{last:?}: {scene}");
        }
    });
}

#[test]
fn frame_rate_does_not_matter_along_walls_and_into_corners() {
    #[rustfmt::skip]
    let rows = [
        ".........#",
        ".........#",
        ".........#",
        "##########",
    ];
    for_each(&rows, &[&[[5.0, 3.0], [9.0, 1.5], [9.0, 3.0]]], 0.8, |scene, shape| {
        for seconds in [1, 2, 4] {
            let velocity = Vec2::new(3.0, 1.9);
            let [slow, fast] = [10, 240]
                .map(|rate| scene.end(shape, [1.0, 1.0], velocity / rate as f32, rate * seconds));
            assert!(slow.distance(fast) < 1e-3, "{slow} and {fast}: {scene}");
        }
    });
}

/// The manual quotes these bounds.
#[test]
fn frame_rate_matters_little_round_an_outside_corner() {
    #[rustfmt::skip]
    let rows = [
        "............",
        "............",
        "###.........",
        "............",
        "............",
        "............",
        "............",
        "............",
    ];
    let scene = &every_way(&rows, &[])[0];
    let [square, _, circle] = scene.shapes(0.8);
    for (shape, bound) in [(square, 0.001), (circle, 0.035)] {
        let mut worst = 0.0_f32;
        for (degrees, speed) in (10..=60).step_by(2).flat_map(|d| [(d, 2.0), (d, 5.0)]) {
            let velocity = Vec2::from_angle((degrees as f32).to_radians()) * speed;
            let ends = [10, 30, 60, 144, 240]
                .map(|rate| scene.end(shape, [2.2, 1.6], velocity / rate as f32, rate));
            worst = ends.iter().flat_map(|a| ends.map(|b| a.distance(b))).fold(worst, f32::max);
        }
        println!("{shape:?}: the ends differ by up to {worst}");
        assert!(worst < bound, "{shape:?}: {worst}");
    }
}

#[test]
fn body_in_a_wall_is_put_out_at_the_nearest_free_place() {
    #[rustfmt::skip]
    let rows = [
        "...###...",
        "...###...",
        "...###...",
        "...###...",
    ];
    for_each(&rows, &[], 0.8, |scene, shape| {
        for (x, freed) in [(2.7, 2.6), (3.0, 2.6), (3.4, 2.6), (4.0, 2.6), (4.2, 2.6), (5.9, 6.4)] {
            let outcome = scene.stand(&Sweep::new(), shape, [x, 2.0]);
            assert_eq!(outcome.status(), Status::Freed);
            scene.assert_near(scene.drawn(outcome.position()), [freed, 2.0]);
        }
        scene.assert_near(scene.end(shape, [3.2, 2.0], [0.5, 0.5], 1), [2.6, 2.5]);
    });
}

#[test]
fn body_out_of_reach_of_free_space_says_so_and_stays() {
    for_each(&[".#########."], &[], 0.8, |scene, shape| {
        let body = Body::new(scene.point([5.0, 0.5]), shape);
        let outcome = scene.world.move_body(&Sweep::new(), body, scene.vector([3.0, 0.0]));
        assert_eq!((outcome.position(), outcome.status()), (body.position, Status::Embedded));

        let far = Sweep::new().with_reach(5.0 * scene.world.tile_size().x).unwrap();
        scene.assert_near(scene.drawn(scene.stand(&far, shape, [5.0, 0.5]).position()), [0.6, 0.5]);
    });
}

#[test]
fn body_in_too_small_a_space_is_not_put_through_its_wall() {
    for_each(&["#....."], &[&[[1.5, -1.0], [1.5, 2.0]]], 0.8, |scene, shape| {
        assert_eq!(scene.stand(&Sweep::new(), shape, [1.4, 0.5]).status(), Status::Embedded);
        scene.assert_near(
            scene.drawn(scene.stand(&Sweep::new(), shape, [1.6, 0.5]).position()),
            [1.9, 0.5],
        );
    });
}

#[test]
fn nudge_eases_a_body_into_a_doorway_that_it_just_missed() {
    for size in [0.9, 1.0] {
        for scene in every_way(&GAP, &[]) {
            let square = scene.shapes(size)[0];
            let nudging = Sweep::new().with_nudge(0.3 * scene.vector([1.0, 0.0]).length()).unwrap();
            for step in STEPS {
                let end = |sweep, x| {
                    let path =
                        scene.walk_with(sweep, square, [x, 0.5], [0.0, step], steps_for(6.0, step));
                    path[path.len() - 1]
                };
                scene.assert_near(end(&nudging, 3.75), [4.0 - 0.5 * size, 5.0 - 0.5 * size]);
                scene.assert_near(end(&nudging, 3.1), [3.1, 1.0 - 0.5 * size]);
                scene.assert_near(end(&const { Sweep::new() }, 3.75), [3.75, 1.0 - 0.5 * size]);
            }
        }
    }
}

#[test]
fn short_steps_do_not_squeeze_between_two_corners_that_are_a_hair_too_near() {
    let world = World::from_rows(["..##", "....", "##.."]).unwrap();
    let mut body = Body::circle([1.0, 1.4], 0.5005).unwrap();
    (0..200).for_each(|_| _ = world.slide(&mut body, [0.1, 0.05]));
    assert!(body.position.x < 2.0, "{body:?}");
}
