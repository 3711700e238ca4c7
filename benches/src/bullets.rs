//! Bullets among a crowd: `BodyIndex` against testing every body.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Body, BodyIndex, Hit, Shape, Vec2};
use sidle_lab::bench::{Course, Workload};
use sidle_lab::{Error, scatter};

const BODIES: usize = 5_000;
const BULLETS: usize = 500;

/// Frames have their own bullets, so that the processor cannot learn one by heart.
const FRAMES: usize = 16;

/// How the bullets are cast. An index is first updated, as after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// By `World::cast_body_among`.
    AmongAll,
    /// By `BodyIndex::cast_body`.
    OneByOne,
    /// By `BodyIndex::cast_bodies`.
    AtOnce,
}

impl Way {
    /// The one with no index is first.
    pub const ALL: [Self; 3] = [Self::AmongAll, Self::OneByOne, Self::AtOnce];

    /// The call that it makes.
    pub fn name(self) -> &'static str {
        match self {
            Self::AmongAll => "cast_body_among",
            Self::OneByOne => "cast_body",
            Self::AtOnce => "cast_bodies",
        }
    }
}

/// 500 bullets among the 5,000 bodies of the `crowd` workload.
#[derive(Debug)]
pub struct Bullets {
    course: Course,
    shots: Vec<(Body, Vec2)>,
    frame: usize,
    index: BodyIndex,
    hits: Vec<Option<Hit>>,
}

impl Bullets {
    /// Bullets that fly this many tiles, the same on every run. Fails unless all ways give the same
    /// hits.
    pub fn new(flight: f32) -> Result<Self, Error> {
        let course = Workload::named("crowd")?.with_bodies(BODIES).course()?;
        let (shape, mut random) = (Shape::circle(0.1)?, Pcg32::seed_from_u64(1));
        let shot = |place| {
            let heading = Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU));
            (Body::new(place, shape), heading * flight)
        };
        let shots =
            scatter(course.world(), shape, FRAMES * BULLETS, 1)?.into_iter().map(shot).collect();
        let mut bullets =
            Self { course, shots, frame: 0, index: BodyIndex::new(), hits: Vec::new() };
        let [among_all, one_by_one, at_once] = Way::ALL
            .map(|way| (0..FRAMES).flat_map(|_| bullets.cast(way).to_vec()).collect::<Vec<_>>());
        if one_by_one != among_all || at_once != among_all {
            return Err(Error::other("the index and cast_body_among disagree"));
        }
        Ok(bullets)
    }

    /// The next frame's hits.
    pub fn cast(&mut self, way: Way) -> &[Option<Hit>] {
        self.frame = (self.frame + 1) % FRAMES;
        let (world, bodies) = (self.course.world(), self.course.bodies());
        let shots = self.shots[self.frame * BULLETS..][..BULLETS].iter().copied();
        self.hits.clear();
        if way != Way::AmongAll {
            self.index.update(bodies);
        }
        match way {
            Way::AmongAll => {
                self.hits.extend(shots.map(|(it, by)| world.cast_body_among(it, by, bodies)))
            }
            Way::OneByOne => {
                self.hits.extend(shots.map(|(it, by)| self.index.cast_body(world, it, by)))
            }
            Way::AtOnce => self.hits.extend(self.index.cast_bodies(world, shots)),
        }
        &self.hits
    }
}
