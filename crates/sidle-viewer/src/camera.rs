//! Where the panes look. One camera serves them all, so that they can be compared at a glance.

use egui::{Pos2, pos2};
use sidle::{IVec2, Rect, Vec2, World};

/// Points to a tile.
const SCALES: std::ops::RangeInclusive<f32> = 0.01..=20_000.0;

/// Tiles across the shorter side of a pane that is close on a body.
pub(crate) const CLOSE_UP: f32 = 8.0;

/// The room left round an area that fills a pane, as a share of its size.
const MARGIN: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// What fits the pane, whatever its size. While following, it is measured from the body.
    area: Rect,
    is_following: bool,
}

impl Camera {
    pub fn showing(area: Rect) -> Self {
        let half_size = (area.size() * (0.5 + MARGIN * 0.5)).max(Vec2::ONE);
        Self { area: Rect::around(area.centre(), half_size), is_following: false }
    }

    /// On each pane's own body, with `tiles` across the pane's shorter side.
    pub fn following(tiles: f32) -> Self {
        Self { area: Rect::around(Vec2::ZERO, Vec2::splat(tiles * 0.5)), is_following: true }
    }

    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// When it stops following, it stays on `body`.
    pub fn set_following(&mut self, is_following: bool, body: Vec2) {
        let centre = if is_following { Vec2::ZERO } else { self.centre(body) };
        *self = Self { area: Rect::around(centre, self.area.size() * 0.5), is_following };
    }

    /// Moves it to a point, unless that is well in view already.
    pub fn reveal(&mut self, point: Vec2) {
        let inner = Rect::around(self.area.centre(), self.area.size() * 0.48);
        if !self.is_following && !inner.contains(point) && point.is_finite() {
            self.area = Rect::around(point, self.area.size() * 0.5);
        }
    }

    pub fn view(&self, screen: egui::Rect, body: Vec2) -> View {
        let size = Vec2::new(screen.width(), screen.height());
        let scale = (size / self.area.size()).min_element().clamp(*SCALES.start(), *SCALES.end());
        View { screen, centre: self.centre(body), scale }
    }

    /// Drags the level by so many points.
    pub fn pan(&mut self, view: &View, points: egui::Vec2) {
        let centre = view.centre - Vec2::new(points.x, points.y) / view.scale;
        *self = Self { area: Rect::around(centre, self.area.size() * 0.5), is_following: false };
    }

    /// Magnifies by `factor`, keeping what is under `cursor` there.
    pub fn zoom(&mut self, view: &View, cursor: Pos2, factor: f32) {
        // Far from zero, an `f32` runs out of digits before the largest scale.
        let finest = (2e6 / view.centre.abs().max_element()).clamp(view.scale, *SCALES.end());
        let factor = (view.scale * factor).clamp(*SCALES.start(), finest) / view.scale;
        let shift = (view.to_world(cursor) - view.centre) * (1.0 - 1.0 / factor);
        self.area = Rect::around(self.area.centre() + shift, self.area.size() * 0.5 / factor);
    }

    fn centre(&self, body: Vec2) -> Vec2 {
        self.area.centre() + if self.is_following && body.is_finite() { body } else { Vec2::ZERO }
    }
}

/// How one pane maps the level on to the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub screen: egui::Rect,
    pub centre: Vec2,
    /// Points to a tile.
    pub scale: f32,
}

impl View {
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        let (offset, middle) = ((point - self.centre) * self.scale, self.screen.center());
        pos2(middle.x + offset.x, middle.y + offset.y)
    }

    pub fn to_world(self, point: Pos2) -> Vec2 {
        let offset = point - self.screen.center();
        self.centre + Vec2::new(offset.x, offset.y) / self.scale
    }

    pub fn rect(&self, area: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.to_screen(area.min), self.to_screen(area.max))
    }

    /// The part of the level in view.
    pub fn area(&self) -> Rect {
        Rect::new(self.to_world(self.screen.min), self.to_world(self.screen.max))
    }

    /// The first and last of the map's cells in view.
    pub fn cells(&self, world: &World) -> Option<(IVec2, IVec2)> {
        let size = IVec2::new(world.columns() as i32, world.rows() as i32);
        let first = world.cell_at(self.area().min).max(world.origin());
        let last = world.cell_at(self.area().max).min(world.origin() + size - 1);
        first.cmple(last).all().then_some((first, last))
    }

    pub fn in_pixels(&self, pixels_per_point: f32) -> Self {
        let (screen, scale) = (self.screen * pixels_per_point, self.scale * pixels_per_point);
        Self { screen, scale, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: egui::Rect = egui::Rect::from_min_max(pos2(100.0, 50.0), pos2(500.0, 350.0));
    const BODY: Vec2 = Vec2::new(7.0, 3.0);

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        let cursor = pos2(130.0, 300.0);
        for mut camera in [Camera::following(9.0), Camera::showing(Rect::new([0.0; 2], [40.0; 2]))]
        {
            let before = camera.view(PANE, BODY);
            camera.zoom(&before, cursor, 3.0);
            let after = camera.view(PANE, BODY);
            assert!((after.scale / before.scale - 3.0).abs() < 1e-4);
            assert!(after.to_world(cursor).distance(before.to_world(cursor)) < 1e-4);
        }
    }

    #[test]
    fn panning_stops_the_following_and_moves_the_level_with_the_mouse() {
        let mut camera = Camera::following(9.0);
        camera.pan(&camera.view(PANE, BODY), egui::vec2(30.0, 0.0));
        assert!(!camera.is_following());
        let body = camera.view(PANE, Vec2::ZERO).to_screen(BODY);
        assert!(body.distance(PANE.center() + egui::vec2(30.0, 0.0)) < 1e-3);
    }
}
