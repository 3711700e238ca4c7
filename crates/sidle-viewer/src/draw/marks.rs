//! A resolver's working, and the key that says what each mark is.

use std::sync::Arc;

use egui::{Align2, Color32, Galley, LayerId, Mesh, Order, Pos2, Rect, Shape, Stroke, vec2};
use sidle::{Mark, Vec2};

use super::{Easel, Room};
use crate::camera::View;
use crate::theme;

const ROW: f32 = 14.0;

struct Entry<'a> {
    label: &'static str,
    /// The last mark with this label.
    mark: &'a Mark,
    /// Tells apart marks of one kind that have different labels.
    style: usize,
}

fn entries<'a>(marks: &'a [(&'static str, Mark)]) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry<'a>> = Vec::new();
    for &(label, ref mark) in marks {
        if let Some(entry) = entries.iter_mut().find(|entry| entry.label == label) {
            entry.mark = mark;
        } else {
            let kind = std::mem::discriminant(mark);
            let style = entries.iter().filter(|e| std::mem::discriminant(e.mark) == kind).count();
            entries.push(Entry { label, mark, style });
        }
    }
    entries
}

impl Easel {
    /// Draws the marks and their key, or neither if the key has no room. A key that would hide
    /// the body folds to a row of samples, until it is pointed at.
    pub fn marks(&self, marks: &[(&'static str, Mark)], room: &Room, pointer: Option<Pos2>) {
        let entries = entries(marks);
        let widths = entries.iter().map(|entry| self.name(entry).size().x);
        let Some(width) = widths.reduce(f32::max) else { return };
        let length = ROW * entries.len() as f32;
        let size = vec2(width + 27.0, length + 6.0);
        let whole = room.clear(&room.corners(size));
        let folded = || room.best(&room.corners(vec2(length + 18.0, ROW + 6.0)));
        let Some(plate) = whole.or_else(folded) else { return };

        for (label, mark) in marks {
            if let Some(entry) = entries.iter().find(|entry| entry.label == *label) {
                self.mark(mark, entry.style, |point| self.at(point));
            }
        }
        if whole.is_some() {
            self.key(&entries, plate, pointer);
        } else if pointer.is_some_and(|at| plate.contains(at)) {
            // Over everything, since it may be larger than the pane.
            let egui = self.painter.ctx();
            let (window, layer) = (egui.content_rect(), LayerId::new(Order::Tooltip, "key".into()));
            let over = Easel::new(&egui.layer_painter(layer), View { screen: window, ..self.view });
            over.key(&entries, Rect::from_min_size(plate.min.min(window.max - size), size), None);
        } else {
            self.folded_key(&entries, plate);
        }
    }

    fn key(&self, entries: &[Entry<'_>], plate: Rect, pointer: Option<Pos2>) {
        self.painter.rect_filled(plate, 4.0, theme::PLATE);
        for (index, entry) in entries.iter().enumerate() {
            let corner = plate.min + vec2(0.0, 3.0 + ROW * index as f32);
            let row = Rect::from_min_size(corner, vec2(plate.width(), ROW));
            self.sample(entry, row.left_center() + vec2(11.0, 0.0));
            let name = self.name(entry);
            let at = row.left_center() + vec2(22.0, name.size().y / -2.0);
            self.painter.galley(at, name, theme::DIM_TEXT);
            if pointer.is_some_and(|at| row.contains(at)) {
                self.join(row, entry.mark);
            }
        }
    }

    fn folded_key(&self, entries: &[Entry<'_>], plate: Rect) {
        self.painter.rect_filled(plate, 4.0, theme::PLATE);
        for (index, entry) in entries.iter().enumerate() {
            self.sample(entry, plate.left_center() + vec2(11.0 + ROW * index as f32, 0.0));
        }
        let at = plate.right_center() - vec2(5.0, 0.0);
        self.painter.text(at, Align2::RIGHT_CENTER, "?", theme::SMALL, theme::DIM_TEXT);
    }

    fn name(&self, entry: &Entry<'_>) -> Arc<Galley> {
        self.painter.layout_no_wrap(entry.label.into(), theme::SMALL, theme::DIM_TEXT)
    }

    fn sample(&self, entry: &Entry<'_>, centre: Pos2) {
        self.mark(&sample_of(entry.mark), entry.style, |at| centre + vec2(at.x, at.y) * 5.0);
    }

    /// A line from a row of the key to its mark.
    fn join(&self, row: Rect, mark: &Mark) {
        let is_left = row.center().x < self.view.screen.center().x;
        let from = if is_left { row.right_center() } else { row.left_center() };
        if let Some(to) = self.nearest_part(mark, from) {
            self.painter.line_segment([from, to], (1.0, theme::MARK));
        }
    }

    fn mark(&self, mark: &Mark, style: usize, at: impl Fn(Vec2) -> Pos2) {
        let painter = &self.painter;
        let corners =
            |corners: &[Vec2]| corners.iter().map(|&corner| at(corner)).collect::<Vec<_>>();
        match mark {
            Mark::Area(area) => {
                let near = self.view.screen.expand(4.0);
                let area = Rect::from_two_pos(at(area.min), at(area.max)).intersect(near);
                if !area.is_negative() {
                    self.area(area, style);
                }
            }
            Mark::Point(point) if style == 0 => {
                painter.circle(at(*point), 2.6, theme::MARK, (1.0, theme::BACKGROUND));
            }
            Mark::Point(point) => {
                painter.circle_stroke(at(*point), 2.0 + style as f32, (1.0, theme::MARK));
            }
            Mark::Arrow(from, to) => {
                let colour = [theme::MARK, theme::WARNING, theme::DIM_TEXT][style % 3];
                self.arrow(at(*from), at(*to), Stroke::new(1.2, colour));
            }
            Mark::Outline(ends) if ends.len() == 2 => {
                painter.line_segment([at(ends[0]), at(ends[1])], (2.0, theme::MARK));
            }
            Mark::Outline(outline) => {
                painter.add(Shape::closed_line(
                    corners(outline),
                    (1.0, theme::faded(theme::MARK, 0.5)),
                ));
            }
            // With no soft edge, so that the pieces of one region join without a seam.
            Mark::Region(piece) => {
                let (mut mesh, fill) = (Mesh::default(), theme::faded(theme::MARK, 0.08));
                corners(piece).into_iter().for_each(|corner| mesh.colored_vertex(corner, fill));
                (2..piece.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
                painter.add(mesh);
            }
            _ => {}
        }
    }

    fn area(&self, area: Rect, style: usize) {
        let (fill, edge) = if style == 0 { (0.005, 0.25) } else { (0.1, 0.7) };
        // A search of the whole map would only wash it out.
        let covers_pane = area.area() > self.view.screen.area() * 0.4;
        let fill = if covers_pane { Color32::TRANSPARENT } else { theme::faded(theme::MARK, fill) };
        self.painter.rect_filled(area, 0.0, fill);
        let round = [
            area.left_top(),
            area.right_top(),
            area.right_bottom(),
            area.left_bottom(),
            area.left_top(),
        ];
        self.painter.extend(Shape::dashed_line(
            &round,
            (1.0, theme::faded(theme::MARK, edge)),
            3.0,
            3.0,
        ));
    }

    fn nearest_part(&self, mark: &Mark, from: Pos2) -> Option<Pos2> {
        let parts = match mark {
            Mark::Area(area) => area.corners().to_vec(),
            Mark::Point(point) => vec![*point],
            Mark::Arrow(from, to) => vec![from.midpoint(*to)],
            Mark::Outline(corners) | Mark::Region(corners) => corners.clone(),
            _ => Vec::new(),
        };
        let seen =
            parts.into_iter().map(|at| self.at(at)).filter(|at| self.view.screen.contains(*at));
        seen.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    }
}

/// A mark of the same kind that reaches 1 each way from zero.
fn sample_of(mark: &Mark) -> Mark {
    let square = sidle::Rect::around(Vec2::ZERO, Vec2::splat(0.9));
    match mark {
        Mark::Area(_) => Mark::Area(square),
        Mark::Arrow(..) => Mark::Arrow(Vec2::NEG_X, Vec2::X),
        Mark::Outline(ends) if ends.len() == 2 => Mark::Outline(vec![Vec2::NEG_Y, Vec2::Y]),
        Mark::Outline(_) => Mark::Outline(square.corners().to_vec()),
        Mark::Region(_) => Mark::Region(square.corners().to_vec()),
        _ => Mark::Point(Vec2::ZERO),
    }
}
