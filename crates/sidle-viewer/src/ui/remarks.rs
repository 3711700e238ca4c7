//! What is written over a pane: its trouble, its faults and why, and the key to its marks.

use egui::{Align2, Rect, Sense, Ui, pos2};
use sidle::{Layers, Vec2, World};
use sidle_levels::is_wall;

use super::App;
use super::pointer::Tool;
use crate::draw::{Easel, Room, Tag};
use crate::theme;

/// In points of height.
const SMALL_PANE: f32 = 200.0;

impl App {
    /// The most needed come first, since a small pane has no room for them all.
    pub(super) fn remarks(&mut self, ui: &Ui, easel: &Easel, index: usize, covered: Rect) {
        let (frame, stage) = (self.session.frame(index), self.session.stage());
        let player = stage.bodies[0].with_position(frame.player());
        let mut room = Room::new(easel.view.screen, easel.view.rect(player.bounds()), covered);
        let area = room.area;
        let warning = |text: String, font| Tag::new(&easel.painter, text, font, theme::WARNING);
        if let Some(trouble) = self.trouble(index) {
            let tag = warning(trouble, theme::BODY);
            // Even if the end of it is cut off, since without it the pane would seem to be well.
            room.force(tag, (area.center_top(), Align2::CENTER_TOP));
        }
        let mut is_asked = false;
        if self.session.panes()[index].failure().is_none() {
            if frame.crushes > 0 {
                let tag = warning(format!("crushed {}", frame.crushes), theme::SMALL_CODE);
                room.put(tag, &[(area.right_top(), Align2::RIGHT_TOP)]);
            }
            let foot = [(area.left_bottom(), Align2::LEFT_BOTTOM)];
            if frame.tally.iter().any(|&count| count > 0) {
                is_asked = self.faults(ui, easel, &mut room, index);
            } else if is_buried(&stage.world, player.position) {
                room.put(warning("inside a wall".into(), theme::SMALL_CODE), &foot);
            } else {
                let tag = Tag::new(&easel.painter, "no faults", theme::SMALL_CODE, theme::DIM_TEXT);
                room.put(tag, &foot);
            }
        }
        // In a crowd the marks' key would hide more than they explain, until there is time to read it.
        if self.shows_marks && !(self.session.is_playing() && stage.is_crowd()) {
            easel.marks(&frame.marks, &room, self.pointer_in(easel));
        }
        room.draw(&easel.painter);
        if is_asked && self.tool == Tool::Move {
            self.open_manual(index, true);
        }
    }

    /// The counts, and the reason for this step's fault. Returns whether one was clicked.
    fn faults(&self, ui: &Ui, easel: &Easel, room: &mut Room, index: usize) -> bool {
        let frame = self.session.frame(index);
        let chips = easel.fault_counts(frame, room);
        let mut is_asked = false;
        for &(kind, chip) in &chips {
            let chip =
                ui.interact(chip, ui.id().with((index, kind)), Sense::click()).on_hover_ui(|ui| {
                    ui.label(format!("Steps in which {}.", kind.meaning()));
                    if let Some(fault) = frame.faults.iter().find(|fault| fault.kind == kind) {
                        let why = self.why(index, kind);
                        ui.label(format!("In this step, by {:.4} tiles: {why}.", fault.amount));
                    }
                    ui.weak("Click to read how this method fails.");
                });
            is_asked |= chip.clicked();
        }
        // It would flicker past in play, and in every small pane at once it hides too much.
        let has_room = easel.view.screen.height() > SMALL_PANE || index == self.session.selected();
        let fault = frame.faults.first().filter(|_| has_room && !self.session.is_playing());
        if let (Some(fault), Some((_, chip))) = (fault, chips.last()) {
            let text = format!("{}: {}\u{a0}›", fault.kind, self.why(index, fault.kind));
            let places = [
                (pos2(room.area.left(), chip.top() - 3.0), Align2::LEFT_BOTTOM),
                (room.area.left_top(), Align2::LEFT_TOP),
            ];
            let tag = Tag::new(&easel.painter, text, theme::SMALL, theme::TEXT);
            if let Some(plate) = room.put(tag, &places) {
                let plate = ui.interact(plate, ui.id().with((index, "why")), Sense::click());
                is_asked |= plate.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
            }
        }
        is_asked
    }
}

/// The judge excuses a body that cannot get out, which must not read as all being well.
fn is_buried(world: &World, at: Vec2) -> bool {
    at.is_finite()
        && world.obstacles_at(at, Layers::ALL).any(|obstacle| is_wall(obstacle.material()))
}
