//! What the judge found: where, and how many of each kind.

use egui::{Align2, Pos2, Rect, vec2};
use sidle::Vec2;
use sidle_judge::FaultKind;

use super::{Easel, Room, Tag, tag};
use crate::session::{Frame, History};
use crate::theme;

impl Easel {
    /// A cross wherever there was a fault lately. The one under the pointer says which it was.
    pub fn fault_spots(&self, history: &History, step: u64, pointer: Option<Pos2>) {
        let mut pointed = None;
        for spot in history.spots(step).filter(|spot| self.is_in_view(spot.position, Vec2::ZERO)) {
            let at = self.at(spot.position);
            self.cross(at);
            if pointer.is_some_and(|pointer| pointer.distance(at) < 7.0) {
                pointed = Some((at, spot));
            }
        }
        if let Some((at, spot)) = pointed {
            let place = (at - vec2(0.0, 18.0), Align2::CENTER_BOTTOM);
            let text = format!("{} at step {}", spot.kind, spot.step);
            tag(&self.painter, place, text, theme::SMALL, theme::FAULT);
        }
    }

    pub(super) fn cross(&self, at: Pos2) {
        for stroke in [(3.5, theme::BACKGROUND), (1.5, theme::FAULT)] {
            for arm in [vec2(3.0, 3.0), vec2(3.0, -3.0)] {
                self.painter.line_segment([at - arm, at + arm], stroke);
            }
        }
    }

    /// The counts, along the pane's foot, with the kinds of this very step lit. Returns where each
    /// is, of those that there is room for.
    pub fn fault_counts(&self, frame: &Frame, room: &mut Room) -> Vec<(FaultKind, Rect)> {
        let mut at = room.area.left_bottom();
        let mut chips = Vec::new();
        for (&kind, count) in FaultKind::ALL.iter().zip(frame.tally).filter(|(_, count)| *count > 0)
        {
            let is_now = frame.faults.iter().any(|fault| fault.kind == kind);
            let (ink, ground) = if is_now {
                (theme::BACKGROUND, theme::FAULT)
            } else {
                (theme::FAULT, theme::PLATE)
            };
            let tag = Tag::new(&self.painter, format!("{kind} {count}"), theme::SMALL_CODE, ink);
            let size = tag.size();
            if at.x > room.area.left() && at.x + size.x > room.area.right() {
                at = egui::pos2(room.area.left(), at.y - size.y - 3.0);
            }
            let chip = room.put(tag.on(ground), &[(at, Align2::LEFT_BOTTOM)]);
            chips.extend(chip.map(|chip| (kind, chip)));
            at.x += size.x + 3.0;
        }
        chips
    }
}
