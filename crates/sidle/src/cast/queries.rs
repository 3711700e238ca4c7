//! Asking about the world without moving anything.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::{Candidate, Caster, Filter};
use crate::geometry::{Extent, Ray, Tolerance};
use crate::limits::is_valid_move;
use crate::{Body, Contact, Layers, Neighbour, Obstacle, ObstacleId, Rect, World};

/// The first thing that a ray or a body meets along a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub obstacle: ObstacleId,
    /// Where the two touch.
    pub point: Vec2,
    /// The unit normal there, pointing out of the obstacle.
    pub normal: Vec2,
    /// Where the body's centre, or the ray's tip, is then.
    pub position: Vec2,
    /// How far that is from the start: 0 for a cast that starts inside something.
    pub distance: f32,
}

/// Queries. Casts are stopped by what would stop a body, so they pass through triggers and through
/// one-way obstacles from behind. Input that is not finite finds nothing.
impl World {
    /// The first obstacle on the layers of `mask` along the line from `from` to `from + motion`.
    ///
    /// A ray does not slip between obstacles that touch, even if only at a corner.
    ///
    /// ```
    /// use sidle::{Layers, ObstacleId, World};
    ///
    /// let world = World::from_rows(["....#..."])?;
    /// let hit = world.cast_ray([0.5, 0.5], [7.0, 0.0], Layers::ALL).unwrap();
    /// assert_eq!(hit.obstacle, ObstacleId::Tile([4, 0].into()));
    /// assert_eq!((hit.point.x, hit.normal.x, hit.distance), (4.0, -1.0, 3.5));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        mask: Layers,
    ) -> Option<Hit> {
        let (from, motion) = (from.into(), motion.into());
        if !is_valid_move(from, motion) {
            return None;
        }
        let (start, motion) = (from.as_dvec2(), motion.as_dvec2());
        // The ray is a disc far too small to show in an `f32`, but wide enough to catch on a corner.
        let radius = 1e-5 * self.tolerance_at(start).slop;
        let extent = Extent { radius, ..Extent::POINT };
        let mut caster =
            Caster::new(self, extent, Tolerance { slop: 0.5 * radius }, Filter::of_mask(mask), &[]);
        // A ray that starts on a surface is inside that disc's reach, but not inside the obstacle.
        let lead = motion.normalize_or_zero() * (64.0 * radius);
        let (contact, _) = first_contact(&mut caster, start + lead, motion - lead)?;
        let (point, normal) = (contact.point, contact.normal);
        let distance = point.as_dvec2().distance(start) as f32;
        Some(Hit { obstacle: contact.obstacle, point, normal, position: point, distance })
    }

    /// The first obstacle that `body` would meet if it moved straight by `motion`. What it only
    /// touches or slides along is not met.
    pub fn cast_body(&self, body: Body, motion: impl Into<Vec2>) -> Option<Hit> {
        self.cast_body_among(body, motion, &[])
    }

    /// [`cast_body`](Self::cast_body), also meeting those of `others` that are in the body's mask: the
    /// call for bullets. One that is hit is named by its index, as [`ObstacleId::Body`].
    ///
    /// Each of `others` costs a box test. Keep the shooter out with a mask, or with a shorter slice.
    ///
    /// ```
    /// use sidle::{Body, ObstacleId, World};
    ///
    /// let world = World::from_rows(["........#..."])?;
    /// let zombies = [Body::circle([10.5, 0.5], 0.4)?, Body::circle([5.5, 0.5], 0.4)?];
    /// let bullet = Body::circle([0.5, 0.5], 0.1)?;
    /// let hit = world.cast_body_among(bullet, [50.0, 0.0], &zombies).unwrap();
    /// assert_eq!((hit.obstacle, hit.distance), (ObstacleId::Body(1), 4.5));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn cast_body_among(
        &self,
        body: Body,
        motion: impl Into<Vec2>,
        others: &[Body],
    ) -> Option<Hit> {
        let motion = Some(motion.into()).filter(|motion| is_valid_move(body.position, *motion))?;
        let swept = body.bounds().union(body.shape().bounds_at(body.position + motion));
        let near: SmallVec<[Neighbour; 16]> = (others.iter().enumerate())
            .filter(|(_, other)| {
                other.bounds().touches(swept) && other.layers().intersects(body.mask())
            })
            .map(|(index, &body)| Neighbour { index, body, target: body.position })
            .collect();
        let (start, motion) = (body.position.as_dvec2(), motion.as_dvec2());
        let mut caster = Caster::for_body(self, &body, &near, &[]);
        let (contact, distance) = first_contact(&mut caster, start, motion)?;
        Some(Hit {
            obstacle: contact.obstacle,
            point: contact.point,
            normal: contact.normal,
            position: (start + motion.normalize_or_zero() * distance).as_vec2(),
            distance: distance as f32,
        })
    }

    /// Everything on the layers of `mask` that holds the point or has it on its edge, triggers too.
    pub fn obstacles_at(
        &self,
        point: impl Into<Vec2>,
        mask: Layers,
    ) -> impl Iterator<Item = Obstacle<'_>> {
        let point = point.into();
        self.obstacles_near(Rect { min: point, max: point }).filter(move |obstacle| {
            obstacle.material().layers().intersects(mask) && obstacle.contains(point)
        })
    }

    /// Everything in the body's mask that it overlaps, triggers too. Touching is not overlapping,
    /// so a body that [`Sweep`](crate::Sweep) left against a wall does not overlap it.
    pub fn overlapping(&self, body: Body) -> impl Iterator<Item = Obstacle<'_>> {
        let (position, extent) = (body.position.as_dvec2(), Extent::of(body.shape()));
        let touching = self.tolerance_at(position).touching();
        self.obstacles_near(body.bounds()).filter(move |obstacle| {
            obstacle.material().layers().intersects(body.mask())
                && obstacle.separation(&extent, position).distance < -touching
        })
    }
}

/// The first thing that a straight move meets, and how far along that is.
fn first_contact(caster: &mut Caster<'_>, start: DVec2, motion: DVec2) -> Option<(Contact, f64)> {
    let (ray, length) = Ray::along(start, motion);
    caster.start(start, motion, length);
    if caster.may_overlap(start)
        && let Some((collider, depth)) = caster.overlap(start, start)
        && depth > caster.tolerance.touching()
    {
        let normal = collider.separation(&caster.extent, start).normal;
        let point = collider.obstacle.nearest_point(start.as_vec2());
        return Some((Contact { point, ..caster.contact(&collider, start, normal) }, 0.0));
    }
    let impact = caster.cast(&ray, length).filter(|impact| impact.is_within(length))?;
    let arrival = Ray { origin: ray.at(impact.distance), ..ray };
    let impact = caster.exposed(impact, arrival, DVec2::ZERO);
    let Candidate { collider, line, .. } = &caster[impact];
    Some((caster.contact(collider, arrival.origin, line.normal), impact.distance))
}
