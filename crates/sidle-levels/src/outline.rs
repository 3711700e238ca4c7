//! Turns the figures that editors draw into convex pieces and segments.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{DMat2, DVec2, Vec2Swizzles};
use i_triangle::float::custom::CustomTriangulatable;
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::int::validation::Validation;

use crate::error::{Error, Result};
use crate::limits;

/// The corners of a convex polygon, or the two ends of a segment.
pub(crate) type Piece = Vec<DVec2>;

/// The furthest that a curve's chords stray from it, in tiles: a tenth of a pixel at 32 to the tile.
const CURVE_TOLERANCE: f64 = 0.003;
const CHORDS_PER_QUARTER: std::ops::RangeInclusive<f64> = 2.0..=64.0;
/// Each crossing becomes a corner, and `n` edges can cross about `n²` times.
const MOST_CROSSINGS: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Arc<[DVec2]>),
    Polyline(Arc<[DVec2]>),
    /// A point or a text.
    Marker,
}

impl Figure {
    /// The figure's pieces, none if it has no extent. All but polygons and polylines fill a box
    /// from the origin to `size`. `tile` is the width of a tile, in the same units.
    pub fn pieces(&self, size: DVec2, tile: f64) -> Result<Vec<Piece>> {
        let in_reach = |point: &DVec2| point.abs().cmple(DVec2::splat(limits::REACH * tile)).all();
        if !in_reach(&size) || !self.points().iter().all(in_reach) {
            return Err(limits::too_far());
        }
        limits::check_shapes(self.points().len().saturating_sub(1) as u64, 0)?;
        let is_flat = size.x == 0.0 || size.y == 0.0;
        let half = size.abs() / 2.0;
        Ok(match self {
            Self::Marker => Vec::new(),
            Self::Polyline(points) => segments(points),
            Self::Polygon(points) => split_polygon(points)?,
            _ if is_flat => segments(&[DVec2::ZERO, size]),
            Self::Rectangle => vec![rectangle(DVec2::ZERO, size).to_vec()],
            Self::Ellipse => vec![rounded_box(size, half, tile)],
            Self::Capsule => vec![rounded_box(size, DVec2::splat(half.min_element()), tile)],
        })
    }

    pub fn points(&self) -> &[DVec2] {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points,
            _ => &[],
        }
    }
}

pub(crate) fn rectangle(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

pub(crate) fn bounds(points: &[DVec2]) -> [DVec2; 2] {
    points
        .iter()
        .fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], &p| [min.min(p), max.max(p)])
}

/// A clockwise turn on screen. Quarter turns are exact, so that walls stay flush, and the rest
/// use `libm`, so that a level has the same bits on every platform.
pub(crate) fn rotation(degrees: f64) -> DMat2 {
    let degrees = degrees.rem_euclid(360.0);
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let axis = DVec2::new(cos, sin);
    let axis = if degrees % 90.0 == 0.0 { axis.round() } else { axis };
    DMat2::from_cols(axis, axis.perp())
}

fn segments(points: &[DVec2]) -> Vec<Piece> {
    points.windows(2).filter(|ends| ends[0] != ends[1]).map(<[DVec2]>::to_vec).collect()
}

/// A box from the origin to `size`, whose corners are quarter ellipses.
fn rounded_box(size: DVec2, radii: DVec2, tile: f64) -> Piece {
    let widest_angle = (8.0 * CURVE_TOLERANCE * tile / radii.max_element()).sqrt();
    let (fewest, most) = CHORDS_PER_QUARTER.into_inner();
    let chords = (FRAC_PI_2 / widest_angle).ceil().max(fewest).min(most);
    let (centre, core) = (size / 2.0, size.abs() / 2.0 - radii);
    let mut corners = Vec::new();
    for (quarter, side) in
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().enumerate()
    {
        for chord in 0..=chords as u32 {
            let direction = rotation(90.0 * (quarter as f64 + f64::from(chord) / chords)).x_axis;
            corners.push(centre + core * DVec2::from(side) + radii * direction);
        }
    }
    without_repeats(corners)
}

fn without_repeats(mut ring: Vec<DVec2>) -> Vec<DVec2> {
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    ring
}

/// Where an outline crosses itself, the even-odd rule says what is inside, as Tiled draws it.
fn split_polygon(points: &[DVec2]) -> Result<Vec<Piece>> {
    let ring = without_repeats(points.to_vec());
    if ring.len() < 3 {
        return Ok(segments(&ring));
    }
    if is_convex(&ring) {
        return Ok(vec![ring]);
    }
    let closed: Vec<_> = ring.iter().chain(&ring[..1]).copied().collect();
    if ring.len() * ring.len() > 2 * MOST_CROSSINGS && Chain::new(&closed).is_tangled() {
        let cause = format!("the polygon crosses itself past the limit of {MOST_CROSSINGS} times");
        return Err(Error::too_large(cause));
    }
    // The triangulator cuts a long outline into columns, which is slow if many edges run across them.
    let [min, max] = bounds(&ring);
    let travel =
        closed.windows(2).map(|ends| (ends[1] - ends[0]).abs()).sum::<DVec2>() / (max - min);
    let turn = |point: DVec2| if travel.x > travel.y { point.yx() } else { point };
    let contour: Vec<[f64; 2]> = ring.iter().map(|&point| turn(point).into()).collect();
    let mesh = contour.custom_triangulate(Validation::with_fill_rule(FillRule::EvenOdd));
    let turn_back =
        |piece: Vec<[f64; 2]>| piece.into_iter().map(|point| turn(point.into())).collect();
    let pieces: Vec<Piece> =
        mesh.into_delaunay().to_convex_polygons().into_iter().map(turn_back).collect();
    // An outline that encloses nothing is still a wall, of no width.
    Ok(if pieces.is_empty() { segments(&ring) } else { pieces })
}

/// Turning one way is not enough: a five-pointed star does, but goes round twice.
fn is_convex(ring: &[DVec2]) -> bool {
    let edge = |index: usize| ring[(index + 1) % ring.len()] - ring[index % ring.len()];
    let first_turn = edge(0).perp_dot(edge(1));
    let points_down = |edge: DVec2| edge.y > 0.0 || edge.y == 0.0 && edge.x > 0.0;
    let reversals =
        (0..ring.len()).filter(|&i| points_down(edge(i)) != points_down(edge(i + 1))).count();
    reversals == 2 && (0..ring.len()).all(|i| edge(i).perp_dot(edge(i + 1)) * first_turn > 0.0)
}

/// A run of edges, halved again and again, to count crossings without trying every pair.
struct Chain<'a> {
    points: &'a [DVec2],
    bounds: [DVec2; 2],
    halves: Option<Box<[Chain<'a>; 2]>>,
}

impl<'a> Chain<'a> {
    fn new(points: &'a [DVec2]) -> Self {
        let middle = points.len() / 2;
        let halves = (points.len() > 2)
            .then(|| Box::new([&points[..=middle], &points[middle..]].map(Self::new)));
        Self { points, bounds: bounds(points), halves }
    }

    fn is_tangled(&self) -> bool {
        let mut crossings = 0;
        self.count_within(&mut crossings);
        crossings > MOST_CROSSINGS
    }

    fn count_within(&self, crossings: &mut usize) {
        if let Some([first, second]) = self.halves.as_deref() {
            first.count_within(crossings);
            second.count_within(crossings);
            first.count_against(second, crossings);
        }
    }

    fn count_against(&self, other: &Self, crossings: &mut usize) {
        let apart = self.bounds[1].cmplt(other.bounds[0]).any()
            || other.bounds[1].cmplt(self.bounds[0]).any();
        if apart || *crossings > MOST_CROSSINGS {
            return;
        }
        let (long, short) =
            if self.points.len() < other.points.len() { (other, self) } else { (self, other) };
        if let Some(halves) = long.halves.as_deref() {
            return halves.iter().for_each(|half| half.count_against(short, crossings));
        }
        let straddles = |a: &[DVec2], b: &[DVec2]| {
            let side = |point: DVec2| (a[1] - a[0]).perp_dot(point - a[0]);
            side(b[0]) * side(b[1]) < 0.0
        };
        *crossings += usize::from(
            straddles(long.points, short.points) && straddles(short.points, long.points),
        );
    }
}
