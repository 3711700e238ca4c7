//! Sliding round a corner, exactly.
//!
//! Let θ be the angle between the corner's normal and the reversed motion. The body keeps sin θ of
//! its speed, so u = tan(θ/2) grows by a factor of e for each radius of motion spent. Positions
//! are rational in u and crossings are quadratic in it, so no trigonometry is needed.

use glam::DVec2;

use super::{Corner, MinkowskiSum, Tolerance, exp, ln, min};

/// A motion this close to head-on, as the sine of the angle, has no side to slide to.
pub(crate) const HEAD_ON: f64 = 1e-9;

/// A listener is told the path round a corner in this many straight pieces.
const REPORTED_PIECES: u32 = 8;

/// Past this many radii of motion, any arc has been left behind.
const LONGEST_TURN: f64 = 64.0;

/// The part of a circle from u = `from` to u = `to`. At u = 1 the motion leaves it.
pub(crate) struct Arc {
    pub centre: DVec2,
    pub radius: f64,
    /// The normals at u = 0 and at u = 1.
    back: DVec2,
    side: DVec2,
    pub from: f64,
    pub to: f64,
}

impl Arc {
    /// The way round a corner for a body that is at `normal` on it. Head-on there is none.
    #[inline(always)]
    pub fn round(
        corner: &Corner,
        normal: DVec2,
        heading: DVec2,
        tolerance: Tolerance,
    ) -> Option<Self> {
        let (back, sine) = (-heading, normal.dot(heading.perp()));
        if sine.abs() < HEAD_ON {
            return None;
        }
        let side = heading.perp() * 1.0_f64.copysign(sine);
        let u_of = |normal: DVec2| normal.dot(side) / (1.0 + normal.dot(back));
        let last = if sine < 0.0 { corner.after } else { corner.before };
        let (from, to) = (u_of(normal), if last.dot(back) > 0.0 { u_of(last) } else { 1.0 });
        let least_progress = 4.0 * tolerance.negligible() / corner.radius;
        Some(Self {
            centre: corner.centre,
            radius: corner.radius,
            back,
            side,
            from,
            to: to.max(from + least_progress),
        })
    }

    /// The u that a motion of this length would reach, if the arc went on.
    #[inline(always)]
    pub fn reach(&self, length: f64) -> f64 {
        self.from * exp(min(length / self.radius, LONGEST_TURN))
    }

    /// The length of motion that it takes to reach `u`.
    #[inline(always)]
    pub fn cost(&self, u: f64) -> f64 {
        self.radius * ln(u / self.from)
    }

    /// The ends of the straight pieces that stand for the way to u = `end`.
    pub fn pieces(&self, end: f64) -> impl Iterator<Item = DVec2> {
        let step = (end - self.from) / f64::from(REPORTED_PIECES);
        (1..=REPORTED_PIECES).map(move |piece| self.point(self.from + step * f64::from(piece)))
    }

    #[inline]
    pub fn normal(&self, u: f64) -> DVec2 {
        (self.back * (1.0 - u * u) + self.side * (2.0 * u)) / (1.0 + u * u)
    }

    #[inline]
    pub fn point(&self, u: f64) -> DVec2 {
        self.centre + self.normal(u) * self.radius
    }

    /// The direction of travel, not of unit length.
    pub fn direction(&self, u: f64) -> DVec2 {
        self.side * (1.0 - u * u) - self.back * (2.0 * u)
    }

    /// Where on the arc `constant + slope · normal(u)` falls through zero.
    #[inline]
    fn falls(&self, constant: f64, slope: DVec2) -> Option<f64> {
        let (back, side) = (slope.dot(self.back), slope.dot(self.side));
        let discriminant = slope.length_squared() - constant * constant;
        if discriminant <= 0.0 {
            return None;
        }
        // Of the two forms of this root, take the one that does not cancel.
        let u = if side < 0.0 {
            (constant + back) / (discriminant.sqrt() - side)
        } else {
            (discriminant.sqrt() + side) / (back - constant)
        };
        (self.from..=self.to).contains(&u).then_some(u)
    }

    /// Where the arc first enters `sum` moved in by `inset`, of the places for which `counts` holds.
    /// If it starts inside, some are not on the outline.
    pub fn enters(
        &self,
        sum: &MinkowskiSum<'_>,
        inset: f64,
        counts: impl Fn(f64) -> bool,
    ) -> Option<f64> {
        let mut first = f64::INFINITY;
        for side in 0..sum.sides() {
            let face = sum.face(side);
            if let Some(u) = self.falls(face.height(self.centre) + inset, face.normal * self.radius)
                && (face.from..=face.to).contains(&face.along(self.point(u)))
                && counts(u)
            {
                first = first.min(u);
            }
            let (apart, radius) = (self.centre - sum.corner(side).centre, sum.radius() - inset);
            let constant = apart.length_squared() + self.radius * self.radius - radius * radius;
            if radius > 0.0
                && let Some(u) = self.falls(constant, apart * (2.0 * self.radius))
                && counts(u)
            {
                first = first.min(u);
            }
        }
        (first <= self.to).then_some(first)
    }
}
