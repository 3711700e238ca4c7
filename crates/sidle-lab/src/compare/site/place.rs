//! Names the place where a fault happened. A run often goes wrong far from what it was aimed at.

use serde::Serialize;
use sidle::{Rect, Shape, Vec2, World};
use sidle_levels::is_wall;

use super::junction::openings;
use super::{TOUCH, reach, walls_near};

/// A wall counts when it is this near the body's bounding box, as a part of the body's half width.
const NEAR: f32 = 0.25;
/// Cosines: of two directions that are one, and of two that are more or less opposite.
const PARALLEL: f32 = 0.99;
const OPPOSITE: f32 = -0.7;

/// What is round a body when it has a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Place {
    /// Nothing is near.
    Open,
    /// One flat face.
    Wall,
    /// In a side view, one flat face below the body.
    Ground,
    /// In a side view, one flat face above the body.
    Ceiling,
    /// In a side view, one face that is neither level nor upright.
    Slope,
    /// Two faces that close in.
    InsideCorner,
    /// A corner that sticks out.
    OutsideCorner,
    /// A wall on each side, with room for the body.
    Gap,
    /// A wall on each side, with too little room.
    Pinch,
    /// A one-way obstacle, and no wall.
    OneWay,
    /// The body's centre is in a wall.
    InsideWall,
    /// The body's centre is past the edge of a closed map.
    OffMap,
    /// A tunnel that has no way round.
    Through,
    /// A tunnel that has one, at an outside corner: the body crossed nothing.
    RoundCorner,
    /// The same, anywhere else.
    Thrown,
}

/// A point of the walls' outline that the body is against.
struct Touch {
    at: Vec2,
    /// The unit direction from there to the body.
    away: Vec2,
    place: Place,
}

impl Place {
    /// In words that can follow a fault's name and size.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Open => "in the open",
            Self::Wall => "at a wall",
            Self::Ground => "on the ground",
            Self::Ceiling => "under a ceiling",
            Self::Slope => "at a slope",
            Self::InsideCorner => "at an inside corner",
            Self::OutsideCorner => "at an outside corner",
            Self::Gap => "at a narrow gap",
            Self::Pinch => "at a pinch",
            Self::OneWay => "at a one-way platform",
            Self::InsideWall => "inside a wall",
            Self::OffMap => "off the map",
            Self::Through => "through an obstacle",
            Self::RoundCorner => "when thrown round an outside corner",
            Self::Thrown => "when thrown further than it was asked to move",
        }
    }

    /// The place of a body with its centre here.
    pub(in crate::compare) fn of(
        world: &World,
        shape: Shape,
        at: Vec2,
        is_side_view: bool,
    ) -> Self {
        if !world.is_open() && !world.bounds().contains(at) {
            return Self::OffMap;
        }
        let area = shape.bounds_at(at).grown(Vec2::splat(NEAR * shape.half_size().min_element()));
        let Some(touches) = touches(world, at, area) else { return Self::InsideWall };
        let Some(nearest) = touches.first() else {
            let is_one_way = walls_near(world, area).any(|near| !is_wall(near.material()));
            return if is_one_way { Self::OneWay } else { Self::Open };
        };
        let place = touches.iter().find_map(|other| nearest.with(other, shape));
        match (place.unwrap_or(nearest.place), nearest.away) {
            (Self::Wall, away) if is_side_view && away.abs().min_element() > TOUCH => Self::Slope,
            (Self::Wall, away) if is_side_view && away.y < -PARALLEL => Self::Ground,
            (Self::Wall, away) if is_side_view && away.y > PARALLEL => Self::Ceiling,
            (place, _) => place,
        }
    }
}

impl Touch {
    /// The place that two touches make, if it is more than either.
    fn with(&self, other: &Self, shape: Shape) -> Option<Place> {
        let cosine = self.away.dot(other.away);
        let are_faces = self.place == Place::Wall && other.place == Place::Wall;
        if are_faces && cosine.abs() < PARALLEL {
            return Some(Place::InsideCorner);
        }
        let (across, width) = (self.at - other.at).normalize_and_length();
        let fits = width > 2.0 * reach(shape, across) - TOUCH;
        (cosine < OPPOSITE).then_some(if fits { Place::Gap } else { Place::Pinch })
    }
}

/// The touches in an area, the nearest first. `None` if the centre is in a wall.
fn touches(world: &World, centre: Vec2, area: Rect) -> Option<Vec<Touch>> {
    let mut touches = Vec::new();
    for wall in walls_near(world, area).filter(|near| is_wall(near.material())) {
        let at = wall.nearest_point(centre);
        let away = (centre - at).try_normalize()?;
        if wall.overlap(Shape::rect(area.size()).ok()?, centre).is_none() {
            continue;
        }
        // One tile's nearest point may be a seam or buried, and so be nothing to the body.
        let openings = openings(world, at);
        let place = openings.iter().find_map(|opening| match opening.facing.dot(away) {
            cosine if opening.is_flat() => (cosine > PARALLEL).then_some(Place::Wall),
            _ if opening.is_reflex() => opening.looks_at(away).then_some(Place::OutsideCorner),
            _ => None,
        });
        touches.extend(place.map(|place| Touch { at, away, place }));
    }
    touches.sort_by(|a, b| a.at.distance(centre).total_cmp(&b.at.distance(centre)));
    Some(touches)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_named_by_what_is_round_the_body() {
        let world = World::from_rows([
            ".........", //
            ".........",
            ".........",
            "###.####.",
            ".........",
            ".........",
        ])
        .unwrap();
        let place = |radius, at: [f32; 2], is_side_view| {
            Place::of(&world, Shape::circle(radius).unwrap(), at.into(), is_side_view)
        };
        for (at, expected) in [
            ([4.5, 1.5], Place::Open),
            ([5.0, 2.6], Place::Wall),
            ([5.1, 2.7], Place::Wall),
            ([0.4, 2.6], Place::InsideCorner),
            ([8.6, 0.4], Place::InsideCorner),
            ([3.2, 2.65], Place::OutsideCorner),
            ([3.5, 3.5], Place::Gap),
            ([1.5, 3.5], Place::InsideWall),
            ([-1.0, 1.0], Place::OffMap),
        ] {
            assert_eq!(place(0.42, at, false), expected, "{at:?}");
        }
        assert_eq!(place(0.6, [3.5, 2.9], false), Place::Pinch);
        assert_eq!(place(0.4, [5.5, 2.6], true), Place::Ground);
        assert_eq!(place(0.4, [5.5, 4.4], true), Place::Ceiling);
    }
}
