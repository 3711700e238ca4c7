use std::hint::select_unpredictable;

use glam::DVec2;

use super::minkowski::Entry;
use super::{Corner, Face, Feature, Ray, Separation, max, min};

/// Top, right, bottom, left: clockwise on screen, as a hull's edges are.
pub(super) const NORMALS: [DVec2; 4] = [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X];

/// An axis-aligned box grown by a radius: what a tile, a rectangle or a body grows into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundBox {
    pub min: DVec2,
    pub max: DVec2,
    pub radius: f64,
}

impl RoundBox {
    #[inline]
    pub fn face(&self, side: usize) -> Face {
        let Self { min, max, radius } = *self;
        let (offset, from, to) = match side {
            0 => (-min.y, min.x, max.x),
            1 => (max.x, min.y, max.y),
            2 => (max.y, -max.x, -min.x),
            _ => (-min.x, -max.y, -min.y),
        };
        Face { normal: NORMALS[side % 4], offset: offset + radius, from, to }
    }

    #[inline]
    pub fn corner(&self, side: usize) -> Corner {
        let Self { min, max, radius } = *self;
        let centre = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)][side % 4];
        Corner { centre, radius, before: NORMALS[(side + 3) % 4], after: NORMALS[side % 4] }
    }

    /// How far the point is past the nearer side on each axis, and which side that is.
    #[inline]
    fn overshoot(&self, point: DVec2) -> (DVec2, [usize; 2]) {
        let (before, after) = (self.min - point, point - self.max);
        let sides =
            [if after.x > before.x { 1 } else { 3 }, if after.y > before.y { 2 } else { 0 }];
        (before.max(after), sides)
    }

    #[inline]
    pub fn separation(&self, point: DVec2) -> Separation {
        let (past, [side_x, side_y]) = self.overshoot(point);
        if past.x > 0.0 && past.y > 0.0 {
            let length = past.length();
            let away = NORMALS[side_x] * past.x + NORMALS[side_y] * past.y;
            return Separation { distance: length - self.radius, normal: away / length };
        }
        let (distance, side) = if past.x > past.y { (past.x, side_x) } else { (past.y, side_y) };
        Separation { distance: distance - self.radius, normal: NORMALS[side] }
    }

    /// Whether the point is more than `depth` inside it, found with no branch and no root.
    #[inline(always)]
    pub fn holds(&self, point: DVec2, depth: f64) -> bool {
        let (past, radius) = ((self.min - point).max(point - self.max), self.radius - depth);
        let is_in_corner = past.max(DVec2::ZERO).length_squared() <= radius * radius;
        (max(past.x, past.y) < radius) & is_in_corner
    }

    /// Of the four faces, the one whose line the point is highest above, and whether the point is
    /// beyond that face's ends.
    #[inline(always)]
    pub(super) fn highest_face(&self, point: DVec2) -> (Face, bool) {
        let (before, after) = (self.min - point, point - self.max);
        let (past_x, past_y) = (max(before.x, after.x), max(before.y, after.y));
        let across_x = usize::from(after.x > before.x) * 2;
        let across_y = usize::from(after.y > before.y) * 2;
        let side = select_unpredictable(past_x > past_y, 3 - across_x, across_y);
        // Each face's offset, going round. The faces on either side of one give its ends.
        let offsets = [-self.min.y, self.max.x, self.max.y, -self.min.x];
        let face = Face {
            normal: NORMALS[side % 4],
            offset: offsets[side % 4] + self.radius,
            from: -offsets[(side + 3) % 4],
            to: offsets[(side + 1) % 4],
        };
        (face, min(past_x, past_y) > 0.0)
    }

    /// A line that has the whole outline behind it: along the nearest face, or tangent to the
    /// nearest round corner. The point's height above it is its separation, or less if positive.
    #[inline(always)]
    pub fn separating_line(&self, point: DVec2) -> Face {
        let (face, is_at_corner) = self.highest_face(point);
        if is_at_corner & (self.radius > 0.0) {
            return Face::tangent(point.max(self.min).min(self.max), self.radius, point);
        }
        face
    }

    #[inline]
    pub fn nearest_feature(&self, point: DVec2) -> Feature {
        let (past, [side_x, side_y]) = self.overshoot(point);
        if past.x > 0.0 && past.y > 0.0 && self.radius > 0.0 {
            let follows_y = (side_y + 1) % 4 == side_x;
            return Feature::Corner(self.corner(if follows_y { side_x } else { side_y }));
        }
        Feature::Face(self.face(if past.x > past.y { side_x } else { side_y }))
    }

    #[inline]
    pub fn entry(&self, ray: &Ray, inset: f64) -> Option<Entry> {
        let radius = self.radius - inset;
        let (low, high) = (self.min - ray.origin - radius, self.max - ray.origin + radius);
        let (enter_x, leave_x) = slab(low.x, high.x, ray.direction.x)?;
        let (enter_y, leave_y) = slab(low.y, high.y, ray.direction.y)?;
        let (enter, side) = if enter_x > enter_y {
            (enter_x, if ray.direction.x > 0.0 { 3 } else { 1 })
        } else {
            (enter_y, if ray.direction.y > 0.0 { 0 } else { 2 })
        };
        let leave = if leave_x < leave_y { leave_x } else { leave_y };
        if leave <= enter || leave <= 0.0 {
            return None;
        }
        if radius > 0.0 && enter > -f64::INFINITY {
            let point = ray.at(enter);
            let nearest = point.max(self.min).min(self.max);
            let is_beside_face =
                if side % 2 == 0 { nearest.x == point.x } else { nearest.y == point.y };
            if !is_beside_face {
                return ray.enters_circle(nearest, radius).map(|distance| (distance, None));
            }
        }
        Some((enter, Some(side)))
    }
}

/// The distances between which a coordinate that starts at 0 lies between `low` and `high`.
#[inline]
fn slab(low: f64, high: f64, direction: f64) -> Option<(f64, f64)> {
    if direction == 0.0 {
        return (low < 0.0 && high > 0.0).then_some((-f64::INFINITY, f64::INFINITY));
    }
    let per_unit = 1.0 / direction;
    let (a, b) = (low * per_unit, high * per_unit);
    Some(if direction > 0.0 { (a, b) } else { (b, a) })
}
