//! Hunts for each resolver's faults on a level, measures its cost, and says which to pick.
//!
//! The hunt finds the level's seams, corners, gaps, pinches and thin walls, and gives every
//! resolver the same runs: most aimed at those places, and some at random. The judge checks each
//! step. The worst faults are shrunk to a few steps, with the command that replays them.
//!
//! ```
//! use sidle::World;
//! use sidle_lab::Registry;
//! use sidle_lab::compare::{Comparison, Source};
//!
//! let world = World::from_rows(["......", "..#...", "......"])?;
//! let resolvers = Registry::builtin().choose_list("tile-point,sweep")?;
//! let comparison = Comparison::new(resolvers).with_effort(2_000).with_seconds(0.1);
//! let report = comparison.run(&world, Source::new("pillar.txt"), |_, _| ())?;
//! assert_eq!(report.recommended.as_deref(), Some("sweep"));
//! # Ok::<(), sidle_lab::Error>(())
//! ```

mod aiming;
mod assert;
mod case;
mod contender;
mod cost;
mod course;
mod field;
mod frame_rate;
mod hunt;
mod leak;
mod likeness;
mod page;
mod recommend;
mod report;
mod safe_speed;
mod shrink;
mod site;
mod source;
mod words;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
use sidle::{Shape, World};

pub use assert::assert_no_faults;
pub use likeness::{Difference, Likeness};
pub use page::{illustrate, level_picture};
pub use report::{Figures, Finding, Report, Shift, Verdict};
pub use site::{Aim, Place};
pub use source::{Source, size_of};
pub use words::Sheet;

use crate::{Choice, Error, SideView, limits};
use cost::Costs;

/// Of the body, unless one is given, in tiles.
const RADIUS: f32 = 0.4;

/// The judge can tell a snag from a head-on stop in a step this long, in tiles.
const SHORTEST_SNAG: f64 = 0.004;
const MOVES: RangeInclusive<f64> = 100.0..=10_000_000.0;

/// The part of the progress that comes before the timing.
const HUNT_PROGRESS: f64 = 0.6;

/// The resolvers to compare, and the body and speed to compare them with.
///
/// ```
/// use sidle::World;
/// use sidle_judge::FaultKind;
/// use sidle_lab::{Comparison, Registry};
///
/// let world = World::from_rows(["......", "..#...", "......"])?;
/// let dash = Comparison::new([Registry::builtin().choose("sweep")?]).with_speed(90.0);
/// dash.with_effort(2_000).assert_none(&[FaultKind::Tunnel], &world);
/// # Ok::<(), sidle_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    resolvers: Vec<Choice>,
    shape: Option<Shape>,
    speed: f64,
    fps: f64,
    view: Option<SideView>,
    bodies: Option<usize>,
    has_right_of_way: bool,
    seed: u64,
    moves: usize,
    seconds: f64,
    program: String,
}

impl Comparison {
    /// The speed unless another is given, in tiles a second.
    #[doc(hidden)]
    pub const SPEED: f64 = 5.0;
    /// The steps a second unless another number is given.
    #[doc(hidden)]
    pub const FPS: f64 = 60.0;
    /// The moves of the hunt for each resolver, unless another number is given.
    #[doc(hidden)]
    pub const EFFORT: usize = 40_000;

    /// These resolvers, each once, with a circle of radius 0.4 at 5 tiles and 60 steps a second.
    pub fn new(resolvers: impl IntoIterator<Item = Choice>) -> Self {
        let mut distinct = Vec::new();
        for choice in resolvers {
            if !distinct.contains(&choice) {
                distinct.push(choice);
            }
        }
        Self {
            resolvers: distinct,
            shape: None,
            speed: Self::SPEED,
            fps: Self::FPS,
            view: None,
            bodies: None,
            has_right_of_way: false,
            seed: 0,
            moves: Self::EFFORT,
            seconds: 3.0,
            program: "sidle".into(),
        }
    }

    /// The same, with a body of this shape.
    #[must_use]
    pub fn with_shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// The same, at this many tiles a second.
    #[must_use]
    pub fn with_speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// The same, at this many steps a second.
    #[must_use]
    pub fn with_fps(self, fps: f64) -> Self {
        Self { fps, ..self }
    }

    /// The same, in this side view or in none.
    #[must_use]
    #[doc(hidden)]
    pub fn in_view(self, view: Option<SideView>) -> Self {
        let resolvers = self.resolvers.into_iter().map(|choice| choice.in_view(view)).collect();
        Self { resolvers, view, ..self }
    }

    /// The same, and also a crowd of this many. One body is no crowd.
    #[must_use]
    #[doc(hidden)]
    pub fn with_bodies(self, bodies: usize) -> Self {
        Self { bodies: (bodies > 1).then_some(bodies), ..self }
    }

    /// The same, with right of way in the crowd.
    #[must_use]
    #[doc(hidden)]
    pub fn with_right_of_way(self, has_right_of_way: bool) -> Self {
        Self { has_right_of_way, ..self }
    }

    /// The same, with other runs.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same, hunting with about this many moves for each resolver, and not 40,000. Fewer are
    /// made if the body and its step span more than four tiles.
    #[must_use]
    pub fn with_effort(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// The same, with this allowance for timing all the resolvers. The default is 3 seconds, and a
    /// crowd gets six times as long. The faults do not depend on it.
    #[must_use]
    #[doc(hidden)]
    pub fn with_seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// The same, with replay commands that call this program and not `sidle`.
    #[must_use]
    #[doc(hidden)]
    pub fn with_program(self, program: impl Into<String>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Compares them on a level whose unit is the width of a tile. `progress` is told the part
    /// done, from 0 to 1, and what is going on.
    #[doc(hidden)]
    pub fn run(
        &self,
        world: &World,
        source: Source,
        progress: impl Fn(f64, &str) + Sync,
    ) -> Result<Report, Error> {
        self.run_on(Some((world, source)), &progress)
    }

    /// Compares them on the scenarios for one body: on each one's script, and on its level as
    /// [`run`](Self::run) would. Each has its own body, unless a shape was given.
    #[doc(hidden)]
    pub fn run_scenarios(&self, progress: impl Fn(f64, &str) + Sync) -> Result<Report, Error> {
        self.run_on(None, &progress)
    }

    fn run_on(
        &self,
        level: Option<(&World, Source)>,
        progress: &(dyn Fn(f64, &str) + Sync),
    ) -> Result<Report, Error> {
        progress(0.0, "surveying the level");
        let (world, name) =
            level.as_ref().map(|(world, source)| (*world, source.name.clone())).unzip();
        let field = self.field(level)?;

        let total: usize = self.resolvers.iter().map(|choice| field.cases_for(choice).len()).sum();
        let (done, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let examine = |choice: &Choice| {
            let what = format!("hunting {choice}");
            let on_case = || {
                let done = done.fetch_add(1, Ordering::Relaxed);
                progress(HUNT_PROGRESS * done as f64 / total as f64, &what);
            };
            if has_failed.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let result = (field.contender(choice))
                .and_then(|found| found.map(|one| field.examine(&one, on_case)).transpose());
            has_failed.fetch_or(result.is_err() && choice.entry().is_external(), Ordering::Relaxed);
            result
        };
        // External code is last in the list. It goes first, so that its errors come at once.
        let mut results: Vec<Result<_, Error>> =
            self.resolvers.par_iter().rev().with_max_len(1).map(examine).collect();
        results.reverse();

        // A level that is past one engine's limits is no reason to withhold the others' figures.
        let (mut notes, mut figures, mut built) = (Vec::new(), Vec::new(), Vec::new());
        for (choice, result) in self.resolvers.iter().zip(results) {
            match result {
                Err(error @ Error::Unavailable { .. }) => {
                    notes.push(format!("{error}."));
                    figures.push(None);
                }
                Err(error) if choice.entry().is_engine() => {
                    notes.push(format!("{choice} cannot take this level: {error}."));
                    figures.push(None);
                }
                result => {
                    figures.push(result?);
                    built.extend((!choice.entry().is_external()).then(|| choice.clone()));
                }
            }
        }

        let timing =
            |done, what: &str| progress(HUNT_PROGRESS + (1.0 - HUNT_PROGRESS) * done, what);
        let costs = Costs::measure(self, &built, world, timing)?;

        let mut resolvers = Vec::new();
        for (choice, mut figures) in self.resolvers.iter().zip(figures) {
            let (id, entry) = (choice.to_string(), choice.entry());
            if let Some(figures) = &mut figures {
                figures.ns_per_step =
                    costs.of(&id, "walk").map_or(f64::NAN, |walk| walk.ns_per_body_step);
                notes.extend(field.notes(choice, figures));
            }
            let crowd = costs.of(&id, "crowd").cloned();
            let (summary, colour) = (entry.summary().into(), entry.colour());
            resolvers.push(Verdict {
                id,
                is_classic: entry.is_classic(),
                figures,
                crowd,
                summary,
                colour,
                advice: entry.advice,
                listing: entry.listing,
            });
        }
        notes.extend(general_notes(self, &resolvers, world.is_some(), field.has_aimed_runs()));

        let (recommended, reason) = recommend::best(resolvers.iter()).unzip();
        let classics = resolvers.iter().filter(|verdict| verdict.is_classic);
        let classic_listing =
            recommend::ranked(classics.clone()).first().and_then(|best| best.listing);
        let (recommended_classic, classic_reason) = recommend::best(classics).unzip();
        Ok(Report {
            version: 1,
            body: match self.shape {
                None if name.is_none() => "each one's own body".into(),
                _ => words::body(self.shape()?),
            },
            level: name,
            speed: self.speed,
            fps: self.fps,
            side_view: self.view,
            seed: self.seed,
            resolvers,
            recommended,
            reason,
            recommended_classic,
            classic_listing: classic_listing.filter(|_| classic_reason.is_some()),
            classic_reason,
            notes,
            courses: field.courses,
        })
    }

    fn shape(&self) -> Result<Shape, Error> {
        Ok(self.shape.unwrap_or(Shape::circle(RADIUS)?))
    }

    /// The length of a step, in tiles.
    fn step_at(&self, speed: f64) -> f32 {
        (speed / self.fps) as f32
    }

    fn check(&self) -> Result<(), Error> {
        limits::require_pace(self.speed, self.fps)?;
        limits::require_shape(self.shape()?)?;
        limits::require_within("the number of moves", self.moves as f64, MOVES)
    }
}

fn general_notes(
    settings: &Comparison,
    resolvers: &[Verdict],
    has_level: bool,
    has_walls: bool,
) -> impl Iterator<Item = String> {
    let mut crowds = resolvers.iter().filter_map(|verdict| verdict.crowd.as_ref());
    let notes = [
        (
            !has_level,
            "Each scenario's script runs at its own speed, and the aimed runs on its level at the \
             speed above. Costs are those of the benchmarks' map of 256 x 256 tiles.",
        ),
        (
            settings.speed / settings.fps < SHORTEST_SNAG,
            "Steps this short are below what the judge calls a snag, so a resolver that sticks \
             looks better than it is. Compare at a higher speed too.",
        ),
        (
            settings.has_right_of_way && settings.bodies.is_some(),
            "The crowd has right of way, except under an engine, which steps a crowd of its own.",
        ),
        (!has_walls, "The level has no wall to aim at, so there was little that could go wrong."),
        (
            crowds.any(|crowd| crowd.bodies < crowd.workload_bodies),
            "A resolver too slow for the whole crowd got fewer bodies, which on the same level \
             meet less often. Run it alone with -r to give it more time.",
        ),
        (cfg!(debug_assertions), "This is a debug build, so the costs mean little: use --release."),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into())
}
