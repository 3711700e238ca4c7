//! The part of the world that a caster has gathered, which moves along with a long cast.

use glam::DVec2;
use smallvec::SmallVec;

use super::broad_phase::{self, Visitor};
use super::caster::MANY_CANDIDATES;
use super::{Candidate, Caster, Collider, Filter};
use crate::geometry::{Extent, Ray, max};
use crate::limits::MAX_COORDINATE;
use crate::{Rect, ShapeId, World};

/// How far a window reaches ahead on the map, in tiles. Further wastes work on moves that are
/// blocked at once, and nearer gathers the same tiles again and again.
const WINDOW_TILES: f64 = 1.5;

/// How far a window reaches beyond the path that it was made for, in slops.
const MARGIN_SLOPS: f64 = 16.0;

/// A box of places for the body's centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    middle: DVec2,
    half_size: DVec2,
    /// Each candidate's line began as the one nearest to this.
    pub focus: DVec2,
}

impl Window {
    pub const NONE: Self =
        Self { middle: DVec2::ZERO, half_size: DVec2::NEG_ONE, focus: DVec2::ZERO };

    #[inline(always)]
    fn between(a: DVec2, b: DVec2, focus: DVec2) -> Self {
        Self { middle: 0.5 * (a + b), half_size: 0.5 * (a - b).abs(), focus }
    }

    #[inline(always)]
    pub fn contains(&self, point: DVec2) -> bool {
        (point - self.middle).abs().cmple(self.half_size).all()
    }

    /// How far along the ray it ends.
    #[inline]
    fn exit(&self, ray: &Ray) -> f64 {
        let room = self.half_size + (self.middle - ray.origin) * DVec2::ONE.copysign(ray.direction);
        // A ray that runs along the window's edge gives 0 / 0, which `min` passes over.
        let distances = room / ray.direction.abs();
        distances.x.min(distances.y)
    }

    /// The area that a body can touch from within it.
    #[inline(always)]
    fn area(&self, body: &Extent) -> Rect {
        let reach = self.half_size + body.reach();
        let reach = reach + (self.middle.abs() + reach) * f64::from(f32::EPSILON);
        Rect { min: (self.middle - reach).as_vec2(), max: (self.middle + reach).as_vec2() }
    }
}

/// Keeps the colliders that the body can touch from within a window.
struct Gatherer<'g, 'a> {
    window: &'g Window,
    extent: &'g Extent,
    candidates: &'g mut SmallVec<[Candidate<'a>; 16]>,
}

impl<'a> Visitor<'a> for Gatherer<'_, 'a> {
    #[inline(always)]
    fn visit(&mut self, collider: Collider<'a>) {
        let Window { middle, half_size, focus } = *self.window;
        let line = collider.separating_line(self.extent, focus);
        if line.height(middle) <= half_size.dot(line.normal.abs()) {
            self.candidates.push(Candidate { collider, line, corner: None });
        }
    }
}

/// What a caster gathers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sought {
    Blockers,
    Triggers,
    /// Both of those.
    Everything,
    Shape(ShapeId),
}

/// Gathers in any but the usual way: each tile by itself, where that one merges them.
#[inline(never)]
fn gather_each<'a>(
    world: &'a World,
    sought: Sought,
    filter: &Filter<'_>,
    area: Rect,
    gatherer: &mut Gatherer<'_, 'a>,
) {
    if matches!(sought, Sought::Blockers | Sought::Everything) {
        broad_phase::each_blocker(world, filter, area, gatherer);
    }
    if matches!(sought, Sought::Triggers | Sought::Everything) {
        broad_phase::triggers(world, filter.mask, area, gatherer);
    }
    if let Sought::Shape(id) = sought
        && let Some(shape) = world.shape(id).filter(|shape| filter.blocks(shape))
    {
        gatherer.visit(Collider::new(shape));
    }
}

impl Caster<'_> {
    pub fn searched(&self) -> Rect {
        self.window.area(&self.extent)
    }

    /// Makes sure that the window holds the box between two corners, for a body now at `position`.
    #[inline(always)]
    pub(super) fn cover(&mut self, position: DVec2, a: DVec2, b: DVec2) {
        if !(self.window.contains(a) & self.window.contains(b)) {
            self.move_window(Window::between(a, b, position));
        }
    }

    /// Gathers for the start of a move.
    ///
    /// However a slide turns, it stays in the circle that has its motion for a diameter, so one
    /// window holds the whole of a short one.
    #[inline(always)]
    pub fn start(&mut self, origin: DVec2, motion: DVec2, length: f64) {
        let is_short = length <= f64::from(2.0 * self.world.grid.lattice.widest_radius);
        let window = if is_short {
            let (middle, half_size) = (origin + 0.5 * motion, DVec2::splat(0.5 * length));
            Window { middle, half_size, focus: origin }
        } else {
            Window::between(origin, origin + motion * self.stride(motion).min(1.0), origin)
        };
        self.gather(window);
        self.holds_slide = is_short;
    }

    #[inline(never)]
    fn move_window(&mut self, window: Window) {
        self.candidates.clear();
        self.holds_slide = false;
        self.gather(window);
    }

    #[inline(always)]
    fn gather(&mut self, mut window: Window) {
        let rounding = max(window.middle.x.abs(), window.middle.y.abs()) * f64::EPSILON;
        window.half_size += MARGIN_SLOPS * self.tolerance.slop + 4.0 * rounding;
        self.window = window;
        let area = window.area(&self.extent);
        let Self { world, filter, extent, candidates, window, .. } = self;
        let gatherer = &mut Gatherer { window, extent, candidates };
        if self.sought == Sought::Blockers && filter.is_mask_only() {
            broad_phase::blockers(world, filter.mask, area, gatherer);
        } else {
            gather_each(world, self.sought, filter, area, gatherer);
        }
        if !self.neighbours.is_empty() {
            self.gather_neighbours(area);
        }
    }

    #[inline(never)]
    fn gather_neighbours(&mut self, area: Rect) {
        let Self { extent, candidates, window, tolerance, trapped_at, neighbours, .. } = self;
        for neighbour in neighbours.iter().filter(|other| other.body.bounds().touches(area)) {
            let collider = Collider::of_body(neighbour);
            let traps = |at| collider.separation(extent, at).distance < -tolerance.slop;
            if !trapped_at.is_some_and(traps) {
                Gatherer { window, extent, candidates }.visit(collider);
            }
        }
    }

    /// How many times `step` one window reaches.
    #[inline]
    fn stride(&self, step: DVec2) -> f64 {
        let sides = (self.world.tile_size().as_dvec2() * WINDOW_TILES).max(self.extent.reach());
        (sides / step.abs()).min_element()
    }

    /// Moves the window along the ray until `find` finds something in it. That is also given the
    /// distance up to which the ray has been covered.
    #[inline]
    pub fn march<T>(
        &mut self,
        ray: &Ray,
        length: f64,
        mut find: impl FnMut(&mut Self, f64) -> Option<T>,
    ) -> Option<T> {
        let mut covered = self.window.contains(ray.origin).then(|| self.window.exit(ray));
        let mut stride = 0.0;
        loop {
            if let Some(covered) = covered {
                let found = find(self, length.min(covered));
                if found.is_some() || covered >= length {
                    return found;
                }
            }
            let passed = covered.unwrap_or(0.0);
            let from = ray.at(passed);
            if from.abs().max_element() > 2.0 * f64::from(MAX_COORDINATE) {
                return None;
            }
            stride = self.next_stride(from, ray.direction, stride);
            // Far along a ray, a stride can be too short to add to the distance.
            let to = ray.at(*covered.insert(length.min(passed * (1.0 + 1e-12) + stride)));
            self.move_window(Window::between(from, to, from));
        }
    }

    /// Off the map, windows double while they find little, so empty space is crossed at once.
    #[inline]
    fn next_stride(&self, from: DVec2, direction: DVec2, last: f64) -> f64 {
        let least = self.stride(direction);
        let mut stride = last * if self.candidates.len() < MANY_CANDIDATES { 2.0 } else { 0.5 };
        while stride > least {
            let window = Window::between(from, from + direction * stride, from);
            if !window.area(&self.extent).touches(self.world.bounds()) {
                return stride;
            }
            stride *= 0.5;
        }
        least
    }
}
