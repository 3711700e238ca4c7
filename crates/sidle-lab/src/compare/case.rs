//! One run of one body: its input, and what the judge makes of it.

use serde::Serialize;
use sidle::{Body, Resolver, Shape, Vec2, World};
use sidle_judge::{Fault, Judge, Scene};

use super::Aim;
use crate::{Error, Gait, Keys, Script, SideView, bridge};

/// What is asked of a resolver in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Input {
    pub motion: Vec2,
    pub is_dropping: bool,
}

impl From<Vec2> for Input {
    fn from(motion: Vec2) -> Self {
        Self { motion, is_dropping: false }
    }
}

/// The same motion for some steps in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Leg {
    pub motion: [f32; 2],
    pub count: usize,
    #[serde(rename = "drop", skip_serializing_if = "std::ops::Not::not")]
    pub is_dropping: bool,
}

/// The input of a side view. Every resolver gets the same keys, and its own outcomes then decide
/// its motions.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Keying {
    pub keys: Vec<Keys>,
    /// The length of a step.
    pub seconds: f32,
}

/// A start and the input that follows it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    /// The index of its course.
    pub course: usize,
    pub aim: Aim,
    pub start: Vec2,
    pub legs: Vec<Leg>,
    /// In place of legs.
    pub keying: Option<Keying>,
}

impl Case {
    pub fn new(
        course: usize,
        aim: Aim,
        start: Vec2,
        inputs: impl Iterator<Item: Into<Input>>,
    ) -> Self {
        let mut legs: Vec<Leg> = Vec::new();
        for Input { motion, is_dropping } in inputs.map(Into::into) {
            // Adding zero turns -0 into 0, which reads better in a command.
            let motion = (motion + Vec2::ZERO).to_array();
            match legs.last_mut() {
                Some(leg) if leg.motion == motion && leg.is_dropping == is_dropping => {
                    leg.count += 1
                }
                _ => legs.push(Leg { motion, count: 1, is_dropping }),
            }
        }
        Self { course, aim, start, legs, keying: None }
    }

    pub fn keyed(course: usize, aim: Aim, start: Vec2, keys: Vec<Keys>, seconds: f32) -> Self {
        Self { course, aim, start, legs: Vec::new(), keying: Some(Keying { keys, seconds }) }
    }

    /// What a scenario's player does in a side view.
    pub fn scripted_keys(course: usize, player: Body, script: &Script, fps: f64) -> Self {
        let mut keys = Vec::new();
        let held = |step| {
            script.keys(step, fps, &[player], &mut keys);
            keys[0]
        };
        let keys = (0..script.steps(fps)).map(held).collect();
        Self::keyed(course, Aim::Script, player.position, keys, fps.recip() as f32)
    }

    /// What a scenario's player does.
    pub fn scripted(course: usize, player: Body, script: &Script, fps: f64) -> Self {
        let mut motions = Vec::new();
        let motion = |step| {
            script.motions(step, fps, &[player], &mut motions);
            motions[0]
        };
        Self::new(course, Aim::Script, player.position, (0..script.steps(fps)).map(motion))
    }

    /// A case with the same aim on the same course.
    pub fn with_input(&self, start: Vec2, inputs: impl Iterator<Item: Into<Input>>) -> Self {
        Self::new(self.course, self.aim, start, inputs)
    }

    /// A case with the same aim and start on the same course.
    pub fn with_keys(&self, keys: impl Iterator<Item = Keys>, seconds: f32) -> Self {
        Self::keyed(self.course, self.aim, self.start, keys.collect(), seconds)
    }

    /// None, for a case of keys.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.legs.iter().flat_map(|&Leg { motion, count, is_dropping }| {
            std::iter::repeat_n(Input { motion: motion.into(), is_dropping }, count)
        })
    }

    pub fn motions(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.inputs().map(|input| input.motion)
    }

    pub fn steps(&self) -> usize {
        let keys = self.keying.as_ref().map(|keying| keying.keys.len());
        keys.unwrap_or_else(|| self.legs.iter().map(|leg| leg.count).sum())
    }
}

/// The first cases, up to about this many moves in all.
pub(super) fn first_moves(cases: &[Case], moves: usize) -> &[Case] {
    let mut made = 0;
    let is_within = |case: &&Case| {
        let has_room = made < moves;
        made += case.steps();
        has_room
    };
    &cases[..cases.iter().take_while(is_within).count()]
}

/// A level and a body, as the resolvers see them and as the judge does.
#[derive(Debug)]
pub(super) struct Ground {
    pub world: World,
    pub shape: Shape,
    pub view: Option<SideView>,
    pub scene: Scene,
    pub judged_shape: sidle_judge::Shape,
}

/// What became of a case.
pub(super) struct Run {
    /// The start, then where each step ended.
    pub trail: Vec<Vec2>,
    pub inputs: Vec<Input>,
    pub faults: Vec<Fault>,
}

impl Ground {
    pub fn new(world: World, shape: Shape, view: Option<SideView>) -> Result<Self, Error> {
        Ok(Self {
            scene: bridge::scene_in(&world, view)?,
            judged_shape: bridge::shape(shape)?,
            world,
            shape,
            view,
        })
    }

    /// The start, then where each step ends.
    pub fn trail(&self, resolver: &dyn Resolver, case: &Case) -> Vec<Vec2> {
        self.play(resolver, case).trail
    }

    pub fn run(&self, resolver: &dyn Resolver, case: &Case) -> Run {
        let mut run = self.play(resolver, case);
        let mut judge = Judge::new(self.judged_shape, bridge::point(case.start));
        for (input, &end) in run.inputs.iter().zip(&run.trail[1..]) {
            judge.set_dropping(input.is_dropping);
            let [motion, end] = [input.motion, end].map(bridge::point);
            run.faults.extend(judge.step(&self.scene, motion, end));
        }
        run
    }

    /// The run, not yet judged.
    fn play(&self, resolver: &dyn Resolver, case: &Case) -> Run {
        let mut run = Run { trail: vec![case.start], inputs: Vec::new(), faults: Vec::new() };
        let mut body = Body::new(case.start, self.shape);
        let mut step = |input: Input| {
            let asking = body.with_drop(input.is_dropping);
            let outcome = self.world.move_body(resolver, asking, input.motion);
            body.position = outcome.position();
            run.trail.push(body.position);
            run.inputs.push(input);
            outcome
        };
        for input in case.inputs() {
            step(input);
        }
        if let Some((Keying { keys, seconds }, view)) = case.keying.as_ref().zip(self.view) {
            let mut gait = Gait::STANDING;
            for &keys in keys {
                let motion = gait.motion(&view, keys, *seconds);
                gait.land(&view, &step(Input { motion, is_dropping: keys.drop }));
            }
        }
        run
    }
}
