//! The side panel: the body, its motion, and the selected pane's resolver.

use egui::emath::Numeric;
use egui::{RichText, Slider, SliderClamping, Ui};
use sidle::{Shape, Vec2};
use sidle_lab::{Choice, Setting, SideView};

use super::action::Action;
use super::{App, dialog, header, manual};
use crate::session::{Driver, MAX_PANES, Source};
use crate::{Error, theme};

pub(super) const WIDTH: f32 = 232.0;

const LABEL_WIDTH: f32 = 62.0;
const SLIDER_WIDTH: f32 = 82.0;

/// Of a body, in tiles.
const SIZES: std::ops::RangeInclusive<f32> = 0.05..=8.0;

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Circle,
    Box,
    Capsule,
}

impl App {
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        ui.spacing_mut().button_padding.x = 5.0;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            heading(ui, "BODY");
            self.shape_controls(ui);
            self.crowd_control(ui);
            heading(ui, "MOTION");
            self.motion_controls(ui);
            self.side_view_controls(ui);
            heading(ui, "SELECTED PANE");
            self.pane_controls(ui);
            heading(ui, "IN EVERY PANE");
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
                dialog::signs(ui);
            });
        });
    }

    fn shape_controls(&mut self, ui: &mut Ui) {
        let shape = self.session.stage().bodies[0].shape();
        let (mut size, mut radius) = (shape.size(), shape.radius());
        let old = if shape.is_circle() {
            Outline::Circle
        } else if shape.inner_half_size().min_element() == 0.0 {
            Outline::Capsule
        } else {
            Outline::Box
        };
        let mut outline = old;
        ui.horizontal(|ui| {
            for (choice, text) in
                [(Outline::Circle, "Circle"), (Outline::Box, "Box"), (Outline::Capsule, "Capsule")]
            {
                if ui.add(egui::Button::new(text).selected(outline == choice)).clicked() {
                    outline = choice;
                }
            }
        });
        let mut is_changed = outline != old;
        if old == Outline::Circle {
            let radii = SIZES.start() / 2.0..=SIZES.end() / 2.0;
            is_changed |= slider(ui, "Radius", "In tiles", &mut radius, radii);
            size = Vec2::splat(radius * 2.0);
        } else {
            is_changed |= slider(ui, "Width", "In tiles", &mut size.x, SIZES);
            is_changed |= slider(ui, "Height", "In tiles", &mut size.y, SIZES);
        }
        if is_changed {
            let shape = match outline {
                Outline::Circle => Shape::circle(size.min_element() / 2.0),
                // A capsule as wide as it is high would be a circle.
                Outline::Capsule if size.x == size.y => Shape::capsule(size * Vec2::new(1.0, 1.5)),
                Outline::Capsule => Shape::capsule(size),
                Outline::Box if old == outline => {
                    Shape::rounded(size, radius.min(size.min_element() * 0.49))
                }
                Outline::Box => Shape::rect(size),
            };
            let result =
                shape.map_err(Error::input).and_then(|shape| self.session.set_shape(shape));
            self.report(result);
            self.aim_at_rebuilt_level();
        }
    }

    fn crowd_control(&mut self, ui: &mut Ui) {
        let mut count = self.session.stage().bodies.len();
        let is_free = !matches!(self.session.setup().source, Source::Replay);
        let most = self.session.setup().host.max_bodies();
        if is_free && slider(ui, "Bodies", "The player included", &mut count, 1..=most) {
            let result = self.session.set_body_count(count);
            self.report(result);
            self.aim_at_rebuilt_level();
        }
        let mut is_on = self.session.stage().has_right_of_way;
        let about = "A body waits for the one ahead, so that doors flow. Not under an engine";
        if count > 1 && ui.checkbox(&mut is_on, "Right of way").on_hover_text(about).changed() {
            self.session.set_right_of_way(is_on);
        }
    }

    fn aim_at_rebuilt_level(&mut self) {
        if matches!(self.session.setup().source, Source::Scenario(scenario) if scenario.is_crowd())
        {
            self.aim_camera();
        }
    }

    fn motion_controls(&mut self, ui: &mut Ui) {
        let mut timing = self.session.timing();
        let mut is_changed = if self.session.is_steered() {
            let about = "In tiles a second. Shift makes it 2.5 times as much";
            slider(ui, "Speed", about, &mut timing.speed, 0.1..=200.0)
        } else {
            slider(ui, "Speed ×", "Times the script's own speed", &mut timing.pace, 0.1..=20.0)
        };
        let mut fps = timing.fps.round() as u32;
        if slider(ui, "Steps/s", "The game's frame rate", &mut fps, 10..=240) {
            (timing.fps, is_changed) = (f64::from(fps), true);
        }
        if is_changed {
            self.session.set_timing(timing);
        }
        let mut spike = (self.session.clock.spike * 1000.0).round() as u32;
        if slider(ui, "Lag, ms", "How long one step takes in a lag spike", &mut spike, 20..=2000) {
            self.session.clock.spike = spike as f32 / 1000.0;
        }
        self.button(ui, "Lag spike", false, Action::Spike);
    }

    fn side_view_controls(&mut self, ui: &mut Ui) {
        let Some(view) = self.session.stage().side_view else { return };
        heading(ui, "SIDE VIEW");
        let [mut slope, mut gravity, mut jump] = [view.slope(), view.gravity(), view.jump()];
        let is_changed =
            slider(ui, "Gravity", "In tiles a second, each second", &mut gravity, 1.0..=400.0)
                | slider(ui, "Jump", "Its height, in tiles", &mut jump, 0.0..=16.0)
                | slider(ui, "Slope", "The steepest ground, in degrees", &mut slope, 5.0..=89.0);
        if is_changed {
            let view = SideView::new(slope, gravity, jump).map_err(Error::input);
            let result = view.and_then(|view| self.session.set_side_view(true, view));
            self.report(result);
        }
    }

    fn pane_controls(&mut self, ui: &mut Ui) {
        let pane = self.session.selected();
        ui.horizontal(|ui| {
            self.badge(ui, pane);
            self.resolver_menu(ui, pane);
        });
        let driver = self.session.panes()[pane].driver().clone();
        ui.label(RichText::new(format!("{}.", header::summary(&driver))).small().weak());
        if manual::page(driver.id()).is_some() {
            self.button(ui, "How it works, and fails", false, Action::Manual);
        }
        if let Driver::Resolver(choice) = driver {
            let choice = &choice.in_view(self.session.stage().side_view);
            for setting in choice.entry().settings() {
                match edited(ui, choice, setting) {
                    Some(Ok(choice)) => self.session.set_driver(pane, Driver::Resolver(choice)),
                    Some(Err(error)) => self.say(error.to_string()),
                    None => {}
                }
            }
        }
        ui.horizontal(|ui| {
            let count = self.session.panes().len();
            ui.add_enabled_ui(count < MAX_PANES, |ui| {
                self.button(ui, "Add a pane", false, Action::AddPane)
            });
            ui.add_enabled_ui(count > 1, |ui| self.button(ui, "Remove", false, Action::RemovePane));
        });
        heading(ui, "ITS LAST STEP");
        ui.label(RichText::new(self.readout()).font(theme::SMALL_CODE));
    }

    fn readout(&self) -> String {
        let pane = self.session.selected();
        let frame = self.session.frame(pane);
        let before = self.session.panes()[pane].history().at(frame.step.saturating_sub(1));
        let row = |name: &str, at: Vec2| format!("{name:6} {:9.4} {:9.4}\n", at.x, at.y);
        let status = frame.statuses.first().map_or("-", |status| status.name());
        let rows = [
            ("asked", frame.motion()),
            ("moved", frame.player() - before.player()),
            ("at", frame.player()),
        ];
        format!("{}status {status:>9}", rows.map(|(name, at)| row(name, at)).concat())
    }
}

/// Shows a setting, and returns the choice with its new value if the user gave it one.
fn edited(
    ui: &mut Ui,
    choice: &Choice,
    setting: &Setting,
) -> Option<Result<Choice, sidle_lab::Error>> {
    let (name, range) = (setting.name(), setting.range());
    let mut value = choice.value(name);
    // A setting with no default is worked out for each body until it is given a value.
    let mut is_set = value.is_some();
    if setting.default().is_none()
        && ui
            .checkbox(&mut is_set, format!("Set {name}"))
            .on_hover_text(setting.summary())
            .changed()
    {
        value = is_set.then(|| 1.0_f64.clamp(*range.start(), *range.end()));
    } else {
        let number = value.as_mut()?;
        let is_changed = if setting.is_whole() {
            let mut whole = *number as i64;
            let range = *range.start() as i64..=*range.end() as i64;
            let is_changed = slider(ui, name, setting.summary(), &mut whole, range);
            *number = whole as f64;
            is_changed
        } else {
            slider(ui, name, setting.summary(), number, range)
        };
        is_changed.then_some(())?;
    }
    Some(choice.clone().with_value(name, value))
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).font(theme::SMALL_CODE).weak());
}

/// Returns whether the user changed the value. One that starts out of range is left as it is.
fn slider<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    about: &str,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) -> bool {
    let before = *value;
    ui.horizontal(|ui| {
        let name = ui.label(label).on_hover_text(about);
        ui.add_space((LABEL_WIDTH - name.rect.width()).max(0.0));
        let is_wide = range.end().to_f64() > 20.0 * range.start().to_f64().max(0.1);
        let slider = Slider::new(value, range).logarithmic(is_wide).smallest_positive(0.01);
        let slider = slider.clamping(SliderClamping::Edits).update_while_editing(false);
        ui.add(slider.custom_formatter(|value, _| format!("{}", (value * 1e4).round() / 1e4)));
    });
    *value != before
}
