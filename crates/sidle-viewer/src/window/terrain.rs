//! The level's floor, tiles and shapes, kept on the GPU in pieces. Only the pieces in view are drawn.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use ggez::Context;
use ggez::graphics::{
    self, Canvas, DrawParam, Image, ImageFormat, LinearColor, Mesh, MeshData, Sampler, Vertex,
};
use sidle::{IVec2, Obstacle, Rect, Vec2, World};

use super::screen::colour;
use crate::camera::View;
use crate::theme;
use crate::ui::Picture;

/// Texels along a side of a piece of the tile map.
const PIECE: i32 = 128;

/// Pieces kept before all are dropped, to be made again as they are needed: 64 MiB.
const MAX_PIECES: usize = 1024;

/// Shapes whose centres share a square of this side, in tiles, share a mesh.
const SHAPE_DISTRICT: f32 = 64.0;

/// How thick a wall of no width is drawn, in tiles. Close up it gets an outline too.
const SEGMENT_WIDTH: f32 = 0.04;

#[derive(Default)]
pub(super) struct Terrain {
    world: Weak<World>,
    /// By tiles to a texel, and place.
    pieces: HashMap<(i32, IVec2), Image>,
    shapes: Vec<(Rect, Mesh)>,
}

impl Terrain {
    pub fn draw(&mut self, ggez: &Context, canvas: &mut Canvas, picture: &Picture) {
        let world = &picture.world;
        if self.world.as_ptr() != Arc::as_ptr(world) {
            let shapes = shape_meshes(ggez, world);
            *self = Self { world: Arc::downgrade(world), pieces: HashMap::new(), shapes };
        } else if self.pieces.len() > MAX_PIECES {
            self.pieces.clear();
        }
        canvas.set_sampler(Sampler::nearest_clamp());
        for view in &picture.views {
            let view = view.in_pixels(picture.pixels_per_point);
            let (corner, size) = (view.screen.min, view.screen.size());
            let scissor = graphics::Rect::new(corner.x, corner.y, size.x, size.y);
            // It is refused when the window has shrunk the pane to nothing.
            if canvas.set_scissor_rect(scissor).is_err() {
                continue;
            }
            let outside = if world.is_open() { theme::OPEN_OUTSIDE } else { theme::SOLID_OUTSIDE };
            canvas
                .draw(&graphics::Quad, DrawParam::new().dest_rect(scissor).color(colour(outside)));
            self.draw_tiles(ggez, canvas, world, &view);
            let zero = view.to_screen(Vec2::ZERO);
            let placed = DrawParam::new().dest([zero.x, zero.y]).scale([view.scale; 2]);
            for (_, mesh) in self.shapes.iter().filter(|(bounds, _)| bounds.touches(view.area())) {
                canvas.draw(mesh, placed);
            }
        }
    }

    fn draw_tiles(&mut self, ggez: &Context, canvas: &mut Canvas, world: &World, view: &View) {
        let Some((first, last)) = view.cells(world) else { return };
        let tile = world.tile_size() * view.scale;
        let stride = ((1.0 / tile.min_element()).clamp(1.0, 1024.0) as u32).next_power_of_two();
        let (stride, span) = (stride as i32, stride as i32 * PIECE);
        let (first, last) = ((first - world.origin()) / span, (last - world.origin()) / span);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let cell = world.origin() + IVec2::new(x, y) * span;
                let image = (self.pieces.entry((stride, cell)))
                    .or_insert_with(|| tile_image(ggez, world, cell, stride));
                let corner = view.to_screen(world.cell_bounds(cell).min);
                let scale = tile * stride as f32;
                canvas.draw(image, DrawParam::new().dest([corner.x, corner.y]).scale(scale));
            }
        }
    }
}

/// The piece whose top-left tile is `corner`. From far away a texel blends four of its tiles.
fn tile_image(ggez: &Context, world: &World, corner: IVec2, stride: i32) -> Image {
    let last = world.origin() + IVec2::new(world.columns() as i32, world.rows() as i32) - 1;
    let size = ((last - corner) / stride + 1).min(IVec2::splat(PIECE));
    let mut texels = Vec::with_capacity(size.element_product() as usize * 4);
    for y in 0..size.y {
        for x in 0..size.x {
            let cell = corner + IVec2::new(x, y) * stride;
            let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                .map(|at| theme::fill_of(world.tile((cell + at * (stride / 2)).min(last))));
            texels.extend(
                a.lerp_to_gamma(b, 0.5).lerp_to_gamma(c.lerp_to_gamma(d, 0.5), 0.5).to_array(),
            );
        }
    }
    Image::from_pixels(ggez, &texels, ImageFormat::Rgba8UnormSrgb, size.x as u32, size.y as u32)
}

fn shape_meshes(ggez: &Context, world: &World) -> Vec<(Rect, Mesh)> {
    let mut districts: HashMap<IVec2, (Rect, Vec<Vertex>, Vec<u32>)> = HashMap::new();
    for shape in world.shapes() {
        let color = LinearColor::from(shape_colour(&shape)).into();
        let district = (shape.bounds().centre() / SHAPE_DISTRICT).floor().as_ivec2();
        let (bounds, vertices, indices) =
            districts.entry(district).or_insert((shape.bounds(), Vec::new(), Vec::new()));
        *bounds = bounds.union(shape.bounds());
        let first = vertices.len() as u32;
        let vertex = |corner: Vec2| Vertex { position: corner.to_array(), uv: [0.0; 2], color };
        vertices.extend(filled_outline(&shape).into_iter().map(vertex));
        indices.extend((first + 2..vertices.len() as u32).flat_map(|i| [first, i - 1, i]));
    }
    let upload = |(bounds, vertices, indices): (Rect, Vec<Vertex>, Vec<u32>)| {
        (bounds, Mesh::from_data(ggez, MeshData { vertices: &vertices, indices: &indices }))
    };
    districts.into_values().filter(|(_, _, indices)| !indices.is_empty()).map(upload).collect()
}

fn shape_colour(shape: &Obstacle<'_>) -> graphics::Color {
    match shape.material() {
        // It may lie over walls, which must show through it.
        trigger if trigger.is_trigger() => {
            graphics::Color { a: 0.12, ..colour(theme::TRIGGER_EDGE) }
        }
        line if line.facing().is_some() && shape.vertices().len() == 2 => {
            colour(theme::ONE_WAY_EDGE)
        }
        material => colour(theme::fill_of(material)),
    }
}

fn filled_outline(shape: &Obstacle<'_>) -> Vec<Vec2> {
    let corners: Vec<Vec2> = shape.vertices().collect();
    let [a, b] = corners[..] else { return corners };
    let side = (b - a).perp().normalize_or_zero() * SEGMENT_WIDTH * 0.5;
    vec![a - side, b - side, b + side, a + side]
}
