use std::path::PathBuf;
use std::sync::Arc;

use sidle::{Shape, Vec2};
use sidle_judge::Trace;
use sidle_lab::{Choice, Registry, Scenario, SideView};
use sidle_levels::{Level, LoadOptions};

use crate::Error;
use crate::host::Host;
use crate::open::{Opened, Origin};
use crate::session::{Changes, Held, Leg, MAX_STEPS, Replay, Session, Setup, Source, Timing};
use crate::ui::App;

/// What a window opens with. Lengths are in tiles.
#[derive(Debug)]
#[must_use = "nothing is shown until `run` is called"]
pub struct Viewer {
    registry: Registry,
    level: Option<Level>,
    /// A level's file, and why it has to be chosen from.
    refusal: Option<(PathBuf, sidle_levels::Error)>,
    options: LoadOptions,
    resolvers: Option<Vec<Choice>>,
    pub(crate) changes: Changes,
    pub(crate) timing: Timing,
    pub(crate) side_view: SideView,
    scenario: Option<&'static Scenario>,
    replay: Option<Result<Replay, Error>>,
    pub(crate) held: Vec<Held>,
    step: Option<u64>,
    size: Option<[u32; 2]>,
    capture: Capture,
    has_right_of_way: bool,
    is_reporting: bool,
}

/// The pictures to take before the window closes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capture {
    pub screenshot: Option<PathBuf>,
    pub animation: Option<PathBuf>,
    pub frames: u32,
}

impl Viewer {
    /// The default level and five panes, with every resolver of the registry on offer.
    pub fn new(registry: Registry) -> Self {
        Self {
            registry,
            level: None,
            refusal: None,
            options: LoadOptions::default(),
            resolvers: None,
            changes: Changes::default(),
            timing: Timing::default(),
            side_view: SideView::default(),
            scenario: None,
            replay: None,
            held: Vec::new(),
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

    /// Opens the chooser on a level that was refused. With no window to choose in,
    /// [`run`](Self::run) returns the refusal.
    #[doc(hidden)]
    pub fn with_refused_level(
        self,
        path: PathBuf,
        options: LoadOptions,
        refusal: sidle_levels::Error,
    ) -> Self {
        Self { refusal: Some((path, refusal)), options, ..self }
    }

    /// Starts the player here, and not at the level's spawn.
    #[doc(hidden)]
    pub fn with_start(mut self, start: Vec2) -> Self {
        self.changes.start = Some(start);
        self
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

    /// Sets the player's speed on the keys, from 0.001 to 10,000 tiles a second. The default is 2.
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.timing.speed = speed;
        self
    }

    /// Begins with gravity, and keys that run, jump and drop.
    #[doc(hidden)]
    pub fn with_side_view(mut self, side_view: SideView) -> Self {
        self.changes.is_side_view = Some(true);
        Self { side_view, ..self }
    }

    /// Plays a scenario, which brings its own level.
    #[doc(hidden)]
    pub fn with_scenario(self, scenario: &'static Scenario) -> Self {
        Self { scenario: Some(scenario), ..self }
    }

    /// Replays a trace in the first pane, and gives its motions to the resolvers in the others.
    pub fn with_replay(self, trace: &Trace) -> Self {
        self.with_replay_in_pixels(trace, 1.0)
    }

    /// The same for a trace that has `per_tile` pixels to a tile's width.
    #[doc(hidden)]
    pub fn with_replay_in_pixels(self, trace: &Trace, per_tile: f64) -> Self {
        Self { replay: Some(Replay::of_trace(trace, per_tile)), ..self }
    }

    /// Starts a body at each of `starts`, or with none at the spawn, and gives them all the legs.
    #[doc(hidden)]
    pub fn with_moves(self, starts: &[Vec2], legs: &[Leg]) -> Self {
        Self { replay: Some(Replay::of_moves(starts, legs)), ..self }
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
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(self) -> Result<(), Error> {
        use crate::window;

        let (size, capture) = (self.size, self.capture.clone());
        let sides = 1..=window::MAX_SIDE;
        if size.is_some_and(|size| !size.iter().all(|side| sides.contains(side))) {
            return Err(Error::input(format!("a window is 1 to {} pixels each way", sides.end())));
        }
        let capture =
            (capture.screenshot.is_some() || capture.animation.is_some()).then_some(capture);
        let refusal = self.refusal.as_ref().map(|(_, refusal)| Error::input(refusal));
        if let (Some(_), Some((_, refusal))) = (&capture, &self.refusal) {
            return Err(Error::input(refusal));
        }
        let app = self.into_app(Host::Desktop, egui::Context::default())?;
        window::run(app, size, capture).map_err(|error| match (error, refusal) {
            (Error::NoDisplay | Error::NoAdapter, Some(refusal)) => refusal,
            (error, _) => error,
        })
    }

    pub(crate) fn into_app(mut self, host: Host, egui: egui::Context) -> Result<App, Error> {
        let (refusal, options, is_reporting) =
            (self.refusal.take(), self.options.clone(), self.is_reporting);
        let mut app = App::new(self.into_session(host)?, egui, is_reporting);
        if let Some((path, refusal)) = refusal {
            app.choose(Origin::Disk(path), &options, Some(&refusal), true);
        }
        Ok(app)
    }

    pub(crate) fn into_session(self, host: Host) -> Result<Session, Error> {
        let Timing { fps, speed, pace } = self.timing;
        for (name, value, range) in [
            ("steps a second", fps, 1.0..=1000.0),
            ("the speed", speed.into(), 0.001..=10_000.0),
            ("the pace", pace.into(), 0.001..=1000.0),
        ] {
            if !range.contains(&value) {
                let (least, most) = range.into_inner();
                return Err(Error::input(format!(
                    "{name} must be from {least} to {most}, not {value}"
                )));
            }
        }
        if self.held.iter().fold(0_u64, |sum, held| sum.saturating_add(held.steps)) > MAX_STEPS {
            return Err(Error::input(format!("the viewer replays up to {MAX_STEPS} steps")));
        }
        let replay = self.replay.transpose()?.map(Arc::new);
        let (source, level_changes, scenario_changes) = match (self.scenario, &replay) {
            (Some(scenario), _) => (Source::Scenario(scenario), Changes::default(), self.changes),
            (None, Some(_)) => (Source::Replay, self.changes, Changes::default()),
            (None, None) => (Source::Keys, self.changes, Changes::default()),
        };
        let setup = Setup {
            host,
            opened: self
                .level
                .map_or_else(Opened::default, |level| Opened::around(level, self.options)),
            replay,
            source,
            level_changes,
            scenario_changes,
            has_right_of_way: self.has_right_of_way,
            side_view: self.side_view,
        };
        let mut session = Session::new(self.registry, setup, self.timing, self.resolvers)?;
        if !self.held.is_empty() {
            session.play(&self.held);
        }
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
