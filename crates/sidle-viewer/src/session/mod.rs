//! What the viewer shows, with no window in it: panes, their history, the clock and edits.
//!
//! A *run* is one level, one body and one [tape](tape::Tape) of input, and each pane is that tape
//! played under its own resolver. So switching a resolver plays the tape again, and a pane's run is
//! always a trace that the judge can read. Changing the level or the body begins a new run.

mod change;
mod clock;
mod edits;
mod frame;
mod history;
mod link;
mod pane;
mod replay;
mod save;
mod setup;
mod stepper;
mod stopwatch;
mod tape;
#[cfg(test)]
mod tests;
mod usual;
mod watch;
mod worker;

use std::time::Duration;

use sidle::Vec2;
use sidle_lab::{Choice, Registry};
use web_time::Instant;

use crate::Error;
use crate::host::Host;
pub(crate) use clock::{Clock, RATES, Timing};
pub(crate) use frame::Frame;
pub(crate) use history::History;
pub(crate) use link::{Held, shape_flags};
pub(crate) use pane::Pane;
pub use replay::Leg;
pub(crate) use replay::Replay;
pub(crate) use setup::{Changes, Setup, Source, Stage, extent_of};
pub(crate) use stepper::{Driver, MAX_JUDGED};
use tape::Tape;
use watch::Watch;

pub(crate) const MAX_PANES: usize = 9;
pub(crate) const MAX_BODIES: usize = 100_000;

/// Of input: over four hours at 60 steps a second.
pub(crate) const MAX_STEPS: u64 = 1_000_000;

pub(crate) struct Session {
    pub clock: Clock,
    registry: Registry,
    setup: Setup,
    stage: Stage,
    timing: Timing,
    tape: Tape,
    panes: Vec<Pane>,
    /// Until the user picks a resolver, the panes follow the stage.
    has_usual_panes: bool,
    selected: usize,
    /// The step on show.
    cursor: u64,
    /// Whether the keys move the player once the tape runs out.
    is_steered: bool,
    watch: Watch,
    level_error: Option<String>,
}

impl Session {
    pub fn new(
        registry: Registry,
        setup: Setup,
        timing: Timing,
        choices: Option<Vec<Choice>>,
    ) -> Result<Self, Error> {
        let stage = setup.stage()?;
        let mut session = Self {
            clock: Clock::default(),
            watch: Watch::new(&setup.opened),
            registry,
            setup,
            stage,
            timing,
            tape: Tape::default(),
            panes: Vec::new(),
            has_usual_panes: choices.is_none(),
            selected: 0,
            cursor: 0,
            is_steered: false,
            level_error: None,
        };
        let drivers = match choices {
            Some(choices) => {
                let trace = session.has_trace().then_some(Driver::Trace);
                trace.into_iter().chain(choices.into_iter().map(Driver::Resolver)).collect()
            }
            None => session.usual_drivers(),
        };
        if !(1..=MAX_PANES).contains(&drivers.len()) {
            let asked = drivers.len();
            return Err(Error::input(format!(
                "the viewer shows 1 to {MAX_PANES} panes, not {asked}"
            )));
        }
        session.restart();
        for driver in drivers {
            let start = session.start_frame(&driver);
            session.panes.push(Pane::new(driver, &session.stage, start));
        }
        Ok(session)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn panes(&self) -> &[Pane] {
        &self.panes
    }

    /// A pane's frame at the cursor, or its latest if it is behind.
    pub fn frame(&self, pane: usize) -> &Frame {
        self.panes[pane].history().at(self.cursor)
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, pane: usize) {
        if pane < self.panes.len() {
            self.selected = pane;
        }
    }

    /// Why the level's file could not be read when it was last saved.
    pub fn level_error(&self) -> Option<&str> {
        self.level_error.as_deref()
    }

    /// Every driver that a pane can have.
    pub fn drivers(&self) -> Vec<Driver> {
        let trace = self.has_trace().then_some(Driver::Trace);
        let choices = self.registry.choices_in(self.stage.side_view);
        trace.into_iter().chain(choices.into_iter().map(Driver::Resolver)).collect()
    }

    pub fn set_driver(&mut self, pane: usize, driver: Driver) {
        self.has_usual_panes = false;
        if self.panes[pane].history().first().step < self.tape.first() {
            self.panes[pane] = self.twin_of(self.pane_furthest_on(), driver);
        } else {
            self.panes[pane].set_driver(driver, &self.stage);
        }
    }

    /// Gives the selected pane the next driver, or with -1 the one before.
    pub fn cycle_driver(&mut self, by: isize) {
        let mut drivers = self.drivers();
        let id = self.panes[self.selected].driver().id();
        let now = drivers.iter().position(|driver| driver.id() == id).unwrap_or(0);
        let next = (now as isize + by).rem_euclid(drivers.len() as isize);
        self.set_driver(self.selected, drivers.swap_remove(next as usize));
    }

    /// Adds a pane with a resolver that is not yet on show, if there is one, and selects it.
    pub fn add_pane(&mut self) {
        if self.panes.len() < MAX_PANES {
            self.has_usual_panes = false;
            let is_new =
                |new: &Driver| self.panes.iter().all(|pane| pane.driver().id() != new.id());
            let driver = self.drivers().into_iter().find(is_new);
            let driver = driver.unwrap_or_else(|| self.panes[self.selected].driver().clone());
            self.panes.push(self.twin_of(self.pane_furthest_on(), driver));
            self.selected = self.panes.len() - 1;
        }
    }

    pub fn remove_pane(&mut self, pane: usize) {
        if self.panes.len() > 1 {
            self.has_usual_panes = false;
            self.panes.remove(pane);
            self.selected -= usize::from(self.selected > pane || self.selected == self.panes.len());
        }
    }

    /// Hands out work and takes in what is done, without waiting. Returns whether anything came.
    pub fn exchange(&mut self) -> bool {
        // One body's script is run ahead, so that its faults are on the timeline from the start.
        let horizon = if self.stage.is_crowd() { self.cursor } else { self.tape.end() };
        let mut has_changed = false;
        for pane in &mut self.panes {
            has_changed |= pane.collect(self.cursor, Instant::now());
            pane.order(&self.tape, self.cursor, horizon);
        }
        let oldest = self.panes.iter().map(|pane| pane.history().first().step).min();
        self.tape.forget_before(oldest.unwrap_or(0));
        has_changed
    }

    /// Waits until every pane has done all that there is to do, or for `patience`.
    pub fn wait(&mut self, patience: Duration) {
        self.wait_for(patience, Pane::is_working);
    }

    /// Waits briefly for the panes that are keeping up, so that they show the same step.
    pub fn keep_step(&mut self, patience: Duration) {
        if self.setup.host == Host::Browser {
            // Waiting would do no work. The first exchange hands it out, and the second does it.
            return (0..2).for_each(|_| _ = self.exchange());
        }
        let (cursor, fps) = (self.cursor, self.timing.fps);
        self.wait_for(patience, |pane| {
            pane.is_working()
                && pane.lag(cursor) > 0
                && !(pane.lag(cursor) > fps as u64 && pane.is_slower_than(fps))
        });
    }

    fn wait_for(&mut self, patience: Duration, is_awaited: impl Fn(&Pane) -> bool) {
        let deadline = Instant::now() + patience;
        self.exchange();
        while Instant::now() < deadline
            && let Some(pane) = self.panes.iter_mut().find(|pane| is_awaited(pane))
        {
            // In short turns, so that the others are given more work meanwhile.
            pane.collect(self.cursor, deadline.min(Instant::now() + Duration::from_millis(5)));
            self.exchange();
        }
    }

    pub fn has_trace(&self) -> bool {
        matches!(&self.stage.script, tape::Script::Replay(replay) if replay.is_trace())
    }

    /// The selected pane, unless the tape no longer reaches back to its first step.
    fn pane_furthest_on(&self) -> &Pane {
        let reaches = |pane: &&Pane| pane.history().first().step >= self.tape.first();
        let selected = &self.panes[self.selected];
        [selected].into_iter().chain(&self.panes).find(reaches).unwrap_or(selected)
    }

    /// A pane that starts where another did.
    fn twin_of(&self, pane: &Pane, driver: Driver) -> Pane {
        let first = pane.history().first();
        Pane::new(driver, &self.stage, first.as_start(first.step))
    }

    fn start_frame(&self, driver: &Driver) -> Frame {
        let positions: Vec<Vec2> = match (&self.stage.script, driver) {
            (tape::Script::Replay(replay), Driver::Trace) => replay.starts.clone(),
            _ => self.stage.bodies.iter().map(|body| body.position).collect(),
        };
        Frame::start(self.tape.first(), positions)
    }
}
