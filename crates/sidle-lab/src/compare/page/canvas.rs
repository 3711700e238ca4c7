//! SVG in the level's own coordinates.

use sidle::{Mark, Rect, Shape, Vec2};
use sidle_judge::FaultKind;
use sidle_text::escape;

pub(super) const FLOOR: &str = "#fbfaf7";
pub(super) const INK: &str = "#1f2430";

/// A picture of an area. Line widths and symbols are in pixels at the width given.
pub(super) struct Canvas {
    pub area: Rect,
    width: f32,
    pub body: String,
}

impl Canvas {
    pub fn new(area: Rect, width: f32) -> Self {
        Self { area, width, body: String::new() }
    }

    /// The width of a pixel, in tiles.
    fn pixel(&self) -> f32 {
        self.area.size().x / self.width
    }

    /// A point as path data, counted from the area's corner so that far levels keep their digits.
    fn at(&self, point: Vec2) -> String {
        let Vec2 { x, y } =
            ((point - self.area.min) / self.pixel()).clamp(Vec2::splat(-1e5), Vec2::splat(1e5));
        format!("{},{}", (x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec2>) -> String {
        let points = points.into_iter().filter(|point| point.is_finite());
        format!("M{}", points.map(|point| self.at(point)).collect::<Vec<_>>().join(" "))
    }

    pub fn path(&mut self, data: &str, style: &str) {
        if data.len() > 2 {
            self.body += &format!("<path d=\"{data}\" {style}/>\n");
        }
    }

    /// Draws the group with this id, from elsewhere on the page.
    pub fn reuse(&mut self, id: &str) {
        self.body += &format!("<use href=\"#{id}\"/>\n");
    }

    pub fn figure(&mut self, shape: Shape, centre: Vec2, style: &str) {
        if centre.is_finite() {
            let corner = self.at(centre - shape.half_size());
            let (size, radius) = (shape.size() / self.pixel(), shape.radius() / self.pixel());
            self.body += &format!(
                "<rect transform=\"translate({corner})\" width=\"{:.1}\" height=\"{:.1}\" rx=\"{radius:.1}\" {style}/>\n",
                size.x, size.y
            );
        }
    }

    pub fn trail(&mut self, points: &[Vec2], style: &str) {
        let data = self.line(points.iter().copied());
        self.path(
            &data,
            &format!("fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\" {style}"),
        );
    }

    /// An arrow of a fixed length on the page, to show a direction.
    pub fn heading(&mut self, from: Vec2, direction: Vec2) {
        self.arrow(from, from + direction.normalize_or_zero() * 34.0 * self.pixel());
    }

    fn arrow(&mut self, from: Vec2, to: Vec2) {
        let back = (from - to).clamp_length_max(7.0 * self.pixel());
        let head = [to + back + back.perp() * 0.5, to, to + back - back.perp() * 0.5];
        for points in [&[from, to][..], &head] {
            self.trail(points, &format!("stroke=\"{INK}\" stroke-width=\"1.4\""));
        }
    }

    /// A piece of a resolver's working.
    pub fn mark(&mut self, mark: &Mark, colour: &str) {
        let outline = |points: &[Vec2]| self.line(points.iter().copied()) + "z";
        let thin = format!("fill=\"none\" stroke=\"{INK}\"");
        match mark {
            Mark::Area(area) => {
                self.path(&outline(&area.corners()), &format!("{thin} stroke-dasharray=\"2 4\""))
            }
            Mark::Outline(points) => self.path(&outline(points), &thin),
            Mark::Region(points) => {
                self.path(&outline(points), &format!("fill=\"{colour}\" fill-opacity=\".45\""))
            }
            Mark::Point(point) => {
                let dot = self.line([*point, *point]);
                self.path(
                    &dot,
                    &format!("stroke=\"{INK}\" stroke-width=\"6\" stroke-linecap=\"round\""),
                );
            }
            Mark::Arrow(from, to) => self.arrow(*from, *to),
            _ => {}
        }
    }

    /// The symbols of one kind of fault, `size` pixels across, at most one to a symbol's area.
    pub fn faults(&mut self, kind: FaultKind, places: impl Iterator<Item = Vec2>, size: f32) {
        let mut taken = std::collections::HashSet::new();
        let (colour, corners) = symbol(kind);
        let half = size / 2.0 * self.pixel();
        let spaced =
            places.filter(|&place| taken.insert((place / (1.5 * half)).floor().as_ivec2()));
        let draw = |place: Vec2| {
            self.line(corners.iter().map(|&corner| place + Vec2::from(corner) * half)) + "z"
        };
        let data: String = spaced.map(draw).collect();
        self.path(&data, &format!("fill=\"{colour}\" stroke=\"#fff\" stroke-width=\".6\""));
    }

    pub fn finish(self, label: &str) -> String {
        let (width, height) = (self.width, (self.area.size().y / self.pixel()).round());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
            escape::markup(label),
            self.body
        )
    }
}

/// Each kind has an outline of its own as well as a colour, for readers who see few colours.
#[rustfmt::skip]
fn symbol(kind: FaultKind) -> (&'static str, &'static [[f32; 2]]) {
    match kind {
        FaultKind::Tunnel => ("#d1102b", &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]),
        FaultKind::Penetration => ("#e8830c", &[[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]]),
        FaultKind::Snag => ("#1565c0", &[[0.0, -1.1], [1.1, 0.9], [-1.1, 0.9]]),
        FaultKind::Gap => ("#45a9dd", &[[0.0, 1.1], [1.1, -0.9], [-1.1, -0.9]]),
        FaultKind::Bump => ("#00876c", &[[-1.0, 0.0], [-0.5, -0.9], [0.5, -0.9], [1.0, 0.0], [0.5, 0.9], [-0.5, 0.9]]),
        FaultKind::Jitter => ("#a23db5", &[[-1.1, -1.0], [0.0, -0.2], [1.1, -1.0], [1.1, 1.0], [0.0, 0.2], [-1.1, 1.0]]),
        FaultKind::Drift => ("#7a5c2e", &[[-1.0, -1.0], [1.2, 0.0], [-1.0, 1.0], [-0.4, 0.0]]),
        FaultKind::Creep => ("#5b7f13", &[[1.0, -1.0], [-1.2, 0.0], [1.0, 1.0], [0.4, 0.0]]),
        FaultKind::Hop => ("#c2185b", &[[-1.0, 1.0], [0.0, -1.2], [1.0, 1.0], [0.0, 0.4]]),
        FaultKind::Climb => ("#37474f", &[[-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]),
        _ => ("#000000", &[[0.0, -1.5], [0.4, -0.4], [1.5, 0.0], [0.4, 0.4], [0.0, 1.5], [-0.4, 0.4], [-1.5, 0.0], [-0.4, -0.4]]),
    }
}
