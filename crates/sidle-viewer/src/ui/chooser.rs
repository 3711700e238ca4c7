//! The chooser on screen: its rows, a preview, and the flags that say the same.

use egui::{Align, Layout, RichText, Sense, Ui, vec2};
use sidle::Vec2;
use sidle_levels::Role;
use sidle_text::escape;

use super::App;
use super::dialog::{Dialog, buttons};
use super::opening::Departure;
use crate::camera::Camera;
use crate::draw::{self, Easel};
use crate::open::Chooser;
use crate::session::extent_of;
use crate::terrain::{Ground, Terrain};
use crate::theme;

const ROLES: [(Option<Role>, &str); 4] = [
    (Some(Role::Solid), "Solid"),
    (Some(Role::OneWay), "One-way"),
    (Some(Role::Trigger), "Trigger"),
    (None, "Nothing"),
];

const ROW_HEIGHT: f32 = 44.0;

/// The list takes this share of the width, and at least so many points.
const LIST_SHARE: f32 = 0.42;
const LIST_WIDTH: f32 = 300.0;

/// The heading, the flags and the buttons take about this much of the window's height.
const TRIMMINGS: f32 = 220.0;

pub(super) struct Choosing {
    pub chooser: Chooser,
    refusal: Option<String>,
    keeps_run: bool,
    terrain: Terrain,
    /// The preview's, which the terrain knows by its address.
    world: Option<std::sync::Arc<sidle::World>>,
}

impl Choosing {
    pub fn new(chooser: Chooser, refusal: Option<&sidle_levels::Error>, keeps_run: bool) -> Self {
        // The rest of the message is the list that the rows show.
        let refusal = refusal.map(|error| {
            let text = error.to_string();
            let cause = text.split(". It has:").next().unwrap_or_default();
            let file =
                error.file().map(|file| format!("{}: ", escape::terminal(&file.to_string_lossy())));
            cause.strip_prefix(&file.unwrap_or_default()).unwrap_or(cause).to_owned()
        });
        Self { chooser, refusal, keeps_run, terrain: Terrain::default(), world: None }
    }

    fn level_menu(&mut self, ui: &mut Ui) {
        let mut picked = None;
        egui::ComboBox::from_id_salt("level").selected_text("Another level").show_ui(ui, |ui| {
            for name in &self.chooser.levels {
                if ui.selectable_label(false, escape::terminal(name)).clicked() {
                    picked = Some(name.clone());
                }
            }
        });
        if let Some(name) = picked {
            self.chooser.set_level(&name);
            (self.world, self.keeps_run) = (None, false);
        }
    }

    fn rows(&mut self, ui: &mut Ui) {
        let mut change = None;
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        let list = egui::ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, self.chooser.rows.len(), |ui, shown| {
            for index in shown {
                let row = &self.chooser.rows[index];
                ui.allocate_ui(vec2(ui.available_width(), ROW_HEIGHT), |ui| {
                    ui.set_min_height(ROW_HEIGHT);
                    let rule = escape::terminal(&row.rule.to_string());
                    let text =
                        RichText::new(if row.what.is_empty() { &rule } else { &row.what }).small();
                    ui.add(egui::Label::new(text).truncate());
                    ui.add_space(2.0);
                    ui.horizontal(|ui| {
                        for (role, name) in ROLES {
                            let button = egui::Button::new(name).selected(row.role == role);
                            if ui.add(button).on_hover_text(&rule).clicked() {
                                change = Some((index, role));
                            }
                        }
                    });
                });
            }
        });
        if let Some((row, role)) = change {
            self.chooser.set(row, role);
            self.world = None;
        }
    }

    fn preview(&mut self, ui: &mut Ui, size: egui::Vec2, shows_art: bool) {
        let (screen, _) = ui.allocate_exact_size(size.max(egui::Vec2::splat(1.0)), Sense::hover());
        let painter = ui.painter_at(screen);
        let foot = (screen.left_bottom() + vec2(5.0, -5.0), egui::Align2::LEFT_BOTTOM);
        let opened = match &self.chooser.preview {
            Ok(opened) => opened,
            Err(cause) => {
                let cause = cause.lines().next().unwrap_or_default();
                draw::tag(&painter, foot, cause, theme::BODY, theme::FAULT);
                return;
            }
        };
        let world = self.world.get_or_insert_with(|| opened.level.world().clone().into());
        let ground =
            Ground { world, art: opened.art().filter(|_| shows_art), extent: extent_of(world) };
        let easel = Easel::new(&painter, Camera::showing(ground.extent).view(screen, Vec2::ZERO));
        self.terrain.begin_frame(true);
        self.terrain.draw(&easel, &ground);
        let spawn = easel.view.to_screen(opened.level.spawn());
        painter.circle(spawn, 3.5, theme::MARK, (1.5, theme::BACKGROUND));
        if let Some(warning) = opened.level.report().warnings().first() {
            draw::tag(&painter, foot, format!("Warning: {warning}"), theme::SMALL, theme::WARNING);
        }
    }
}

impl App {
    pub(super) fn show_chooser(&mut self, ui: &mut Ui, mut choosing: Box<Choosing>) {
        let file =
            choosing.chooser.origin().path().file_name().unwrap_or_default().to_string_lossy();
        let name = choosing.chooser.preview.as_ref().map_or(&*file, |opened| opened.level.name());
        // Of a project's level, the end of the name is what tells it from the others.
        let name = escape::terminal(name.strip_prefix(&format!("{file}: ")).unwrap_or(name));
        ui.horizontal(|ui| {
            if choosing.chooser.levels.len() > 1 {
                choosing.level_menu(ui);
            }
            ui.add(
                egui::Label::new(RichText::new(format!("What is solid in {name}?")).heading())
                    .truncate(),
            );
        });
        if let Some(refusal) = &choosing.refusal {
            ui.add(
                egui::Label::new(RichText::new(format!("Not settled: {refusal}.")).weak())
                    .truncate(),
            );
        }
        let room = vec2(
            ui.available_width(),
            (ui.ctx().content_rect().height() - TRIMMINGS).clamp(60.0, 560.0),
        );
        let (layout, list, preview) = if room.x >= LIST_WIDTH * 1.6 {
            let width = LIST_WIDTH.max(room.x * LIST_SHARE);
            let preview = vec2(room.x - width - ui.spacing().item_spacing.x, room.y);
            (Layout::left_to_right(Align::Min), vec2(width, room.y), preview)
        } else {
            (Layout::top_down(Align::Min), room * vec2(1.0, 0.5), room * vec2(1.0, 0.45))
        };
        ui.allocate_ui_with_layout(room, layout, |ui| {
            ui.allocate_ui_with_layout(list, Layout::top_down(Align::Min), |ui| {
                ui.set_min_size(list);
                choosing.rows(ui);
            });
            choosing.preview(ui, preview, self.shows_art);
        });
        let flags = choosing.chooser.options().command_line();
        let shown = if flags.is_empty() { "No flags: this is the guess" } else { &flags };
        ui.add(egui::Label::new(RichText::new(shown).monospace()).truncate());
        match (
            buttons(ui, ["Use this", "Copy the flags", "Cancel"])
                .or(ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some(0)),
            &choosing.chooser.preview,
        ) {
            (Some(0), Ok(opened)) if choosing.keeps_run => return self.reread(opened.clone()),
            (Some(0), Ok(opened)) => {
                return self.depart(Departure::Level(Box::new(opened.clone())));
            }
            (Some(1), _) => ui.ctx().copy_text(flags),
            (Some(2), _) => return,
            _ => {}
        }
        self.dialog = Some(Dialog::Choose(choosing));
    }
}
