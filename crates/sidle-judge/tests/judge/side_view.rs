//! The side view: its three faults, and what a sound controller may do.

use glam::DVec2;
use sidle_judge::FaultKind::{Bump, Climb, Creep, Drift, Gap, Hop, Snag, Tunnel};
use sidle_judge::{FaultKind, GeometryError, Judge, Row, Scene, Tiles, Trace};

use crate::{kinds, run, scene, square, walk};

/// A run to the right under gravity.
const RUN: [f64; 2] = [0.08, 0.006];
const STAND: [f64; 2] = [0.0, 0.006];
const SOUND: [FaultKind; 0] = [];

/// A floor at y = 12, and these shapes.
fn floor_with(shapes: &[&[[f64; 2]]]) -> Scene {
    let tiles = Tiles::from_fn([24, 13], |_, row| row == 12).unwrap();
    let shapes = shapes.iter().map(|shape| shape.iter().copied());
    Scene::new(tiles, shapes).unwrap().with_side_view(50.0).unwrap()
}

/// Its sides are at 45 degrees, from x = 4 up to 8, and from 12 down to 16.
fn hill() -> Scene {
    floor_with(&[&[[4.0, 12.0], [8.0, 8.0], [12.0, 8.0], [16.0, 12.0]]])
}

/// Where a box of 1 x 1 stands on the hill.
fn on_hill(x: f64) -> [f64; 2] {
    [x, 11.5 - (6.5 - (x - 10.0).abs()).clamp(0.0, 4.0)]
}

/// The faults of a box that keeps to the hill, and makes this share of its run along x.
fn crossing(from: f64, steps: usize, share: f64) -> Vec<FaultKind> {
    let mover = |at: DVec2, motion: DVec2| on_hill(at.x + motion.x * share).into();
    kinds(&run(&hill(), square(1.0), on_hill(from), vec![RUN; steps], mover))
}

#[test]
fn any_steady_way_to_walk_a_slope_is_sound() {
    assert_eq!(crossing(2.0, 200, 1.0), SOUND);
    for from in [4.0, 13.0] {
        for share in [0.5_f64.sqrt(), 0.55] {
            assert_eq!(crossing(from, 20, share), SOUND, "{share} from {from}");
        }
    }
}

#[test]
fn a_walker_that_slows_or_stops_on_open_ground_is_at_fault() {
    assert_eq!(crossing(1.0, 5, 0.8), [Bump]);
    assert_eq!(crossing(5.0, 5, 0.3), [Bump]);
    assert_eq!(crossing(1.0, 5, 0.0), [Snag]);
    assert_eq!(crossing(5.0, 5, 0.0), [Snag]);
    let wall = floor_with(&[&[[3.0, 0.0], [3.0, 12.0]]]);
    assert_eq!(walk(&wall, square(1.0), RUN, &[[2.45, 11.5]; 2]), [Gap]);
    assert_eq!(walk(&wall, square(1.0), RUN, &[[2.5, 11.5]; 2]), SOUND);
}

#[test]
fn sliding_at_rest_is_a_creep_however_slowly() {
    for motion in [STAND, [0.0; 2]] {
        let standing = |slip: f64| {
            let mover = |at: DVec2, _| on_hill(at.x - slip).into();
            kinds(&run(&hill(), square(1.0), on_hill(6.0), [motion; 60], mover))
        };
        assert_eq!([0.0, 0.0004, 0.02].map(standing), [&[][..], &[Creep], &[Creep]]);
    }
}

#[test]
fn running_off_a_brow_is_a_hop_and_running_off_a_ledge_is_not() {
    let flying = |scene: &Scene, shape, start| {
        let mover = |at: DVec2, motion: DVec2| at + motion.with_y(0.0);
        let faults = run(scene, shape, start, [[0.08, 0.0]; 12], mover);
        Vec::from_iter(faults.iter().map(|fault| fault.kind))
    };
    let ledge = floor_with(&[&[[8.0, 8.0], [12.0, 8.0], [12.0, 12.0], [8.0, 12.0]]]);
    for shape in [square(1.0), crate::circle(0.5)] {
        assert_eq!(flying(&hill(), shape, [11.9, 7.5]), [Hop]);
        assert_eq!(flying(&ledge, shape, [11.9, 7.5]), SOUND);
    }
}

#[test]
fn rolling_off_a_stair_that_is_only_just_too_steep_is_no_hop() {
    for (height, faults) in [(0.15, &[Hop][..]), (0.2, &[])] {
        let top = 12.0 - height;
        let stair = floor_with(&[&[[1.0, top], [5.0, top], [5.0, 12.0], [1.0, 12.0]]]);
        let path = [[5.3, top - 0.4], [5.38, top - 0.394]];
        assert_eq!(walk(&stair, crate::circle(0.5), RUN, &path), faults, "{height}");
    }
}

#[test]
fn a_jump_and_a_fall_that_only_comes_near_the_ground_are_no_hops() {
    let [x, y] = on_hill(14.0);
    assert_eq!(walk(&hill(), square(1.0), [0.08, -0.2], &[[x, y], [x + 0.08, y - 0.2]]), SOUND);
    let near_miss = [[x, y - 0.005], [x + 0.08, y + 0.001]];
    assert_eq!(walk(&hill(), square(1.0), RUN, &near_miss), SOUND);
}

#[test]
fn walking_up_ground_that_is_too_steep_is_a_climb() {
    let path = [5.0, 5.04, 5.08].map(on_hill);
    let strict = hill().with_side_view(40.0).unwrap();
    assert_eq!(walk(&hill(), square(1.0), RUN, &path), SOUND);
    assert_eq!(walk(&strict, square(1.0), RUN, &path), [Climb]);
    assert_eq!(walk(&strict, square(1.0), [0.04, -0.04], &path), SOUND);
}

#[test]
fn a_body_slides_down_what_is_too_steep_and_stops_at_its_foot() {
    let strict = hill().with_side_view(40.0).unwrap();
    assert_eq!(walk(&strict, square(1.0), [0.0, 0.1], &[6.0, 5.95, 5.9].map(on_hill)), SOUND);
    assert_eq!(walk(&strict, square(1.0), [0.0, 0.1], &[on_hill(6.0); 2]), [Snag]);
    assert_eq!(walk(&strict, square(1.0), RUN, &[on_hill(3.5); 3]), SOUND);
}

#[test]
fn stepping_and_snapping_are_sound_only_in_a_side_view() {
    let stair = ["......", "......", "...###", "######"];
    let side = scene(&stair).with_side_view(50.0).unwrap();
    let [low, high] = [[2.7, 2.75], [2.78, 1.75]];
    for (motion, path) in [(RUN, [low, high]), ([-0.08, 0.006], [high, low])] {
        assert_eq!(walk(&side, square(0.5), motion, &path), SOUND);
        assert_eq!(walk(&scene(&stair), square(0.5), motion, &path), [Tunnel]);
    }
}

#[test]
fn a_snap_off_a_real_ledge_and_a_dash_through_a_wall_are_tunnels() {
    let rows = ["......", "..#...", "..#...", "..#...", "######"];
    let side = scene(&rows).with_side_view(50.0).unwrap();
    assert_eq!(walk(&side, square(0.5), RUN, &[[3.2, 0.75], [3.28, 3.75]]), [Tunnel]);
    assert_eq!(walk(&side, square(0.5), [2.0, 0.006], &[[1.5, 3.75], [3.5, 3.75]]), [Tunnel]);
}

#[test]
fn a_jump_may_be_eased_round_a_ceiling_or_ended_by_it_but_not_held_by_a_wall() {
    let side = scene(&["......", "###...", "......", "......"]).with_side_view(50.0).unwrap();
    let jump = |path: [[f64; 2]; 2]| walk(&side, square(1.0), [0.0, -0.25], &path);
    assert_eq!(jump([[3.25, 2.6], [3.5, 2.35]]), SOUND);
    assert_eq!(jump([[3.25, 2.6], [3.25, 2.5]]), SOUND);
    assert_eq!(jump([[4.5, 2.6], [5.0, 2.35]]), [Drift]);
    assert_eq!(walk(&side, square(1.0), RUN, &[[5.5, 1.0]; 2]), [Snag]);
}

fn ledge() -> Scene {
    scene(&["........"; 8]).with_one_way_tiles((0..8).map(|x| [x, 4]), [0.0, -1.0]).unwrap()
}

#[test]
fn a_drop_passes_a_one_way_edge_in_any_view_and_must() {
    for scene in [ledge(), ledge().with_side_view(50.0).unwrap()] {
        let fall = |is_dropping, end| {
            let mut judge = Judge::new(square(1.0), [4.0, 3.5]);
            judge.set_dropping(is_dropping);
            kinds(&Vec::from_iter(judge.step(&scene, [0.0, 1.0], end)))
        };
        assert_eq!([fall(false, [4.0, 3.5]), fall(true, [4.0, 4.5])], [SOUND; 2]);
        assert_eq!([fall(false, [4.0, 4.5]), fall(true, [4.0, 3.5])], [[Tunnel], [Gap]]);
    }
}

#[test]
fn a_one_way_platform_is_ground() {
    let side = ledge().with_side_view(50.0).unwrap();
    assert_eq!(walk(&side, square(1.0), RUN, &[[4.0, 3.5], [4.08, 3.5]]), SOUND);
    assert_eq!(walk(&side, square(1.0), RUN, &[[4.0, 3.5]; 2]), [Snag]);
}

#[test]
fn a_trace_has_the_drop_column_only_when_a_step_drops() {
    for is_dropping in [false, true] {
        let fall = Row::new(1, 0, [0.0, 1.0], [4.0, 4.5]).with_drop(is_dropping);
        let trace = Trace::from_rows(vec![Row::new(0, 0, [0.0; 2], [4.0, 3.5]), fall]).unwrap();
        let mut csv = Vec::new();
        trace.write_csv(&mut csv).unwrap();
        assert_eq!(String::from_utf8_lossy(&csv).contains("drop"), is_dropping);
        assert_eq!(Trace::from_csv(&csv).unwrap(), trace);
        assert_eq!(trace.judge(&ledge(), square(1.0)).is_empty(), is_dropping);
    }
    let error = Trace::from_csv(b"step,dx,dy,x,y,drop\n0,0,0,1,1,2").unwrap_err().to_string();
    assert_eq!(error, "line 2, column `drop`: \"2\" is not 1 or 0");
}

#[test]
fn a_slope_out_of_range_is_refused() {
    for slope in [-1.0, 90.0, f64::NAN] {
        assert_eq!(ledge().with_side_view(slope).unwrap_err(), GeometryError::BadSlope);
    }
}
