use std::hint::select_unpredictable;

use glam::{Mat2, Vec2};

/// How a move went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Nothing was in the way.
    Clear,
    /// Something stopped or turned the body.
    Blocked,
    /// The body started in an overlap, was put out of it, and moved on from there.
    Freed,
    /// The body is inside something, and the resolver found no way out.
    Embedded,
    /// The position or motion was not finite, or past the [limits](crate::limits). The body stayed.
    Rejected,
    /// The resolver cannot move a body of this shape. The body stayed.
    Unsupported,
}

impl Status {
    /// Its name in lower case, as traces spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Blocked => "blocked",
            Self::Freed => "freed",
            Self::Embedded => "embedded",
            Self::Rejected => "rejected",
            Self::Unsupported => "unsupported",
        }
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// Where a move ended, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    position: Vec2,
    status: Status,
    clip: Clip,
}

/// What the move did to the body's velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Clip {
    /// The last two surfaces met, the later one first; zero where there was none.
    Surfaces([Vec2; 2]),
    /// The columns of a matrix. As a `Mat2` it would share one register with the next variant's
    /// flags, and multiplying those as denormal numbers is very slow.
    Transform([Vec2; 2]),
    /// Under gravity, a surface stops the velocity along `up` or across it, whatever its slope.
    Upright { normals: [Vec2; 2], up: Vec2, stops: Stops },
}

/// The ways in which a body under gravity can go no further.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stops {
    pub fall: bool,
    pub rise: bool,
    pub left: bool,
    pub right: bool,
}

impl Stops {
    #[inline]
    fn clip(self, velocity: Vec2, up: Vec2) -> Vec2 {
        let stopped = |axis: Vec2, back: bool, forth: bool| {
            let speed = velocity.dot(axis);
            axis * select_unpredictable((speed < 0.0) & back | (speed > 0.0) & forth, speed, 0.0)
        };
        velocity - stopped(up, self.fall, self.rise) - stopped(up.perp(), self.left, self.right)
    }
}

impl Outcome {
    /// An outcome that leaves velocities as they are, until [`with_normal`](Self::with_normal)
    /// adds a surface.
    #[inline]
    pub fn new(position: Vec2, status: Status) -> Self {
        Self { position, status, clip: Clip::Surfaces([Vec2::ZERO; 2]) }
    }

    /// Nothing was in the way.
    #[inline]
    pub fn clear(position: Vec2) -> Self {
        Self::new(position, Status::Clear)
    }

    /// The move was blocked as a whole, so no velocity is left.
    #[inline]
    pub fn cancelled(position: Vec2) -> Self {
        Self::new(position, Status::Blocked).with_transform(Mat2::ZERO)
    }

    /// Adds a surface that the body ended against, by its unit normal. The last two are kept.
    #[inline]
    pub fn with_normal(mut self, normal: Vec2) -> Self {
        if let Clip::Surfaces([last, _]) = self.clip
            && normal != last
            && normal != Vec2::ZERO
        {
            self.clip = Clip::Surfaces([normal, last]);
        }
        self
    }

    pub(crate) fn with_position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    #[inline]
    pub(crate) fn with_surfaces(self, normals: [Vec2; 2]) -> Self {
        Self { clip: Clip::Surfaces(normals), ..self }
    }

    #[inline]
    pub(crate) fn with_stops(self, normals: [Vec2; 2], up: Vec2, stops: Stops) -> Self {
        Self { clip: Clip::Upright { normals, up, stops }, ..self }
    }

    #[inline]
    pub(crate) fn with_transform(self, transform: Mat2) -> Self {
        Self { clip: Clip::Transform([transform.x_axis, transform.y_axis]), ..self }
    }

    /// Where the body's centre ended.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How the move went.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The unit normals of the surfaces that the body ended against: none, one or two. With y down,
    /// a body stands on the ground when one has a `y` below about -0.7.
    ///
    /// A move that bounced has left its surfaces, and has none.
    #[inline]
    pub fn normals(&self) -> impl Iterator<Item = Vec2> + use<> {
        self.surfaces().into_iter().filter(|normal| *normal != Vec2::ZERO)
    }

    /// The [normals](Self::normals), with zero for each that is missing.
    #[inline]
    pub(crate) fn surfaces(&self) -> [Vec2; 2] {
        match self.clip {
            Clip::Surfaces(normals) | Clip::Upright { normals, .. } => normals,
            Clip::Transform(_) => [Vec2::ZERO; 2],
        }
    }

    /// What is left of `velocity` after this move: without its part into the surfaces that the body
    /// ended against, or turned as the body was if it bounced. A [`Platformer`](crate::Platformer) clips
    /// it [in its own way](crate::Walk::clip_velocity).
    ///
    /// ```
    /// use sidle::{Body, Sweep, Vec2, World};
    ///
    /// let world = World::from_rows(["....", "####"])?;
    /// let body = Body::rect([1.0, 0.5], [1.0, 1.0])?;
    /// let velocity = Vec2::new(3.0, 9.8);
    /// let outcome = world.move_body(&Sweep::new(), body, velocity / 60.0);
    /// assert_eq!(outcome.clip_velocity(velocity), Vec2::new(3.0, 0.0));
    /// # Ok::<(), sidle::Error>(())
    /// ```
    #[inline]
    pub fn clip_velocity(&self, velocity: impl Into<Vec2>) -> Vec2 {
        match self.clip {
            Clip::Surfaces(normals) => slide(velocity.into(), normals),
            Clip::Transform([x, y]) => Mat2::from_cols(x, y) * velocity.into(),
            Clip::Upright { up, stops, .. } => stops.clip(velocity.into(), up),
        }
    }
}

/// A velocity without its part into either of two surfaces.
fn slide(velocity: Vec2, [a, b]: [Vec2; 2]) -> Vec2 {
    if velocity.dot(a) >= 0.0 && velocity.dot(b) >= 0.0 {
        return velocity;
    }
    // Two normals of one flat wall can differ by rounding, which must not make a wedge of it.
    let rounding = 1e-6 * velocity.length();
    for (surface, other) in [(a, b), (b, a)] {
        let into = velocity.dot(surface);
        let along = velocity - surface * into;
        if into < 0.0 && along.dot(other) >= -rounding {
            return along;
        }
    }
    Vec2::ZERO
}
