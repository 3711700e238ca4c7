//! Bullets among a crowd: `BodyIndex` against testing every body.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Body, BodyIndex, Hit, Shape, Vec2};
use sidle_lab::bench::{Course, Workload};
use sidle_lab::{Error, scatter};

const BODIES: usize = 5_000;
const BULLETS: usize = 500;

/// In tiles: 60 a second, at 60 steps.
const FLIGHT: f32 = 1.0;

/// Frames have their own bullets, so that the processor cannot learn one by heart.
const FRAMES: usize = 16;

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
    /// The same on every run. Fails unless both ways give the same hits.
    pub fn new() -> Result<Self, Error> {
        let course = Workload::named("crowd")?.with_bodies(BODIES).course()?;
        let (shape, mut random) = (Shape::circle(0.1)?, Pcg32::seed_from_u64(1));
        let shot = |place| {
            let heading = Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU));
            (Body::new(place, shape), heading * FLIGHT)
        };
        let shots =
            scatter(course.world(), shape, FRAMES * BULLETS, 1)?.into_iter().map(shot).collect();
        let mut bullets =
            Self { course, shots, frame: 0, index: BodyIndex::new(), hits: Vec::new() };
        let among_all: Vec<_> = (0..FRAMES).map(|_| bullets.cast_among_all().to_vec()).collect();
        if among_all.iter().any(|hits| hits != bullets.cast_by_index()) {
            return Err(Error::other("the index and cast_body_among disagree"));
        }
        Ok(bullets)
    }

    /// The next frame's hits, by `World::cast_body_among`.
    pub fn cast_among_all(&mut self) -> &[Option<Hit>] {
        self.next_frame(|course, _, bullet, motion| {
            course.world().cast_body_among(bullet, motion, course.bodies())
        })
    }

    /// The next frame's hits, by an index that is first updated, as after a step.
    pub fn cast_by_index(&mut self) -> &[Option<Hit>] {
        self.index.update(self.course.bodies());
        self.next_frame(|course, index, bullet, motion| {
            index.cast_body(course.world(), bullet, motion)
        })
    }

    fn next_frame(
        &mut self,
        cast: impl Fn(&Course, &BodyIndex, Body, Vec2) -> Option<Hit>,
    ) -> &[Option<Hit>] {
        self.frame = (self.frame + 1) % FRAMES;
        let shots = &self.shots[self.frame * BULLETS..][..BULLETS];
        self.hits.clear();
        self.hits.extend(
            shots.iter().map(|&(bullet, motion)| cast(&self.course, &self.index, bullet, motion)),
        );
        &self.hits
    }
}
