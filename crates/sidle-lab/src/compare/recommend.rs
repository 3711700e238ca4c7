//! Picks the best resolver from the figures. It never looks at an id.

use std::cmp::Ordering;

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
        shortfall: |cost| format!("is as sound, but costs more ({} ns)", number(cost)),
    },
];

/// The id of the best, and the reason.
pub(super) fn best<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Option<(String, String)> {
    let candidate =
        |verdict: &'a Verdict| Some(Candidate { verdict, figures: verdict.figures.as_ref()? });
    let mut ranked: Vec<_> = verdicts.filter_map(candidate).collect();
    ranked.sort_by(|&a, &b| decider(a, b).map_or(Ordering::Equal, |(_, order)| order));

    let winner = *ranked.first()?;
    let mut reason = merits(winner.figures);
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
    let safety = match figures.unsafe_speed {
        None => format!(
            "stayed out of the walls at every speed tried, up to {} tiles a second",
            figures.safe_speed
        ),
        Some(_) if figures.leak_free_speed == 0.0 => {
            "crossed a wall even at the lowest speed tried".into()
        }
        Some(_) if figures.safe_speed == 0.0 => {
            format!(
                "entered a wall even at the lowest speed tried, but crossed none up to {} tiles a second",
                figures.leak_free_speed
            )
        }
        Some(_) => format!("stayed out of the walls up to {} tiles a second", figures.safe_speed),
    };
    let faults = match figures.fault_list() {
        list if figures.harm == 0.0 => format!("had {list}"),
        list => format!("scored {} for harm ({list})", number(figures.harm)),
    };
    format!("It {faults}, {safety}, and cost {} ns a move.", number(figures.ns_per_step))
}
