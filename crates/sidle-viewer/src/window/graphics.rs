//! ggez's window, on an event loop of our own.
//!
//! The loop that ggez makes has macOS's default menu, whose Cmd+Q ends the program without asking
//! about unsaved tiles. With no menu, that is a key like any other.

use ggez::conf::{Backend, Conf, WindowMode, WindowSetup};
use ggez::context::{ContextFields, HasMut};
use ggez::filesystem::Filesystem;
use ggez::graphics::GraphicsContext;
use ggez::input::keyboard::KeyboardContext;
use ggez::input::mouse::MouseContext;
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event_loop::EventLoop;
use ggez::winit::window::Window;
use ggez::{GameError, GameResult};

const DEFAULT_SIZE: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);

/// The parts of ggez's `Context` that its `process_window_event` asks for.
pub(super) struct Graphics {
    pub gfx: GraphicsContext,
    fields: ContextFields,
    keyboard: KeyboardContext,
    mouse: MouseContext,
}

macro_rules! has {
    ($($field:ident: $part:ty),*) => {$(
        impl HasMut<$part> for Graphics {
            fn retrieve_mut(&mut self) -> &mut $part {
                &mut self.$field
            }
        }
    )*};
}

has!(gfx: GraphicsContext, fields: ContextFields, keyboard: KeyboardContext, mouse: MouseContext);

/// `size` is in pixels.
pub(super) fn open(size: Option<[u32; 2]>) -> GameResult<(Graphics, EventLoop<()>)> {
    let mut mode = WindowMode::default().resizable(true).resize_on_scale_factor_change(true);
    match size {
        Some([width, height]) => mode = mode.dimensions(width as f32, height as f32),
        None => mode.logical_size = Some(DEFAULT_SIZE),
    }
    let conf = Conf {
        window_mode: mode,
        window_setup: WindowSetup::default().title("Sidle"),
        // ggez's fallback, OpenGL, gets no display handle to draw with, and prints to stdout.
        backend: Backend::OnlyPrimary,
    };
    let mut events = EventLoop::builder();
    #[cfg(target_os = "macos")]
    ggez::winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut events, false);
    let events = events.build().map_err(GameError::EventLoopError)?;
    let files = Filesystem::new("sidle", "sidle", "resources", "resources.zip")?;
    let gfx = GraphicsContext::new("sidle", &events, &conf, &files)?;
    if size.is_none() {
        shrink_to_monitor(gfx.window());
    }
    let fields = ContextFields { conf, continuing: true, quit_requested: false };
    Ok((
        Graphics { gfx, fields, keyboard: KeyboardContext::new(), mouse: MouseContext::new() },
        events,
    ))
}

fn shrink_to_monitor(window: &Window) {
    let Some(room) = window.current_monitor().map(|monitor| monitor.size()) else { return };
    let size = window.inner_size();
    if room.width >= 640 && (size.width > room.width || size.height > room.height) {
        let fitted = PhysicalSize::new(size.width.min(room.width), size.height.min(room.height));
        let _ = window.request_inner_size(fitted);
    }
}
