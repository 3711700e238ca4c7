//! Whose a pane is and what its moves cost: above each pane, and in the overlay's legend.

use egui::{
    Align, Align2, Color32, Layout, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, vec2,
};

use super::App;
use crate::session::Driver;
use crate::{draw, theme};

pub(super) const HEADER: f32 = 26.0;

/// In a header narrower than this, the cost loses its "/move", and then gives way to the name.
const ROOMY: f32 = 250.0;
const CRAMPED: f32 = 170.0;

const ABOUT_COST: &str = if cfg!(debug_assertions) {
    "The median of its recent moves. This is a debug build, several times slower than --release."
} else {
    "The median of its recent moves, for one body on one thread."
};

/// Draws the ground of a cell's header, and returns the room in it.
pub(super) fn bar(ui: &Ui, cell: Rect, colour: Color32, is_selected: bool) -> Rect {
    let bar = cell.with_max_y(cell.top() + HEADER);
    ui.painter().rect_filled(bar, 0.0, if is_selected { theme::RAISED } else { theme::PANEL });
    ui.painter().rect_filled(bar.with_min_y(bar.bottom() - 2.0), 0.0, colour);
    if is_selected {
        ui.painter().rect_stroke(cell, 0.0, (1.0, colour), StrokeKind::Outside);
    }
    bar.with_max_y(bar.bottom() - 2.0)
}

pub(super) fn summary(driver: &Driver) -> &str {
    match driver {
        Driver::Resolver(choice) => choice.entry().summary(),
        Driver::Trace => "The positions that the trace recorded",
    }
}

impl App {
    pub(super) fn header(&mut self, ui: &mut Ui, cell: Rect, pane: usize) {
        let colour = theme::colour_of(self.session.panes()[pane].driver());
        let bar = bar(ui, cell, colour, pane == self.session.selected());
        let row = UiBuilder::new().id_salt(pane).max_rect(bar.shrink2(vec2(5.0, 2.0)));
        let mut ui = ui.new_child(row.layout(Layout::right_to_left(Align::Center)));
        ui.set_clip_rect(bar);
        let cost = if bar.width() < CRAMPED { String::new() } else { self.cost(pane) };
        let cost = if bar.width() < ROOMY { cost.trim_end_matches("/move") } else { &cost };
        ui.label(RichText::new(cost).small().weak()).on_hover_text(ABOUT_COST);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            self.badge(ui, pane);
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            ui.spacing_mut().button_padding.x = 4.0;
            self.resolver_menu(ui, pane);
        });
    }

    /// Whose each colour is, at the overlay's top right. Returns where that is.
    pub(super) fn legend(&mut self, ui: &Ui, screen: Rect) -> Rect {
        let area =
            egui::Area::new(egui::Id::new("legend")).pivot(Align2::RIGHT_TOP).constrain_to(screen);
        let shown = area.fixed_pos(screen.right_top() + vec2(-5.0, 5.0)).show(ui.ctx(), |ui| {
            egui::Frame::new().fill(theme::PLATE).corner_radius(4).inner_margin(6).show(ui, |ui| {
                egui::Grid::new("legend").min_col_width(0.0).show(ui, |ui| {
                    (0..self.session.panes().len()).for_each(|pane| self.legend_row(ui, pane));
                });
            });
        });
        shown.response.rect
    }

    pub(super) fn badge(&self, ui: &mut Ui, pane: usize) {
        let (place, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        let colour = theme::colour_of(self.session.panes()[pane].driver());
        draw::badge(ui.painter(), place.center(), 8.0, pane, colour);
    }

    pub(super) fn resolver_menu(&mut self, ui: &mut Ui, pane: usize) {
        let now = self.session.panes()[pane].driver().clone();
        let menu = egui::ComboBox::from_id_salt(("resolver", pane)).width(0.0).truncate();
        let menu =
            menu.selected_text(RichText::new(now.to_string()).monospace()).show_ui(ui, |ui| {
                for driver in self.session.drivers() {
                    let dot = RichText::new("●").monospace().color(theme::colour_of(&driver));
                    let item = ui.selectable_label(
                        driver.id() == now.id(),
                        (dot, RichText::new(driver.id()).monospace()),
                    );
                    if item.on_hover_text(summary(&driver)).clicked() && driver.id() != now.id() {
                        self.session.set_driver(pane, driver);
                    }
                }
                for id in self.session.setup().host.lacks() {
                    let text = RichText::new(format!("  {id}: desktop only")).monospace();
                    ui.add_enabled(false, egui::Button::selectable(false, text));
                }
            });
        if menu.response.on_hover_text(summary(&now)).clicked() {
            self.session.select(pane);
        }
    }

    fn legend_row(&mut self, ui: &mut Ui, pane: usize) {
        self.badge(ui, pane);
        let name = RichText::new(self.session.panes()[pane].driver().to_string()).monospace();
        if ui.selectable_label(pane == self.session.selected(), name).clicked() {
            self.session.select(pane);
        }
        ui.label(RichText::new(self.cost(pane)).small().weak());
        let (text, colour) =
            match (self.trouble(pane), self.session.frame(pane).tally.iter().sum::<u64>()) {
                (Some(trouble), _) => (trouble, theme::WARNING),
                (None, 0) => ("no faults".into(), theme::DIM_TEXT),
                (None, 1) => ("1 fault".into(), theme::FAULT),
                (None, faults) => (format!("{faults} faults"), theme::FAULT),
            };
        ui.label(RichText::new(text).small().color(colour));
        ui.end_row();
    }

    fn cost(&self, pane: usize) -> String {
        match self.session.panes()[pane].history().cost(self.session.cursor()) {
            None => String::new(),
            Some(nanoseconds @ ..999.5) => format!("{nanoseconds:.0} ns/move"),
            Some(nanoseconds @ ..999_500.0) => format!("{:.1} µs/move", nanoseconds / 1e3),
            Some(nanoseconds) => format!("{:.1} ms/move", nanoseconds / 1e6),
        }
    }
}
