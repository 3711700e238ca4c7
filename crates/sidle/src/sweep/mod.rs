//! The continuous mover.
//!
//! Each obstacle is grown by the body's shape, so the body becomes a point. The point goes along
//! its motion until it meets an outline, then along the part of that motion which the outline
//! allows, and at every corner or new contact it tries the original motion again. That is the path
//! which infinitely many tiny steps would take, so the frame rate does not matter.
//!
//! [`general`] does that for any move. [`fast`] has quicker ways to the same end for the commonest
//! ones, and [`route`] picks among them.

mod calls;
mod fast;
mod general;
mod route;

use crate::{Batch, Error, Move, Outcome, Probe, Resolver};
pub(crate) use fast::{Pushes, Tiles};
pub(crate) use general::{Idling, Mover, travel};
pub use route::Route;

/// The nudge acts on a motion within 25 degrees of head-on.
const NUDGE_COSINE: f64 = 0.9;

/// The mover to ship: a continuous move-and-slide for every body shape and obstacle, with nothing
/// to tune.
///
/// ```
/// use sidle::{Body, Sweep, Vec2, World};
///
/// let world = World::from_rows([
///     "...#",
///     "...#",
///     "...#",
/// ])?;
/// let body = Body::circle([0.5, 0.5], 0.5)?;
/// let outcome = world.move_body(&Sweep::new(), body, [100.0, 1.0]);
/// assert_eq!(outcome.position(), Vec2::new(2.5, 1.5));
/// # Ok::<(), sidle::Error>(())
/// ```
///
#[doc = include_str!("promises.md")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweep {
    response: Response,
    nudge: f32,
    reach: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Response {
    #[default]
    Slide,
    Stop,
    Bounce(f32),
}

impl Sweep {
    /// Slides along what it meets.
    #[inline]
    pub const fn new() -> Self {
        Self { response: Response::Slide, nudge: 0.0, reach: None }
    }

    /// Stops at the first thing that it meets, as an arrow does.
    pub const fn stopping() -> Self {
        Self { response: Response::Stop, ..Self::new() }
    }

    /// Bounces off what it meets, keeping `restitution` (0 to 1) of its speed into the surface.
    /// [`Outcome::clip_velocity`] turns a velocity as the body was turned.
    ///
    /// ```
    /// use sidle::{Body, Sweep, Vec2, World};
    ///
    /// let world = World::from_rows(["....#"])?;
    /// let ball = Body::circle([1.5, 0.5], 0.5)?;
    /// let outcome = world.move_body(&Sweep::bouncing(0.5)?, ball, [4.0, 0.0]);
    /// assert_eq!(outcome.position().x, 2.5);
    /// assert_eq!(outcome.clip_velocity([4.0, 0.0]), Vec2::new(-2.0, 0.0));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn bouncing(restitution: f32) -> Result<Self, Error> {
        let is_valid = (0.0..=1.0).contains(&restitution);
        Error::require(is_valid, "a restitution", restitution, "from 0 to 1")?;
        Ok(Self { response: Response::Bounce(restitution), ..Self::new() })
    }

    /// Eases a sliding body sideways, by up to `distance` in world units, round a corner that it
    /// walks into nearly head-on: into a doorway that it just missed. The detour is taken out of
    /// the motion, so the body gains no speed. Off by default.
    pub fn with_nudge(self, distance: f32) -> Result<Self, Error> {
        Ok(Self { nudge: Error::require_length("a nudge", distance)?, ..self })
    }

    /// How far, in world units, a body that starts in an overlap may be moved to free it.
    /// The default is the body's longer side plus one tile. With no free place that near, the body
    /// is [`Embedded`](crate::Status::Embedded).
    pub fn with_reach(self, distance: f32) -> Result<Self, Error> {
        Ok(Self { reach: Some(Error::require_length("a reach", distance)?), ..self })
    }
}

impl Resolver for Sweep {
    #[inline(always)]
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        route::resolve(self, request, probe)
    }

    fn resolve_batch(&self, batch: &mut Batch<'_>) {
        route::resolve_batch(self, batch);
    }

    fn only_slides(&self) -> bool {
        self.response == Response::Slide && self.nudge == 0.0
    }
}
