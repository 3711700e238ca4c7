//! Flat shapes, text and sprites, batched into few draw calls.

use std::f32::consts::TAU;

use ggez::Context;
use ggez::graphics::{
    self, Canvas, Color, DrawParam, Image, LinearColor, Mesh, MeshData, Sampler, Text, Vertex,
};
use sidle::{Rect, Vec2, World};

use crate::STAGE;

/// The demos' colours.
#[expect(missing_docs, reason = "the names say it all")]
pub mod palette {
    use ggez::graphics::Color;

    pub const BAR: Color = Color::new(0.055, 0.063, 0.086, 1.0);
    pub const FLOOR: Color = Color::new(0.102, 0.118, 0.157, 1.0);
    pub const WALL: Color = Color::new(0.275, 0.325, 0.435, 1.0);
    pub const TEXT: Color = Color::new(0.92, 0.93, 0.96, 1.0);
    pub const FAINT: Color = Color::new(0.58, 0.63, 0.72, 1.0);
    pub const AMBER: Color = Color::new(1.0, 0.73, 0.22, 1.0);
    pub const BLUE: Color = Color::new(0.34, 0.70, 0.95, 1.0);
    pub const GREEN: Color = Color::new(0.36, 0.76, 0.48, 1.0);
    pub const PINK: Color = Color::new(1.0, 0.40, 0.55, 1.0);

    /// The colour, partly see-through.
    pub const fn faded(colour: Color, opacity: f32) -> Color {
        Color { a: opacity, ..colour }
    }
}

/// Where a world lies on the stage.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The place of the world's zero.
    pub origin: Vec2,
    /// The length of one of its units.
    pub scale: f32,
}

impl View {
    /// The stage's own coordinates.
    pub const STAGE: Self = Self { origin: Vec2::ZERO, scale: 1.0 };

    /// The whole of a world, in the middle of the stage.
    pub fn of(world: &World) -> Self {
        let scale = (STAGE / world.bounds().size()).min_element();
        Self { origin: STAGE / 2.0 - world.bounds().centre() * scale, scale }
    }

    /// The point of the world that lies at this place.
    pub fn to_world(self, place: Vec2) -> Vec2 {
        (place - self.origin) / self.scale
    }
}

/// Draws one frame. Places and sizes are in the units of its current [`View`].
pub struct Painter<'a> {
    ctx: &'a Context,
    canvas: Canvas,
    /// From the stage to the window's pixels, and from the current view to the same.
    stage: View,
    view: View,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(ctx: &'a Context, stage: View) -> Self {
        let canvas = Canvas::from_frame(ctx, palette::FLOOR);
        Self { ctx, canvas, stage, view: stage, vertices: Vec::new(), indices: Vec::new() }
    }

    pub(crate) fn into_canvas(mut self) -> Canvas {
        self.flush();
        self.canvas
    }

    /// Draws through this view from now on.
    pub fn set_view(&mut self, view: View) {
        let View { origin, scale } = self.stage;
        self.view = View { origin: origin + view.origin * scale, scale: view.scale * scale };
    }

    /// Fills a convex polygon.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Color) {
        let (first, color) = (self.vertices.len() as u32, LinearColor::from(colour).into());
        for corner in corners {
            let position = self.to_pixels(corner).into();
            self.vertices.push(Vertex { position, uv: [0.0; 2], color });
        }
        for last in first + 2..self.vertices.len() as u32 {
            self.indices.extend([first, last - 1, last]);
        }
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, area: Rect, colour: Color) {
        self.polygon(area.corners(), colour);
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Color) {
        let sides = 4 + (4.0 * (radius * self.view.scale).sqrt()) as u32;
        let turn = move |side| Vec2::from_angle(TAU * side as f32 / sides as f32);
        self.polygon((0..sides).map(|side| centre + turn(side) * radius), colour);
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.polygon([from - side, to - side, to + side, from + side], colour);
    }

    /// Draws the sides of a rectangle.
    pub fn frame(&mut self, area: Rect, width: f32, colour: Color) {
        let corners = area.corners();
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], width, colour);
        }
    }

    /// Fills the tiles and shapes of a world.
    pub fn walls(&mut self, world: &World) {
        for wall in world.obstacles_near(world.bounds().grown(world.tile_size() * -0.5)) {
            self.polygon(wall.vertices(), palette::WALL);
        }
    }

    /// Writes text from its top-left corner.
    pub fn text(&mut self, at: impl Into<Vec2>, height: f32, text: &str, colour: Color) {
        self.flush();
        let mut text = Text::new(text);
        text.set_scale((height * self.view.scale).max(1.0));
        let place = DrawParam::new().dest(self.to_pixels(at.into()).round());
        self.canvas.draw(&text, place.color(colour));
    }

    /// Draws tiles of a tileset, which is one row of squares, each stretched over its area.
    pub fn sprites(&mut self, tileset: &Image, sprites: impl IntoIterator<Item = (u8, Rect)>) {
        self.flush();
        self.canvas.set_sampler(Sampler::nearest_clamp());
        let side = tileset.height() as f32;
        let share = side / tileset.width() as f32;
        let mut batch = graphics::InstanceArray::new(self.ctx, tileset.clone());
        batch.set(sprites.into_iter().map(|(number, area)| {
            // Whole pixels, or a tile's edge would show a sliver of its neighbour in the tileset.
            let [min, max] = [area.min, area.max].map(|corner| self.to_pixels(corner).round());
            let source = graphics::Rect::new(f32::from(number) * share, 0.0, share, 1.0);
            DrawParam::new().src(source).dest(min).scale((max - min) / side)
        }));
        self.canvas.draw(&batch, DrawParam::new());
        self.canvas.set_default_sampler();
    }

    fn to_pixels(&self, point: Vec2) -> Vec2 {
        self.view.origin + point * self.view.scale
    }

    fn flush(&mut self) {
        if !self.indices.is_empty() {
            let data = MeshData { vertices: &self.vertices, indices: &self.indices };
            self.canvas.draw(&Mesh::from_data(self.ctx, data), DrawParam::new());
        }
        self.vertices.clear();
        self.indices.clear();
    }
}
