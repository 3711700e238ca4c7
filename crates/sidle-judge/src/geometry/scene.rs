//! All the obstacles of a level.

use std::ops::ControlFlow;

use glam::DVec2;

use super::{
    Bounds, GeometryError, Index, Obstacle, OneWays, Shape, Tiles,
    obstacle::{Contact, Corner, push_hull},
};

/// The distance at which a cast has arrived, in tiles.
const CAST_PRECISION: f64 = 1e-9;

/// In degrees.
pub(super) const MAX_SLOPE: f64 = 89.0;

/// A level as the judge sees it: tiles, convex polygons and segments, some of them one-way.
///
/// ```
/// use sidle_judge::{Scene, Shape, Tiles};
///
/// let floor = Tiles::from_rows(&["....", "....", "####"])?;
/// let fence = [[3.0, 0.0], [3.0, 2.0]];
/// let scene = Scene::new(floor, [fence])?;
///
/// let ball = Shape::circle(0.5)?;
/// assert_eq!(scene.penetration(ball, [1.0, 1.75]), 0.25);
/// assert_eq!(scene.clearance(ball, [2.25, 1.0], 1.0), 0.25);
/// # Ok::<(), sidle_judge::GeometryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    tiles: Tiles,
    corners: Vec<Corner>,
    /// Where each shape's corners start, and then where the last one's end.
    starts: Vec<usize>,
    index: Index,
    one_ways: OneWays,
    rounding: f64,
    /// In a side view, the steepest ground in radians.
    slope: Option<f64>,
}

/// Where a cast stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit<'a> {
    pub travel: f64,
    pub normal: DVec2,
    pub obstacle: Obstacle<'a>,
}

impl From<Tiles> for Scene {
    fn from(tiles: Tiles) -> Self {
        Self {
            tiles,
            corners: vec![],
            starts: vec![0],
            index: Index::default(),
            one_ways: OneWays::default(),
            rounding: 0.0,
            slope: None,
        }
    }
}

impl Scene {
    /// The tiles and these shapes. A shape is a convex polygon in either winding, or a segment if
    /// it has two points.
    pub fn new(
        tiles: Tiles,
        shapes: impl IntoIterator<Item = impl IntoIterator<Item = [f64; 2]>>,
    ) -> Result<Self, GeometryError> {
        let mut scene = Self::from(tiles);
        let mut bounds = Vec::new();
        let mut points = Vec::new();
        for (id, shape) in shapes.into_iter().enumerate() {
            points.clear();
            points.extend(shape.into_iter().map(DVec2::from));
            if points.is_empty() || !points.iter().all(|point| point.is_finite()) {
                return Err(GeometryError::BadPoints(id));
            }
            if !push_hull(&mut points, &mut scene.corners) {
                return Err(GeometryError::NotConvex(id));
            }
            scene.starts.push(scene.corners.len());
            bounds.push((Bounds::of(points.iter().copied()), id));
        }
        scene.index = Index::new(bounds);
        Ok(scene)
    }

    /// Adds shapes that each block only a body which comes from outside, and meets them with a
    /// normal within 60 degrees of their facing. They do not count in [`clearance`](Self::clearance)
    /// or [`penetration`](Self::penetration).
    pub fn with_one_way_shapes(
        mut self,
        shapes: impl IntoIterator<Item = (impl IntoIterator<Item = [f64; 2]>, [f64; 2])>,
    ) -> Result<Self, GeometryError> {
        self.one_ways.add_shapes(shapes.into_iter().map(|(points, facing)| {
            (points.into_iter().map(DVec2::from).collect(), facing.into())
        }))?;
        Ok(self)
    }

    /// Adds one-way tiles of one kind, at these `[column, row]` of the world. A row of them is one
    /// long platform, and a face between two of them does not block.
    pub fn with_one_way_tiles(
        mut self,
        cells: impl IntoIterator<Item = [i32; 2]>,
        facing: [f64; 2],
    ) -> Result<Self, GeometryError> {
        self.one_ways.add_tiles(self.tiles.tile_size(), cells.into_iter(), facing.into())?;
        Ok(self)
    }

    /// Allows for positions that were rounded to a multiple of `step`, such as whole pixels or two
    /// decimals: no threshold will be tighter than the rounding can explain. A `step` that is not
    /// positive means no rounding.
    #[must_use]
    pub fn with_rounding(self, step: f64) -> Self {
        Self { rounding: step.max(0.0), ..self }
    }

    /// Makes it a side view, in which up is -y and ground of up to `slope` degrees can be walked.
    /// The judge then looks for `creep`, `hop` and `climb`, and allows for snapping and stepping.
    pub fn with_side_view(self, slope: f64) -> Result<Self, GeometryError> {
        let is_sound = (0.0..=MAX_SLOPE).contains(&slope);
        is_sound
            .then(|| Self { slope: Some(slope.to_radians()), ..self })
            .ok_or(GeometryError::BadSlope)
    }

    /// The distance from a body at `position` to the nearest obstacle, or `limit` if there is none
    /// nearer. It is negative when the body overlaps one, and NaN when the position is not finite.
    /// The cost grows with the area within `limit`.
    pub fn clearance(&self, shape: Shape, position: [f64; 2], limit: f64) -> f64 {
        let centre = DVec2::from(position);
        if !centre.is_finite() {
            return f64::NAN;
        }
        let distance = self.distance(shape, centre, limit.max(0.0));
        self.tiles.burial(shape, centre).map_or(distance, |depth| distance.min(-depth))
    }

    /// How deep a body at `position` is inside the obstacles: 0 when it only touches them, and
    /// infinite when the position is not finite.
    ///
    /// That is its deepest overlap with any one of them or, when its centre is in a solid tile,
    /// its way out to the nearest open one (counted up to eight tiles).
    pub fn penetration(&self, shape: Shape, position: [f64; 2]) -> f64 {
        let clearance = self.clearance(shape, position, 0.0);
        if clearance.is_nan() { f64::INFINITY } else { clearance.abs() }
    }

    pub(crate) fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    pub(crate) fn one_ways(&self) -> &OneWays {
        &self.one_ways
    }

    pub(crate) fn slope(&self) -> Option<f64> {
        self.slope
    }

    /// The length that the thresholds are measured in.
    pub(crate) fn unit(&self) -> f64 {
        self.tiles.tile_size().max_element()
    }

    /// What rounding can add to a distance: it moves each end by half a step along both axes.
    pub(crate) fn rounding_error(&self) -> f64 {
        1.5 * self.rounding
    }

    /// Visits the obstacles whose bounds meet `area`, until told to stop.
    pub(crate) fn visit<'a>(
        &'a self,
        area: Bounds,
        mut visit: impl FnMut(Obstacle<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.tiles.visit(area, |bounds| visit(Obstacle { bounds, polygon: None }))?;
        self.index.visit(area, |bounds, id| {
            let corners = &self.corners[self.starts[id]..self.starts[id + 1]];
            visit(Obstacle { bounds, polygon: Some(corners) })
        })
    }

    pub(crate) fn for_each<'a>(&'a self, area: Bounds, mut visit: impl FnMut(Obstacle<'a>)) {
        let _ = self.visit(area, |obstacle| {
            visit(obstacle);
            ControlFlow::Continue(())
        });
    }

    pub(crate) fn any<'a>(
        &'a self,
        area: Bounds,
        mut test: impl FnMut(Obstacle<'a>) -> bool,
    ) -> bool {
        let stop_if =
            |found| if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.visit(area, |obstacle| stop_if(test(obstacle))).is_break()
    }

    /// The nearest or most deeply overlapped obstacle, if it is nearer than `limit`.
    pub(crate) fn nearest(
        &self,
        shape: Shape,
        centre: DVec2,
        limit: f64,
    ) -> Option<(Contact, Obstacle<'_>)> {
        let mut nearest = None;
        let mut least = limit;
        self.for_each(Bounds::of([centre]).grown(shape.half_size() + limit), |obstacle| {
            let contact = obstacle.contact(shape, centre);
            if contact.distance < least {
                least = contact.distance;
                nearest = Some((contact, obstacle));
            }
        });
        nearest
    }

    /// The distance of [`nearest`](Self::nearest), or `limit`.
    pub(crate) fn distance(&self, shape: Shape, centre: DVec2, limit: f64) -> f64 {
        self.nearest(shape, centre, limit).map_or(limit, |(contact, _)| contact.distance)
    }

    /// The first obstacle that the body presses on as it makes `motion` in a straight line.
    /// One that it overlaps at the start counts only if the motion leads deeper.
    pub(crate) fn cast(&self, shape: Shape, from: DVec2, motion: DVec2) -> Option<Hit<'_>> {
        let (direction, length) = motion.normalize_and_length();
        let precision = CAST_PRECISION * self.unit();
        let mut first: Option<Hit<'_>> = None;
        for (start, area) in self.stretches(shape, from, motion) {
            if first.is_some_and(|hit| hit.travel <= start) {
                break;
            }
            self.for_each(area, |obstacle| {
                let within = first.map_or(length, |hit| hit.travel);
                if let Some((travel, normal)) =
                    obstacle.cast(shape, from, direction, within, precision)
                {
                    first = Some(Hit { travel, normal, obstacle });
                }
            });
        }
        first
    }

    pub(crate) fn is_clear(&self, shape: Shape, from: DVec2, to: DVec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let precision = CAST_PRECISION * self.unit();
        let is_met =
            |it: Obstacle<'_>| it.cast(shape, from, direction, length, precision).is_some();
        !self.stretches(shape, from, to - from).any(|(_, area)| self.any(area, is_met))
    }

    /// The areas that a body sweeps, each with how far along it begins. Searching one at a time
    /// keeps the cost in proportion to the distance.
    fn stretches(
        &self,
        shape: Shape,
        from: DVec2,
        motion: DVec2,
    ) -> impl Iterator<Item = (f64, Bounds)> {
        let (direction, length) = motion.normalize_and_length();
        let reach = shape.half_size() + CAST_PRECISION * self.unit();
        let stretch = 2.0 * (self.unit() + shape.half_size().max_element());
        let starts = std::iter::successors(Some(0.0), move |start| Some(start + stretch));
        starts.take_while(move |start| *start < length).map(move |start: f64| {
            let ends = [start, length.min(start + stretch)].map(|at| from + direction * at);
            (start, Bounds::of(ends).grown(reach))
        })
    }
}
