//! The panes, and the overlay of them all.

use egui::emath::GuiRounding;
use egui::{Align2, Rect, Sense, Ui, vec2};

use super::header::{self, HEADER};
use super::pointer::{Gesture, Tool};
use super::{App, layout};
use crate::camera::{Camera, View};
use crate::draw::{self, Easel};
use crate::theme;

/// A pane that is behind by more than this many seconds of play says so.
const NOTICED_LAG: f64 = 0.4;

/// The overlay of a larger crowd shows only the players.
const MAX_OVERLAID_BODIES: usize = 1000;

impl App {
    pub(super) fn panes(&mut self, ui: &mut Ui) {
        self.views.clear();
        let count = if self.is_overlaid { 1 } else { self.session.panes().len() };
        let cells = layout::cells(ui.max_rect(), count);
        if cells[0].width() < HEADER || cells[0].height() < HEADER + 8.0 {
            return;
        }
        if self.is_overlaid {
            let selected = self.session.selected();
            let easel = self.open(ui, cells[0], self.camera, None);
            self.overlay(ui, &easel, Some(selected));
            self.legend(ui, easel.view.screen);
            return self.header(ui, cells[0], selected);
        }
        for (pane, &cell) in cells[..count].iter().enumerate() {
            let easel = self.open(ui, cell, self.camera, Some(pane));
            self.pane(ui, &easel, pane);
            self.header(ui, cell, pane);
        }
        if let Some(spare) = cells[count..].iter().copied().reduce(Rect::union) {
            self.overview(ui, spare);
        }
    }

    /// Why a pane does not show the step that the others do.
    pub(super) fn trouble(&self, index: usize) -> Option<String> {
        let (pane, fps) = (&self.session.panes()[index], self.session.timing().fps);
        let lag = pane.lag(self.session.cursor());
        let is_slow = pane.is_slower_than(fps);
        let is_late =
            lag as f64 > fps * NOTICED_LAG || (lag > 1 && is_slow && !self.session.is_playing());
        let why = if is_slow { "cannot keep up" } else { "catching up" };
        (pane.failure().map(String::from))
            .or_else(|| is_late.then(|| format!("{why}: {lag} steps behind")))
    }

    /// Starts a view of the level in a cell, under its header.
    fn open(&mut self, ui: &Ui, cell: Rect, camera: Camera, owner: Option<usize>) -> Easel {
        let screen =
            cell.with_min_y(cell.top() + HEADER).round_to_pixels(ui.ctx().pixels_per_point());
        let view = match self.gesture {
            Some(Gesture::Drag(drag)) => View { screen, ..drag.view },
            _ => camera.view(
                screen,
                self.session.frame(owner.unwrap_or(self.session.selected())).player(),
            ),
        };
        self.views.push((view, owner));
        let (easel, world) = (Easel::new(ui.painter(), view), &self.session.stage().world);
        easel.level(world);
        if self.tool != Tool::Move
            && let Some(at) = self.pointer_in(&easel)
        {
            easel.brush(world.cell_bounds(world.cell_at(view.to_world(at))));
        }
        easel
    }

    fn pointer_in(&self, easel: &Easel) -> Option<egui::Pos2> {
        let is_over =
            |at: &egui::Pos2| easel.view.screen.contains(*at) && self.view_under(*at).is_some();
        self.egui.pointer_hover_pos().filter(is_over)
    }

    fn pane(&self, ui: &Ui, easel: &Easel, index: usize) {
        let (pane, frame) = (&self.session.panes()[index], self.session.frame(index));
        let (stage, colour) = (self.session.stage(), theme::colour_of(pane.driver()));
        easel.crowd(&stage.bodies, frame, colour, self.disc.id());
        let own = if stage.is_crowd() { colour.lerp_to_gamma(theme::MARK, 0.7) } else { colour };
        easel.trail(pane.history(), frame.step, own);
        easel.fault_spots(pane.history(), frame.step, self.pointer_in(easel));
        easel.player(stage.bodies[0].shape(), frame, own, 0.35);
        self.explain(ui, easel, index);
    }

    /// A pane's marks, its fault counts and any trouble.
    fn explain(&self, ui: &Ui, easel: &Easel, index: usize) {
        let (frame, is_paused) = (self.session.frame(index), self.session.clock.is_paused);
        if self.shows_marks {
            easel.marks(&frame.marks);
            // In a crowd the key would hide more than it explains, until there is time to read it.
            if is_paused || !self.session.stage().is_crowd() {
                let body = self.session.stage().bodies[0].shape().bounds_at(frame.player());
                easel.mark_key(&frame.marks, body, self.pointer_in(easel));
            }
        }
        if let Some(trouble) = self.trouble(index) {
            let place = (easel.view.screen.center_top() + vec2(0.0, 8.0), Align2::CENTER_TOP);
            draw::tag(&easel.painter, place, trouble, theme::BODY, theme::WARNING);
        }
        if self.session.panes()[index].failure().is_some() {
            return;
        }
        for (kind, chip) in easel.fault_counts(frame) {
            ui.interact(chip, ui.id().with((index, kind)), Sense::hover()).on_hover_ui(|ui| {
                ui.label(format!("Steps in which {}.", kind.meaning()));
                if let Some(fault) = frame.faults.iter().find(|fault| fault.kind == kind) {
                    ui.label(format!("In this step, by {:.4} tiles.", fault.amount));
                }
            });
        }
    }

    /// A spare cell shows every body at once: on the whole level, if the panes are following theirs.
    fn overview(&mut self, ui: &Ui, cell: Rect) {
        let camera = if self.camera.is_following() { self.whole_level() } else { self.camera };
        let easel = self.open(ui, cell, camera, None);
        self.overlay(ui, &easel, None);
        let bar = header::bar(ui, cell, theme::LIT, false);
        let at = bar.left_center() + vec2(8.0, 0.0);
        ui.painter_at(bar).text(
            at,
            Align2::LEFT_CENTER,
            "All together",
            theme::BODY,
            theme::DIM_TEXT,
        );
    }

    /// Every body and trail, with the marks and faults of one pane or none.
    fn overlay(&self, ui: &Ui, easel: &Easel, explained: Option<usize>) {
        let (stage, count) = (self.session.stage(), self.session.panes().len());
        let shape = stage.bodies[0].shape();
        let panes = self.session.panes().iter().enumerate().map(|(index, pane)| {
            (index, pane.history(), self.session.frame(index), theme::colour_of(pane.driver()))
        });
        for (_, history, frame, colour) in panes.clone() {
            if stage.bodies.len() <= MAX_OVERLAID_BODIES {
                easel.crowd(&stage.bodies, frame, colour, self.disc.id());
            }
            easel.trail(history, frame.step, colour);
        }
        for (index, history, frame, colour) in panes.clone() {
            easel.trail_stripes(history, frame.step, (index, count), colour);
        }
        if let Some((_, history, frame, _)) = explained.and_then(|index| panes.clone().nth(index)) {
            easel.fault_spots(history, frame.step, self.pointer_in(easel));
        }
        panes.clone().for_each(|(_, _, frame, colour)| easel.player(shape, frame, colour, 0.14));
        panes.for_each(|(index, _, frame, colour)| {
            easel.number(shape, frame.player(), (index, count), colour)
        });
        if let Some(index) = explained {
            self.explain(ui, easel, index);
        }
    }
}
