//! One-way obstacles. Up is -y.

use sidle_judge::FaultKind::{Gap, Tunnel};
use sidle_judge::{FaultKind, GeometryError, Scene, Shape, Tiles};

use crate::{circle, kinds, run, square, walk};

const UP: [f64; 2] = [0.0, -1.0];

fn room() -> Scene {
    Tiles::from_fn([12, 12], |_, _| false).unwrap().into()
}

/// Its top is at y = 4, from x = 2 to 10: a row of tiles, three rows, a segment and a rectangle.
fn platforms() -> [Scene; 4] {
    let tiles =
        |rows: i32| room().with_one_way_tiles((0..8 * rows).map(|i| [2 + i % 8, 4 + i / 8]), UP);
    let shape = |points: &[[f64; 2]]| room().with_one_way_shapes([(points.to_vec(), UP)]);
    let rect = [[2.0, 4.0], [10.0, 4.0], [10.0, 4.5], [2.0, 4.5]];
    [tiles(1), tiles(3), shape(&rect[..2]), shape(&rect)].map(Result::unwrap)
}

fn bodies() -> [Shape; 2] {
    [circle(0.4), square(0.8)]
}

/// The faults of a body that nothing stops.
fn ghost(
    scene: &Scene,
    shape: Shape,
    start: [f64; 2],
    way: [f64; 2],
    steps: usize,
) -> Vec<FaultKind> {
    let motions = vec![way.map(|part| part / steps as f64); steps];
    run(scene, shape, start, motions, |at, motion| at + motion).iter().map(|one| one.kind).collect()
}

#[test]
fn passing_down_through_is_one_tunnel_at_any_speed() {
    for scene in platforms() {
        for shape in bodies() {
            for steps in [1, 7, 50, 2000] {
                assert_eq!(
                    ghost(&scene, shape, [6.0, 3.0], [0.3, 2.0], steps),
                    [Tunnel],
                    "{steps}"
                );
            }
        }
    }
}

#[test]
fn passing_from_behind_beside_or_inside_is_no_fault() {
    let ways = [
        ([6.0, 9.0], [0.5, -7.0]),
        ([1.0, 4.2], [10.0, 0.0]),
        ([1.0, 3.9], [6.0, 1.0]),
        ([6.0, 3.605], [0.0, 5.0]),
        ([1.5, 2.0], [0.0, 6.0]),
    ];
    for scene in platforms() {
        for shape in bodies() {
            for (start, way) in ways {
                for steps in [1, 7, 500] {
                    assert_eq!(ghost(&scene, shape, start, way, steps), [], "{start:?} {steps}");
                }
            }
        }
    }
}

#[test]
fn landing_and_sliding_with_a_skin_or_a_slop_is_no_fault() {
    for scene in platforms() {
        for shape in bodies() {
            for floor in [3.592, 3.6, 3.603] {
                let faults = run(&scene, shape, [3.0, 2.0], [[0.05, 0.08]; 100], |at, motion| {
                    (at + motion).min([f64::MAX, floor].into())
                });
                assert_eq!(kinds(&faults), []);
            }
        }
    }
}

#[test]
fn a_body_that_rests_in_the_slop_and_then_falls_tunnels() {
    let path = [[6.0, 3.0], [6.0, 3.603], [6.0, 3.603], [6.0, 4.603]];
    assert_eq!(walk(&platforms()[0], circle(0.4), [0.0, 1.0], &path), [Tunnel]);
}

#[test]
fn stopping_at_the_back_or_on_a_buried_face_is_a_gap() {
    let [row, stack, ..] = platforms();
    assert_eq!(walk(&row, circle(0.4), [0.0, -1.0], &[[6.0, 6.0], [6.0, 5.4]]), [Gap]);
    assert_eq!(walk(&stack, circle(0.4), [0.0, 1.0], &[[6.5, 4.5], [6.5, 4.6]]), [Gap]);
}

#[test]
fn going_round_the_end_or_over_a_hump_is_no_tunnel() {
    let along_y_then_x = [[1.5, 3.0], [3.5, 5.0]];
    assert_eq!(walk(&platforms()[0], square(0.8), [2.0, 2.0], &along_y_then_x), []);

    let hump = [[[2.0, 6.0], [6.0, 4.0]], [[6.0, 4.0], [10.0, 6.0]]];
    let hump = room().with_one_way_shapes(hump.map(|side| (side, UP))).unwrap();
    assert_eq!(walk(&hump, square(0.8), [6.0, 1.0], &[[4.0, 4.4], [8.0, 4.4]]), []);
    assert_eq!(ghost(&hump, square(0.8), [6.0, 3.0], [0.0, 2.0], 20), [Tunnel]);
}

#[test]
fn a_joint_is_no_way_round() {
    let pieces = (0..32).map(|i| ([i, i + 1].map(|i| [2.0 + f64::from(i) / 4.0, 4.0]), UP));
    let scene = room().with_one_way_shapes(pieces).unwrap();
    for shape in bodies() {
        assert_eq!(ghost(&scene, shape, [6.0, 3.0], [0.0, 2.0], 2), [Tunnel]);
    }
}

#[test]
fn a_slide_along_one_edge_may_lead_into_the_side_of_another() {
    let wall = ([[6.0, 2.0], [6.0, 6.0]], [-1.0, 0.0]);
    let scene = room().with_one_way_shapes([wall, ([[6.0, 6.0], [9.0, 6.0]], UP)]).unwrap();
    assert_eq!(walk(&scene, circle(0.4), [1.5, 2.5], &[[5.6, 5.0], [6.4, 7.2]]), []);
}

#[test]
fn the_corner_at_the_foot_of_a_stair_is_buried() {
    let cells = (0..8).map(|x| [x, 6]).chain((4..8).flat_map(|x| [[x, 3], [x, 4], [x, 5]]));
    let stair = room().with_one_way_tiles(cells, UP).unwrap();
    assert_eq!(ghost(&stair, circle(0.4), [4.15, 4.5], [0.0, 4.0], 200), []);
    assert_eq!(ghost(&stair, circle(0.4), [2.0, 4.5], [0.0, 4.0], 200), [Tunnel]);
}

#[test]
fn a_facing_needs_a_direction() {
    let refused = room().with_one_way_tiles([[1, 1]], [0.0, f64::NAN]);
    assert_eq!(refused.unwrap_err(), GeometryError::BadFacing);
}
