//! The hunt is told nothing of the classic methods, and must find every fault that they have.

use sidle::{Convex, Material, Shape, World};
use sidle_judge::FaultKind::{self, *};
use sidle_lab::compare::Aim::{self, *};
use sidle_lab::compare::{Comparison, Figures, Finding};
use sidle_lab::{Registry, assert_no_faults};
use sidle_levels::{Builtin, Level, LoadOptions};

use super::{choose, figures, quick, room};

fn circle() -> Shape {
    Shape::circle(0.5).unwrap()
}

fn square() -> Shape {
    Shape::rect([0.8, 0.8]).unwrap()
}

fn room_with_wall(thickness: f32) -> World {
    let mut world = World::new(12, 8).unwrap();
    let wall = Convex::rect_between([6.0, 0.0], [6.0 + thickness, 8.0]).unwrap();
    world.add_shape(wall, Material::SOLID).unwrap();
    world
}

#[track_caller]
fn found(figures: &Figures, kind: FaultKind, aim: Aim) -> &Finding {
    let is_it = |case: &&Finding| case.fault.kind == kind && case.aim == aim;
    (figures.cases.iter().filter(|case| case.at_speed.is_none()).find(is_it))
        .unwrap_or_else(|| panic!("no {kind} aimed at {aim:?}: {:?}", figures.faults))
}

/// Asserts that a speed at 60 steps a second makes about this step.
#[track_caller]
fn assert_step(speed: Option<f64>, step: f64) {
    let found = speed.expect("it never failed") / Comparison::FPS;
    assert!((0.95 * step..1.1 * step).contains(&found), "a step of {found}, not {step}");
}

#[test]
fn clamp_circle_bumps_on_seams_and_fails_on_a_step_of_its_radius() {
    let figures = figures("clamp-circle", &room(), circle());
    found(&figures, Bump, Seam);
    assert_eq!(figures.faults[&Penetration] + figures.faults[&Tunnel], 0);

    let figures = super::figures("clamp-circle", &room_with_wall(1.0), circle());
    assert_step(figures.unsafe_speed, 0.5);
    assert!(figures.leak_speed.is_some_and(|speed| speed <= 1.6 * Comparison::FPS));
}

#[test]
fn aabb_scan_never_slides_snags_on_corners_and_stops_short() {
    let figures = figures("aabb-scan", &room(), square());
    found(&figures, Snag, Seam);
    found(&figures, Snag, OutsideCorner);
    assert!(found(&figures, FaultKind::Gap, Seam).fault.amount > 0.07, "nearly a whole step");
    assert_eq!(figures.faults[&Penetration], 0);
}

#[test]
fn aabb_scan_cannot_move_in_a_gap_of_its_own_width() {
    let corridor = World::from_rows(["........"]).unwrap();
    let figures = figures("aabb-scan", &corridor, Shape::rect([1.0, 1.0]).unwrap());
    assert!(figures.faults[&Snag] > 0);
    assert_eq!(figures.harm, 100.0);
}

#[test]
fn tile_point_never_slides_and_leaks_when_it_straddles_two_tiles() {
    let figures = figures("tile-point", &room(), square());
    found(&figures, Snag, Seam);
    assert!(found(&figures, Penetration, OutsideCorner).fault.amount > 0.5);
    assert!(figures.faults[&Tunnel] > 0);
    assert!(figures.leak_free_speed < 1.0, "however slow: {}", figures.leak_free_speed);
}

#[test]
fn tile_edge_slides_cleanly_but_jumps_walls_on_long_steps() {
    let figures = figures("tile-edge", &room(), square());
    assert_eq!(figures.harm, 0.0);
    assert_step(figures.leak_speed, 1.0);
}

#[test]
fn tile_edge_catches_a_circle_on_door_frames_and_against_thin_air() {
    let figures = figures("tile-edge", &room(), circle());
    found(&figures, FaultKind::Gap, Aim::Gap);
    found(&figures, FaultKind::Gap, OutsideCorner);
}

#[test]
fn extract_slide_stops_short_and_slides_into_the_second_wall() {
    let figures = figures("extract-slide", &room(), circle());
    found(&figures, FaultKind::Gap, Seam);
    found(&figures, Penetration, InsideCorner);
}

#[test]
fn the_centroids_are_soft_drift_and_depend_on_the_frame_rate() {
    let firm = figures("sweep", &room(), circle()).frame_rate_shift.mean;
    for id in ["centroid-disk", "centroid-slice", "centroid-raster"] {
        let figures = figures(id, &room(), circle());
        found(&figures, Penetration, Seam);
        found(&figures, Drift, Seam);
        assert!(figures.frame_rate_shift.mean > 0.1_f64.max(5.0 * firm), "{id}");
        found(&super::figures(id, &room_with_wall(0.1), circle()), Tunnel, ThinWall);
    }
}

#[test]
fn the_centroids_leak_at_the_steps_that_their_definitions_give() {
    let leak = |id, thickness| figures(id, &room_with_wall(thickness), circle()).leak_speed;
    assert_step(leak("centroid-slice", 0.1), 0.05);
    assert_step(leak("centroid-slice", 0.5), 0.25);
    assert_step(leak("centroid-disk", 0.1), 0.035);
    assert_step(leak("centroid-disk", 0.5), 0.217);
}

#[test]
fn the_scenarios_show_every_kind_of_fault_and_none_in_sweep() {
    let mut resolvers = Registry::builtin().choices();
    resolvers.retain(|choice| !choice.entry().is_engine());
    let report = quick(resolvers).run_scenarios(|_, _| ()).unwrap();
    let figures = |id: &str| report.resolver(id).unwrap().figures.as_ref().unwrap();
    for kind in FaultKind::in_view(false) {
        assert!(report.resolvers.iter().any(|one| figures(&one.id).faults[kind] > 0), "{kind}");
    }
    assert_eq!((figures("sweep").harm, figures("sweep").unsafe_speed), (0.0, None));
    assert_eq!(report.recommended.as_deref(), Some("sweep"));
}

#[test]
fn sweep_has_no_fault_on_the_built_in_levels() {
    let capsule = Shape::capsule([0.6, 1.0]).unwrap();
    for builtin in Builtin::all() {
        let world = Level::builtin(builtin.name(), &LoadOptions::default()).unwrap().into_world();
        assert_no_faults(sidle::Sweep::new(), &world, Shape::circle(0.4).unwrap());
        for shape in [circle(), square(), Shape::rect([1.0, 1.0]).unwrap(), capsule] {
            for speed in [5.0, 100.0] {
                let hunt = quick(choose("sweep")).with_shape(shape).with_speed(speed);
                hunt.assert_none(FaultKind::ALL, &world);
            }
        }
    }
}
