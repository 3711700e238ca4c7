//! What all the commands share, and the two that only list things.

use std::io::{BufRead, BufReader, Write};

use crate::{command, sidle};

#[test]
fn list_names_everything_within_100_columns() {
    let (text, json) = (sidle("list", "").success(), sidle("list --json", "").json());
    assert_eq!(json["version"], 1);
    assert_eq!(json["resolvers"][0]["id"], "clamp-circle");
    let sections =
        [("resolvers", "id"), ("scenarios", "name"), ("workloads", "name"), ("levels", "name")];
    for (section, key) in sections {
        let items = json[section].as_array().unwrap();
        assert!(items.len() >= 4, "{section}");
        for name in items.iter().map(|item| item[key].as_str().unwrap()) {
            assert!(text.contains(&format!("\n  {name} ")), "{name}");
        }
    }
    assert_eq!(text.lines().find(|line| line.chars().count() > 100), None);
}

#[test]
fn help_and_completions_cover_the_commands() {
    let help = sidle("--help", "").success();
    assert!(help.starts_with("View, judge and compare"), "{help}");
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = sidle(&format!("completions {shell}"), "").success();
        assert!(script.contains("trace") && script.contains("radius"), "{shell}");
    }
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_level_in_silence() {
    sidle("bnech", "").refuses("sidle bench");
    sidle("--radius 0.4 trace", "").refuses("sidle trace");
}

#[cfg(not(feature = "viewer"))]
#[test]
fn a_build_without_the_viewer_says_so() {
    for line in ["", "view", "maze -r sweep"] {
        sidle(line, "").refuses("without the viewer");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_trace_quietly() {
    let mut child = command("trace maze -r sweep --radius 0.4".split(' ')).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"0.1,0,1000000000000\n").unwrap();
    let header = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(header, "step,body,dx,dy,x,y,status");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn an_error_cannot_drive_the_terminal() {
    let run = sidle("trace maze -r sweep --radius 0.4 --moves no\u{1b}[2Jfile", "");
    assert!(!run.err.contains('\u{1b}'));
    run.refuses("[2Jfile");
}
