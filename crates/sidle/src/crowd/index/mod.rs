//! Asking about bodies.

mod hilbert;
pub(super) mod tree;

use std::ops::ControlFlow;

use glam::Vec2;
use smallvec::SmallVec;

use crate::crowd::is_placed;
use crate::geometry::{Extent, Ray, RoundBox};
use crate::limits::{MAX_COORDINATE, is_valid_move, is_within_limits};
use crate::pairs::{overlap, separation};
use crate::{Body, Hit, Layers, Neighbour, ObstacleId, Rect, Shape, World};
use tree::{Node, Tree};

/// The indices of the bodies that a query found. So few as most find need no allocation.
type Found = SmallVec<[usize; 32]>;

/// The bodies that a cast may meet.
type Near = SmallVec<[Neighbour; 16]>;

/// A path up to this many times as long as the body that is cast is searched by the box round it.
/// A longer one is followed from its start, so that nothing beyond the first hit is looked at.
const SHORT_PATH: f32 = 16.0;

/// Finds bodies by where they are: for blasts, pickups, targets and bullets.
///
/// It holds a copy of the bodies as they were at the last [`update`](Self::update), and names each
/// by its index in that slice. They need not be in a [`Crowd`](crate::Crowd), or push each other:
/// a query finds any whose [layers](Body::with_layers) are in its mask. Input that is not finite
/// finds nothing.
///
/// ```
/// use sidle::{Body, BodyIndex, Layers, ObstacleId, World};
///
/// let world = World::from_rows(["........#..."])?;
/// let zombies = [Body::circle([5.5, 0.5], 0.4)?, Body::circle([2.5, 0.5], 0.4)?];
/// let mut index = BodyIndex::new();
/// index.update(&zombies);
///
/// let blast = Body::circle([4.0, 0.5], 2.0)?;
/// assert!(index.overlapping(blast).eq([0, 1]));
/// assert_eq!(index.nearest([0.5, 0.5], 10.0, Layers::ALL), Some(1));
///
/// let bullet = Body::circle([0.5, 0.5], 0.1)?;
/// let hit = index.cast_body(&world, bullet, [50.0, 0.0]).unwrap();
/// assert_eq!(hit.obstacle, ObstacleId::Body(1));
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct BodyIndex {
    bodies: Vec<Body>,
    tree: Tree,
}

impl BodyIndex {
    /// An index of no bodies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces its bodies with these, reusing its memory. One whose position is not finite is
    /// never found.
    pub fn update(&mut self, bodies: &[Body]) {
        bodies.clone_into(&mut self.bodies);
        let placed = bodies.iter().enumerate().filter(|(_, body)| is_placed(body));
        self.tree.rebuild(placed.map(|(index, body)| (index, body.position)), |index| {
            (bodies[index].bounds(), bodies[index].layers())
        });
    }

    /// The bodies on the layers of `mask` that overlap the area, in index order. Touching is not
    /// overlapping.
    pub fn in_area(&self, area: Rect, mask: Layers) -> impl Iterator<Item = usize> + use<> {
        let is_sound =
            area.min.is_finite() && area.max.is_finite() && area.min.cmple(area.max).all();
        let overlaps = |body: &Body| {
            let Extent { half, radius } = Extent::of(body.shape());
            let (min, max) = (area.min.as_dvec2() - half, area.max.as_dvec2() + half);
            RoundBox { min, max, radius }.separation(body.position.as_dvec2()).distance < 0.0
        };
        let found = is_sound.then(|| self.find(mask, |node| node.touching(area), overlaps));
        found.unwrap_or_default().into_iter()
    }

    /// The bodies in the mask of `body` that it overlaps, in index order. If it is one of them, and
    /// its layers are in its own mask, it finds itself.
    pub fn overlapping(&self, body: Body) -> impl Iterator<Item = usize> + use<> {
        let area = body.bounds();
        let overlaps = |other: &Body| overlap(body, *other).is_some();
        self.find(body.mask(), |node| node.touching(area), overlaps).into_iter()
    }

    /// The body on the layers of `mask` whose outline is nearest to the point, if one is within
    /// `range`, which may be infinite. All that hold the point are equally near, and of several that
    /// are, it gives the first.
    pub fn nearest(&self, point: impl Into<Vec2>, range: f32, mask: Layers) -> Option<usize> {
        let point = Some(point.into()).filter(|point| is_within_limits(*point))?;
        let limit = |distance: f64| distance as f32 + rounding(point, distance as f32);
        let (mut least, mut nearest) = (f64::from(range), None);
        let distances = |node: &Node| node.distances_from(point);
        self.tree.search_nearest(mask, limit(least), distances, |index| {
            let body = &self.bodies[index];
            let distance =
                separation(Shape::POINT, point, body.shape(), body.position).distance.max(0.0);
            if distance < least || (distance == least && nearest.is_none_or(|it| index < it)) {
                (least, nearest) = (distance, Some(index));
            }
            limit(least)
        });
        nearest
    }

    /// The first wall or body that `body` would meet if it moved straight by `motion`: what
    /// [`World::cast_body_among`] gives, at a cost that depends only on the bodies near the path.
    pub fn cast_body(&self, world: &World, body: Body, motion: impl Into<Vec2>) -> Option<Hit> {
        let path = Path::new(world, body, motion.into())?;
        let mut near = Near::new();
        if path.length <= SHORT_PATH * body.shape().size().max_element() {
            let touches = |node: &Node| node.touching(path.bounds);
            self.tree.search(body.mask(), touches, |index| {
                near.push(self.neighbour(index));
                ControlFlow::Continue(())
            });
        } else {
            self.up_to_first_hit(&path, &mut near);
        }
        near.sort_unstable_by_key(|it| it.index);
        world.cast_near(body, path.motion, &near)
    }

    /// Every body that `body` would meet if it moved straight by `motion` and only walls stopped
    /// it, nearest first, and last the wall if there is one: for a shot that pierces.
    pub fn cast_body_through(
        &self,
        world: &World,
        body: Body,
        motion: impl Into<Vec2>,
    ) -> impl Iterator<Item = Hit> {
        let mut hits = SmallVec::<[Hit; 8]>::new();
        if let Some(path) = Path::new(world, body, motion.into()) {
            let wall = world.cast_body(body, path.motion);
            let limit = path.limit(wall.map_or(path.length, |wall| wall.distance));
            let is_on_path = |node: &Node| path.distances(node).cmple([limit; 4].into()).bitmask();
            let near = self.find(body.mask(), is_on_path, |other| path.may_meet(other));
            let near = near.iter().map(|&index| self.neighbour(index));
            let each = (near.filter(|it| it.body.bounds().touches(path.bounds)))
                .filter_map(|it| world.cast_near(body, path.motion, &[it]));
            hits.extend(each.filter(|hit| matches!(hit.obstacle, ObstacleId::Body(_))));
            hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            hits.extend(wall);
        }
        hits.into_iter()
    }

    #[inline]
    fn find(
        &self,
        mask: Layers,
        test: impl Fn(&Node) -> u32,
        accept: impl Fn(&Body) -> bool,
    ) -> Found {
        let mut found = Found::new();
        self.tree.search(mask, test, |index| {
            if accept(&self.bodies[index]) {
                found.push(index);
            }
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        found
    }

    /// Gathers the bodies near the path, as far as the first that is sure to stop it.
    fn up_to_first_hit(&self, path: &Path, near: &mut Near) {
        let mut limit = path.limit(path.length);
        let distances = |node: &Node| path.distances(node);
        self.tree.search_nearest(path.body.mask(), limit, distances, |index| {
            let other = &self.bodies[index];
            if other.bounds().touches(path.bounds) && path.may_meet(other) {
                near.push(self.neighbour(index));
                let sure = path.entry(other, path.margin).filter(|at| *at > 0.0);
                limit = sure.map_or(limit, |at| limit.min(path.limit(at as f32)));
            }
            limit
        });
    }

    #[inline]
    fn neighbour(&self, index: usize) -> Neighbour {
        Neighbour::standing(index, self.bodies[index])
    }
}

impl std::fmt::Debug for BodyIndex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BodyIndex").field("bodies", &self.bodies.len()).finish_non_exhaustive()
    }
}

/// A cast, for picking the few bodies that the world's own cast then decides among.
struct Path {
    body: Body,
    motion: Vec2,
    ray: Ray,
    length: f32,
    bounds: Rect,
    /// Covers the world's slop, and the thickness that it gives to a body with none.
    margin: f32,
}

impl Path {
    #[inline]
    fn new(world: &World, body: Body, motion: Vec2) -> Option<Self> {
        is_valid_move(body.position, motion).then(|| {
            let (ray, length) = Ray::along(body.position.as_dvec2(), motion.as_dvec2());
            let bounds = body.bounds().union(body.shape().bounds_at(body.position + motion));
            let margin = 4.0 * world.tolerance_at(ray.origin).touching() as f32;
            // No two bodies are further apart than this.
            let length = (length as f32).min(8.0 * MAX_COORDINATE);
            Self { body, motion, ray, length, bounds, margin }
        })
    }

    #[inline]
    fn limit(&self, distance: f32) -> f32 {
        distance + self.margin + rounding(self.body.position, distance)
    }

    #[inline]
    fn distances(&self, node: &Node) -> glam::Vec4 {
        let start = self.body.bounds().grown([self.margin; 2]);
        node.distances_along(start, self.ray.direction.as_vec2())
    }

    #[inline]
    fn may_meet(&self, other: &Body) -> bool {
        let is_on_path = |at: f64| at as f32 <= self.limit(self.length);
        self.length == 0.0 || self.entry(other, -self.margin).is_some_and(is_on_path)
    }

    /// How far along it comes to be `depth` deep in the other.
    #[inline]
    fn entry(&self, other: &Body, depth: f32) -> Option<f64> {
        let (own, its) = (Extent::of(self.body.shape()), Extent::of(other.shape()));
        let (centre, half) = (other.position.as_dvec2(), own.half + its.half);
        let sum =
            RoundBox { min: centre - half, max: centre + half, radius: own.radius + its.radius };
        sum.entry(&self.ray, depth.into()).map(|(distance, _)| distance)
    }
}

/// More than `f32` can be out by, for a box at this distance from the point.
#[inline]
fn rounding(point: Vec2, distance: f32) -> f32 {
    8.0 * f32::EPSILON * (point.abs().max_element() + distance)
}
