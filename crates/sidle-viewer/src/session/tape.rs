//! The input of a run, step by step. Every pane is fed from the one tape.

use std::collections::VecDeque;
use std::sync::Arc;

use sidle::{Body, Vec2};
use sidle_lab::Keys;

use super::MAX_STEPS;
use super::replay::Replay;

/// What moves the bodies that the keys do not.
#[derive(Clone, Debug)]
pub(crate) enum Script {
    Scenario(sidle_lab::Script),
    Replay(Arc<Replay>),
}

/// The input of one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Input {
    /// Which of the script's steps this is, counted from 0.
    pub cue: u64,
    pub fps: f64,
    /// The script's motions are this many times as long as it wrote them.
    pub pace: f32,
    /// The step lasts as long as this many: more than 1 in a lag spike.
    pub stretch: f32,
    /// The player's velocity, once the keys have taken over. In a side view, up is a jump and
    /// down is a drop.
    pub steering: Option<Vec2>,
}

impl Script {
    pub fn steps(&self, fps: f64) -> u64 {
        match self {
            Self::Scenario(script) => script.steps(fps),
            Self::Replay(replay) => replay.steps(),
        }
    }

    pub fn motions(&self, input: Input, bodies: &[Body]) -> Vec<Vec2> {
        let mut motions = Vec::with_capacity(bodies.len());
        match self {
            Self::Scenario(script) => script.motions(input.cue, input.fps, bodies, &mut motions),
            Self::Replay(replay) => {
                motions.extend((0..bodies.len()).map(|body| replay.motion(input.cue, body)));
            }
        }
        motions.iter_mut().for_each(|motion| *motion *= input.pace * input.stretch);
        if let Some(velocity) = input.steering {
            motions[0] = velocity / input.fps as f32 * input.stretch;
        }
        motions
    }

    /// What each body holds in a side view, unless this step replays motions.
    pub fn keys(&self, input: Input, bodies: &[Body]) -> Option<Vec<Keys>> {
        let mut keys = vec![Keys::default(); bodies.len()];
        match self {
            Self::Scenario(script) => script.keys(input.cue, input.fps, bodies, &mut keys),
            Self::Replay(_) => _ = input.steering?,
        }
        keys.iter_mut().for_each(|keys| keys.run *= input.pace);
        if let Some(Vec2 { x, y }) = input.steering {
            keys[0] = Keys { run: x, jump: y < 0.0, drop: y > 0.0 };
        }
        Some(keys)
    }

    /// Whether a body's replayed motion passes down through one-way edges.
    pub fn is_dropping(&self, input: Input, body: usize) -> bool {
        matches!(self, Self::Replay(replay) if input.steering.is_none() && replay.is_dropping(input.cue, body))
    }
}

/// The inputs that lead from step `first` to step [`end`](Self::end).
#[derive(Debug, Default)]
pub(crate) struct Tape {
    first: u64,
    inputs: VecDeque<Input>,
    next_cue: u64,
}

impl Tape {
    pub fn starting_at(first: u64) -> Self {
        Self { first, ..Self::default() }
    }

    pub fn first(&self) -> u64 {
        self.first
    }

    pub fn end(&self) -> u64 {
        self.first + self.inputs.len() as u64
    }

    pub fn push(&mut self, fps: f64, pace: f32, steering: Option<Vec2>) {
        self.inputs.push_back(Input { cue: self.next_cue, fps, pace, stretch: 1.0, steering });
        self.next_cue += 1;
        self.forget_before(self.end().saturating_sub(MAX_STEPS));
    }

    /// The input that leads to `step`.
    pub fn get(&self, step: u64) -> Option<Input> {
        self.inputs.get(step.checked_sub(self.first + 1)? as usize).copied()
    }

    pub fn get_mut(&mut self, step: u64) -> Option<&mut Input> {
        self.inputs.get_mut(step.checked_sub(self.first + 1)? as usize)
    }

    pub fn forget_before(&mut self, step: u64) {
        while self.first < step && self.inputs.pop_front().is_some() {
            self.first += 1;
        }
    }

    pub fn forget_after(&mut self, step: u64) {
        while self.end() > step && self.inputs.pop_back().is_some() {
            self.next_cue -= 1;
        }
    }

    /// Makes `step` step 0 of a new run, with the same input still to come.
    pub fn begin_at(&mut self, step: u64) {
        self.forget_before(step);
        self.first = 0;
    }
}
