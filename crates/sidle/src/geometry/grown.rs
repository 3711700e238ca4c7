//! An obstacle grown by a body's shape. The body touches the obstacle exactly when its centre is on
//! the grown outline, so every question about the two becomes one about a point.
//!
//! All of it is in `f64`, which leaves the rounding of the final `f32` position as the only error
//! that needs a tolerance.

use glam::DVec2;

use super::{RoundBox, RoundHull, Shape};

/// A direction this close to a surface, as the sine of the angle, runs along it and not into it.
const PARALLEL: f64 = 1e-10;

/// A body's shape in `f64`: a box of `half` its size, grown by `radius`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub half: DVec2,
    pub radius: f64,
}

impl Extent {
    pub const POINT: Self = Self { half: DVec2::ZERO, radius: 0.0 };

    #[inline]
    pub fn of(shape: Shape) -> Self {
        Self { half: shape.inner_half_size().as_dvec2(), radius: shape.radius().into() }
    }

    #[inline]
    pub fn reach(&self) -> DVec2 {
        self.half + self.radius
    }
}

/// A start and a unit direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: DVec2,
    pub direction: DVec2,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f64) -> DVec2 {
        self.origin + self.direction * distance
    }

    /// How far along, forwards or backwards, its line enters the circle.
    #[inline]
    pub fn enters_circle(&self, centre: DVec2, radius: f64) -> Option<f64> {
        let to_centre = centre - self.origin;
        let miss = to_centre.perp_dot(self.direction);
        let half_chord_squared = radius * radius - miss * miss;
        (half_chord_squared > 0.0)
            .then(|| to_centre.dot(self.direction) - half_chord_squared.sqrt())
    }
}

/// A flat part of a grown outline: the points `p` with `p · normal = offset` and
/// `p · normal.perp()` between `from` and `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub normal: DVec2,
    pub offset: f64,
    pub from: f64,
    pub to: f64,
}

impl Face {
    /// How far the point is outside the face's line.
    #[inline]
    pub fn height(&self, point: DVec2) -> f64 {
        point.dot(self.normal) - self.offset
    }

    #[inline]
    pub fn along(&self, point: DVec2) -> f64 {
        point.dot(self.normal.perp())
    }

    #[inline]
    pub fn point(&self, along: f64) -> DVec2 {
        self.normal * self.offset + self.normal.perp() * along
    }
}

/// A round part of a grown outline, whose normal turns clockwise from `before` to `after`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub centre: DVec2,
    pub radius: f64,
    pub before: DVec2,
    pub after: DVec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Feature {
    Face(Face),
    Corner(Corner),
}

impl Feature {
    #[inline]
    pub fn normal_at(&self, point: DVec2) -> DVec2 {
        match self {
            Self::Face(face) => face.normal,
            Self::Corner(corner) => (point - corner.centre).normalize_or(corner.before),
        }
    }
}

/// How far a point is outside an outline (negative inside), and the shortest way further out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    pub distance: f64,
    pub normal: DVec2,
}

/// Where a ray meets an outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub distance: f64,
    /// Where it would pass the slop. Of two outlines touched at once, this tells which one blocks.
    pub slop_distance: f64,
    pub feature: Feature,
}

/// Where a line enters an outline, and the index of the side if that is where.
pub(super) type Entry = (f64, Option<usize>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Grown<'a> {
    Box(RoundBox),
    Hull(RoundHull<'a>),
}

impl Grown<'_> {
    #[inline]
    pub fn radius(&self) -> f64 {
        match self {
            Self::Box(outline) => outline.radius,
            Self::Hull(outline) => outline.radius,
        }
    }

    /// The number of faces, and of the corners between them.
    #[inline]
    pub fn sides(&self) -> usize {
        match self {
            Self::Box(_) => 4,
            Self::Hull(outline) => outline.edges.len(),
        }
    }

    #[inline]
    pub fn face(&self, side: usize) -> Face {
        match self {
            Self::Box(outline) => outline.face(side),
            Self::Hull(outline) => outline.face(side),
        }
    }

    /// The corner at the start of a side.
    #[inline]
    pub fn corner(&self, side: usize) -> Corner {
        match self {
            Self::Box(outline) => outline.corner(side),
            Self::Hull(outline) => outline.corner(side),
        }
    }

    #[inline]
    pub fn separation(&self, point: DVec2) -> Separation {
        match self {
            Self::Box(outline) => outline.separation(point),
            Self::Hull(outline) => outline.separation(point),
        }
    }

    #[inline]
    pub fn nearest_feature(&self, point: DVec2) -> Feature {
        match self {
            Self::Box(outline) => outline.nearest_feature(point),
            Self::Hull(outline) => outline.nearest_feature(point),
        }
    }

    /// Where the ray's line enters the outline moved in by `inset`. The distance is negative when
    /// the ray starts inside, and can be for one that has just left.
    #[inline]
    pub fn entry(&self, ray: &Ray, inset: f64) -> Option<Entry> {
        match self {
            Self::Box(outline) => outline.entry(ray, inset),
            Self::Hull(outline) => outline.entry(ray, inset),
        }
    }

    /// Where the ray touches the outline, if that is within `length` and if, carried on for ever,
    /// it would go more than `slop` deep.
    ///
    /// Judging by the endless ray is what makes seams vanish with no gap left anywhere: a ray along
    /// a wall never gets deep into the next tile, while the shortest step into a wall is stopped
    /// on its true surface.
    #[inline]
    pub fn hit(&self, ray: &Ray, length: f64, slop: f64) -> Option<Hit> {
        let (slop_distance, side) = self.entry(ray, slop)?;
        if slop_distance < 0.0 {
            let goes_deeper = self.separation(ray.origin).normal.dot(ray.direction) < -PARALLEL;
            return goes_deeper.then(|| Hit {
                distance: 0.0,
                slop_distance,
                feature: self.nearest_feature(ray.origin),
            });
        }
        let distance = self.entry(ray, 0.0).map_or(slop_distance, |(at, _)| at.max(0.0));
        if distance > length {
            return None;
        }
        let feature = match side {
            Some(side) => Feature::Face(self.face(side)),
            None => self.nearest_feature(ray.at(distance)),
        };
        Some(Hit { distance, slop_distance, feature })
    }
}
