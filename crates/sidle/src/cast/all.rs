//! Casts that are stopped by nothing, and list what they pass through.

use glam::{DVec2, Vec2};

use super::queries::RayCast;
use super::triggers::Seen;
use super::{Caster, Collider, Hit, Sought};
use crate::geometry::Ray;
use crate::limits::is_valid_move;
use crate::{Body, Layers, Obstacle, World};

/// Casts that go all the way. They list triggers too, each tile by itself, and a one-way obstacle
/// only if they meet its front.
impl World {
    /// All that [`cast_ray`](Self::cast_ray) would meet if nothing stopped it, nearest first.
    pub fn cast_ray_all(
        &self,
        from: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        mask: Layers,
    ) -> Vec<Hit> {
        let Some(mut ray) = RayCast::new(self, from.into(), motion.into(), mask) else {
            return Vec::new();
        };
        let mut hits = ray.caster.all_hits(ray.start, ray.motion);
        hits.iter_mut().for_each(|hit| *hit = ray.at_tip(*hit));
        hits
    }

    /// All that [`cast_body`](Self::cast_body) would meet if nothing stopped it, nearest first.
    ///
    /// ```
    /// use sidle::{Body, Material, World};
    ///
    /// let mut world = World::from_rows(["..#...#."])?;
    /// world.set_tile([4, 0], Material::TRIGGER)?;
    /// let hits = world.cast_body_all(Body::circle([0.5, 0.5], 0.25)?, [7.0, 0.0]);
    /// let found: Vec<_> = hits.iter().map(|hit| (hit.distance, hit.is_trigger)).collect();
    /// assert_eq!(found, [(1.25, false), (3.25, true), (5.25, false)]);
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn cast_body_all(&self, body: Body, motion: impl Into<Vec2>) -> Vec<Hit> {
        let motion = motion.into();
        if !is_valid_move(body.position, motion) {
            return Vec::new();
        }
        Caster::for_body(self, &body, &[], &[]).all_hits(body.position.into(), motion.into())
    }
}

impl<'a> Caster<'a> {
    fn all_hits(&mut self, start: DVec2, motion: DVec2) -> Vec<Hit> {
        let (ray, length) = Ray::along(start, motion);
        let (mut hits, mut seen) = (Vec::new(), Seen::default());
        self.sought = Sought::Everything;
        self.march(&ray, length, |caster, covered| {
            for index in 0..caster.candidates.len() {
                let collider = caster.candidates[index].collider;
                let apart = collider.separation(&caster.extent, start);
                let is_inside = apart.distance < -caster.tolerance.touching();
                let hit = if is_inside && collider.facing().is_none() {
                    Some(caster.hit_inside(&collider, start))
                } else {
                    let time = caster.time_of_impact(index, ray, covered);
                    time.filter(|time| time.touch < length).map(|time| {
                        let normal = caster.candidates[index].line.normal;
                        caster.hit(&collider, &ray, time.touch, normal)
                    })
                };
                hits.extend(hit.filter(|hit| seen.insert(hit.obstacle)));
            }
            None::<()>
        });
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }

    /// Visits once each trigger that the body may touch on its way along the ray.
    pub fn each_trigger_near(
        &mut self,
        ray: &Ray,
        length: f64,
        mut visit: impl FnMut(&Obstacle<'a>),
    ) {
        let mut seen = Seen::default();
        self.sought = Sought::Triggers;
        self.march(ray, length, |caster, _| {
            let near = caster.candidates.iter().map(|candidate| &candidate.collider);
            for Collider { obstacle, .. } in near.filter(|it| seen.insert(it.obstacle.id())) {
                visit(obstacle);
            }
            None::<()>
        });
    }
}
