use std::fs;

#[cfg(unix)]
use serde_json::Value;

use crate::{command, run, sidle};

/// With more than two values, it loads only if `--solid` is given.
const GRID: &str = "7 7 7 7 7 7 7\n7 1 1 1 2 1 7\n7 1 1 7 1 1 7\n7 1 1 1 1 1 7\n7 7 7 7 7 7 7\n";

#[test]
fn json_has_the_promised_fields() {
    let report = sidle("compare arena -r tile-point,sweep --effort 2000 --json", "").json();
    assert_eq!((&report["version"], &report["recommended"]), (&1.into(), &"sweep".into()));
    let [leaky, sound] = [0, 1].map(|index| &report["resolvers"][index]);
    assert_eq!((&leaky["id"], &sound["faults"]["tunnel"]), (&"tile-point".into(), &0.into()));
    assert!(
        leaky["ns_per_step"].as_f64() > Some(0.0) && leaky["faults"]["snag"].as_u64() > Some(0)
    );
    assert!(leaky["safe_speed"].as_f64() < sound["safe_speed"].as_f64());
}

#[test]
fn the_text_fits_100_columns_whatever_the_ids() {
    let ids = "extract-slide,centroid-raster:resolution=8,softness=1.25,sweep";
    let text =
        sidle(&format!("compare playground -r {ids} --effort 2000 --bodies 20"), "").success();
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    assert!(text.contains("Recommended: sweep") && text.contains("In a crowd"), "{text}");
}

#[cfg(unix)]
#[test]
fn every_replay_reproduces_its_fault_in_a_shell() {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let name = "-it's $(a) level; é.txt";
    fs::write(folder.path().join(name), GRID).unwrap();
    let flags = "compare -r tile-point,centroid-raster:resolution=8 --size 0.7,0.9 --radius 0.1 \
                 --solid value:7 --open --fps 30 --effort 1500 --json --";
    let report =
        run(command(flags.split_whitespace().chain([name])).current_dir(&folder), "").json();

    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_sidle")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let shell = |line: String| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &line]).env("PATH", &path).current_dir(&folder);
        run(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
    };
    let list = |value: &Value| value.as_array().unwrap().clone();
    let cases: Vec<_> =
        list(&report["resolvers"]).iter().flat_map(|one| list(&one["cases"])).collect();
    assert!(cases.len() > 10);
    for case in cases {
        let judged = shell(format!("{} --json", case["replay_headless"].as_str().unwrap()));
        assert_eq!(judged.code, 1, "{case}: {judged:?}");
        let faults = list(&serde_json::from_str::<Value>(&judged.out).unwrap()["faults"]);
        let is_it = |fault: &Value| fault["kind"] == case["kind"] && fault["step"] == case["step"];
        assert!(faults.iter().any(is_it), "{case}: {faults:?}");

        let words = shell(format!("printf '%s\\n' {}", case["replay"].as_str().unwrap())).success();
        assert_eq!(words.lines().collect::<Value>(), case["replay_words"]);
    }
}

#[test]
fn the_page_is_written_but_never_over_the_level() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.txt"), GRID).unwrap();
    let write = |page: &str| {
        let line =
            format!("compare level.txt --solid value:7 -r tile-point --effort 500 --html {page}");
        run(command(line.split_whitespace()).current_dir(&folder), "")
    };
    write("./level.txt").refuses("would overwrite");
    write("missing/page.html").refuses("no folder");
    write("page.html").success();
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.starts_with("<!doctype html>") && page.contains("<svg"));
    assert_eq!(fs::read_to_string(folder.path().join("level.txt")).unwrap(), GRID);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    sidle("compare arena --speed -3", "").refuses("step's length");
    sidle("compare arena --fps 0", "").refuses("steps a second");
    sidle("compare arena --radius 100", "").refuses("no free place");
    sidle("compare arena -r swep", "").refuses("sweep");
    sidle("compare --open", "").refuses("LEVEL");
}
