//! The judge against movers that are sound, movers broken on purpose, and files as people save them.

mod broken;
mod crowds;
mod csv;
mod geometry;
mod movers;
mod one_way;
mod overlaps;
mod paths;
mod side_view;
mod sound;

use glam::DVec2;
use sidle_judge::{Fault, FaultKind, Judge, Scene, Shape, Tiles};

fn scene(rows: &[&str]) -> Scene {
    Tiles::from_rows(rows).unwrap().into()
}

fn circle(radius: f64) -> Shape {
    Shape::circle(radius).unwrap()
}

fn square(side: f64) -> Shape {
    Shape::rect([side; 2]).unwrap()
}

/// Judges a mover, which is given a position and a motion and returns where the body ends.
fn run(
    scene: &Scene,
    shape: Shape,
    start: [f64; 2],
    motions: impl IntoIterator<Item = [f64; 2]>,
    mut mover: impl FnMut(DVec2, DVec2) -> DVec2,
) -> Vec<Fault> {
    let mut judge = Judge::new(shape, start);
    let mut at = DVec2::from(start);
    let step = |motion: [f64; 2]| {
        at = mover(at, motion.into());
        judge.step(scene, motion, at.into())
    };
    motions.into_iter().flat_map(step).collect()
}

/// The kinds of fault in a path that is walked under one steady motion.
fn walk(scene: &Scene, shape: Shape, motion: [f64; 2], path: &[[f64; 2]]) -> Vec<FaultKind> {
    let mut judge = Judge::new(shape, path[0]);
    kinds(&path[1..].iter().flat_map(|&end| judge.step(scene, motion, end)).collect::<Vec<_>>())
}

fn kinds(faults: &[Fault]) -> Vec<FaultKind> {
    let found = |kind: &FaultKind| faults.iter().any(|fault| fault.kind == *kind);
    FaultKind::ALL.iter().copied().filter(found).collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 1e-6, "{value} is not {expected}");
}
