//! Rapier's character controller in a side view: the real one, with slopes, snapping and autostep.
//!
//! In 2D it takes a slope's angle with a sign, so its limits hold only for slopes that face right.
//! A move that meets the other kind is therefore made in a mirror image of the level.

use rapier2d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    parry::{
        query::{DefaultQueryDispatcher, QueryDispatcher, ShapeCastOptions},
        shape::Shape,
    },
    prelude::{Collider, Pose},
};
use sidle::{Body, Move, Outcome, Probe, Resolver, Status, Vec2, World};
use smallvec::SmallVec;

use super::controller::{INSIDE_ONE_WAY, skin_of, with_shape};
use super::{level::Level, one_way_of, vec2, vector};
use crate::{
    Error,
    frame::{Frame, STEP_SECONDS},
    one_way::OneWays,
    report,
    slope::Slope,
    walls::{Merge, walls},
};

/// The highest lip that autostep takes, and the least room on top of it, in metres.
const LIP: f32 = 1.0 / 64.0;

/// Rapier's character controller, set up for a side view in which up is -y.
#[derive(Debug)]
pub struct RapierWalker {
    frame: Frame,
    slope: Slope,
    plain: Level,
    mirrored: Level,
    one_ways: OneWays,
}

/// One move, in metres.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    body: Body,
    shape: &'a dyn Shape,
    skin: f32,
    start: Vec2,
    motion: Vec2,
}

/// What the controller made of a move, as seen without the mirror.
struct Answer {
    moved: Vec2,
    is_grounded: bool,
    hits: SmallVec<[Hit; 20]>,
}

struct Hit {
    position: Vec2,
    point: Vec2,
    normal: Vec2,
}

impl RapierWalker {
    /// Copies the world into Rapier. Ground of up to `slope` degrees can be walked.
    pub fn new(world: &World, slope: f32) -> Result<Self, Error> {
        let frame = Frame::of(world, 1.0);
        let (walls, one_ways) = walls(world, frame, Merge::Buried)?;
        let mirrored = Level::new(walls.iter().map(|wall| wall.mirrored()));
        Ok(Self { frame, slope: Slope::new(slope), plain: Level::new(walls), mirrored, one_ways })
    }

    /// Makes the move on the side of the mirror where what is ahead faces right, and again on the
    /// other if it met only steep surfaces that face left.
    fn walk(&self, attempt: Attempt<'_>) -> Answer {
        let side = if attempt.motion.x > 0.0 { -1.0 } else { 1.0 };
        let answer = self.walk_on(side, attempt);
        let mut steep = answer.hits.iter().filter(|hit| self.slope.is_steep(hit.normal)).peekable();
        let is_misread = steep.peek().is_some() && steep.all(|hit| hit.normal.x * side < 0.0);
        drop(steep);
        if is_misread { self.walk_on(-side, attempt) } else { answer }
    }

    /// `side` is 1 for the level as it is, and -1 for its mirror image.
    fn walk_on(&self, side: f32, attempt: Attempt<'_>) -> Answer {
        let Attempt { body, shape, skin, start, motion } = attempt;
        let flip = |v: Vec2| v.with_x(v.x * side);
        let (pose, motion) = (Pose::from_translation(vector(flip(start))), vector(flip(motion)));

        let blocks = |_, wall: &Collider| {
            let Some(number) = one_way_of(wall) else { return true };
            // No wall is rotated, so directions are the same in its frame.
            let (local, query) = (wall.position().inv_mul(&pose), DefaultQueryDispatcher);
            let tolerance = self.frame.length_out(INSIDE_ONE_WAY);
            let faces = |normal| self.one_ways.blocks(number, flip(vec2(normal)), body, tolerance);
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            let nearest = query.contact(&local, wall.shape(), shape, f32::MAX).ok().flatten();
            let met = || query.cast_shapes(&local, motion, wall.shape(), shape, options).ok()?;
            nearest.is_some_and(|it| faces(it.normal1)) || met().is_some_and(|it| faces(it.normal1))
        };
        let mut queries = if side > 0.0 { &self.plain } else { &self.mirrored }.queries(body);
        if !self.one_ways.is_empty() {
            queries.filter.predicate = Some(&blocks);
        }

        let lip = CharacterLength::Absolute(LIP);
        let controller = KinematicCharacterController {
            up: vector(Vec2::NEG_Y),
            offset: CharacterLength::Absolute(skin),
            autostep: Some(CharacterAutostep {
                max_height: lip,
                min_width: lip,
                include_dynamic_bodies: true,
            }),
            max_slope_climb_angle: self.slope.radians(),
            min_slope_slide_angle: self.slope.radians(),
            snap_to_ground: (motion.y >= 0.0)
                .then(|| CharacterLength::Absolute(self.slope.fall_over(motion.x) + LIP)),
            ..KinematicCharacterController::default()
        };
        let mut hits = SmallVec::new();
        let moved = controller.move_shape(STEP_SECONDS, &queries, shape, &pose, motion, |met| {
            let [position, point, normal] =
                [met.character_pos.translation, met.hit.witness1, met.hit.normal1]
                    .map(|v| flip(vec2(v)));
            hits.push(Hit { position, point, normal });
        });
        Answer { moved: flip(vec2(moved.translation)), is_grounded: moved.grounded, hits }
    }
}

impl Resolver for RapierWalker {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let Some(outline) = self.frame.shape_in(request.shape()) else {
            return Outcome::new(request.position(), Status::Unsupported);
        };
        let Some((start, motion)) = self.frame.move_in(request) else {
            return Outcome::new(request.position(), Status::Rejected);
        };
        let (body, skin) = (request.body(), skin_of(outline));
        let Answer { moved, is_grounded, hits } =
            with_shape(outline, |shape| self.walk(Attempt { body, shape, skin, start, motion }));
        if !moved.is_finite() {
            return Outcome::new(request.position(), Status::Rejected);
        } else if moved == motion && hits.is_empty() {
            return Outcome::clear(request.target());
        }

        let status = if motion == Vec2::ZERO { Status::Freed } else { Status::Blocked };
        let mut outcome = Outcome::new(request.position() + self.frame.vector_out(moved), status);
        for hit in &hits {
            probe.waypoint(self.frame.point_out(hit.position));
            report::contact(request, probe, self.frame.point_out(hit.point), hit.normal);
            outcome = outcome.with_normal(hit.normal);
        }
        // A snap reports no hit, and the last two hits may both be of a wall.
        let is_snapped = hits.is_empty() && is_grounded && moved.y > motion.y;
        let ground = hits.iter().map(|hit| hit.normal).find(|&it| self.slope.is_ground(it));
        outcome.with_normal(ground.or(is_snapped.then_some(Vec2::NEG_Y)).unwrap_or_default())
    }
}
