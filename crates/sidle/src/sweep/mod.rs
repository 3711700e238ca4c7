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
/// # Promises
///
/// Each holds per step, to 0.0001 tile or two `f32` steps of the coordinate, whichever is larger,
/// for bodies at least 0.01 tile across, out to 16,384 tiles from the origin.
///
/// 1. It never ends inside anything.
/// 2. It never crosses a wall, at any speed, even a wall of no width. A long move costs in
///    proportion to the distance that it really travels.
/// 3. It never squeezes between two tiles that meet at a corner.
/// 4. A move whose path is clear arrives exactly, and a blocked one rests flush. A body that starts
///    clear never travels more than 1% further than it was asked to.
/// 5. Along a flat wall of tiles, or of flush or overlapping shapes, it keeps its speed.
/// 6. Exact fits pass, also when pushed at 45 degrees along the wall past the gap's mouth. A body
///    that only touches something moves freely along it or away.
/// 7. Held into any corner, it comes to rest and stays still.
/// 8. Along flat walls and into inside corners, the frame rate does not change where it ends.
/// 9. A body that starts in an overlap is put out at the nearest free place within
///    [reach](Self::with_reach), and moves on from there. If there is none, it stays and is
///    [`Embedded`](crate::Status::Embedded).
/// 10. NaN, infinite, huge and denormal input neither panics, hangs nor corrupts the body.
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
    /// The default is the body's longer side plus one tile.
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
}
