//! One pane's steps: move, time and judge.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use sidle::{Body, Probe, Vec2, World};
use sidle_judge::{CrowdJudge, FaultKind};
use sidle_lab::{Choice, Error, Mover, Runner, bridge};

use super::frame::{Frame, Tally};
use super::setup::Stage;
use super::tape::{Input, Script};

/// The judge costs more than the fast resolvers, which would seem unable to keep up with a larger
/// crowd. Past this it watches only so many bodies, and only for what a neighbour cannot excuse.
pub(crate) const MAX_JUDGED: usize = 1000;

const MAX_MARKS: usize = 2048;
const MAX_LISTED_FAULTS: usize = 32;

/// One move is too quick for the clock, so it is repeated for about this long.
const TIMING_NANOSECONDS: f32 = 10_000.0;
const MAX_REPEATS: f32 = 128.0;

/// What decides where a pane's bodies go.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Driver {
    Resolver(Choice),
    /// The positions in the trace that is being replayed.
    Trace,
}

impl Driver {
    pub fn id(&self) -> &str {
        match self {
            Self::Resolver(choice) => choice.entry().id(),
            Self::Trace => "trace",
        }
    }
}

impl std::fmt::Display for Driver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Resolver(choice) => choice.fmt(f),
            Self::Trace => f.pad(self.id()),
        }
    }
}

pub(super) struct Stepper {
    stage: Stage,
    /// `None` when a trace says where the bodies go.
    engine: Option<Engine>,
    judge: CrowdJudge,
    step: u64,
    positions: Vec<Vec2>,
    tally: Tally,
}

struct Engine {
    runner: Runner,
    /// For timing a body that is alone, with no probe in the way.
    timed: Option<Mover>,
    nanoseconds: Option<f32>,
}

impl Stepper {
    /// Goes on from `frame`. The resolver of `old` is kept if it still serves, since copying a
    /// large world into an engine is slow.
    pub fn new(
        driver: &Driver,
        stage: Stage,
        frame: Frame,
        old: Option<Self>,
    ) -> Result<Self, Error> {
        let placed = |(body, &position): (&Body, &Vec2)| body.with_position(position);
        let bodies: Vec<Body> = stage.bodies.iter().zip(&frame.positions).map(placed).collect();
        let judged = (bodies.iter().take(MAX_JUDGED))
            .map(|body| Ok((bridge::shape(body.shape())?, bridge::point(body.position))));
        let judge = CrowdJudge::new(judged.collect::<Result<Vec<_>, Error>>()?);
        let old = old.filter(|old| Arc::ptr_eq(&old.stage.world, &stage.world));
        let engine = match driver {
            Driver::Trace => None,
            Driver::Resolver(choice) => {
                let engine =
                    Engine::new(choice, &stage.world, bodies, old.and_then(|old| old.engine))?;
                Some(Engine {
                    runner: engine.runner.with_right_of_way(stage.has_right_of_way),
                    ..engine
                })
            }
        };
        let Frame { step, positions, tally, .. } = frame;
        Ok(Self { stage, engine, judge, step, positions, tally })
    }

    pub fn step(&mut self, input: Input) -> Result<Frame, Error> {
        let began = Instant::now();
        let mut frame = match &mut self.engine {
            Some(engine) => engine.step(&self.stage, input)?,
            None => self.read_trace(input),
        };
        self.step += 1;
        frame.step = self.step;
        self.positions.clone_from(&frame.positions);
        self.judge(&mut frame)?;
        frame.seconds = began.elapsed().as_secs_f32();
        Ok(frame)
    }

    /// Once the trace ends or the keys take over, its bodies stand still.
    fn read_trace(&self, input: Input) -> Frame {
        let recorded = match &self.stage.script {
            Script::Replay(replay) if input.steering.is_none() => replay.recorded(input.cue),
            _ => None,
        };
        let (motions, positions) = match recorded {
            Some(rows) => rows.iter().copied().unzip(),
            None => (vec![Vec2::ZERO; self.positions.len()], self.positions.clone()),
        };
        Frame { motions, positions, ..Frame::default() }
    }

    fn judge(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let points = |all: &[Vec2]| -> Vec<_> {
            all.iter().take(MAX_JUDGED).copied().map(bridge::point).collect()
        };
        let (motions, ends) = (points(&frame.motions), points(&frame.positions));
        let mut faults = self.judge.step(self.stage.scene()?, &motions, &ends);
        if frame.positions.len() > MAX_JUDGED {
            use FaultKind::{Invalid, Penetration, Tunnel};
            faults.retain(|fault| matches!(fault.kind, Invalid | Penetration | Tunnel));
        }
        faults.iter().for_each(|fault| self.tally[fault.kind.index()] += 1);
        frame.faults = faults[..faults.len().min(MAX_LISTED_FAULTS)].to_vec();
        frame.tally = self.tally;
        Ok(())
    }
}

impl Engine {
    fn new(
        choice: &Choice,
        world: &World,
        bodies: Vec<Body>,
        old: Option<Self>,
    ) -> Result<Self, Error> {
        let is_alike =
            |old: &Self| old.runner.choice() == choice && old.runner.bodies().len() == bodies.len();
        if let Some(mut engine) = old.filter(is_alike) {
            engine.runner.set_bodies(world, &bodies)?;
            return Ok(engine);
        }
        let is_timed = bodies.len() == 1 && !choice.entry().is_external();
        let timed = is_timed.then(|| choice.build(world)).transpose()?;
        Ok(Self { runner: Runner::new(choice, world, bodies)?, timed, nanoseconds: None })
    }

    fn step(&mut self, stage: &Stage, input: Input) -> Result<Frame, Error> {
        let motions = stage.script.motions(input, self.runner.bodies());
        let player = self.runner.bodies()[0];
        let mut marks = Vec::new();
        let mut keep = |label, mark| {
            if marks.len() < MAX_MARKS {
                marks.push((label, mark));
            }
        };
        let began = Instant::now();
        self.runner.step_probed(&stage.world, &motions, &mut Probe::off().with_marks(&mut keep))?;
        let each = began.elapsed().as_nanos() as f32 / motions.len() as f32;
        // Of external code's time, most would be the pipe's.
        let each = (!self.runner.choice().entry().is_external()).then_some(each);
        self.nanoseconds = self.time_alone(&stage.world, player, motions[0]).or(each);
        marks.shrink_to_fit();
        Ok(Frame {
            positions: self.runner.bodies().iter().map(|body| body.position).collect(),
            motions,
            statuses: self.runner.statuses().to_vec(),
            marks,
            nanoseconds: self.nanoseconds,
            ..Frame::default()
        })
    }

    fn time_alone(&self, world: &World, body: Body, motion: Vec2) -> Option<f32> {
        let mover = self.timed.as_ref()?;
        let time = |repeats: usize| {
            let (mut bodies, motions) = (vec![body; repeats], vec![motion; repeats]);
            let began = Instant::now();
            mover.move_each(world, black_box(&mut bodies), &motions);
            (began.elapsed().as_nanos() as f32 / repeats as f32).max(0.1)
        };
        // The first time of all finds the caches cold, and says only how often to repeat.
        let guess = self.nanoseconds.unwrap_or_else(|| time(1).min(time(1)));
        Some(time((TIMING_NANOSECONDS / guess).clamp(1.0, MAX_REPEATS) as usize))
    }
}
