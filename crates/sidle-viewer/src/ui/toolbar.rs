//! The top of the window: scenarios, tools, and what to watch.

use egui::{Align, Layout, RichText, Ui};

use super::App;
use super::action::Action;
use super::opening::Departure;
use super::pointer::Tool;
use super::saving::Saved;
use crate::host::Host;
use crate::session::{MAX_JUDGED, Source};
use crate::theme;

/// Of each kind, in the tooltip. `sidle level` lists them all.
const MAX_FINDINGS: usize = 8;

/// Characters of the rules for what is solid that the sentence has room for.
const MAX_RULES_TEXT: usize = 70;

/// In points. In a narrower window the buttons run on to another row.
const ONE_ROW: f32 = 860.0;

impl App {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let is_narrow = ui.available_width() < ONE_ROW;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            self.scenario_menu(ui);
            ui.menu_button("Open", |ui| self.open_menu(ui));
            ui.menu_button("Save", |ui| self.save_menu(ui));
            ui.add_space(8.0);
            for (text, tool) in
                [("Drag", Tool::Move), ("Paint", Tool::Paint), ("Erase", Tool::Erase)]
            {
                self.button(ui, text, self.tool == tool, Action::Use(tool));
            }
            ui.add_space(8.0);
            self.button(
                ui,
                "Side view",
                self.session.stage().side_view.is_some(),
                Action::SideView,
            );
            self.button(ui, "Follow", self.camera.is_following(), Action::Follow);
            self.button(ui, "Marks", self.shows_marks, Action::Marks);
            self.button(ui, "Overlay", self.is_overlaid, Action::Overlay);
            if self.art_of_level().is_some() {
                self.button(ui, "Art", self.shows_art, Action::Art);
            }
            let mut last_buttons = |ui: &mut Ui| {
                self.button(ui, "Controls", self.shows_controls(), Action::Controls);
                self.button(ui, "Keys", false, Action::Help);
            };
            if is_narrow {
                last_buttons(ui);
            } else {
                ui.with_layout(Layout::right_to_left(Align::Center), last_buttons);
            }
        });
        let sentence = ui.add(egui::Label::new(self.sentence()).wrap());
        let report = self.session.setup().opened.level.report();
        if !matches!(self.session.setup().source, Source::Scenario(_)) && !report.taken().is_empty()
        {
            sentence.on_hover_ui(|ui| {
                for (heading, findings) in
                    [("Solid", report.taken()), ("Left out", report.left_out())]
                {
                    for finding in findings.iter().take(MAX_FINDINGS) {
                        ui.label(format!("{heading}: {finding}"));
                    }
                }
            });
        }
        let warnings = self.warnings();
        if !warnings.is_empty() {
            let text = format!("Warning: {}.", warnings.join("; "));
            ui.add(egui::Label::new(RichText::new(text).color(theme::WARNING)).wrap());
        }
        if let Some(notes @ [first, others @ ..]) = self.art_notes() {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", and {} more", others.len())
            };
            let note = RichText::new(format!("Art not shown: {first}{more}")).small().weak();
            let note = ui.add(egui::Label::new(note).truncate().show_tooltip_when_elided(false));
            note.on_hover_text(notes[..notes.len().min(MAX_FINDINGS)].join("\n"));
        }
        if let Some(error) = self.session.level_error() {
            let lines: Vec<_> = error.lines().take(4).collect();
            let text = format!("Showing the last good level. {}", lines.join("\n"));
            ui.label(RichText::new(text).color(theme::FAULT)).on_hover_text(error);
        }
    }

    fn warnings(&self) -> Vec<String> {
        let (session, stage) = (&self.session, self.session.stage());
        let mut warnings = Vec::new();
        if session.has_trace() && !stage.extent.contains(stage.bodies[0].position) {
            warnings
                .push("the trace starts off the map. If it is in pixels, add --pixels N".into());
        }
        if !matches!(session.setup().source, Source::Scenario(_)) {
            let report = session.setup().opened.level.report();
            warnings.extend(report.warnings().iter().map(ToString::to_string));
        }
        warnings
    }

    fn art_notes(&self) -> Option<&[String]> {
        let setup = self.session.setup();
        let scenery =
            setup.opened.scenery.as_ref().filter(|_| !matches!(setup.source, Source::Scenario(_)));
        scenery.map(|scenery| &scenery.notes[..])
    }

    fn save_menu(&mut self, ui: &mut Ui) {
        self.button(ui, "Run as a trace…", false, Action::Save(Saved::Trace));
        self.button(ui, "Level as a text grid…", false, Action::Save(Saved::Level));
        if self.session.setup().host == Host::Browser {
            self.button(ui, "Copy a link", false, Action::CopyLink);
        }
    }

    fn scenario_menu(&mut self, ui: &mut Ui) {
        let now = self.session.setup().source.name();
        let menu = egui::ComboBox::from_id_salt("scenario").width(170.0);
        menu.selected_text(format!("Scenario: {now}")).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut heading = "";
            for source in self.sources() {
                let (group, watch) = match source {
                    Source::Scenario(scenario) if scenario.is_crowd() => {
                        ("Crowds", scenario.watch())
                    }
                    Source::Scenario(scenario) if scenario.is_side_view() => {
                        ("Side view", scenario.watch())
                    }
                    Source::Scenario(scenario) => ("One body", scenario.watch()),
                    Source::Keys => ("", "Walk about the level yourself."),
                    Source::Replay => ("", "Play the saved input again."),
                };
                if std::mem::replace(&mut heading, group) != group {
                    ui.add_space(4.0);
                    ui.label(RichText::new(group).small().weak());
                }
                if ui
                    .selectable_label(source.name() == now, source.name())
                    .on_hover_text(watch)
                    .clicked()
                {
                    self.depart(Departure::Source(source));
                }
            }
        });
    }

    fn sentence(&self) -> String {
        let (session, name) = (&self.session, self.level_name());
        let mut sentence = match session.setup().source {
            Source::Keys => {
                format!("{name}: one input, a different method in each pane. Walk into things.")
            }
            _ if session.is_steered() => {
                format!("{name}: you have taken over. R plays it from the start.")
            }
            Source::Scenario(scenario) => scenario.watch().into(),
            Source::Replay => {
                format!("{name}: one input, replayed under a different method in each pane.")
            }
        };
        let rules: Vec<_> =
            session.setup().opened.level.report().rules().iter().map(ToString::to_string).collect();
        if !rules.is_empty() && !matches!(session.setup().source, Source::Scenario(_)) {
            let mut rules = sidle_text::escape::terminal(&rules.join(", "));
            if let Some((end, _)) = rules.char_indices().nth(MAX_RULES_TEXT) {
                rules.replace_range(end.., "…");
            }
            let way = if self.choosable().is_some() { " (K to change)" } else { "" };
            sentence += &format!(" Solid: {rules}{way}.");
        }
        if session.stage().bodies.len() > MAX_JUDGED {
            sentence +=
                &format!(" The judge watches {MAX_JUDGED} of the bodies, against the walls only.");
        }
        sentence
    }
}
