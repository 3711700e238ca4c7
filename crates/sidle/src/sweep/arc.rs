//! Sliding round a corner, exactly.
//!
//! Let θ be the angle between the corner's normal and the reversed motion. The body keeps sin θ of
//! its speed, so u = tan(θ/2) grows by a factor of e for each radius of motion spent. Positions
//! are rational in u and crossings are quadratic in it, so no trigonometry is needed.

use glam::DVec2;

use super::Tolerance;
use super::logarithm::{exp, ln};
use super::slide::{HEAD_ON, Leg};
use super::surroundings::{Block, Solid};
use super::travel::Travel;
use crate::geometry::{Corner, EdgeBuffer, Grown, Hit};

/// A listener is told the path round a corner in this many straight pieces.
pub(super) const REPORTED_PIECES: u32 = 8;

/// An arc that heads into a surface at less than this angle, in radians, runs along it.
const TANGENT: f64 = 1e-6;

/// The part of a circle from u = `from` to u = `to`. At u = 1 the motion leaves it.
pub(super) struct Arc {
    centre: DVec2,
    radius: f64,
    /// The normals at u = 0 and at u = 1.
    back: DVec2,
    side: DVec2,
    from: f64,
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

    /// How far towards u = `end` a motion of length `left` gets, and how much of it that spends.
    #[inline(always)]
    pub fn follow(&self, end: f64, left: f64) -> (f64, f64) {
        let cost = self.radius * ln(end / self.from);
        if cost < left { (end, cost) } else { (self.from * exp(left / self.radius), left) }
    }

    /// The end of one of the [`REPORTED_PIECES`] of the way to u = `end`.
    pub fn piece(&self, piece: u32, end: f64) -> DVec2 {
        self.point(self.from + (end - self.from) * f64::from(piece) / f64::from(REPORTED_PIECES))
    }

    #[inline]
    pub fn normal(&self, u: f64) -> DVec2 {
        (self.back * (1.0 - u * u) + self.side * (2.0 * u)) / (1.0 + u * u)
    }

    #[inline]
    pub fn point(&self, u: f64) -> DVec2 {
        self.centre + self.normal(u) * self.radius
    }

    /// The direction of travel at the start, not of unit length.
    fn first_direction(&self) -> DVec2 {
        self.side * (1.0 - self.from * self.from) - self.back * (2.0 * self.from)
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

    /// Where the arc first enters `grown` moved in by `inset`.
    fn enters(&self, grown: &Grown<'_>, inset: f64) -> Option<f64> {
        let mut first = f64::INFINITY;
        for side in 0..grown.sides() {
            let face = grown.face(side);
            if let Some(u) = self.falls(face.height(self.centre) + inset, face.normal * self.radius)
                && (face.from..=face.to).contains(&face.along(self.point(u)))
            {
                first = first.min(u);
            }
            let (apart, radius) = (self.centre - grown.corner(side).centre, grown.radius() - inset);
            let constant = apart.length_squared() + self.radius * self.radius - radius * radius;
            if radius > 0.0
                && let Some(u) = self.falls(constant, apart * (2.0 * self.radius))
            {
                first = first.min(u);
            }
        }
        (first <= self.to).then_some(first)
    }
}

impl<'a> Travel<'a, '_, '_> {
    pub fn follow_corner(&mut self, solid: &Solid<'_>, corner: &Corner) -> Leg<'a> {
        let (normal, distance) = (self.position - corner.centre).normalize_and_length();
        let is_lifted = self.lifted(normal, distance - corner.radius) != self.position;
        let corner = Corner { radius: if is_lifted { corner.radius } else { distance }, ..*corner };
        let Some(arc) = Arc::round(&corner, normal, self.heading, self.around.tolerance) else {
            return Leg::HeadOn;
        };
        let obstacle = self.first_on_arc(solid, &arc);
        let (end, spent) = arc.follow(obstacle.as_ref().map_or(arc.to, |(u, _)| *u), self.left);
        let is_spent = spent == self.left;
        if is_spent
            || obstacle.is_none()
            || (end - arc.from) * arc.radius > self.around.tolerance.negligible()
        {
            if self.probe.is_on() {
                (1..REPORTED_PIECES).for_each(|piece| self.go_to(arc.piece(piece, end), 0.0));
            }
            self.go_to(arc.point(end), spent);
        }
        if is_spent {
            Leg::Spent
        } else {
            obstacle.map_or(Leg::Released, |(_, block)| Leg::Met(block))
        }
    }

    /// The first other solid that the arc would enter by more than the slop, and where it touches.
    fn first_on_arc(&mut self, own: &Solid<'_>, arc: &Arc) -> Option<(f64, Block<'a>)> {
        let (start, end) = (arc.point(arc.from), arc.point(arc.to));
        // An arc of up to a quarter turn strays from its chord by less than a quarter of the chord.
        let bulge = 0.25 * (end - start).abs().element_sum();
        self.around.cover(start.min(end) - bulge, start.max(end) + bulge);

        let (around, mut buffer) = (&self.around, EdgeBuffer::new());
        let slop = around.tolerance.slop;
        let mut first: Option<(f64, Block<'a>)> = None;
        for solid in around.solids.iter().filter(|solid| !solid.is(own)) {
            let grown = solid.grown(&around.extent, &mut buffer);
            if grown.separation(arc.centre).distance >= arc.radius - slop {
                continue;
            }
            let apart = grown.separation(start);
            let approach = -apart.normal.dot(arc.first_direction());
            let is_sinking = apart.distance < -slop && approach > TANGENT;
            let too_deep = if is_sinking { Some(arc.from) } else { arc.enters(&grown, slop) };
            let Some(too_deep) = too_deep else { continue };
            let crossing = |inset| arc.enters(&grown, inset).filter(|&u| u <= too_deep);
            let u = if apart.distance <= around.tolerance.negligible() && approach > TANGENT {
                arc.from
            } else {
                // Two shapes with a corner in common share an arc, which parts from the other's
                // outline with no clean crossing. Just below the surface there is one.
                let below = (-apart.distance).max(0.0) + around.tolerance.negligible();
                let is_shared = grown.separation(arc.centre).distance <= slop - grown.radius();
                let touch = if is_shared { None } else { crossing(0.0) };
                touch.or_else(|| crossing(below)).unwrap_or(arc.from)
            };
            let feature = grown.nearest_feature(arc.point(u));
            let is_first = first
                .as_ref()
                .is_none_or(|(best, block)| (u, too_deep) < (*best, block.hit.slop_distance));
            if is_first && around.stops(solid, start, || feature.normal_at(arc.point(u))) {
                let hit = Hit { distance: u, slop_distance: too_deep, feature };
                first = Some((u, Block { solid: *solid, hit }));
            }
        }
        first
    }
}
