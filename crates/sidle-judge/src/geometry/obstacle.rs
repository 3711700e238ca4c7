//! One convex obstacle, and a body's distance from it.

use glam::DVec2;

use super::{Bounds, Shape};

/// A cast that only grazes halves its distance each round, so this is far more than `f64` needs.
const CAST_ROUNDS: usize = 80;

/// A corner of a convex polygon, with the outward normal of the edge that leaves it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub at: DVec2,
    pub normal: DVec2,
}

/// How a body stands to an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The clearance, or minus the depth of the overlap.
    pub distance: f64,
    /// The direction in which the distance grows fastest.
    pub normal: DVec2,
}

/// A block of tiles, a convex polygon or a segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle<'a> {
    pub bounds: Bounds,
    /// `None` for tiles, which fill their bounds.
    pub polygon: Option<&'a [Corner]>,
}

impl Obstacle<'_> {
    pub fn contact(&self, shape: Shape, centre: DVec2) -> Contact {
        let before = self.bounds.min - centre;
        let after = centre - self.bounds.max;
        let apart = before.max(after) - shape.core;
        let side = (after - before).signum();

        let mut widest = if apart.x > apart.y {
            Contact { distance: apart.x, normal: DVec2::new(side.x, 0.0) }
        } else {
            Contact { distance: apart.y, normal: DVec2::new(0.0, side.y) }
        };
        match self.polygon {
            None if apart.min_element() > 0.0 => widest = along(apart * side).unwrap_or(widest),
            None => {}
            Some(corners) => widest = polygon_contact(corners, shape, centre, widest),
        }
        Contact { distance: widest.distance - shape.radius, ..widest }
    }

    /// How far the body goes along the unit vector `direction` before it presses on the obstacle,
    /// and the normal there, if that is within `length`.
    ///
    /// Distance from a convex set is convex along a line, so Newton's method closes in on the
    /// first touch from this side and cannot step past it.
    pub fn cast(
        &self,
        shape: Shape,
        from: DVec2,
        direction: DVec2,
        length: f64,
        precision: f64,
    ) -> Option<(f64, DVec2)> {
        let mut travel = 0.0;
        for _ in 0..CAST_ROUNDS {
            let Contact { distance, normal } = self.contact(shape, from + direction * travel);
            let approach = -normal.dot(direction);
            if approach <= 1e-12 {
                return None;
            }
            if distance <= precision {
                return Some((travel, normal));
            }
            travel += distance / approach;
            if travel > length {
                return None;
            }
        }
        None
    }

    /// The corners, turning from x towards y.
    pub fn corners(&self) -> impl Iterator<Item = Corner> {
        let Bounds { min, max } = self.bounds;
        let block = [
            Corner { at: min, normal: DVec2::NEG_Y },
            Corner { at: DVec2::new(max.x, min.y), normal: DVec2::X },
            Corner { at: max, normal: DVec2::Y },
            Corner { at: DVec2::new(min.x, max.y), normal: DVec2::NEG_X },
        ];
        let block = block.into_iter().take(if self.polygon.is_none() { 4 } else { 0 });
        block.chain(self.polygon.unwrap_or_default().iter().copied())
    }

    /// The least and the greatest extent along `axis`.
    pub fn shadow(&self, axis: DVec2) -> (f64, f64) {
        shadow(self.corners().map(|corner| corner.at), axis)
    }

    /// The stretch along `normal.perp()` over which the obstacle reaches `height` along `normal`.
    pub fn face(&self, normal: DVec2, height: f64) -> Option<(f64, f64)> {
        let reaching = self.corners().map(|corner| corner.at).filter(|at| at.dot(normal) >= height);
        Some(shadow(reaching, normal.perp())).filter(|(from, to)| from <= to)
    }
}

/// The least and the greatest of the points along `axis`.
pub(crate) fn shadow(points: impl IntoIterator<Item = DVec2>, axis: DVec2) -> (f64, f64) {
    let places = points.into_iter().map(|point| point.dot(axis));
    places.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)))
}

fn along(offset: DVec2) -> Option<Contact> {
    let distance = offset.length();
    (distance > 0.0).then(|| Contact { distance, normal: offset / distance })
}

/// The contact of the body's inner box, given the wider of its gaps along x and y.
fn polygon_contact(corners: &[Corner], shape: Shape, centre: DVec2, by_axes: Contact) -> Contact {
    let mut widest = by_axes;
    for (i, &Corner { at, normal }) in corners.iter().enumerate() {
        let offset = centre - shape.corner(normal) - at;
        let distance = offset.dot(normal);
        if distance > 0.0 {
            let edge = corners[(i + 1) % corners.len()].at - at;
            if offset.dot(edge) > 0.0 && offset.dot(edge) < edge.length_squared() {
                return Contact { distance, normal };
            }
        }
        if distance > widest.distance {
            widest = Contact { distance, normal };
        }
    }
    // Within rounding of an edge, the tests above may disagree on which side of it the box is.
    let size = centre.abs().max(corners[0].at.abs()).max_element();
    if widest.distance <= 64.0 * f64::EPSILON * size {
        return widest;
    }
    // Apart, and no corner of the box faces an edge: a corner of the polygon is nearest.
    let body = Bounds::of([centre]).grown(shape.core);
    let offsets = corners.iter().map(|corner| body.offset_from(corner.at));
    let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    nearest.and_then(along).unwrap_or(widest)
}

/// Appends the convex hull of `points` to `corners`, and says whether the points outlined it.
pub(super) fn push_hull(points: &mut [DVec2], corners: &mut Vec<Corner>) -> bool {
    let (area, _) = area_and_perimeter(points);
    points.sort_unstable_by(|a, b| (a.x, a.y).partial_cmp(&(b.x, b.y)).expect("points are finite"));

    let mut hull: Vec<DVec2> = Vec::with_capacity(points.len() + 1);
    for _half in 0..2 {
        let kept = hull.len();
        for &point in &*points {
            while let [.., a, b] = hull[kept..]
                && (b - a).perp_dot(point - b) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    if hull.is_empty() {
        hull.push(points[0]);
    }
    hull.dedup();

    let ends = hull.iter().zip(hull.iter().cycle().skip(1));
    corners.extend(
        ends.map(|(&at, &next)| Corner { at, normal: -(next - at).perp().normalize_or(DVec2::X) }),
    );

    // A convex outline that was rounded to `f32` may have dents that deep.
    let (hull_area, perimeter) = area_and_perimeter(&hull);
    let dent = 4.0 * f64::from(f32::EPSILON) * points[0].abs().max_element() + 1e-4 * perimeter;
    (hull_area - area).abs() <= dent * perimeter
}

fn area_and_perimeter(outline: &[DVec2]) -> (f64, f64) {
    let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
    let twice: f64 = edges().map(|(a, b)| (a - outline[0]).perp_dot(b - outline[0])).sum();
    (twice.abs() / 2.0, edges().map(|(a, b)| a.distance(*b)).sum())
}
