//! Finding a level file on the disk.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Key, RichText, Ui};
use sidle_text::escape;

use super::App;
use super::dialog::{Dialog, buttons, name_field, path_of};
use crate::open::{Origin, may_be_level};
use crate::theme;

pub(super) struct Picker {
    folder: PathBuf,
    /// Each name, after whether it is a file, so that folders sort first.
    entries: Vec<(bool, PathBuf)>,
    error: Option<String>,
    typed: String,
    is_new: bool,
}

impl Picker {
    /// In the folder of this file, or else the current one.
    pub fn beside(file: Option<&Path>) -> Self {
        Self::at(&file.map_or(".".into(), |file| file.with_file_name(".")))
    }

    fn at(folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let listing = folder.read_dir();
        let error = listing.as_ref().err().map(ToString::to_string);
        let names = listing.into_iter().flatten().flatten().map(|entry| entry.file_name());
        let shown = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        let mut entries: Vec<_> = shown
            .map(|name| (!folder.join(&name).is_dir(), PathBuf::from(name)))
            .filter(|(is_file, name)| !is_file || may_be_level(name))
            .collect();
        entries.sort();
        Self { folder, entries, error, typed: String::new(), is_new: true }
    }

    /// Returns what was clicked.
    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut picked = None;
        let height = (ui.ctx().content_rect().height() - 250.0).clamp(40.0, 360.0);
        let list = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        ui.spacing_mut().item_spacing.y = 1.0;
        let row_height = ui.spacing().interact_size.y;
        list.max_height(height).min_scrolled_height(height).show_rows(
            ui,
            row_height,
            self.entries.len(),
            |ui, rows| {
                for (is_file, name) in &self.entries[rows] {
                    let mut text = escape::terminal(&name.to_string_lossy());
                    text.extend((!is_file).then_some(MAIN_SEPARATOR));
                    let colour = if *is_file { theme::TEXT } else { theme::DIM_TEXT };
                    let row = egui::Button::selectable(
                        false,
                        RichText::new(text).monospace().color(colour),
                    );
                    if ui.add(row.truncate()).clicked() {
                        picked = Some(self.folder.join(name));
                    }
                }
            },
        );
        picked
    }
}

impl App {
    pub(super) fn pick(&mut self, ui: &mut Ui, mut picker: Picker) {
        ui.heading("Open a level");
        let mut picked = None;
        ui.horizontal(|ui| {
            if ui.button("Up").clicked() {
                picked = picker.folder.parent().map(Path::to_owned);
            }
            ui.add(egui::Label::new(escape::terminal(&picker.folder.to_string_lossy())).truncate());
        });
        picked = picked.or(ui.scope(|ui| picker.list(ui)).inner);
        if let Some(error) = &picker.error {
            ui.label(RichText::new(error).color(theme::FAULT));
        }
        name_field(
            ui,
            &mut picker.typed,
            &mut picker.is_new,
            "Or type a path, or drop a file on the window",
        );
        match buttons(ui, ["Open", "Cancel"])
            .or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
        {
            Some(1) => return,
            Some(_) if !picker.typed.trim().is_empty() => {
                picked = Some(picker.folder.join(path_of(&picker.typed)))
            }
            _ => {}
        }
        match picked {
            Some(folder) if folder.is_dir() => picker = Picker::at(&folder),
            Some(file) if file.is_file() => return self.open_among(vec![file], Origin::Disk),
            // Reading a pipe would freeze the window.
            Some(other) => {
                picker.error =
                    Some(format!("There is no file {}", escape::terminal(&other.to_string_lossy())))
            }
            None => {}
        }
        self.dialog = Some(Dialog::Pick(picker));
    }
}
