//! The judge's verdict on a workload.

use std::collections::BTreeMap;

use sidle_judge::{FaultKind, Judge};

use super::pace::{LAP, ROUND};
use super::{Course, Trial};
use crate::{Choice, Error, bridge};

impl Course {
    /// The steps that each body makes in [`faults`](Self::faults).
    pub const JUDGED_STEPS: u64 = LAP * ROUND;

    /// Moves each body on its own through the workload, and counts the steps with each fault.
    pub fn faults(&self, choice: &Choice) -> Result<BTreeMap<FaultKind, u64>, Error> {
        let mut trial = Trial::apart(self, choice, false)?;
        let shape = bridge::shape(self.bodies[0].shape())?;
        let mut judges: Vec<_> = self
            .bodies
            .iter()
            .map(|body| Judge::new(shape, bridge::point(body.position)))
            .collect();
        let (mut ends, mut counts) = (Vec::new(), BTreeMap::new());
        for _ in 0..Self::JUDGED_STEPS {
            trial.time(1)?;
            trial.read_positions(&mut ends);
            for (index, judge) in judges.iter_mut().enumerate() {
                judge.set_dropping(trial.is_dropping(index));
                let [motion, end] = [trial.motion(index), ends[index]].map(bridge::point);
                for fault in judge.step(&self.scene, motion, end) {
                    *counts.entry(fault.kind).or_default() += 1;
                }
            }
        }
        Ok(counts)
    }
}
