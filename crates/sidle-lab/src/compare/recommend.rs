//! Picks the best resolver from the figures. It never looks at an id.

use std::cmp::Ordering;

use sidle_judge::FaultKind;

use super::report::by_harm;
use super::words::number;
use super::{Figures, Verdict};

/// A crowd that sinks less deep than this into walls has only touched them, in tiles.
const TOUCHING: f64 = 0.01;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    verdict: &'a Verdict,
    figures: &'a Figures,
}

/// One thing to rank by, on which less is better.
struct Criterion {
    value: fn(Candidate<'_>) -> f64,
    /// How the runner-up falls short, given its value.
    shortfall: fn(f64) -> String,
}

/// In order: a later one decides only between resolvers that are equal on all before it.
const CRITERIA: [Criterion; 4] = [
    Criterion {
        value: |one| one.figures.harm,
        shortfall: |harm| format!("does more harm ({})", number(harm)),
    },
    Criterion {
        value: |one| {
            let depth = one.verdict.crowd.as_ref().map_or(0.0, |crowd| crowd.answers.penetration);
            if depth > TOUCHING { depth } else { 0.0 }
        },
        shortfall: |depth| format!("lets a crowd sink {} into walls", number(depth)),
    },
    Criterion {
        value: |one| -one.figures.safe_speed,
        shortfall: |speed| format!("is safe only up to {} tiles a second", -speed),
    },
    Criterion {
        value: |one| {
            let crowd = one.verdict.crowd.as_ref();
            crowd.map_or(one.figures.ns_per_step, |crowd| crowd.ns_per_body_step)
        },
        shortfall: |cost| match cost.is_nan() {
            true => "is as sound, and was not timed".into(),
            false => format!("is as sound, but costs more ({} ns)", number(cost)),
        },
    },
];

fn candidate(verdict: &Verdict) -> Option<Candidate<'_>> {
    Some(Candidate { verdict, figures: verdict.figures.as_ref()? })
}

/// The best first, and last those that have no figures.
pub(super) fn ranked<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Vec<&'a Verdict> {
    let mut ranked: Vec<_> = verdicts.collect();
    ranked.sort_by(|a, b| match (candidate(a), candidate(b)) {
        (Some(a), Some(b)) => decider(a, b).map_or(Ordering::Equal, |(_, order)| order),
        (a, b) => a.is_none().cmp(&b.is_none()),
    });
    ranked
}

/// The id of the best, and the reason.
pub(super) fn best<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Option<(String, String)> {
    let ranked: Vec<_> = ranked(verdicts).into_iter().filter_map(candidate).collect();
    let winner = *ranked.first()?;
    let mut reason = merits(winner.figures);
    reason.extend(winner.verdict.advice.map(|advice| format!(" {advice}")));
    if let Some(&next) = ranked.get(1)
        && let Some((criterion, _)) = decider(winner, next)
    {
        let shortfall = (criterion.shortfall)((criterion.value)(next));
        reason += &format!(" The next best, {}, {shortfall}.", next.verdict.id);
    }
    Some((winner.verdict.id.clone(), reason))
}

fn decider(a: Candidate<'_>, b: Candidate<'_>) -> Option<(&'static Criterion, Ordering)> {
    let orders = CRITERIA.iter().map(|one| (one, (one.value)(a).total_cmp(&(one.value)(b))));
    orders.into_iter().find(|(_, order)| order.is_ne())
}

fn merits(figures: &Figures) -> String {
    let (safe, leak_free) = (figures.safe_speed, figures.leak_free_speed);
    let safety = match figures.unsafe_speed {
        None => {
            format!("stayed out of the walls at every speed tried, up to {safe} tiles a second")
        }
        Some(_) if leak_free == 0.0 => "crossed a wall even at the lowest speed tried".into(),
        Some(_) if safe == 0.0 => {
            format!(
                "was not safe at any speed, but crossed no wall up to {leak_free} tiles a second"
            )
        }
        Some(_) => format!("stayed out of the walls up to {safe} tiles a second"),
    };
    let cost = match figures.ns_per_step {
        cost if cost.is_nan() => String::new(),
        cost => format!(", and cost {} ns a move", number(cost)),
    };
    format!("{} It {safety}{cost}.", faults(figures))
}

/// The gravest kind of fault and the commonest, each with what it means.
fn faults(figures: &Figures) -> String {
    let found = || by_harm().filter(|&kind| figures.rate(kind) > 0.0);
    let commonest = found().max_by(|&a, &b| figures.rate(a).total_cmp(&figures.rate(b)));
    let Some((gravest, commonest)) = found().next().zip(commonest) else {
        return format!("It had {}.", figures.fault_list());
    };
    let describe = |kind: FaultKind| {
        let rate = number(figures.rate(kind));
        format!("{kind} ({}), on {rate} of every 1,000 moves", kind.meaning())
    };
    let (harm, usual) = (number(figures.harm), describe(commonest));
    let mut text =
        format!("It scored {harm} out of 100 for harm. Its commonest fault was {usual}.");
    if gravest != commonest {
        text += &format!(" Its gravest was {}.", describe(gravest));
    }
    text
}
