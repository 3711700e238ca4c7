//! Runs the planned cases under one resolver, and adds up what the judge finds.

use std::collections::BTreeMap;

use sidle::Vec2;
use sidle_judge::{Fault, FaultKind};

use super::Aim;
use super::case::{Case, Run};
use super::contender::Contender;

/// The harm of a run that tunnels or leaves the world.
const HARM_OF_ESCAPE: f64 = 100.0;
/// The most harm that any other run can do.
const HARM_OF_OTHERS: f64 = 10.0;
/// A resolver that loses more than this share of all its distance is of no use, however safe.
const STUCK: f64 = 0.9;

/// What the hunt saw of one resolver.
#[derive(Default)]
pub(super) struct Tally {
    pub runs: usize,
    pub moves: usize,
    /// The number of steps with each kind of fault.
    pub counts: BTreeMap<FaultKind, u64>,
    /// The worst fault of each kind at each kind of site.
    pub worst: BTreeMap<(FaultKind, Aim), (Case, Fault)>,
    /// The first fault that took the body through something, or out of the world.
    pub leak: Option<(Case, Fault)>,
    /// Each run's worst fault of each kind, with its course.
    pub spots: Vec<(usize, Fault)>,
    harm: f64,
    distance: Distance,
}

#[derive(Clone, Copy, Default)]
struct Distance {
    travelled: f64,
    /// By snags, gaps, bumps, jitter and drift.
    wrong: f64,
}

impl Distance {
    fn share_wrong(self) -> f64 {
        if self.wrong > 0.0 { self.wrong / (self.wrong + self.travelled) } else { 0.0 }
    }
}

pub(super) fn hunt(contender: &Contender<'_>, cases: &[Case], on_case: impl Fn() + Sync) -> Tally {
    let runs = contender.share_out(cases, |contender, case| {
        on_case();
        contender.run(case)
    });
    let mut tally = Tally {
        counts: FaultKind::in_view(contender.choice.side_view().is_some())
            .iter()
            .map(|&kind| (kind, 0))
            .collect(),
        ..Tally::default()
    };
    for (case, run) in cases.iter().zip(runs) {
        if let Some(run) = run {
            let ground = &contender.courses[case.course].ground;
            tally.add(case, &run, ground.shape.half_size().min_element().into());
            // A scenario's script has a speed of its own.
            if tally.leak.is_none() && case.aim != Aim::Script {
                let leak =
                    run.faults.iter().find(|one| ground.is_leak(&run.inputs, &run.trail, one));
                tally.leak = leak.map(|&fault| (case.clone(), fault));
            }
        }
    }
    tally
}

impl Tally {
    /// From 0 for no fault to 100: the mean harm of a run.
    pub fn harm(&self) -> f64 {
        if self.distance.share_wrong() > STUCK {
            return HARM_OF_ESCAPE;
        }
        self.harm / self.runs.max(1) as f64
    }

    fn add(&mut self, case: &Case, run: &Run, half_width: f64) {
        let lengths = run.trail.windows(2).map(|pair| Vec2::distance(pair[0], pair[1]));
        let travelled = lengths.filter(|length| length.is_finite()).map(f64::from).sum();
        let mut distance = Distance { travelled, wrong: 0.0 };
        let mut harm: f64 = 0.0;
        for fault in &run.faults {
            *self.counts.entry(fault.kind).or_default() += 1;
            match fault.kind {
                FaultKind::Invalid | FaultKind::Tunnel => harm = HARM_OF_ESCAPE,
                FaultKind::Penetration => {
                    harm = harm.max(HARM_OF_OTHERS * (fault.amount / half_width).min(1.0));
                }
                _ => distance.wrong += fault.amount,
            }
        }
        self.harm += harm.max(HARM_OF_OTHERS * distance.share_wrong());
        self.distance.travelled += distance.travelled;
        self.distance.wrong += distance.wrong;
        self.runs += 1;
        self.moves += case.steps();

        for fault in FaultKind::ALL.iter().filter_map(|&kind| worst_of(&run.faults, kind)) {
            self.spots.push((case.course, fault));
            let key = (fault.kind, case.aim);
            if self.worst.get(&key).is_none_or(|(_, worst)| fault.amount > worst.amount) {
                self.worst.insert(key, (case.clone(), fault));
            }
        }
    }
}

/// The first of the largest faults of this kind.
pub(super) fn worst_of(faults: &[Fault], kind: FaultKind) -> Option<Fault> {
    let of_kind = faults.iter().copied().filter(|fault| fault.kind == kind);
    of_kind.reduce(|worst, fault| if fault.amount > worst.amount { fault } else { worst })
}
