//! One pane's steps: move, time and judge.

use std::sync::Arc;

use sidle::{Body, Probe, Vec2, World};
use sidle_judge::{CrowdJudge, Fault, FaultKind, Scene};
use sidle_lab::{Choice, Error, Runner, bridge};
use web_time::Instant;

use super::frame::{Frame, Tally};
use super::setup::Stage;
use super::stopwatch::{Laps, Stopwatch};
use super::tape::{Input, Script};

/// The judge costs more than the fast resolvers, which would seem unable to keep up with a larger
/// crowd. Past this it watches only so many bodies, and only for what a neighbour cannot excuse.
pub(crate) const MAX_JUDGED: usize = 1000;

const MAX_MARKS: usize = 2048;
const MAX_LISTED_FAULTS: usize = 32;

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

    /// Whether it is the user's own program.
    pub fn is_external(&self) -> bool {
        matches!(self, Self::Resolver(choice) if choice.entry().is_external())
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

/// Where a pane takes its run up.
pub(super) struct Start {
    pub driver: Driver,
    pub stage: Stage,
    pub frame: Frame,
    /// Some of the steps that led to the frame, and its own.
    pub past: Vec<Frame>,
}

pub(super) struct Stepper {
    stage: Stage,
    /// `None` when a trace says where the bodies go.
    engine: Option<Engine>,
    judge: CrowdJudge,
    step: u64,
    positions: Vec<Vec2>,
    tally: Tally,
    lift_time: f64,
    crushes: u32,
}

struct Engine {
    runner: Runner,
    /// For timing a body that is alone, with no probe in the way.
    stopwatch: Option<Stopwatch>,
    laps: Laps,
}

impl Stepper {
    /// The resolver of `old` is kept if it still serves, since copying a large world into an
    /// engine is slow.
    pub fn new(start: Start, old: Option<Self>) -> Result<Self, Error> {
        let Start { driver, stage, frame, past } = start;
        let placed = |(body, &position): (&Body, &Vec2)| body.with_position(position);
        let bodies: Vec<Body> = stage.bodies.iter().zip(&frame.positions).map(placed).collect();
        let judged = (bodies.iter().take(MAX_JUDGED))
            .map(|body| Ok((bridge::shape(body.shape())?, bridge::point(body.position))));
        let mut judge = CrowdJudge::new(judged.collect::<Result<Vec<_>, Error>>()?);
        // Among lifts it starts afresh at every step anyway.
        if let ([first, rest @ ..], true) = (&past[..], stage.lifts.is_empty()) {
            place(&mut judge, first.positions.iter().copied());
            for frame in rest {
                faults_of(&mut judge, stage.scene()?, frame);
            }
        }
        let old = old.filter(|old| Arc::ptr_eq(&old.stage.world, &stage.world));
        let engine = match driver {
            Driver::Trace => None,
            Driver::Resolver(choice) => {
                let choice = choice.clone().in_view(stage.side_view);
                let mut engine =
                    Engine::new(&choice, &stage, bodies, old.and_then(|old| old.engine))?;
                engine.runner.set_gaits(&frame.gaits);
                Some(Engine {
                    runner: engine.runner.with_right_of_way(stage.has_right_of_way),
                    ..engine
                })
            }
        };
        let Frame { step, positions, tally, lift_time, crushes, .. } = frame;
        Ok(Self { stage, engine, judge, step, positions, tally, lift_time, crushes })
    }

    /// About how many seconds a crowd's step will take, going by one body's move.
    pub fn forecast(&self) -> f64 {
        let Some(Engine { runner, .. }) = &self.engine else { return 0.0 };
        let (world, bodies) = (&self.stage.world, runner.bodies());
        // An engine steps a crowd in another way.
        if bodies.len() == 1 || runner.choice().entry().is_engine() {
            return 0.0;
        }
        runner.choice().build(world).map_or(0.0, |mover| {
            let (stopwatch, motion) =
                (Stopwatch::new(mover, self.stage.host), world.tile_size() / 32.0);
            // The lesser of two, since the machine may have been busy during one.
            let [first, second] =
                [(); 2].map(|()| stopwatch.time_coarsely(world, bodies[0], motion));
            f64::from(first.min(second)) * 1e-9 * bodies.len() as f64
        })
    }

    pub fn step(&mut self, input: Input) -> Result<Frame, Error> {
        let began = Instant::now();
        let moved = self.move_lifts(input)?;
        let mut frame = match &mut self.engine {
            Some(engine) => {
                engine.step(&self.stage, moved.as_ref().unwrap_or(&self.stage.world), input)?
            }
            None => self.read_trace(input),
        };
        self.step += 1;
        (frame.step, frame.lift_time, frame.crushes) = (self.step, self.lift_time, self.crushes);
        self.positions.clone_from(&frame.positions);
        self.judge(&mut frame, moved.as_ref())?;
        frame.seconds = began.elapsed().as_secs_f32();
        Ok(frame)
    }

    /// Returns the world with the lifts where they now are, if there are any.
    fn move_lifts(&mut self, input: Input) -> Result<Option<World>, Error> {
        let Stage { world, lifts, .. } = &self.stage;
        let Some(Engine { runner, .. }) = self.engine.as_mut().filter(|_| !lifts.is_empty()) else {
            return Ok(None);
        };
        let until = self.lift_time + f64::from(input.stretch) / input.fps;
        let ride =
            runner.ride(world, lifts, std::mem::replace(&mut self.lift_time, until)..until)?;
        self.crushes += ride.crushed.len() as u32;
        // Being carried is not the resolver's doing.
        place(&mut self.judge, runner.bodies().iter().map(|body| body.position));
        Ok(Some(ride.world))
    }

    /// Once the trace ends or the keys take over, its bodies stand still.
    fn read_trace(&self, input: Input) -> Frame {
        let recorded = match &self.stage.script {
            Script::Replay(replay) if input.steering.is_none() => replay.recorded(input.cue),
            _ => None,
        };
        let (motions, positions) = match recorded {
            Some(rows) => rows.unzip(),
            None => (vec![Vec2::ZERO; self.positions.len()], self.positions.clone()),
        };
        let drops =
            drops((0..self.positions.len()).map(|body| self.stage.script.is_dropping(input, body)));
        Frame { motions, positions, drops, ..Frame::default() }
    }

    /// `moved` is the world of this step, if it is not the stage's.
    fn judge(&mut self, frame: &mut Frame, moved: Option<&World>) -> Result<(), Error> {
        let mut faults = match moved {
            Some(world) => {
                faults_of(&mut self.judge, &bridge::scene_in(world, self.stage.side_view)?, frame)
            }
            None => faults_of(&mut self.judge, self.stage.scene()?, frame),
        };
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
        stage: &Stage,
        bodies: Vec<Body>,
        old: Option<Self>,
    ) -> Result<Self, Error> {
        let world = &stage.world;
        let is_alike =
            |old: &Self| old.runner.choice() == choice && old.runner.bodies().len() == bodies.len();
        if let Some(mut engine) = old.filter(is_alike) {
            engine.runner.set_bodies(world, &bodies)?;
            return Ok(engine);
        }
        let is_timed = bodies.len() == 1 && !choice.entry().is_external();
        let timed = is_timed.then(|| choice.build(world)).transpose()?;
        let stopwatch = timed.map(|mover| Stopwatch::new(mover, stage.host));
        Ok(Self { runner: Runner::new(choice, world, bodies)?, stopwatch, laps: Laps::default() })
    }

    fn step(&mut self, stage: &Stage, world: &World, input: Input) -> Result<Frame, Error> {
        let runner = &mut self.runner;
        let player = runner.bodies()[0];
        let mut marks = Vec::new();
        let mut keep = |label, mark| {
            if marks.len() < MAX_MARKS {
                marks.push((label, mark));
            }
        };
        let probe = &mut Probe::off().with_marks(&mut keep);
        let keys = stage.side_view.and_then(|_| stage.script.keys(input, runner.bodies()));
        let motions =
            if keys.is_none() { stage.script.motions(input, runner.bodies()) } else { Vec::new() };
        runner.set_dropping(stage.script.is_dropping(input, 0));
        let began = Instant::now();
        let motions = match keys {
            Some(keys) => {
                runner.step_keys(world, &keys, input.stretch / input.fps as f32, probe)?
            }
            None => runner.step_probed(world, &motions, probe).map(|()| motions)?,
        };
        let time = began.elapsed();
        let player = player.with_drop(runner.bodies()[0].is_dropping());
        let nanoseconds = match &mut self.stopwatch {
            // An engine's copy of the world for timing would have no lifts in it.
            Some(_) if !stage.lifts.is_empty() && runner.choice().entry().is_engine() => None,
            Some(stopwatch) => stopwatch.time(world, player, motions[0]),
            // Most of its time would be the pipe's.
            None if runner.choice().entry().is_external() => None,
            None => self.laps.add(stage.host, time, motions.len()),
        };
        marks.shrink_to_fit();
        Ok(Frame {
            positions: runner.bodies().iter().map(|body| body.position).collect(),
            motions,
            statuses: runner.statuses().to_vec(),
            drops: drops(runner.bodies().iter().map(Body::is_dropping)),
            gaits: stage.side_view.map_or(Vec::new(), |_| runner.gaits().to_vec()),
            marks,
            nanoseconds,
            ..Frame::default()
        })
    }
}

fn place(judge: &mut CrowdJudge, positions: impl Iterator<Item = Vec2>) {
    positions
        .take(MAX_JUDGED)
        .enumerate()
        .for_each(|(body, at)| judge.place(body, bridge::point(at)));
}

fn faults_of(judge: &mut CrowdJudge, scene: &Scene, frame: &Frame) -> Vec<Fault> {
    let points = |all: &[Vec2]| -> Vec<_> {
        all.iter().take(MAX_JUDGED).copied().map(bridge::point).collect()
    };
    let (motions, ends) = (points(&frame.motions), points(&frame.positions));
    (0..ends.len()).for_each(|body| judge.set_dropping(body, frame.is_dropping(body)));
    judge.step(scene, &motions, &ends)
}

fn drops(each: impl Iterator<Item = bool> + Clone) -> Vec<bool> {
    if each.clone().any(|is_dropping| is_dropping) { each.collect() } else { Vec::new() }
}
