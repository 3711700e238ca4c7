use std::collections::BTreeSet;

use crate::{Run, command, run, sidle};

/// A floor, a wall one tile thick, and a lone tile at (5, 4).
const LEVEL: &str = "\
..........#...
..........#...
..........#...
..........#...
.....#....#...
..........#...
..........#...
..........#...
##############
";

/// Runs a command beside that level, which is in `level.txt`.
fn on_level(line: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.txt"), LEVEL).unwrap();
    std::fs::write(folder.path().join("trace.csv"), input).unwrap();
    run(command(line.split_whitespace()).current_dir(&folder), input)
}

/// The kinds of fault that `judge` finds in what `trace` prints.
fn kinds(resolver: &str, start: &str, shape: &str, moves: &str) -> BTreeSet<String> {
    let trace = on_level(&format!("trace level.txt -r {resolver} --start {start} {shape}"), moves);
    let run = on_level(&format!("judge level.txt - {shape} --json"), &trace.success());
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let faults = report["faults"].as_array().unwrap();
    assert_eq!(run.code, i32::from(!faults.is_empty()));
    faults.iter().map(|fault| fault["kind"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_classic_shows_its_known_faults_where_sweep_has_none() {
    let (ball, cube) = ("--radius 0.5", "--size 0.8,0.8");
    for (resolver, start, shape, moves, kind) in [
        ("clamp-circle", "9.5,2", ball, "1,0", "penetration"),
        ("clamp-circle", "9.5,2", ball, "1.6,0", "tunnel"),
        ("clamp-circle", "1,7.5", ball, "0.0589,0.0589,60", "bump"),
        ("clamp-circle", "8,7.5", ball, "-0.0589,0.0589,60", "bump"),
        ("aabb-scan", "9,2", cube, "0.083,0,20", "gap"),
        ("aabb-scan", "1,7.595", cube, "0.06,0.06,9", "snag"),
        ("aabb-scan", "3,3.55", ball, "0.083,0,30", "gap"),
        ("tile-point", "3,3.9", cube, "0.083,0,60", "penetration"),
        ("tile-point", "1,7.595", cube, "0.06,0.06,9", "snag"),
        ("tile-edge", "9,2", cube, "3,0", "tunnel"),
        ("tile-edge", "3,3.55", ball, "0.083,0,30", "gap"),
        ("extract-slide", "9,2", ball, "0.15,0,20", "gap"),
        ("extract-slide", "8,7", ball, "0.12,0.17,40", "penetration"),
        ("centroid-disk", "9,2", ball, "0.083,0,30", "penetration"),
        ("centroid-disk", "9,2", ball, "0.083,0,30\n0,0,30", "drift"),
        ("centroid-slice", "9,2", ball, "0.55,0,8", "tunnel"),
        ("centroid-raster", "9,2", ball, "0.083,0,30\n0,0,30", "drift"),
    ] {
        let found = kinds(resolver, start, shape, moves);
        assert!(found.contains(kind), "{resolver} under {moves:?}: {found:?}, not {kind}");
        assert_eq!(kinds("sweep", start, shape, moves), [].into(), "sweep under {moves:?}");
    }
}

#[test]
fn a_crowd_and_a_spawn_in_a_wall_are_sound_under_sweep() {
    let moves = "0.08,0,100\n0,0,40";
    assert_eq!(kinds("sweep", "7,2 --start 7,2 --start 8,2.2", "--radius 0.4", moves), [].into());
    assert_eq!(kinds("sweep", "10.3,2", "--radius 0.4", moves), [].into());
}

#[test]
fn json_gives_each_fault_and_the_text_sums_them_up() {
    let trace = "step,dx,dy,x,y\n0,0,0,9.5,2\n1,0.25,0,9.75,2\n2,0.25,0,9.875,2\n3,0,0,nan,2\n";
    let run = on_level("judge level.txt trace.csv --radius 0.5 --json", trace);
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let first = serde_json::json!(
        {"kind": "penetration", "body": 0, "step": 1, "x": 9.75, "y": 2.0, "amount": 0.25}
    );
    assert_eq!((run.code, &report["version"], &report["faults"][0]), (1, &1.into(), &first));

    let run = on_level("judge level.txt trace.csv --radius 0.5", trace);
    assert!(run.code == 1 && run.out.starts_with("3 faults in 3 steps of 1 body."), "{run:?}");
    assert!(run.out.contains("penetration     0    1-2  9.7500  2.0000  0.3750"), "{}", run.out);
}

#[test]
fn a_trace_in_whole_pixels_needs_its_scale_and_its_rounding() {
    let trace = "step;dx;dy;x;y\n0;0;0;100;32\n1;1,5;0;102;32\n2;1,5;0;103;32\n";
    let judge = |flags| on_level(&format!("judge level.txt - --radius 0.4 {flags}"), trace);
    let run = judge("");
    assert!(run.out.contains("invalid") && run.err.contains("--pixels"), "{run:?}");
    assert_eq!(judge("--pixels 16").code, 1);
    assert_eq!(judge("--pixels 16 --rounding 1").success(), "No faults in 2 steps of 1 body.\n");
    judge("--rounding 1").refuses("--pixels");
    judge("--pixels 0").refuses("above 0");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    sidle("judge maze missing.csv --radius 0.4", "").refuses("missing.csv");
    sidle("judge maze -", "").refuses("--radius");
    let trace = "step,dx,dy,x,y\n0,0,0,one,2\n";
    on_level("judge level.txt trace.csv --radius 0.4", trace)
        .refuses("trace.csv: line 2, column `x`");
}
