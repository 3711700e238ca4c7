//! `sidle view`

use std::path::PathBuf;
use std::process::ExitCode;

use sidle_lab::Registry;

use crate::args::{LevelOptions, ResolverArgs, ShapeArgs, parse_bodies};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level
    level: Option<PathBuf>,
    #[command(flatten)]
    level_options: LevelOptions,
    #[command(flatten)]
    resolvers: ResolverArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    /// The number of bodies
    #[arg(long, value_name = "N", value_parser = parse_bodies)]
    bodies: Option<usize>,
}

#[cfg(feature = "viewer")]
pub fn run(args: Args, registry: &Registry, _: &mut Output) -> anyhow::Result<ExitCode> {
    args.level_options.load_if_given(args.level.as_deref())?;
    args.resolvers.choices(registry)?;
    args.shape.shape()?;
    anyhow::bail!("the viewer cannot be opened from the command line yet")
}

#[cfg(not(feature = "viewer"))]
pub fn run(_: Args, _: &Registry, _: &mut Output) -> anyhow::Result<ExitCode> {
    anyhow::bail!(
        "this sidle was built without the viewer. Build it again with `--features viewer`, or see \
         `sidle --help` for the commands that need no window"
    )
}
