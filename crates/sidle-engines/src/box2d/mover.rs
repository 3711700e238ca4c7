//! Box2D's character mover. The engine gives three calls and leaves the loop to its user.

use sidle::{Body, Move, Outcome, Probe, Resolver, Status, Vec2, World};

use super::{
    ground,
    native::{Mover, Native, SLOP, Surface},
    planes::Planes,
};
use crate::{
    Error,
    frame::Frame,
    one_way::OneWays,
    report,
    slope::Slope,
    walls::{Merge, walls},
};

/// At this scale Box2D's slop, by which a body sinks into a wall, is 0.0025 tile.
const METRES_PER_TILE: f32 = 2.0;

/// The most rounds in one move.
const ROUNDS: usize = 5;

/// A round that moves the body less than this, in metres, is the last.
const SETTLED: f32 = 0.01;

/// A slide along one plane that is shorter than this, in metres, needs no round to check it.
const SHORT_SLIDE: f32 = 0.2;

/// Beyond this length, in metres, a cast costs less than gathering every plane within a step.
const SHORT_STEP: f32 = 1.0;

/// A body deeper than this in a one-way obstacle, in metres, is passing through it.
const INSIDE_ONE_WAY: f32 = 3.0 * SLOP;

/// Box2D's mover: gather the planes near the body, solve those that it touches, cast if that
/// crosses another, and repeat.
///
/// It takes circles and capsules. Any other shape stays put, as [`Status::Unsupported`].
///
/// ```
/// use sidle::{Body, World};
///
/// let world = World::from_rows(["..#"])?;
/// let box2d = sidle_engines::Box2d::new(&world)?;
/// let outcome = world.move_body(&box2d, Body::circle([0.5, 0.5], 0.4)?, [5.0, 0.0]);
/// assert!((outcome.position().x - 1.6).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Box2d {
    frame: Frame,
    pub(super) native: Native,
    one_ways: OneWays,
    /// In a side view.
    slope: Option<Slope>,
}

/// One move, in metres.
struct Attempt<'a> {
    request: &'a Move<'a>,
    mover: Mover,
    start: Vec2,
    asked: Vec2,
    /// The steepest ground, if the move walks on ground.
    slope: Option<Slope>,
    /// The same, if what is steeper is to be met as an upright wall.
    walled: Option<Slope>,
}

/// How far a move got, the last two surfaces that turned it, and the ground that it ended on.
struct Slide {
    moved: Vec2,
    normals: [Vec2; 2],
    floor: Option<Vec2>,
}

impl Box2d {
    /// Copies the world into Box2D.
    pub fn new(world: &World) -> Result<Self, Error> {
        let frame = Frame::of(world, METRES_PER_TILE);
        let (walls, one_ways) = walls(world, frame, Merge::All)?;
        Ok(Self { frame, native: Native::new(walls)?, one_ways, slope: None })
    }

    /// The same mover in a side view, where it walks on ground of up to `slope` degrees.
    #[must_use]
    pub fn with_slope(self, slope: f32) -> Self {
        Self { slope: Some(Slope::new(slope)), ..self }
    }

    /// Whether a surface bears on the body's round. A one-way obstacle ahead always does, since
    /// its normal may have turned by the time that the body meets it.
    fn matters(&self, surface: &Surface, body: Body, position: Vec2) -> bool {
        let touched = surface.one_way.filter(|_| surface.depth >= 0.0);
        touched.is_none_or(|number| self.blocks(number, surface.normal, body, position))
    }

    pub(super) fn blocks(&self, one_way: usize, normal: Vec2, body: Body, position: Vec2) -> bool {
        let body = body.with_position(self.frame.point_out(position));
        self.one_ways.blocks(one_way, normal, body, self.frame.length_out(INSIDE_ONE_WAY))
    }

    fn slide(&self, attempt: &Attempt<'_>, probe: &mut Probe<'_>) -> Slide {
        let Attempt { request, ref mover, start, asked, slope, walled } = *attempt;
        let body = request.body();
        let (mut motion, mut moved) = (asked, Vec2::ZERO);
        let mut floor = None;
        let mut normals = [Vec2::ZERO; 2];
        // Every round aims at the target anew. Unchecked, a dash would go further than was asked.
        let mut budget = motion.length();
        let is_short = budget < SHORT_STEP;
        for round in 0..ROUNDS {
            let position = start + moved;
            // One search finds what the body touches and all that a short step could meet.
            let margin = if is_short { motion.distance(moved) } else { 0.0 };
            let mut planes = Planes::default();
            self.native.collide(mover, position, margin, |surface| {
                if self.matters(&surface, body, position) {
                    planes.add(surface);
                    if let Some(wall) = walled.and_then(|it| ground::wall_for(&surface, it)) {
                        planes.add(wall);
                    }
                }
            });
            if let Some(slope) = slope.filter(|_| round == 0) {
                floor = planes.deepest(|normal| slope.is_ground(normal));
                motion = floor.map_or(asked, |normal| ground::along(normal, asked));
            }

            let mut pushes = 0;
            let mut allowed = planes.solve(motion - moved, |&Surface { normal, point, .. }| {
                (pushes, normals) = (pushes + 1, [normals[1], normal]);
                report::contact(request, probe, self.frame.point_out(point), normal);
            });
            if round > 0 {
                allowed = allowed.clamp_length_max(budget + 2.0 * SETTLED);
            }

            let distance = allowed.length();
            let is_still = distance < SETTLED / 10.0;
            let is_clear = is_still || (distance <= margin + SLOP && planes.admit(allowed));
            let share = if is_clear { 1.0 } else { self.cast(mover, body, position, allowed) };
            let share = share.min(planes.share_before_one_ways(allowed));
            moved += allowed * share;
            budget = (budget - distance * share).max(0.0);

            let is_done = !planes.touches_any()
                || distance < SETTLED
                || (distance < SHORT_SLIDE && pushes < 2);
            if share == 1.0 && is_done {
                break;
            }
            probe.waypoint(self.frame.point_out(start + moved));
        }

        if let Some(slope) = slope.filter(|_| floor.is_some() && asked.x != 0.0) {
            let reach = slope.fall_over(asked.x) + (-moved.y).max(0.0) + 2.0 * SLOP;
            let snap = self.snap(mover, body, start + moved, slope, reach);
            moved.y += snap.map_or(0.0, |(fall, _)| fall);
            floor = snap.map(|(_, normal)| normal);
        }
        Slide { moved, normals, floor }
    }

    /// The share of `motion` that the body can make from `position`.
    fn cast(&self, mover: &Mover, body: Body, position: Vec2, motion: Vec2) -> f32 {
        let share = self.native.cast(mover, position, motion);
        if self.one_ways.is_empty() {
            return share;
        }
        let blocks =
            |number, normal, share| self.blocks(number, normal, body, position + motion * share);
        share.min(self.native.cast_one_ways(mover, position, motion, blocks))
    }
}

impl Resolver for Box2d {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let outline = self.frame.shape_in(request.shape());
        let Some(mover) = outline.and_then(|it| Mover::new(it, request.body().mask())) else {
            return Outcome::new(request.position(), Status::Unsupported);
        };
        let Some((start, asked)) = self.frame.move_in(request) else {
            return Outcome::new(request.position(), Status::Rejected);
        };

        // A jump takes no notice of ground.
        let slope = self.slope.filter(|_| asked.y >= 0.0);
        let attempt = Attempt { request, mover, start, asked, slope, walled: None };
        let mut slide = self.slide(&attempt, probe);
        // Only now is it known that a steep plane was no buried corner of ground that goes on.
        let has_climbed = |slope: Slope| slide.normals.iter().any(|&it| slope.is_steep(it));
        if slide.floor.is_none() && slide.moved.y < 0.0 && slope.is_some_and(has_climbed) {
            slide = self.slide(&Attempt { walled: slope, ..attempt }, probe);
        }

        let Slide { moved, normals, floor } = slide;
        if floor.is_none() && moved.abs_diff_eq(asked, f32::EPSILON * asked.abs().max_element()) {
            return Outcome::clear(request.target());
        }
        let status =
            if asked == Vec2::ZERO && floor.is_none() { Status::Freed } else { Status::Blocked };
        let outcome = Outcome::new(request.position() + self.frame.vector_out(moved), status);
        normals.into_iter().chain(floor).fold(outcome, Outcome::with_normal)
    }
}
