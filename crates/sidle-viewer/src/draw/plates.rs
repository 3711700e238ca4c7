//! Text over the level. A pane can be small, so each plate looks for a place that is still free.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, vec2};

use crate::theme;

const PADDING: egui::Vec2 = vec2(5.0, 2.0);

/// Between a pane's edge and its plates.
const MARGIN: f32 = 5.0;

/// Text on a plate, which is dark unless it is lit.
pub(crate) struct Tag {
    text: Arc<Galley>,
    ground: Color32,
}

impl Tag {
    /// It wraps to the width that the painter has.
    pub fn new(painter: &Painter, text: impl ToString, font: FontId, colour: Color32) -> Self {
        let width = (painter.clip_rect().width() - 24.0).max(40.0);
        Self { text: painter.layout(text.to_string(), font, colour, width), ground: theme::PLATE }
    }

    pub fn on(self, ground: Color32) -> Self {
        Self { ground, ..self }
    }

    pub fn size(&self) -> egui::Vec2 {
        self.text.size() + PADDING * 2.0
    }

    fn draw(self, painter: &Painter, plate: Rect) {
        painter.rect_filled(plate, 4.0, self.ground);
        painter.galley(plate.min + PADDING, self.text, theme::TEXT);
    }
}

/// Draws a [`Tag`], placed by one of its corners. Returns the plate.
pub(crate) fn tag(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    text: impl ToString,
    font: FontId,
    colour: Color32,
) -> Rect {
    let tag = Tag::new(painter, text, font, colour);
    let plate = anchor.anchor_size(at, tag.size());
    tag.draw(painter, plate);
    plate
}

/// The room for plates in one pane.
pub(crate) struct Room {
    pub area: Rect,
    body: Rect,
    /// By something that is drawn over the pane.
    covered: Rect,
    tags: Vec<(Tag, Rect)>,
}

impl Room {
    pub fn new(screen: Rect, body: Rect, covered: Rect) -> Self {
        Self { area: screen.shrink(MARGIN), body, covered, tags: Vec::new() }
    }

    /// Gives the tag the best of these places, if any is free.
    pub fn put(&mut self, tag: Tag, places: &[(Pos2, Align2)]) -> Option<Rect> {
        let places: Vec<_> =
            places.iter().map(|(at, anchor)| anchor.anchor_size(*at, tag.size())).collect();
        let plate = self.best(&places)?;
        self.tags.push((tag, plate));
        Some(plate)
    }

    pub fn force(&mut self, tag: Tag, (at, anchor): (Pos2, Align2)) {
        let plate = anchor.anchor_size(at, tag.size());
        self.tags.push((tag, plate));
    }

    pub fn draw(self, painter: &Painter) {
        self.tags.into_iter().for_each(|(tag, plate)| tag.draw(painter, plate));
    }

    /// The places for a plate of this size, in the order in which to try them.
    pub fn corners(&self, size: egui::Vec2) -> [Rect; 3] {
        [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP]
            .map(|corner| corner.align_size_within_rect(size, self.area))
    }

    /// The first place that hides neither another plate nor the body.
    pub fn clear(&self, places: &[Rect]) -> Option<Rect> {
        places.iter().copied().find(|place| self.is_free(*place) && !place.intersects(self.body))
    }

    /// The same, or else the first that hides only the body.
    pub fn best(&self, places: &[Rect]) -> Option<Rect> {
        self.clear(places).or_else(|| places.iter().copied().find(|place| self.is_free(*place)))
    }

    fn is_free(&self, place: Rect) -> bool {
        self.area.expand(MARGIN).contains_rect(place)
            && !self.covered.intersects(place)
            && !self.tags.iter().any(|(_, taken)| taken.intersects(place))
    }
}
