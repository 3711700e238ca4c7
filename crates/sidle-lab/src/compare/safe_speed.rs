//! Finds how fast a body can go before it is seen to enter a wall or tunnel, and to leak.

use sidle_judge::{Fault, FaultKind};

use super::aiming::Pace;
use super::case::Case;
use super::contender::Contender;
use super::course::plan;
use super::hunt::Tally;
use super::{Aim, Comparison};
use crate::Keys;

/// The speeds tried first double from a step of 2^-8 tiles to one of 2^4.
const RUNGS: std::ops::RangeInclusive<i32> = -8..=4;
/// Halvings of the range between the last safe speed and the first unsafe one.
const HALVINGS: usize = 5;
/// At each speed, the hunt's moves are divided by this.
const SHARE: usize = 20;
/// Runs that failed at higher speeds may take this many times as many moves again.
const SLOWED_FACTOR: usize = 2;
/// Long steps make short runs that are slow to judge, so their number is limited too.
const MOVES_PER_RUN: usize = 12;

const ENTERS: &[FaultKind] = &[FaultKind::Invalid, FaultKind::Penetration, FaultKind::Tunnel];

/// A fault that limits a speed.
struct Failure {
    case: Case,
    fault: Fault,
    is_leak: bool,
}

/// Which failures count for a limit.
type Counts = fn(&Failure) -> bool;
const ANY: Counts = |_| true;
const LEAKS: Counts = |failure| failure.is_leak;

/// The highest speed that was tried below the first at which a fault was seen.
pub(super) struct Limit {
    pub speed: f64,
    /// That first speed, and the fault. `None` if no speed that was tried had one.
    pub beyond: Option<(f64, Case, Fault)>,
}

/// The safe speed, and the leak-free one.
pub(super) fn limits(contender: &Contender<'_>, settings: &Comparison, hunt: &Tally) -> [Limit; 2] {
    // The hunt's own result stands for its speed. A scenario's script has a speed of its own.
    let aimed = hunt.worst.values().filter(|(case, _)| case.aim != Aim::Script);
    let others = aimed.filter(|(_, fault)| ENTERS.contains(&fault.kind)).map(|one| (one, false));
    let failures = (others.chain(hunt.leak.iter().map(|one| (one, true))))
        .map(|((case, fault), is_leak)| Failure { case: case.clone(), fault: *fault, is_leak });
    let seen = vec![(settings.speed, failures.collect())];
    let mut ladder = Ladder { contender, settings, moves: hunt.moves / SHARE, seen };
    ladder.climb(LEAKS);
    ladder.climb(ANY);
    [ANY, LEAKS].map(|counts| ladder.so_far(counts))
}

/// What was seen at each speed tried so far, in order of speed.
struct Ladder<'a> {
    contender: &'a Contender<'a>,
    settings: &'a Comparison,
    moves: usize,
    seen: Vec<(f64, Vec<Failure>)>,
}

impl Ladder<'_> {
    /// Tries speeds until the limit for these failures is closely known.
    fn climb(&mut self, counts: Counts) {
        for speed in RUNGS.map(|power| round(self.settings.fps * 2_f64.powi(power))) {
            if self.so_far(counts).beyond.is_some_and(|(failed, ..)| failed <= speed) {
                break;
            }
            self.try_speed(speed);
        }
        for _ in 0..HALVINGS {
            let Limit { speed, beyond: Some((failed, ..)) } = self.so_far(counts) else { break };
            if speed > 0.0 {
                self.try_speed(round(speed.midpoint(failed)));
            }
        }
    }

    fn so_far(&self, counts: Counts) -> Limit {
        let mut safe = 0.0;
        for (speed, failures) in &self.seen {
            if let Some(Failure { case, fault, .. }) = failures.iter().find(|one| counts(one)) {
                return Limit { speed: safe, beyond: Some((*speed, case.clone(), *fault)) };
            }
            safe = *speed;
        }
        Limit { speed: safe, beyond: None }
    }

    /// The runs that failed at higher speeds, over the same ground at this one. A leak that does
    /// not depend on speed would otherwise seem to end where the sample gets thinner.
    fn slowed_failures(&self, speed: f64) -> Vec<Case> {
        let mut failures: Vec<_> = (self.seen.iter().filter(|(failed, _)| *failed > speed))
            .flat_map(|(failed, failures)| failures.iter().map(move |one| (failed / speed, one)))
            .collect();
        failures.sort_by_key(|(_, failure)| (!failure.is_leak, failure.fault.step));

        let mut spare = (SLOWED_FACTOR * self.moves) as f64;
        let slow_down = |(ratio, Failure { case, fault, .. }): (f64, &Failure)| {
            // At the lower speed the fault may come later: near its limit, a leak is a slow creep.
            let steps = (2.0 * ratio * fault.step as f64 + 2.0).ceil();
            spare = Some(spare - steps).filter(|&left| left >= 0.0)?;
            if let Some(keying) = &case.keying {
                let last = fault.step as usize - 1;
                let keys = (0..steps as usize).map(|at| {
                    let keys = keying.keys[((at as f64 / ratio) as usize).min(last)];
                    Keys { run: keys.run / ratio as f32, ..keys }
                });
                return Some(case.with_keys(keys, keying.seconds));
            }
            let motions: Vec<_> = case.motions().take(fault.step as usize).collect();
            let motion_at = |step| motions[((step as f64 / ratio) as usize).min(motions.len() - 1)];
            let step = self.settings.step_at(speed);
            let slowed = (0..steps as usize).map(|at| motion_at(at).normalize_or_zero() * step);
            Some(case.with_input(case.start, slowed))
        };
        failures.into_iter().filter_map(slow_down).collect()
    }

    fn try_speed(&mut self, speed: f64) {
        let Err(place) = self.seen.binary_search_by(|(seen, _)| seen.total_cmp(&speed)) else {
            return;
        };
        let pace = Pace { longest_leg: 60, hold: 2, rest: 0, ..self.settings.pace_at(speed) };
        let mut failures: Vec<Failure> = Vec::new();
        let mut moves = 0;
        let fresh = plan(self.contender.courses, pace, self.settings.seed).take_while(|case| {
            let has_room = moves <= self.moves;
            moves += case.steps().max(MOVES_PER_RUN);
            has_room
        });
        for case in self.slowed_failures(speed).into_iter().chain(fresh) {
            let Some(run) = self.contender.run(&case) else { continue };
            let ground = &self.contender.courses[case.course].ground;
            for &fault in run.faults.iter().filter(|fault| ENTERS.contains(&fault.kind)) {
                let is_leak = ground.is_leak(&run.inputs, &run.trail, &fault);
                let is_like =
                    |old: &Failure| (old.fault.kind, old.is_leak) == (fault.kind, is_leak);
                if !failures.iter().any(is_like) {
                    failures.push(Failure { case: case.clone(), fault, is_leak });
                }
            }
            if failures.iter().any(LEAKS) {
                break;
            }
        }
        self.seen.insert(place, (speed, failures));
    }
}

/// To three significant digits, so that the speed reported is the speed tried.
fn round(speed: f64) -> f64 {
    format!("{speed:.2e}").parse().unwrap_or(speed)
}
