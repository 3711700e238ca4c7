//! Moving under gravity: ground, slopes, steps and ceilings, moving platforms and sensors.
//!
//! A move rests flush, so whether a body stands on the ground follows from its position, and the
//! controller needs no state. [`general`] makes any move, and [`fast`] the commonest ones.

mod ending;
mod fast;
mod general;
mod platforms;
mod push;
mod queries;
mod sensor;
mod slope;
mod walk;

use glam::{DVec2, Vec2};

use crate::cast::UP;
use crate::geometry::is_along_axis;
use crate::{Error, Move, Outcome, Probe, Resolver};
use ending::Ending;
use fast::Quick;
pub use platforms::PlatformMove;
pub use sensor::{Sensor, SensorEvent};
use slope::Slope;
pub use walk::{Surface, Walk};

/// The steepest ground unless it is set, in degrees: a little over the usual 45.
const USUAL_SLOPE: f32 = 50.0;

/// A lip this low is walked over whatever the step, in tiles and in heights of the body. Pieces of
/// a level that are meant to be flush are often out by that much.
const LIP_TILES: f32 = 1.0 / 64.0;
const LIP_HEIGHTS: f32 = 1.0 / 16.0;

/// The most that speed adds to the usual snap, in heights of the body. Without a bound, a long
/// frame would pull the body down off a real ledge.
const SNAP_HEIGHTS: f32 = 0.25;

/// A few slops: how far below a body its ground may be, and how far past an edge it is clear of it.
const NEAR_SLOPS: f64 = 4.0;

/// A smaller radius, in slops, grazes a corner that a larger one would rest on.
const ROUND_SLOPS: f64 = 64.0;

/// The character controller for a side view: it stands on slopes, follows the ground, takes steps
/// and drops through platforms, for every body shape and with no skin.
///
/// The game owns the velocity. It adds gravity, hands over the motion, and lets the [`Walk`] clip
/// what is left:
///
/// ```
/// use sidle::{Body, Platformer, Vec2, World};
///
/// let world = World::from_rows([
///     "......#",
///     "......#",
///     "#######",
/// ])?;
/// let platformer = Platformer::new();
/// let mut player = Body::rect([1.0, 0.5], [0.75, 1.0])?;
/// let (mut velocity, dt) = (Vec2::ZERO, 1.0 / 60.0);
///
/// for _frame in 0..120 {
///     velocity = Vec2::new(4.0, velocity.y + 40.0 * dt);
///     let walk = platformer.walk(&world, &mut player, velocity * dt);
///     velocity = walk.clip_velocity(velocity);
/// }
/// assert_eq!((player.position, velocity), (Vec2::new(5.625, 1.5), Vec2::ZERO));
/// # Ok::<(), sidle::Error>(())
/// ```
///
/// A motion has two parts: the *run*, across the way that is up, and the *rise* or fall. On the
/// ground, a body that is not rising walks the length of its run along the surface. In the air it
/// goes straight.
///
/// It keeps promises 1, 2, 3, 7, 9, 10 and 11 of [`Sweep`](crate::Sweep).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platformer {
    up: Vec2,
    slope: Slope,
    step: f32,
    snap: Option<f32>,
    corner: f32,
    keeps_horizontal_speed: bool,
}

impl Default for Platformer {
    fn default() -> Self {
        Self::new()
    }
}

impl Platformer {
    /// Up is -y, and ground is up to 50 degrees steep. It takes no steps and corrects no corners.
    pub const fn new() -> Self {
        Self {
            up: UP,
            slope: Slope::of_degrees(USUAL_SLOPE),
            step: 0.0,
            snap: None,
            corner: 0.0,
            keeps_horizontal_speed: false,
        }
    }

    /// The way that is up, against gravity. Its length does not matter.
    pub fn with_up(self, up: impl Into<Vec2>) -> Result<Self, Error> {
        let up = up.into().as_dvec2();
        let expected = "a finite vector with a length above 0";
        Error::require(up.try_normalize().is_some(), "up", up.length() as f32, expected)?;
        Ok(Self { up: up.normalize().as_vec2(), ..self })
    }

    /// The steepest ground, from 0 to 89 degrees. Anything steeper is a wall: the body cannot climb
    /// it, and slides down it.
    pub fn with_slope(self, degrees: f32) -> Result<Self, Error> {
        Error::require((0.0..=89.0).contains(&degrees), "slope", degrees, "from 0 to 89 degrees")?;
        Ok(Self { slope: Slope::of_degrees(degrees), ..self })
    }

    /// The highest step that it walks up, in world units, if there is headroom. A lip of 1/64 tile
    /// never stops it.
    pub fn with_step(self, height: f32) -> Result<Self, Error> {
        Ok(Self { step: Error::require_length("step", height)?, ..self })
    }

    /// The deepest step that it walks down without leaving the ground, in world units. The default
    /// is the [step](Self::with_step), plus as far as the steepest ground would fall in the move,
    /// up to a quarter of the body's height.
    ///
    /// Ground with no step in it is followed however far it falls. With 0 it is not: the body then
    /// runs off every brow.
    pub fn with_snap(self, depth: f32) -> Result<Self, Error> {
        Ok(Self { snap: Some(Error::require_length("snap", depth)?), ..self })
    }

    /// How far, in world units, a jump may be shifted sideways to get round the edge of a ceiling.
    /// The jump keeps its speed.
    pub fn with_corner(self, distance: f32) -> Result<Self, Error> {
        Ok(Self { corner: Error::require_length("corner", distance)?, ..self })
    }

    /// Whether a run on a slope keeps its horizontal speed, in place of its speed along the ground.
    #[must_use]
    pub const fn with_horizontal_speed(self, is_kept: bool) -> Self {
        Self { keeps_horizontal_speed: is_kept, ..self }
    }

    /// The outcome of a move by the general route alone, for the tests that hold the quick one to it.
    #[doc(hidden)]
    pub fn resolve_generally(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        general::resolve(self, request, probe).outcome(request, self.up)
    }

    /// Makes a move by the first route that does not decline it.
    #[inline(always)]
    fn go(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> (Ending, Outcome) {
        if self.up == UP
            && let Some(quick) = Quick::new(self, request, UP)
            && let Some(ending) = quick.by_cells(probe)
        {
            return (ending, ending.outcome(request, UP));
        }
        // A copy, so that the original can stay in registers.
        let ending = self.go_near_obstacles(&{ *request }, probe);
        (ending, ending.outcome(request, self.up))
    }

    #[inline(never)]
    fn go_near_obstacles(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Ending {
        if let Some(quick) = Quick::new(self, request, self.up)
            && let Some(ending) = quick.by_lines(probe)
        {
            return ending;
        }
        general::resolve(self, request, probe)
    }

    /// The body's extent from its feet to its head.
    #[inline]
    fn height_of(&self, request: &Move<'_>) -> f32 {
        2.0 * (request.shape().inner_half_size().dot(self.up.abs()) + request.shape().radius())
    }

    /// The highest step that this body takes.
    #[inline]
    fn step_for(&self, request: &Move<'_>) -> f32 {
        let tile = request.tile_size().min_element();
        self.step.max((LIP_TILES * tile).min(LIP_HEIGHTS * self.height_of(request)))
    }

    /// The deepest step that this body follows on a run of this length.
    #[inline]
    fn snap_for(&self, request: &Move<'_>, run: f32) -> f32 {
        self.snap.unwrap_or_else(|| {
            let fall = run * self.slope.rise() as f32;
            self.step_for(request) + fall.min(SNAP_HEIGHTS * self.height_of(request))
        })
    }
}

/// The parts of a motion across `up` and along it. With a slanted up, rounding leaves a trace of
/// each in the other, which is left out.
#[inline(always)]
fn run_and_rise(motion: DVec2, up: DVec2) -> (f64, f64) {
    let parts = DVec2::new(motion.dot(up.perp()), motion.dot(up));
    let least = if is_along_axis(up) { 0.0 } else { 1e-6 * parts.abs().max_element() };
    DVec2::select(parts.abs().cmpgt(DVec2::splat(least)), parts, DVec2::ZERO).into()
}

/// Whether a motion is too small to show in a position.
#[inline(always)]
fn is_lost(position: DVec2, motion: DVec2) -> bool {
    (position + motion).as_vec2() == position.as_vec2()
}

impl Resolver for Platformer {
    #[inline(always)]
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        self.go(request, probe).1
    }

    fn detour(&self, request: &Move<'_>) -> f32 {
        let run = request.motion().perp_dot(self.up).abs();
        let climb = if self.keeps_horizontal_speed { run * self.slope.rise() as f32 } else { 0.0 };
        climb + self.corner + self.step_for(request).max(self.snap_for(request, run))
    }
}
