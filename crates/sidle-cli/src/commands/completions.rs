//! `sidle completions`

use std::io::Write;
use std::process::ExitCode;

use sidle_lab::Registry;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

pub fn run(args: Args, _: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::grammar(), "sidle", &mut script);
    out.write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
