//! One path of a volley: what has been found on it, and the hit that follows from that.
//!
//! Bodies are ranked by their *marks*. A mark is how far the cast goes to touch the body, or minus
//! its depth if it starts inside. It is worked out in `f32`, for a body grown by more than the
//! rounding, so it is never too late.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::path::Path;
use crate::crowd::index::BodyIndex;
use crate::geometry::{max, min};
use crate::{Hit, Neighbour, Rect, World};

/// The most that a mark is out by, for each unit of the path's length and the bodies' sizes.
const MARK_ROUNDING: f32 = 16.0 * f32::EPSILON;

/// Marks that are fewer margins apart than this may be in either order.
const DOUBT_MARGINS: f32 = 2.0;

/// A hit is at most this many doubts after its mark, unless it is a glancing one.
const HIT_DOUBTS: f32 = 16.0;

#[derive(Clone, Copy)]
pub struct Shot {
    pub path: Path,
    /// The direction, the radius with the margin for rounding, and the bits of the mask.
    pub ray: [f32; 4],
    pub leg: Leg,
    doubt: f32,
    /// The two least marks, and the index of the body that has the first.
    first: f32,
    second: f32,
    leader: u32,
    /// Every body with a mark up to this has been entered.
    searched: f32,
    walls: Walls,
}

/// A turned rectangle round the stretch of a path that is being searched. It holds the centre of
/// every body that is touched there.
#[derive(Clone, Copy, Default)]
pub struct Leg {
    /// Its middle, and the path's direction.
    pub axis: [f32; 4],
    /// Along the path, and across it.
    pub half_size: Vec2,
}

/// What a path meets of the world alone.
#[derive(Clone, Copy)]
enum Walls {
    Unknown,
    Known(Option<Hit>),
}

impl Shot {
    #[inline(always)]
    pub fn new(index: &BodyIndex, path: Path) -> Self {
        let margin = path.margin + MARK_ROUNDING * index.span_of_marks(path.length);
        let (Vec2 { x, y }, body) = (path.direction, path.body);
        Self {
            path,
            ray: [x, y, body.shape().radius() + margin, f32::from_bits(body.mask().bits())],
            leg: Leg::default(),
            doubt: DOUBT_MARGINS * margin,
            first: f32::INFINITY,
            second: f32::INFINITY,
            leader: u32::MAX,
            searched: f32::NEG_INFINITY,
            walls: Walls::Unknown,
        }
    }

    /// Turns to the leg between two distances, among bodies that go no further than `reach` from
    /// their centres. Gives the area that they touch if they are met there.
    #[inline(always)]
    pub fn begin_leg(&mut self, [from, to]: [f32; 2], reach: f32) -> Rect {
        let Path { body, direction, .. } = self.path;
        let end = self.end() + self.doubt;
        let (from, to) = (min(from, end), min(to, end));
        let (middle, half) = (body.position + direction * (0.5 * (from + to)), 0.5 * (to - from));
        let shape = body.shape();
        let width = reach + shape.inner_half_size().element_sum() + shape.radius() + self.doubt;
        self.leg = Leg {
            axis: [middle.x, middle.y, direction.x, direction.y],
            half_size: Vec2::new(half + width, width),
        };
        Rect::around(middle, direction.abs() * half + shape.half_size() + self.doubt)
    }

    /// Notes that all the bodies up to this distance will be entered.
    #[inline(always)]
    pub fn cover(&mut self, to: f32) {
        self.searched = if to < self.end() + self.doubt { to } else { f32::INFINITY };
    }

    /// For a path that meets a body too large for its margin.
    pub fn give_up(&mut self) {
        self.searched = f32::NEG_INFINITY;
    }

    /// A body may be entered more than once.
    #[inline(always)]
    pub fn enter(&mut self, index: u32, mark: f32) {
        let loser = select_unpredictable(index == self.leader, self.second, max(self.first, mark));
        self.leader = select_unpredictable(mark < self.first, index, self.leader);
        (self.first, self.second) = (min(self.first, mark), min(self.second, loser));
    }

    /// Whether it was searched up to this distance, and what lies beyond could still matter.
    #[inline(always)]
    pub fn flies_past(&self, distance: f32) -> bool {
        (self.searched == distance) & (distance < self.first + HIT_DOUBTS * self.doubt)
    }

    /// Ends the search at the first wall.
    pub fn find_wall(&mut self, world: &World) {
        self.walls = Walls::Known(self.path.cast_among(world, &[]));
    }

    /// The cast's answer, once the search is over.
    pub fn hit(&self, index: &BodyIndex, world: &World) -> Option<Hit> {
        let Self { ref path, first, doubt, .. } = *self;
        // No body but the leader is met before this.
        let horizon = min(self.second, self.searched) - doubt;
        if min(first - doubt, horizon) > self.end() {
            return match self.walls {
                Walls::Known(hit) => hit,
                Walls::Unknown => path.cast_among(world, &[]),
            };
        }
        if first < horizon {
            let leader = index.neighbour(self.leader as usize);
            let is_in_wall = || world.cast_near(path.body, Vec2::ZERO, &[]).is_some();
            if first < -doubt && (self.is_clear_of_walls(world, 0.0) || !is_in_wall()) {
                return Some(world.cast_from_inside(&path.body, &leader));
            }
            if first > 0.0 && path.touches_bounds_of(&leader.body) {
                let hit = self.cast_at(world, leader, min(first + HIT_DOUBTS * doubt, horizon));
                if hit.map_or(path.length, |hit| hit.distance) < horizon {
                    return hit;
                }
            }
        }
        index.cast_among_near(world, path, self.furthest(index))
    }

    /// How far the path can go, by what is known of it. A short stretch needs no tree.
    #[cold]
    fn furthest(&self, index: &BodyIndex) -> f32 {
        let leader = index.grid.bodies.get(self.leader as usize);
        let stop = leader.and_then(|leader| self.path.sure_stop(leader));
        if self.first < -self.doubt {
            0.0
        } else {
            stop.map_or(self.end(), |at| at.min(self.end()))
        }
    }

    /// A cast among the walls and one body, which is likely to be hit before `latest`.
    #[inline(always)]
    fn cast_at(&self, world: &World, other: Neighbour, latest: f32) -> Option<Hit> {
        if self.is_clear_of_walls(world, latest)
            && let Ok(Some(hit)) =
                world.cast_directly(&self.path.body, self.path.exact, None, &[other])
            && hit.distance < latest
        {
            return Some(hit);
        }
        self.path.cast_among(world, &[other])
    }

    #[inline(always)]
    fn is_clear_of_walls(&self, world: &World, distance: f32) -> bool {
        let Path { body, direction, .. } = &self.path;
        match self.walls {
            Walls::Known(_) => distance + self.doubt < self.end(),
            Walls::Unknown => world.grid.occupancy.is_open_floor(body, direction * distance),
        }
    }

    #[inline(always)]
    fn end(&self) -> f32 {
        match &self.walls {
            Walls::Known(Some(wall)) => wall.distance,
            _ => self.path.length,
        }
    }
}
