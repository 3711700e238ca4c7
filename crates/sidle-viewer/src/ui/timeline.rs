//! The transport buttons, and a timeline with a lane of faults for each pane.

use egui::{Align, Layout, Rect, RichText, Sense, Ui, pos2, vec2};

use super::App;
use super::action::Action;
use crate::session::RATES;
use crate::theme;

const HEIGHT: f32 = 28.0;

/// The width in points of one mark on a lane.
const TICK: f32 = 2.0;

/// Kept free for the step's number.
const COUNTER_WIDTH: f32 = 92.0;

/// In points. On a narrower screen the buttons would leave the track no room.
const ONE_ROW: f32 = 460.0;

impl App {
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let size = vec2(ui.available_width().max(0.0), HEIGHT);
        let row = Layout::left_to_right(Align::Center);
        ui.spacing_mut().item_spacing.x = 3.0;
        if size.x < ONE_ROW {
            ui.allocate_ui_with_layout(size, row, |ui| self.track(ui));
            ui.horizontal(|ui| self.transport(ui));
        } else {
            ui.allocate_ui_with_layout(size, row, |ui| {
                self.transport(ui);
                ui.add_space(5.0);
                self.track(ui);
            });
        }
    }

    fn transport(&mut self, ui: &mut Ui) {
        let is_stopped = self.session.clock.is_paused || self.session.is_finished();
        self.button(ui, "⟲", false, Action::Restart);
        self.button(ui, "⏮", false, Action::StepBack);
        self.button(
            ui,
            if is_stopped { "▶" } else { "⏸" },
            self.session.clock.is_paused,
            Action::Pause,
        );
        self.button(ui, "⏭", false, Action::StepForward);
        self.button(ui, "Next fault", false, Action::NextFault);
        self.rate_menu(ui);
    }

    fn track(&mut self, ui: &mut Ui) {
        let size = vec2((ui.available_width() - COUNTER_WIDTH).max(TICK), HEIGHT);
        let (track, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        self.timeline = track;
        let (first, last) = self.session.span().into_inner();
        // Merely letting go must not undo a key that was pressed in the same frame.
        let is_let_go =
            response.drag_stopped() && ui.input(|input| input.pointer.delta() == egui::Vec2::ZERO);
        if let Some(at) = response.interact_pointer_pos().filter(|_| !is_let_go) {
            let share = f64::from((at.x - track.left()) / track.width()).clamp(0.0, 1.0);
            self.session.seek(first + (share * last.saturating_sub(first) as f64).round() as u64);
        }
        self.lanes(ui, track);
        ui.add_space(5.0);
        ui.label(RichText::new(format!("step {}", self.session.cursor())).monospace());
    }

    fn rate_menu(&mut self, ui: &mut Ui) {
        let rate = &mut self.session.clock.rate;
        let menu =
            egui::ComboBox::from_id_salt("rate").width(64.0).selected_text(format!("{rate}×"));
        let menu = menu.show_ui(ui, |ui| {
            for choice in RATES.into_iter().rev() {
                ui.selectable_value(rate, choice, format!("{choice}×"));
            }
        });
        menu.response.on_hover_text("Slow motion ([ and ])");
    }

    fn lanes(&self, ui: &Ui, track: Rect) {
        let (first, last) = self.session.span().into_inner();
        let steps = last.saturating_sub(first).max(1) as f64;
        let x_of = |step: u64| {
            track.left() + (step.saturating_sub(first) as f64 / steps) as f32 * track.width()
        };
        let painter = ui.painter();
        painter.rect_filled(track, 3.0, theme::BACKGROUND);

        let pitch = (track.height() - 3.0) / self.session.panes().len() as f32;
        let stride = ((steps * f64::from(TICK / track.width())).ceil() as u64).max(1);
        let mut mesh = egui::Mesh::default();
        for (index, pane) in self.session.panes().iter().enumerate() {
            let (history, colour) = (pane.history(), theme::colour_of(pane.driver()));
            let middle = track.top() + 1.5 + pitch * (index as f32 + 0.5);
            let bar = |from: u64, to: u64, height: f32| {
                let (left, right) = (x_of(from), x_of(to).max(x_of(from) + TICK));
                Rect::from_min_max(
                    pos2(left, middle - height / 2.0),
                    pos2(right, middle + height / 2.0),
                )
            };
            let reached = history.last().step.min(last);
            mesh.add_colored_rect(bar(first, reached, 1.0), theme::faded(colour, 0.2));
            for from in (first..reached).step_by(stride as usize) {
                let to = (from + stride).min(reached);
                if history.has_fault_in(from, to) {
                    mesh.add_colored_rect(bar(from, to, (pitch - 1.0).clamp(2.0, 8.0)), colour);
                }
            }
        }
        painter.add(mesh);

        let x = x_of(self.session.cursor()).min(track.right());
        let head =
            Rect::from_center_size(pos2(x, track.center().y), vec2(3.0, track.height() + 2.0));
        painter.rect(head, 1.5, theme::TEXT, (1.0, theme::BACKGROUND), egui::StrokeKind::Outside);
    }
}
