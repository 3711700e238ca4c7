//! One sound mover, broken on purpose in each way. Each must get its own fault and no other.

use glam::DVec2;
use sidle_judge::{Fault, FaultKind, FaultKind::*};

use crate::{assert_near, circle, kinds, movers::Level, run, scene, square, walk};

const HALL: &[&str] = &[
    ".......#..", //
    ".......#..", //
    ".......#..", //
    "##########",
];
const START: [f64; 2] = [1.0, 2.0];

/// Judges a mover that is told where the sound one would end, as well as the start and the motion.
fn spoilt(motion: [f64; 2], mut mover: impl FnMut(DVec2, DVec2, DVec2) -> DVec2) -> Vec<Fault> {
    let level = Level::new(HALL);
    let mover = |at, by| mover(level.push_out(0.4, at, by), at, by);
    run(&scene(HALL), circle(0.4), START, [motion; 40], mover)
}

#[test]
fn the_unspoilt_mover_has_no_fault() {
    for motion in [[0.06, 0.06], [0.0, 0.07], [2.2, 0.0], [0.0, 0.0]] {
        assert_eq!(spoilt(motion, |sound, _, _| sound), []);
    }
}

#[test]
fn dividing_by_zero_on_contact_is_invalid() {
    let faults = spoilt([0.0, 0.07], |sound, _, _| if sound.y > 2.59 { DVec2::NAN } else { sound });
    assert_eq!(kinds(&faults), [Invalid]);
    assert_eq!(faults[0].step, 9);
    assert_near(faults[0].y, 2.56);
}

#[test]
fn walking_off_the_map_is_invalid_unless_it_is_open() {
    let path = [[0.5, 0.5], [-1.5, 0.5]];
    assert_eq!(walk(&scene(HALL), circle(0.4), [-2.0, 0.0], &path), [Invalid]);
    let open = sidle_judge::Tiles::from_rows(HALL).unwrap().with_open(true);
    assert_eq!(walk(&open.into(), circle(0.4), [-2.0, 0.0], &path), []);
}

#[test]
fn too_small_a_radius_penetrates() {
    let level = Level::new(HALL);
    let faults = spoilt([0.06, 0.06], |_, at, by| level.push_out(0.35, at, by));
    assert_eq!(kinds(&faults), [Penetration]);
    assert_near(faults.last().unwrap().amount, 0.05);
}

#[test]
fn testing_only_the_target_tunnels() {
    let scene = scene(HALL);
    let is_free = |at: DVec2| scene.penetration(circle(0.4), at.into()) == 0.0;
    let faults = spoilt([2.5, 0.0], |sound, at, by| if is_free(at + by) { at + by } else { sound });
    assert_eq!(kinds(&faults), [Tunnel]);
    assert_eq!((faults.len(), faults[0].step, faults[0].amount), (1, 3, 2.5));
}

#[test]
fn never_sliding_snags() {
    let faults = spoilt([0.06, 0.06], |sound, at, _| if at.y > 2.599 { at } else { sound });
    assert_eq!(kinds(&faults), [Snag]);
    assert_eq!(faults.len(), 30);
}

#[test]
fn stopping_at_first_contact_in_a_long_step_snags() {
    assert_eq!(walk(&scene(HALL), circle(0.4), [2.0, 2.0], &[START, [1.6, 2.6]]), [Snag]);
}

#[test]
fn catching_on_a_seam_snags() {
    for sunk in [0.0, 1e-6, 0.004] {
        let stuck = [[2.6, 2.6 + sunk]; 3];
        assert_eq!(walk(&scene(HALL), square(0.8), [0.06, 0.06], &stuck), [Snag]);
        let stuck = [[6.6 + sunk, 1.4]; 3];
        assert_eq!(walk(&scene(HALL), square(0.8), [0.06, -0.06], &stuck), [Snag]);
    }
}

#[test]
fn sticking_on_an_outside_corner_snags() {
    let pillar = scene(&["....", "....", "..#.", "...."]);
    assert_eq!(walk(&pillar, circle(0.5), [0.1, 0.0], &[[1.7, 1.6]; 3]), [Snag]);
}

#[test]
fn failing_a_gap_that_fits_exactly_snags() {
    let door = scene(&[
        ".....", //
        ".....", //
        "##.##", //
        "##.##",
    ]);
    let mouth = 2.0 - (0.508_f64.powi(2) - 0.25).sqrt();
    assert_eq!(walk(&door, circle(0.5), [0.0, 0.1], &[[2.5001, mouth]; 3]), [Snag]);
    assert_eq!(walk(&door, square(1.0), [0.0, 0.1], &[[2.5, 1.5]; 3]), [Snag]);
    assert_eq!(walk(&door, square(1.0), [0.0, 0.1], &[[2.5, 3.0]; 3]), [Snag]);

    let across = [[2.47, 1.5], [2.53, 1.5]];
    assert_eq!(walk(&door, square(1.0), [0.06, 0.06], &across), [Snag]);
    assert_eq!(walk(&door, square(1.0), [0.06, 0.02], &across), [], "a glancing push may pass");
}

#[test]
fn cancelling_a_blocked_move_leaves_a_gap() {
    let faults = spoilt([0.0, 0.07], |sound, at, _| if sound.y > 2.599 { at } else { sound });
    assert_eq!(kinds(&faults), [Gap]);
    assert_eq!(faults[0].step, 9);
}

#[test]
fn too_large_a_radius_leaves_a_gap_even_while_sliding() {
    let level = Level::new(HALL);
    assert_eq!(kinds(&spoilt([0.06, 0.06], |_, at, by| level.push_out(0.43, at, by))), [Gap]);
}

#[test]
fn circle_moved_as_its_box_stops_against_thin_air() {
    let pillar = scene(&["....", "....", "..#.", "...."]);
    assert_eq!(walk(&pillar, circle(0.4), [0.1, 0.0], &[[1.6, 1.65]; 3]), [Gap]);
}

#[test]
fn losing_speed_at_seams_bumps() {
    let faults = spoilt([0.06, 0.06], |sound, at, _| {
        let crosses_a_seam = at.y > 2.599 && sound.x.floor() > at.x.floor();
        if crosses_a_seam { at.lerp(sound, 0.8) } else { sound }
    });
    assert_eq!(kinds(&faults), [Bump]);
    assert_near(faults[0].amount, 0.012);
}

#[test]
fn lurching_to_full_speed_bumps() {
    let path = [[1.0, 2.6], [1.06, 2.6], [1.16, 2.6]];
    assert_eq!(walk(&scene(HALL), circle(0.4), [0.06, 0.08], &path), [Bump]);
}

#[test]
fn backing_off_after_each_contact_jitters() {
    for motion in [[0.0, 0.07], [0.06, 0.06]] {
        let back_off =
            |sound: DVec2, at: DVec2, _| if at.y > 2.599 { sound.with_y(2.594) } else { sound };
        assert_eq!(kinds(&spoilt(motion, back_off)), [Jitter]);
    }
}

#[test]
fn shaking_sideways_in_place_jitters() {
    let path: Vec<_> = (0..10).map(|step| [2.0 + 0.003 * f64::from(step % 2), 2.6]).collect();
    assert_eq!(walk(&scene(HALL), circle(0.4), [0.0, 0.1], &path), [Jitter]);
}

#[test]
fn turning_back_when_asked_to_is_no_jitter() {
    let motions = [[0.1, 0.0], [-0.1, 0.0]].repeat(20);
    assert_eq!(run(&scene(HALL), circle(0.4), START, motions, |at, by| at + by), []);
}

#[test]
fn creeping_drifts_however_slowly() {
    for creep in [0.05, 0.0004] {
        assert_eq!(kinds(&spoilt([0.0; 2], |sound, _, _| sound + DVec2::X * creep)), [Drift]);
    }
}

#[test]
fn a_mover_that_never_moves_has_a_fault_in_every_step() {
    for motion in [[0.005, 0.0], [0.06, 0.06], [0.0, 9.0]] {
        let faults = spoilt(motion, |_, at, _| at);
        assert_eq!((kinds(&faults), faults.len()), (vec![Gap], 40));
    }
}

#[test]
fn a_kinds_index_is_its_place_in_the_list() {
    for (index, &kind) in FaultKind::ALL.iter().enumerate() {
        assert_eq!(kind.index(), index);
    }
}

#[test]
fn a_leap_along_a_wall_is_called_a_jump_and_not_a_stop() {
    let floor = crate::scene(&["........", "........", "########"]);
    let path = [[3.0, 1.6], [3.42, 1.6]];
    for motion in [[-0.003, 0.0], [-0.003, 0.003], [-0.05, 0.05]] {
        assert_eq!(crate::walk(&floor, crate::circle(0.4), motion, &path), [Drift], "{motion:?}");
    }
    assert!(Drift.meaning().contains("jumps"));
}
