//! A cast, for picking the few bodies that the world's own cast then decides among.

use std::hint::cold_path;

use glam::{Vec2, Vec4};

use crate::cast::LOOK_AHEAD;
use crate::crowd::index::rounding;
use crate::crowd::index::tree::Node;
use crate::geometry::{Extent, Ray, RoundBox, min};
use crate::limits::{MAX_COORDINATE, is_valid_move};
use crate::{Body, Hit, Layers, Neighbour, Rect, Shape, World};

/// Covers the world's slop, the thickness that it gives to a body with none, and how far a box that
/// meets a corner looks round it.
const MARGIN_SLOPS: f32 = 2.0 * LOOK_AHEAD as f32;

#[derive(Clone, Copy)]
pub struct Path {
    pub body: Body,
    pub motion: Vec2,
    /// Its ray and length as the world takes them.
    pub exact: (Ray, f64),
    pub direction: Vec2,
    pub length: f32,
    pub margin: f32,
}

impl Path {
    /// A move that is not valid gives a path that meets nothing.
    #[inline(always)]
    pub fn new(world: &World, mut body: Body, mut motion: Vec2) -> Self {
        if !is_valid_move(body.position, motion) {
            cold_path();
            (body, motion) = (nobody(), Vec2::ZERO);
        }
        let exact @ (ray, length) = Ray::along(body.position.into(), motion.into());
        // No two bodies are further apart than this.
        let (direction, length) =
            (ray.direction.as_vec2(), min(length as f32, 8.0 * MAX_COORDINATE));
        let margin = MARGIN_SLOPS * world.slop_at(body.position);
        Self { body, motion, exact, direction, length, margin }
    }

    /// The world's own cast.
    #[inline(always)]
    pub fn cast_among(&self, world: &World, near: &[Neighbour]) -> Option<Hit> {
        world.cast_near(self.body, self.motion, near)
    }

    /// [`World::cast_body_among`] passes over a body whose bounds do not touch the path's.
    #[inline(always)]
    pub fn touches_bounds_of(&self, other: &Body) -> bool {
        other.bounds().touches(self.body.swept_bounds(self.motion))
    }

    /// A little further than this.
    #[inline]
    pub fn limit(&self, distance: f32) -> f32 {
        distance + self.margin + rounding(self.body.position, distance)
    }

    /// A little more than the body sweeps on its way to `limit`.
    #[inline]
    pub fn bounds_up_to(&self, limit: f32) -> Rect {
        let margin = self.margin + rounding(Vec2::ZERO, limit);
        self.body.swept_bounds(self.direction * limit).grown([margin; 2])
    }

    #[inline]
    pub fn distances(&self, node: &Node) -> Vec4 {
        node.distances_along(self.body.bounds().grown([self.margin; 2]), self.direction)
    }

    #[inline]
    pub fn may_meet(&self, other: &Body) -> bool {
        let is_on_path = |at: f64| at as f32 <= self.limit(self.length);
        self.touches_bounds_of(other)
            && (self.length == 0.0 || self.entry(other, -self.margin).is_some_and(is_on_path))
    }

    /// A distance by which the other is sure to have stopped it, if it starts clear of that.
    #[inline]
    pub fn sure_stop(&self, other: &Body) -> Option<f32> {
        let is_met = |at: &f64| *at > 0.0 && self.touches_bounds_of(other);
        self.entry(other, self.margin).filter(is_met).map(|at| at as f32)
    }

    /// How far along it comes to be `depth` deep in the other.
    #[inline]
    fn entry(&self, other: &Body, depth: f32) -> Option<f64> {
        let (own, its) = (Extent::of(self.body.shape()), Extent::of(other.shape()));
        let (centre, half) = (other.position.as_dvec2(), own.half + its.half);
        let sum =
            RoundBox { min: centre - half, max: centre + half, radius: own.radius + its.radius };
        sum.entry(&self.exact.0, depth.into()).map(|(distance, _)| distance)
    }
}

pub fn nobody() -> Body {
    Body::new(Vec2::ZERO, Shape::POINT).with_mask(Layers::NONE)
}
