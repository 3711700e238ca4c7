//! Saving a run or a level: to a file, or in a browser as a download.

use std::path::Path;

use egui::{Key, RichText, Ui};
use sidle_levels::{Format, Role, has_only_grid_slopes};
use sidle_text::escape;

use super::dialog::{Dialog, buttons, name_field, path_of};
use super::opening::Departure;
use super::{App, Request};
use crate::host::Host;
use crate::session::{Source, shape_flags};
use crate::{Error, files, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Saved {
    Trace,
    Level,
}

/// A save that is being asked about.
pub(super) struct Saving {
    saved: Saved,
    name: String,
    error: Option<String>,
    is_new: bool,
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
        let name = names.find(|name| !self.is_taken(Path::new(name))).unwrap_or_default();
        self.dialog = Some(Dialog::Save(Saving { saved, name, error: None, is_new: true }));
    }

    pub(super) fn ask_name(&mut self, ui: &mut Ui, mut saving: Saving) {
        let world = &self.session.stage().world;
        let is_plain =
            world.origin() == sidle::IVec2::ZERO && world.tile_size() == sidle::Vec2::ONE;
        ui.heading(match saving.saved {
            Saved::Trace => format!(
                "Save the run of {}",
                self.session.panes()[self.session.selected()].driver()
            ),
            Saved::Level => "Save the level as a text grid".into(),
        });
        let level = &self.session.setup().opened.level;
        let has_more = |role| !level.report().taken_as(role).is_empty();
        let has_other_tiles = level.format() != Format::Characters
            && [Role::OneWay, Role::Trigger, Role::Material].into_iter().any(has_more);
        if saving.saved == Saved::Level
            && (!is_plain || has_other_tiles || !has_only_grid_slopes(world))
        {
            let text = "A text grid holds only square tiles and 45° slopes, counted from 0. \
                        Other shapes, triggers and one-way tiles that do not face up are left out.";
            ui.label(RichText::new(text).color(theme::WARNING));
        }
        name_field(ui, &mut saving.name, &mut saving.is_new, "");
        if let Some(error) = &saving.error {
            ui.label(RichText::new(error).color(theme::FAULT));
        }
        match buttons(ui, ["Save", "Cancel"])
            .or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
        {
            Some(0) if self.is_taken(&path_of(&saving.name)) => {
                self.dialog = Some(Dialog::Replace(saving))
            }
            Some(0) if !saving.name.trim().is_empty() => self.save(saving),
            Some(1) => {}
            _ => self.dialog = Some(Dialog::Save(saving)),
        }
    }

    pub(super) fn ask_to_replace(&mut self, ui: &mut Ui, saving: Saving) {
        ui.heading(format!("Replace {}?", saving.name));
        ui.label(if self.session.is_level_file(&path_of(&saving.name)) {
            "The level was read from that file. All that is in it now would be lost."
        } else {
            "There is a file of that name already. All that is in it would be lost."
        });
        match buttons(ui, ["Choose another name", "Replace it"]) {
            Some(0) => {
                self.dialog = Some(Dialog::Save(Saving { error: None, is_new: true, ..saving }))
            }
            Some(_) => self.save(saving),
            None => self.dialog = Some(Dialog::Replace(saving)),
        }
    }

    pub(super) fn ask_about_edits(&mut self, ui: &mut Ui) {
        ui.heading("The painted tiles are not saved");
        let is_closing = matches!(self.departure, Some(Departure::Close));
        let anyway = if is_closing { "Quit without saving" } else { "Go on without saving" };
        match buttons(ui, ["Save the level…", anyway, "Cancel"]) {
            Some(0) => {
                if !self.session.setup().changes().edits.is_unsaved() {
                    self.set_source(Source::Keys);
                }
                self.ask_to_save(Saved::Level);
            }
            Some(1) => {
                self.departure.take().into_iter().for_each(|departure| self.leave_for(departure))
            }
            Some(_) => {}
            None => self.dialog = Some(Dialog::Unsaved),
        }
    }

    fn save(&mut self, saving: Saving) {
        match self.write(saving.saved, &path_of(&saving.name)) {
            Ok(note) => {
                self.say(note);
                self.departure.take().into_iter().for_each(|departure| self.depart(departure));
            }
            Err(error) => {
                let error = Some(error.to_string());
                self.dialog = Some(Dialog::Save(Saving { error, is_new: true, ..saving }));
            }
        }
    }

    /// Returns what to tell the user.
    fn write(&mut self, saved: Saved, path: &Path) -> Result<String, Error> {
        let bytes = match saved {
            Saved::Level => self.session.level_text().into_bytes(),
            Saved::Trace => self.session.trace_csv().map_err(|error| Error::write(path, error))?,
        };
        let name = path.to_string_lossy().into_owned();
        let file = escape::shell(&name);
        match self.session.setup().host {
            Host::Desktop => files::write(path, &bytes)?,
            Host::Browser => self.requests.push(Request::Download { name, bytes }),
        }
        if saved == Saved::Level {
            self.session.mark_saved(path);
            return Ok(format!("Saved {file}"));
        }
        let stage = self.session.stage();
        let shape =
            shape_flags(stage.bodies[0].shape()).map(|(name, value)| format!(" --{name} {value}"));
        let side = stage.side_view.map(|view| format!(" --side-view --slope {}", view.slope()));
        let flags: String = shape.chain(side).collect();
        Ok(format!("Saved the run. To judge it: sidle judge LEVEL {file}{flags}"))
    }

    fn is_taken(&self, path: &Path) -> bool {
        self.session.setup().host == Host::Desktop && path.symlink_metadata().is_ok()
    }
}
