//! The questions that the viewer asks, and the list of keys.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Key, RichText, Ui};
use sidle::Shape;
use sidle_levels::{Format, Role, has_only_grid_slopes};
use sidle_text::escape;

use super::{App, keys};
use crate::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Saved {
    Trace,
    Level,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Dialog {
    Help,
    Save { saved: Saved, name: String, error: Option<String>, is_new: bool },
    Replace { saved: Saved, name: String },
    Close,
}

impl Dialog {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Help => "help",
            Self::Save { .. } => "save",
            Self::Replace { .. } => "replace",
            Self::Close => "close",
        }
    }
}

impl App {
    /// Offers a name that no file has yet.
    pub(super) fn ask_to_save(&mut self, saved: Saved) {
        let level = self.level_name();
        let stem: String = (level.split(['.', ':']).next().unwrap_or_default().chars())
            .map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' })
            .collect();
        let (what, extension) = match saved {
            Saved::Trace => (self.session.panes()[self.session.selected()].driver().id(), "csv"),
            Saved::Level => ("edited", "txt"),
        };
        let numbered = (2..1000).map(|number| format!("{stem}-{what}-{number}.{extension}"));
        let mut names = [format!("{stem}-{what}.{extension}")].into_iter().chain(numbered);
        let name = names.find(|name| !is_taken(Path::new(name))).unwrap_or_default();
        self.dialog = Some(Dialog::Save { saved, name, error: None, is_new: true });
    }

    pub(super) fn show_dialog(&mut self, egui: &egui::Context) {
        let Some(dialog) = self.dialog.take() else { return };
        let before = dialog.name();
        let frame = egui::Frame::popup(&egui.global_style()).inner_margin(16);
        let modal = egui::Modal::new(egui::Id::new(before)).frame(frame);
        let shown = modal.backdrop_color(egui::Color32::from_black_alpha(190)).show(egui, |ui| {
            if dialog != Dialog::Help {
                ui.set_width((egui.content_rect().width() - 48.0).clamp(40.0, 420.0));
                ui.spacing_mut().item_spacing.y = 9.0;
            }
            match dialog {
                Dialog::Help => self.dialog = help(ui),
                Dialog::Save { saved, name, error, is_new } => {
                    self.ask_name(ui, saved, name, error, is_new)
                }
                Dialog::Replace { saved, name } => self.ask_to_replace(ui, saved, name),
                Dialog::Close => self.ask_about_edits(ui),
            }
        });
        if shown.should_close() {
            self.dialog = None;
        }
        if self.dialog.as_ref().map(Dialog::name) != Some(before) {
            // Or its text field would swallow the keys of one more frame.
            egui.memory_mut(egui::Memory::stop_text_input);
            egui.request_repaint();
        }
    }

    fn ask_name(
        &mut self,
        ui: &mut Ui,
        saved: Saved,
        mut name: String,
        error: Option<String>,
        is_new: bool,
    ) {
        let world = &self.session.stage().world;
        let is_plain =
            world.origin() == sidle::IVec2::ZERO && world.tile_size() == sidle::Vec2::ONE;
        ui.heading(match saved {
            Saved::Trace => format!(
                "Save the run of {}",
                self.session.panes()[self.session.selected()].driver()
            ),
            Saved::Level => "Save the level as a text grid".into(),
        });
        let level = &self.session.setup().level;
        let has_more = |role| !level.report().taken_as(role).is_empty();
        let has_other_tiles = level.format() != Format::Characters
            && [Role::OneWay, Role::Trigger, Role::Material].into_iter().any(has_more);
        if saved == Saved::Level && (!is_plain || has_other_tiles || !has_only_grid_slopes(world)) {
            let text = "A text grid holds only square tiles and 45° slopes, counted from 0. \
                        Other shapes, triggers and one-way tiles that do not face up are left out.";
            ui.label(RichText::new(text).color(theme::WARNING));
        }
        let mut field = egui::TextEdit::singleline(&mut name)
            .font(theme::CODE)
            .desired_width(f32::INFINITY)
            .show(ui);
        // A dialog's first frame only measures it, and cannot take the focus.
        let is_new = is_new && !field.response.has_focus();
        if is_new {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
            ui.ctx().request_repaint();
        }
        if let Some(error) = &error {
            ui.label(RichText::new(error).color(theme::FAULT));
        }
        match buttons(ui, ["Save", "Cancel"])
            .or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
        {
            Some(0) if is_taken(&path_of(&name)) => {
                self.dialog = Some(Dialog::Replace { saved, name })
            }
            Some(0) if !name.trim().is_empty() => self.save(saved, name),
            Some(1) => {}
            _ => self.dialog = Some(Dialog::Save { saved, name, error, is_new }),
        }
    }

    fn ask_to_replace(&mut self, ui: &mut Ui, saved: Saved, name: String) {
        ui.heading(format!("Replace {name}?"));
        ui.label(if self.session.is_level_file(&path_of(&name)) {
            "The level was read from that file. All that is in it now would be lost."
        } else {
            "There is a file of that name already. All that is in it would be lost."
        });
        match buttons(ui, ["Choose another name", "Replace it"]) {
            Some(0) => self.dialog = Some(Dialog::Save { saved, name, error: None, is_new: true }),
            Some(_) => self.save(saved, name),
            None => self.dialog = Some(Dialog::Replace { saved, name }),
        }
    }

    fn ask_about_edits(&mut self, ui: &mut Ui) {
        ui.heading("The painted tiles are not saved");
        match buttons(ui, ["Save the level…", "Quit without saving", "Cancel"]) {
            Some(0) => {
                if !self.session.setup().changes().edits.is_unsaved() {
                    self.set_source(crate::session::Source::Keys);
                }
                self.ask_to_save(Saved::Level);
            }
            Some(1) => self.close(),
            Some(_) => {}
            None => self.dialog = Some(Dialog::Close),
        }
    }

    fn save(&mut self, saved: Saved, name: String) {
        let path = path_of(&name);
        let (file, shape) =
            (escape::shell(&path.to_string_lossy()), self.session.stage().bodies[0].shape());
        let result = match saved {
            Saved::Level => self.session.save_level(&path).map(|()| format!("Saved {file}")),
            Saved::Trace => self.session.save_trace(&path).map(|steps| {
                format!(
                    "Saved {steps} steps. To judge them: sidle judge LEVEL {file} {}",
                    arguments(shape)
                )
            }),
        };
        match result {
            Ok(note) => self.say(note),
            Err(error) => {
                let error = Some(error.to_string());
                self.dialog = Some(Dialog::Save { saved, name, error, is_new: true });
            }
        }
    }
}

fn help(ui: &mut Ui) -> Option<Dialog> {
    ui.heading("Keys");
    let rows = keys::help();
    let (left, right) = rows.split_at(rows.len().div_ceil(2));
    let height = (ui.ctx().content_rect().height() - 130.0).max(40.0);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        egui::Grid::new("keys").spacing([14.0, 1.0]).show(ui, |ui| {
            for (row, first) in left.iter().enumerate() {
                for (keys, what) in [first].into_iter().chain(right.get(row)) {
                    ui.monospace(keys);
                    ui.weak(*what);
                }
                ui.end_row();
            }
        });
    });
    buttons(ui, ["Close"]).is_none().then_some(Dialog::Help)
}

/// Which of a row of buttons was clicked.
fn buttons<const N: usize>(ui: &mut Ui, texts: [&str; N]) -> Option<usize> {
    ui.horizontal_wrapped(|ui| texts.map(|text| ui.button(text).clicked()))
        .inner
        .iter()
        .position(|&hit| hit)
}

/// No shell has been at a typed name, so `~` is seen to here.
fn path_of(name: &str) -> PathBuf {
    let name = name.trim();
    name.strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or(name.into())
}

fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The shape as the command line gives it.
fn arguments(shape: Shape) -> String {
    let (size, radius) = (shape.size(), shape.radius());
    match (shape.is_circle(), radius > 0.0) {
        (true, _) => format!("--radius {radius}"),
        (false, true) => format!("--size {},{} --radius {radius}", size.x, size.y),
        (false, false) => format!("--size {},{}", size.x, size.y),
    }
}
