//! The obstacles round a moving body, gathered a window at a time as it goes.

use glam::DVec2;
use smallvec::SmallVec;

use super::{ONE_WAY_COSINE, Tolerance};
use crate::geometry::{EdgeBuffer, Extent, Grown, Hit, Ray, Separation};
use crate::limits::MAX_COORDINATE;
use crate::{Contact, Layers, Material, Neighbour, Obstacle, ObstacleId, Rect, World};

/// How far a window reaches ahead on the map, in tiles. Further wastes work on moves that are
/// blocked at once, and nearer gathers the same tiles again and again.
const WINDOW_TILES: f64 = 1.5;

/// An obstacle that can block the body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solid<'a> {
    pub obstacle: Obstacle<'a>,
    /// Only another body is round.
    pub radius: f32,
}

impl<'a> Solid<'a> {
    #[inline]
    pub fn grown<'b>(&self, extent: &Extent, buffer: &'b mut EdgeBuffer) -> Grown<'b>
    where
        'a: 'b,
    {
        let radius = extent.radius + f64::from(self.radius);
        self.obstacle.grown(&Extent { radius, ..*extent }, buffer)
    }

    #[inline]
    pub fn separation(&self, extent: &Extent, point: DVec2) -> Separation {
        self.grown(extent, &mut EdgeBuffer::new()).separation(point)
    }

    #[inline]
    pub fn facing(&self) -> Option<DVec2> {
        self.obstacle.material().facing().map(|facing| facing.as_dvec2())
    }

    #[inline]
    pub fn is(&self, other: &Solid<'_>) -> bool {
        self.obstacle.is(&other.obstacle)
    }
}

/// A solid that stops a ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block<'a> {
    pub solid: Solid<'a>,
    pub hit: Hit,
}

/// The strip that a body covers along a ray, less the slop at its sides. Most solids miss it, which
/// takes no division and one branch to find out.
struct Lane {
    /// The box round the body's path, from the ray's origin.
    min: DVec2,
    max: DVec2,
    origin: DVec2,
    across: DVec2,
    half_width: f64,
}

impl Lane {
    #[inline(always)]
    fn new(ray: &Ray, length: f64, extent: &Extent, slop: f64) -> Self {
        let (end, reach, across) =
            (ray.direction * length, extent.reach() + slop, ray.direction.perp());
        let half_width = extent.half.dot(across.abs()) + extent.radius - 0.5 * slop;
        let (min, max) = (end.min(DVec2::ZERO) - reach, end.max(DVec2::ZERO) + reach);
        Self { min, max, origin: ray.origin, across, half_width }
    }

    #[inline(always)]
    fn meets(&self, solid: &Solid<'_>) -> bool {
        let (bounds, radius) = (solid.obstacle.bounds(), f64::from(solid.radius));
        let (min, max) = (bounds.min.as_dvec2() - self.origin, bounds.max.as_dvec2() - self.origin);
        let (a, b) = (min * self.across, max * self.across);
        let beside = DVec2::new(a.min(b).element_sum(), -a.max(b).element_sum()) - self.half_width;
        (min - self.max).max(self.min - max).max(beside).max_element() <= radius
    }
}

pub(crate) struct Surroundings<'a> {
    pub world: &'a World,
    pub extent: Extent,
    pub tolerance: Tolerance,
    mask: Layers,
    /// Whether to gather triggers in place of the obstacles that block.
    pub seeks_triggers: bool,
    neighbours: &'a [Neighbour],
    /// Neighbours that overlap the body when it is here do not count.
    trapped_at: Option<DVec2>,
    /// `solids` holds all that the body can touch while its centre is between these.
    window: [DVec2; 2],
    pub solids: SmallVec<[Solid<'a>; 24]>,
}

const NO_WINDOW: [DVec2; 2] = [DVec2::INFINITY, DVec2::NEG_INFINITY];

impl<'a> Surroundings<'a> {
    #[inline]
    pub fn new(
        world: &'a World,
        extent: Extent,
        tolerance: Tolerance,
        mask: Layers,
        neighbours: &'a [Neighbour],
    ) -> Self {
        let (window, solids) = (NO_WINDOW, SmallVec::new());
        Self {
            world,
            extent,
            tolerance,
            mask,
            seeks_triggers: false,
            neighbours,
            trapped_at: None,
            window,
            solids,
        }
    }

    /// Stops counting the neighbours that overlap the body at `position`. Says if there are others.
    pub fn disregard_neighbours_at(&mut self, position: DVec2) -> bool {
        self.trapped_at = Some(position);
        self.window = NO_WINDOW;
        !self.neighbours.is_empty()
    }

    /// The area that the body can touch while its centre is between `min` and `max`.
    #[inline]
    fn area(&self, min: DVec2, max: DVec2) -> Rect {
        let rounding = min.abs().max(max.abs()) * f64::from(f32::EPSILON);
        let margin = self.extent.reach() + rounding + 2.0 * self.tolerance.slop;
        Rect { min: (min - margin).as_vec2(), max: (max + margin).as_vec2() }
    }

    pub fn searched(&self) -> Rect {
        self.area(self.window[0], self.window[1])
    }

    /// Makes sure that `solids` holds all that the body can touch between `min` and `max`.
    #[inline]
    pub fn cover(&mut self, min: DVec2, max: DVec2) {
        if !(min.cmpge(self.window[0]) & max.cmple(self.window[1])).all() {
            self.gather(min, max);
        }
    }

    /// Gathers for the start of a move. A short one gets room to turn any way.
    #[inline]
    pub fn cover_start(&mut self, ray: &Ray, length: f64) {
        let tile = f64::from(self.world.tile_size().min_element());
        if 4.0 * length <= tile.max(self.extent.radius) {
            let room = 1.01 * length;
            self.gather(ray.origin - room, ray.origin + room);
        } else {
            let end = ray.at(length.min(self.stride(ray.direction)));
            let margin = 16.0 * self.tolerance.slop;
            self.gather(ray.origin.min(end) - margin, ray.origin.max(end) + margin);
        }
    }

    fn gather(&mut self, min: DVec2, max: DVec2) {
        let area = self.area(min, max);
        let (world, mask, solids) = (self.world, self.mask, &mut self.solids);
        self.window = [min, max];
        solids.clear();
        let keep = |obstacle: Obstacle<'a>| {
            let material = obstacle.material();
            if material.layers().intersects(mask) && material.is_trigger() == self.seeks_triggers {
                solids.push(Solid { obstacle, radius: 0.0 });
            }
        };
        world.visit_near(area, keep);
        if !self.neighbours.is_empty() {
            self.gather_neighbours(area);
        }
    }

    #[inline(never)]
    fn gather_neighbours(&mut self, area: Rect) {
        for neighbour in self.neighbours.iter().filter(|other| other.body.bounds().touches(area)) {
            let (id, shape) = (ObstacleId::Body(neighbour.index), neighbour.body.shape());
            let inner = Rect::around(neighbour.body.position, shape.inner_half_size());
            let solid = Solid {
                obstacle: Obstacle::rect(id, inner, &Material::SOLID),
                radius: shape.radius(),
            };
            let traps = |at| solid.separation(&self.extent, at).distance < -self.tolerance.slop;
            if !self.trapped_at.is_some_and(traps) {
                self.solids.push(solid);
            }
        }
    }

    /// How far along `direction` one window reaches.
    #[inline]
    fn stride(&self, direction: DVec2) -> f64 {
        let sides = (self.world.tile_size().as_dvec2() * WINDOW_TILES).max(self.extent.reach());
        (sides / direction.abs()).min_element()
    }

    /// The solid that the body overlaps most at `position`, and how deep. One-way solids never hold
    /// a body, so they do not count.
    #[inline]
    pub fn deepest(&mut self, position: DVec2) -> Option<(Solid<'a>, f64)> {
        self.cover(position, position);
        let (mut deepest, mut depth) = (None, 0.0);
        for solid in &self.solids {
            let distance = solid.separation(&self.extent, position).distance;
            if -distance > depth && solid.facing().is_none() {
                (deepest, depth) = (Some(solid), -distance);
            }
        }
        deepest.map(|solid| (*solid, depth))
    }

    #[inline]
    pub fn depth(&mut self, position: DVec2) -> f64 {
        self.deepest(position).map_or(0.0, |(_, depth)| depth)
    }

    /// The first solid that stops the ray within `length`.
    pub fn cast(&mut self, ray: &Ray, length: f64) -> Option<Block<'a>> {
        self.march(ray, length, |around, covered| around.first_block(ray, covered))
    }

    /// Moves the window along the ray until `find` finds something in it. That is also given the
    /// distance up to which the ray has been covered.
    #[inline]
    pub fn march<T>(
        &mut self,
        ray: &Ray,
        length: f64,
        mut find: impl FnMut(&Self, f64) -> Option<T>,
    ) -> Option<T> {
        let has_origin =
            (ray.origin.cmpge(self.window[0]) & ray.origin.cmple(self.window[1])).all();
        let mut covered = if has_origin { self.leaves_window(ray) } else { -1.0 };
        let mut stride = 0.0;
        loop {
            if covered >= 0.0 {
                let found = find(self, length.min(covered));
                if found.is_some() || covered >= length {
                    return found;
                }
            }
            let from = ray.at(covered.max(0.0));
            if from.abs().max_element() > 2.0 * f64::from(MAX_COORDINATE) {
                return None;
            }
            stride = self.next_stride(from, ray.direction, stride);
            // Far along a ray, a stride can be too short to add to the distance.
            covered = length.min(covered.max(0.0) * (1.0 + 1e-12) + stride);
            let to = ray.at(covered);
            let margin = 16.0 * self.tolerance.slop;
            self.gather(from.min(to) - margin, from.max(to) + margin);
        }
    }

    #[inline]
    fn leaves_window(&self, ray: &Ray) -> f64 {
        let room = DVec2::select(
            ray.direction.cmpgt(DVec2::ZERO),
            self.window[1] - ray.origin,
            ray.origin - self.window[0],
        );
        // A ray that runs along the window's edge gives 0 / 0, which `min` passes over.
        let distances = room / ray.direction.abs();
        distances.x.min(distances.y)
    }

    /// Off the map, windows double while they find little, so empty space is crossed at once.
    #[inline]
    fn next_stride(&self, from: DVec2, direction: DVec2, last: f64) -> f64 {
        let least = self.stride(direction);
        let mut stride = if self.solids.len() < 8 { 2.0 * last } else { 0.5 * last };
        while stride > least {
            let to = from + direction * stride;
            if !self.area(from.min(to), from.max(to)).touches(self.world.bounds()) {
                return stride;
            }
            stride *= 0.5;
        }
        least
    }

    #[inline]
    fn first_block(&self, ray: &Ray, length: f64) -> Option<Block<'a>> {
        let tie = self.tolerance.negligible();
        let lane = Lane::new(ray, length, &self.extent, self.tolerance.slop);
        let mut first: Option<Block<'a>> = None;
        let mut buffer = EdgeBuffer::new();
        for solid in &self.solids {
            if !lane.meets(solid) {
                continue;
            }
            let grown = solid.grown(&self.extent, &mut buffer);
            let limit = first.as_ref().map_or(length, |first| first.hit.distance + tie);
            let Some(hit) = grown.hit(ray, limit, self.tolerance.slop) else { continue };
            let is_first = first.as_ref().is_none_or(|first| {
                hit.distance < first.hit.distance - tie
                    || hit.slop_distance < first.hit.slop_distance
            });
            let normal = || hit.feature.normal_at(ray.at(hit.distance));
            if is_first && self.stops(solid, ray.origin, normal) {
                first = Some(Block { solid: *solid, hit });
            }
        }
        first
    }

    /// Whether `solid` stops a body that comes from `origin` and meets it with this normal.
    #[inline]
    pub fn stops(&self, solid: &Solid<'_>, origin: DVec2, normal: impl FnOnce() -> DVec2) -> bool {
        solid.facing().is_none_or(|facing| {
            normal().dot(facing) > ONE_WAY_COSINE
                && solid.separation(&self.extent, origin).distance >= -self.tolerance.touching()
        })
    }

    /// Whether the obstacle keeps this body out from every side.
    pub fn holds(&self, obstacle: &Obstacle<'_>) -> bool {
        obstacle.material().blocks(self.mask) && obstacle.material().facing().is_none()
    }

    /// The contact of a body at `position` with `solid`.
    pub fn contact(&self, solid: &Solid<'_>, position: DVec2, normal: DVec2) -> Contact {
        let point = solid.obstacle.touch_point(&self.extent, position, normal, solid.radius.into());
        Contact::new(solid.obstacle.id(), point, normal.as_vec2())
    }
}
