use sidle::classic::AabbScan;
use sidle::{ObstacleId, Probe, Vec2};

use crate::scene::*;

const SCAN: AabbScan = AabbScan::new();

#[test]
fn never_slides() {
    let world = drawn(
        "......
                       ######",
    );
    let body = square([1.0, 0.55], 0.8);
    assert_at(walk(&world, &SCAN, body, [RUN, RUN], 30), [1.0, 0.55]);
    assert_eq!(world.move_body(&SCAN, body, [RUN, RUN]).clip_velocity([5.0, 5.0]), Vec2::ZERO);
}

#[test]
fn stops_up_to_a_step_short_because_touching_counts() {
    let world = drawn("...#");
    assert_at(walk(&world, &SCAN, square([0.75, 0.5], 0.5), [0.25, 0.0], 30), [2.5, 0.5]);
}

#[test]
fn a_circle_snags_on_a_corner_that_only_its_bounding_box_meets() {
    let world = drawn(
        "...
                       ..#",
    );
    assert_at(walk(&world, &SCAN, circle([1.45, 0.45], 0.5), [0.1, 0.1], 1), [1.45, 0.45]);
}

#[test]
fn cannot_move_in_a_gap_of_its_own_width() {
    let world = drawn(
        "######
                       ......
                       ######",
    );
    assert_at(walk(&world, &SCAN, square([1.0, 1.5], 1.0), [0.1, 0.0], 30), [1.0, 1.5]);
    assert_at(walk(&world, &SCAN, square([1.0, 1.5], 0.99), [0.1, 0.0], 30), [4.0, 1.5]);
}

#[test]
fn a_slope_is_its_bounding_box() {
    let world = floor_with(&[[2.0, 4.0], [6.0, 0.0], [6.0, 4.0]]);
    assert_at(walk(&world, &SCAN, square([0.0, 1.0], 0.5), [0.5, 0.0], 30), [1.5, 1.0]);
}

#[test]
fn reports_the_first_hit_in_the_order_of_the_map() {
    let world = drawn(
        "..#
                       ..#",
    );
    let mut met = Vec::new();
    let mut listener = |contact: sidle::Contact| met.push((contact.obstacle, contact.normal));
    let probe = &mut Probe::off().with_contacts(&mut listener);
    let _ = world.move_body_probed(&SCAN, square([1.5, 1.2], 0.8), [0.2, 0.0], probe);
    assert_eq!(met, [(ObstacleId::Tile([2, 0].into()), Vec2::NEG_X)]);
}
