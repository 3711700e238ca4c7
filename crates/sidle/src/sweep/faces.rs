//! What a box does at the sharp end of a face: choosing a side, turning into a gap, being nudged.

use glam::DVec2;

use super::slide::Leg;
use super::surroundings::Block;
use super::travel::Travel;
use crate::geometry::{EdgeBuffer, Face, Feature, Hit, Ray};

/// How far, in slops, to look ahead to learn whether a way is open.
const LOOK_AHEAD: f64 = 8.0;

/// A gap of exactly the body's width counts this many times its speed, so the body turns into it
/// when pressed at it by more than 27 degrees. A circle starts to fall in at about the same angle.
const GAP_PULL: f64 = 2.0;

/// The nudge acts on a motion within 25 degrees of head-on.
const NUDGE_COSINE: f64 = 0.9;

impl<'a> Travel<'a, '_, '_> {
    /// The block that really stands in the way.
    ///
    /// A box that meets a corner exactly has met two faces. One of them may be buried in a wall,
    /// as at a seam, and one may lead into a gap that the box just fits.
    #[inline]
    pub fn exposed(&mut self, block: Block<'a>) -> Block<'a> {
        let Feature::Face(face) = block.hit.feature else { return block };
        if self.around.extent.radius > 0.0 || block.solid.radius > 0.0 {
            return block;
        }
        let (at, near) = (face.along(self.position), self.around.tolerance.touching());
        if at - face.from > near && face.to - at > near {
            return block;
        }
        self.better_face(block, face)
    }

    /// The block that a slide has run into, by its other face if that is the one with a way on.
    #[inline]
    pub fn with_way_on(&mut self, block: Block<'a>) -> Block<'a> {
        let other = self.exposed(block);
        match (block.hit.feature, other.hit.feature) {
            (Feature::Face(met), Feature::Face(face))
                if met.normal != face.normal
                    && other.solid.is(&block.solid)
                    && self.appeal(&face).is_ok() =>
            {
                other
            }
            _ => block,
        }
    }

    #[cold]
    fn better_face(&mut self, block: Block<'a>, face: Face) -> Block<'a> {
        let mut buffer = EdgeBuffer::new();
        let grown = block.solid.grown(&self.around.extent, &mut buffer);
        let (sides, at) = (grown.sides(), face.along(self.position));
        let side = (0..sides).find(|&side| grown.face(side).normal == face.normal).unwrap_or(0);
        let turn = if at - face.from < face.to - at { sides - 1 } else { 1 };
        let other = grown.face((side + turn) % sides);
        if self.heading.dot(other.normal) >= 0.0 || block.solid.facing().is_some() {
            return block;
        }
        let on = |face| Block { hit: Hit { feature: Feature::Face(face), ..block.hit }, ..block };
        // Only a face that the motion follows away from the corner is a way on.
        let leads_on = |face: &Face| self.along(face).2 > self.around.tolerance.touching();
        match (leads_on(&face), leads_on(&other)) {
            (true, true) => {}
            (false, true) => return on(other),
            (_, false) => return block,
        }
        match (self.appeal(&face), self.appeal(&other)) {
            (Ok(first), Ok(second)) if second > first => on(other),
            (Ok(_), _) => block,
            (Err(_), Ok(_)) => on(other),
            (Err(first), Err(second)) => {
                let opposes = |block: &Block<'_>| {
                    -self.heading.dot(block.hit.feature.normal_at(self.position))
                };
                if opposes(&second) > opposes(&first) { second } else { first }
            }
        }
    }

    /// How much the motion wants to go along `face`, or what blocks that way.
    #[expect(clippy::result_large_err, reason = "a box would allocate during a move")]
    fn appeal(&mut self, face: &Face) -> Result<f64, Block<'a>> {
        let (direction, speed, _) = self.along(face);
        let (here, look) = (self.position, LOOK_AHEAD * self.around.tolerance.slop);
        let mut cast = |origin, direction| self.around.cast(&Ray { origin, direction }, look);
        if let Some(block) = cast(here, direction) {
            return Err(block);
        }
        let came_along = self.normals[0] == face.normal;
        if came_along || cast(here + direction * look, face.normal).is_none() {
            return Ok(speed);
        }
        // Where two exact gaps meet, a side turning beats the corridor that the body came along.
        let is_turning = cast(here, -direction).is_some();
        Ok(speed * GAP_PULL * if is_turning { GAP_PULL } else { 1.0 })
    }

    /// Moves sideways towards an opening within `limit`, if the body walks nearly head-on at `face`.
    pub fn nudge(&mut self, face: &Face, limit: f64) -> Option<Leg<'a>> {
        if -self.heading.dot(face.normal) < NUDGE_COSINE {
            return None;
        }
        let (tangent, at, radius) =
            (face.normal.perp(), face.along(self.position), self.around.extent.radius);
        let mut ways = [(face.to - at + radius, tangent), (at - face.from + radius, -tangent)];
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (distance, direction) = ways.into_iter().find(|&(distance, direction)| {
            distance > 0.0 && distance <= limit && self.opens(face, direction, distance)
        })?;
        let step = distance.min(self.left);
        self.go_to(self.position + direction * step, step);
        Some(if step < distance { Leg::Spent } else { Leg::Released })
    }

    /// Whether the body can go `distance` along the face and then on past it.
    fn opens(&mut self, face: &Face, direction: DVec2, distance: f64) -> bool {
        let sideways = Ray { origin: self.position, direction };
        let onwards = Ray { origin: sideways.at(distance), direction: -face.normal };
        let slop = self.around.tolerance.slop;
        // In a doorway that it just fits, the body ends in touch with the far post.
        let way =
            self.around.cast(&sideways, distance).map_or(distance, |block| block.hit.distance);
        way >= distance - 0.5 * slop
            && self.around.cast(&onwards, self.around.extent.radius + LOOK_AHEAD * slop).is_none()
    }
}
