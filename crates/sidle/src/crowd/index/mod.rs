//! Asking about bodies.
//!
//! Small areas and most casts are answered from a [`Grid`], which is built on each update. All else
//! goes to a [`Tree`], which takes several times as long to build, and so waits until it is needed.

mod casts;
mod grid;
mod hilbert;
mod lanes;
mod lazy_tree;
mod table;
pub(super) mod tree;

use glam::Vec2;
use smallvec::SmallVec;

use crate::geometry::{Extent, RoundBox};
use crate::limits::is_within_limits;
use crate::pairs::{overlap, separation};
use crate::{Body, Layers, Rect, Shape};
use grid::Grid;
use lazy_tree::LazyTree;
use tree::{Node, Tree};

/// The indices of the bodies that a query found. So few as most find need no allocation.
type Found = SmallVec<[usize; 32]>;

/// Finds bodies by where they are: for blasts, pickups, targets and bullets.
///
/// It holds a copy of the bodies as they were at the last [`update`](Self::update), and names each
/// by its index in that slice. They need not be in a [`Crowd`](crate::Crowd), or push each other:
/// a query finds any whose [layers](Body::with_layers) are in its mask. Input that is not finite
/// finds nothing.
///
/// A query costs in proportion to the bodies near it. But after each update, the first call of
/// [`nearest`](Self::nearest), or the first for a very large area or long path, builds a tree of
/// all the bodies, at a few times the cost of the update.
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
    grid: Grid,
    /// Those that are too large for the grid's cells.
    large: Tree,
    all: LazyTree,
}

impl BodyIndex {
    /// An index of no bodies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces its bodies with these, reusing its memory. One whose position is not finite is
    /// never found.
    pub fn update(&mut self, bodies: &[Body]) {
        self.grid.rebuild(bodies);
        self.large.file_bodies(bodies, self.grid.large());
        self.all.forget();
    }

    /// The bodies on the layers of `mask` that overlap the area, in index order. Touching is not
    /// overlapping.
    pub fn in_area(&self, area: Rect, mask: Layers) -> impl Iterator<Item = usize> + use<> {
        let is_sound =
            area.min.is_finite() && area.max.is_finite() && area.min.cmple(area.max).all();
        let overlaps = |other: &Body| {
            let Extent { half, radius } = Extent::of(other.shape());
            let (min, max) = (area.min.as_dvec2() - half, area.max.as_dvec2() + half);
            RoundBox { min, max, radius }.separation(other.position.as_dvec2()).distance < 0.0
        };
        let found = if is_sound { self.find(area, mask, overlaps) } else { Found::new() };
        found.into_iter()
    }

    /// The bodies in the mask of `body` that it overlaps, in index order. If it is one of them, and
    /// its layers are in its own mask, it finds itself.
    pub fn overlapping(&self, body: Body) -> impl Iterator<Item = usize> + use<> {
        let overlaps = |other: &Body| overlap(body, *other).is_some();
        self.find(body.bounds(), body.mask(), overlaps).into_iter()
    }

    /// The body on the layers of `mask` whose outline is nearest to the point, if one is within
    /// `range`, which may be infinite. All that hold the point are equally near, and of several that
    /// are, it gives the first.
    pub fn nearest(&self, point: impl Into<Vec2>, range: f32, mask: Layers) -> Option<usize> {
        let point = Some(point.into()).filter(|point| is_within_limits(*point))?;
        let limit = |distance: f64| distance as f32 + rounding(point, distance as f32);
        let (mut least, mut nearest) = (f64::from(range), None);
        let distances = |node: &Node| node.distances_from(point);
        self.tree().search_nearest(mask, limit(least), distances, |index| {
            let body = &self.grid.bodies[index];
            let distance =
                separation(Shape::POINT, point, body.shape(), body.position).distance.max(0.0);
            if distance < least || (distance == least && nearest.is_none_or(|it| index < it)) {
                (least, nearest) = (distance, Some(index));
            }
            limit(least)
        });
        nearest
    }

    #[inline]
    fn find(&self, area: Rect, mask: Layers, accept: impl Fn(&Body) -> bool) -> Found {
        let mut found = Found::new();
        let mut offer = |index: usize| {
            if accept(&self.grid.bodies[index]) {
                found.push(index);
            }
        };
        if !self.search_grid(area, mask, &mut offer) {
            self.tree().search_area(mask, area, offer);
        }
        found.sort_unstable();
        found
    }

    /// Visits the bodies on the layers of `mask` whose bounds touch the area, if the grid takes it.
    #[inline]
    fn search_grid(&self, area: Rect, mask: Layers, mut visit: impl FnMut(usize)) -> bool {
        let Some(block) = self.grid.block(area) else { return false };
        let is_found = |&index: &usize| {
            let body = &self.grid.bodies[index];
            body.layers().intersects(mask) & body.bounds().touches(area)
        };
        self.grid.each_run(block, |run| {
            let indices = self.grid.slots[run].iter().map(|&index| index as usize);
            indices.filter(is_found).for_each(&mut visit);
        });
        self.large.search_area(mask, area, visit);
        true
    }

    fn tree(&self) -> &Tree {
        self.all.get(|tree| tree.file_bodies(&self.grid.bodies, 0..self.grid.bodies.len()))
    }
}

impl std::fmt::Debug for BodyIndex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BodyIndex").field("bodies", &self.grid.bodies.len()).finish_non_exhaustive()
    }
}

/// More than `f32` can be out by, for a box at this distance from the point.
#[inline]
fn rounding(point: Vec2, distance: f32) -> f32 {
    8.0 * f32::EPSILON * (point.abs().max_element() + distance)
}
