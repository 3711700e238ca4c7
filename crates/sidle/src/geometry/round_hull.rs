use std::hint::select_unpredictable;

use glam::DVec2;
use smallvec::SmallVec;

use super::minkowski::Entry;
use super::round_box::NORMALS;
use super::{Corner, Extent, Face, Feature, Ray, RoundBox, Separation};

/// One side of a convex polygon. It runs along `normal.perp()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub start: DVec2,
    pub normal: DVec2,
    pub length: f64,
}

impl Edge {
    pub fn between(start: DVec2, end: DVec2) -> Self {
        let length = start.distance(end);
        Self { start, normal: -(end - start).perp() / length, length }
    }

    /// The face that it makes in a Minkowski sum.
    #[inline]
    pub fn grown(&self, extent: &Extent) -> Face {
        let Self { start, normal, length } = *self;
        let is_flat = normal.cmpeq(DVec2::ZERO);
        let start = start + DVec2::select(is_flat, DVec2::ZERO, extent.half.copysign(normal));
        let overhang = DVec2::select(is_flat, extent.half, DVec2::ZERO).element_sum();
        let (offset, from) = (start.dot(normal) + extent.radius, start.dot(normal.perp()));
        Face { normal, offset, from: from - overhang, to: from + length + overhang }
    }

    /// Which quarter turn, clockwise from "up", its normal lies in.
    fn quarter(&self) -> usize {
        let DVec2 { x, y } = self.normal;
        match () {
            () if x >= 0.0 && y < 0.0 => 0,
            () if x > 0.0 => 1,
            () if y > 0.0 => 2,
            () => 3,
        }
    }
}

/// Room for a polygon grown by a box, which has up to four edges more.
pub(crate) type EdgeBuffer = SmallVec<[Edge; 36]>;

/// A convex polygon or a segment, grown by a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundHull<'a> {
    pub edges: &'a [Edge],
    pub radius: f64,
}

impl<'a> RoundHull<'a> {
    /// Grows `edges`, which start at the top, by `extent`.
    #[inline]
    pub fn new(edges: &'a [Edge], extent: &Extent, buffer: &'a mut EdgeBuffer) -> Self {
        if extent.half == DVec2::ZERO {
            return Self { edges, radius: extent.radius };
        }
        add_box(edges, extent.half, buffer);
        Self { edges: buffer, radius: extent.radius }
    }

    /// [`RoundBox::separating_line`] for `edges` grown by `extent`, without building their sum.
    /// `bounds` is the box round the edges, grown alike.
    #[inline(always)]
    pub fn separating_line(
        edges: &[Edge],
        bounds: &RoundBox,
        extent: &Extent,
        point: DVec2,
    ) -> Face {
        let mut highest = (0, f64::NEG_INFINITY);
        for (side, edge) in edges.iter().enumerate() {
            let height = (point - edge.start).dot(edge.normal) - extent.half.dot(edge.normal.abs());
            highest = select_unpredictable(height > highest.1, (side, height), highest);
        }
        // A circle adds no sides, but a segment alone has none that face along it.
        let has_uprights = (extent.half != DVec2::ZERO) | (edges.len() == 2);
        let upright = has_uprights.then(|| bounds.highest_face(point).0);
        let face = if let Some(upright) =
            upright.filter(|it| it.height(point) + extent.radius > highest.1)
        {
            // A side of the body's box is nearest. It lies on the outermost vertices.
            let outermost = upright.offset - extent.radius - extent.half.dot(upright.normal.abs());
            let (_, ends) = edges.iter().fold((f64::INFINITY, [0.0; 2]), |(least, ends), edge| {
                let inset = outermost - edge.start.dot(upright.normal);
                let along = upright.along(edge.start);
                match () {
                    () if inset < least => (inset, [along; 2]),
                    () if inset == least => (least, [ends[0].min(along), ends[1].max(along)]),
                    () => (least, ends),
                }
            });
            let overhang = extent.half.dot(upright.normal.perp().abs());
            Face { from: ends[0] - overhang, to: ends[1] + overhang, ..upright }
        } else {
            edges[highest.0].grown(extent)
        };
        let along = face.along(point);
        let is_outside_core = face.height(point) > -extent.radius;
        if (extent.radius > 0.0) & is_outside_core & ((along < face.from) | (along > face.to)) {
            let end = select_unpredictable(along < face.from, face.from, face.to);
            let centre = face.point(end) - face.normal * extent.radius;
            if centre != point {
                return Face::tangent(centre, extent.radius, point);
            }
        }
        face
    }

    #[inline]
    pub fn face(&self, side: usize) -> Face {
        let Edge { start, normal, length } = self.edges[side];
        let from = start.dot(normal.perp());
        Face { normal, offset: start.dot(normal) + self.radius, from, to: from + length }
    }

    #[inline]
    pub fn corner(&self, side: usize) -> Corner {
        let previous = side.checked_sub(1).unwrap_or(self.edges.len() - 1);
        let Edge { start: centre, normal: after, .. } = self.edges[side];
        Corner { centre, radius: self.radius, before: self.edges[previous].normal, after }
    }

    #[inline]
    fn next(&self, side: usize) -> usize {
        if side + 1 == self.edges.len() { 0 } else { side + 1 }
    }

    /// The side whose line the point is highest above, and that height.
    #[inline(always)]
    fn highest_side(&self, point: DVec2) -> (usize, f64) {
        let mut highest = (0, -f64::INFINITY);
        for (side, edge) in self.edges.iter().enumerate() {
            let height = (point - edge.start).dot(edge.normal);
            highest = select_unpredictable(height > highest.1, (side, height), highest);
        }
        highest
    }

    /// The vertex that is nearer to the point than any face is. It is an end of the highest side.
    #[inline(always)]
    fn nearer_vertex(&self, point: DVec2, side: usize, height: f64) -> Option<usize> {
        let edge = &self.edges[side];
        let along = (point - edge.start).dot(edge.normal.perp());
        let is_outside = (height >= 0.0) | (self.edges.len() == 2);
        let is_past_end = (along < 0.0) | (along > edge.length);
        (is_outside & is_past_end).then(|| select_unpredictable(along < 0.0, side, self.next(side)))
    }

    #[inline]
    pub fn separation(&self, point: DVec2) -> Separation {
        let (side, height) = self.highest_side(point);
        let on_face =
            Separation { distance: height - self.radius, normal: self.edges[side].normal };
        let Some(vertex) = self.nearer_vertex(point, side, height) else { return on_face };
        let away = point - self.edges[vertex].start;
        let distance = away.length();
        if distance > 0.0 {
            Separation { distance: distance - self.radius, normal: away / distance }
        } else {
            on_face
        }
    }

    #[inline]
    pub fn nearest_feature(&self, point: DVec2) -> Feature {
        let (side, height) = self.highest_side(point);
        match self.nearer_vertex(point, side, height) {
            Some(vertex) if self.radius > 0.0 => Feature::Corner(self.corner(vertex)),
            _ => Feature::Face(self.face(side)),
        }
    }

    #[inline]
    pub fn entry(&self, ray: &Ray, inset: f64) -> Option<Entry> {
        let radius = self.radius - inset;
        let (mut enter, mut leave, mut side) = (-f64::INFINITY, f64::INFINITY, None);
        for (i, edge) in self.edges.iter().enumerate() {
            let height = (ray.origin - edge.start).dot(edge.normal) - radius;
            let descent = -ray.direction.dot(edge.normal);
            if descent <= 0.0 && height >= 0.0 {
                return None;
            }
            let crossing = height / descent;
            if descent > 0.0 && crossing > enter {
                (enter, side) = (crossing, Some(i));
            } else if descent < 0.0 && crossing < leave {
                leave = crossing;
            }
        }
        if leave <= enter {
            return None;
        }
        let vertex = match side {
            Some(side) => {
                let edge = &self.edges[side];
                let along = (ray.at(enter) - edge.start).dot(edge.normal.perp());
                if radius <= 0.0 || (0.0..=edge.length).contains(&along) {
                    return Some((enter, Some(side)));
                }
                if along < 0.0 { side } else { self.next(side) }
            }
            // Only a segment has no edge to enter by: the ray runs along it, and meets an end.
            None => usize::from(ray.direction.dot(self.edges[0].normal.perp()) < 0.0),
        };
        ray.enters_circle(self.edges[vertex].start, radius).map(|distance| (distance, None))
    }
}

/// The Minkowski sum with a box: both sets of edges, merged in order of their normals.
fn add_box(edges: &[Edge], half: DVec2, sum: &mut EdgeBuffer) {
    let corners = [-half, DVec2::new(half.x, -half.y), half, DVec2::new(-half.x, half.y)];
    let mut rest = edges;
    sum.clear();
    for (quarter, normal) in NORMALS.into_iter().enumerate() {
        let start = rest.first().unwrap_or(&edges[0]).start + corners[quarter];
        let mut length = 2.0 * half[quarter % 2];
        if let [edge, later @ ..] = rest
            && edge.normal == normal
        {
            length += edge.length;
            rest = later;
        }
        if length > 0.0 {
            sum.push(Edge { start, normal, length });
        }
        while let [edge, later @ ..] = rest
            && edge.quarter() == quarter
        {
            sum.push(Edge { start: edge.start + corners[(quarter + 1) % 4], ..*edge });
            rest = later;
        }
    }
}
