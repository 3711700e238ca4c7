//! The `sidle` binary, run as a user would run it.

mod bench;
mod compare;
mod frame;
mod judge;
mod level;
#[cfg(unix)]
mod program;
mod trace;
#[cfg(feature = "viewer")]
mod view;

use std::io::Write;
use std::process::{Command, Stdio};

/// What a run printed, and its exit code.
#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

/// The binary, with all three streams piped.
fn command<'a>(args: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs a command with this on its standard input.
fn run(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments exits without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs `sidle` with the words of `line` as its arguments.
fn sidle(line: &str, input: &str) -> Run {
    run(&mut command(line.split_whitespace()), input)
}

impl Run {
    /// Standard output, of a run that succeeded.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Asserts exit 2, with no results and a message that names the cause.
    #[track_caller]
    fn refuses(self, cause: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}
