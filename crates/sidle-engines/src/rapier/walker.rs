//! Rapier's character controller in a side view: the real one, with slopes, snapping and autostep.
//!
//! In 2D it takes a slope's angle with a sign, so its limits hold only for slopes that face right.
//! A move that meets the other kind is therefore made in a mirror image of the level.
//!
//! It also stalls when gravity presses it at the ground, and never snaps after a move that rose.
//! So one cast before it finds the ground, and one after it follows a crest.

use std::cell::Cell;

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

/// How far the controller moves off each surface that it meets, in metres. With its default of a
/// third of this, boxes catch on slopes twice as often. With more, bodies climb steep ones.
const NUDGE: f32 = 3e-4;

/// The air that a walk starts with under the skin, in skins. Casts along a surface that is within
/// the skin go wrong.
const HOVER: f32 = 0.125;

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
    /// The normal of the ground, after a walk that kept to it.
    ground: Option<Vec2>,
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
        let (start, mut motion) = (flip(start), flip(motion));
        let pose = |position| Pose::from_translation(vector(position));

        // A contact of no depth has no reliable normal, so the body is backed off to ask.
        let (asked, back_off) = (vector(motion), Cell::new(2.0 * INSIDE_ONE_WAY));
        let blocks = |_, wall: &Collider| {
            let Some(number) = one_way_of(wall) else { return true };
            // No wall is rotated, so directions are the same in its frame.
            let backed_off = start + flip(self.one_ways.facing(number)) * back_off.get();
            let (local, query) =
                (wall.position().inv_mul(&pose(backed_off)), DefaultQueryDispatcher);
            let tolerance = self.frame.length_out(INSIDE_ONE_WAY);
            let faces = |normal| self.one_ways.blocks(number, flip(vec2(normal)), body, tolerance);
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            let nearest = query.contact(&local, wall.shape(), shape, f32::MAX).ok().flatten();
            let met = || query.cast_shapes(&local, asked, wall.shape(), shape, options).ok()?;
            nearest.is_some_and(|it| faces(it.normal1)) || met().is_some_and(|it| faces(it.normal1))
        };
        let mut queries = if side > 0.0 { &self.plain } else { &self.mirrored }.queries(body);
        if !self.one_ways.is_empty() {
            queries.filter.predicate = Some(&blocks);
        }

        // The way down to walkable ground, and its normal.
        let fall = |from: Vec2, reach: f32| {
            let options = ShapeCastOptions {
                target_distance: skin,
                stop_at_penetration: false,
                max_time_of_impact: reach,
                compute_impact_geometry_on_penetration: true,
            };
            let (_, hit) = queries.cast_shape(&pose(from), vector(Vec2::Y), shape, options)?;
            Some((hit.time_of_impact, vec2(hit.normal1))).filter(|it| self.slope.is_ground(it.1))
        };
        let is_rising = motion.y < 0.0;
        let floor = (!is_rising).then(|| fall(start - Vec2::Y * 2.0 * skin, 3.0 * skin)).flatten();
        let (mut moved, snap) = (Vec2::ZERO, self.slope.fall_over(motion.x) + LIP);
        if let Some((down, _)) = floor {
            (motion.y, moved.y) = (0.0, down - (2.0 + HOVER) * skin);
            // A walk may rise on one piece of a platform before it meets the next.
            back_off.set(snap);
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
            snap_to_ground: (!is_rising).then_some(CharacterLength::Absolute(snap)),
            normal_nudge_factor: NUDGE,
            ..KinematicCharacterController::default()
        };
        let mut hits = SmallVec::new();
        let (from, wanted) = (pose(start + moved), vector(motion));
        let made = controller.move_shape(STEP_SECONDS, &queries, shape, &from, wanted, |met| {
            let [position, point, normal] =
                [met.character_pos.translation, met.hit.witness1, met.hit.normal1]
                    .map(|v| flip(vec2(v)));
            hits.push(Hit { position, point, normal });
        });
        moved += vec2(made.translation);
        let mut ground = floor.filter(|_| made.grounded).map(|(_, normal)| normal);
        if floor.is_some()
            && made.translation.y < 0.0
            && let Some((down, normal)) = fall(start + moved, snap)
        {
            (moved.y, ground) = (moved.y + down, Some(normal));
        }
        // Held against a steep slope, the controller's nudges would add up to a climb.
        if !is_rising && moved.y < 0.0 && moved.length() < HOVER * skin && !hits.is_empty() {
            moved = Vec2::ZERO;
        }
        Answer { moved: flip(moved), ground: ground.map(flip), hits }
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
        let Answer { moved, ground, hits } =
            with_shape(outline, |shape| self.walk(Attempt { body, shape, skin, start, motion }));
        if !moved.is_finite() {
            return Outcome::new(request.position(), Status::Rejected);
        } else if moved == motion && hits.is_empty() && ground.is_none() {
            return Outcome::clear(request.target());
        }

        let status =
            if motion == Vec2::ZERO && ground.is_none() { Status::Freed } else { Status::Blocked };
        let mut outcome = Outcome::new(request.position() + self.frame.vector_out(moved), status);
        for hit in &hits {
            probe.waypoint(self.frame.point_out(hit.position));
            report::contact(request, probe, self.frame.point_out(hit.point), hit.normal);
            outcome = outcome.with_normal(hit.normal);
        }
        // The last two hits may both be of a wall.
        let landing = hits.iter().map(|hit| hit.normal).find(|&it| self.slope.is_ground(it));
        outcome.with_normal(ground.or(landing).unwrap_or_default())
    }
}
