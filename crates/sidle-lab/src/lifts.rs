//! Platforms that go to and fro in a scenario.
//!
//! Where they are follows from the time alone, so a run can be taken up at any step.

use std::ops::Range;

use sidle::{Body, Convex, Material, ObstacleId, Rect, ShapeId, Vec2, World};

use crate::Error;

/// A body this near the top of a lift, in tiles, stands on it. An engine's is never flush.
const SLACK: f32 = 0.01;

/// The moving platforms of a [`Stage`](crate::Stage), which are not part of its world.
#[derive(Clone, Debug, Default)]
pub struct Lifts {
    lifts: Vec<Lift>,
    /// Where a body that is crushed starts again.
    respawn: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lift {
    /// Where it starts.
    pub bounds: Rect,
    pub material: Material,
    /// To its far end, and the seconds that it takes to get there.
    pub travel: Vec2,
    pub seconds: f64,
}

/// What the lifts did between two steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ride {
    /// The world with the lifts where they now are.
    pub world: World,
    /// The bodies that were crushed, and have been put back at the start.
    pub crushed: Vec<usize>,
}

impl Lift {
    fn bounds_at(&self, seconds: f64) -> Rect {
        let share = 1.0 - ((seconds / self.seconds).rem_euclid(2.0) - 1.0).abs();
        let offset = self.travel * share as f32;
        Rect::new(self.bounds.min + offset, self.bounds.max + offset)
    }
}

impl Lifts {
    pub(crate) fn new(lifts: impl IntoIterator<Item = Lift>, respawn: Vec2) -> Self {
        Self { lifts: lifts.into_iter().collect(), respawn }
    }

    /// Whether nothing moves.
    pub fn is_empty(&self) -> bool {
        self.lifts.is_empty()
    }

    /// Where each is, this long after the start.
    pub fn at(&self, seconds: f64) -> impl Iterator<Item = (Rect, Material)> {
        self.lifts.iter().map(move |lift| (lift.bounds_at(seconds), lift.material))
    }

    /// Moves them through this time among the bodies, in a copy of the world.
    pub(crate) fn ride(
        &self,
        world: &World,
        bodies: &mut [Body],
        seconds: Range<f64>,
    ) -> Result<Ride, Error> {
        let mut world = world.clone();
        let mut ids = Vec::new();
        for (bounds, material) in self.at(seconds.start) {
            ids.push(world.add_shape(Convex::rect_between(bounds.min, bounds.max)?, material)?);
        }
        let mut crushed = Vec::new();
        for (lift, id) in self.lifts.iter().zip(ids) {
            let skins: Vec<f32> = bodies.iter().map(|body| skin(&world, id, *body)).collect();
            bodies.iter_mut().zip(&skins).for_each(|(body, skin)| body.position.y += skin);
            let offset = lift.bounds_at(seconds.end).min - lift.bounds_at(seconds.start).min;
            crushed.extend(world.move_platform(id, offset, &mut *bodies)?.crushed());
            bodies.iter_mut().zip(&skins).for_each(|(body, skin)| body.position.y -= skin);
        }
        crushed.iter().for_each(|&index| bodies[index].position = self.respawn);
        Ok(Ride { world, crushed })
    }
}

/// How far above the lift a body that stands on it is, and 0 for any other.
fn skin(world: &World, lift: ShapeId, body: Body) -> f32 {
    let lifted = body.with_position(body.position - Vec2::Y * SLACK);
    let hit = world.cast_body(lifted, Vec2::Y * 2.0 * SLACK);
    hit.filter(|hit| hit.obstacle == ObstacleId::Shape(lift) && hit.distance > 0.0)
        .map_or(0.0, |hit| hit.position.y - body.position.y)
}
