//! The viewer inside a web page. `sidle-web` gives it an egui context, files and an address.

use std::path::PathBuf;

use egui::{RawInput, Ui};
use sidle_lab::Registry;

use crate::host::Host;
use crate::open::{Origin, Shelf};
use crate::ui::{App, Request};
use crate::{Error, Viewer, address};

/// The viewer with no threads and no disk.
pub struct Page {
    pub(crate) app: App,
    shelf: Shelf,
}

impl Page {
    /// An address that cannot be shown gives the playground, and says why.
    pub fn new(registry: &Registry, address: &str, egui: &egui::Context) -> Result<Self, Error> {
        let open = |viewer: Viewer| viewer.into_app(Host::Browser, egui.clone());
        let app = address::read(registry, address).and_then(open).or_else(|error| {
            let mut app = open(Viewer::new(registry.clone()))?;
            app.complain("This address cannot be opened, so here is the playground", &error);
            Ok::<_, Error>(app)
        })?;
        Ok(Self { app, shelf: Shelf::default() })
    }

    /// Opens the level among these files. If there is none, they are the missing parts of the last.
    pub fn add_files(&mut self, files: Vec<(PathBuf, Vec<u8>)>) {
        let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        files.into_iter().for_each(|(path, bytes)| self.shelf.add(path, bytes.into()));
        let shelf = &self.shelf;
        self.app.open_among(paths, |path| Origin::Shelf(shelf.clone(), path));
    }

    /// Call it before each frame. It takes out of the input what egui is not to see.
    pub fn read_input(&mut self, input: &mut RawInput) {
        self.app.poll();
        self.app.read_input(input);
    }

    /// Draws a frame, and asks egui for the next if one will be needed.
    pub fn show(&mut self, ui: &mut Ui) {
        self.app.show(ui);
    }

    /// What the page has been asked to do since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.app.take_requests()
    }

    /// What opens this again, unless it is changing from frame to frame.
    pub fn address(&self) -> Option<String> {
        self.app.address()
    }

    /// For the page's tab.
    pub fn title(&self) -> String {
        self.app.title()
    }

    /// Whether leaving the page would lose painted tiles.
    pub fn has_unsaved_edits(&self) -> bool {
        self.app.session().has_unsaved_edits()
    }

    /// What is on show, as JSON, for the browser's tests.
    pub fn status(&self) -> String {
        self.app.describe().to_string()
    }
}
