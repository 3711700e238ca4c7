//! What is shown over the panes, one thing at a time: a question, the keys, a method's page.

use std::path::PathBuf;

use egui::text::{CCursor, CCursorRange};
use egui::{RichText, Sense, Ui, vec2};

use super::chooser::Choosing;
use super::picker::Picker;
use super::saving::Saving;
use super::{App, keys, manual};
use crate::draw::Sign;
use crate::theme;

pub(super) enum Dialog {
    Help,
    Manual { page: &'static str, goes_to_faults: bool },
    Message { heading: &'static str, text: String },
    Pick(Picker),
    Choose(Box<Choosing>),
    Save(Saving),
    Replace(Saving),
    Unsaved,
}

impl Dialog {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Help => "help",
            Self::Manual { .. } => "manual",
            Self::Message { .. } => "message",
            Self::Pick(_) => "pick",
            Self::Choose(_) => "choose",
            Self::Save(_) => "save",
            Self::Replace(_) => "replace",
            Self::Unsaved => "unsaved",
        }
    }

    /// In points, if the window has the room.
    fn width(&self) -> f32 {
        match self {
            Self::Choose(_) => 1000.0,
            Self::Help | Self::Manual { .. } => 700.0,
            Self::Message { .. } | Self::Pick(_) => 520.0,
            Self::Save(_) | Self::Replace(_) | Self::Unsaved => 420.0,
        }
    }
}

impl App {
    /// Each dialog puts itself back unless it is finished.
    pub(super) fn show_dialog(&mut self, egui: &egui::Context) {
        let Some(dialog) = self.dialog.take() else { return };
        let before = dialog.name();
        let frame = egui::Frame::popup(&egui.global_style()).inner_margin(16);
        let modal = egui::Modal::new(egui::Id::new(before)).frame(frame);
        let shown = modal.backdrop_color(egui::Color32::from_black_alpha(190)).show(egui, |ui| {
            ui.set_width((egui.content_rect().width() - 48.0).clamp(40.0, dialog.width()));
            ui.spacing_mut().item_spacing.y = 9.0;
            match dialog {
                Dialog::Help => {
                    self.dialog = to_read(ui, true, |ui| self.help(ui)).then_some(dialog)
                }
                Dialog::Manual { page, goes_to_faults } => {
                    // A dialog's first frame only measures it, and cannot scroll.
                    let next = Dialog::Manual {
                        page,
                        goes_to_faults: goes_to_faults && ui.is_sizing_pass(),
                    };
                    self.dialog = to_read(ui, true, |ui| manual::show(ui, page, goes_to_faults))
                        .then_some(next);
                }
                Dialog::Message { heading, ref text } => {
                    ui.heading(heading);
                    self.dialog = to_read(ui, false, |ui| _ = ui.label(text)).then_some(dialog);
                }
                Dialog::Pick(picker) => self.pick(ui, picker),
                Dialog::Choose(choosing) => self.show_chooser(ui, choosing),
                Dialog::Save(saving) => self.ask_name(ui, saving),
                Dialog::Replace(saving) => self.ask_to_replace(ui, saving),
                Dialog::Unsaved => self.ask_about_edits(ui),
            }
        });
        if shown.should_close() {
            self.dialog = None;
        }
        if self.dialog.is_none() {
            self.departure = None;
        }
        if self.dialog.as_ref().map(Dialog::name) != Some(before) {
            // Or its text field would swallow the keys of one more frame.
            egui.memory_mut(egui::Memory::stop_text_input);
            egui.request_repaint();
        }
    }

    fn help(&self, ui: &mut Ui) {
        ui.heading("In every pane");
        ui.horizontal_wrapped(signs);
        ui.heading("Keys");
        let rows = keys::help(self.session.setup().host);
        let columns = if ui.available_width() > 660.0 { 2 } else { 1 };
        let (left, right) = rows.split_at(rows.len().div_ceil(columns));
        egui::Grid::new(("keys", columns)).spacing([14.0, 1.0]).min_row_height(17.0).show(
            ui,
            |ui| {
                for (row, first) in left.iter().enumerate() {
                    for (keys, what) in [first].into_iter().chain(right.get(row)) {
                        ui.monospace(keys);
                        ui.weak(*what);
                    }
                    ui.end_row();
                }
            },
        );
    }
}

/// A sample of each sign, with its name.
pub(super) fn signs(ui: &mut Ui) {
    for (sign, name) in Sign::ALL {
        let (place, _) = ui.allocate_exact_size(vec2(104.0, 16.0), Sense::hover());
        sign.draw(
            ui.painter(),
            egui::Rect::from_min_size(place.min + vec2(1.0, 2.0), vec2(16.0, 12.0)),
        );
        let at = place.left_center() + vec2(23.0, 0.0);
        ui.painter().text(at, egui::Align2::LEFT_CENTER, name, theme::SMALL, theme::DIM_TEXT);
    }
}

/// Something to scroll through, over a button to close it. Returns whether it stays open.
fn to_read(ui: &mut Ui, is_long: bool, show: impl FnOnce(&mut Ui)) -> bool {
    let height = (ui.ctx().content_rect().height() - 120.0).max(40.0);
    let text = egui::ScrollArea::vertical().max_height(height).auto_shrink([false, true]);
    text.min_scrolled_height(if is_long { height } else { height / 2.0 }).show(ui, show);
    buttons(ui, ["Close"]).is_none()
}

/// Which of a row of buttons was clicked.
pub(super) fn buttons<const N: usize>(ui: &mut Ui, texts: [&str; N]) -> Option<usize> {
    ui.horizontal_wrapped(|ui| texts.map(|text| ui.button(text).clicked()))
        .inner
        .iter()
        .position(|&hit| hit)
}

/// While `is_new`, it takes the focus, with all its text selected.
pub(super) fn name_field(ui: &mut Ui, name: &mut String, is_new: &mut bool, hint: &str) {
    let field =
        egui::TextEdit::singleline(name).font(theme::CODE).hint_text(RichText::new(hint).small());
    let mut field = field.desired_width(f32::INFINITY).show(ui);
    // A dialog's first frame only measures it, and cannot take the focus.
    *is_new &= !field.response.has_focus();
    if *is_new {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()));
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
        ui.ctx().request_repaint();
    }
}

/// No shell has been at a typed name, so `~` is seen to here.
pub(super) fn path_of(name: &str) -> PathBuf {
    let name = name.trim();
    name.strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or(name.into())
}
