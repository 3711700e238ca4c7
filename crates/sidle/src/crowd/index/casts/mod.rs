//! Casts among the bodies of an index.
//!
//! A [`volley`] finds the first body on each path, and the [`Shot`] is then cast at that one alone.
//! If that leaves any doubt, the world casts among all that are near, as it does with no index.

mod pairs;
mod path;
mod shot;
mod volley;

use glam::Vec2;
use smallvec::SmallVec;

use super::BodyIndex;
use super::tree::Node;
use crate::{Body, Hit, Neighbour, ObstacleId, World};
use path::{Path, nobody};
use shot::Shot;
use volley::MOST_SHOTS;

/// The bodies that a cast may meet.
type Near = SmallVec<[Neighbour; 16]>;

impl BodyIndex {
    /// The first wall or body that `body` would meet if it moved straight by `motion`: what
    /// [`World::cast_body_among`] gives, without testing every body.
    pub fn cast_body(&self, world: &World, body: Body, motion: impl Into<Vec2>) -> Option<Hit> {
        let mut shots = [Shot::new(self, Path::new(world, body, motion.into()))];
        self.search(world, &mut shots);
        shots[0].hit(self, world)
    }

    /// [`cast_body`](Self::cast_body) for each body and its motion, in order: the same hits, in less
    /// time. They do not meet each other.
    ///
    /// ```
    /// use sidle::{Body, BodyIndex, ObstacleId, Vec2, World};
    ///
    /// let world = World::new(12, 3)?;
    /// let mut index = BodyIndex::new();
    /// index.update(&[Body::circle([5.5, 1.5], 0.4)?]);
    ///
    /// let bullet = Body::circle([4.5, 1.5], 0.1)?;
    /// let hits = index.cast_bodies(&world, [(bullet, Vec2::X), (bullet, -Vec2::X)]);
    /// assert!(hits.map(|hit| Some(hit?.obstacle)).eq([Some(ObstacleId::Body(0)), None]));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn cast_bodies(
        &self,
        world: &World,
        casts: impl IntoIterator<Item = (Body, Vec2)>,
    ) -> impl Iterator<Item = Option<Hit>> {
        let mut casts = casts.into_iter().fuse();
        let mut shots = [Shot::new(self, Path::new(world, nobody(), Vec2::ZERO)); MOST_SHOTS];
        let mut searched = 0..0;
        std::iter::from_fn(move || {
            if searched.is_empty() {
                searched = 0..0;
                for (shot, (body, motion)) in shots.iter_mut().zip(&mut casts) {
                    *shot = Shot::new(self, Path::new(world, body, motion));
                    searched.end += 1;
                }
                self.search(world, &mut shots[searched.clone()]);
            }
            searched.next().map(|number| shots[number].hit(self, world))
        })
    }

    /// Every body that `body` would meet if it moved straight by `motion` and only walls stopped
    /// it, nearest first, and last the wall if there is one: for a shot that pierces.
    pub fn cast_body_through(
        &self,
        world: &World,
        body: Body,
        motion: impl Into<Vec2>,
    ) -> impl Iterator<Item = Hit> {
        let path = Path::new(world, body, motion.into());
        let wall = path.cast_among(world, &[]);
        let limit = path.limit(wall.map_or(path.length, |wall| wall.distance));
        let near = self.near(&path, limit, |_| limit);
        let each = near.iter().filter_map(|&it| path.cast_among(world, &[it]));
        let mut hits: SmallVec<[Hit; 8]> =
            each.filter(|hit| matches!(hit.obstacle, ObstacleId::Body(_))).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits.into_iter().chain(wall)
    }

    /// Casts among the bodies near the path, as far as the first that is sure to stop it.
    #[inline(never)]
    fn cast_among_near(&self, world: &World, path: &Path, furthest: f32) -> Option<Hit> {
        let mut limit = path.limit(furthest);
        let near = self.near(path, limit, |other| {
            limit = path.sure_stop(other).map_or(limit, |at| limit.min(path.limit(at)));
            limit
        });
        path.cast_among(world, &near)
    }

    /// The bodies that the path may meet within `limit`, in index order, and perhaps more.
    /// `shorten` may be told of each, and gives the limit from then on.
    #[inline]
    fn near(&self, path: &Path, mut limit: f32, mut shorten: impl FnMut(&Body) -> f32) -> Near {
        let (mut near, mask) = (Near::new(), path.body.mask());
        let mut offer = |index: usize| {
            let other = Some(self.neighbour(index)).filter(|it| path.may_meet(&it.body))?;
            near.push(other);
            Some(other.body)
        };
        if !self.search_grid(path.bounds_up_to(limit), mask, |index| _ = offer(index)) {
            let distances = |node: &Node| path.distances(node);
            self.tree().search_nearest(mask, limit, distances, |index| {
                limit = offer(index).map_or(limit, |other| shorten(&other));
                limit
            });
        }
        near.sort_unstable_by_key(|it| it.index);
        near
    }

    #[inline(always)]
    fn neighbour(&self, index: usize) -> Neighbour {
        Neighbour::standing(index, self.grid.bodies[index])
    }
}
