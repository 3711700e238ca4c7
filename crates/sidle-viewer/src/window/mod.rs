//! The only part that knows ggez: the window, its events, and getting a frame on to it.
//!
//! ggez's own loop draws flat out. This one sleeps until something changes.

mod capture;
mod graphics;
mod input;
mod screen;

use std::time::{Duration, Instant};

use ggez::GameError;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Window, WindowId};

use crate::Error;
use crate::ui::App;
use crate::viewer::Capture;
use graphics::Graphics;
use input::Input;
use screen::Screen;

/// The largest texture that ggez asks of the adapter, and so the largest window, in pixels.
pub(crate) const MAX_SIDE: u32 = 8192;

/// How often a window at rest looks for a saved level or a slow pane's next step.
const POLL: Duration = Duration::from_millis(100);

/// Shows the app until the window is closed or the capture is complete. `size` is in pixels.
pub(crate) fn run(app: App, size: Option<[u32; 2]>, capture: Option<Capture>) -> Result<(), Error> {
    let (ggez, events) = graphics::open(size)?;
    let now = Instant::now();
    let mut desktop = Desktop {
        screen: Screen::new(&ggez.gfx),
        input: Input::new(app.egui().clone(), ggez.gfx.window()),
        shortest_frame: shortest_frame(ggez.gfx.window()),
        ggez,
        app,
        capture,
        title: String::new(),
        opened: now,
        drawn: now,
        next_draw: Some(now),
        // There a window has no surface until it says that it is on the screen.
        is_hidden: cfg!(target_os = "macos"),
        result: Ok(()),
    };
    events.run_app(&mut desktop).map_err(|error| Error::Window(error.to_string()))?;
    desktop.result
}

/// A little under one refresh, so that vsync sets the pace where there is one.
fn shortest_frame(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs_f64(800.0 / f64::from(millihertz.unwrap_or(0).max(60_000)))
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Self {
        match error {
            GameError::EventLoopError(_) => Self::NoDisplay,
            GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
                Self::NoAdapter
            }
            other => Self::Window(other.to_string()),
        }
    }
}

struct Desktop {
    screen: Screen,
    /// Before the window, whose connection its clipboard uses.
    input: Input,
    ggez: Graphics,
    app: App,
    capture: Option<Capture>,
    title: String,
    shortest_frame: Duration,
    opened: Instant,
    drawn: Instant,
    next_draw: Option<Instant>,
    is_hidden: bool,
    result: Result<(), Error>,
}

impl Desktop {
    fn draw_soon(&mut self) {
        self.next_draw = Some(self.drawn + self.shortest_frame);
    }

    /// Returns whether to go on.
    fn turn(&mut self) -> Result<bool, Error> {
        if self.capture.is_some() && self.is_hidden {
            self.next_draw = None;
            return Ok(!self.app.is_closed());
        }
        if let Some(capture) = self.capture.take() {
            capture.run(&mut self.app, |app, time| {
                let input = self.input.take(self.ggez.gfx.window(), time);
                self.screen.draw(&mut self.ggez.gfx, app.frame(input))?;
                self.screen.pixels(&self.ggez.gfx)
            })?;
            return Ok(false);
        }
        if self.app.poll() {
            self.draw_soon();
        }
        let now = Instant::now();
        if self.next_draw.is_some_and(|due| due <= now) {
            let input = self.input.take(self.ggez.gfx.window(), now - self.opened);
            let mut picture = self.app.frame(input);
            self.input.answer(self.ggez.gfx.window(), std::mem::take(&mut picture.platform));
            self.drawn = now;
            self.next_draw = now.checked_add(picture.redraw_after.max(self.shortest_frame));
            if self.input.has_more() {
                self.draw_soon();
            }
            let size = self.ggez.gfx.window().inner_size();
            // ggez spins for as long as a hidden window has no surface to give it.
            if self.is_hidden || size.width == 0 || size.height == 0 {
                self.screen.skip(&self.ggez.gfx, picture);
            } else {
                self.screen.draw(&mut self.ggez.gfx, picture)?;
            }
            let title = self.app.title();
            if title != self.title {
                self.ggez.gfx.set_window_title(&title);
                self.title = title;
            }
        }
        Ok(!self.app.is_closed())
    }
}

impl ApplicationHandler for Desktop {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => self.app.ask_to_close(),
            WindowEvent::Destroyed => self.app.close(),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            _ => self.input.push(self.ggez.gfx.window(), &event),
        }
        self.draw_soon();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        match self.turn() {
            Ok(true) => {
                let poll = Instant::now() + POLL;
                let wake = self.next_draw.map_or(poll, |due| due.min(poll));
                events.set_control_flow(ControlFlow::WaitUntil(wake));
            }
            finished => {
                self.result = finished.map(drop);
                events.exit();
            }
        }
    }
}
