//! The panes, and the overlay of them all.

use egui::emath::GuiRounding;
use egui::{Align2, Rect, Ui, vec2};

use super::header::{self, HEADER};
use super::pointer::{Gesture, STICK, Tool};
use super::{App, layout};
use crate::camera::{Camera, View};
use crate::draw::Easel;
use crate::terrain::Ground;
use crate::theme;

/// A pane that is behind by more than this many seconds of play says so.
const NOTICED_LAG: f64 = 0.4;

/// The overlay of a larger crowd shows only the players.
const MAX_OVERLAID_BODIES: usize = 1000;

impl App {
    pub(super) fn panes(&mut self, ui: &mut Ui) {
        self.read_pinch();
        self.views.clear();
        self.cells(ui);
        if let Some(Gesture::Steer { from, to }) = self.gesture {
            let knob = from + (to - from).normalized() * from.distance(to).min(STICK[1]);
            ui.painter().circle_stroke(from, STICK[1], (1.5, theme::DIM_TEXT));
            ui.painter().circle_filled(knob, 14.0, theme::faded(theme::MARK, 0.4));
        }
    }

    fn cells(&mut self, ui: &mut Ui) {
        let count = if self.is_overlaid { 1 } else { self.session.panes().len() };
        let cells = layout::cells(ui.max_rect(), count);
        if cells[0].width() < HEADER || cells[0].height() < HEADER + 8.0 {
            return;
        }
        if self.is_overlaid {
            let selected = self.session.selected();
            let easel = self.open(ui, cells[0], self.camera, None);
            self.overlay(&easel, Some(selected));
            let legend = self.legend(ui, easel.view.screen);
            self.remarks(ui, &easel, selected, legend);
            return self.header(ui, cells[0], selected);
        }
        for (pane, &cell) in cells[..count].iter().enumerate() {
            let easel = self.open(ui, cell, self.camera, Some(pane));
            self.pane(&easel, pane);
            self.remarks(ui, &easel, pane, Rect::NOTHING);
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
        let (easel, stage, art) =
            (Easel::new(ui.painter(), view), self.session.stage(), self.art().cloned());
        let world = &stage.world;
        self.terrain.draw(&easel, &Ground { world, art: art.as_ref(), extent: stage.extent });
        let lift_time = self.session.frame(owner.unwrap_or(self.session.selected())).lift_time;
        stage.lifts.at(lift_time).for_each(|(bounds, material)| easel.lift(bounds, material));
        if self.tool != Tool::Move
            && let Some(at) = self.pointer_in(&easel)
        {
            easel.brush(world.cell_bounds(world.cell_at(view.to_world(at))));
        }
        easel
    }

    pub(super) fn pointer_in(&self, easel: &Easel) -> Option<egui::Pos2> {
        let is_over =
            |at: &egui::Pos2| easel.view.screen.contains(*at) && self.view_under(*at).is_some();
        self.egui.pointer_hover_pos().filter(is_over)
    }

    fn pane(&self, easel: &Easel, index: usize) {
        let (pane, frame) = (&self.session.panes()[index], self.session.frame(index));
        let (stage, colour) = (self.session.stage(), theme::colour_of(pane.driver()));
        easel.crowd(&stage.bodies, frame, colour, self.disc.id());
        let own = if stage.is_crowd() { colour.lerp_to_gamma(theme::MARK, 0.7) } else { colour };
        easel.trail(pane.history(), frame.step, own);
        easel.fault_spots(pane.history(), frame.step, self.pointer_in(easel));
        easel.player(stage.bodies[0].shape(), frame, own, 0.35);
    }

    /// A spare cell shows every body at once: on the whole level, if the panes are following theirs.
    fn overview(&mut self, ui: &Ui, cell: Rect) {
        let camera = if self.camera.is_following() { self.whole_level() } else { self.camera };
        let easel = self.open(ui, cell, camera, None);
        self.overlay(&easel, None);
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

    /// Every body and trail, with the faults of one pane or none.
    fn overlay(&self, easel: &Easel, explained: Option<usize>) {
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
    }
}
