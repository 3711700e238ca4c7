//! Between a world's units and an engine's metres.

use sidle::{Body, Layers, Move, Shape, Vec2, World};

use crate::Error;

/// The farthest from the map's corner that anything may be, in metres. Box2D's limit is 100,000.
pub const RANGE: f32 = 40_000.0;

/// The narrowest half-width of a body, in metres. Box2D requires more than this of its mover.
const LEAST_HALF_WIDTH: f32 = 0.01;

/// A crowd's step lasts this long. Its motions become velocities, so any value would do; this is
/// the one that both engines' contacts are tuned for.
pub const STEP_SECONDS: f32 = 1.0 / 60.0;

/// Where an engine's copy of a world lies, and at what scale.
///
/// Both engines have tolerances fixed in metres, for characters about a metre across. So the scale
/// is set by the tile, whatever its size in the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    origin: Vec2,
    metre: f32,
}

impl Frame {
    pub fn of(world: &World, metres_per_tile: f32) -> Self {
        Self {
            origin: world.bounds().min,
            metre: world.tile_size().max_element() / metres_per_tile,
        }
    }

    pub fn point_in(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.metre
    }

    pub fn point_out(self, point: Vec2) -> Vec2 {
        point * self.metre + self.origin
    }

    pub fn vector_in(self, vector: Vec2) -> Vec2 {
        vector / self.metre
    }

    pub fn vector_out(self, vector: Vec2) -> Vec2 {
        vector * self.metre
    }

    pub fn length_out(self, length: f32) -> f32 {
        length * self.metre
    }

    /// The shape in metres, unless it is too small or too large for an engine.
    pub fn shape_in(self, shape: Shape) -> Option<Outline> {
        let (half_box, radius) =
            (shape.inner_half_size() / self.metre, shape.radius() / self.metre);
        let half_size = half_box + radius;
        (half_size.min_element() > LEAST_HALF_WIDTH && is_in_range(half_size))
            .then_some(Outline { half_box, radius })
    }

    /// The start and the motion in metres, unless either end of the move is out of range.
    pub fn move_in(self, request: &Move<'_>) -> Option<(Vec2, Vec2)> {
        let (start, motion) = (self.point_in(request.position()), self.vector_in(request.motion()));
        (is_in_range(start) && is_in_range(start + motion)).then_some((start, motion))
    }

    /// A crowd's body in metres, or `None` for one that is nowhere and so is left out.
    pub fn member_in(self, body: &Body) -> Result<Option<(Vec2, Outline)>, Error> {
        let outline = self.shape_in(body.shape()).ok_or(Error::Body)?;
        if body.layers() == Layers::NONE {
            // An engine's filters work both ways, so no wall would stop it.
            return Err(Error::Body);
        }
        let position = self.point_in(body.position);
        Ok(is_in_range(position).then_some((position, outline)))
    }

    /// The velocity that makes this motion in one step; none if it would lead out of range.
    pub fn velocity_in(self, body: &Body, motion: Vec2) -> Vec2 {
        let is_sane = is_in_range(self.point_in(body.position + motion));
        if is_sane { self.vector_in(motion) / STEP_SECONDS } else { Vec2::ZERO }
    }
}

/// A body's shape in metres: a box grown by a radius.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub half_box: Vec2,
    pub radius: f32,
}

impl Outline {
    /// Whether it is a circle or a capsule, whose spine runs from `-half_box` to `half_box`.
    pub fn is_capsule(self) -> bool {
        self.half_box.min_element() == 0.0
    }
}

/// Checks the arguments of a crowd's step.
pub fn require_count(count: usize, bodies: &[Body], motions: &[Vec2]) -> Result<(), Error> {
    (bodies.len() == count && motions.len() == count).then_some(()).ok_or(Error::Count(count))
}

/// False for NaN too.
pub fn is_in_range(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(RANGE)).all()
}
