//! How large the whole interface is drawn.

use egui::{RawInput, vec2};

use super::App;

/// Past this many points the window shows everything larger instead of showing more.
const ROOMY: egui::Vec2 = vec2(1600.0, 900.0);

/// What Ctrl with + and - goes through.
const SCALES: [f32; 8] = [0.67, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0];

/// In points. In less, the bars would leave no room for the panes.
const CRAMPED: egui::Vec2 = vec2(480.0, 360.0);

impl App {
    /// Goes one size up, with -1 down, and with 0 back to the usual.
    pub(super) fn shift_scale(&mut self, by: isize) {
        let now = SCALES.iter().position(|&scale| scale == self.scale).unwrap_or(0);
        let next = SCALES[now.saturating_add_signed(by).min(SCALES.len() - 1)];
        let size = self.egui.content_rect().size() * (self.scale / next);
        if by > 0 && next > 1.0 && (size / CRAMPED).min_elem() < 1.0 {
            return self.say("A larger interface needs a larger window");
        }
        self.scale = if by == 0 { 1.0 } else { next };
        self.say(format!("The interface is at {:.0}%", self.scale * 100.0));
    }

    /// Sets egui's zoom for this very frame. The input was measured with that of the last.
    pub(super) fn fit_scale(&self, input: &mut RawInput) {
        let Some(screen) = &mut input.screen_rect else { return };
        let old = self.egui.zoom_factor();
        // The margin keeps a size that is just on a step from rounding either way in turn.
        let to_fill = ((screen.size() * old / ROOMY).min_elem() * 4.0 + 0.001).floor() / 4.0;
        let new = self.scale * to_fill.max(1.0);
        *screen = *screen * (old / new);
        self.egui.options_mut(|options| options.zoom_factor = new);
    }
}
