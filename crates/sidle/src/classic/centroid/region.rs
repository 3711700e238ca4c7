//! The region round a target, and all that cuts it. Its own coordinates start at its centre.

use glam::{DVec2, Vec2};

use crate::{Contact, Move, Neighbour, Obstacle, ObstacleId, Probe, Rect, Shape};

/// The points whose [`height`](Self::height) is not above zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfPlane {
    /// Points out of it, and may have any length.
    pub normal: DVec2,
    pub through: DVec2,
}

impl HalfPlane {
    #[inline]
    pub fn height(&self, point: DVec2) -> f64 {
        self.normal.dot(point - self.through)
    }

    #[inline]
    pub fn opposite(&self) -> Self {
        Self { normal: -self.normal, ..*self }
    }
}

pub(super) struct Region<'a> {
    request: &'a Move<'a>,
    /// A circle or a box.
    shape: Shape,
    centre: Vec2,
}

impl<'a> Region<'a> {
    #[inline]
    pub fn new(request: &'a Move<'a>, shape: Shape) -> Self {
        Self { request, shape, centre: request.target() }
    }

    #[inline]
    pub fn half_size(&self) -> DVec2 {
        self.shape.half_size().as_dvec2()
    }

    #[inline]
    pub fn tile_size(&self) -> DVec2 {
        self.request.tile_size().as_dvec2()
    }

    #[inline]
    pub fn to_world(&self, point: DVec2) -> Vec2 {
        (self.centre.as_dvec2() + point).as_vec2()
    }

    #[inline]
    pub fn to_local(&self, point: Vec2) -> DVec2 {
        point.as_dvec2() - self.centre.as_dvec2()
    }

    /// Whether nothing cuts it, as on open floor. A region with no area has nothing to lose.
    #[inline]
    pub fn is_whole(&self) -> bool {
        let half = self.half_size();
        half.min_element() == 0.0
            || (self.midlines().next().is_none() && self.solids(-half, half).next().is_none())
    }

    /// The obstacles that cut it near the box from `min` to `max`. A segment has no area to cut.
    #[inline]
    pub fn solids(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = Obstacle<'a>> {
        let area = Rect { min: self.to_world(min), max: self.to_world(max) };
        self.request.obstacles_near(area).filter(|solid| {
            solid.vertices().len() > 2 && solid.overlap(self.shape, self.centre).is_some()
        })
    }

    /// The half-planes that an obstacle is the intersection of.
    #[inline]
    pub fn sides(&self, solid: &Obstacle<'a>) -> impl Iterator<Item = HalfPlane> {
        let corners = solid.vertices().map(|corner| self.to_local(corner));
        let mut start = corners.clone().last().unwrap_or_default();
        corners.map(move |end| {
            let through = std::mem::replace(&mut start, end);
            HalfPlane { normal: (through - end).perp(), through }
        })
    }

    /// For each neighbour that cuts it, this body's side of the line midway between their targets.
    #[inline]
    pub fn midlines(&self) -> impl Iterator<Item = (&'a Neighbour, HalfPlane)> {
        self.request.neighbours().iter().filter_map(|neighbour| {
            let offset = self.to_local(neighbour.target());
            let normal = if offset == DVec2::ZERO {
                bearing(neighbour.index()) - bearing(self.request.index())
            } else {
                offset
            };
            let reach = normal.abs().dot(self.shape.inner_half_size().as_dvec2())
                + normal.length() * f64::from(self.shape.radius());
            let own_side = HalfPlane { normal, through: offset * 0.5 };
            (own_side.height(DVec2::ZERO) + reach > 0.0).then_some((neighbour, own_side))
        })
    }

    pub fn report_contacts(&self, probe: &mut Probe<'_>) {
        if !probe.is_on() {
            return;
        }
        for solid in self.solids(-self.half_size(), self.half_size()) {
            if let Some(overlap) = solid.overlap(self.shape, self.centre) {
                let point = solid.nearest_point(self.centre);
                probe.contact(|| Contact::new(solid.id(), point, overlap.normal));
            }
        }
        for (neighbour, HalfPlane { normal, through }) in self.midlines() {
            let (id, normal) = (ObstacleId::Body(neighbour.index()), -normal.normalize_or_zero());
            probe.contact(|| Contact::new(id, self.to_world(through), normal.as_vec2()));
        }
    }

    /// Its corners in the world, for drawing.
    pub fn outline(&self) -> Vec<Vec2> {
        if self.shape.is_circle() {
            circle(self.half_size().x).map(|corner| self.to_world(corner)).collect()
        } else {
            self.shape.bounds_at(self.centre).corners().to_vec()
        }
    }
}

/// A polygon that passes for a circle in a picture, clockwise on screen.
pub(super) fn circle(radius: f64) -> impl Iterator<Item = DVec2> {
    const CORNERS: u32 = 48;
    (0..CORNERS)
        .map(move |corner| round_the_circle(f64::from(corner) / f64::from(CORNERS)) * radius)
}

/// A direction of its own for each body. Bodies on one point part as if each stood a hair's breadth
/// that way, so however many there are, each keeps a wedge. Golden-ratio steps spread them evenly.
fn bearing(index: usize) -> DVec2 {
    const GOLDEN_TURN: u32 = 0x9E37_79B9;
    let turns = (index as u32).wrapping_mul(GOLDEN_TURN);
    round_the_circle(f64::from(turns) / (f64::from(u32::MAX) + 1.0))
}

/// The unit vector about this share of a turn from the x axis, with no platform trigonometry.
fn round_the_circle(share: f64) -> DVec2 {
    let quarter = (share * 4.0) as usize;
    let along = share * 4.0 - quarter as f64;
    let axis = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][quarter % 4];
    (axis * (1.0 - along) + axis.perp() * along).normalize()
}
