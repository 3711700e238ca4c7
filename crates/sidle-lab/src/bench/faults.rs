//! The judge's verdict on a workload.

use std::collections::BTreeMap;

use sidle::Vec2;
use sidle_judge::{FaultKind, Judge};

use super::Course;
use super::pace::{LAP, ROUND};
use crate::{Choice, Error, bridge};

impl Course {
    /// The steps that each body makes in [`faults`](Self::faults).
    pub const JUDGED_STEPS: u64 = LAP * ROUND;

    /// Moves each body on its own through the workload, and counts the steps with each fault.
    pub fn faults(&self, choice: &Choice) -> Result<BTreeMap<FaultKind, u64>, Error> {
        let mover = self.mover(choice)?;
        let shape = bridge::shape(self.bodies[0].shape())?;
        let mut bodies = self.bodies.to_vec();
        let mut judges: Vec<_> =
            bodies.iter().map(|body| Judge::new(shape, bridge::point(body.position))).collect();
        let mut motions = vec![Vec2::ZERO; bodies.len()];
        let mut counts = BTreeMap::new();
        for step in 0..Self::JUDGED_STEPS {
            if step.is_multiple_of(ROUND) {
                self.workload.motions(step / ROUND, &mut motions);
            }
            mover.move_each(&self.world, &mut bodies, &motions);
            for ((judge, body), &motion) in judges.iter_mut().zip(&bodies).zip(&motions) {
                let [motion, end] = [motion, body.position].map(bridge::point);
                for fault in judge.step(&self.scene, motion, end) {
                    *counts.entry(fault.kind).or_default() += 1;
                }
            }
        }
        Ok(counts)
    }
}
