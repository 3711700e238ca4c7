//! `--program`, with shell scripts for programs.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Run, command, run, sidle};

/// Answers each move with its start.
const STATUE: &str = r#"read -r level; while IFS=, read -r x y rest; do echo "$x,$y"; done"#;
const TRACE: &str = "trace maze --radius 0.4 --start 1.5,1.5";

fn with_script(line: &str, script: &str) -> Command {
    command(line.split_whitespace().chain(["--program", &format!("sh -c '{script}'")]))
}

#[track_caller]
fn assert_fails(run: Run, causes: &[&str]) {
    assert!(run.code == 2 && causes.iter().all(|cause| run.err.contains(cause)), "{run:?}");
}

#[test]
fn a_program_that_misbehaves_is_an_error_with_the_move_and_its_standard_error() {
    for (script, cause) in [
        ("echo broken >&2; exit 3", "exit status: 3"),
        ("read a; read b; echo broken >&2; echo hello; cat >/dev/null", "\"hello\""),
        ("read a; read b; echo broken >&2; echo 1,2,3; cat >/dev/null", "\"1,2,3\""),
        ("echo broken >&2; exec >&-; sleep 60", "closed its standard output"),
        ("echo broken >&2; sleep 60", "silent for 5 s"),
    ] {
        let failed = run(&mut with_script(TRACE, script), "0.25,0,2");
        assert_fails(failed, &[cause, "1.5,1.5,0.25,0", "\nbroken"]);
    }
    assert_fails(run(&mut with_script("compare", "exit 3"), ""), &["on the move", "status: 3"]);
}

#[test]
fn endless_output_is_an_error_and_endless_standard_error_is_none() {
    assert_fails(run(&mut with_script(TRACE, "cat /dev/zero"), "0,0"), &["on the move"]);
    let chatty = format!("head -c 1000000 /dev/zero >&2; {STATUE}");
    assert!(run(&mut with_script(TRACE, &chatty), "1,0").success().ends_with("1.5,blocked\n"));
}

#[test]
fn a_bad_command_is_refused_before_any_result() {
    for line in [
        TRACE,
        "compare maze",
        #[cfg(feature = "viewer")]
        "view",
    ] {
        for (program, cause) in
            [("no-such-program", "cannot start the program"), ("a 'b", "quote"), (" ", "needs")]
        {
            run(command(line.split_whitespace()).args(["--program", program]), "").refuses(cause);
        }
    }
    sidle(&format!("{TRACE} -r sweep --program cat"), "").refuses("one resolver");
    sidle(&format!("{TRACE} -r program"), "").refuses("--program");
}

#[test]
fn a_position_that_is_not_finite_is_for_the_judge() {
    let lost = "read -r level; while read -r move; do echo nan,0; done";
    let trace = run(&mut with_script(TRACE, lost), "0.1,0,2").success();
    assert!(sidle("judge maze - --radius 0.4", &trace).out.contains("invalid"));
}

#[test]
fn a_replay_runs_the_same_command() {
    let script = format!("# $(a) \"b\" \\ ; é\n\t{STATUE}");
    let report = run(&mut with_script("compare maze -r program --effort 100 --json", &script), "");
    let case = &report.json()["resolvers"][0]["cases"][0];
    let programs = Path::new(env!("CARGO_BIN_EXE_sidle")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", case["replay_headless"].as_str().unwrap()]).env("PATH", path);
    let judged = shell.output().unwrap();
    let verdict = String::from_utf8_lossy(&judged.stdout);
    assert!(verdict.contains(case["kind"].as_str().unwrap()), "{judged:?}");
    assert_eq!(judged.status.code(), Some(1));
}

#[test]
fn what_a_program_started_ends_when_sidle_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The sleeper holds the pipe open, so a reader sees its end only when the sleeper is gone.
    let mut sidle = with_script(TRACE, "sleep 600 > pipe & wait");
    let mut sidle = sidle.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = fs::File::open(pipe).unwrap();
    sidle.kill().unwrap();
    sidle.wait().unwrap();

    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::copy(&mut pipe, &mut std::io::sink()).is_ok()));
    assert_eq!(ended.recv_timeout(Duration::from_secs(120)), Ok(true));
}
