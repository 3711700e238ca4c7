//! The time of impact of a body with the colliders near it.
//!
//! Each collider keeps a line that has its whole Minkowski sum behind it. A path that stays in front
//! of that line cannot meet it, which settles most colliders with two dot products.

use std::ops::Index;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::window::{Sought, Window};
use super::{Collider, Filter, one_way};
use crate::geometry::{
    Corner, EdgeBuffer, Extent, Face, Feature, PARALLEL, Ray, TimeOfImpact, Tolerance,
};
use crate::{Body, Contact, Neighbour, Obstacle, ObstacleId, ShapeId, World};

/// With more candidates than this, a cast first tries those that the body touches.
pub(super) const MANY_CANDIDATES: usize = 8;

/// A collider in the window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<'a> {
    pub collider: Collider<'a>,
    /// Has its whole sum behind it. After an impact it is the face that was met, or the tangent to
    /// `corner`.
    pub line: Face,
    pub corner: Option<Corner>,
}

impl<'a> Candidate<'a> {
    /// One whose feature the body has met at `position`.
    #[inline(always)]
    pub(super) fn met(collider: Collider<'a>, feature: Feature, position: DVec2) -> Self {
        let (line, corner) = match feature {
            Feature::Face(face) => (face, None),
            Feature::Corner(it) => (Face::tangent(it.centre, it.radius, position), Some(it)),
        };
        Self { collider, line, corner }
    }

    /// Notes that the body met this feature at `position`.
    #[inline]
    pub(super) fn meet(&mut self, feature: Feature, position: DVec2) {
        *self = Self::met(self.collider, feature, position);
    }
}

/// What stopped a cast. Index the caster with it for the rest, before anything else is asked of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(super) index: usize,
    pub distance: f64,
}

impl Impact {
    /// Whether it stops a move of this length. Ending just in touch is not being blocked.
    #[inline(always)]
    pub fn is_within(&self, length: f64) -> bool {
        self.distance < length * (1.0 - 1e-12)
    }
}

pub(crate) struct Caster<'a> {
    pub world: &'a World,
    pub extent: Extent,
    pub tolerance: Tolerance,
    /// How far behind a one-way surface the body still stands on it.
    pub one_way_depth: f64,
    pub(super) filter: Filter<'a>,
    pub(super) sought: Sought,
    pub(super) neighbours: &'a [Neighbour],
    /// Neighbours that overlap the body when it is here do not count.
    pub(super) trapped_at: Option<DVec2>,
    pub(super) window: Window,
    /// Whether the window is known to hold all of the path. Clear it if that is no plain slide.
    pub holds_slide: bool,
    /// All that the body can touch while its centre is in the window.
    pub(super) candidates: SmallVec<[Candidate<'a>; 16]>,
}

impl<'a> Index<Impact> for Caster<'a> {
    type Output = Candidate<'a>;

    #[inline(always)]
    fn index(&self, impact: Impact) -> &Candidate<'a> {
        &self.candidates[impact.index]
    }
}

impl<'a> Caster<'a> {
    #[inline(always)]
    pub fn new(
        world: &'a World,
        extent: Extent,
        tolerance: Tolerance,
        filter: Filter<'a>,
        neighbours: &'a [Neighbour],
    ) -> Self {
        Self {
            world,
            extent,
            tolerance,
            one_way_depth: tolerance.touching(),
            filter,
            sought: Sought::Blockers,
            neighbours,
            trapped_at: None,
            window: Window::NONE,
            holds_slide: false,
            candidates: SmallVec::new(),
        }
    }

    /// For a body that starts where it is.
    #[inline(always)]
    pub fn for_body(
        world: &'a World,
        body: &Body,
        neighbours: &'a [Neighbour],
        ignored: &'a [ObstacleId],
    ) -> Self {
        let tolerance = world.tolerance_at(body.position.as_dvec2());
        let extent = tolerance.thick_enough(Extent::of(body.shape()));
        Self::new(world, extent, tolerance, Filter::of_body(body, ignored), neighbours)
    }

    /// Stops counting the neighbours that overlap the body at `position`. Says if there are others.
    pub fn disregard_neighbours_at(&mut self, position: DVec2) -> bool {
        self.trapped_at = Some(position);
        self.window = Window::NONE;
        !self.neighbours.is_empty()
    }

    /// Passes the one-way obstacles that face `up` from now on.
    pub fn start_drop(&mut self, up: Vec2) {
        (self.filter.drop, self.window) = (Some(up), Window::NONE);
    }

    /// Meets nothing but this shape from now on.
    pub fn seek_only(&mut self, shape: ShapeId) {
        (self.sought, self.window) = (Sought::Shape(shape), Window::NONE);
    }

    pub fn is_blocked_by(&self, collider: &Collider<'_>) -> bool {
        self.filter.blocks(&collider.obstacle)
    }

    /// The collider that the body is deepest in at `position`, if by more than the slop, and how
    /// deep. A one-way collider counts only if the body stands on it when it is at `from`.
    #[inline(never)]
    pub fn overlap(&mut self, position: DVec2, from: DVec2) -> Option<(Collider<'a>, f64)> {
        self.cover(position, position, position);
        let (mut deepest, mut depth) = (None, self.tolerance.slop);
        for Candidate { collider, line, .. } in &self.candidates {
            if -line.height(position) <= depth {
                continue;
            }
            let found = -collider.separating_line(&self.extent, position).height(position);
            if found > depth && (collider.facing().is_none() || self.stands_on(collider, from)) {
                (deepest, depth) = (Some(collider), found);
            }
        }
        deepest.map(|collider| (*collider, depth))
    }

    /// A quick test that rules out most [overlaps](Self::overlap), for a position in the window.
    #[inline(always)]
    pub fn may_overlap(&self, position: DVec2) -> bool {
        self.candidates.iter().any(|it| it.line.height(position) < -self.tolerance.slop)
    }

    /// The first collider that stops the ray within `length`.
    #[inline(never)]
    pub fn cast(&mut self, ray: &Ray, length: f64) -> Option<Impact> {
        self.march(ray, length, |caster, covered| caster.cast_in_window(ray, covered))
    }

    /// [`cast`](Self::cast), for a leg of the move that it was [started](Self::start) with.
    #[inline(always)]
    pub fn cast_on_slide(&mut self, ray: Ray, length: f64) -> Option<Impact> {
        if self.holds_slide {
            self.cast_in_window(&ray, length)
        } else {
            self.cast(&{ ray }, length)
        }
    }

    #[inline(always)]
    fn cast_in_window(&mut self, ray: &Ray, length: f64) -> Option<Impact> {
        let (slop, count) = (self.tolerance.slop, self.candidates.len());
        let mut limit = length;
        if count > MANY_CANDIDATES && length > slop {
            limit = self.limit_by_touch(*ray, length);
        }
        let mut first: Option<(usize, TimeOfImpact)> = None;
        for index in 0..count {
            let Candidate { collider, line, .. } = &self.candidates[index];
            if stays_in_front(line, ray, limit, slop) {
                continue;
            }
            let time = match line.time_of_impact(ray, slop) {
                Some(time) if collider.facing().is_none() => Some(time),
                Some(time) if self.is_exposed(collider, ray.at(time.touch), line.normal) => {
                    Some(time)
                }
                _ => self.time_of_impact(index, *ray, limit),
            };
            let Some(time) = time.filter(|time| time.touch <= limit) else { continue };
            // Of two that are touched at once, the one that the ray would go deep into first blocks.
            let tie = self.tolerance.negligible();
            if first
                .is_none_or(|(_, first)| time.touch < first.touch - tie || time.slop < first.slop)
            {
                (first, limit) = (Some((index, time)), time.touch + tie);
            }
        }
        first.map(|(index, time)| Impact { index, distance: time.touch })
    }

    /// If the ray is stopped at once, that rules out the other candidates without a close look.
    #[cold]
    fn limit_by_touch(&mut self, ray: Ray, length: f64) -> f64 {
        let impact = self.cast_in_window(&ray, self.tolerance.slop);
        impact.map_or(length, |impact| impact.distance + self.tolerance.negligible())
    }

    /// For a candidate whose line does not tell.
    #[inline(never)]
    pub(super) fn time_of_impact(
        &mut self,
        index: usize,
        ray: Ray,
        length: f64,
    ) -> Option<TimeOfImpact> {
        let (slop, candidate) = (self.tolerance.slop, &mut self.candidates[index]);
        let is_one_way = candidate.collider.facing().is_some();
        if is_one_way || ray.origin != self.window.focus {
            let line = candidate.collider.separating_line(&self.extent, ray.origin);
            (candidate.line, candidate.corner) = (line, None);
            let is_inside = line.height(ray.origin) < -self.one_way_depth;
            if stays_in_front(&line, &ray, length, slop) || is_one_way && is_inside {
                return None;
            }
        }
        let (collider, mut buffer) = (&self.candidates[index].collider, EdgeBuffer::new());
        let sum = collider.sum(&self.extent, &mut buffer);
        let (time, met) = sum.time_of_impact(&ray, length, slop)?;
        let arrival = Ray { origin: ray.at(time.touch), ..ray };
        let feature = self.blocking(collider, &sum, met, &arrival)?;
        // An earlier window let the body pass this vertex, by neighbours that may not be in this one.
        let is_passed = is_one_way && !self.window.contains(arrival.origin);
        if is_passed && !one_way::is_edge(collider, feature.normal_at(arrival.origin)) {
            return None;
        }
        self.candidates[index].meet(feature, arrival.origin);
        Some(time)
    }

    /// Makes an impact good again after other casts, from the candidate that it named.
    pub fn restore(&mut self, impact: Impact, candidate: Candidate<'a>) -> Impact {
        let known = self.candidates.iter().position(|it| it.collider.is(&candidate.collider));
        let index = known.unwrap_or(self.candidates.len());
        match self.candidates.get_mut(index) {
            Some(known) => *known = candidate,
            None => self.candidates.push(candidate),
        }
        Impact { index, ..impact }
    }

    /// Whether the obstacle keeps this body out from every side.
    pub fn is_wall(&self, obstacle: &Obstacle<'_>) -> bool {
        self.filter.blocks(obstacle) && obstacle.material().facing().is_none()
    }

    /// The contact of the body at `position` with `collider`.
    #[inline(always)]
    pub fn contact(&self, collider: &Collider<'_>, position: DVec2, normal: DVec2) -> Contact {
        collider.contact(self.world, &self.extent, position, normal)
    }
}

/// Whether the ray, for `length`, is clear of all that is behind the line or only grazes it.
#[inline(always)]
fn stays_in_front(line: &Face, ray: &Ray, length: f64, slop: f64) -> bool {
    let (height, descent) = (line.height(ray.origin), -ray.direction.dot(line.normal));
    (height >= -slop) & ((descent <= PARALLEL) | (height > descent * length))
}
