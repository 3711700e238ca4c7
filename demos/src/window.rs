//! A ggez window that steps a [`Demo`] at a fixed rate, with its status and keys underneath.
//!
//! It has its own event loop. On macOS, ggez's would wait for ever for a surface while the window is
//! hidden, as it is at launch.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use ggez::conf::{NumSamples, WindowMode, WindowSetup};
use ggez::graphics::ImageFormat;
use ggez::input::keyboard::KeyCode;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::keyboard::PhysicalKey;
use ggez::winit::window::WindowId;
use ggez::{Context, ContextBuilder, GameError};
use sidle::{Rect, Vec2};

use crate::{Painter, View, palette};

/// The area that a demo draws in. It is scaled to fit the window.
pub const STAGE: Vec2 = Vec2::new(1024.0, 640.0);
/// The stage, and the bar of text under it.
const PAGE: Vec2 = Vec2::new(STAGE.x, STAGE.y + 56.0);

const STEPS_A_SECOND: u32 = 60;
/// The length of a step, in seconds.
pub const DT: f32 = 1.0 / STEPS_A_SECOND as f32;
/// A machine that cannot keep up runs slow, instead of falling ever further behind.
const MAX_STEPS_A_FRAME: u32 = 4;

/// A value, or any error.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A small game.
pub trait Demo: Sized + 'static {
    /// Its name, as in its command.
    const NAME: &str;
    /// Its controls, in one line.
    const KEYS: &str;

    /// Its state at the start.
    fn new(ctx: &Context) -> Result<Self>;

    /// Advances by [`DT`].
    fn step(&mut self, ctx: &Context) -> Result;

    /// Paints the stage.
    fn draw(&self, painter: &mut Painter<'_>);

    /// What is going on, in one line.
    fn status(&self) -> String;

    /// A key went down.
    fn key(&mut self, key: KeyCode) -> Result;

    /// The mouse wheel turned, with the pointer at this place on the stage.
    fn wheel(&mut self, _notches: f32, _pointer: Vec2) {}
}

/// The direction held on WASD or the arrows: of length 1, or zero.
pub fn steering(ctx: &Context) -> Vec2 {
    let held = |keys: [KeyCode; 2]| {
        f32::from(keys.iter().any(|&key| ctx.keyboard.is_physical_key_pressed(&key.into())))
    };
    let x = held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]);
    let y = held([KeyCode::KeyS, KeyCode::ArrowDown]) - held([KeyCode::KeyW, KeyCode::ArrowUp]);
    Vec2::new(x, y).normalize_or_zero()
}

/// Where the mouse is on the stage.
pub fn pointer(ctx: &Context) -> Vec2 {
    fit(ctx).to_world(ctx.mouse.position().into())
}

/// Puts the page in the middle of the window, as large as it fits.
fn fit(ctx: &Context) -> View {
    let window = Vec2::from(ctx.gfx.drawable_size()).max(Vec2::ONE);
    let scale = (window / PAGE).min_element();
    View { origin: (window - PAGE * scale) / 2.0, scale }
}

/// Opens a window and plays the demo until it is closed.
pub fn run<D: Demo>() -> ExitCode {
    match play::<D>() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", D::NAME);
            ExitCode::from(2)
        }
    }
}

fn play<D: Demo>() -> Result {
    let logical_size = Some(LogicalSize::new(PAGE.x, PAGE.y));
    let (ctx, events) = ContextBuilder::new("sidle-demos", "sidle")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title(D::NAME).samples(NumSamples::Four))
        .window_mode(WindowMode { logical_size, resizable: true, ..WindowMode::default() })
        .build()
        .map_err(|cause| match cause {
            GameError::EventLoopError(_) => "there is no display: run it on a desktop".into(),
            GameError::GraphicsInitializationError => {
                "there is no graphics adapter: install a Vulkan, Metal or DirectX 12 driver".into()
            }
            other => other.to_string(),
        })?;
    let mut window = Window {
        demo: D::new(&ctx)?,
        ctx,
        title: String::new(),
        wants_picture: false,
        is_hidden: cfg!(target_os = "macos"),
        result: Ok(()),
    };
    events.run_app(&mut window)?;
    window.result
}

struct Window<D> {
    demo: D,
    ctx: Context,
    title: String,
    wants_picture: bool,
    is_hidden: bool,
    result: Result,
}

impl<D: Demo> Window<D> {
    fn frame(&mut self) -> Result {
        self.ctx.time.tick();
        self.advance()?;
        self.ctx.gfx.begin_frame()?;
        let painted = self.paint();
        // A frame that is begun and never ended panics when it is dropped.
        self.ctx.gfx.end_frame()?;
        self.ctx.mouse.reset_delta();
        self.ctx.mouse.save_mouse_state();
        self.ctx.keyboard.save_keyboard_state();
        painted
    }

    fn advance(&mut self) -> Result {
        let ctx = &mut self.ctx;
        if std::mem::take(&mut self.wants_picture) {
            match save_last_frame(ctx, D::NAME) {
                Ok(file) => println!("saved {file}"),
                Err(error) => eprintln!("{}: cannot save a picture here: {error}", D::NAME),
            }
        }
        let due = std::iter::from_fn(|| ctx.time.check_update_time(STEPS_A_SECOND).then_some(()));
        match due.count() as u32 {
            // Where nothing waits for the display, this keeps the loop from spinning.
            0 => std::thread::sleep(Duration::from_millis(1)),
            due => (0..due.min(MAX_STEPS_A_FRAME)).try_for_each(|_| self.demo.step(ctx))?,
        }
        let title = format!("{}: {}", D::NAME, self.demo.status());
        if title != self.title {
            ctx.gfx.set_window_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn paint(&mut self) -> Result {
        let ctx = &mut self.ctx;
        let mut painter = Painter::new(ctx, fit(ctx));
        self.demo.draw(&mut painter);
        painter.set_view(View::STAGE);
        // The margins of a window of another shape hide what spills over the stage.
        let all = Rect::new(Vec2::ZERO, STAGE).grown([1e4; 2]);
        for margin in [
            Rect::new(all.min, [all.max.x, 0.0]),
            Rect::new(all.min, [0.0, all.max.y]),
            Rect::new([STAGE.x, all.min.y], all.max),
            Rect::new([all.min.x, STAGE.y], all.max),
        ] {
            painter.rect(margin, palette::BAR);
        }
        painter.text([14.0, STAGE.y + 9.0], 17.0, &self.demo.status(), palette::TEXT);
        let keys = format!("{} · F12 picture · Esc quit", D::KEYS);
        painter.text([14.0, STAGE.y + 33.0], 14.0, &keys, palette::FAINT);
        Ok(painter.into_canvas().finish(ctx)?)
    }

    fn press(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        match event.physical_key {
            _ if event.repeat || !event.state.is_pressed() => {}
            PhysicalKey::Code(KeyCode::Escape) => events.exit(),
            PhysicalKey::Code(KeyCode::F12) => self.wants_picture = true,
            PhysicalKey::Code(key) => {
                let result = self.demo.key(key);
                self.quit_on_error(events, result);
            }
            PhysicalKey::Unidentified(_) => {}
        }
    }

    fn quit_on_error(&mut self, events: &ActiveEventLoop, result: Result) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }
}

impl<D: Demo> ApplicationHandler for Window<D> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::KeyboardInput { event, .. } => self.press(events, &event),
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32,
                };
                // A touchpad reports pixels, dozens at a time.
                self.demo.wheel(notches.clamp(-1.0, 1.0), pointer(&self.ctx));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        events.set_control_flow(if self.is_hidden { ControlFlow::Wait } else { ControlFlow::Poll });
        if !self.is_hidden && !events.exiting() {
            let result = self.frame();
            self.quit_on_error(events, result);
        }
    }
}

/// Writes a PNG into the current folder, under the first free name, which it returns.
fn save_last_frame(ctx: &Context, name: &str) -> Result<String> {
    let frame = ctx.gfx.frame();
    let mut pixels = frame.to_pixels(ctx)?;
    if matches!(frame.format(), ImageFormat::Bgra8Unorm | ImageFormat::Bgra8UnormSrgb) {
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
    }
    let mut files = (1..u32::MAX).map(|number| format!("{name}-{number}.png"));
    let file = files.find(|file| !Path::new(file).exists()).ok_or("no name is free")?;
    image::save_buffer(&file, &pixels, frame.width(), frame.height(), image::ColorType::Rgba8)?;
    Ok(file)
}
