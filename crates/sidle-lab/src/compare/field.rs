//! The courses and runs that every resolver gets, and one resolver's way through them.

use std::sync::Arc;

use sidle::{Vec2, World};
use sidle_judge::{Fault, FaultKind};

use super::aiming::Pace;
use super::case::{Case, first_moves};
use super::contender::Contender;
use super::course::{Course, plan};
use super::hunt::{Tally, hunt};
use super::safe_speed::limits;
use super::shrink::{Shrunk, shrink};
use super::source::Stagehand;
use super::{Aim, Comparison, Figures, Finding, Place, Source, frame_rate};
use crate::{Choice, Error, Scenario};

/// A resolver that scans the map gets all the moves on a map of this many tiles, and fewer by the
/// square root on a larger one.
const SCANNED_TILES: f64 = 1024.0;
/// A body and its step get all the moves while they span at most this many tiles.
const USUAL_SPAN: f64 = 4.0;
/// However slow a resolver, it gets about this many moves, unless fewer were asked for.
const FEWEST_MOVES: usize = 300;

pub(super) struct Field<'a> {
    pub settings: &'a Comparison,
    pub courses: Arc<[Course]>,
    /// The scenarios' own runs first, then the planned ones.
    pub cases: Vec<Case>,
}

impl Comparison {
    /// On a level, or with none on the scenarios.
    pub(super) fn field(&self, level: Option<(&World, Source)>) -> Result<Field<'_>, Error> {
        self.check()?;
        let (mut courses, mut cases) = (Vec::new(), Vec::new());
        if let Some((world, source)) = level {
            courses.push(Course::new(source, world.clone(), self.shape()?, self.view, self.seed)?);
        } else {
            let is_apt =
                |it: &&Scenario| !it.is_crowd() && it.is_side_view() == self.view.is_some();
            let scripted = if self.view.is_some() { Case::scripted_keys } else { Case::scripted };
            for scenario in Scenario::all().iter().filter(is_apt) {
                let stage = scenario.stage(self.shape, None)?;
                let (source, player) = (Source::new(scenario.name()), stage.bodies[0]);
                let course =
                    Course::new(source, stage.world, player.shape(), self.view, self.seed)?;
                // A replay has no way to move a lift.
                if !course.places.is_empty() && stage.lifts.is_empty() {
                    cases.push(scripted(courses.len(), player, &stage.script, self.fps));
                    courses.push(course);
                }
            }
        }
        if courses.iter().all(|course| course.places.is_empty()) {
            return Err(Error::NoRoom);
        }

        let pace = self.pace_at(self.speed);
        let span = f64::from(pace.step + self.shape()?.size().max_element());
        let mut moves = self.share_of_moves(self.moves, USUAL_SPAN / span);
        cases.extend(plan(&courses, pace, self.seed).take_while(|case| {
            let has_room = moves > 0;
            moves = moves.saturating_sub(case.steps());
            has_room
        }));
        Ok(Field { settings: self, courses: courses.into(), cases })
    }

    pub(super) fn pace_at(&self, speed: f64) -> Pace {
        let (step, seconds) = (self.step_at(speed), self.fps.recip() as f32);
        Pace { step, seconds, longest_leg: 120, hold: 10, rest: 4 }
    }

    fn share_of_moves(&self, moves: usize, share: f64) -> usize {
        ((moves as f64 * share.min(1.0)) as usize).max(FEWEST_MOVES.min(moves))
    }
}

impl Field<'_> {
    /// `None` if the resolver supports no course's body.
    pub fn contender<'a>(&'a self, choice: &'a Choice) -> Result<Option<Contender<'a>>, Error> {
        Ok(Some(Contender::new(choice, &self.courses)?).filter(Contender::supports_any))
    }

    /// The runs for one resolver. How many follows from the level's size and never from a clock,
    /// so that the same seed finds the same faults on any machine.
    pub fn cases_for(&self, choice: &Choice) -> &[Case] {
        if !choice.entry().is_scanning() {
            return &self.cases;
        }
        let size = |Course { ground, .. }: &Course| {
            let world = &ground.world;
            f64::from(world.columns()) * f64::from(world.rows()) + world.shapes().count() as f64
        };
        let share = (SCANNED_TILES / self.courses.iter().map(size).fold(1.0, f64::max)).sqrt();
        let moves = self.cases.iter().map(Case::steps).sum();
        first_moves(&self.cases, self.settings.share_of_moves(moves, share))
    }

    pub fn hunt(&self, contender: &Contender<'_>, on_case: impl Fn() + Sync) -> Tally {
        hunt(contender, self.cases_for(contender.choice), on_case)
    }

    /// Everything but the cost, which is timed afterwards.
    pub fn examine(
        &self,
        contender: &Contender<'_>,
        on_case: impl Fn() + Sync,
    ) -> Result<Figures, Error> {
        let (tally, answers) = contender.recording(|| self.hunt(contender, on_case));
        contender.check()?;
        let [safe, leak_free] = limits(contender, self.settings, &tally);

        let hunted = tally.worst.values().map(|(case, fault)| (case, *fault, None));
        let mut limits: Vec<_> = safe.beyond.iter().chain(&leak_free.beyond).collect();
        limits.dedup();
        limits.retain(|(speed, ..)| *speed != self.settings.speed);
        let limits = limits.into_iter().map(|(speed, case, fault)| (case, *fault, Some(*speed)));
        let cases = hunted.chain(limits);
        let cases =
            cases.filter_map(|(case, fault, speed)| self.finding(contender, case, fault, speed));

        let figures = Figures {
            cases: cases.collect(),
            ns_per_step: f64::NAN,
            safe_speed: safe.speed,
            unsafe_speed: safe.beyond.map(|(speed, ..)| speed),
            leak_free_speed: leak_free.speed,
            leak_speed: leak_free.beyond.map(|(speed, ..)| speed),
            frame_rate_shift: frame_rate::shift(
                contender,
                &self.cases,
                self.settings.fps,
                tally.moves,
            ),
            harm: tally.harm(),
            runs: tally.runs,
            moves: tally.moves,
            faults: tally.counts,
            spots: tally.spots,
            likeness: self.likeness(contender.choice, &answers),
        };
        contender.check().map(|()| figures)
    }

    /// The fault, shrunk. `None` if it does not happen again.
    pub fn finding(
        &self,
        contender: &Contender<'_>,
        case: &Case,
        fault: Fault,
        at_speed: Option<f64>,
    ) -> Option<Finding> {
        let Shrunk { case, fault, trail } = shrink(contender, case, fault)?;
        let Course { source, ground, .. } = &self.courses[case.course];
        let inputs: Vec<_> = case.inputs().collect();
        let at = Vec2::new(fault.x as f32, fault.y as f32);
        let place = match Place::of(&ground.world, ground.shape, at, ground.view.is_some()) {
            place if fault.kind != FaultKind::Tunnel => place,
            _ if ground.is_leak(&inputs, &trail, &fault) => Place::Through,
            Place::OutsideCorner => Place::RoundCorner,
            _ => Place::Thrown,
        };
        Some(Finding {
            fault,
            level: source.name.clone(),
            aim: case.aim,
            place,
            at_speed,
            start: case.start.to_array(),
            replay: self.stagehand(contender.choice, case.course).replay(&case),
            course: case.course,
            moves: case.legs,
            trail,
        })
    }

    pub fn stagehand<'a>(&'a self, choice: &'a Choice, course: usize) -> Stagehand<'a> {
        let Course { source, ground, .. } = &self.courses[course];
        let Comparison { program, fps, .. } = self.settings;
        Stagehand { program, source, choice, shape: ground.shape, fps: *fps }
    }

    /// What a reader must know about how one resolver was run.
    pub fn notes(&self, choice: &Choice, figures: &Figures) -> Vec<String> {
        let mut notes = Vec::new();
        let planned = self.cases_for(choice).len();
        if planned < self.cases.len() {
            notes.push(format!(
                "{choice} scans the whole map on every move, so it made only {planned} of the {} \
                 runs. Compare its rates, not its counts.",
                self.cases.len()
            ));
        }
        if figures.runs < planned {
            notes.push(format!(
                "{choice} does not support every scenario's body, and made {} of the {planned} runs.",
                figures.runs
            ));
        }
        if choice.entry().is_external() {
            notes.push(format!(
                "{choice} is not timed, since the pipe to it would be most of the time."
            ));
        }
        let has_case = |kind| figures.cases.iter().any(|case| case.fault.kind == kind);
        if figures.faults.iter().any(|(&kind, &count)| count > 0 && !has_case(kind)) {
            notes.push(format!("{choice} gave different answers to the same input, so some of its faults have no replay."));
        }
        notes
    }

    pub fn has_aimed_runs(&self) -> bool {
        self.cases.iter().any(|case| Aim::PLACES.contains(&case.aim))
    }
}
