//! One resolver's run.

use std::time::Duration;

use web_time::Instant;

use super::frame::Frame;
use super::history::{History, MAX_BYTES};
use super::setup::Stage;
use super::stepper::{Driver, Start};
use super::tape::Tape;
use super::worker::{self, Order, Worker};

/// How many moves may be on order at once, which bounds the frames that wait to be collected.
const MOVES_ON_ORDER: usize = 100_000;
const STEPS_ON_ORDER: std::ops::RangeInclusive<usize> = 16..=2048;

/// The judge goes by what came before, so on resuming it is shown up to so many moves again.
const MOVES_RECALLED: usize = 4000;

/// A step that takes this long is too slow at any rate, without waiting to see how long it takes.
const STALLED: Duration = Duration::from_millis(400);

pub(crate) struct Pane {
    driver: Driver,
    history: History,
    worker: Box<dyn Worker>,
    /// The last step whose input the worker has been sent.
    ordered: u64,
    failure: Option<String>,
    seconds_a_step: f32,
    /// When the step in hand was begun, at the latest.
    begun: Instant,
}

impl Pane {
    pub(super) fn new(driver: Driver, stage: &Stage, start: Frame) -> Self {
        let (history, worker) = (History::new(start), worker::spawn(stage.host));
        let mut pane = Self {
            driver,
            history,
            worker,
            ordered: 0,
            failure: None,
            seconds_a_step: 0.0,
            begun: Instant::now(),
        };
        pane.resume(stage);
        pane
    }

    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Why it has stopped, if it has: a shape that its resolver does not support, say.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// How many steps it has yet to take to reach `step`.
    pub fn lag(&self, step: u64) -> u64 {
        if self.failure.is_some() { 0 } else { step.saturating_sub(self.history.last().step) }
    }

    /// Whether its steps take about as long as they stand for, or longer.
    pub fn is_slower_than(&self, fps: f64) -> bool {
        (self.is_working() && self.begun.elapsed() > STALLED)
            || f64::from(self.seconds_a_step) * fps > 0.75
    }

    pub fn is_working(&self) -> bool {
        self.lag(self.ordered) > 0
    }

    /// Runs all the input that it still remembers again, under another driver.
    pub(super) fn set_driver(&mut self, driver: Driver, stage: &Stage) {
        let first = self.history.first();
        let start = first.as_start(first.step);
        if driver.id() == self.driver.id() {
            self.driver = driver;
            self.restart(stage, start);
        } else {
            // On a new thread, since the old one may be deep in a slow step.
            *self = Self::new(driver, stage, start);
        }
    }

    pub(super) fn restart(&mut self, stage: &Stage, start: Frame) {
        self.history = History::new(start);
        self.resume(stage);
    }

    pub(super) fn forget_after(&mut self, step: u64, stage: &Stage) {
        if self.ordered > step {
            self.history.forget_after(step);
            self.resume(stage);
        }
    }

    /// Sends the worker the input up to `cursor`, and on to `horizon` while there is room.
    pub(super) fn order(&mut self, tape: &Tape, cursor: u64, horizon: u64) {
        if !self.is_working() {
            self.begun = Instant::now();
        }
        let last = self.history.last();
        let at_once = (MOVES_ON_ORDER / last.positions.len())
            .min(MAX_BYTES / 4 / last.bytes())
            .clamp(*STEPS_ON_ORDER.start(), *STEPS_ON_ORDER.end());
        let wanted = if self.history.bytes() < MAX_BYTES / 2 { horizon } else { cursor };
        while self.failure.is_none()
            && self.ordered < wanted.min(last.step + at_once as u64)
            && let Some(input) = tape.get(self.ordered + 1)
        {
            self.worker.send(Order::Step(input));
            self.ordered += 1;
        }
    }

    /// Takes in what the worker has done, waiting until the deadline for one reply if there is
    /// none yet. Returns whether anything came.
    pub(super) fn collect(&mut self, cursor: u64, mut deadline: Instant) -> bool {
        let mut has_changed = false;
        while self.is_working()
            && let Some(reply) = self.worker.receive(deadline)
        {
            match reply {
                Ok(frame) => {
                    self.seconds_a_step += (frame.seconds - self.seconds_a_step) * 0.2;
                    self.history.push(frame);
                    self.history.make_room(cursor);
                }
                Err(cause) => self.failure = Some(cause),
            }
            self.begun = Instant::now();
            (has_changed, deadline) = (true, self.begun);
        }
        has_changed
    }

    fn resume(&mut self, stage: &Stage) {
        if self.failure.take().is_some() {
            self.worker = worker::spawn(stage.host);
        }
        let last = self.history.last();
        self.ordered = last.step;
        let recent =
            self.history.until(last.step).rev().take(MOVES_RECALLED / last.positions.len());
        let mut past: Vec<_> = recent.map(Frame::for_judge).collect();
        past.reverse();
        let (driver, stage, frame) = (self.driver.clone(), stage.clone(), last.clone());
        self.worker.send(Order::Resume(Box::new(Start { driver, stage, frame, past })));
    }
}
