use sidle::classic::{AabbScan, ClampCircle, Substeps, TileEdge, TilePoint};
use sidle::{Material, Status, Vec2};

use crate::properties::{level, moves};
use crate::scene::*;

#[test]
fn substeps_end_where_as_many_short_moves_do() {
    let world = level(3, 1.0);
    for (id, resolver) in all() {
        for count in [1, 3] {
            let parts = Substeps::new(&resolver, count).unwrap();
            for (body, motion) in moves(3, 1.0, 1.0) {
                let part = (motion / count as f32).into();
                let expected = walk(&world, &resolver, body, part, count as usize);
                assert_eq!(world.move_body(&parts, body, motion).position(), expected, "{id}");
            }
        }
    }
}

#[test]
fn a_long_step_is_stopped_and_the_wall_clips_the_velocity() {
    let parts = Substeps::new(ClampCircle::new(), 8).unwrap();
    let outcome = drawn("..#..").move_body(&parts, circle([0.5, 0.5], 0.4), [3.0, 0.0]);
    assert_at(outcome.position(), [1.6, 0.5]);
    assert_eq!(outcome.status(), Status::Blocked);
    assert_eq!(outcome.clip_velocity([3.0, 1.0]), Vec2::Y);
}

#[test]
fn faults_that_happen_at_any_speed_remain() {
    let scan = Substeps::new(AabbScan::new(), 16).unwrap();
    let on_the_floor = square([1.0, 0.599], 0.8);
    let end = drawn(".... ####").move_body(&scan, on_the_floor, [0.5, 0.5]).position();
    assert_eq!(end, on_the_floor.position, "it never slides");

    let point = Substeps::new(TilePoint::new(), 16).unwrap();
    let end = drawn("..... ..#..").move_body(&point, square([1.5, 0.9], 0.8), [2.0, 0.0]);
    assert_at(end.position(), [3.5, 0.9]);
}

#[test]
fn a_trigger_on_the_bent_path_is_entered() {
    let mut world = drawn(".... ##.. ##.. ##..");
    world.set_tile([2, 0], Material::TRIGGER).unwrap();
    let (parts, mut entered) = (Substeps::new(TileEdge::new(), 32).unwrap(), 0);
    let _ = world.move_body_with_contacts(&parts, square([0.1, 0.9], 0.2), [3.0, 8.0], |contact| {
        entered += usize::from(contact.is_trigger);
    });
    assert_eq!(entered, 1);
}

#[test]
fn a_count_out_of_range_is_refused_by_name() {
    for count in [0, 257] {
        let error = Substeps::new(TileEdge::new(), count).unwrap_err();
        assert!(error.to_string().contains("substeps"), "{error}");
    }
}
