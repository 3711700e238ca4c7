//! The definitions of the faults, as code.
//!
//! Sound movers differ: one rounds a corner, one slides off it at a tangent, one moves along x and
//! then along y, one keeps a thin skin of air. So no rule compares a step with one right answer.
//! Each states something that all of them do, and a doubtful step is acquitted.

pub(crate) mod escape;
pub(crate) mod jitter;
mod one_way;
mod path;
pub(crate) mod progress;
pub(crate) mod side;
mod slide;
pub(crate) mod tunnel;
mod wall;

use glam::DVec2;

use crate::{FaultKind, Scene, Shape};

/// The overlap or the skin of air that a sound mover may keep, in tiles. Engines keep 0.005 to
/// 0.008, and with 64-pixel tiles it is still under a pixel.
const SLACK: f64 = 0.01;

/// The most slack that a small body gets, as a share of its width.
const SLACK_PER_WIDTH: f64 = 0.1;

/// What arithmetic in `f32` may leave, in tiles and in `f32` steps of the coordinate. Each is
/// twice the tolerance of `sweep`, since a step has two ends.
const NOISE: f64 = 0.0002;
const NOISE_IN_F32_STEPS: f64 = 4.0;

/// The share of its length that a motion keeps when it slides from 15 degrees off head-on, rounded
/// up. Some movers do not slide inside that angle on purpose, and it still looks like a stop.
const HEAD_ON: f64 = 0.27;

/// A body that covers less than this share of what it could has stopped.
const STOPPED: f64 = 0.1;

/// The change of speed that counts, as a share of the motion.
const SPEED_CHANGE: f64 = 0.03;

/// The longest motion whose progress is judged, in tiles. No level is as wide.
const LONGEST_MOTION: f64 = 32_768.0;

/// The radius, in tiles, of the dot that stands for a body's centre, and the amount by which a
/// body is shrunk so that an exact fit passes. It is well over `f64` error and under `f32`'s.
const HAIR: f64 = 1e-6;

/// One step of one body, with the thresholds that apply to it.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub scene: &'a Scene,
    pub shape: Shape,
    pub start: DVec2,
    pub motion: DVec2,
    pub end: DVec2,
    /// Whether the body may pass down through one-way edges.
    pub is_dropping: bool,
    /// The clearance at each end: negative in an overlap, and cut off at twice the slack.
    pub start_clearance: f64,
    pub end_clearance: f64,
    /// Within this distance of an obstacle, inside or out, the body touches it.
    pub slack: f64,
    /// The least movement that counts.
    pub grain: f64,
    /// The least distance that the positions can be trusted to show.
    pub noise: f64,
}

impl<'a> Step<'a> {
    /// `None` where the positions are so coarse that they cannot tell one tile from the next.
    pub fn new(
        scene: &'a Scene,
        shape: Shape,
        start: DVec2,
        motion: DVec2,
        end: DVec2,
        is_dropping: bool,
    ) -> Option<Self> {
        let unit = scene.unit();
        let f32_step = f64::from(f32::EPSILON) * start.abs().max(end.abs()).max_element();
        let noise = (NOISE * unit).max(NOISE_IN_F32_STEPS * f32_step) + scene.rounding_error();
        if noise > unit {
            return None;
        }
        let slack = (SLACK * unit).min(SLACK_PER_WIDTH * 2.0 * shape.inradius());
        let (slack, grain) = (slack.max(noise), (slack / 10.0).max(noise));
        let [start_clearance, end_clearance] =
            [start, end].map(|at| scene.distance(shape, at, 2.0 * slack));
        Some(Self {
            scene,
            shape,
            start,
            motion,
            end,
            is_dropping,
            start_clearance,
            end_clearance,
            slack,
            grain,
            noise,
        })
    }

    pub fn moved(&self) -> DVec2 {
        self.end - self.start
    }

    pub fn target(&self) -> DVec2 {
        self.start + self.motion
    }

    pub fn starts_inside(&self) -> bool {
        self.start_clearance < -self.slack
    }

    pub fn ends_inside(&self) -> bool {
        self.end_clearance < -self.slack
    }

    fn ends_touching(&self) -> bool {
        self.end_clearance <= self.slack + self.noise
    }

    /// Whether the body missed its target, on a motion whose progress can be judged.
    fn is_worth_judging(&self) -> bool {
        self.end.distance(self.target()) > self.grain
            && self.motion.length() <= LONGEST_MOTION * self.scene.unit()
    }

    /// What it is called if the body stopped for no reason.
    fn kind_of_stop(&self) -> FaultKind {
        if self.ends_touching() { FaultKind::Snag } else { FaultKind::Gap }
    }

    fn hair(&self) -> f64 {
        (HAIR * self.scene.unit()).min(self.shape.inradius() / 8.0)
    }

    /// Whether the body's centre is in an obstacle, or too near one to tell.
    fn is_buried(&self, centre: DVec2, clearance: f64) -> bool {
        let doubt = self.noise.min(self.shape.inradius() / 4.0);
        clearance + self.shape.inradius() < doubt
            && self.scene.distance(Shape::dot(doubt), centre, 0.0) < 0.0
    }
}
