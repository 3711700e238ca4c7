//! `sidle view`

use std::path::PathBuf;
use std::process::ExitCode;

use sidle::Vec2;
use sidle_lab::Registry;

use crate::args::{
    GravityArgs, LevelOptions, ResolverArgs, ShapeArgs, parse_bodies, parse_pair, parse_start,
};
use crate::output::Output;
use crate::program::ProgramArgs;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("script").args(["scenario", "replay", "moves"]))]
#[command(group = clap::ArgGroup::new("picture").args(["screenshot", "animation"]).multiple(true))]
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
pub struct Args {
    /// A level file, or the name of a built-in level [default: playground]
    level: Option<PathBuf>,
    #[command(flatten)]
    level_options: LevelOptions,
    #[command(flatten)]
    resolvers: ResolverArgs,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    gravity: GravityArgs,
    /// Make a crowd of N bodies, the player included
    #[arg(long, value_name = "N", value_parser = parse_bodies, conflicts_with_all = ["replay", "moves"])]
    bodies: Option<usize>,
    /// In a crowd, have a body wait for the one ahead and step aside from one that it meets head-on
    #[arg(long)]
    right_of_way: bool,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t = 60.0)]
    fps: f64,
    /// The body's speed on the keys, in tiles a second
    #[arg(long, value_name = "V", default_value_t = 2.0)]
    speed: f32,
    /// Play a scenario, on its own level (see `sidle list`)
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// Replay a trace, beside what the resolvers make of the same motions
    #[arg(long, value_name = "TRACE.csv")]
    replay: Option<PathBuf>,
    /// The trace is in pixels, this many to a tile's width. The shape stays in tiles
    #[arg(long, value_name = "N", value_parser = super::judge::parse_positive, requires = "replay")]
    pixels: Option<f64>,
    /// Where the body's centre starts, in tiles. With --move, repeat it for a crowd [default: the
    /// level's spawn]
    #[arg(long, value_name = "X,Y", value_parser = parse_start, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["scenario", "replay"])]
    start: Vec<Vec2>,
    /// Play this motion for COUNT steps, or for one. A fourth number, 1, drops through one-way
    /// edges. Can be repeated
    #[arg(long = "move", value_name = "DX,DY,COUNT", value_parser = parse_move)]
    #[arg(allow_hyphen_values = true)]
    moves: Vec<(Vec2, u64, bool)>,
    /// Open the scenario, trace or moves paused at this step
    #[arg(long, value_name = "N", requires = "script")]
    step: Option<u64>,
    /// The window's size, in pixels
    #[arg(long, value_name = "W,H", value_parser = parse_window)]
    window: Option<[u32; 2]>,
    /// Save a picture of the window, and close it
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Save an animation of the window, and close it
    #[arg(long, value_name = "FILE.gif", requires = "frames")]
    animation: Option<PathBuf>,
    /// Sixtieths of a second to play before the screenshot, or in the animation [default: 1]
    #[arg(long, value_name = "N", requires = "picture")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=36_000))]
    frames: Option<u32>,
    /// Print what is on show as lines of JSON, for the window tests
    #[arg(long, hide = true)]
    status_lines: bool,
}

#[cfg(feature = "viewer")]
pub fn run(args: Args, registry: &Registry, _: &mut Output) -> anyhow::Result<ExitCode> {
    use anyhow::ensure;
    use sidle_viewer::{Leg, Viewer};

    /// Applies a builder's method if there is a value for it.
    fn with<T>(viewer: Viewer, value: Option<T>, set: impl FnOnce(Viewer, T) -> Viewer) -> Viewer {
        match value {
            Some(value) => set(viewer, value),
            None => viewer,
        }
    }

    for (path, extension) in [(&args.screenshot, "png"), (&args.animation, "gif")] {
        let Some(path) = path else { continue };
        // Which also keeps a slip of the hand from writing a picture over a level.
        let is_apt = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        ensure!(is_apt, "{} should end in .{extension}", path.display());
    }
    ensure!(args.start.len() < 2 || !args.moves.is_empty(), "several --start need a --move");

    let options = args.level_options.load_options();
    let (level, refusal) = match args.level_options.load_if_given(args.level.as_deref()) {
        Ok(level) => (level, None),
        // The chooser reads the file again, which a pipe does not allow.
        Err(error) => match (error.downcast::<sidle_levels::Error>()?, args.level) {
            (refusal, Some(path)) if refusal.menu().is_some() && path.is_file() => {
                (None, Some((path, refusal)))
            }
            (refusal, _) => return Err(refusal.into()),
        },
    };
    let level = level.or_else(|| refusal.is_none().then(sidle_levels::Level::default));
    let registry = &args.program.register(registry, level.as_ref())?;
    args.program.try_starting()?;
    let mut viewer = Viewer::new(registry.clone()).with_fps(args.fps).with_speed(args.speed);
    viewer = with(viewer, args.program.choices(registry, &args.resolvers)?, Viewer::with_resolvers);
    viewer = with(viewer, args.shape.shape()?, Viewer::with_shape);
    viewer = with(viewer, args.gravity.view()?, Viewer::with_side_view);
    let scenario = args.scenario.as_deref().map(sidle_lab::Scenario::named).transpose()?;
    viewer = with(viewer, scenario, Viewer::with_scenario);
    let trace = args.replay.map(sidle_judge::Trace::load).transpose()?;
    viewer = with(viewer, trace, |viewer, trace| {
        viewer.with_replay_in_pixels(&trace, args.pixels.unwrap_or(1.0))
    });

    viewer = with(viewer, level, |viewer, level| viewer.with_level(level, options.clone()));
    viewer = with(viewer, refusal, |viewer, (path, refusal)| {
        viewer.with_refused_level(path, options, refusal)
    });
    viewer = with(viewer, args.start.first().copied(), Viewer::with_start);
    if !args.moves.is_empty() {
        let leg = |&(motion, steps, is_dropping)| Leg { motion, steps, is_dropping };
        viewer = viewer.with_moves(&args.start, &args.moves.iter().map(leg).collect::<Vec<_>>());
    }

    let frames = args.frames.unwrap_or(1);
    viewer = with(viewer, args.bodies, Viewer::with_bodies);
    viewer = viewer.with_right_of_way(args.right_of_way);
    viewer = with(viewer, args.step, Viewer::with_step);
    viewer = with(viewer, args.window, Viewer::with_window_size);
    viewer = with(viewer, args.screenshot, |viewer, path| viewer.with_screenshot(path, frames));
    viewer = with(viewer, args.animation, |viewer, path| viewer.with_animation(path, frames));
    if args.status_lines {
        viewer = viewer.with_status_lines();
    }
    viewer.run()?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "viewer"))]
pub fn run(_: Args, _: &Registry, _: &mut Output) -> anyhow::Result<ExitCode> {
    anyhow::bail!(
        "this sidle was built without the viewer. Build it again with `--features viewer`, or see \
         `sidle --help` for the commands that need no window"
    )
}

fn parse_move(text: &str) -> Result<(Vec2, u64, bool), String> {
    let leg = || {
        let cells: Vec<_> = text.split(',').map(str::trim).collect();
        let (motion, rest) = cells.split_at_checked(2)?;
        let (steps, is_dropping) = match *rest {
            [] => (1, false),
            [steps] | [steps, "0"] => (steps.parse().ok()?, false),
            [steps, "1"] => (steps.parse().ok()?, true),
            _ => return None,
        };
        Some((parse_pair(&motion.join(",")).ok()?, steps, is_dropping))
    };
    leg().ok_or_else(|| "expected a motion and a whole number of steps, such as 0.05,0,30".into())
}

fn parse_window(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok();
    (text.split_once([',', 'x']).and_then(|(width, height)| Some([side(width)?, side(height)?])))
        .ok_or_else(|| "expected a width and a height in pixels, such as 1280,720".into())
}
