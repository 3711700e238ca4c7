//! What is drawn in a pane, over the level's floor. It knows no resolver's insides.

mod body;
mod faults;
mod legend;
mod level;
mod marks;
mod plates;

use egui::{Align2, Color32, FontId, Painter, Pos2};
use sidle::Vec2;

use crate::camera::View;
use crate::theme;
pub(crate) use body::disc_image;
pub(crate) use legend::Sign;
pub(crate) use plates::{Room, Tag, tag};

/// Points beyond the pane at which a line is cut short, so that a body sent to 1e30 breaks nothing.
const FAR: f32 = 1e6;

/// Draws in the level's coordinates, clipped to one pane.
pub(crate) struct Easel {
    pub painter: Painter,
    pub view: View,
}

impl Easel {
    pub fn new(painter: &Painter, view: View) -> Self {
        Self { painter: painter.with_clip_rect(view.screen), view }
    }

    fn at(&self, point: Vec2) -> Pos2 {
        let far = self.view.screen.expand(FAR);
        self.view.to_screen(point).max(far.min).min(far.max)
    }

    fn is_in_view(&self, point: Vec2, reach: Vec2) -> bool {
        self.view.area().grown(reach).contains(point)
    }
}

/// A pane's number on its colour, so that colour is never the only way to tell panes apart.
pub(crate) fn badge(painter: &Painter, centre: Pos2, radius: f32, pane: usize, colour: Color32) {
    painter.circle_filled(centre, radius, colour);
    let font = FontId::monospace(radius * 1.45);
    painter.text(centre, Align2::CENTER_CENTER, pane + 1, font, theme::ink_on(colour));
}
