//! Asking about the world without moving anything.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::{Candidate, Caster, Collider, Filter};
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
    /// Whether it is a trigger, which only the casts that list everything meet.
    pub is_trigger: bool,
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
        let mut ray = RayCast::new(self, from.into(), motion.into(), mask)?;
        ray.caster.first_hit(ray.start, ray.motion).map(|hit| ray.at_tip(hit))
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
        let swept = body.swept_bounds(motion);
        let near: SmallVec<[Neighbour; 16]> = (others.iter().enumerate())
            .filter(|(_, other)| {
                other.bounds().touches(swept) && other.layers().intersects(body.mask())
            })
            .map(|(index, &body)| Neighbour::standing(index, body))
            .collect();
        self.cast_near(body, motion, &near)
    }

    /// [`cast_body_among`](Self::cast_body_among) for a valid move, once the others are picked.
    #[inline]
    pub(crate) fn cast_near(&self, body: Body, motion: Vec2, near: &[Neighbour]) -> Option<Hit> {
        if let Some(patch) = self.grid.occupancy.patch_along(&body, motion) {
            if near.is_empty() && patch.is_empty() {
                return None;
            }
            if patch.shapes == 0
                && let Ok(hit) = self.cast_directly(
                    &body,
                    Ray::along(body.position.into(), motion.into()),
                    Some(patch),
                    near,
                )
            {
                return hit;
            }
        }
        Caster::for_body(self, &body, near, &[]).first_hit(body.position.into(), motion.into())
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

/// A ray, as a disc far too small to show in an `f32` but wide enough to catch on a corner.
pub(super) struct RayCast<'a> {
    pub caster: Caster<'a>,
    pub start: DVec2,
    pub motion: DVec2,
    from: DVec2,
}

impl<'a> RayCast<'a> {
    #[inline(always)]
    pub fn new(world: &'a World, from: Vec2, motion: Vec2, mask: Layers) -> Option<Self> {
        if !is_valid_move(from, motion) {
            return None;
        }
        let (from, motion) = (from.as_dvec2(), motion.as_dvec2());
        let radius = 1e-5 * world.tolerance_at(from).slop;
        let (extent, tolerance) =
            (Extent { radius, ..Extent::POINT }, Tolerance { slop: 0.5 * radius });
        let caster = Caster::new(world, extent, tolerance, Filter::of_mask(mask), &[]);
        // A ray that starts on a surface is inside that disc's reach, but not inside the obstacle.
        let lead = motion.normalize_or_zero() * (64.0 * radius);
        Some(Self { caster, start: from + lead, motion: motion - lead, from })
    }

    /// The disc's hit as the ray's.
    pub fn at_tip(&self, hit: Hit) -> Hit {
        Hit {
            position: hit.point,
            distance: hit.point.as_dvec2().distance(self.from) as f32,
            ..hit
        }
    }
}

impl Caster<'_> {
    /// The first thing that a straight move meets.
    fn first_hit(&mut self, start: DVec2, motion: DVec2) -> Option<Hit> {
        let (ray, length) = Ray::along(start, motion);
        self.start(start, motion, length);
        if self.may_overlap(start)
            && let Some((collider, depth)) = self.overlap(start, start)
            && depth > self.tolerance.touching()
        {
            return Some(self.hit_inside(&collider, start));
        }
        let impact = self.cast(&ray, length).filter(|impact| impact.is_within(length))?;
        let arrival = Ray { origin: ray.at(impact.distance), ..ray };
        let impact = self.exposed(impact, arrival, DVec2::ZERO);
        let Candidate { collider, line, .. } = &self[impact];
        Some(self.hit(collider, &ray, impact.distance, line.normal))
    }

    #[inline(always)]
    pub(super) fn hit(
        &self,
        collider: &Collider<'_>,
        ray: &Ray,
        distance: f64,
        normal: DVec2,
    ) -> Hit {
        let Contact { obstacle, point, normal, .. } =
            self.contact(collider, ray.at(distance), normal);
        let (position, distance) = (ray.at(distance).as_vec2(), distance as f32);
        let is_trigger = collider.obstacle.material().is_trigger();
        Hit { obstacle, point, normal, position, distance, is_trigger }
    }

    /// For a cast that starts in the collider.
    #[inline(always)]
    pub(super) fn hit_inside(&self, collider: &Collider<'_>, start: DVec2) -> Hit {
        let normal = collider.separation(&self.extent, start).normal;
        let hit = self.hit(collider, &Ray { origin: start, direction: normal }, 0.0, normal);
        Hit { point: collider.obstacle.nearest_point(start.as_vec2()), ..hit }
    }
}
