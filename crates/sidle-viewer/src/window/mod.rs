//! The only part that knows ggez: the window, its events, and getting a frame on to it.
//!
//! ggez's own loop draws flat out. This one sleeps until something changes.

mod capture;
mod input;
mod screen;
mod terrain;

use std::time::{Duration, Instant};

use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use ggez::winit::window::{Window, WindowId};
use ggez::{Context, ContextBuilder, GameError};

use crate::Error;
use crate::ui::App;
pub(crate) use capture::Capture;
use input::Input;
use screen::Screen;

/// The largest texture that ggez asks of the adapter, and so the largest window, in pixels.
pub(crate) const MAX_SIDE: u32 = 8192;

const DEFAULT_SIZE: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);

/// How often a window at rest looks for a saved level or a slow pane's next step.
const POLL: Duration = Duration::from_millis(100);

/// Shows the app until the window is closed or the capture is complete. `size` is in pixels.
pub(crate) fn run(app: App, size: Option<[u32; 2]>, capture: Option<Capture>) -> Result<(), Error> {
    let (ggez, events) = open(size)?;
    let now = Instant::now();
    let mut host = Host {
        screen: Screen::new(&ggez),
        input: Input::default(),
        shortest_frame: shortest_frame(ggez.gfx.window()),
        ggez,
        app,
        capture,
        title: String::new(),
        opened: now,
        drawn: now,
        next_draw: Some(now),
        is_hidden: false,
        result: Ok(()),
    };
    events.run_app(&mut host).map_err(|error| Error::Window(error.to_string()))?;
    host.result
}

fn open(size: Option<[u32; 2]>) -> Result<(Context, EventLoop<()>), Error> {
    let mut mode = WindowMode::default().resizable(true).resize_on_scale_factor_change(true);
    match size {
        Some([width, height]) => mode = mode.dimensions(width as f32, height as f32),
        None => mode.logical_size = Some(DEFAULT_SIZE),
    }
    let (ggez, events) = ContextBuilder::new("sidle", "sidle")
        .with_conf_file(false)
        // ggez's fallback, OpenGL, gets no display handle to draw with, and prints to stdout.
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title("Sidle"))
        .window_mode(mode)
        .build()?;
    if size.is_none() {
        shrink_to_monitor(ggez.gfx.window());
    }
    Ok((ggez, events))
}

fn shrink_to_monitor(window: &Window) {
    let Some(room) = window.current_monitor().map(|monitor| monitor.size()) else { return };
    let size = window.inner_size();
    if room.width >= 640 && (size.width > room.width || size.height > room.height) {
        let fitted = PhysicalSize::new(size.width.min(room.width), size.height.min(room.height));
        let _ = window.request_inner_size(fitted);
    }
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

struct Host {
    screen: Screen,
    ggez: Context,
    input: Input,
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

impl Host {
    fn draw_soon(&mut self) {
        self.next_draw = Some(self.drawn + self.shortest_frame);
    }

    /// Returns whether to go on.
    fn turn(&mut self) -> Result<bool, Error> {
        if let Some(capture) = self.capture.take() {
            capture.run(&mut self.app, |app, time| {
                let input = self.input.take(self.ggez.gfx.window(), time);
                self.screen.draw(&mut self.ggez, app.frame(input))?;
                self.screen.pixels(&self.ggez)
            })?;
            return Ok(false);
        }
        if self.app.poll() {
            self.draw_soon();
        }
        let now = Instant::now();
        if self.next_draw.is_some_and(|due| due <= now) {
            let input = self.input.take(self.ggez.gfx.window(), now - self.opened);
            let picture = self.app.frame(input);
            self.drawn = now;
            self.next_draw = now.checked_add(picture.redraw_after.max(self.shortest_frame));
            if self.input.has_more() {
                self.draw_soon();
            }
            let size = self.ggez.gfx.window().inner_size();
            // ggez spins for as long as a hidden window has no surface to give it.
            if self.is_hidden || size.width == 0 || size.height == 0 {
                self.screen.skip(&self.ggez, picture);
            } else {
                self.screen.draw(&mut self.ggez, picture)?;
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

impl ApplicationHandler for Host {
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
