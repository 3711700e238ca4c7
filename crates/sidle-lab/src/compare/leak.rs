//! Tells a tunnel through a wall from a throw round a corner.
//!
//! To the judge both are a `tunnel`, since no path of the step's length explains either. But a body
//! that is pushed out of the wrong side of a corner ends where it could have walked.

use std::f32::consts::SQRT_2;

use sidle::{Layers, Vec2};
use sidle_judge::{Fault, FaultKind, Judge};
use sidle_levels::is_wall;

use super::case::{Ground, Input};
use crate::bridge;

impl Ground {
    /// Whether this fault of a run took the body through something, or out of the world.
    pub(super) fn is_leak(&self, inputs: &[Input], trail: &[Vec2], fault: &Fault) -> bool {
        if fault.kind != FaultKind::Tunnel {
            return fault.kind == FaultKind::Invalid;
        }
        let step = fault.step as usize;
        let (before, end) = (trail[step - 1], trail[step]);
        if self.world.obstacles_at(before, Layers::ALL).any(|at| is_wall(at.material())) {
            return true;
        }
        // Judge the step again, with a motion that is long enough for the two sides of a corner.
        // The judge allows a path as long as the motion's two parts together.
        let moved = end - before;
        let longer = moved * (SQRT_2 * moved.length() / moved.abs().element_sum());
        let mut judge = Judge::new(self.judged_shape, bridge::point(trail[0]));
        let judged = inputs[..step].iter().zip(1..).map(|(input, index)| {
            judge.set_dropping(input.is_dropping);
            let motion = if index == step { longer } else { input.motion };
            judge.step(&self.scene, bridge::point(motion), bridge::point(trail[index]))
        });
        judged.fold(false, |_, faults| faults.contains(FaultKind::Tunnel))
    }
}
