//! Random crowds with right of way, at doors and in corridors.
//!
//! The bodies are circles, boxes and capsules from 0.5 to 0.99 tile long: all alike, or all
//! different. `TRAFFIC_RUNS` sets the number of runs of each test.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use sidle::{Body, Crowd, Shape, Vec2, World};

use crate::scene::*;

/// Three seconds.
const STALL: usize = 180;

fn one_of<T: Copy>(random: &mut Pcg32, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

fn shape(random: &mut Pcg32) -> Shape {
    let long = one_of(random, &[0.5, 0.66, 0.8, 0.9, 0.95, 0.99]);
    let short = long * random.random_range(0.4..1.0);
    let size = one_of(random, &[[long, short], [short, long]]);
    let shapes = [
        Shape::circle(long / 2.0),
        Shape::rect([long; 2]),
        Shape::rect(size),
        Shape::capsule(size),
    ];
    shapes[random.random_range(0..4)].clone().unwrap()
}

/// Bodies, and for each its step along x, which is negative if it goes left.
struct Traffic {
    scene: Scene,
    steps: Vec<f32>,
}

impl Traffic {
    /// Each start is a place and the sign of the way to go.
    fn new(world: World, starts: &[(Vec2, f32)], random: &mut Pcg32) -> Self {
        let common = random.random_bool(0.6).then(|| shape(random));
        let weights = one_of(random, &[[1.0; 3], [1.0, 3.0, 9.0], [1.0, 1.0, 1000.0]]);
        let (step, spread) = (one_of(random, &[0.6, 1.0, 2.0]) * STEP, one_of(random, &[0.0, 0.4]));
        let start = |(at, &(place, sign)): (usize, &(Vec2, f32))| {
            let jitter = Vec2::new(random.random(), random.random()) * 0.01 - 0.005;
            let body = Body::new(place + jitter, common.unwrap_or_else(|| shape(random)));
            let speed = 1.0 + spread * random.random_range(-1.0..1.0);
            (body.with_weight(weights[at % 3]).unwrap(), sign * step * speed)
        };
        let (bodies, steps) = starts.iter().enumerate().map(start).unzip();
        Self { scene: Scene { world, bodies, crowd: Crowd::new().with_right_of_way(true) }, steps }
    }

    /// Runs until all are four tiles past the middle of the wall at `x`. False if none gets past
    /// that middle for `patience` steps. `aim` gives a body's heading, as if it went right.
    fn gets_through(mut self, x: f32, patience: usize, aim: impl Fn(Vec2) -> Vec2) -> bool {
        let past = |body: &Body, step: f32| (body.position.x - x) * step.signum();
        let (mut fewest, mut stalled) = (usize::MAX, 0);
        while !self.steps.is_empty() && stalled < patience {
            self.scene.step(|at, body| {
                let step = self.steps[at];
                let heading = aim(Vec2::new(past(body, step), body.position.y));
                heading.normalize_or(Vec2::X) * Vec2::new(step, step.abs())
            });
            let all = self.scene.bodies.iter().copied().zip(self.steps);
            (self.scene.bodies, self.steps) =
                all.filter(|(it, step)| past(it, *step) < 4.0).unzip();
            let all = self.scene.bodies.iter().zip(&self.steps);
            let waiting = all.filter(|(it, step)| past(it, **step) < 0.0).count();
            stalled = if waiting < fewest { 0 } else { stalled + 1 };
            fewest = fewest.min(waiting);
        }
        self.steps.is_empty()
    }
}

/// The rule has no memory, so it cannot break every jam. At most one run in `rarity` may end in one.
fn assert_stalls_are_rare(rarity: usize, run: impl Fn(&mut Pcg32) -> bool) {
    let runs = std::env::var("TRAFFIC_RUNS").map_or(100, |runs| runs.parse().unwrap());
    let stalled: Vec<_> = (0..runs as u64).filter(|&seed| !run(&mut seeded(seed))).collect();
    println!("{} of {runs} runs stalled: {stalled:?}", stalled.len());
    assert!(stalled.len() <= runs / rarity);
}

/// A door of one or two tiles in a wall of one or three. The bodies aim at its mouth, into it, or
/// up to five tiles beyond.
fn door(random: &mut Pcg32, signs: &[f32], aims: &[f32]) -> bool {
    let (width, depth) = (one_of(random, &[1, 1, 2]), one_of(random, &[1, 1, 3]));
    let is_wall =
        |x: usize, y: usize| (10..10 + depth).contains(&x) && !(5..5 + width).contains(&y);
    let (half, count) = (depth as f32 / 2.0, one_of(random, &[1, 5, 20, 50]));
    let start = |at: usize| {
        let (sign, rank) = (signs[at % signs.len()], at / signs.len());
        let back = half + 1.0 + (rank / 10) as f32;
        (Vec2::new(10.0 + half - sign * back, ((rank + 4) % 10 + 1) as f32), sign)
    };
    let starts: Vec<_> = (0..count * signs.len()).map(start).collect();
    let goal = Vec2::new(one_of(random, aims) - half, 5.0 + width as f32 / 2.0);
    let traffic = Traffic::new(World::from_fn(23, 11, is_wall).unwrap(), &starts, random);
    // Where both ways are taken, one stream has first to back out.
    let patience = STALL * signs.len();
    traffic.gets_through(10.0 + half, patience, |at| if at.x < -half { goal - at } else { Vec2::X })
}

#[test]
fn a_room_empties_by_its_door() {
    assert_stalls_are_rare(1000, |random| door(random, &[1.0], &[0.0, 0.5, 2.0, 5.0]));
}

#[test]
fn two_rooms_change_places_by_one_door() {
    assert_stalls_are_rare(20, |random| door(random, &[1.0, -1.0], &[0.5]));
}

#[test]
fn ranks_that_fill_a_corridor_pass() {
    assert_stalls_are_rare(50, |random| {
        let (width, ranks) = (one_of(random, &[2, 2, 3, 4, 6]), one_of(random, &[1, 2, 3, 6]));
        let start = |at: usize| {
            let (sign, back) = ([1.0, -1.0][at % 2], 1.0 + 1.5 * (at / (2 * width)) as f32);
            (Vec2::new(200.0 - sign * back, (at / 2 % width) as f32 + 0.5), sign)
        };
        let starts: Vec<_> = (0..2 * width * ranks).map(start).collect();
        let world = World::new(400, width as u32).unwrap();
        let Traffic { mut scene, steps } = Traffic::new(world, &starts, random);
        let walk = (150.0 / steps[0].abs()) as usize;
        (0..walk).any(|_| {
            scene.step(|at, _| Vec2::X * steps[at]);
            let xs = |first: usize| scene.bodies[first..].iter().step_by(2).map(|it| it.position.x);
            xs(0).fold(f32::MAX, f32::min) > xs(1).fold(f32::MIN, f32::max) + 1.0
        })
    });
}
