use std::path::PathBuf;
use std::sync::Arc;

use sidle::{Shape, Vec2};
use sidle_judge::Trace;
use sidle_lab::{Choice, Registry, Scenario};
use sidle_levels::{Level, LoadOptions};

use crate::Error;
use crate::session::{Changes, Driver, Replay, Session, Setup, Source, Timing};
use crate::ui::App;
use crate::window::{self, Capture};

const USUAL_PANES: [&str; 5] =
    ["clamp-circle", "aabb-scan", "tile-point", "centroid-disk", "sweep"];

/// Beside a trace: what the same input should have done.
const BESIDE_A_TRACE: [&str; 1] = ["sweep"];

/// What a window opens with. Lengths are in tiles.
#[derive(Debug)]
#[must_use = "nothing is shown until `run` is called"]
pub struct Viewer {
    registry: Registry,
    level: Option<Level>,
    options: LoadOptions,
    resolvers: Option<Vec<Choice>>,
    changes: Changes,
    timing: Timing,
    scenario: Option<&'static Scenario>,
    replay: Option<Result<Replay, Error>>,
    step: Option<u64>,
    size: Option<[u32; 2]>,
    capture: Capture,
    has_right_of_way: bool,
    is_reporting: bool,
}

impl Viewer {
    /// The default level and five panes, with every resolver of the registry on offer.
    pub fn new(registry: Registry) -> Self {
        Self {
            registry,
            level: None,
            options: LoadOptions::default(),
            resolvers: None,
            changes: Changes::default(),
            timing: Timing::default(),
            scenario: None,
            replay: None,
            step: None,
            size: None,
            capture: Capture::default(),
            has_right_of_way: false,
            is_reporting: false,
        }
    }

    /// Shows this level, and reads it again with `options` whenever one of its files is saved.
    pub fn with_level(self, level: Level, options: LoadOptions) -> Self {
        Self { level: Some(level), options, ..self }
    }

    /// Opens a pane for each of one to nine resolvers.
    pub fn with_resolvers(self, resolvers: impl IntoIterator<Item = Choice>) -> Self {
        Self { resolvers: Some(resolvers.into_iter().collect()), ..self }
    }

    /// Gives the bodies this shape, instead of a circle of radius 0.4 or the scenario's own.
    pub fn with_shape(mut self, shape: Shape) -> Self {
        self.changes.shape = Some(shape);
        self
    }

    /// Makes a crowd of up to 100,000 bodies, the player included.
    pub fn with_bodies(mut self, count: usize) -> Self {
        self.changes.bodies = Some(count);
        self
    }

    /// Gives crowds [right of way](sidle::Crowd::with_right_of_way), or not.
    pub fn with_right_of_way(self, has_right_of_way: bool) -> Self {
        Self { has_right_of_way, ..self }
    }

    /// Sets the steps a second, from 1 to 1,000. The default is 60.
    pub fn with_fps(mut self, fps: f64) -> Self {
        self.timing.fps = fps;
        self
    }

    /// Plays a scenario, which brings its own level.
    #[doc(hidden)]
    pub fn with_scenario(self, scenario: &'static Scenario) -> Self {
        Self { scenario: Some(scenario), ..self }
    }

    /// Replays a trace in the first pane, and gives its motions to the resolvers in the others.
    pub fn with_replay(self, trace: &Trace) -> Self {
        Self { replay: Some(Replay::of_trace(trace)), ..self }
    }

    /// Starts a body at each of `starts`, and gives them all each motion for its number of steps.
    #[doc(hidden)]
    pub fn with_moves(self, starts: &[Vec2], moves: &[(Vec2, u64)]) -> Self {
        Self { replay: Some(Replay::of_moves(starts, moves)), ..self }
    }

    /// Opens a scenario or a replay paused at this step.
    #[doc(hidden)]
    pub fn with_step(self, step: u64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Sets the window's width and height, in pixels.
    #[doc(hidden)]
    pub fn with_window_size(self, size: [u32; 2]) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Plays so many sixtieths of a second, saves the window as a PNG, and closes it.
    #[doc(hidden)]
    pub fn with_screenshot(mut self, path: impl Into<PathBuf>, frames: u32) -> Self {
        (self.capture.screenshot, self.capture.frames) = (Some(path.into()), frames);
        self
    }

    /// Plays so many sixtieths of a second, saves them as a GIF, and closes the window.
    #[doc(hidden)]
    pub fn with_animation(mut self, path: impl Into<PathBuf>, frames: u32) -> Self {
        (self.capture.animation, self.capture.frames) = (Some(path.into()), frames);
        self
    }

    /// Prints what is on show as a line of JSON whenever it changes. For the window tests only.
    #[doc(hidden)]
    pub fn with_status_lines(self) -> Self {
        Self { is_reporting: true, ..self }
    }

    /// Opens the window, and returns when it is closed. Call it once, on the main thread.
    pub fn run(self) -> Result<(), Error> {
        let (size, capture, is_reporting) = (self.size, self.capture.clone(), self.is_reporting);
        let sides = 1..=window::MAX_SIDE;
        if size.is_some_and(|size| !size.iter().all(|side| sides.contains(side))) {
            return Err(Error::input(format!("a window is 1 to {} pixels each way", sides.end())));
        }
        let is_capturing = capture.screenshot.is_some() || capture.animation.is_some();
        window::run(
            App::new(self.into_session()?, is_reporting),
            size,
            is_capturing.then_some(capture),
        )
    }

    pub(crate) fn into_session(self) -> Result<Session, Error> {
        if !(1.0..=1000.0).contains(&self.timing.fps) {
            let fps = self.timing.fps;
            return Err(Error::input(format!("steps a second must be from 1 to 1000, not {fps}")));
        }
        let replay = self.replay.transpose()?.map(Arc::new);
        let (source, level_changes, scenario_changes) = match (self.scenario, &replay) {
            (Some(scenario), _) => (Source::Scenario(scenario), Changes::default(), self.changes),
            (None, Some(_)) => (Source::Replay, self.changes, Changes::default()),
            (None, None) => (Source::Keys, self.changes, Changes::default()),
        };
        let has_trace = self.scenario.is_none() && replay.as_ref().is_some_and(|r| r.is_trace());
        let usual: &[&str] = if has_trace { &BESIDE_A_TRACE } else { &USUAL_PANES };
        let choices = (self.resolvers).unwrap_or_else(|| {
            let external =
                self.registry.choices().into_iter().filter(|one| one.entry().is_external());
            usual.iter().filter_map(|id| self.registry.choose(id).ok()).chain(external).collect()
        });
        let drivers = has_trace.then_some(Driver::Trace).into_iter();
        let drivers = drivers.chain(choices.into_iter().map(Driver::Resolver)).collect();

        let level = self.level.unwrap_or_default();
        let has_right_of_way = self.has_right_of_way;
        let setup =
            Setup { level, replay, source, level_changes, scenario_changes, has_right_of_way };
        let mut session = Session::new(self.registry, setup, self.options, self.timing, drivers)?;
        if let Some(step) = self.step {
            let (first, last) = session.span().into_inner();
            if !(first..=last).contains(&step) {
                let cause = format!("there is no step {step}: the steps are {first} to {last}");
                return Err(Error::input(cause));
            }
            session.seek(step);
        }
        Ok(session)
    }
}
