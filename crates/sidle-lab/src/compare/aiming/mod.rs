//! Input that is aimed at one site.

mod keys;

use std::f32::consts::FRAC_1_SQRT_2;
use std::iter::repeat_n;

use rand::Rng;
use rand_pcg::Pcg32;
use sidle::{Shape, Vec2};

use super::Aim;
use super::case::Ground;
use super::site::{Site, reach};
use crate::scatter::is_free;
use crate::scenario::random_heading;
pub(super) use keys::wander;

/// How a run is cut into steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The length of a step, in tiles.
    pub step: f32,
    /// How long it lasts.
    pub seconds: f32,
    /// The most steps in one direction.
    pub longest_leg: usize,
    /// Steps for which the key is held once the body should have stopped, to show jitter.
    pub hold: usize,
    /// Steps with no input at the end, to show drift.
    pub rest: usize,
}

impl Pace {
    /// In tiles a second.
    fn speed(self) -> f32 {
        self.step / self.seconds
    }
}

/// A start, a unit heading, and how far to go in tiles.
type Shot = (Vec2, Vec2, f32);

pub(super) struct Aiming<'a> {
    ground: &'a Ground,
    site: Site,
    pace: Pace,
    random: &'a mut Pcg32,
    /// What must be clear of the walls at the start.
    outline: Shape,
}

impl<'a> Aiming<'a> {
    /// Runs start with the body's whole bounding box clear, if the site has room for that. A method
    /// that moves a circle as a box would otherwise answer for a place that it could never reach.
    pub fn new(ground: &'a Ground, site: Site, pace: Pace, random: &'a mut Pcg32) -> Self {
        let outline = Shape::rect(ground.shape.size()).unwrap_or(ground.shape);
        let mut aiming = Self { ground, site, pace, random, outline };
        if aiming.first_room(site.at, site.facing).is_none() {
            aiming.outline = ground.shape;
        }
        aiming
    }

    /// A start and motions, or `None` if the body has no room for the run that chance picked.
    pub fn aim(&mut self) -> Option<(Vec2, Vec<Vec2>)> {
        let (start, heading, distance) = match (self.site.aim, self.random.random_range(0..4)) {
            (Aim::Seam, 0) | (Aim::ThinWall | Aim::InsideCorner | Aim::Pinch, 0..2) => {
                self.at_point(-self.site.facing, 0.0)
            }
            (Aim::Seam, _) => self.along_wall(0.0),
            (Aim::Gap, 0) => self.through_gap(),
            (Aim::Gap, 1) => self.at_door_frame(),
            (Aim::Gap, _) => self.along_wall(self.site.span / 2.0),
            (Aim::OutsideCorner, _) => self.past_corner(),
            _ => self.at_an_angle(),
        }?;
        let Pace { step, longest_leg, hold, rest, .. } = self.pace;
        let steps = ((distance / step).ceil() as usize + hold).clamp(2, longest_leg);
        Some((start, repeat_n(heading * step, steps).chain(repeat_n(Vec2::ZERO, rest)).collect()))
    }

    /// Straight at the site, or `offset` to one side of it, and far enough to come out behind it.
    fn at_point(&mut self, heading: Vec2, offset: f32) -> Option<Shot> {
        let target = self.site.at + heading.perp() * offset;
        let contact = self.first_room(target, -heading)?;
        let start = self.with_run_up(contact, -heading);
        let beyond = self.site.span + 1.5 * reach(self.ground.shape, heading);
        Some((start, heading, start.distance(target) + beyond))
    }

    /// Within 45 degrees of head-on.
    fn at_an_angle(&mut self) -> Option<Shot> {
        let facing = self.site.facing;
        let heading = (facing.perp() * self.random.random_range(-1.0..1.0) - facing).normalize();
        self.at_point(heading, 0.0)
    }

    /// So that some part of the body meets the corner.
    fn past_corner(&mut self) -> Option<Shot> {
        let heading = match self.random.random() {
            true => key_heading(self.random),
            false => random_heading(self.random),
        };
        let heading = if heading.dot(self.site.facing) > 0.0 { -heading } else { heading };
        let offset = reach(self.ground.shape, heading.perp()) * self.random.random_range(-1.0..1.0);
        let (start, heading, distance) = self.at_point(heading, offset)?;
        Some((start, heading, distance + 1.0))
    }

    /// Pressed against the wall and sliding past the site, which reaches `half_width` each way.
    fn along_wall(&mut self, half_width: f32) -> Option<Shot> {
        let Site { at, facing, .. } = self.site;
        let along = if self.random.random() { facing.perp() } else { -facing.perp() };
        let press = if self.random.random() { 1.0 } else { self.random.random_range(0.2..2.5) };
        let heading = (along - facing * press).normalize();

        let before = (half_width + reach(self.ground.shape, along)).min(self.longest_run() / 4.0);
        let lead = before + self.random.random_range(0.0..0.5) * before;
        let contact = self.first_room(at - along * lead, facing)?;
        let start = self.with_run_up(contact, -heading);
        Some((start, heading, start.distance(contact) + (2.0 * lead + 0.5) / heading.dot(along)))
    }

    /// Down the middle, from the mouth itself or from before it.
    fn through_gap(&mut self) -> Option<Shot> {
        let Site { at, facing, .. } = self.site;
        let mouth = self.first_room(at, facing)?;
        let depth = reach(self.ground.shape, facing);
        let start = match self.random.random() {
            true => self.with_run_up(mouth + facing * depth, facing),
            false => mouth,
        };
        self.is_free(start).then_some((start, -facing, start.distance(at) + depth + 1.0))
    }

    /// Straight at the gap, but a little too far to one side.
    fn at_door_frame(&mut self) -> Option<Shot> {
        let half_width = reach(self.ground.shape, self.site.facing.perp());
        let offset = self.site.span / 2.0 - half_width * self.random.random_range(0.3..1.0);
        let offset = if self.random.random() { offset } else { -offset };
        self.at_point(-self.site.facing, offset)
    }

    /// About the nearest place that has room for the body, going from `point` along `back`.
    fn first_room(&self, point: Vec2, back: Vec2) -> Option<Vec2> {
        let flush = reach(self.outline, back);
        let stride = self.ground.shape.size().max_element() / 8.0;
        let at = |distance: f32| point + back * distance;
        if let Some(distance) = [0.0, flush].into_iter().find(|&one| self.is_free(at(one))) {
            return Some(at(distance));
        }
        let strides = (1..=40).map(|count| flush + count as f32 * stride);
        let mut free = strides.into_iter().find(|&distance| self.is_free(at(distance)))?;
        let mut blocked = free - stride;
        for _ in 0..6 {
            let middle = free.midpoint(blocked);
            *(if self.is_free(at(middle)) { &mut free } else { &mut blocked }) = middle;
        }
        Some(at(free))
    }

    /// A few steps further back, so that walls are met at every phase of a step.
    fn with_run_up(&mut self, contact: Vec2, back: Vec2) -> Vec2 {
        let longest = (4.0 * self.pace.step).min(self.pace.step.max(0.5)).min(2.0);
        let run_up = (self.random.random_range(-0.25..1.0_f32) * longest).max(0.0);
        let starts = [run_up, run_up / 4.0].map(|distance| contact + back * distance);
        starts.into_iter().find(|&start| self.is_free(start)).unwrap_or(contact)
    }

    fn longest_run(&self) -> f32 {
        self.pace.step * self.pace.longest_leg as f32
    }

    fn is_free(&self, position: Vec2) -> bool {
        is_free(&self.ground.world, self.outline, position)
    }
}

/// One of the eight directions that arrow keys give.
pub(super) fn key_heading(random: &mut impl Rng) -> Vec2 {
    let mut heading = if random.random() { Vec2::X } else { Vec2::splat(FRAC_1_SQRT_2) };
    for _ in 0..random.random_range(0..4) {
        heading = heading.perp();
    }
    heading
}
