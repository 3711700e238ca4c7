use glam::{DVec2, IVec2, Vec2};

use crate::geometry::{
    Edge, EdgeBuffer, Extent, Face, MinkowskiSum, RoundBox, RoundHull, Separation,
};
use crate::{Convex, Material, Rect, Shape, ShapeId};

/// Which thing an obstacle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ObstacleId {
    /// The tile in this cell.
    Tile(IVec2),
    /// A shape that was added to the world.
    Shape(ShapeId),
    /// The body at this index of a crowd.
    Body(usize),
    /// The solid beyond the edge of the map.
    Outside,
}

/// How deep a body is in something, and the shortest way out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// How far the body has to move.
    pub depth: f32,
    /// The unit direction in which it has to.
    pub normal: Vec2,
}

/// Something that a body met on a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it met.
    pub obstacle: ObstacleId,
    /// Where the two touched.
    pub point: Vec2,
    /// The unit normal there, pointing out of the obstacle.
    pub normal: Vec2,
    /// Whether the body entered a trigger, and was not blocked.
    pub is_trigger: bool,
}

impl Contact {
    /// A contact that blocked the body.
    pub fn new(obstacle: ObstacleId, point: Vec2, normal: Vec2) -> Self {
        Self { obstacle, point, normal, is_trigger: false }
    }
}

/// A tile, a shape, or one side of the outside of the map, as resolvers and queries see it:
/// always convex.
///
/// The four sides of the outside are rectangles that reach 1e16 away and overlap at the corners.
/// Cut their bounds down to the area you need before doing arithmetic with them.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle<'a> {
    id: ObstacleId,
    bounds: Rect,
    /// Empty for an axis-aligned rectangle.
    edges: &'a [Edge],
    material: &'a Material,
}

impl<'a> Obstacle<'a> {
    #[inline]
    pub(crate) fn rect(id: ObstacleId, bounds: Rect, material: &'a Material) -> Self {
        Self { id, bounds, edges: &[], material }
    }

    #[inline]
    pub(crate) fn shape(id: ShapeId, convex: &'a Convex, material: &'a Material) -> Self {
        Self { id: ObstacleId::Shape(id), bounds: convex.bounds(), edges: convex.edges(), material }
    }

    /// Which thing it is.
    #[inline]
    pub fn id(&self) -> ObstacleId {
        self.id
    }

    /// What it does to bodies.
    #[inline]
    pub fn material(&self) -> Material {
        *self.material
    }

    /// The box round it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether it is an axis-aligned rectangle, and so equal to its bounds.
    #[inline]
    pub fn is_rect(&self) -> bool {
        self.edges.is_empty()
    }

    /// Its corners, clockwise on screen. A segment has two.
    #[inline]
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'a> {
        Convex::vertices_of(self.bounds, self.edges)
    }

    /// Its nearest point to `point`, which is `point` itself when that is inside.
    #[inline(always)]
    pub fn nearest_point(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        if self.is_rect() {
            return point.max(self.bounds.min).min(self.bounds.max);
        }
        let Separation { distance, normal } = self.separation(&Extent::POINT, point.as_dvec2());
        (point.as_dvec2() - normal * distance.max(0.0)).as_vec2()
    }

    /// Whether the point is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.bounds.contains(point)
            && (self.is_rect() || self.separation(&Extent::POINT, point.as_dvec2()).distance <= 0.0)
    }

    /// How `shape`, centred on `position`, overlaps it. Touching is not overlapping.
    #[inline]
    pub fn overlap(&self, shape: Shape, position: impl Into<Vec2>) -> Option<Overlap> {
        let apart = self.separation(&Extent::of(shape), position.into().as_dvec2());
        (apart.distance < 0.0)
            .then(|| Overlap { depth: -apart.distance as f32, normal: apart.normal.as_vec2() })
    }

    /// Its sides: none if it is an axis-aligned rectangle.
    #[inline]
    pub(crate) fn edges(&self) -> &'a [Edge] {
        self.edges
    }

    /// The four sides of the outside share an id, and differ in their bounds.
    #[inline]
    pub(crate) fn is(&self, other: &Obstacle<'_>) -> bool {
        self.bounds == other.bounds && self.id == other.id
    }

    /// Where a body at `position` touches it, grown by `radius`: where two faces meet, the middle of
    /// the stretch that they share.
    #[inline(always)]
    pub(crate) fn touch_point(
        &self,
        body: &Extent,
        position: DVec2,
        normal: DVec2,
        radius: f64,
    ) -> Vec2 {
        let inner = position - normal * (body.radius + radius);
        let shared = if self.is_rect() && body.half == DVec2::ZERO {
            self.nearest_point(inner.as_vec2())
        } else {
            self.shared_point(body.half, inner, normal)
        };
        shared + (normal * radius).as_vec2()
    }

    /// Where it touches a box of `half` its size round `centre`.
    fn shared_point(&self, half: DVec2, centre: DVec2, normal: DVec2) -> Vec2 {
        let lean = |part: f64| if part.abs() < 1e-9 { 0.0 } else { part.signum() };
        let leaning = DVec2::new(lean(normal.x), lean(normal.y));
        let middle = centre - leaning * half;
        let flat_side = half * (1.0 - leaning.abs());
        if !self.is_rect() {
            return self.nearest_on_side(middle, flat_side, normal);
        }
        let end = |end: DVec2| self.nearest_point(end.as_vec2());
        end(middle - flat_side).midpoint(end(middle + flat_side))
    }

    /// The middle of what a polygon shares with the side from `middle - half` to `middle + half`.
    fn nearest_on_side(&self, middle: DVec2, half: DVec2, normal: DVec2) -> Vec2 {
        let height = |vertex: &DVec2| vertex.dot(normal);
        let vertices = self.edges.iter().map(|edge| edge.start);
        let top = vertices.clone().map(|vertex| height(&vertex)).fold(f64::MIN, f64::max);
        let ends = vertices
            .filter(|vertex| height(vertex) == top)
            .map(|end| end.max(middle - half).min(middle + half));
        let (sum, count) =
            ends.fold((DVec2::ZERO, 0.0), |(sum, count), end| (sum + end, count + 1.0));
        (sum / count).as_vec2()
    }

    #[inline(always)]
    pub(crate) fn separation(&self, extent: &Extent, position: DVec2) -> Separation {
        if self.is_rect() || extent.half == DVec2::ZERO {
            return self.grown(extent, &mut EdgeBuffer::new()).separation(position);
        }
        self.separation_of_box(extent, position)
    }

    /// Out of line, so that the usual cases need no room for a grown polygon.
    #[inline(never)]
    fn separation_of_box(&self, extent: &Extent, position: DVec2) -> Separation {
        self.grown(extent, &mut EdgeBuffer::new()).separation(position)
    }

    #[inline]
    pub(crate) fn grown<'b>(&self, extent: &Extent, buffer: &'b mut EdgeBuffer) -> MinkowskiSum<'b>
    where
        'a: 'b,
    {
        if self.is_rect() {
            MinkowskiSum::Box(self.grown_bounds(extent))
        } else {
            MinkowskiSum::Hull(RoundHull::new(self.edges, extent, buffer))
        }
    }

    /// See [`RoundBox::separating_line`].
    #[inline(always)]
    pub(crate) fn separating_line(&self, extent: &Extent, point: DVec2) -> Face {
        let bounds = self.grown_bounds(extent);
        if self.is_rect() {
            bounds.separating_line(point)
        } else {
            RoundHull::separating_line(self.edges, &bounds, extent, point)
        }
    }

    #[inline(always)]
    pub(crate) fn grown_bounds(&self, extent: &Extent) -> RoundBox {
        let (min, max) = (self.bounds.min.as_dvec2(), self.bounds.max.as_dvec2());
        RoundBox { min: min - extent.half, max: max + extent.half, radius: extent.radius }
    }
}
