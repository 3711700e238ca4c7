//! Going to another level, without losing what has been painted on this one.

use std::fmt::Display;
use std::path::PathBuf;

use egui::Ui;
use sidle_levels::{Builtin, ErrorKind, Level, LoadOptions};

use super::action::Action;
use super::chooser::Choosing;
use super::dialog::Dialog;
use super::picker::Picker;
use super::{App, Request};
use crate::host::Host;
use crate::open::{Chooser, Images, Opened, Origin, may_be_level};
use crate::session::Source;

/// Of the files in one drop, so many are tried as the level.
const MAX_TRIED: usize = 32;

/// What would lose painted tiles.
pub(super) enum Departure {
    Close,
    Source(Source),
    Level(Box<Opened>),
}

impl App {
    pub(super) fn open_menu(&mut self, ui: &mut Ui) {
        self.button(ui, "A file…", false, Action::Open);
        ui.add_enabled_ui(self.choosable().is_some(), |ui| {
            self.button(ui, "Choose what is solid…", false, Action::Choose);
        });
        ui.separator();
        for builtin in Builtin::all() {
            if ui.button(builtin.name()).on_hover_text(builtin.summary()).clicked()
                && let Ok(level) = Level::builtin(builtin.name(), &LoadOptions::default())
            {
                self.depart(Departure::Level(Box::new(Opened { level, ..Opened::default() })));
            }
        }
    }

    /// The file of the level on show. A scenario has none.
    pub(super) fn choosable(&self) -> Option<&Origin> {
        let setup = self.session.setup();
        setup.opened.origin.as_ref().filter(|_| !matches!(setup.source, Source::Scenario(_)))
    }

    pub(super) fn ask_for_file(&mut self) {
        match self.session.setup().host {
            Host::Browser => self.requests.push(Request::PickFiles),
            Host::Desktop => {
                let beside = self.session.setup().opened.origin.as_ref().map(Origin::path);
                self.dialog = Some(Dialog::Pick(Picker::beside(beside)));
            }
        }
    }

    /// Opens the likeliest level among some files. With none, they are parts of the last one tried.
    pub fn open_among(&mut self, paths: Vec<PathBuf>, origin_of: impl Fn(PathBuf) -> Origin) {
        let has_json = paths.iter().any(|path| path.extension().is_some_and(|own| own == "json"));
        let mut levels: Vec<_> =
            paths.into_iter().filter(|path| may_be_level(path)).map(&origin_of).collect();
        levels.sort_by_key(|origin| {
            (!origin.is_loose_map(), origin.rank(), origin.path().to_owned())
        });
        let mut first_error = None;
        for origin in levels.into_iter().take(MAX_TRIED) {
            match Opened::read(&origin, &LoadOptions::default(), &mut Images::default()) {
                // A tileset in JSON, say.
                Err(error) if error.kind() == ErrorKind::Unsupported => {
                    _ = first_error.get_or_insert(error)
                }
                opened => return self.arrive(origin, opened),
            }
        }
        let shown = self.session.setup().opened.origin.as_ref().map(Origin::path);
        // On a disk, a level finds its parts by itself.
        let last =
            self.wanted.as_deref().or(shown).filter(|_| self.session.setup().host == Host::Browser);
        match (last.map(|path| origin_of(path.to_owned())), first_error) {
            (Some(origin), None) => self.open_again(origin),
            (Some(origin), Some(_)) if self.wanted.is_some() && has_json => self.open_again(origin),
            (_, Some(error)) => self.complain("That cannot be opened", &error),
            (None, None) => self.complain("That is not a level", &"Open the map that uses it."),
        }
    }

    /// With more of its files at hand than before.
    fn open_again(&mut self, origin: Origin) {
        let is_shown = self.wanted.is_none();
        let options = if is_shown {
            self.session.setup().opened.options.clone()
        } else {
            LoadOptions::default()
        };
        match Opened::read(&origin, &options, &mut Images::default()) {
            Ok(opened) if is_shown => self.reread(opened),
            opened => self.arrive(origin, opened),
        }
    }

    fn arrive(&mut self, origin: Origin, opened: Result<Opened, sidle_levels::Error>) {
        self.wanted = Some(origin.path().to_owned());
        match opened {
            Ok(opened) => self.depart(Departure::Level(Box::new(opened))),
            Err(error) if error.menu().is_some() => {
                self.choose(origin, &LoadOptions::default(), Some(&error), false)
            }
            Err(error) => self.complain("That cannot be opened", &error),
        }
    }

    /// Opens the chooser. With `keeps_run`, the level is to take the place of the one on show.
    pub fn choose(
        &mut self,
        origin: Origin,
        options: &LoadOptions,
        refusal: Option<&sidle_levels::Error>,
        keeps_run: bool,
    ) {
        match Chooser::new(origin, options) {
            Ok(chooser) => {
                self.dialog =
                    Some(Dialog::Choose(Box::new(Choosing::new(chooser, refusal, keeps_run))))
            }
            Err(cause) => self.complain("There is nothing to choose", &cause),
        }
    }

    /// Puts another reading of the same level in its place. The painted tiles stay.
    pub(super) fn reread(&mut self, opened: Opened) {
        let was = self.session.stage().extent;
        let result = self.session.replace_level(opened);
        self.report(result);
        if was != self.session.stage().extent {
            self.aim_camera();
        }
    }

    /// Asks first, if painted tiles would be lost.
    pub(super) fn depart(&mut self, departure: Departure) {
        let is_lossy = match departure {
            Departure::Close | Departure::Level(_) => self.session.has_unsaved_edits(),
            // The level's own tiles are there again on coming back.
            Departure::Source(_) => self.session.setup().scenario_changes.edits.is_unsaved(),
        };
        if is_lossy {
            (self.dialog, self.departure) = (Some(Dialog::Unsaved), Some(departure));
        } else {
            self.leave_for(departure);
        }
    }

    pub(super) fn leave_for(&mut self, departure: Departure) {
        self.dialog = None;
        match departure {
            Departure::Close => self.close(),
            Departure::Source(source) => self.set_source(source),
            Departure::Level(opened) => match self.session.open_level(*opened) {
                Ok(()) => {
                    self.wanted = None;
                    self.aim_camera();
                }
                Err(error) => self.complain("That cannot be opened", &error),
            },
        }
    }

    pub fn complain(&mut self, heading: &'static str, cause: &dyn Display) {
        self.dialog = Some(Dialog::Message { heading, text: cause.to_string() });
        self.egui.request_repaint();
    }
}
