//! The level's seams and edges, which show once the camera is near enough.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Shape, Stroke, StrokeKind};
use sidle::{IVec2, ObstacleId, Rect, Vec2, World};
use sidle_levels::{blocking_sides, is_wall};

use super::Easel;
use crate::theme;

/// Points to a tile below which its edges would be noise.
const NEAR: f32 = 7.0;
const MAX_OUTLINES: usize = 1500;

impl Easel {
    pub fn level(&self, world: &World) {
        if self.view.scale * world.tile_size().min_element() >= NEAR {
            self.tile_lines(world);
        }
        if self.view.scale >= NEAR {
            self.shape_outlines(world);
            self.one_way_edges(world);
        }
    }

    /// The tile that the brush is over.
    pub fn brush(&self, tile: Rect) {
        let stroke = Stroke::new(1.5, theme::MARK);
        self.painter.rect_stroke(self.view.rect(tile), 0.0, stroke, StrokeKind::Inside);
    }

    fn tile_lines(&self, world: &World) {
        let Some((first, last)) = self.view.cells(world) else { return };
        let is_solid = |cell: IVec2| is_wall(world.tile(cell));
        let (mut seams, mut edges) = (Mesh::default(), Mesh::default());
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            let length = (last - first).dot(along) + 1;
            let colour_at = |cell: IVec2| match (is_solid(cell), is_solid(cell - across)) {
                (false, false) => theme::FLOOR_SEAM,
                (true, true) => theme::WALL_SEAM,
                _ => theme::WALL_EDGE,
            };
            for line in 0..=(last - first).dot(across) + 1 {
                let mut from = first + across * line;
                let colours: Vec<_> = (0..length).map(|i| colour_at(from + along * i)).collect();
                for run in colours.chunk_by(|a, b| a == b) {
                    let to = from + along * run.len() as i32;
                    let mesh = if run[0] == theme::WALL_EDGE { &mut edges } else { &mut seams };
                    self.hairline(mesh, [from, to].map(|at| world.cell_bounds(at).min), run[0]);
                    from = to;
                }
            }
        }
        self.painter.extend([Shape::mesh(seams), Shape::mesh(edges)]);
    }

    /// A level or upright line of whole pixels.
    fn hairline(&self, mesh: &mut Mesh, ends: [Vec2; 2], colour: Color32) {
        let pixels = self.painter.pixels_per_point();
        let width = egui::Vec2::splat(pixels.round().max(1.0) / pixels);
        let [from, to] = ends.map(|end| (self.at(end) - width * 0.5).round_to_pixels(pixels));
        mesh.add_colored_rect(egui::Rect::from_min_max(from, to + width), colour);
    }

    fn one_way_edges(&self, world: &World) {
        for obstacle in world.obstacles_near(self.view.area()) {
            let Some(facing) = obstacle.material().facing() else { continue };
            for side in blocking_sides(&obstacle.vertices().collect::<Vec<_>>(), facing) {
                self.painter.line_segment(side.map(|end| self.at(end)), (2.0, theme::ONE_WAY_EDGE));
            }
        }
    }

    fn shape_outlines(&self, world: &World) {
        let near = world.obstacles_near(self.view.area());
        let shapes = near.filter(|near| matches!(near.id(), ObstacleId::Shape(_)));
        let shapes: Vec<_> = shapes.take(MAX_OUTLINES + 1).collect();
        if shapes.len() > MAX_OUTLINES {
            return;
        }
        for shape in shapes.iter().filter(|shape| shape.material().facing().is_none()) {
            let is_trigger = shape.material().is_trigger();
            let edge = if is_trigger { theme::TRIGGER_EDGE } else { theme::WALL_EDGE };
            let corners: Vec<_> = shape.vertices().map(|corner| self.at(corner)).collect();
            if corners.len() > 2 && !is_trigger {
                self.painter.add(Shape::convex_polygon(corners.clone(), theme::WALL, Stroke::NONE));
            }
            // Side by side, since one joined line would grow a spike at a sharp corner.
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                self.painter.line_segment([from, to], (1.0, edge));
            }
        }
    }
}
