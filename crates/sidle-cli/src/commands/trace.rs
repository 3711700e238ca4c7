//! `sidle trace`

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sidle::{Body, Vec2};
use sidle_judge::{Moves, TraceWriter};
use sidle_lab::{Registry, Runner};

use crate::args::{LevelOptions, ResolverArgs, ShapeArgs, SideViewArgs, parse_start};
use crate::output::{Output, say, warn};
use crate::program::{self, ProgramArgs};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level
    level: PathBuf,
    #[command(flatten)]
    level_options: LevelOptions,
    /// The resolver, with any settings, as in sweep:nudge=0.3 (see `sidle list`)
    #[arg(
        short,
        long,
        alias = "resolvers",
        value_name = "ID",
        required_unless_present = "program"
    )]
    resolver: Option<String>,
    #[command(flatten)]
    program: ProgramArgs,
    /// Where a body's centre starts, in tiles. Repeat it for a crowd [default: the level's spawn]
    #[arg(long, value_name = "X,Y", value_parser = parse_start, allow_hyphen_values = true)]
    start: Vec<Vec2>,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    side: SideViewArgs,
    /// In a crowd, have a body wait for the one ahead and step aside from one that it meets head-on
    #[arg(long)]
    right_of_way: bool,
    /// Lines of dx,dy or dx,dy,count or dx,dy,count,drop [default: standard input]
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
}

pub fn run(args: Args, registry: &Registry, out: &mut Output) -> anyhow::Result<ExitCode> {
    let level = args.level_options.load(&args.level)?;
    let registry = &args.program.register(registry, Some(&level))?;
    let named =
        ResolverArgs { resolvers: vec![args.resolver.unwrap_or_else(|| program::ID.into())] };
    let choices = args.program.choices(registry, &named)?.unwrap_or_default();
    ensure!(choices.len() == 1, "a trace has one resolver, and {} were given", choices.len());
    let choice = choices[0].clone().in_view(args.side.view()?);
    let shape = args.shape.required()?;
    let starts = if args.start.is_empty() { vec![level.spawn()] } else { args.start };
    let bodies = starts.iter().map(|&start| Body::new(start, shape)).collect();
    let mut runner =
        Runner::new(&choice, level.world(), bodies)?.with_right_of_way(args.right_of_way);
    // Read whole, so that a bad line leaves no half of a trace for the next command to trust.
    let moves = read_moves(args.moves.as_deref())?;
    if moves.motions().next().is_none() {
        warn("there are no moves, so the trace holds only the start");
    }

    let mut trace = TraceWriter::with_drops(out, moves.has_drops())?;
    for (body, start) in starts.iter().enumerate() {
        trace.row(0, body, [0.0; 2], start.to_array(), "start")?;
    }
    let mut motions = vec![Vec2::ZERO; starts.len()];
    for (step, (motion, is_dropping)) in
        (1..).zip(moves.steps()).take_while(|_| !Output::is_closed())
    {
        // A number too large for an `f32` becomes infinite, and the move is rejected.
        let motion = motion.map(|value| value as f32);
        motions.fill(motion.into());
        runner.set_dropping(is_dropping);
        trace.set_dropping(is_dropping);
        runner.step(level.world(), &motions)?;
        for (index, (body, status)) in runner.bodies().iter().zip(runner.statuses()).enumerate() {
            trace.row(step, index, motion, body.position.to_array(), status)?;
        }
    }
    trace.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn read_moves(path: Option<&Path>) -> anyhow::Result<Moves> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            say("note", "type lines of dx,dy or dx,dy,count, then end the input");
        }
        return Moves::from_reader(io::stdin()).context("standard input");
    };
    let read = || anyhow::Ok(Moves::from_reader(File::open(path)?)?);
    read().with_context(|| path.display().to_string())
}
