//! Bodies, their headings and their trails.

use egui::{Color32, ColorImage, Mesh, Pos2, Rect, Stroke, TextureId, pos2, vec2};
use sidle::{Body, Shape, Vec2};

use super::{Easel, badge};
use crate::session::{Frame, History};
use crate::theme;

const TRAIL_STEPS: usize = 900;

/// In points.
const TRAIL_WIDTH: f32 = 1.8;
const STRIPE: f32 = 7.0;

/// Past this many in view, a crowd is drawn as stamps of one picture.
const MAX_OUTLINED: usize = 250;

/// The least half-size of a body on screen, in points, so that it is never lost.
const LEAST_REACH: f32 = 1.0;

impl Easel {
    /// The player's way up to `step`, with a dot for each step where there is room for them.
    pub fn trail(&self, history: &History, step: u64, colour: Color32) {
        let points = self.trail_points(history, step);
        let mut from = 0;
        for to in 1..points.len() {
            if points[to - 1].distance(points[to]) > 4.0 * TRAIL_WIDTH {
                self.painter.circle_filled(points[to], TRAIL_WIDTH, colour);
            }
            // Where it turns back on itself, one joined line would grow a spike.
            let turns = |next: &Pos2| (points[to] - points[to - 1]).dot(*next - points[to]) < 0.0;
            if points.get(to + 1).is_none_or(turns) {
                self.painter.line(points[from..=to].to_vec(), (TRAIL_WIDTH, colour));
                from = to;
            }
        }
    }

    /// The trail again, but only on this pane's share of some stripes across the level. Trails that
    /// lie on each other then show every colour in turn.
    pub fn trail_stripes(
        &self,
        history: &History,
        step: u64,
        (pane, of): (usize, usize),
        colour: Color32,
    ) {
        let zero = self.view.to_screen(Vec2::ZERO);
        let owner =
            |at: Pos2| ((at - zero).dot(vec2(0.9, 0.4)) / STRIPE).rem_euclid(of as f32) as usize;
        let points = self.trail_points(history, step);
        for pair in points.windows(2).filter(|pair| owner(pair[0]) == pane) {
            self.painter.line_segment([pair[0], pair[1]], (TRAIL_WIDTH + 0.6, colour));
        }
    }

    fn trail_points(&self, history: &History, step: u64) -> Vec<Pos2> {
        let positions = history.until(step).rev().take(TRAIL_STEPS).map(Frame::player);
        let mut points: Vec<_> =
            positions.filter(|at| at.is_finite()).map(|at| self.at(at)).collect();
        points.reverse();
        points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        points
    }

    /// The player, with an arrow the way that it was asked to go.
    pub fn player(&self, shape: Shape, frame: &Frame, colour: Color32, opacity: f32) {
        let position = frame.player();
        if !self.is_in_view(position, shape.half_size()) {
            return self.pointer_to(position, colour);
        }
        let outline = Stroke::new(2.0, colour);
        self.painter.add(self.silhouette(shape, position, theme::faded(colour, opacity), outline));
        let (centre, reach) = (self.at(position), self.reach(shape).min_elem());
        if reach < 3.0 {
            self.painter.circle_stroke(centre, 6.0, (1.5, colour));
        } else if let Some(heading) = frame.motion().try_normalize() {
            let tip = centre + vec2(heading.x, heading.y) * (reach * 0.72).min(36.0);
            self.arrow(centre, tip, Stroke::new(1.5, colour.lerp_to_gamma(Color32::WHITE, 0.6)));
        } else {
            self.painter.circle_filled(centre, 1.8, colour);
        }
    }

    /// The pane's number, at a place round the player that is its own even when all coincide.
    pub fn number(
        &self,
        shape: Shape,
        position: Vec2,
        (pane, of): (usize, usize),
        colour: Color32,
    ) {
        if self.is_in_view(position, shape.half_size()) {
            let turn = egui::Vec2::angled(std::f32::consts::TAU * (pane as f32 / of as f32 - 0.25));
            let reach =
                (self.reach(shape) + vec2(5.0, 5.0)).max(egui::Vec2::splat(2.3 * of as f32));
            badge(&self.painter, self.at(position) + turn * reach, 7.0, pane, colour);
        }
    }

    /// Every body but the player. `disc` is [`disc_image`].
    pub fn crowd(&self, bodies: &[Body], frame: &Frame, colour: Color32, disc: TextureId) {
        let area = self.view.area();
        let all = bodies.iter().map(Body::shape).zip(frame.positions.iter().copied()).skip(1);
        let seen: Vec<_> = all.filter(|(shape, at)| shape.bounds_at(*at).touches(area)).collect();
        if seen.len() <= MAX_OUTLINED {
            let (fill, outline) = (theme::faded(colour, 0.22), Stroke::new(1.0, colour));
            let outlined = |(shape, at)| self.silhouette(shape, at, fill, outline);
            return self.painter.extend(seen.into_iter().map(outlined).collect::<Vec<_>>());
        }
        let mut mesh = Mesh::with_texture(disc);
        for (shape, position) in seen {
            // The rounder the body, the more of the disc it shows: a box is cut from its middle.
            let roundness = shape.radius() / shape.half_size().min_element().max(1e-9);
            let cut =
                Rect::from_center_size(pos2(0.5, 0.5), vec2(1.0, 1.0) * (0.6 + 0.4 * roundness));
            let place = Rect::from_center_size(self.at(position), self.reach(shape) * 2.0);
            mesh.add_rect_with_uv(place, cut, colour);
        }
        self.painter.add(mesh);
    }

    pub(super) fn arrow(&self, from: Pos2, to: Pos2, stroke: Stroke) {
        let along = (to - from).normalized() * (from.distance(to) * 0.6).min(6.0);
        let (neck, side) = (to - along, along.rot90() * 0.55);
        self.painter.line_segment([from, neck], stroke);
        if along.length() > 1.0 {
            let head = vec![to, neck - side, neck + side];
            self.painter.add(egui::Shape::convex_polygon(head, stroke.color, Stroke::NONE));
        }
    }

    /// At the pane's edge, towards a body that is out of view.
    fn pointer_to(&self, position: Vec2, colour: Color32) {
        let inner = self.view.screen.shrink(6.0);
        if position.is_finite() && inner.is_positive() {
            let way = (self.at(position) - inner.center()).normalized();
            let tip = inner.center() + way * (inner.size() * 0.5 / way.abs()).min_elem();
            self.arrow(tip - way * 18.0, tip, Stroke::new(2.5, colour));
        }
    }

    fn reach(&self, shape: Shape) -> egui::Vec2 {
        let reach = (shape.half_size() * self.view.scale).clamp_length_max(super::FAR);
        vec2(reach.x.max(LEAST_REACH), reach.y.max(LEAST_REACH))
    }

    /// The outline lies inside the body, so that one that is flush with a wall looks it.
    fn silhouette(&self, shape: Shape, at: Vec2, fill: Color32, outline: Stroke) -> egui::Shape {
        let (centre, reach) = (self.at(at), self.reach(shape));
        let inset = (outline.width * 0.5).min(reach.min_elem() * 0.5);
        let radius =
            (shape.radius() * self.view.scale - inset).clamp(0.0, reach.min_elem() - inset);
        let inner = reach - egui::Vec2::splat(inset + radius);
        let sides = if radius > 0.0 { (radius.sqrt() * 1.5).clamp(2.0, 48.0) as usize } else { 0 };
        let mut corners: Vec<Pos2> = Vec::new();
        let signs = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];
        for (quarter, sign) in signs.into_iter().enumerate() {
            corners.extend((0..=sides).map(|side| {
                let turns = (quarter as f32 + side as f32 / sides.max(1) as f32) / 4.0;
                centre + inner * sign + egui::Vec2::angled(turns * std::f32::consts::TAU) * radius
            }));
        }
        corners.dedup_by(|a, b| a.distance(*b) < 0.05);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < 0.05 {
            corners.pop();
        }
        egui::Shape::convex_polygon(corners, fill, outline)
    }
}

/// A white disc with a darker rim, so that bodies that touch can be told apart.
pub(crate) fn disc_image() -> ColorImage {
    const SIDE: usize = 32;
    let texel = |index: usize| {
        let radius = SIDE as f32 / 2.0;
        let offset = vec2((index % SIDE) as f32, (index / SIDE) as f32) + vec2(0.5, 0.5);
        let depth = radius - (offset - vec2(radius, radius)).length();
        let shade = Color32::from_gray((150.0 + 30.0 * depth).min(235.0) as u8);
        shade.gamma_multiply(depth.clamp(0.0, 1.0))
    };
    ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(texel).collect())
}
