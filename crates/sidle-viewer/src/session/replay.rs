//! Input that was written down: a saved trace, or a start and a list of moves.

use sidle::Vec2;
use sidle_judge::{Row, Trace};

use super::{MAX_BODIES, MAX_STEPS};
use crate::Error;

/// A motion that is kept up for some steps.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// Of each step.
    pub motion: Vec2,
    /// How many.
    pub steps: u64,
    /// Whether they pass down through one-way edges.
    pub is_dropping: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    /// The number of the step at which the bodies are at their starts.
    pub first_step: u64,
    /// With none, one body starts at the level's spawn.
    pub starts: Vec<Vec2>,
    steps: Steps,
}

#[derive(Clone, Debug)]
enum Steps {
    /// One a step, for every body.
    Moves(Vec<Ask>),
    /// For each step and each body, what it was asked and where it ended.
    Trace(Vec<(Ask, Vec2)>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Ask {
    motion: Vec2,
    is_dropping: bool,
}

impl Replay {
    pub fn of_moves(starts: &[Vec2], legs: &[Leg]) -> Result<Self, Error> {
        let steps = legs.iter().fold(0_u64, |sum, leg| sum.saturating_add(leg.steps));
        check_size(steps, starts.len().max(1))?;
        let asks = legs.iter().flat_map(|&Leg { motion, steps, is_dropping }| {
            (0..steps).map(move |_| Ask { motion, is_dropping })
        });
        Ok(Self { first_step: 0, starts: starts.to_vec(), steps: Steps::Moves(asks.collect()) })
    }

    /// The trace has `per_tile` units to a tile.
    pub fn of_trace(trace: &Trace, per_tile: f64) -> Result<Self, Error> {
        let mut steps = trace.rows().chunk_by(|a, b| a.step == b.step);
        let first = steps.next().ok_or_else(|| Error::input("the trace has no rows"))?;
        check_size(steps.clone().count() as u64, first.len())?;
        let first_step = first[0].step;
        if first_step > u64::from(u32::MAX) {
            return Err(Error::input(format!("the trace starts too late, at step {first_step}")));
        }
        let same_bodies =
            |rows: &[Row]| rows.iter().map(|r| r.body).eq(first.iter().map(|r| r.body));
        if let Some(rows) = steps.find(|rows| !same_bodies(rows)) {
            return Err(Error::input(format!(
                "a body joins or leaves the trace at step {}; a replay needs the same bodies \
                 throughout (`sidle judge` does not)",
                rows[0].step
            )));
        }
        let point = |[x, y]: [f64; 2]| Vec2::new((x / per_tile) as f32, (y / per_tile) as f32);
        let ask = |row: &Row| Ask { motion: point(row.motion), is_dropping: row.is_dropping() };
        let rows = trace.rows()[first.len()..].iter();
        Ok(Self {
            first_step,
            starts: first.iter().map(|row| point(row.position)).collect(),
            steps: Steps::Trace(rows.map(|row| (ask(row), point(row.position))).collect()),
        })
    }

    pub fn steps(&self) -> u64 {
        match &self.steps {
            Steps::Moves(motions) => motions.len() as u64,
            Steps::Trace(rows) => (rows.len() / self.starts.len()) as u64,
        }
    }

    pub fn is_trace(&self) -> bool {
        matches!(self.steps, Steps::Trace(_))
    }

    /// The moves that were given. A trace has none.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        let asks = if let Steps::Moves(asks) = &self.steps { &asks[..] } else { &[] };
        asks.chunk_by(|a, b| a == b).map(|run| {
            let Ask { motion, is_dropping } = run[0];
            Leg { motion, steps: run.len() as u64, is_dropping }
        })
    }

    /// What a body is asked in a step, counted from 0. Past the end it is asked nothing.
    pub fn motion(&self, cue: u64, body: usize) -> Vec2 {
        self.ask(cue, body).motion
    }

    pub fn is_dropping(&self, cue: u64, body: usize) -> bool {
        self.ask(cue, body).is_dropping
    }

    /// Each body's motion and end, if a trace has this step.
    pub fn recorded(&self, cue: u64) -> Option<impl Iterator<Item = (Vec2, Vec2)>> {
        Some(self.rows(cue)?.iter().map(|&(ask, end)| (ask.motion, end)))
    }

    fn ask(&self, cue: u64, body: usize) -> Ask {
        match &self.steps {
            Steps::Moves(asks) => asks.get(cue as usize).copied(),
            Steps::Trace(_) => self.rows(cue).and_then(|rows| Some(rows.get(body)?.0)),
        }
        .unwrap_or_default()
    }

    fn rows(&self, cue: u64) -> Option<&[(Ask, Vec2)]> {
        let Steps::Trace(rows) = &self.steps else { return None };
        rows.chunks_exact(self.starts.len()).nth(cue as usize)
    }
}

fn check_size(steps: u64, bodies: usize) -> Result<(), Error> {
    if steps > MAX_STEPS || !(1..=MAX_BODIES).contains(&bodies) {
        return Err(Error::input(format!(
            "the viewer replays up to {MAX_STEPS} steps of 1 to {MAX_BODIES} bodies, \
             and this is {steps} steps of {bodies}"
        )));
    }
    Ok(())
}
