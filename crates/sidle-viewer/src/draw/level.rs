//! What blocks, from near: shapes, seams and edges, over the floor or the art.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Shape, Stroke, StrokeKind, vec2};
use sidle::{IVec2, Material, Obstacle, Rect, Vec2, World};
use sidle_levels::{blocking_sides, is_wall};

use super::Easel;
use crate::theme;

/// In points, between the arrowheads on a one-way edge.
const CHEVRON_PITCH: f32 = 18.0;

impl Easel {
    /// `shapes` are those in view.
    pub fn level(&self, world: &World, shapes: &[Obstacle<'_>], has_art: bool) {
        if let Some(cells) = self.view.cells(world) {
            if has_art {
                self.tile_tints(world, cells);
            }
            self.tile_lines(world, cells, has_art);
        }
        self.shapes(shapes, has_art);
        for obstacle in world.obstacles_near(self.view.area()) {
            let Some(facing) = obstacle.material().facing() else { continue };
            for side in blocking_sides(&obstacle.vertices().collect::<Vec<_>>(), facing) {
                self.one_way_edge(side.map(|end| self.at(end)), vec2(facing.x, facing.y));
            }
        }
    }

    /// A platform that moves.
    pub fn lift(&self, bounds: Rect, material: Material) {
        let (place, edge) = (self.view.rect(bounds), Stroke::new(1.0, theme::WALL_EDGE));
        self.painter.rect(place, 0.0, theme::fill_of(material), edge, StrokeKind::Inside);
        if let Some(facing) = material.facing() {
            for side in blocking_sides(&bounds.corners(), facing) {
                self.one_way_edge(side.map(|end| self.at(end)), vec2(facing.x, facing.y));
            }
        }
    }

    /// The tile that the brush is over.
    pub fn brush(&self, tile: Rect) {
        let stroke = Stroke::new(1.5, theme::MARK);
        self.painter.rect_stroke(self.view.rect(tile), 0.0, stroke, StrokeKind::Inside);
    }

    /// A line, with arrowheads behind it that point the way in which a body can pass.
    pub(super) fn one_way_edge(&self, [from, to]: [egui::Pos2; 2], facing: egui::Vec2) {
        self.painter.line_segment([from, to], (2.0, theme::ONE_WAY_EDGE));
        let count = (from.distance(to) / CHEVRON_PITCH).round().min(200.0);
        let (back, side) = (facing * -3.5, facing.rot90() * 3.5);
        for index in 0..count as usize {
            let tip = from.lerp(to, (index as f32 + 0.5) / count) + back;
            let arms = vec![tip + back - side, tip, tip + back + side];
            self.painter.line(arms, (1.0, theme::ONE_WAY_EDGE));
        }
    }

    fn tile_tints(&self, world: &World, (first, last): (IVec2, IVec2)) {
        let mut mesh = Mesh::default();
        for y in first.y..=last.y {
            let tints: Vec<_> =
                (first.x..=last.x).map(|x| theme::tint_of(world.tile([x, y]))).collect();
            let mut x = first.x;
            for run in tints.chunk_by(|a, b| a == b) {
                let end = x + run.len() as i32;
                if run[0] != Color32::TRANSPARENT {
                    let area = world.cell_bounds([x, y]).union(world.cell_bounds([end - 1, y]));
                    mesh.add_colored_rect(self.view.rect(area), run[0]);
                }
                x = end;
            }
        }
        self.painter.add(mesh);
    }

    fn tile_lines(&self, world: &World, (first, last): (IVec2, IVec2), has_art: bool) {
        let (mut seams, mut edges) = (Mesh::default(), Mesh::default());
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            let length = (last - first).dot(along) + 1;
            let line_at =
                |cell: IVec2| line_between([cell, cell - across].map(|at| world.tile(at)), has_art);
            for line in 0..=(last - first).dot(across) + 1 {
                let mut from = first + across * line;
                let lines: Vec<_> = (0..length).map(|i| line_at(from + along * i)).collect();
                for run in lines.chunk_by(|a, b| a == b) {
                    let to = from + along * run.len() as i32;
                    let ends = [from, to].map(|at| world.cell_bounds(at).min);
                    match run[0] {
                        Line::Seam(_) if has_art => {}
                        Line::Seam(colour) => self.hairline(&mut seams, ends, colour),
                        Line::Edge(colour) => self.hairline(&mut edges, ends, colour),
                    }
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

    fn shapes(&self, shapes: &[Obstacle<'_>], has_art: bool) {
        let (mut fills, mut sides) = (Mesh::default(), Vec::new());
        for shape in shapes {
            let corners: Vec<_> = shape.vertices().map(|corner| self.at(corner)).collect();
            let (first, fill) = (fills.vertices.len() as u32, theme::shape_fill(shape, has_art));
            corners.iter().for_each(|&corner| fills.colored_vertex(corner, fill));
            (first + 2..first + corners.len() as u32)
                .for_each(|at| fills.add_triangle(first, at - 1, at));
            let material = shape.material();
            if material.facing().is_none() {
                let edge = if material.is_trigger() {
                    theme::TRIGGER_EDGE
                } else {
                    theme::wall_edge(has_art)
                };
                // Side by side, since one joined line would grow a spike at a sharp corner.
                let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
                sides
                    .extend(pairs.map(|(&from, &to)| Shape::line_segment([from, to], (1.0, edge))));
            }
        }
        self.painter.add(fills);
        self.painter.extend(sides);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Seam(Color32),
    Edge(Color32),
}

fn line_between(tiles: [Material; 2], has_art: bool) -> Line {
    match tiles.map(is_wall) {
        [true, true] => Line::Seam(theme::WALL_SEAM),
        [false, false] if tiles[0].is_trigger() != tiles[1].is_trigger() => {
            Line::Edge(theme::TRIGGER_EDGE)
        }
        [false, false] => Line::Seam(theme::FLOOR_SEAM),
        _ => Line::Edge(theme::wall_edge(has_art)),
    }
}
