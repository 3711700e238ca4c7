//! Finds the built-in method that external code behaves most like, and where the two part.

use serde::Serialize;
use sidle::{Body, Vec2, World};

use super::Aim;
use super::case::{Case, Input};
use super::field::Field;
use super::source::{Replay, pair};
use super::words::whole;
use crate::external::Answer;
use crate::{Choice, Mover, Registry};

/// Ends nearer than this are the same, in tiles. It is a tenth of what the judge can see.
const SAME: f32 = 1e-4;

/// How external code compares with the method that it is most like, on the moves of its hunt.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Likeness {
    /// That method's id, with its settings.
    pub most_like: String,
    /// The moves that both made, each from the same place.
    pub moves_compared: usize,
    /// Those on which they ended apart.
    pub moves_differing: usize,
    /// The first of those.
    pub first_difference: Option<Difference>,
}

/// One move that two resolvers end in different places.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The path or name of its level.
    pub level: String,
    /// Where the body starts.
    pub start: [f32; 2],
    /// What it was asked to do.
    pub motion: [f32; 2],
    /// Where the external code ends it.
    pub end: [f32; 2],
    /// Where the built-in method does.
    pub expected: [f32; 2],
    #[serde(rename = "replay", serialize_with = "Replay::serialize_view")]
    pub(super) replay: Replay,
}

/// How far one method is from the answers.
#[derive(Default)]
struct Distance {
    moves: usize,
    differing: usize,
    /// In tiles. A move counts for no more than its own length, or one leak would outweigh all.
    total: f64,
    /// With its course, and the method's own end.
    first: Option<(usize, Answer, Vec2)>,
}

impl Distance {
    fn mean(&self) -> f64 {
        self.total / self.moves as f64
    }
}

impl Field<'_> {
    /// `answers` has a list for each course, or none if the resolver is not external. Of methods that are equally like, one that was named
    /// wins, and then the earlier in the registry.
    pub(super) fn likeness(&self, external: &Choice, answers: &[Vec<Answer>]) -> Option<Likeness> {
        answers.first()?;
        let mut methods =
            [self.settings.resolvers.clone(), Registry::builtin().choices_in(self.settings.view)]
                .concat();
        methods.retain(|method| !method.entry().is_external());
        // The slow ones come last, when the best so far lets them be given up early.
        methods.sort_by_key(|method| method.entry().is_scanning() || method.entry().is_engine());

        let mut best: Option<(&Choice, Distance)> = None;
        for method in &methods {
            let to_beat = best.as_ref().map_or(f64::INFINITY, |(_, distance)| distance.mean());
            if to_beat > 0.0
                && let Some(distance) = self.distance(method, answers, to_beat)
            {
                best = Some((method, distance));
            }
        }
        let (method, distance) = best?;
        let difference = |(course, Answer { body, motion, end }, expected): (_, _, Vec2)| {
            let input = Input { motion, is_dropping: body.is_dropping() };
            let case = Case::new(course, Aim::Walk, body.position, [input].into_iter());
            Difference {
                level: self.courses[course].source.name.clone(),
                start: body.position.into(),
                motion: motion.into(),
                end: end.into(),
                expected: expected.into(),
                replay: self.stagehand(external, course).replay_beside(method, &case),
            }
        };
        Some(Likeness {
            most_like: method.to_string(),
            moves_compared: distance.moves,
            moves_differing: distance.differing,
            first_difference: distance.first.map(difference),
        })
    }

    /// `None` if the method cannot make these moves, or its mean distance is not under `to_beat`.
    fn distance(&self, method: &Choice, answers: &[Vec<Answer>], to_beat: f64) -> Option<Distance> {
        // A method that scans a large map gets only its share of the moves here too.
        let stride = self.cases.len().div_ceil(self.cases_for(method).len().max(1));
        let moves = answers.iter().map(|answers| answers.len().div_ceil(stride)).sum();
        let mut distance = Distance { moves, ..Distance::default() };
        for (index, (course, answers)) in self.courses.iter().zip(answers).enumerate() {
            let world = &course.ground.world;
            let mover = method.build(world).ok()?;
            mover.supports(world, course.ground.shape).then_some(())?;
            for &answer in answers.iter().step_by(stride) {
                let Some(expected) = other_end(&mover, world, answer) else { continue };
                let longest = answer.motion.length().max(SAME);
                distance.total += f64::from(expected.distance(answer.end).min(longest));
                distance.differing += 1;
                distance.first.get_or_insert((index, answer, expected));
                (distance.mean() < to_beat).then_some(())?;
            }
        }
        (moves > 0).then_some(distance)
    }
}

/// Where the method ends the move, unless that is where the answer does.
///
/// A body that is flush with a wall is on a knife's edge, and code that works in 64 bits may fall
/// to the other side of it. So an answer also agrees if the method gives it for a start that is one
/// rounding away.
fn other_end(mover: &Mover, world: &World, Answer { body, motion, end }: Answer) -> Option<Vec2> {
    let rounding = (body.position.abs() + motion.abs() + body.shape().half_size()) * f32::EPSILON;
    let same = SAME.max(4.0 * rounding.max_element());
    let end_from = |body: Body| world.move_body(mover, body, motion).position();
    let expected = end_from(body);
    let shifts = [-1.0, 0.0, 1.0];
    let mut beside = shifts.into_iter().flat_map(|x| shifts.map(|y| Vec2::new(x, y) * rounding));
    let agrees = expected.abs_diff_eq(end, same)
        || beside.any(|by| end_from(body.with_position(body.position + by)).abs_diff_eq(end, same));
    (!agrees).then_some(expected)
}

impl Likeness {
    /// What it shows of the resolver `id`, in a few sentences.
    pub fn describe(&self, id: &str) -> String {
        let (method, moves) = (&self.most_like, whole(self.moves_compared as f64));
        let Some(first) = &self.first_difference else {
            return format!(
                "{id} behaves like {method}: the two agree on all {moves} moves compared. Any \
                 faults on those moves are the method's own."
            );
        };
        let [start, motion, end, expected] =
            [first.start, first.motion, first.end, first.expected].map(|one| pair(one.into()));
        format!(
            "{id} behaves most like {method}, but the two differ on {} of {moves} moves. The first \
             is from {start} by {motion}: {id} ends at {end}, and {method} at {expected}.",
            whole(self.moves_differing as f64)
        )
    }
}

impl Difference {
    /// The command for a POSIX shell that shows the move under both, in the pieces between which a
    /// line can break.
    pub fn command_pieces(&self) -> impl Iterator<Item = String> {
        self.replay.view_pieces()
    }
}
