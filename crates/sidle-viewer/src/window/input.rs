//! winit's events, as egui's.

use std::time::Duration;

use egui::{Event, PlatformOutput, RawInput, ViewportId};
use ggez::winit::event::WindowEvent;
use ggez::winit::window::Window;

use super::MAX_SIDE;

pub(super) struct Input(egui_winit::State);

impl Input {
    pub fn new(egui: egui::Context, window: &Window) -> Self {
        let (scale, side) = (window.scale_factor() as f32, MAX_SIDE as usize);
        Self(egui_winit::State::new(egui, ViewportId::ROOT, window, Some(scale), None, Some(side)))
    }

    pub fn push(&mut self, window: &Window, event: &WindowEvent) {
        // Every event is followed by a frame, whatever egui makes of it.
        let _ = self.0.on_window_event(window, event);
    }

    /// Whether some events were kept for the next frame.
    pub fn has_more(&self) -> bool {
        !self.0.egui_input().events.is_empty()
    }

    /// What has happened since the last call, up to the end of a click. A slider has to see the
    /// button down for a frame, and a tap on a touchpad is quicker than that.
    pub fn take(&mut self, window: &Window, time: Duration) -> RawInput {
        let mut input = self.0.take_egui_input(window);
        let mut was_pressed = false;
        let click_end = input.events.iter().position(|event| {
            was_pressed |= matches!(event, Event::PointerButton { pressed: true, .. });
            was_pressed && matches!(event, Event::PointerButton { pressed: false, .. })
        });
        self.0.egui_input_mut().events =
            input.events.split_off(click_end.unwrap_or(input.events.len()));
        // egui takes `predicted_dt` off every wait that is asked of it.
        RawInput { time: Some(time.as_secs_f64()), predicted_dt: 0.0, ..input }
    }

    /// Sets the cursor and the clipboard.
    pub fn answer(&mut self, window: &Window, output: PlatformOutput) {
        self.0.handle_platform_output(window, output);
    }
}
