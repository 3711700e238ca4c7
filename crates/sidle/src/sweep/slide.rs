//! Sliding: following one surface after another until the motion is spent or the body is wedged.

use glam::DVec2;
use smallvec::SmallVec;

use super::surroundings::Block;
use super::travel::Travel;
use crate::geometry::{Face, Feature, Ray};

/// Legs in a row that go nowhere, after which the body counts as wedged.
const MAX_IDLE_LEGS: u32 = 64;

/// A motion this close to head-on, as the sine of the angle, has no side to slide to.
pub(super) const HEAD_ON: f64 = 1e-9;

/// Why the body stopped following a surface.
pub(super) enum Leg<'a> {
    /// The motion is used up.
    Spent,
    /// The surface ended, or turned away from the motion.
    Released,
    /// Another surface is in the way.
    Met(Block<'a>),
    /// The motion has no part along the surface.
    HeadOn,
}

#[inline]
pub(super) fn is_along_axis(normal: DVec2) -> bool {
    normal.x == 0.0 || normal.y == 0.0
}

impl<'a> Travel<'a, '_, '_> {
    /// Slides on from a first contact. Returns whether the body came to rest with motion to spare.
    pub fn slide(&mut self, first: Block<'a>, nudge: f64) -> bool {
        let mut block = first;
        // The normals of the surfaces that have been tried from this very place.
        let mut tried = SmallVec::<[DVec2; 4]>::new();
        let mut idle_legs = 0;
        while idle_legs < MAX_IDLE_LEGS {
            let from = self.position;
            let normal = self.touch(&block);
            if self.heading.dot(normal) >= 0.0
                || tried.iter().any(|old| old.dot(normal) > 1.0 - 1e-14)
            {
                return true;
            }
            let leg = match block.hit.feature {
                Feature::Face(face) if nudge > 0.0 => {
                    self.nudge(&face, nudge).unwrap_or_else(|| self.follow_face(&face))
                }
                Feature::Face(face) => self.follow_face(&face),
                Feature::Corner(corner) => self.follow_corner(&block.solid, &corner),
            };
            let has_moved =
                (self.position - from).abs().max_element() > self.around.tolerance.negligible();
            if has_moved {
                tried.clear();
                self.normals = [block.hit.feature.normal_at(self.position), DVec2::ZERO];
            }
            // A nudge carries a round body on past the end of the face.
            if nudge > 0.0
                && block.solid.separation(&self.around.extent, self.position).distance
                    > self.around.tolerance.slop
            {
                self.normals = [DVec2::ZERO; 2];
            }
            block = match leg {
                Leg::Spent => return false,
                Leg::HeadOn => return true,
                Leg::Met(next) if !(has_moved && self.is_at_end_of(&block)) => {
                    tried.push(self.normals[0]);
                    self.with_way_on(next)
                }
                Leg::Met(_) | Leg::Released => {
                    tried.clear();
                    let Some(next) = self.advance() else { return false };
                    next
                }
            };
            let is_idle = (self.position - from).abs().max_element() < self.around.tolerance.slop;
            idle_legs = if is_idle { idle_legs + 1 } else { 0 };
        }
        self.touch(&block);
        true
    }

    /// A face can end just where another wall begins, as at the mouth of a gap that the body fits
    /// exactly. The two then make no wedge.
    #[inline]
    fn is_at_end_of(&self, block: &Block<'_>) -> bool {
        matches!(&block.hit.feature, Feature::Face(face) if self.along(face).2 <= self.around.tolerance.touching())
    }

    #[inline]
    fn follow_face(&mut self, face: &Face) -> Leg<'a> {
        let (direction, speed, room) = self.along(face);
        let origin = self.lifted(face.normal, face.height(self.position));
        if speed < HEAD_ON {
            self.go_to(origin, 0.0);
            return Leg::HeadOn;
        }
        let (ray, wanted) = (Ray { origin, direction }, self.left * speed);
        let length = wanted.min(room.max(4.0 * self.around.tolerance.negligible()));
        match self.around.cast(&ray, length) {
            Some(block) => {
                if block.hit.distance > self.around.tolerance.negligible() {
                    self.go_to(ray.at(block.hit.distance), block.hit.distance / speed);
                }
                Leg::Met(block)
            }
            None => {
                self.go_to(ray.at(length), length / speed);
                if length == wanted { Leg::Spent } else { Leg::Released }
            }
        }
    }

    /// The direction in which the motion goes along a face, the share of its speed that is left,
    /// and the distance to the face's end.
    #[inline]
    pub fn along(&self, face: &Face) -> (DVec2, f64, f64) {
        let (tangent, at) = (face.normal.perp(), face.along(self.position));
        let speed = self.heading.dot(tangent);
        if speed > 0.0 {
            (tangent, speed, face.to - at)
        } else {
            (-tangent, -speed, at - face.from)
        }
    }

    /// The body's position, put back on a surface that it is `height` above, if there is room.
    ///
    /// Rounding sinks a body a little on every step along a slope. Left to add up, that would reach
    /// the slop, and the next seam would catch it. Along an axis nothing adds up, so the check for
    /// room is saved until the body is well in.
    #[inline]
    pub fn lifted(&mut self, normal: DVec2, height: f64) -> DVec2 {
        let slop = self.around.tolerance.slop;
        let lifted = self.position - normal * height;
        let allowed =
            if is_along_axis(normal) { 0.25 * slop } else { self.around.tolerance.negligible() };
        if height < -allowed && self.around.depth(lifted) <= slop { lifted } else { self.position }
    }
}
