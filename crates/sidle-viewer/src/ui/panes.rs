//! The panes, and the overlay of them all.

use egui::emath::GuiRounding;
use egui::{Align2, Rect, Sense, Ui, vec2};
use sidle::{Layers, Vec2, World};
use sidle_levels::is_wall;

use super::header::{self, HEADER};
use super::pointer::{Gesture, STICK, Tool};
use super::{App, layout};
use crate::camera::{Camera, View};
use crate::draw::{self, Easel};
use crate::terrain::Ground;
use crate::theme;

/// A pane that is behind by more than this many seconds of play says so.
const NOTICED_LAG: f64 = 0.4;

/// In points of height.
const SMALL_PANE: f32 = 200.0;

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
            self.explain(ui, &easel, selected);
            self.legend(ui, easel.view.screen);
            return self.header(ui, cells[0], selected);
        }
        for (pane, &cell) in cells[..count].iter().enumerate() {
            let easel = self.open(ui, cell, self.camera, Some(pane));
            self.pane(&easel, pane);
            self.explain(ui, &easel, pane);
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

    fn pointer_in(&self, easel: &Easel) -> Option<egui::Pos2> {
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

    /// A pane's marks, its faults and any trouble.
    fn explain(&mut self, ui: &Ui, easel: &Easel, index: usize) {
        let (frame, stage) = (self.session.frame(index), self.session.stage());
        let (player, is_playing) =
            (stage.bodies[0].with_position(frame.player()), self.session.is_playing());
        // In a crowd the marks' key would hide more than they explain, until there is time to read it.
        if self.shows_marks && !(is_playing && stage.is_crowd()) {
            easel.marks(&frame.marks, player.bounds(), self.pointer_in(easel));
        }
        if let Some(trouble) = self.trouble(index) {
            let place = (easel.view.screen.center_top() + vec2(0.0, 8.0), Align2::CENTER_TOP);
            draw::tag(&easel.painter, place, trouble, theme::BODY, theme::WARNING);
        }
        if self.session.panes()[index].failure().is_some() {
            return;
        }
        if frame.crushes > 0 {
            let place = (easel.view.screen.right_top() + vec2(-5.0, 5.0), Align2::RIGHT_TOP);
            draw::tag(
                &easel.painter,
                place,
                format!("crushed {}", frame.crushes),
                theme::SMALL_CODE,
                theme::WARNING,
            );
        }
        let chips = easel.fault_counts(frame);
        let mut is_asked = false;
        for &(kind, chip) in &chips {
            let chip =
                ui.interact(chip, ui.id().with((index, kind)), Sense::click()).on_hover_ui(|ui| {
                    ui.label(format!("Steps in which {}.", kind.meaning()));
                    if let Some(fault) = frame.faults.iter().find(|fault| fault.kind == kind) {
                        ui.label(format!("In this step, by {:.4} tiles.", fault.amount));
                    }
                    ui.weak("Click to read how this method fails.");
                });
            is_asked |= chip.clicked();
        }
        // It would flicker past in play, and in small panes it hides the bodies.
        let has_room = easel.view.screen.height() > SMALL_PANE || index == self.session.selected();
        if let (Some(fault), Some((_, chip)), true) =
            (frame.faults.first(), chips.last(), has_room && !is_playing)
        {
            let place =
                (egui::pos2(easel.view.screen.left() + 5.0, chip.top() - 3.0), Align2::LEFT_BOTTOM);
            let text = format!("{}: {} ›", fault.kind, self.why(index, fault.kind));
            let plate = draw::tag(&easel.painter, place, text, theme::SMALL, theme::TEXT);
            let plate = ui.interact(plate, ui.id().with((index, "why")), Sense::click());
            is_asked |= plate.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
        } else if chips.is_empty() {
            let place = (easel.view.screen.left_bottom() + vec2(5.0, -5.0), Align2::LEFT_BOTTOM);
            if is_buried(&stage.world, player.position) {
                draw::tag(
                    &easel.painter,
                    place,
                    "inside a wall",
                    theme::SMALL_CODE,
                    theme::WARNING,
                );
            } else {
                draw::tag(&easel.painter, place, "no faults", theme::SMALL_CODE, theme::DIM_TEXT);
            }
        }
        if is_asked && self.tool == Tool::Move {
            self.open_manual(index, true);
        }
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

/// The judge excuses a body that cannot get out, which must not read as all being well.
fn is_buried(world: &World, at: Vec2) -> bool {
    at.is_finite()
        && world.obstacles_at(at, Layers::ALL).any(|obstacle| is_wall(obstacle.material()))
}
