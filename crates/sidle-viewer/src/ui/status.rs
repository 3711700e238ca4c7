//! What is on show, as a line of JSON, so that a window test can wait for it.

use std::io::Write;

use serde_json::{Value, json};

use super::App;
use super::dialog::Dialog;

impl App {
    pub(super) fn print_status(&mut self) {
        let Some(last) = self.status.as_ref().filter(|_| !self.is_settling()) else { return };
        let line = self.describe().to_string();
        if line != *last {
            // A test that has stopped listening is about to close the window.
            let _ = writeln!(std::io::stdout(), "{line}");
            self.status = Some(line);
        }
    }

    /// Places on the screen are in pixels.
    pub fn describe(&self) -> Value {
        let (session, pixels) = (&self.session, self.egui.pixels_per_point());
        let corners = |area: egui::Rect| [area.min.x, area.min.y, area.max.x, area.max.y];
        let panes = session.panes().iter().enumerate().map(|(index, pane)| {
            let frame = session.frame(index);
            json!({
                "resolver": pane.driver().to_string(),
                "step": frame.step,
                "position": frame.player().to_array(),
                "faults": frame.tally.iter().sum::<u64>(),
                "trouble": self.trouble(index),
            })
        });
        let views = self.views.iter().map(|(view, _)| view.in_pixels(pixels)).map(|view| {
            json!({ "screen": corners(view.screen), "centre": view.centre.to_array(), "scale": view.scale })
        });
        json!({
            "step": session.cursor(),
            "end": session.span().end(),
            "paused": session.clock.is_paused,
            "playing": session.is_playing(),
            "selected": session.selected(),
            "tool": format!("{:?}", self.tool),
            "following": self.camera.is_following(),
            "unsaved": session.has_unsaved_edits(),
            "level": self.level_name(),
            "art": self.art().is_some(),
            "side_view": session.stage().side_view.is_some(),
            "scale": pixels,
            "columns": session.stage().world.columns(),
            "level_error": session.level_error(),
            "dialog": self.dialog.as_ref().map(Dialog::name),
            // A menu is only measured in its first frame, and cannot be clicked until its second.
            "menu": self.had_menu && egui::Popup::is_any_open(&self.egui),
            "typing": self.egui.text_edit_focused(),
            "timeline": corners(self.timeline * pixels),
            "panes": panes.collect::<Vec<_>>(),
            "views": views.collect::<Vec<_>>(),
        })
    }
}
