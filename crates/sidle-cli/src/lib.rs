//! The `sidle` command as a library, so that a resolver of your own gets all of it: the viewer,
//! `compare`, `trace` and the benchmarks.
//!
//! ```no_run
//! use sidle_cli::{Entry, Registry};
//! # use sidle::Sweep as Mine;
//!
//! fn main() -> Result<std::process::ExitCode, sidle_cli::Error> {
//!     let mine = Entry::new("mine", "What it does, in a line", Mine::default());
//!     Ok(sidle_cli::run(Registry::builtin().with(mine)?))
//! }
//! ```

mod args;
mod commands;
mod level_json;
mod output;
mod program;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Subcommand};
pub use sidle_lab::{Choice, Colour, Entry, Error, Registry, Setting};

use args::LevelOptions;
use commands::Command;
use output::Output;

/// The exit code for bad input, or no way to run. clap uses it too.
const CANNOT_RUN: u8 = 2;

/// View, judge and compare ways of moving a 2D character through a level.
///
/// With no command, it opens the viewer.
#[derive(clap::Parser)]
#[command(name = "sidle", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: commands::view::Args,
}

/// Runs the command that the process's arguments name, with these resolvers.
///
/// The code is 0 for success, 1 if `judge` found a fault, and 2 for bad input or no way to run.
pub fn run(registry: Registry) -> ExitCode {
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) => {
            // If the message cannot be written, there is nowhere left to say so.
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { CANNOT_RUN } else { 0 });
        }
    };
    let mut out = Output::new();
    let result = cli.command.unwrap_or(Command::View(cli.view)).run(&registry, &mut out);
    let flushed = out.flush();
    result.and_then(|code| Ok(flushed.map(|()| code)?)).unwrap_or_else(|error| {
        output::say("error", format_args!("{error:#}"));
        ExitCode::from(CANNOT_RUN)
    })
}

fn parse() -> Result<Cli, clap::Error> {
    let found = grammar().try_get_matches()?;
    // With no command, a mistyped or misplaced one lands in the viewer's LEVEL.
    if let Ok(Some(level)) = found.try_get_one::<PathBuf>("level")
        && let Some(word) = level.to_str().filter(|word| word.chars().all(char::is_alphabetic))
        && let Some(command) = command_like(word)
        && !level.is_file()
        && LevelOptions::default().load(level).is_err()
    {
        let cause = format!("there is no level {word:?}; did you mean `sidle {command} ...`?\n");
        return Err(clap::Error::raw(ErrorKind::InvalidSubcommand, cause));
    }
    Cli::from_arg_matches(&found)
}

/// The command that clap would suggest for this word.
fn command_like(word: &str) -> Option<String> {
    if Command::has_subcommand(word) {
        return Some(word.into());
    }
    let commands = Command::augment_subcommands(clap::Command::new("sidle"));
    match commands
        .try_get_matches_from(["sidle", word])
        .err()?
        .get(ContextKind::SuggestedSubcommand)?
    {
        // The likeliest comes last.
        ContextValue::Strings(names) => names.last().cloned(),
        _ => None,
    }
}

fn grammar() -> clap::Command {
    // So that `--radius -1` is refused for its value, and not as an unknown flag.
    let take_negatives = |command: clap::Command| {
        command.mut_args(|arg| {
            let takes_value = arg.get_action().takes_values();
            arg.allow_negative_numbers(takes_value)
        })
    };
    take_negatives(Cli::command()).mut_subcommands(take_negatives)
}
