//! Finds how fast a body can go before it is seen to enter a wall, and to cross one.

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
const CROSSES: &[FaultKind] = &[FaultKind::Invalid, FaultKind::Tunnel];

/// The highest speed that was tried below the first at which a fault was seen.
pub(super) struct Limit {
    pub speed: f64,
    /// That first speed, and the fault. `None` if no speed that was tried had one.
    pub beyond: Option<(f64, Case, Fault)>,
}

/// The limit for entering a wall, and the one for crossing it.
pub(super) fn limits(contender: &Contender<'_>, settings: &Comparison, hunt: &Tally) -> [Limit; 2] {
    // The hunt's own result stands for its speed. A scenario's script has a speed of its own.
    let aimed = hunt.worst.values().filter(|(case, _)| case.aim != Aim::Script);
    let seen = vec![(settings.speed, aimed.cloned().collect())];
    let mut ladder = Ladder { contender, settings, moves: hunt.moves / SHARE, seen };
    ladder.climb(CROSSES);
    ladder.climb(ENTERS);
    [ENTERS, CROSSES].map(|kinds| ladder.so_far(kinds))
}

/// What was seen at each speed tried so far, in order of speed.
struct Ladder<'a> {
    contender: &'a Contender<'a>,
    settings: &'a Comparison,
    moves: usize,
    seen: Vec<(f64, Vec<(Case, Fault)>)>,
}

impl Ladder<'_> {
    /// Tries speeds until the limit for these kinds of fault is closely known.
    fn climb(&mut self, kinds: &[FaultKind]) {
        for speed in RUNGS.map(|power| round(self.settings.fps * 2_f64.powi(power))) {
            if self.so_far(kinds).beyond.is_some_and(|(failed, ..)| failed <= speed) {
                break;
            }
            self.try_speed(speed);
        }
        for _ in 0..HALVINGS {
            let Limit { speed, beyond: Some((failed, ..)) } = self.so_far(kinds) else { break };
            if speed > 0.0 {
                self.try_speed(round(speed.midpoint(failed)));
            }
        }
    }

    fn so_far(&self, kinds: &[FaultKind]) -> Limit {
        let mut safe = 0.0;
        for (speed, faults) in &self.seen {
            if let Some((case, fault)) = faults.iter().find(|(_, one)| kinds.contains(&one.kind)) {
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
            .flat_map(|(failed, faults)| faults.iter().map(move |fault| (failed / speed, fault)))
            .filter(|(_, (_, fault))| ENTERS.contains(&fault.kind))
            .collect();
        failures.sort_by_key(|(_, (_, fault))| (!CROSSES.contains(&fault.kind), fault.step));

        let mut spare = (SLOWED_FACTOR * self.moves) as f64;
        let slow_down = |(ratio, (case, fault)): (f64, &(Case, Fault))| {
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
        let mut faults: Vec<(Case, Fault)> = Vec::new();
        let mut moves = 0;
        let fresh = plan(self.contender.courses, pace, self.settings.seed).take_while(|case| {
            let has_room = moves <= self.moves;
            moves += case.steps().max(MOVES_PER_RUN);
            has_room
        });
        for case in self.slowed_failures(speed).into_iter().chain(fresh) {
            for fault in self.contender.run(&case).into_iter().flat_map(|run| run.faults) {
                if ENTERS.contains(&fault.kind)
                    && faults.iter().all(|(_, old)| old.kind != fault.kind)
                {
                    faults.push((case.clone(), fault));
                }
            }
            if faults.iter().any(|(_, fault)| CROSSES.contains(&fault.kind)) {
                break;
            }
        }
        self.seen.insert(place, (speed, faults));
    }
}

/// To three significant digits, so that the speed reported is the speed tried.
fn round(speed: f64) -> f64 {
    format!("{speed:.2e}").parse().unwrap_or(speed)
}
