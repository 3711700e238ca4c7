//! A pane's steps so far, in bounded memory.

use std::collections::VecDeque;

use sidle::Vec2;
use sidle_judge::FaultKind;

use super::frame::Frame;

/// Of one pane. The oldest steps make room for new ones.
pub(super) const MAX_BYTES: usize = 32 << 20;

/// Faults of one kind that follow each other within this many steps are one mishap.
const MISHAP_STEPS: u64 = 8;

/// Faults of one kind within this many tiles of each other share a spot on the level.
const SPOT_SPACING: f32 = 0.6;
const MAX_SPOTS: usize = 2000;

/// How many of the latest spots a new one is compared with, and are shown.
const RECENT_SPOTS: usize = 60;

/// The cost shown is the median of this many moves.
const TIMED_MOVES: usize = 45;

/// Where a fault happened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub step: u64,
    pub kind: FaultKind,
    pub position: Vec2,
}

/// One frame for each step from the first to the last. It is never empty.
#[derive(Debug)]
pub(crate) struct History {
    frames: VecDeque<Frame>,
    spots: VecDeque<Spot>,
    bytes: usize,
}

impl History {
    pub fn new(start: Frame) -> Self {
        Self { bytes: start.bytes(), frames: VecDeque::from([start]), spots: VecDeque::new() }
    }

    pub fn first(&self) -> &Frame {
        &self.frames[0]
    }

    pub fn last(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// The frame of this step, or the nearest that there is.
    pub fn at(&self, step: u64) -> &Frame {
        &self.frames[self.index(step)]
    }

    /// From the first frame to that of `step`.
    pub fn until(&self, step: u64) -> impl DoubleEndedIterator<Item = &Frame> + Clone {
        self.frames.range(..=self.index(step))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The latest spots up to `step`, newest first.
    pub fn spots(&self, step: u64) -> impl Iterator<Item = &Spot> {
        let known = self.spots.partition_point(|spot| spot.step <= step);
        self.spots.range(..known).rev().take(RECENT_SPOTS)
    }

    /// Whether any step after `from`, up to `to`, has a fault.
    pub fn has_fault_in(&self, from: u64, to: u64) -> bool {
        self.at(from).tally != self.at(to).tally
    }

    /// The steps at which a mishap begins, with its kind.
    pub fn mishaps(&self) -> impl DoubleEndedIterator<Item = (u64, FaultKind)> {
        self.frames.iter().filter_map(|frame| {
            let before = self.at(frame.step.saturating_sub(1));
            let earlier = self.at(frame.step.saturating_sub(1 + MISHAP_STEPS));
            let is_new =
                |kind: &FaultKind| before.tally[kind.index()] == earlier.tally[kind.index()];
            Some((frame.step, frame.faults.iter().map(|fault| fault.kind).find(is_new)?))
        })
    }

    /// The usual cost of a move about `step`, in nanoseconds. Standing still counts only when there
    /// is nothing else, since it is cheaper.
    pub fn cost(&self, step: u64) -> Option<f32> {
        let recent = self.until(step.max(self.first().step + TIMED_MOVES as u64)).rev().take(2000);
        let median = |frames: &mut dyn Iterator<Item = &Frame>| {
            let mut costs: Vec<_> =
                frames.filter_map(|f| f.nanoseconds).take(TIMED_MOVES).collect();
            costs.sort_by(f32::total_cmp);
            costs.get(costs.len() / 2).copied()
        };
        let is_moving = |frame: &&Frame| frame.positions.len() > 1 || frame.motion() != Vec2::ZERO;
        median(&mut recent.clone().filter(is_moving)).or_else(|| median(&mut recent.clone()))
    }

    pub fn push(&mut self, frame: Frame) {
        for fault in &frame.faults {
            let position = Vec2::new(fault.x as f32, fault.y as f32);
            let is_near = |spot: &Spot| {
                spot.kind == fault.kind && spot.position.distance(position) < SPOT_SPACING
            };
            if !self.spots(frame.step).any(is_near) {
                self.spots.push_back(Spot { step: frame.step, kind: fault.kind, position });
            }
        }
        self.spots.drain(..self.spots.len().saturating_sub(MAX_SPOTS));
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
    }

    /// Forgets the oldest steps until the rest fit, but never `step`.
    pub fn make_room(&mut self, step: u64) {
        while self.bytes > MAX_BYTES && self.index(step) > 0 {
            self.bytes -= self.frames.pop_front().map_or(0, |frame| frame.bytes());
        }
    }

    pub fn forget_after(&mut self, step: u64) {
        let kept = self.index(step) + 1;
        self.bytes -= self.frames.drain(kept..).map(|frame| frame.bytes()).sum::<usize>();
        self.spots.retain(|spot| spot.step <= step);
    }

    fn index(&self, step: u64) -> usize {
        step.saturating_sub(self.first().step).min(self.frames.len() as u64 - 1) as usize
    }
}
