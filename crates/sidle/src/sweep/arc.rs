//! Sliding round a corner, exactly.
//!
//! Let θ be the angle between the corner's normal and the reversed motion. The body keeps sin θ of
//! its speed, so u = tan(θ/2) grows by a factor of e for each radius of motion spent. Positions
//! are rational in u and crossings are quadratic in it, so no trigonometry is needed.

use glam::DVec2;

use super::logarithm::{exp, ln};
use super::slide::{HEAD_ON, Leg};
use super::surroundings::{Block, Solid};
use super::travel::Travel;
use crate::geometry::{Corner, EdgeBuffer, Grown, Hit};

/// A listener is told the path round a corner in this many straight pieces.
const REPORTED_PIECES: u32 = 8;

/// An arc that heads into a surface at less than this angle, in radians, runs along it.
const TANGENT: f64 = 1e-6;

/// The part of a circle from u = `from` to u = `to`. At u = 1 the motion leaves it.
struct Arc {
    centre: DVec2,
    radius: f64,
    /// The normals at u = 0 and at u = 1.
    back: DVec2,
    side: DVec2,
    from: f64,
    to: f64,
}

impl Arc {
    fn normal(&self, u: f64) -> DVec2 {
        (self.back * (1.0 - u * u) + self.side * (2.0 * u)) / (1.0 + u * u)
    }

    fn point(&self, u: f64) -> DVec2 {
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
        let Some(arc) = self.arc_round(corner) else { return Leg::HeadOn };
        let obstacle = self.first_on_arc(solid, &arc);
        let end = obstacle.as_ref().map_or(arc.to, |(u, _)| *u);
        let cost = arc.radius * ln(end / arc.from);
        if cost >= self.left {
            self.go_round(&arc, arc.from * exp(self.left / arc.radius), self.left);
            return Leg::Spent;
        }
        if obstacle.is_none() || (end - arc.from) * arc.radius > self.around.tolerance.negligible()
        {
            self.go_round(&arc, end, cost);
        }
        obstacle.map_or(Leg::Released, |(_, block)| Leg::Met(block))
    }

    fn arc_round(&mut self, corner: &Corner) -> Option<Arc> {
        let (normal, distance) = (self.position - corner.centre).normalize_and_length();
        let (back, sine) = (-self.heading, normal.dot(self.heading.perp()));
        if sine.abs() < HEAD_ON {
            return None;
        }
        let side = self.heading.perp() * sine.signum();
        let u_of = |normal: DVec2| normal.dot(side) / (1.0 + normal.dot(back));
        let last = if back.perp_dot(side) > 0.0 { corner.after } else { corner.before };
        let is_lifted = self.lifted(normal, distance - corner.radius) != self.position;
        let radius = if is_lifted { corner.radius } else { distance };
        let from = u_of(normal);
        let to = if last.dot(back) > 0.0 { u_of(last) } else { 1.0 };
        let least_progress = 4.0 * self.around.tolerance.negligible() / radius;
        Some(Arc {
            centre: corner.centre,
            radius,
            back,
            side,
            from,
            to: to.max(from + least_progress),
        })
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
            let u = if apart.distance <= 0.0 && approach > TANGENT {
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

    fn go_round(&mut self, arc: &Arc, to: f64, spent: f64) {
        if self.probe.is_on() {
            for piece in 1..REPORTED_PIECES {
                let share = f64::from(piece) / f64::from(REPORTED_PIECES);
                self.go_to(arc.point(arc.from + (to - arc.from) * share), 0.0);
            }
        }
        self.go_to(arc.point(to), spent);
    }
}
