//! Time: the fixed step, pausing, scrubbing, and the keys taking over.

use std::ops::RangeInclusive;

use sidle::Vec2;
use sidle_judge::FaultKind;

use super::{Pane, Session};

/// Seconds of play to a real second, from slow motion up.
pub(crate) const RATES: [f64; 6] = [0.02, 0.05, 0.1, 0.25, 0.5, 1.0];

/// How much faster Shift makes the player: from 2 tiles a second to 5.
const RUNNING: f32 = 2.5;

/// When a frame takes longer than this many seconds, play slows down instead of leaping.
const LONGEST_FRAME: f64 = 0.25;

/// What shapes the input of each step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    pub fps: f64,
    /// Of the player on the keys, in tiles a second.
    pub speed: f32,
    /// Of a script, as a multiple of its own speed.
    pub pace: f32,
}

impl Default for Timing {
    fn default() -> Self {
        Self { fps: 60.0, speed: 2.0, pace: 1.0 }
    }
}

#[derive(Debug)]
pub(crate) struct Clock {
    pub is_paused: bool,
    /// One of [`RATES`].
    pub rate: f64,
    /// How long a lag spike lasts, in seconds.
    pub spike: f32,
    /// Of the keys that are held: zero, a unit vector, or longer when running.
    heading: Vec2,
    /// A heading that no step has used yet, so that the quickest tap still moves the player.
    tapped: Option<Vec2>,
    is_spike_due: bool,
    /// Seconds of play that have passed and not yet been stepped.
    owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            is_paused: false,
            rate: 1.0,
            spike: 0.25,
            heading: Vec2::ZERO,
            tapped: None,
            is_spike_due: false,
            owed: 0.0,
        }
    }
}

impl Clock {
    /// Takes the sum of the held keys' directions.
    pub fn steer(&mut self, direction: Vec2, is_running: bool) {
        self.heading = direction.normalize_or_zero() * if is_running { RUNNING } else { 1.0 };
        if self.heading != Vec2::ZERO && self.tapped.is_some() {
            self.tapped = Some(self.heading);
        }
    }

    /// Notes that a key has just gone down.
    pub fn tap(&mut self) {
        self.tapped =
            Some(self.heading).filter(|&heading| heading != Vec2::ZERO && !self.is_paused);
    }

    pub fn is_steering(&self) -> bool {
        self.heading != Vec2::ZERO || self.tapped.is_some()
    }

    /// Goes one rate up, or with -1 down.
    pub fn shift_rate(&mut self, by: isize) {
        let now = RATES.iter().position(|&rate| rate == self.rate).unwrap_or(0);
        self.rate = RATES[now.saturating_add_signed(by).min(RATES.len() - 1)];
    }
}

impl Session {
    pub fn cursor(&self) -> u64 {
        self.cursor
    }

    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// Whether the keys, and not a script, move the player.
    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// The steps that the cursor can be put on.
    pub fn span(&self) -> RangeInclusive<u64> {
        let first = self.panes.iter().map(|pane| pane.history().first().step).max();
        first.unwrap_or(0)..=self.tape.end()
    }

    /// Whether a script has been played to its end.
    pub fn is_finished(&self) -> bool {
        !self.is_steered && self.cursor == self.tape.end()
    }

    /// Whether time is passing. It waits while nothing is asked and nothing moves.
    pub fn is_playing(&self) -> bool {
        !self.clock.is_paused && (self.clock.is_steering() || !self.is_at_rest())
    }

    /// Real seconds until the next step is due.
    pub fn seconds_to_next_step(&self) -> f64 {
        (self.step_seconds() - self.clock.owed).max(0.0) / self.clock.rate
    }

    /// Lets so many real seconds pass.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_playing() {
            self.clock.owed += seconds.min(LONGEST_FRAME) * self.clock.rate;
        }
        // The margin keeps a frame of exactly one step from being rounded down to none.
        while self.is_playing() && self.clock.owed + 1e-9 >= self.step_seconds() {
            self.clock.owed -= self.step_seconds();
            self.take_step();
        }
        if !self.is_playing() {
            self.clock.owed = 0.0;
        }
    }

    pub fn toggle_pause(&mut self) {
        if self.is_finished() {
            self.seek(0);
            self.clock.is_paused = false;
        } else {
            self.clock.is_paused ^= true;
            self.clock.tapped = None;
        }
    }

    /// Pauses and takes one step, with whatever keys are held.
    pub fn step_forward(&mut self) {
        self.clock.is_paused = true;
        if self.clock.is_steering() || !self.is_finished() {
            self.take_step();
        }
    }

    /// Pauses at a step, or the nearest that there is.
    pub fn seek(&mut self, step: u64) {
        (self.clock.is_paused, self.clock.tapped) = (true, None);
        self.cursor = step.min(*self.span().end()).max(*self.span().start());
    }

    /// Pauses at the nearest step, later or earlier, where a mishap begins, and selects its pane.
    /// Past the last it goes round to the first, since on the keys all of them lie behind.
    pub fn seek_fault(&mut self, is_later: bool) -> Option<FaultKind> {
        let other_end = if is_later { 0 } else { u64::MAX };
        self.seek_fault_from(self.cursor, is_later)
            .or_else(|| self.seek_fault_from(other_end, is_later))
    }

    fn seek_fault_from(&mut self, cursor: u64, is_later: bool) -> Option<FaultKind> {
        let span = self.span();
        let nearest = |(index, pane): (usize, &Pane)| {
            let mut mishaps = pane.history().mishaps().filter(|(step, _)| span.contains(step));
            let (step, kind) = if is_later {
                mishaps.find(|(step, _)| *step > cursor)
            } else {
                mishaps.rfind(|(step, _)| *step < cursor)
            }?;
            Some((step.abs_diff(cursor), index, step, kind))
        };
        let (_, pane, step, kind) = self.panes.iter().enumerate().filter_map(nearest).min()?;
        self.seek(step);
        self.selected = pane;
        Some(kind)
    }

    /// Makes one step as long as a lag spike: the next, or on the keys the next that moves.
    pub fn spike(&mut self) {
        if self.cursor == self.tape.end() {
            self.clock.is_spike_due = true;
        } else {
            self.stretch(self.cursor + 1);
            self.forget_frames_ahead();
        }
    }

    fn take_step(&mut self) {
        if self.clock.is_steering() {
            self.is_steered = true;
            self.tape.forget_after(self.cursor);
            self.forget_frames_ahead();
        }
        if self.cursor == self.tape.end() {
            let heading = self.clock.tapped.take().unwrap_or(self.clock.heading);
            let Timing { fps, speed, pace } = self.timing;
            let steering = match self.stage.side_view {
                // A jump takes nothing from the run.
                Some(_) => {
                    let sign = |along: f32| if along == 0.0 { 0.0 } else { along.signum() };
                    let haste = if heading.length() > 1.5 { RUNNING } else { 1.0 };
                    Vec2::new(sign(heading.x) * haste * speed, sign(heading.y))
                }
                None => heading * speed,
            };
            self.tape.push(fps, pace, Some(steering));
            if heading != Vec2::ZERO && std::mem::take(&mut self.clock.is_spike_due) {
                self.stretch(self.cursor + 1);
            }
        }
        self.cursor += 1;
    }

    fn stretch(&mut self, step: u64) {
        if let Some(input) = self.tape.get_mut(step) {
            input.stretch = (self.clock.spike * input.fps as f32).max(1.0);
        }
    }

    fn forget_frames_ahead(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.forget_after(self.cursor, &self.stage));
    }

    fn step_seconds(&self) -> f64 {
        self.tape.get(self.cursor + 1).map_or(self.timing.fps, |input| input.fps).recip()
    }

    fn is_at_rest(&self) -> bool {
        if self.cursor < self.tape.end() || !self.is_steered {
            return self.is_finished();
        }
        let was_idle = |input: super::tape::Input| input.steering == Some(Vec2::ZERO);
        // A pane that is behind counts as still, or time would run on for as long as it lagged.
        let is_still = |pane: &Pane| {
            // At the top of a jump, a body is still for one step.
            let steps = if self.stage.side_view.is_some() { 2 } else { 1 };
            let at = |ago: u64| pane.history().at(self.cursor.saturating_sub(ago)).player();
            !at(0).is_finite() || (1..=steps).all(|ago| at(0).abs_diff_eq(at(ago), 1e-6))
        };
        !self.stage.is_crowd()
            && self.stage.lifts.is_empty()
            && self.tape.get(self.cursor).is_some_and(was_idle)
            && self.panes.iter().all(is_still)
    }
}
