use glam::{DVec2, Vec2};

use super::Edge;
use crate::limits::MAX_COORDINATE;
use crate::{Error, Rect};

/// A dent this many `f32` steps deep is rounding, as in a rotated rectangle, and is filled in.
const DENT_STEPS: f64 = 4.0;

/// The outline of an obstacle that is not a tile: a rectangle, a convex polygon, or a segment,
/// which is a wall of no width.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex {
    bounds: Rect,
    /// Empty for an axis-aligned rectangle, which its bounds describe.
    edges: Box<[Edge]>,
}

impl Convex {
    /// The axis-aligned rectangle between two opposite corners.
    pub fn rect_between(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self, Error> {
        let (a, b) = (a.into(), b.into());
        Self::polygon([a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y)])
    }

    /// A wall of no width.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self, Error> {
        Self::polygon([a.into(), b.into()])
    }

    /// A convex polygon, its corners in order, either way round. Repeated corners and corners on a
    /// straight side are dropped, and points all on one line make a segment.
    pub fn polygon<P: Into<Vec2>>(corners: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let points = checked(corners.into_iter().map(Into::into))?;
        let hull = hull_of(points.clone());
        let convex = Self::from_hull(&hull)?;
        let scale = convex.bounds.min.abs().max(convex.bounds.max.abs()).max_element();
        let dent = DENT_STEPS * f64::from(scale * f32::EPSILON);
        // Every point lies on the hull, so the outline can lose area only by a dent or a crossing.
        let lost_area = (area(&hull) - area(&points).abs()).abs();
        if lost_area > dent * convex.bounds.size().as_dvec2().length() {
            return Err(Error::NotConvex);
        }
        Ok(convex)
    }

    /// The same outline, moved by `offset`.
    pub fn translated(&self, offset: impl Into<Vec2>) -> Result<Self, Error> {
        let offset = offset.into();
        Self::from_hull(&hull_of(checked(self.vertices().map(|vertex| vertex + offset))?))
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
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'_> {
        Self::vertices_of(self.bounds, &self.edges)
    }

    #[inline]
    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline]
    pub(crate) fn vertices_of(
        bounds: Rect,
        edges: &[Edge],
    ) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        let corners = bounds.corners();
        let count = if edges.is_empty() { corners.len() } else { edges.len() };
        (0..count).map(move |i| edges.get(i).map_or_else(|| corners[i], |e| e.start.as_vec2()))
    }

    fn from_hull(hull: &[DVec2]) -> Result<Self, Error> {
        if hull.len() < 2 {
            return Err(Error::NoExtent);
        }
        let first = hull[0].as_vec2();
        let bounds = hull.iter().fold(Rect::new(first, first), |bounds, point| {
            bounds.union(Rect::new(point.as_vec2(), point.as_vec2()))
        });
        let edges = if hull.iter().map(|point| point.as_vec2()).eq(bounds.corners()) {
            Box::default()
        } else {
            sides(hull).map(|(start, end)| Edge::between(start, end)).collect()
        };
        Ok(Self { bounds, edges })
    }
}

fn checked(points: impl Iterator<Item = Vec2>) -> Result<Vec<DVec2>, Error> {
    let check = |value: f32| {
        Error::require(value.abs() <= MAX_COORDINATE, "a coordinate", value, "within 1e15 of 0")
    };
    // Adding zero turns -0 into 0, so that the two sort as one.
    points.map(|p| Ok(Vec2::new(check(p.x)? + 0.0, check(p.y)? + 0.0).as_dvec2())).collect()
}

fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn area(points: &[DVec2]) -> f64 {
    0.5 * sides(points).map(|(a, b)| (a - points[0]).perp_dot(b - points[0])).sum::<f64>()
}

/// The convex hull by monotone chains, clockwise on screen from the leftmost of the top points.
fn hull_of(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    points.dedup();
    let mut hull: Vec<DVec2> = Vec::with_capacity(points.len() + 1);
    for _down_then_up in 0..2 {
        let chain_start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[chain_start..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
