//! What one body's move costs.

use std::hint::black_box;
use std::time::Duration;

use sidle::{Body, Vec2, World};
use sidle_lab::Mover;
use web_time::Instant;

use crate::host::Host;

/// One move is too quick for the clock, so it is repeated for about this long.
const NANOSECONDS: f32 = 10_000.0;
const MAX_REPEATS: f32 = 128.0;

/// A browser's clock ticks as seldom as once a millisecond. So it times for longer, and only one
/// step in so many.
const COARSE_TIME: Duration = Duration::from_millis(2);
const COARSE_STRIDE: u64 = 16;

pub(super) struct Stopwatch {
    mover: Mover,
    host: Host,
    steps: u64,
    last: Option<f32>,
}

impl Stopwatch {
    pub fn new(mover: Mover, host: Host) -> Self {
        Self { mover, host, steps: 0, last: None }
    }

    /// In nanoseconds, if this step is one that is timed.
    pub fn time(&mut self, world: &World, body: Body, motion: Vec2) -> Option<f32> {
        self.steps += 1;
        if self.host == Host::Browser {
            // Not the first step, when the browser has yet to compile the code well.
            return (self.steps.is_multiple_of(COARSE_STRIDE))
                .then(|| self.time_coarsely(world, body, motion));
        }
        let time =
            |repeats: usize| (self.run(world, body, motion, repeats) / repeats as f32).max(0.1);
        // The first time of all finds the caches cold, and says only how often to repeat.
        let guess = self.last.unwrap_or_else(|| time(1).min(time(1)));
        self.last = Some(time((NANOSECONDS / guess).clamp(1.0, MAX_REPEATS) as usize));
        self.last
    }

    pub fn time_coarsely(&self, world: &World, body: Body, motion: Vec2) -> f32 {
        let (began, mut moves) = (Instant::now(), 0);
        loop {
            let repeats = (moves / 2).clamp(1, 1024);
            self.run(world, body, motion, repeats);
            moves += repeats;
            if began.elapsed() >= COARSE_TIME {
                break began.elapsed().as_nanos() as f32 / moves as f32;
            }
        }
    }

    /// Returns the nanoseconds that all the repeats took.
    fn run(&self, world: &World, body: Body, motion: Vec2, repeats: usize) -> f32 {
        let (mut bodies, motions) = (vec![body; repeats], vec![motion; repeats]);
        let began = Instant::now();
        self.mover.move_each(world, black_box(&mut bodies), &motions);
        began.elapsed().as_nanos() as f32
    }
}

/// Times a crowd, whose step cannot be repeated. In a browser one step is a tick of the clock or
/// none, whatever the resolver, so steps are added up until they make a reading.
#[derive(Default)]
pub(super) struct Laps {
    time: Duration,
    moves: usize,
}

impl Laps {
    /// In nanoseconds a move, if this step completes a reading.
    pub fn add(&mut self, host: Host, time: Duration, moves: usize) -> Option<f32> {
        (self.time, self.moves) = (self.time + time, self.moves + moves);
        let least = if host == Host::Browser { COARSE_TIME } else { Duration::from_nanos(1) };
        let reading = (self.time >= least).then(|| std::mem::take(self))?;
        Some(reading.time.as_nanos() as f32 / reading.moves as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_s_steps_that_are_shorter_than_a_tick_are_timed_truly() {
        // Steps of 100 bodies take 20 µs, so a clock that ticks every 100 µs sees one in five.
        let seen = |step: u64| Duration::from_micros(if step % 5 == 4 { 100 } else { 0 });
        let mut laps = Laps::default();
        let readings = (0..200).filter_map(|step| laps.add(Host::Browser, seen(step), 100));
        assert_eq!(readings.collect::<Vec<_>>(), [200.0; 2]);
        assert_eq!(laps.add(Host::Desktop, Duration::from_micros(20), 100), Some(200.0));
    }
}
