//! Box2D's character mover. The engine gives three calls and leaves the loop to its user.

use sidle::{Move, Outcome, Probe, Resolver, Status, Vec2, World};

use super::native::{Mover, Native, Planes};
use crate::{Error, frame::Frame, report, walls::walls};

/// The most rounds in one move, and the distance in metres under which a round is the last.
/// Both are those of Box2D's own sample.
const ROUNDS: usize = 5;
const SETTLED: f32 = 0.01;

/// Box2D's mover: gather the planes that the body touches, solve them, cast, and repeat.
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
    native: Native,
}

impl Box2d {
    /// Copies the world into Box2D.
    pub fn new(world: &World) -> Result<Self, Error> {
        let frame = Frame::of(world);
        Ok(Self { frame, native: Native::new(walls(world, frame, i32::MAX)?)? })
    }
}

impl Resolver for Box2d {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let outline = self.frame.shape_in(request.shape());
        let Some(mover) = outline.and_then(|it| Mover::new(it, request.body().mask())) else {
            return Outcome::new(request.position(), Status::Unsupported);
        };
        let Some((start, motion)) = self.frame.move_in(request) else {
            return Outcome::new(request.position(), Status::Rejected);
        };

        let mut planes = Planes::new();
        let mut moved = Vec2::ZERO;
        let mut normals = [Vec2::ZERO; 2];
        for _ in 0..ROUNDS {
            self.native.collide(&mover, start + moved, &mut planes);
            let wanted = motion - moved;
            let allowed = if planes.is_empty() { wanted } else { planes.solve(wanted) };
            for (point, normal) in planes.pushing() {
                normals = [normals[1], normal];
                report::contact(request, probe, self.frame.point_out(point), normal);
            }
            let share = self.native.cast(&mover, start + moved, allowed);
            let made = allowed * share;
            moved += made;
            let has_arrived = share == 1.0 && planes.is_empty();
            if has_arrived || made.length_squared() < SETTLED * SETTLED {
                break;
            }
            probe.waypoint(self.frame.point_out(start + moved));
        }

        if moved == motion {
            return Outcome::clear(request.target());
        }
        let status = if motion == Vec2::ZERO { Status::Freed } else { Status::Blocked };
        let outcome = Outcome::new(request.position() + self.frame.vector_out(moved), status);
        normals.into_iter().fold(outcome, Outcome::with_normal)
    }
}
