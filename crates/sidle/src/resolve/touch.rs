//! Working back from a normal to the obstacle, for the routes that keep only the normal.

use std::cmp::Ordering;

use glam::Vec2;

use crate::cast::{Filter, one_way};
use crate::geometry::Extent;
use crate::{Contact, Move, Obstacle};

/// A normal at the very limit of what a one-way obstacle blocks may be rounded to either side of it.
const LEAST_LEAN: f64 = one_way::LEAN.x - 1e-4;

impl<'a> Move<'a> {
    /// What the body touches at `position` with this normal: the obstacle just behind that surface,
    /// and of several, the one nearest to the body's middle.
    pub(crate) fn obstacle_touched(
        &self,
        position: Vec2,
        normal: Vec2,
        up: Vec2,
    ) -> Option<Obstacle<'a>> {
        let (shape, extent) = (self.shape(), Extent::of(self.shape()));
        let [at, normal] = [position, normal].map(|it| it.as_dvec2());
        let touching = 2.0 * self.world.tolerance_at(at).touching();
        let behind = at - normal * (0.25 * extent.reach().min_element()).max(2.0 * touching);
        let filter = Filter { drop: self.is_dropping().then_some(up), ..self.filter() };
        let area = shape.bounds_at(position).grown([2.0 * touching as f32; 2]);
        let walls =
            self.world.obstacles_near(area).filter(|wall| filter.blocks(wall)).filter(|wall| {
                let (gap, facing) =
                    (wall.separation(&extent, at).distance, wall.material().facing());
                let is_faced =
                    |facing: Vec2| gap >= -touching && facing.as_dvec2().dot(normal) > LEAST_LEAN;
                gap <= 2.0 * touching && facing.is_none_or(is_faced)
            });
        let rank = |wall: Obstacle<'a>| {
            let depth = wall.separation(&extent, behind).distance;
            ((depth, wall.nearest_point(position).distance_squared(position)), wall)
        };
        let nearest =
            walls.map(rank).min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        nearest.map(|(_, wall)| wall)
    }

    /// The contact with [that](Self::obstacle_touched).
    pub(crate) fn contact_at(&self, position: Vec2, normal: Vec2, up: Vec2) -> Option<Contact> {
        let wall = self.obstacle_touched(position, normal, up)?;
        let point =
            wall.touch_point(&Extent::of(self.shape()), position.into(), normal.into(), 0.0);
        Some(Contact::new(wall.id(), point, normal))
    }
}
