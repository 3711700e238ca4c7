//! One body's way while a shape moves.
//!
//! The body is cast against the world, and against the shape as seen from the shape. On each leg it
//! takes the velocity nearest to its own (the shape's for a rider, and none otherwise) that keeps
//! it in front of all that it touches. If there is none, it is crushed. Time runs from 0 to 1.

use glam::DVec2;
use smallvec::SmallVec;

use super::Platformer;
use super::slope::Kind;
use crate::cast::{Candidate, Caster};
use crate::geometry::Ray;
use crate::sweep::Idling;
use crate::{Body, Obstacle, ObstacleId, ShapeId, World};

/// A body that would have to go this many times as fast as the shape is crushed, and not squeezed
/// out sideways like a pip. A slope of 50 degrees takes 1.56.
const FASTEST: f64 = 1.7;

/// The longest straight leg round a corner, in radii.
const CORNER_LEG: f64 = 0.125;

/// A body that touches more than this at once is wedged.
const MOST_TOUCHES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    Carried,
    Pushed,
    Crushed,
}

pub(super) struct Push<'a> {
    /// With the shape where it starts.
    pub world: &'a World,
    pub platformer: Option<&'a Platformer>,
    pub id: ShapeId,
    pub after: Obstacle<'a>,
    pub motion: DVec2,
}

/// The world or the shape, and the body's place as seen from it.
struct Frame<'a> {
    caster: Caster<'a>,
    position: DVec2,
    velocity: DVec2,
}

/// A surface that the body touches, in one of the two frames.
struct Touch<'a> {
    surface: Candidate<'a>,
    frame: usize,
}

const WORLD: usize = 0;
const SHAPE: usize = 1;

impl Push<'_> {
    /// Moves the body, and says what happened to it, if anything.
    pub fn apply(&self, body: &mut Body, is_rider: bool) -> Option<Effect> {
        let (start, own) = (body.position.as_dvec2(), [ObstacleId::Shape(self.id)]);
        let frame = |ignored, velocity| {
            let mut caster = Caster::for_body(self.world, body, &[], ignored);
            if let Some(platformer) = self.platformer.filter(|_| body.is_dropping()) {
                caster.start_drop(platformer.up);
            }
            Frame { caster, position: start, velocity }
        };
        let mut frames = [frame(&own, DVec2::ZERO), frame(&[], self.motion)];
        frames[SHAPE].caster.seek_only(self.id);

        let (mut effect, mut time) = (is_rider.then_some(Effect::Carried), 1.0);
        let (mut idling, tolerance) = (Idling::at(start), frames[WORLD].caster.tolerance);
        while time > 0.0 {
            let leg = self.leg(&mut frames, time, &mut effect);
            let Some((velocity, spent)) = leg else {
                effect = Some(Effect::Crushed);
                break;
            };
            frames.iter_mut().for_each(|it| it.position += (velocity - it.velocity) * spent);
            time -= spent;
            if time > 0.0 && idling.is_stuck(frames[SHAPE].position, tolerance) {
                effect = Some(Effect::Crushed);
                break;
            }
        }
        let (caster, mut end) = (&frames[WORLD].caster, frames[WORLD].position);
        if matches!(effect, Some(Effect::Carried | Effect::Pushed)) {
            // The shape's corners are rounded one by one. Left to add up, that would sink a rider
            // through a one-way lift.
            let gap = self.after.separation(&caster.extent, end);
            let tolerance = self.world.tolerance_at(end.abs().max(start.abs()));
            if gap.distance.abs() <= 2.0 * tolerance.touching() {
                end -= gap.normal * gap.distance;
            }
        }
        body.position = end.as_vec2();
        effect
    }

    /// The body's velocity from here, and for how much of `time` it holds. `None` if it is crushed.
    fn leg<'a>(
        &self,
        frames: &mut [Frame<'a>; 2],
        time: f64,
        effect: &mut Option<Effect>,
    ) -> Option<(DVec2, f64)> {
        let mut touches = SmallVec::<[Touch<'a>; MOST_TOUCHES]>::new();
        while touches.len() < MOST_TOUCHES {
            let own = if *effect == Some(Effect::Carried) { self.motion } else { DVec2::ZERO };
            let velocity = self.nearest_allowed(own, &touches, frames)?;
            let room = |touch: &Touch<'_>| frames[touch.frame].time_along(&touch.surface, velocity);
            let mut time = touches.iter().map(room).fold(time, f64::min);
            let mut touch = None;
            for frame in [SHAPE, WORLD] {
                match frames[frame].cast(velocity, time) {
                    Some((0.0, surface)) => {
                        touch = Some(Touch { surface, frame });
                        break;
                    }
                    Some((sooner, _)) => time = sooner,
                    None => {}
                }
            }
            let Some(touch) = touch else { return Some((velocity, time)) };
            if touch.frame == SHAPE && *effect != Some(Effect::Carried) {
                let is_ground = self.platformer.is_some_and(|it| {
                    it.slope.kind(touch.surface.line.normal.dot(it.up.as_dvec2())) == Kind::Ground
                });
                *effect = Some(if is_ground { Effect::Carried } else { Effect::Pushed });
            }
            touches.push(touch);
        }
        None
    }

    /// The velocity nearest to `own` that goes into none of the surfaces.
    fn nearest_allowed(
        &self,
        own: DVec2,
        touches: &[Touch<'_>],
        frames: &[Frame<'_>; 2],
    ) -> Option<DVec2> {
        // Each surface asks for at least this speed along its normal.
        let limits = touches.iter().map(|Touch { surface, frame }| {
            (surface.line.normal, frames[*frame].velocity.dot(surface.line.normal))
        });
        let along_one =
            limits.clone().map(|(normal, least)| own + normal * (least - own.dot(normal)));
        let along_two = limits.clone().enumerate().flat_map(|(rank, (a, least_a))| {
            let crossing = move |(b, least_b): (DVec2, f64)| {
                (a.perp() * least_b - b.perp() * least_a) / a.perp_dot(b)
            };
            limits.clone().take(rank).map(crossing)
        });
        let speed = self.motion.length();
        let is_allowed = |velocity: &DVec2| {
            velocity.length() <= FASTEST * speed
                && limits
                    .clone()
                    .all(|(normal, least)| velocity.dot(normal) >= least - 1e-12 * speed)
        };
        let all = std::iter::once(own).chain(along_one).chain(along_two);
        all.filter(is_allowed).min_by(|a, b| a.distance(own).total_cmp(&b.distance(own)))
    }
}

impl<'a> Frame<'a> {
    /// The body's way in this frame, and its speed.
    fn ray(&self, velocity: DVec2) -> (Ray, f64) {
        let (ray, speed) = Ray::along(self.position, velocity - self.velocity);
        // What is left when two equal velocities cancel has no direction to speak of.
        (ray, if speed > 1e-9 * (velocity.length() + self.velocity.length()) { speed } else { 0.0 })
    }

    /// When within `time` the body meets something, and what. That is 0 if it touches it now.
    fn cast(&mut self, velocity: DVec2, time: f64) -> Option<(f64, Candidate<'a>)> {
        let (ray, speed) = self.ray(velocity);
        if speed == 0.0 {
            return None;
        }
        let impact =
            self.caster.cast(&ray, speed * time).filter(|it| it.is_within(speed * time))?;
        if impact.distance > self.caster.tolerance.negligible() {
            return Some((impact.distance / speed, self.caster[impact]));
        }
        let impact = self.caster.exposed(impact, ray, DVec2::ZERO);
        Some((0.0, self.caster[impact]))
    }

    /// How long the body can go straight along a surface before that has to be looked at again.
    fn time_along(&self, surface: &Candidate<'_>, velocity: DVec2) -> f64 {
        let (ray, speed) = self.ray(velocity);
        let room = match surface.corner {
            Some(corner) => CORNER_LEG * corner.radius,
            None => surface.line.slide(&ray).room,
        };
        room.max(2.0 * self.caster.tolerance.touching()) / speed
    }
}
