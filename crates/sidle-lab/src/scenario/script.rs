//! Scripted input.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Body, Vec2};

use crate::Keys;

/// Of a body in a crowd, in tiles a second. A running player, at 5, outruns it.
const CROWD_SPEED: f32 = 3.0;

/// How long a wanderer keeps its heading, in seconds.
const HEADING_SECONDS: f64 = 0.5;

/// The part of a heading for a door that is random.
const JOSTLE: f32 = 0.3;

/// The input of a [`Stage`](crate::Stage), at any number of steps a second.
///
/// It keeps no state, so a run can be scrubbed through or taken over at any step.
#[derive(Clone, Debug)]
pub struct Script {
    /// The player's velocity, and for how many seconds. With none it steers like the others.
    pub(super) legs: Vec<(Vec2, f64)>,
    pub(super) others: Steering,
    pub(super) seconds: f64,
}

/// Where a body of a crowd wants to go.
#[derive(Clone, Copy, Debug)]
pub(super) enum Steering {
    Idle,
    Wander {
        seed: u64,
    },
    Chase,
    /// To the door, and once through it straight on to the right.
    Door(Vec2),
    /// Even bodies to the right, and odd ones to the left.
    Streams,
    /// Towards a point, until a time in seconds.
    Press(Vec2, f64),
}

impl Script {
    pub(super) fn player(legs: impl IntoIterator<Item = ([f32; 2], f64)>) -> Self {
        let legs: Vec<_> =
            legs.into_iter().map(|(velocity, time)| (velocity.into(), time)).collect();
        Self { seconds: legs.iter().map(|leg| leg.1).sum(), legs, others: Steering::Idle }
    }

    pub(super) fn crowd(others: Steering, seconds: f64) -> Self {
        Self { legs: Vec::new(), others, seconds }
    }

    pub(super) fn with_others(self, others: Steering) -> Self {
        Self { others, ..self }
    }

    /// How long it takes to show what it has to show.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Its length at `fps` steps a second.
    pub fn steps(&self, fps: impl Into<f64>) -> u64 {
        (self.seconds * fps.into()).round() as u64
    }

    /// Fills `motions` with each body's motion for a step, counted from 0.
    ///
    /// Past the end the player stands still, and a crowd goes on as it was.
    pub fn motions(
        &self,
        step: u64,
        fps: impl Into<f64>,
        bodies: &[Body],
        motions: &mut Vec<Vec2>,
    ) {
        let fps = fps.into();
        motions.clear();
        motions.extend(self.velocities(step, fps, bodies).map(|velocity| velocity / fps as f32));
    }

    /// Fills `keys` with each body's keys for a step in a side view. A body that would head up
    /// jumps, and one that would head down drops.
    pub fn keys(&self, step: u64, fps: impl Into<f64>, bodies: &[Body], keys: &mut Vec<Keys>) {
        keys.clear();
        keys.extend(self.velocities(step, fps.into(), bodies).map(|Vec2 { x, y }| Keys {
            run: x,
            jump: -y > x.abs(),
            drop: y > x.abs(),
        }));
    }

    fn velocities(&self, step: u64, fps: f64, bodies: &[Body]) -> impl Iterator<Item = Vec2> {
        // The middle of the step, so that rounding cannot move it across the end of a leg.
        let time = (step as f64 + 0.5) / fps;
        (0..bodies.len()).map(move |index| {
            if index == 0 && !self.legs.is_empty() {
                self.player_velocity(time)
            } else {
                self.others.heading(index, bodies, time) * CROWD_SPEED
            }
        })
    }

    fn player_velocity(&self, mut time: f64) -> Vec2 {
        for &(velocity, seconds) in &self.legs {
            if time < seconds {
                return velocity;
            }
            time -= seconds;
        }
        Vec2::ZERO
    }
}

impl Steering {
    fn heading(self, index: usize, bodies: &[Body], time: f64) -> Vec2 {
        let position = bodies[index].position;
        let towards = |goal: Vec2| (goal - position).normalize_or_zero();
        match self {
            Self::Idle => Vec2::ZERO,
            Self::Wander { seed } => {
                let turn = (time / HEADING_SECONDS) as u64;
                let key = seed.rotate_left(48) ^ (turn << 24) ^ index as u64;
                random_heading(&mut Pcg32::seed_from_u64(key))
            }
            Self::Chase => towards(bodies[0].position),
            Self::Door(door) if position.x < door.x - 0.5 => {
                let jostle = Self::Wander { seed: 0 }.heading(index, bodies, time) * JOSTLE;
                (towards(door) + jostle).normalize_or_zero() * eagerness(position - door, time)
            }
            Self::Door(_) => Vec2::X,
            Self::Streams if index.is_multiple_of(2) => Vec2::X,
            Self::Streams => Vec2::NEG_X,
            Self::Press(goal, until) if time < until => towards(goal),
            Self::Press(..) => Vec2::ZERO,
        }
    }
}

/// The part of its speed with which a body this far from a door makes for it. Bodies that all
/// press at full speed lock into an arch for good, so those at the back ease off, and the two sides
/// take turns of a second.
fn eagerness(from_door: Vec2, time: f64) -> f32 {
    let is_waiting = from_door.y.abs() > 0.3 && (from_door.y > 0.0) == (time % 2.0 < 1.0);
    if from_door.length() > 3.0 {
        0.3
    } else if is_waiting {
        0.0
    } else {
        1.0
    }
}

/// A unit vector, found without trigonometry so that it has the same bits on every platform.
pub(crate) fn random_heading(random: &mut impl Rng) -> Vec2 {
    loop {
        let point = Vec2::new(random.random(), random.random()) * 2.0 - 1.0;
        if (1e-4..=1.0).contains(&point.length_squared()) {
            return point / point.length();
        }
    }
}
