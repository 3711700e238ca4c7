//! The nearest free place to a body that starts in an overlap.
//!
//! That place is the nearest point of one Minkowski sum, or a point where two of them cross. The
//! search tries such points nearest first. Each that fails names an obstacle that has to be taken
//! into account, so only the few that matter ever are. The way there may cross neither a wall that
//! the centre is not in already, nor a one-way edge from its front.

use glam::DVec2;
use smallvec::SmallVec;

use crate::cast::{Caster, Collider};
use crate::geometry::{Corner, EdgeBuffer, Extent, Face, Feature, MinkowskiSum, Ray};
use crate::{Obstacle, ObstacleId, Rect};

/// The search gives up after this many colliders: at least 25 tiles deep in solid rock.
const MAX_OBSTACLES: usize = 2048;

struct Search<'a> {
    start: DVec2,
    reach: f64,
    extent: Extent,
    slop: f64,
    /// The obstacles taken into account, and the parts of their outlines within reach.
    known: SmallVec<[Collider<'a>; 16]>,
    features: SmallVec<[Feature; 96]>,
    /// The obstacles whose shadows are among the features.
    screens: SmallVec<[Collider<'a>; 4]>,
    /// Points clear of every known obstacle.
    candidates: SmallVec<[DVec2; 96]>,
}

/// Looks as far as `reach` and one slop more.
pub(super) fn nearest_free(caster: &mut Caster<'_>, start: DVec2, reach: f64) -> Option<DVec2> {
    let slop = caster.tolerance.slop;
    let (known, features, screens, candidates) = Default::default();
    let mut search = Search {
        start,
        reach: reach + slop,
        extent: caster.extent,
        slop,
        known,
        features,
        screens,
        candidates,
    };
    search.candidates.push(start);
    while search.known.len() + search.screens.len() < MAX_OBSTACLES {
        let point = search.take_nearest()?;
        let (way, length) = Ray::along(start, point - start);
        if let Some((collider, _)) = caster.overlap(point, start) {
            search.avoid(collider);
        } else if let Some(wall) = crossed_wall(caster, start, point) {
            search.look_past(wall, Extent::POINT);
        } else if let Some(platform) = caster.one_way_passed(&way, length).filter(|_| length > 0.0)
        {
            search.look_past(platform, caster.extent);
        } else {
            return Some(point);
        }
    }
    None
}

impl<'a> Search<'a> {
    fn take_nearest(&mut self) -> Option<DVec2> {
        let distance = |index: &usize| self.candidates[*index].distance_squared(self.start);
        let nearest =
            (0..self.candidates.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(self.candidates.swap_remove(nearest))
    }

    fn avoid(&mut self, collider: Collider<'a>) {
        if self.known.iter().any(|known| known.is(&collider)) {
            return;
        }
        let mut buffer = EdgeBuffer::new();
        let sum = collider.sum(&self.extent, &mut buffer);
        self.known.push(collider);
        self.candidates.retain(|point| sum.separation(*point).distance >= -self.slop);
        self.features.retain(|feature| !is_buried(feature, &sum, self.slop));
        let older = self.features.len();
        for side in 0..sum.sides() {
            self.add(Feature::Face(sum.face(side)), older);
            if sum.radius() > 0.0 {
                self.add(Feature::Corner(sum.corner(side)), older);
            }
        }
    }

    /// The best place may be one that is only just in sight past a corner of `screen`, for
    /// something of this extent.
    fn look_past(&mut self, screen: Collider<'a>, extent: Extent) {
        self.avoid(screen);
        if self.screens.iter().any(|known| known.is(&screen)) {
            return;
        }
        self.screens.push(screen);
        let (older, mut buffer) = (self.features.len(), EdgeBuffer::new());
        let outline = screen.sum(&extent, &mut buffer);
        for corner in (0..outline.sides()).map(|side| outline.corner(side)) {
            let (towards, distance) = (corner.centre - self.start).normalize_and_length();
            if distance == 0.0 {
                continue;
            }
            let sine = (corner.radius / distance).min(1.0);
            for side in [-1.0, 1.0] {
                let direction = DVec2::new((1.0 - sine * sine).sqrt(), side * sine).rotate(towards);
                let (normal, from) = (-direction.perp(), corner.centre.dot(direction));
                let offset = corner.centre.dot(normal) - side * (corner.radius + self.slop);
                let shadow = Face { normal, offset, from, to: from + self.reach };
                self.add(Feature::Face(shadow), older);
            }
        }
    }

    /// Offers a feature's nearest point, and its crossings with the first `older` features.
    fn add(&mut self, feature: Feature, older: usize) {
        let nearest = match &feature {
            Feature::Face(face) => face.point(face.along(self.start).max(face.from).min(face.to)),
            Feature::Corner(corner) => {
                corner.centre + feature.normal_at(self.start) * corner.radius
            }
        };
        if nearest.distance(self.start) > self.reach {
            return;
        }
        self.offer(nearest);
        for index in 0..older {
            for point in crossings(&feature, &self.features[index], self.slop).into_iter().flatten()
            {
                self.offer(point);
            }
        }
        self.features.push(feature);
    }

    fn offer(&mut self, point: DVec2) {
        let is_clear = |collider: &Collider<'_>| {
            collider.separation(&self.extent, point).distance >= -self.slop
        };
        if point.distance(self.start) <= self.reach && self.known.iter().rev().all(is_clear) {
            self.candidates.push(point);
        }
    }
}

/// Whether a face lies wholly inside `sum`, so that no free point is on it.
fn is_buried(feature: &Feature, sum: &MinkowskiSum<'_>, slop: f64) -> bool {
    let Feature::Face(face) = feature else { return false };
    [face.from, face.to].iter().all(|&end| sum.separation(face.point(end)).distance < -slop)
}

fn crossings(a: &Feature, b: &Feature, slop: f64) -> [Option<DVec2>; 2] {
    let is_on = |face: &Face, point: &DVec2| {
        (face.from - slop..=face.to + slop).contains(&face.along(*point))
    };
    match (a, b) {
        (Feature::Face(a), Feature::Face(b)) => {
            let slope = a.normal.perp().dot(b.normal);
            let point = (slope != 0.0).then(|| a.point(-b.height(a.point(0.0)) / slope));
            [point.filter(|point| is_on(a, point) && is_on(b, point)), None]
        }
        (Feature::Face(face), Feature::Corner(corner))
        | (Feature::Corner(corner), Feature::Face(face)) => {
            chord(corner, face.normal, -face.height(corner.centre))
                .map(|point| point.filter(|point| is_on(face, point)))
        }
        (Feature::Corner(a), Feature::Corner(b)) => {
            let (towards, apart) = (b.centre - a.centre).normalize_and_length();
            let level = (apart * apart + a.radius * a.radius - b.radius * b.radius) / (2.0 * apart);
            chord(a, towards, level)
        }
    }
}

/// The two points of a circle that lie `level` from its centre along `normal`.
fn chord(circle: &Corner, normal: DVec2, level: f64) -> [Option<DVec2>; 2] {
    let half_squared = circle.radius * circle.radius - level * level;
    let end =
        |sign: f64| circle.centre + normal * level + normal.perp() * (sign * half_squared.sqrt());
    [-1.0, 1.0].map(|sign| (half_squared >= 0.0).then(|| end(sign)))
}

/// A wall that the centre would cross from `start` to `end`, other than those that it starts
/// in. Tiles that touch are one obstacle, and the outside belongs to it.
fn crossed_wall<'a>(caster: &Caster<'a>, start: DVec2, end: DVec2) -> Option<Collider<'a>> {
    let (direction, length) = (end - start).normalize_and_length();
    let (ray, hair) = (Ray { origin: start, direction }, caster.tolerance.negligible());
    let area =
        Rect::new(start.as_vec2(), end.as_vec2()).grown([caster.tolerance.touching() as f32; 2]);
    let mut buffer = EdgeBuffer::new();
    let mut tiles = SmallVec::<[(f64, f64, Obstacle<'a>); 16]>::new();
    for obstacle in caster.world.obstacles_near(area).filter(|obstacle| caster.is_wall(obstacle)) {
        let outline = obstacle.grown(&Extent { radius: hair, ..Extent::POINT }, &mut buffer);
        let Some((enter, leave)) = outline.span(&ray, length, 0.0) else { continue };
        if !matches!(obstacle.id(), ObstacleId::Shape(_)) {
            tiles.push((enter, leave, obstacle));
        } else if enter > 0.0 {
            return Some(Collider::new(obstacle));
        }
    }
    tiles.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut inside_until = 0.0;
    for (enter, leave, obstacle) in tiles {
        if enter > inside_until {
            return Some(Collider::new(obstacle));
        }
        inside_until = leave.max(inside_until);
    }
    None
}
