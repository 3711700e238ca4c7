use sidle::classic::{CentroidDisk, CentroidRaster, CentroidSlice};
use sidle::{Resolver, Status, World};

use crate::scene::*;

const DISK: CentroidDisk = CentroidDisk::new();
const SLICE: CentroidSlice = CentroidSlice::new();
const RASTER: CentroidRaster = CentroidRaster::new();

fn thick_wall() -> World {
    drawn(
        "..##
           ..##
           ..##",
    )
}

/// How far from a flat wall the centre rests, walking into it at five tiles a second.
fn rest(resolver: &dyn Resolver, steps_a_second: f32) -> f32 {
    2.0 - walk(&thick_wall(), resolver, circle([0.5, 1.5], 0.5), [5.0 / steps_a_second, 0.0], 999).x
}

fn crosses(resolver: &dyn Resolver, thickness: f32, step: f32) -> bool {
    walk(&wall(thickness), resolver, circle([1.0, 0.0], 0.5), [step, 0.0], 3000).x > 3.0
}

#[test]
fn disk_sinks_deeper_at_lower_frame_rates() {
    let rests = [(15.0, 0.1166), (30.0, 0.2525), (60.0, 0.3384), (144.0, 0.4053), (240.0, 0.4308)];
    for (rate, expected) in rests {
        assert_near(rest(&DISK, rate), expected, 1e-4);
    }
}

#[test]
fn slice_sinks_by_one_step() {
    let rests = [(15.0, 0.1667), (30.0, 0.3333), (60.0, 0.4167), (144.0, 0.4653), (240.0, 0.4792)];
    for (rate, expected) in rests {
        assert_near(rest(&SLICE, rate), expected, 1e-4);
        assert_near(rest(&RASTER, rate), expected, 1.0 / 32.0);
    }
}

#[test]
fn drifts_back_out_once_the_key_is_released() {
    for resolver in [&DISK as &dyn Resolver, &SLICE, &RASTER] {
        let end = walk(&thick_wall(), resolver, circle([1.7, 1.5], 0.5), [0.0, 0.0], 200);
        assert_near(end.x, 1.5, 1.0 / 64.0 + 1e-6);
    }
}

#[test]
fn slice_crosses_a_wall_once_a_step_is_over_half_its_thickness() {
    for thickness in [0.1, 0.25, 0.5] {
        assert!(!crosses(&SLICE, thickness, 0.49 * thickness));
        assert!(crosses(&SLICE, thickness, 0.51 * thickness));
    }
}

#[test]
fn disk_crosses_thin_walls_sooner() {
    for (thickness, step) in [(0.1, 0.035), (0.5, 0.217)] {
        assert!(!crosses(&DISK, thickness, 0.98 * step));
        assert!(crosses(&DISK, thickness, step));
    }
}

#[test]
fn a_wall_of_no_width_cuts_nothing() {
    for resolver in [&DISK as &dyn Resolver, &SLICE, &RASTER] {
        assert_at(
            walk(&wall(0.0), resolver, circle([1.0, 0.0], 0.5), [0.01, 0.0], 200),
            [3.0, 0.0],
        );
    }
}

#[test]
fn stays_where_it_was_if_nothing_remains() {
    for resolver in [&DISK as &dyn Resolver, &SLICE, &RASTER] {
        let outcome = thick_wall().move_body(resolver, circle([1.0, 1.3], 0.5), [2.1, 0.0]);
        assert_eq!((outcome.position(), outcome.status()), ([1.0, 1.3].into(), Status::Embedded));
    }
}

#[test]
fn softness_scales_the_region() {
    assert_near(rest(&SLICE.with_softness(1.5).unwrap(), 60.0), 0.75 - RUN, 1e-4);
    assert_near(rest(&RASTER.with_softness(1.5).unwrap(), 60.0), 0.75 - RUN, 1.5 / 32.0);
    assert_near(rest(&DISK.with_softness(2.0).unwrap(), 30.0), 2.0 * 0.3384, 2e-4);
}

#[test]
fn bad_settings_are_refused_with_their_range() {
    for softness in [0.0, -1.0, 101.0, f32::NAN, f32::INFINITY] {
        assert!(DISK.with_softness(softness).is_err());
        assert!(SLICE.with_softness(softness).is_err());
        assert!(RASTER.with_softness(softness).is_err());
    }
    assert!(RASTER.with_resolution(1025).is_err());
    let message = RASTER.with_resolution(0).unwrap_err().to_string();
    assert!(message.starts_with("the resolution must be from 1 to 1024"), "{message}");
}

#[test]
fn a_body_over_thousands_of_tiles_is_still_weighed_exactly() {
    let is_solid = |column: usize, row: usize| (column * column + 3 * row) % 7 < 2 && column > 90;
    let world = World::from_fn(256, 256, is_solid).unwrap();
    let cells = (0..256).flat_map(|row| (0..256).map(move |column| (column, row)));
    let free: Vec<_> = cells.filter(|&(column, row)| !is_solid(column, row)).collect();
    let mean = |sum: usize| sum as f32 / free.len() as f32 + 0.5;
    let expected = [mean(free.iter().map(|c| c.0).sum()), mean(free.iter().map(|c| c.1).sum())];
    let body = circle([128.0, 128.0], 200.0);
    assert_at(walk(&world, &SLICE, body, [0.0, 0.0], 1), expected);
    assert_at(walk(&world, &DISK, body, [0.0, 0.0], 1), expected);
    assert_at(walk(&world, &RASTER.with_resolution(400).unwrap(), body, [0.0, 0.0], 1), expected);
}
