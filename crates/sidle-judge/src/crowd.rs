//! Judging bodies that push each other.

use std::ops::ControlFlow;

use crate::{
    Fault, Judge, Scene, Shape,
    geometry::{Bounds, Index},
    judge::usable,
};

/// How much larger than itself a body is taken to be when looking for those it may have pushed.
/// A crowd solver's passes can carry it out and back within one step.
const ELBOW_ROOM: f64 = 1.25;

/// Follows bodies that move at the same time and may push each other.
///
/// Being pushed is no fault: a body with a neighbour within reach is judged only for `invalid`,
/// `penetration` and `tunnel`. Overlaps between bodies are not judged.
///
/// ```
/// use sidle_judge::{CrowdJudge, Scene, Shape, Tiles};
///
/// let scene = Scene::from(Tiles::from_rows(&["....."])?);
/// let ball = Shape::circle(0.5)?;
/// let mut crowd = CrowdJudge::new([(ball, [1.0, 0.5]), (ball, [2.0, 0.5])]);
///
/// // The first is slowed and the second moves without input, because one shoves the other.
/// let faults = crowd.step(&scene, &[[0.2, 0.0], [0.0, 0.0]], &[[1.1, 0.5], [2.1, 0.5]]);
/// assert!(faults.is_empty());
/// # Ok::<(), sidle_judge::GeometryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CrowdJudge {
    judges: Vec<Judge>,
}

/// One body's part in a step of the crowd.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub body: usize,
    pub motion: [f64; 2],
    pub end: [f64; 2],
}

impl CrowdJudge {
    /// A judge for bodies with these shapes and starts, which are numbered from 0.
    pub fn new(bodies: impl IntoIterator<Item = (Shape, [f64; 2])>) -> Self {
        Self { judges: bodies.into_iter().map(|(shape, start)| Judge::new(shape, start)).collect() }
    }

    /// Puts a body somewhere without judging how it got there.
    ///
    /// # Panics
    /// If there is no such body.
    pub fn place(&mut self, body: usize, position: [f64; 2]) {
        self.judges[body].place(position);
    }

    /// Says whether a body's steps from now on are [drops](Judge::set_dropping).
    ///
    /// # Panics
    /// If there is no such body.
    pub fn set_dropping(&mut self, body: usize, is_dropping: bool) {
        self.judges[body].set_dropping(is_dropping);
    }

    /// Judges the next step, given what each body was asked and where it ended.
    ///
    /// # Panics
    /// If either slice does not have one item for each body.
    pub fn step(&mut self, scene: &Scene, motions: &[[f64; 2]], ends: &[[f64; 2]]) -> Vec<Fault> {
        let bodies = self.judges.len();
        assert!(motions.len() == bodies && ends.len() == bodies, "expected {bodies} bodies");
        let turns = (0..bodies).map(|body| Turn { body, motion: motions[body], end: ends[body] });
        let mut faults = Vec::new();
        self.take_turns(scene, &turns.collect::<Vec<_>>(), |fault| faults.push(fault));
        faults
    }

    /// Adds a body and returns its number.
    pub(crate) fn join(&mut self, shape: Shape, start: [f64; 2]) -> usize {
        self.judges.push(Judge::new(shape, start));
        self.judges.len() - 1
    }

    /// Judges a step that only these bodies take part in.
    pub(crate) fn take_turns(
        &mut self,
        scene: &Scene,
        turns: &[Turn],
        mut report: impl FnMut(Fault),
    ) {
        let ranges: Vec<_> = turns.iter().map(|turn| self.range(turn)).collect();
        let bodies = turns.iter().map(|turn| turn.body);
        let index = Index::new(ranges.iter().copied().zip(bodies));
        for (turn, range) in turns.iter().zip(ranges) {
            let stop_at_another = |_, body| {
                if body == turn.body { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let pushed = index.visit(range, stop_at_another).is_break();
            let judge = &mut self.judges[turn.body];
            for fault in judge.step_among_others(scene, turn.motion, turn.end, pushed) {
                report(Fault { body: turn.body, ..fault });
            }
        }
    }

    /// All the ground that the body may have covered in its step.
    fn range(&self, turn: &Turn) -> Bounds {
        let judge = &self.judges[turn.body];
        let Some(start) = judge.position() else { return Bounds::EMPTY };
        let places = [start, start + usable(turn.motion), turn.end.into()];
        let places = places.into_iter().filter(|place| place.is_finite());
        Bounds::of(places).grown(judge.shape().half_size() * ELBOW_ROOM)
    }
}
