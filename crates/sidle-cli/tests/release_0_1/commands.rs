//! The `sidle` command, as a script uses it.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{FAULTS, IDS, ROOM, Result, saved};

/// Runs the words of `line` and then `more` among the saved files. Gives the code and the output.
fn run(line: &str, more: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    command.args(line.split_whitespace()).args(more).current_dir(saved(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[track_caller]
fn report(line: &str, more: &[&str], expected_code: i32) -> Value {
    let (code, out) = run(&format!("{line} --json"), more, "");
    assert_eq!(code, expected_code, "{line}");
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(report["version"], 1);
    report
}

#[track_caller]
fn assert_has(object: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        assert!(object.get(field).is_some(), "no {field} in {object}");
    }
}

#[track_caller]
fn find<'a>(list: &'a Value, field: &str, value: &str) -> &'a Value {
    let found = list.as_array().unwrap().iter().find(|item| item[field] == value);
    found.unwrap_or_else(|| panic!("no {value} in {list}"))
}

#[test]
fn list() {
    let list = report("list", &[], 0);
    for id in IDS {
        assert_has(find(&list["resolvers"], "id", id), "summary colour classic engine settings");
    }
    let nudge = find(&find(&list["resolvers"], "id", "sweep")["settings"], "name", "nudge");
    assert_has(nudge, "summary min max default whole");

    let scenarios = "map-edge sharp-corner corner-leak spawn-in-wall thin-wall pinch dash doorway \
                     slope short-stop seam-slide shiver soft-wall horde funnel streams pile one-point";
    for (section, names, fields) in [
        ("scenarios", scenarios, "watch fault crowd"),
        ("workloads", "walk walk-batch dash shapes crowd", "summary"),
        ("levels", "playground maze rooms arena", "summary"),
    ] {
        for name in names.split_whitespace() {
            assert_has(find(&list[section], "name", name), fields);
        }
    }
}

#[test]
fn level() -> Result {
    let folder = tempfile::tempdir()?;
    let picture = folder.path().join("yard.svg");
    let yard = report("level yard.tmx", &["--svg", &picture.to_string_lossy()], 0);
    assert!(std::fs::read_to_string(picture)?.contains("<svg"));
    assert_eq!(yard["rows"], json!(["######", "#....#", "#....#", "######"]));
    assert_eq!([&yard["origin"], &yard["tile_size"]], [&json!([0.0, 0.0]), &json!([1.0, 1.0])]);
    assert!(yard["shapes"][0].as_array().unwrap().contains(&json!([5.0, 2.0])));
    assert!(yard["rules"].as_array().unwrap().contains(&json!("layer:Collision")));
    assert_has(&yard, "name spawn open left_out");
    assert_has(&yard["taken"][0], "count text rule");

    for (level, rows) in [
        ("room.txt", json!(ROOM)),
        ("grid.map", json!(["##.", "..."])),
        ("numbers.txt --solid value:7 --solid value:2", json!(["####", "#.##", "####"])),
        ("project.ldtk --level Second", json!(["..#"])),
    ] {
        assert_eq!(report(&format!("level {level}"), &[], 0)["rows"], rows);
    }
    assert_eq!(report("level maze --open", &[], 0)["open"], true);
    Ok(())
}

#[test]
fn trace() -> Result {
    let tuned = ["sweep:nudge=0.3,reach=2", "centroid-raster:resolution=8,softness=1"];
    for id in IDS.iter().chain(&tuned) {
        let line = format!("trace room.txt -r {id} --start 5.5,2.5 --radius 0.4");
        let (code, csv) = run(&line, &[], "0.03,0,99\n0.03,0\n");
        assert!(code == 0 && csv.starts_with("step,body,dx,dy,x,y,status"), "{id}");
        let last: Vec<_> = csv.lines().last().ok_or("no rows")?.split(',').collect();
        assert_eq!(last[..4], ["100", "0", "0.03", "0"]);
        assert!((6.0..7.1).contains(&last[4].parse::<f64>()?), "{id}: {last:?}");
    }
    let line = "trace room.txt --open -r sweep --start -20,-5 --start -20,-9 --moves moves.csv";
    for shape in ["--size 0.6,1", "--size 0.6,1 --radius 0.3"] {
        let (code, csv) = run(&format!("{line} {shape}"), &[], "");
        let trace = sidle_judge::Trace::from_csv(csv.as_bytes())?;
        let last = trace.rows().last().ok_or("no rows")?;
        assert_eq!((code, last.step, last.body, last.position), (0, 16, 1, [-15.0, -10.5]));
    }
    Ok(())
}

#[test]
fn judge() {
    for trace in ["trace.csv", "viewer.csv", "late_start.csv"] {
        let sound = report(&format!("judge room.txt {trace} --radius 0.4"), &[], 0);
        assert_eq!(sound["faults"], json!([]));
    }
    let line = "judge room.txt pixels.csv --size 0.8,0.8 --pixels 16 --rounding 1";
    let leaky = report(line, &[], 1);
    let fault = find(&leaky["faults"], "kind", "tunnel");
    assert_eq!(
        json!([fault["body"], fault["step"], fault["x"], fault["y"]]),
        json!([0, 1, 5.5, 3.5])
    );
    assert!(fault["amount"].as_f64() > Some(0.0));

    let piped = std::fs::read_to_string(saved("trace.csv")).unwrap();
    assert_eq!(run("judge room.txt - --radius 0.4", &[], &piped).0, 0);
}

#[test]
fn compare() -> Result {
    let folder = tempfile::tempdir()?;
    let page = folder.path().join("report.html");
    let line = "compare room.txt -r tile-point,sweep --radius 0.4 --speed 8 --fps 30 --bodies 4 \
                --seed 7 --effort 1000";
    let report = report(line, &["--html", &page.to_string_lossy()], 0);
    assert!(std::fs::read_to_string(page)?.contains("<svg"));
    assert_eq!([&report["recommended"], &report["recommended_classic"]], ["sweep", "tile-point"]);
    assert_has(&report, "reason classic_reason");

    let [leaky, sound] = ["tile-point", "sweep"].map(|id| find(&report["resolvers"], "id", id));
    assert!(sound["ns_per_step"].is_number());
    assert!(
        leaky["safe_speed"].as_f64().ok_or("null")? < sound["safe_speed"].as_f64().ok_or("null")?
    );
    assert!(
        FAULTS.iter().all(|&kind| sound["faults"][kind] == 0 && leaky["faults"][kind].is_u64())
    );
    assert_has(leaky, "moves unsafe_speed leak_free_speed leak_speed frame_rate_shift crowd");
    assert_has(&leaky["cases"][0], "kind replay replay_headless replay_words");
    Ok(())
}

#[test]
fn bench() {
    let line = "bench arena -w walk,crowd -r sweep --bodies 16 --threads 2 --seconds 600";
    let report = report(line, &[], 0);
    assert_has(&report, "unsupported contrasts");
    for workload in ["walk", "crowd"] {
        let result = find(&report["results"], "workload", workload);
        let asked = json!([result["resolver"], result["bodies"], result["threads"]]);
        assert_eq!(asked, json!(["sweep", 16, 2]));
        assert!(result["ns_per_body_step"].is_number());
        assert_has(result, "workload_bodies versus_engine covered penetration overlap hash");
    }
}

/// `--help` ends a run once the flags before it have been read.
#[test]
fn flags_that_need_a_window_or_a_long_time_are_known() {
    for line in [
        "",
        "room.txt -r sweep,tile-edge --radius 0.4 --bodies 9 --screenshot a.png --frames 3",
        "view --scenario doorway --size 0.5,1 --fps 30 --step 2 --window 640,480",
        "view yard.tmx --solid shapes --level First --open --replay viewer.csv",
        "view --start -1,2 --move -0.1,0,5 --animation a.gif --frames 3",
        "bench --contrasts",
    ] {
        assert_eq!(run(line, &["--help"], "").0, 0, "{line}");
    }
    assert_eq!(run("view --no-such-flag", &["--help"], "").0, 2);
}

#[test]
fn completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (code, script) = run("completions", &[shell], "");
        assert!(code == 0 && script.contains("compare"), "{shell}");
    }
}

#[test]
fn bad_input_exits_with_2_and_no_results() {
    for line in [
        "view -r nobody",
        "level missing.tmx",
        "trace room.txt -r sweep --radius -1",
        "judge room.txt room.txt --radius 0.4",
        "compare room.txt --fps 0",
        "bench -w nothing",
    ] {
        assert_eq!(run(line, &[], ""), (2, String::new()), "{line}");
    }
}
