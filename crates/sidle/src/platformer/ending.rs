//! How a move ended, as both routes tell it.

use glam::{Mat2, Vec2};

use crate::resolve::Stops;
use crate::{Move, Outcome, Status};

/// Where the body's centre was when it touched a surface, and the normal there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touch {
    pub position: Vec2,
    pub normal: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub position: Vec2,
    /// Where a quick route's step round a corner turned, for a listener.
    pub bend: Option<Vec2>,
    /// Only the general route knows of more than a plain move.
    pub status: Status,
    pub ground: Option<Touch>,
    /// Whether the ground counts as level, though what the body touches is steep.
    pub is_ground_level: bool,
    pub wall: Option<Touch>,
    pub ceiling: Option<Touch>,
    /// Whether it came down on the ground on the way, and whether it walked off it.
    pub has_landed: bool,
    pub has_left_ground: bool,
    /// After a drop on a run downhill: how far the platform falls over a run of 1 to the right.
    pub dive: f32,
}

impl Ending {
    /// With nothing touched.
    #[inline(always)]
    pub const fn at(position: Vec2, status: Status) -> Self {
        Self {
            position,
            bend: None,
            status,
            ground: None,
            is_ground_level: false,
            wall: None,
            ceiling: None,
            has_landed: false,
            has_left_ground: false,
            dive: 0.0,
        }
    }

    #[inline(always)]
    pub fn outcome(&self, request: &Move<'_>, up: Vec2) -> Outcome {
        let [ground, wall, ceiling] = [self.ground, self.wall, self.ceiling]
            .map(|touch| touch.map_or(Vec2::ZERO, |touch| touch.normal));
        let ground = if self.is_ground_level { up } else { ground };
        let is_turned = self.position != request.target();
        let status = match self.status {
            Status::Clear if is_turned => Status::Blocked,
            status => status,
        };
        let (outcome, side) = (Outcome::new(self.position, status), up.perp());
        let stops = Stops {
            fall: self.ground.is_some() | self.has_landed,
            rise: self.ceiling.is_some(),
            left: wall.dot(side) > 0.0,
            right: wall.dot(side) < 0.0,
        };
        if self.dive != 0.0 && stops == Stops::default() {
            // With only its run, the body would come out of the top of the platform again.
            let dive = up * self.dive;
            let turn = Mat2::IDENTITY - Mat2::from_cols(dive * side.x, dive * side.y);
            return outcome.with_transform(turn);
        }
        let other = if self.wall.is_some() { wall } else { ceiling };
        let normals = if self.ground.is_some() { [ground, other] } else { [wall, ceiling] };
        outcome.with_stops(normals, up, stops)
    }
}
