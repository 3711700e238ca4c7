//! One run of one body: its input, and what the judge makes of it.

use serde::Serialize;
use sidle::{Body, Resolver, Shape, Vec2, World};
use sidle_judge::{Fault, Judge, Scene};

use super::Aim;
use crate::{Error, Script, bridge};

/// The same motion for some steps in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Leg {
    pub motion: [f32; 2],
    pub count: usize,
}

/// A start and the input that follows it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    /// The index of its course.
    pub course: usize,
    pub aim: Aim,
    pub start: Vec2,
    pub legs: Vec<Leg>,
}

impl Case {
    pub fn new(course: usize, aim: Aim, start: Vec2, motions: impl Iterator<Item = Vec2>) -> Self {
        let mut legs: Vec<Leg> = Vec::new();
        // Adding zero turns -0 into 0, which reads better in a command.
        for motion in motions.map(|motion| (motion + Vec2::ZERO).to_array()) {
            match legs.last_mut() {
                Some(leg) if leg.motion == motion => leg.count += 1,
                _ => legs.push(Leg { motion, count: 1 }),
            }
        }
        Self { course, aim, start, legs }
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
    pub fn with_input(&self, start: Vec2, motions: impl Iterator<Item = Vec2>) -> Self {
        Self::new(self.course, self.aim, start, motions)
    }

    pub fn motions(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.legs.iter().flat_map(|leg| std::iter::repeat_n(leg.motion.into(), leg.count))
    }

    pub fn steps(&self) -> usize {
        self.legs.iter().map(|leg| leg.count).sum()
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
    pub scene: Scene,
    pub judged_shape: sidle_judge::Shape,
}

/// What became of a case.
pub(super) struct Run {
    /// The start, then where each step ended.
    pub trail: Vec<Vec2>,
    pub faults: Vec<Fault>,
}

impl Ground {
    pub fn new(world: World, shape: Shape) -> Result<Self, Error> {
        Ok(Self {
            scene: bridge::scene(&world)?,
            judged_shape: bridge::shape(shape)?,
            world,
            shape,
        })
    }

    /// The start, then where each step ends.
    pub fn trail(&self, resolver: &dyn Resolver, case: &Case) -> Vec<Vec2> {
        let mut body = Body::new(case.start, self.shape);
        let ends = case.motions().map(|motion| {
            body.position = self.world.move_body(resolver, body, motion).position();
            body.position
        });
        [case.start].into_iter().chain(ends).collect()
    }

    pub fn run(&self, resolver: &dyn Resolver, case: &Case) -> Run {
        let trail = self.trail(resolver, case);
        let mut judge = Judge::new(self.judged_shape, bridge::point(case.start));
        let judge_step =
            |(motion, &end)| judge.step(&self.scene, bridge::point(motion), bridge::point(end));
        Run { faults: case.motions().zip(&trail[1..]).flat_map(judge_step).collect(), trail }
    }
}
