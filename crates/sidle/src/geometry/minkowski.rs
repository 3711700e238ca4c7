//! The Minkowski sum of an obstacle and a body: the obstacle grown by the body's shape. The two
//! touch exactly when the body's centre is on its outline, so every question is about a point.
//!
//! All of it is in `f64`, which leaves the rounding of the final `f32` position as the only error
//! that needs a tolerance.

use std::hint::select_unpredictable;

use glam::DVec2;

use super::{RoundBox, RoundHull, Shape, max};

/// A direction this close to a surface, as the sine of the angle, runs along it and not into it.
pub(crate) const PARALLEL: f64 = 1e-10;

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
    /// The ray along a motion, and the motion's length.
    #[inline(always)]
    pub fn along(origin: DVec2, motion: DVec2) -> (Self, f64) {
        let length = motion.length();
        (Self { origin, direction: if length > 0.0 { motion / length } else { DVec2::X } }, length)
    }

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

/// How a motion goes along a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub direction: DVec2,
    /// The share of the motion's speed that is left.
    pub speed: f64,
    /// The distance to the face's end.
    pub room: f64,
}

impl Face {
    /// How a body at the ray's origin, and heading its way, slides along it.
    #[inline(always)]
    pub fn slide(&self, ray: &Ray) -> Slide {
        let (at, speed) = (self.along(ray.origin), self.along(ray.direction));
        let room = select_unpredictable(speed > 0.0, self.to - at, at - self.from);
        let way = select_unpredictable(speed > 0.0, 1.0, -1.0);
        Slide { direction: self.normal.perp() * way, speed: speed.abs(), room }
    }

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

    /// The line that touches a round corner where it is nearest to `point`, as a face of no length.
    #[inline]
    pub fn tangent(centre: DVec2, radius: f64, point: DVec2) -> Self {
        let normal = (point - centre) / (point - centre).length();
        let offset = centre.dot(normal) + radius;
        Self { normal, offset, from: f64::INFINITY, to: f64::NEG_INFINITY }
    }

    /// [`MinkowskiSum::time_of_impact`] without the rest of the outline, for a ray that heads into this face
    /// from no deeper than the slop. `None` unless it goes in well within the face's ends.
    #[inline(always)]
    pub fn time_of_impact(&self, ray: &Ray, slop: f64) -> Option<TimeOfImpact> {
        let (height, per_height) = (self.height(ray.origin), -1.0 / ray.direction.dot(self.normal));
        let distances = DVec2::new(max(height, 0.0), height + slop) * per_height;
        let along = self.along(ray.origin) + self.along(ray.direction) * distances;
        let room = (along - self.from).min(self.to - along);
        ((height >= -slop) & room.cmpgt(DVec2::splat(slop)).all())
            .then_some(TimeOfImpact { touch: distances.x, slop: distances.y })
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

impl Corner {
    /// Whether an offset from its centre points within its turn.
    #[inline(always)]
    pub fn spans(&self, offset: DVec2) -> bool {
        (self.before.perp_dot(offset) >= 0.0) & (offset.perp_dot(self.after) >= 0.0)
    }

    /// [`Face::time_of_impact`] for a corner.
    #[inline(always)]
    fn time_of_impact(&self, ray: &Ray, slop: f64) -> Option<TimeOfImpact> {
        let slop = ray.enters_circle(self.centre, self.radius - slop).filter(|at| *at >= 0.0)?;
        let touch = max(ray.enters_circle(self.centre, self.radius)?, 0.0);
        (self.spans(ray.at(touch) - self.centre) & self.spans(ray.at(slop) - self.centre))
            .then_some(TimeOfImpact { touch, slop })
    }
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

/// How far along a ray it meets an outline.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct TimeOfImpact {
    pub touch: f64,
    /// Where it would pass the slop. Of two outlines touched at once, this tells which one blocks.
    pub slop: f64,
}

/// Where a line enters an outline, and the index of the side if that is where.
pub(super) type Entry = (f64, Option<usize>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum MinkowskiSum<'a> {
    Box(RoundBox),
    Hull(RoundHull<'a>),
}

impl MinkowskiSum<'_> {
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

    /// Every face, clockwise on screen.
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.sides()).map(|side| self.face(side))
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

    /// The distances, from 0 to `length`, between which the ray is in the outline moved in by
    /// `inset`.
    pub fn span(&self, ray: &Ray, length: f64, inset: f64) -> Option<(f64, f64)> {
        let starts_inside = self.separation(ray.origin).distance <= -inset;
        let ahead =
            || self.entry(ray, inset).map(|(at, _)| at).filter(|at| (0.0..=length).contains(at));
        let enter = if starts_inside { 0.0 } else { ahead()? };
        let back = Ray { origin: ray.at(length), direction: -ray.direction };
        Some((enter, self.entry(&back, inset).map_or(enter, |(at, _)| length - at)))
    }

    /// Where the ray touches the outline, if that is within `length` and if, carried on for ever,
    /// it would go more than `slop` deep.
    ///
    /// Judging by the endless ray is what makes seams vanish with no gap left anywhere: a ray along
    /// a wall never gets deep into the next tile, while the shortest step into a wall is stopped
    /// on its true surface.
    #[inline(always)]
    pub fn time_of_impact(
        &self,
        ray: &Ray,
        length: f64,
        slop: f64,
    ) -> Option<(TimeOfImpact, Feature)> {
        // Most rays that start nearest to a round corner meet it.
        if self.radius() > 0.0
            && let nearest @ Feature::Corner(corner) = self.nearest_feature(ray.origin)
            && let Some(time) = corner.time_of_impact(ray, slop)
        {
            return (time.touch <= length).then_some((time, nearest));
        }
        let (slop, side) = self.entry(ray, slop)?;
        if slop < 0.0 {
            let nearest = self.nearest_feature(ray.origin);
            let goes_deeper = nearest.normal_at(ray.origin).dot(ray.direction) < -PARALLEL;
            return goes_deeper.then_some((TimeOfImpact { touch: 0.0, slop }, nearest));
        }
        let touch = self.entry(ray, 0.0).map_or(slop, |(at, _)| at.max(0.0));
        if touch > length {
            return None;
        }
        let feature = match side {
            Some(side) => Feature::Face(self.face(side)),
            None => self.nearest_feature(ray.at(touch)),
        };
        Some((TimeOfImpact { touch, slop }, feature))
    }
}
