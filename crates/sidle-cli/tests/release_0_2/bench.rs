//! The body and pace of `sidle bench`, and one-way edges in the judge and the engines.

use std::process::{Command, Output};

use serde_json::Value;
use sidle_judge::{FaultKind, GeometryError, Judge, Scene, Shape, Tiles};

fn bench(flags: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    command.arg("bench").args(flags.split_whitespace()).output().unwrap()
}

fn report(flags: &str) -> Value {
    let output = bench(&format!("{flags} --bodies 20 --json"));
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Where `sweep` leaves the bodies of each standard workload, with the workload's name.
fn hashes(flags: &str) -> Vec<[String; 2]> {
    let report = report(&format!("-r sweep {flags}"));
    let fields =
        |result: &Value| ["workload", "hash"].map(|key| result[key].as_str().unwrap().into());
    report["results"].as_array().unwrap().iter().map(fields).collect()
}

#[test]
fn shape_changes_every_workload_and_pace_all_but_dash() {
    let usual = hashes("");
    let unchanged = |flags| {
        let same = hashes(flags).into_iter().filter(|result| usual.contains(result));
        same.map(|[name, _]| name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(unchanged("--radius 0.4 --speed 10 --fps 120"), "walk walk-batch dash shapes crowd");
    assert_eq!(unchanged("--radius 0.3"), "");
    assert_eq!(unchanged("--size 0.7,1.6 --radius 0.35"), "");
    assert_eq!(unchanged("--speed 10"), "dash");
    assert_eq!(unchanged("--fps 30"), "dash");
}

#[test]
fn a_tall_body_starts_clear_of_the_wall_that_it_is_pressed_along() {
    let report = report("-w wall,wall-one-way -r sweep --size 0.75,1.5");
    for result in [&report["results"][0], &report["results"][1]] {
        assert!((result["covered"].as_f64().unwrap() - 0.7).abs() < 0.02, "{result}");
    }
}

#[test]
fn a_bad_body_or_pace_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--speed 0", "a step's length"),
        ("--speed -5", "a step's length"),
        ("--speed nan", "a step's length"),
        ("-w dash --fps 0", "steps a second"),
        ("--radius 0", "above 0"),
        ("--size 300,1", "the body's width"),
        ("-w walk --radius 20", "no free place"),
        ("-w crowd --radius 100", "needs a map of"),
        ("--contrasts --speed 5", "cannot be used with"),
    ] {
        let output = bench(flags);
        let is_named = String::from_utf8_lossy(&output.stderr).contains(cause);
        assert!(output.status.code() == Some(2) && is_named, "{flags}: {output:?}");
    }
}

#[test]
#[cfg(all(feature = "rapier", feature = "box2d"))]
fn both_engines_slide_along_one_way_tiles() {
    let report = report("-w wall-one-way -r rapier,box2d");
    for result in [&report["results"][0], &report["results"][1]] {
        assert!((result["covered"].as_f64().unwrap() - 0.7).abs() < 0.02, "{result}");
    }
}

#[test]
fn the_judge_takes_one_way_tiles_and_shapes() -> Result<(), GeometryError> {
    let up = [0.0, -1.0];
    let scene = Scene::from(Tiles::from_rows(&["...."; 6])?)
        .with_one_way_tiles([[0, 3], [1, 3]], up)?
        .with_one_way_shapes([([[2.0, 3.0], [4.0, 3.0]], up)])?;
    for x in [1.0, 3.0] {
        let mut judge = Judge::new(Shape::circle(0.4)?, [x, 4.0]);
        assert!(judge.step(&scene, [0.0, -2.0], [x, 2.0]).is_empty());
        assert!(judge.step(&scene, [0.0, 1.0], [x, 2.6]).is_empty());
        assert!(judge.step(&scene, [0.0, 0.5], [x, 3.1]).contains(FaultKind::Tunnel));
    }
    Ok(())
}
