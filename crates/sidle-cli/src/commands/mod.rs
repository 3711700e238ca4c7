//! One file for each command, with its `Args` and its `run`.

mod bench;
mod compare;
mod completions;
mod judge;
mod level;
mod list;
mod trace;
pub mod view;

use std::process::ExitCode;

use sidle_lab::Registry;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Walk through a level under several resolvers, side by side (the default)
    View(view::Args),
    /// List the resolvers, scenarios, workloads and built-in levels
    List(list::Args),
    /// Show what was taken as solid in a level, and why
    Level(level::Args),
    /// Move bodies through a level under one resolver, and print each step as CSV
    Trace(trace::Args),
    /// Hunt for each resolver's faults on a level, measure its cost, and say which to pick
    Compare(compare::Args),
    /// Time the resolvers, after checking their answers
    Bench(bench::Args),
    /// Find the faults in a CSV trace of any movement code
    Judge(judge::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, registry: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
        match self {
            Self::View(args) => view::run(args, registry, out),
            Self::List(args) => list::run(args, registry, out),
            Self::Level(args) => level::run(args, registry, out),
            Self::Trace(args) => trace::run(args, registry, out),
            Self::Compare(args) => compare::run(args, registry, out),
            Self::Bench(args) => bench::run(args, registry, out),
            Self::Judge(args) => judge::run(args, out),
            Self::Completions(args) => completions::run(args, registry, out),
        }
    }
}
