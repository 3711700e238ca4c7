//! What a comparison found. It serialises as `sidle compare --json` prints it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use sidle::Vec2;
use sidle_judge::{Fault, FaultKind};

use super::case::Leg;
use super::course::Course;
use super::source::Replay;
use super::{Aim, Likeness, Place, recommend};
use crate::bench::Measurement;
use crate::{Colour, Listing, SideView};

/// All that one comparison measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Of the JSON form.
    pub version: u32,
    /// The level's path or name, or `None` for the built-in scenarios.
    pub level: Option<String>,
    /// The body in words, such as "a circle of radius 0.4".
    pub body: String,
    /// In tiles a second.
    pub speed: f64,
    /// Steps a second.
    pub fps: f64,
    /// Its settings, if it is a side view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side_view: Option<SideView>,
    /// The same seed finds the same faults.
    pub seed: u64,
    /// In the order asked for.
    pub resolvers: Vec<Verdict>,
    /// The id of the best, unless none supports the body.
    pub recommended: Option<String>,
    /// Why.
    pub reason: Option<String>,
    /// The id of the best classic method, if one was compared.
    pub recommended_classic: Option<String>,
    /// Why.
    pub classic_reason: Option<String>,
    /// That method in Python, if it is one of Sidle's.
    pub classic_listing: Option<Listing>,
    /// What a reader must know to take the figures rightly.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) courses: Arc<[Course]>,
}

/// One resolver's part of a [`Report`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Its id, with its settings.
    pub id: String,
    /// Whether it is one of the methods that people write for themselves.
    #[serde(rename = "classic")]
    pub is_classic: bool,
    /// `None` if it does not support the body.
    #[serde(flatten, serialize_with = "figures_or_nulls")]
    pub figures: Option<Figures>,
    /// Its crowd, if one was asked for and it supports it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crowd: Option<Measurement>,
    #[serde(skip)]
    pub(super) summary: String,
    #[serde(skip)]
    pub(super) colour: Colour,
    #[serde(skip)]
    pub(super) advice: Option<&'static str>,
    #[serde(skip)]
    pub(super) listing: Option<Listing>,
}

/// What was measured of a resolver that supports the body.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The time for one move of a wandering body, on one thread. External code has none, so NaN.
    pub ns_per_step: f64,
    /// In tiles a second: the highest speed tried below the first at which it entered a wall or
    /// tunnelled. It is 0 if it did so at the lowest.
    pub safe_speed: f64,
    /// That first speed, or `None` if it was safe at all that were tried.
    pub unsafe_speed: Option<f64>,
    /// Like the safe speed, but only crossing a wall counts. Sinking into one does not, nor does
    /// being thrown round a corner.
    pub leak_free_speed: f64,
    /// The first speed at which it crossed a wall, or `None` if it never did.
    pub leak_speed: Option<f64>,
    /// How far apart the same input ends at 30, 60 and 144 steps a second.
    pub frame_rate_shift: Shift,
    /// The runs of the hunt.
    pub runs: usize,
    /// The moves in those runs.
    pub moves: usize,
    /// For every kind, the number of those moves that had such a fault.
    pub faults: BTreeMap<FaultKind, u64>,
    /// From 0 to 100, the mean over the runs. A run that tunnels or leaves the world counts
    /// 100. Any other counts 10 times the greater of two shares: of its distance that was lost or
    /// unasked, and of the body's half width that sank into a wall. A resolver that loses nine
    /// tenths of all its distance scores 100.
    pub harm: f64,
    /// The worst fault of each kind at each kind of place, then those that limit its speed.
    pub cases: Vec<Finding>,
    /// For external code, the method that it is most like.
    #[serde(flatten)]
    pub likeness: Option<Likeness>,
    /// Each run's worst fault of each kind, with its course.
    #[serde(skip)]
    pub(super) spots: Vec<(usize, Fault)>,
}

/// A distance between end positions over many runs, in tiles.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// The mean.
    pub mean: f64,
    /// The largest.
    pub worst: f64,
}

/// A fault, shrunk to a short case whose last step shows it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What the judge says of the last step.
    #[serde(flatten)]
    pub fault: Fault,
    /// The path or name of its level.
    pub level: String,
    /// What the run that found it was aimed at.
    pub aim: Aim,
    /// Where the fault happened.
    pub place: Place,
    /// The speed, if it was found in the search for the safe speed and not by the hunt.
    pub at_speed: Option<f64>,
    /// Where the body starts.
    pub start: [f32; 2],
    /// Its input.
    pub(super) moves: Vec<Leg>,
    #[serde(flatten, serialize_with = "commands")]
    pub(super) replay: Replay,
    #[serde(skip)]
    pub(super) course: usize,
    #[serde(skip)]
    pub(super) trail: Vec<Vec2>,
}

impl Report {
    /// The resolver with this id.
    pub fn resolver(&self, id: &str) -> Option<&Verdict> {
        self.resolvers.iter().find(|verdict| verdict.id == id)
    }

    /// The resolvers from the least harm to the most, and then those that have no figures.
    pub fn ranked(&self) -> Vec<&Verdict> {
        recommend::ranked(self.resolvers.iter())
    }

    /// The kinds of fault that were looked for, the most harmful first.
    pub fn kinds(&self) -> Vec<FaultKind> {
        by_harm()
            .filter(|kind| FaultKind::in_view(self.side_view.is_some()).contains(kind))
            .collect()
    }
}

impl Figures {
    /// The faults of one kind in 1,000 moves.
    pub fn rate(&self, kind: FaultKind) -> f64 {
        let count = self.faults.get(&kind).copied().unwrap_or(0);
        1000.0 * count as f64 / self.moves.max(1) as f64
    }

    /// One case for each kind of fault, the most harmful kind first: the worst that the hunt found,
    /// or else the one that limits its speed.
    pub fn worst_cases(&self) -> impl Iterator<Item = &Finding> {
        by_harm().filter_map(|kind| {
            let rank = |case: &Finding| (case.at_speed.is_none(), case.fault.amount);
            let of_kind = self.cases.iter().filter(|case| case.fault.kind == kind);
            of_kind.reduce(|worst, case| if rank(case) > rank(worst) { case } else { worst })
        })
    }
}

impl Finding {
    /// The command for a POSIX shell that opens the viewer at the fault.
    pub fn command(&self) -> String {
        self.replay.view()
    }

    /// [`command`](Self::command), in the pieces between which a line can break.
    pub fn command_pieces(&self) -> impl Iterator<Item = String> {
        self.replay.view_pieces()
    }

    /// A pipeline for a POSIX shell that replays the case with no window, and has it judged.
    pub fn headless_command(&self) -> String {
        self.replay.headless()
    }
}

/// Every kind of fault, with those that lose the body before those that only hinder it.
pub(super) fn by_harm() -> impl Iterator<Item = FaultKind> {
    const WORST: [FaultKind; 2] = [FaultKind::Invalid, FaultKind::Tunnel];
    WORST.into_iter().chain(FaultKind::ALL.iter().copied().filter(|kind| !WORST.contains(kind)))
}

fn commands<S: Serializer>(replay: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Commands {
        replay: String,
        replay_words: Vec<String>,
        replay_headless: String,
    }
    let (replay_words, replay_headless) = (replay.view_words(), replay.headless());
    Commands { replay: replay.view(), replay_words, replay_headless }.serialize(serializer)
}

/// A resolver that does not support the body has no faults to count, which is not to have none.
fn figures_or_nulls<S: Serializer>(figures: &Option<Figures>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Fields<'a> {
        Measured {
            supported: bool,
            #[serde(flatten)]
            figures: &'a Figures,
        },
        Unsupported {
            supported: bool,
            ns_per_step: (),
            safe_speed: (),
            faults: (),
        },
    }
    match figures {
        Some(figures) => Fields::Measured { supported: true, figures },
        None => {
            Fields::Unsupported { supported: false, ns_per_step: (), safe_speed: (), faults: () }
        }
    }
    .serialize(to)
}
