//! Input that was written down: a saved trace, or a start and a list of moves.

use sidle::Vec2;
use sidle_judge::{Row, Trace};

use super::{MAX_BODIES, MAX_STEPS};
use crate::Error;

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    /// The number of the step at which the bodies are at their starts.
    pub first_step: u64,
    pub starts: Vec<Vec2>,
    steps: Steps,
}

#[derive(Clone, Debug)]
enum Steps {
    /// One motion a step, for every body.
    Moves(Vec<Vec2>),
    /// For each step and each body, the motion and where it ended.
    Trace(Vec<(Vec2, Vec2)>),
}

impl Replay {
    /// Each move is a motion and the number of steps that it is kept up.
    pub fn of_moves(starts: &[Vec2], moves: &[(Vec2, u64)]) -> Result<Self, Error> {
        let steps = moves.iter().fold(0_u64, |sum, (_, count)| sum.saturating_add(*count));
        check_size(steps, starts.len())?;
        let motions = moves.iter().flat_map(|&(motion, count)| (0..count).map(move |_| motion));
        Ok(Self { first_step: 0, starts: starts.to_vec(), steps: Steps::Moves(motions.collect()) })
    }

    pub fn of_trace(trace: &Trace) -> Result<Self, Error> {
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
        let point = |[x, y]: [f64; 2]| Vec2::new(x as f32, y as f32);
        let rows = trace.rows()[first.len()..].iter();
        Ok(Self {
            first_step,
            starts: first.iter().map(|row| point(row.position)).collect(),
            steps: Steps::Trace(rows.map(|row| (point(row.motion), point(row.position))).collect()),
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

    /// What a body is asked in a step, counted from 0. Past the end it is asked nothing.
    pub fn motion(&self, cue: u64, body: usize) -> Vec2 {
        match &self.steps {
            Steps::Moves(motions) => motions.get(cue as usize).copied(),
            Steps::Trace(_) => self.recorded(cue).and_then(|rows| Some(rows.get(body)?.0)),
        }
        .unwrap_or_default()
    }

    /// Each body's motion and end, if a trace has this step.
    pub fn recorded(&self, cue: u64) -> Option<&[(Vec2, Vec2)]> {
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
