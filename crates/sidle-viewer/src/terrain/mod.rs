//! The level under the bodies. It is painted once into pieces at about the screen's scale, so a
//! frame costs the same whatever the size of the map and however many layers its art has.

mod piece;
mod raster;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use egui::{Color32, TextureHandle, TextureOptions, pos2};
use sidle::{IVec2, ObstacleId, Rect, World};
use web_time::Instant;

use crate::draw::Easel;
use crate::open::Scenery;
use crate::theme;
use piece::Grain;
pub(crate) use raster::Raster;

/// Points to a tile below which its edges would be noise.
const NEAR: f32 = 7.0;

/// Past this many in view, shapes are painted into the pieces, as they are from afar.
const MAX_DRAWN_SHAPES: usize = 3000;

/// Past this many, the pieces that are out of view are dropped: 64 MiB.
const MAX_PIECES: usize = 256;

/// Of one frame. The pieces that are left over come in the next.
const PAINTING_TIME: Duration = Duration::from_millis(40);

/// What there is to draw.
pub(crate) struct Ground<'a> {
    pub world: &'a Arc<World>,
    pub art: Option<&'a Arc<Scenery>>,
    /// What the tiles and shapes cover.
    pub extent: Rect,
}

#[derive(Default)]
pub(crate) struct Terrain {
    pieces: HashMap<(Grain, IVec2), Piece>,
    /// What the pieces are of. With another world of the same size, they serve until they are redone.
    layout: Option<(Rect, sidle::Vec2)>,
    art: Weak<Scenery>,
    frame: u64,
    /// What is left of this frame's time for painting, if it is hurried.
    time_left: Option<Duration>,
}

struct Piece {
    texture: TextureHandle,
    area: Rect,
    world: Weak<World>,
    last_frame: u64,
}

impl Terrain {
    /// A frame that is not hurried is whole, however long that takes.
    pub fn begin_frame(&mut self, is_hurried: bool) {
        if self.pieces.len() > MAX_PIECES {
            self.pieces.retain(|_, piece| piece.last_frame == self.frame);
        }
        self.frame += 1;
        self.time_left = is_hurried.then_some(PAINTING_TIME);
    }

    pub fn draw(&mut self, easel: &Easel, ground: &Ground<'_>) {
        let (world, view) = (ground.world, easel.view);
        let layout = Some((ground.extent.union(world.bounds()), world.tile_size()));
        let art = ground.art.map(Arc::downgrade).unwrap_or_default();
        if layout != self.layout || !art.ptr_eq(&self.art) {
            self.pieces.clear();
            (self.layout, self.art) = (layout, art);
        }
        if !view.rect(world.bounds()).contains_rect(view.screen) {
            let outside = if world.is_open() { theme::OPEN_OUTSIDE } else { theme::SOLID_OUTSIDE };
            easel.painter.rect_filled(view.screen, 0.0, outside);
        }
        let shapes = (view.scale * world.tile_size().min_element() >= NEAR).then(|| {
            let near = world.obstacles_near(view.area());
            let shapes = near.filter(|near| matches!(near.id(), ObstacleId::Shape(_)));
            shapes.take(MAX_DRAWN_SHAPES + 1).collect::<Vec<_>>()
        });
        let shapes = shapes.filter(|shapes| shapes.len() <= MAX_DRAWN_SHAPES);
        let screen_pixel = (view.scale * easel.painter.pixels_per_point()).recip();
        let grain = Grain::fitting(ground, screen_pixel, shapes.is_none());
        for place in grain.places(ground, view.area()) {
            self.draw_piece(easel, ground, grain, place);
        }
        if let Some(shapes) = shapes {
            easel.level(world, &shapes, ground.art.is_some());
        }
    }

    fn draw_piece(&mut self, easel: &Easel, ground: &Ground<'_>, grain: Grain, place: IVec2) {
        let (egui, world) = (easel.painter.ctx(), Arc::downgrade(ground.world));
        let is_true = |piece: &Piece| piece.world.ptr_eq(&world) || !grain.shows_world(ground);
        if !self.pieces.get(&(grain, place)).is_some_and(is_true) {
            if self.time_left == Some(Duration::ZERO) {
                egui.request_repaint();
            } else {
                let began = Instant::now();
                let raster = grain.paint(ground, place);
                self.time_left = self.time_left.map(|left| left.saturating_sub(began.elapsed()));
                let area = raster.area();
                let texture = egui.load_texture("terrain", raster.image, TextureOptions::NEAREST);
                self.pieces.insert((grain, place), Piece { texture, area, world, last_frame: 0 });
            }
        }
        let Some(piece) = self.pieces.get_mut(&(grain, place)) else { return };
        piece.last_frame = self.frame;
        // Cut to the pane, since from very near a piece is millions of pixels across.
        let whole = easel.view.rect(piece.area);
        let seen = whole.intersect(easel.view.screen);
        if seen.is_positive() {
            let unit = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let part = egui::emath::RectTransform::from_to(whole, unit).transform_rect(seen);
            easel.painter.image(piece.texture.id(), seen, part, Color32::WHITE);
        }
    }
}
