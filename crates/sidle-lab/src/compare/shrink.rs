//! Cuts a faulty run down to a short case with round numbers.

use sidle::Vec2;
use sidle_judge::Fault;

use super::case::{Case, Input};
use super::contender::Contender;
use crate::bridge;

/// A shorter case is taken if its fault is at least this share of the first one's.
const STILL_AS_BAD: f64 = 0.9;
/// Rounding may change a motion by this share of its length, so that the speed stays the same.
const SAME_SPEED: f32 = 0.005;
/// A start this little inside a wall is flush with it, in tiles.
const FLUSH: f64 = 1e-4;
/// A case may also start where the resolver itself rests a body, up to this deep, in tiles.
const SLOP: f64 = 0.006;

/// A case whose last step has the fault.
#[derive(Clone, Debug)]
pub(super) struct Shrunk {
    pub case: Case,
    pub fault: Fault,
    pub trail: Vec<Vec2>,
}

/// Every case that it returns has been run and judged afresh. `None` means that the fault did not
/// happen again, which takes a resolver with a memory or a will of its own.
pub(super) fn shrink(contender: &Contender<'_>, case: &Case, fault: Fault) -> Option<Shrunk> {
    let attempt = |start: Vec2, inputs: &[Input]| {
        let case = case.with_input(start, inputs.iter().copied());
        let mut run = contender.run(&case)?;
        let is_as_bad =
            |found: &Fault| found.kind == fault.kind && found.amount >= STILL_AS_BAD * fault.amount;
        let fault = run.faults.into_iter().find(is_as_bad)?;
        let steps = fault.step as usize;
        run.trail.truncate(steps + 1);
        let case = case.with_input(start, case.inputs().take(steps));
        Some(Shrunk { case, fault, trail: run.trail })
    };
    // A case that starts inside a wall would blame the resolver for where we put the body.
    let ground = &contender.courses[case.course].ground;
    let attempt_if_fair = |start: Vec2, inputs: &[Input], deepest: f64| {
        let depth = || ground.scene.penetration(ground.judged_shape, bridge::point(start));
        (start.is_finite() && depth() <= deepest).then(|| attempt(start, inputs))?
    };

    // Keys become the motions that they asked for, which a replay can give from any step on.
    let inputs = contender.run(case)?.inputs;
    let mut best = attempt(case.start, &inputs[..fault.step as usize])?;

    let inputs: Vec<Input> = best.case.inputs().collect();
    let lengths = std::iter::successors(Some(1), |length| Some(length + 1 + length / 3));
    let mut later_starts = lengths.map_while(|length| inputs.len().checked_sub(length));
    let from = |first: usize| attempt_if_fair(best.trail[first], &inputs[first..], SLOP);
    best = later_starts.find_map(from).unwrap_or(best);

    let inputs: Vec<Input> = best.case.inputs().collect();
    let with_round_motions = |digits| {
        let round = |input: &Input| Input { motion: rounded(input.motion, digits), ..*input };
        let round: Vec<Input> = inputs.iter().map(round).collect();
        let is_close = |(a, b): (&Input, &Input)| {
            a.motion.distance(b.motion) <= SAME_SPEED * b.motion.length()
        };
        round.iter().zip(&inputs).all(is_close).then(|| attempt(best.case.start, &round))?
    };
    best = (1..=5).find_map(with_round_motions).unwrap_or(best);

    let inputs: Vec<Input> = best.case.inputs().collect();
    let with_round_start =
        |digits| attempt_if_fair(rounded(best.case.start, digits), &inputs, FLUSH);
    Some((1..=4).find_map(with_round_start).unwrap_or(best))
}

fn rounded(vector: Vec2, digits: u32) -> Vec2 {
    let scale = f64::from(10_u32.pow(digits));
    ((vector.as_dvec2() * scale).round() / scale).as_vec2() + Vec2::ZERO
}
