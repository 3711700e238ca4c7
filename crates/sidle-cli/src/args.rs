//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sidle::limits::{MAX_BODIES, MAX_COORDINATE};
use sidle::{Shape, Vec2};
use sidle_lab::{Choice, Registry, Scenario, SideView};
use sidle_levels::{Builtin, Level, LoadOptions, SolidRule};

use crate::output::warn;

/// How to read LEVEL. Each command declares that argument itself, since some can do without it.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct LevelOptions {
    /// What is solid, in place of the guess: layer:GLOB, property:NAME, property:NAME=VALUE,
    /// objects:NAME, tiles:NAME, shapes, value:N,M, value:LAYER=N,M or none. Can be repeated
    #[arg(long, value_name = "RULE")]
    pub solid: Vec<SolidRule>,
    /// What is a one-way platform, in place of the guess, by the rules of --solid. Can be repeated
    #[arg(long, value_name = "RULE")]
    pub one_way: Vec<SolidRule>,
    /// What is a trigger and does not block, by the rules of --solid. Can be repeated
    #[arg(long, value_name = "RULE")]
    pub trigger: Vec<SolidRule>,
    /// The .tiled-project with a map's class defaults, or the .ldtk of an .ldtkl [default: the nearest]
    #[arg(long, value_name = "FILE")]
    pub project: Option<PathBuf>,
    /// Which level of an LDtk project [default: the first]
    #[arg(long = "level", value_name = "NAME")]
    pub level_name: Option<String>,
    /// Make the outside of the map floor, not wall
    #[arg(long)]
    pub open: bool,
}

impl LevelOptions {
    pub fn load_options(&self) -> LoadOptions {
        let options = LoadOptions::default()
            .with_solid(self.solid.clone())
            .with_one_way(self.one_way.clone())
            .with_trigger(self.trigger.clone())
            .with_open(self.open);
        let options = self.project.iter().fold(options, LoadOptions::with_project);
        self.level_name.iter().fold(options, LoadOptions::with_level)
    }

    /// Reads a file or, if there is none of that name, a built-in level or a scenario's level,
    /// and prints its warnings.
    pub fn load(&self, level: &Path) -> anyhow::Result<Level> {
        let is_builtin = |name| Builtin::all().iter().any(|builtin| builtin.name() == name);
        let name = level.to_str().filter(|&name| !level.is_file() && !is_builtin(name));
        let Some(scenario) = name.and_then(|name| Scenario::named(name).ok()) else {
            let level = Level::find(level, &self.load_options())?;
            for warning in level.report().warnings() {
                warn(format_args!("{}: {warning}", sidle_text::escape::terminal(level.name())));
            }
            return Ok(level);
        };
        if let Some((flag, _)) = self.load_options().with_open(false).flags().first() {
            bail!("{flag} is for level files, and {} is a scenario", scenario.name());
        }
        let stage = scenario.stage(None, None)?;
        let level = Level::new(scenario.name(), stage.world.with_open(self.open));
        Ok(level.with_spawn(stage.bodies[0].position))
    }

    /// [`load`](Self::load), for a command that can do without LEVEL.
    pub fn load_if_given(&self, level: Option<&Path>) -> anyhow::Result<Option<Level>> {
        if let (None, Some((flag, _))) = (level, self.load_options().flags().first()) {
            bail!("{flag} says how to read LEVEL, and none was given");
        }
        level.map(|level| self.load(level)).transpose()
    }
}

/// SHAPE: the body's outline.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct ShapeArgs {
    /// A circle of this radius, in tiles; with --size, the radius of the box's corners
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    pub radius: Option<f32>,
    /// A box of this width and height, in tiles
    #[arg(long, value_name = "W,H", value_parser = parse_pair, allow_hyphen_values = true)]
    pub size: Option<Vec2>,
}

impl ShapeArgs {
    /// The shape, if one was given.
    pub fn shape(&self) -> anyhow::Result<Option<Shape>> {
        let shape = match (self.size, self.radius) {
            (None, None) => return Ok(None),
            (None, Some(radius)) => Shape::circle(radius)?,
            (Some(size), radius) => Shape::rounded(size, radius.unwrap_or(0.0))?,
        };
        // The core can move a point, but the judge measures faults against the body's size.
        ensure!(shape.size().min_element() > 0.0, "a body's radius or size must be above 0");
        Ok(Some(shape))
    }

    /// The shape, for a command that has no default.
    pub fn required(&self) -> anyhow::Result<Shape> {
        self.shape()?
            .context("give the body's shape: --radius R for a circle, --size W,H for a box")
    }
}

/// The flags of a side view, for a command that is given its motions.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct SideViewArgs {
    /// See the level from the side, with up as -y
    #[arg(long)]
    pub side_view: bool,
    /// The steepest ground that can be walked, for the judge, the engines and platformer [default: 50]
    #[arg(long, value_name = "DEGREES", requires = "side_view", allow_hyphen_values = true)]
    slope: Option<f64>,
}

impl SideViewArgs {
    /// The side view, if one was asked for.
    pub fn view(&self) -> anyhow::Result<Option<SideView>> {
        GravityArgs { side: *self, gravity: None, jump: None }.view()
    }
}

/// The flags of a side view, for a command that makes its motions from keys.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct GravityArgs {
    #[command(flatten)]
    pub side: SideViewArgs,
    /// Gravity, in tiles a second each second [default: 40]
    #[arg(long, value_name = "G", requires = "side_view", allow_hyphen_values = true)]
    gravity: Option<f64>,
    /// The height of a jump, in tiles [default: 3]
    #[arg(long, value_name = "HEIGHT", requires = "side_view", allow_hyphen_values = true)]
    jump: Option<f64>,
}

impl GravityArgs {
    /// The side view, if one was asked for.
    pub fn view(&self) -> anyhow::Result<Option<SideView>> {
        let view = SideView::new(
            self.side.slope.unwrap_or(SideView::SLOPE),
            self.gravity.unwrap_or(SideView::GRAVITY),
            self.jump.unwrap_or(SideView::JUMP),
        )?;
        Ok(self.side.side_view.then_some(view))
    }
}

/// A list of resolvers.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct ResolverArgs {
    /// The resolvers, each with any settings, as in tile-edge,sweep:nudge=0.3 (see `sidle list`)
    #[arg(short, long, visible_alias = "resolver", value_name = "ID,ID...")]
    pub resolvers: Vec<String>,
}

impl ResolverArgs {
    /// The resolvers, if any were given.
    pub fn choices(&self, registry: &Registry) -> anyhow::Result<Option<Vec<Choice>>> {
        if self.resolvers.is_empty() {
            return Ok(None);
        }
        Ok(Some(registry.choose_list(&self.resolvers.join(","))?))
    }
}

/// Reads `X,Y`. Give the argument `allow_hyphen_values`, since X may be negative.
pub fn parse_pair(text: &str) -> Result<Vec2, String> {
    let number = |text: &str| text.trim().parse().ok().filter(|value: &f32| value.is_finite());
    (text.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?))))
        .ok_or_else(|| "expected two finite numbers with a comma between, such as 1.5,2".into())
}

/// Reads the X,Y of `--start X,Y`.
pub fn parse_start(text: &str) -> Result<Vec2, String> {
    Some(parse_pair(text)?)
        .filter(|start| start.abs().max_element() <= MAX_COORDINATE)
        .ok_or_else(|| format!("--start must be within {MAX_COORDINATE:e} of 0"))
}

/// Reads the N of `--bodies N`.
pub fn parse_bodies(text: &str) -> Result<usize, String> {
    (text.parse().ok().filter(|count| (1..=MAX_BODIES).contains(count)))
        .ok_or_else(|| format!("expected a whole number from 1 to {MAX_BODIES}"))
}
