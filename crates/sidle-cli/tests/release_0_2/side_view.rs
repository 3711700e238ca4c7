//! The side view on the command line and in the judge, and drops in moves and traces.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use sidle::{Move, Outcome, Probe, Resolver};
use sidle_judge::{CrowdJudge, FaultKind, GeometryError, Judge, Row, Scene, Shape, Tiles, Trace};
use sidle_lab::{Entry, Registry};

use crate::Result;

fn sidle(arguments: &str, input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn json(arguments: &str, input: &[u8]) -> Value {
    let output = sidle(&format!("{arguments} --json"), input);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// The kinds of fault that the judge finds in a resolver's trace, with these flags on both.
fn faults(level: &str, resolver: &str, flags: &str, moves: &str) -> Vec<String> {
    let trace =
        sidle(&format!("trace {level} -r {resolver} --radius 0.4 {flags}"), moves.as_bytes());
    let report = json(&format!("judge {level} - --radius 0.4 {flags}"), &trace.stdout);
    let faults = report["faults"].as_array().unwrap().iter();
    let mut kinds = Vec::from_iter(faults.map(|fault| fault["kind"].as_str().unwrap().to_owned()));
    kinds.sort();
    kinds.dedup();
    kinds
}

#[test]
fn a_slider_has_the_three_faults_in_a_side_view_only_and_platformer_has_none() {
    for (level, moves, kind) in [
        ("hillside", "0,0.05,60", "creep"),
        ("brow", "0.08,0.006,60", "hop"),
        ("cliff", "0.08,0.006,60", "climb"),
    ] {
        assert_eq!(faults(level, "sweep", "--side-view", moves), [kind]);
        assert!(faults(level, "sweep", "", moves).is_empty());
        assert!(faults(level, "platformer", "--side-view", moves).is_empty());
    }
    assert!(faults("cliff", "sweep", "--side-view --slope 65", "0.08,0.006,40").is_empty());
}

#[test]
fn a_drop_goes_from_the_moves_to_the_trace_and_on_to_the_judge() -> Result {
    for (moves, drops) in [("0,0.5,3", false), ("dx,dy,drop\n0,0.5\n0,0.5,1\n0,0.5", true)] {
        let csv =
            sidle("trace ledges -r sweep --start 3,5.5 --radius 0.4", moves.as_bytes()).stdout;
        assert_eq!(String::from_utf8_lossy(&csv).contains("drop"), drops);
        let trace = Trace::from_csv(&csv)?;
        assert_eq!(
            Vec::from_iter(trace.rows().iter().map(Row::is_dropping)),
            [false, false, drops, false]
        );
        assert_eq!(trace.rows()[3].position[1] > 6.0, drops);
        assert!(sidle("judge ledges - --radius 0.4", &csv).status.success());
    }
    Ok(())
}

#[test]
fn compare_takes_the_settings_of_a_side_view() {
    let flags = "--side-view --slope 40 --gravity 30 --jump 2 --effort 2000";
    let report = json(
        &format!("compare hills -r sweep,platformer:step=0.25,snap=0.5,corner=0.2 {flags}"),
        b"",
    );
    for (name, value) in [("slope", 40.0), ("gravity", 30.0), ("jump", 2.0)] {
        assert_eq!(report["side_view"][name], value);
    }
    for kind in ["creep", "hop", "climb"] {
        assert!(report["resolvers"][0]["faults"][kind].is_u64());
        assert_eq!(report["resolvers"][1]["faults"][kind], 0);
    }
}

#[test]
fn a_bad_setting_is_named_and_so_is_a_missing_side_view() {
    for (flags, named) in [
        ("--side-view --slope 91", "slope"),
        ("--side-view --gravity nan", "gravity"),
        ("--side-view --jump -1", "jump"),
        ("--side-view -r platformer:step=-1", "step"),
        ("--gravity 9", "--side-view"),
    ] {
        let output = sidle(&format!("compare hills {flags}"), b"");
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(named), "{output:?}");
    }
}

#[test]
fn the_workload_runs_platformer_unasked() {
    let report = json("bench -w platformer --bodies 4 --seconds 1", b"");
    assert!(report["results"].as_array().unwrap().iter().any(|it| it["resolver"] == "platformer"));
}

#[test]
fn a_program_that_has_its_own_platformer_keeps_it() -> Result {
    struct Own;
    impl Resolver for Own {
        fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
            Outcome::clear(request.target())
        }
    }
    let registry = Registry::builtin().with(Entry::new("platformer", "Its own", Own))?;
    assert_eq!(registry.choose("platformer")?.entry().summary(), "Its own");
    assert!(registry.choices().iter().any(|choice| choice.entry().id() == "platformer"));
    Ok(())
}

#[test]
fn the_judge_takes_a_side_view_and_drops() -> Result {
    let ledge =
        Scene::from(Tiles::from_rows(&["..."; 4])?).with_one_way_tiles([[1, 2]], [0.0, -1.0])?;
    assert_eq!(ledge.clone().with_side_view(90.0).err(), Some(GeometryError::BadSlope));
    let (scene, shape) = (ledge.with_side_view(50.0)?, Shape::circle(0.5)?);
    let (start, motion, end) = ([1.5, 1.5], [0.0, 1.0], [1.5, 2.5]);

    assert!(
        Judge::new(shape, start).step(&scene, [0.0, 0.1], [1.6, 1.5]).contains(FaultKind::Creep)
    );
    assert_eq!([FaultKind::Hop, FaultKind::Climb].map(FaultKind::name), ["hop", "climb"]);
    let (mut judge, mut crowd) = (Judge::new(shape, start), CrowdJudge::new([(shape, start)]));
    judge.set_dropping(true);
    crowd.set_dropping(0, true);
    assert!(judge.step(&scene, motion, end).is_empty());
    assert!(crowd.step(&scene, &[motion], &[end]).is_empty());
    let rows = vec![Row::new(0, 0, [0.0; 2], start), Row::new(1, 0, motion, end).with_drop(true)];
    assert!(Trace::from_rows(rows)?.judge(&scene, shape).is_empty());
    Ok(())
}
