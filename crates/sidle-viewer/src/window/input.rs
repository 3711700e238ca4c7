//! winit's events, as egui's.

use std::time::Duration;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, vec2};
use ggez::winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::keyboard::{self, PhysicalKey};
use ggez::winit::window::Window;

use super::MAX_SIDE;

/// Past this many points the window shows everything larger instead of showing more.
const ROOMY: egui::Vec2 = vec2(1600.0, 900.0);

#[derive(Default)]
pub(super) struct Input {
    events: Vec<Event>,
    modifiers: Modifiers,
    pointer: Pos2,
    is_unfocused: bool,
}

impl Input {
    pub fn push(&mut self, window: &Window, event: &WindowEvent) {
        let modifiers = self.modifiers;
        let points = |x: f64, y: f64| vec2(x as f32, y as f32) / pixels_per_point(window);
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = points(position.x, position.y).to_pos2();
                self.events.push(Event::PointerMoved(self.pointer));
            }
            WindowEvent::CursorLeft { .. } => self.events.push(Event::PointerGone),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                let (pos, pressed) = (self.pointer, state.is_pressed());
                self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (unit, delta) = match *delta {
                    MouseScrollDelta::LineDelta(x, y) => (MouseWheelUnit::Line, vec2(x, y)),
                    MouseScrollDelta::PixelDelta(by) => (MouseWheelUnit::Point, points(by.x, by.y)),
                };
                let phase = egui::TouchPhase::Move;
                self.events.push(Event::MouseWheel { unit, delta, phase, modifiers });
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
                self.events.push(Event::Zoom((*delta as f32).exp()));
            }
            WindowEvent::ModifiersChanged(changed) => {
                let (state, is_mac) = (changed.state(), cfg!(target_os = "macos"));
                self.modifiers = Modifiers {
                    alt: state.alt_key(),
                    ctrl: state.control_key(),
                    shift: state.shift_key(),
                    mac_cmd: is_mac && state.super_key(),
                    command: if is_mac { state.super_key() } else { state.control_key() },
                };
            }
            // A key that was already down when the window got the focus was meant for another.
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if !(*is_synthetic && event.state.is_pressed()) =>
            {
                self.push_key(event);
            }
            WindowEvent::Focused(is_focused) => {
                self.is_unfocused = !is_focused;
                self.events.push(Event::WindowFocused(*is_focused));
            }
            _ => {}
        }
    }

    fn push_key(&mut self, event: &KeyEvent) {
        // egui parses the W3C names of keys, which are also the names of winit's variants.
        let physical_key = match event.physical_key {
            PhysicalKey::Code(code) => {
                let name = format!("{code:?}");
                Key::from_name(name.strip_prefix("Key").unwrap_or(&name))
            }
            PhysicalKey::Unidentified(_) => None,
        };
        let logical_key = match &event.logical_key {
            keyboard::Key::Named(named) => Key::from_name(&format!("{named:?}")),
            keyboard::Key::Character(text) => Key::from_name(text),
            _ => None,
        };
        let (pressed, repeat, modifiers) = (event.state.is_pressed(), event.repeat, self.modifiers);
        if let Some(key) = logical_key.or(physical_key) {
            self.events.push(Event::Key { key, physical_key, pressed, repeat, modifiers });
        }
        if let Some(text) = &event.text
            && pressed
            && !modifiers.command
            && !text.chars().any(char::is_control)
        {
            self.events.push(Event::Text(text.to_string()));
        }
    }

    /// Whether some events were kept for the next frame.
    pub fn has_more(&self) -> bool {
        !self.events.is_empty()
    }

    /// What has happened since the last call, up to the end of a click. A slider has to see the
    /// button down for a frame, and a tap on a touchpad is quicker than that.
    pub fn take(&mut self, window: &Window, time: Duration) -> RawInput {
        let mut was_pressed = false;
        let click_end = self.events.iter().position(|event| {
            was_pressed |= matches!(event, Event::PointerButton { pressed: true, .. });
            was_pressed && matches!(event, Event::PointerButton { pressed: false, .. })
        });
        let events = self.events.drain(..click_end.unwrap_or(self.events.len())).collect();
        let scale = pixels_per_point(window);
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size(window) / scale)),
            max_texture_side: Some(MAX_SIDE as usize),
            time: Some(time.as_secs_f64()),
            // egui takes this off every wait that is asked of it.
            predicted_dt: 0.0,
            modifiers: self.modifiers,
            events,
            focused: !self.is_unfocused,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        input
    }
}

fn size(window: &Window) -> egui::Vec2 {
    let size = window.inner_size();
    vec2(size.width.max(1) as f32, size.height.max(1) as f32)
}

/// The desktop's own scale, raised for a window so large that text would be lost in it.
fn pixels_per_point(window: &Window) -> f32 {
    let to_fill = ((size(window) / ROOMY).min_elem() * 4.0).floor() / 4.0;
    (window.scale_factor() as f32).max(to_fill)
}
