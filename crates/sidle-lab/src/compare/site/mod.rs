//! Finds the places in a level where movers go wrong.

mod junction;
mod place;
mod sample;
mod side;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::Serialize;
use sidle::{Layers, Obstacle, Rect, Shape, Vec2, World};

use crate::scatter::is_free;
use junction::Opening;
pub use place::Place;

/// Points nearer than this are one point, in tiles.
const TOUCH: f32 = 1e-3;
/// A gap with more room to spare than this is open floor, in tiles.
const MAX_GAP_SLACK: f32 = 1.25;
/// A wall thicker than this is not worth trying to cross, in tiles.
const MAX_THICKNESS: f32 = 8.0;
/// How finely a wall's thickness is measured, in tiles.
const THICKNESS_STEP: f32 = 1.0 / 32.0;

/// What a run was aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aim {
    /// A flat wall, at a joint between two tiles or shapes if it has one.
    Seam,
    /// The point where two walls close in.
    InsideCorner,
    /// A corner that sticks out.
    OutsideCorner,
    /// A door or corridor that the body fits, with little to spare.
    Gap,
    /// Two obstacles that meet at a point, or leave too little room for the body.
    Pinch,
    /// A wall with floor behind it.
    ThinWall,
    /// In a side view: a slope of any steepness, or its foot.
    Slope,
    /// In a side view: the top of a slope.
    Brow,
    /// In a side view: a ledge with ground a tile or less below it.
    Stair,
    /// In a side view: a ceiling, or its edge.
    Ceiling,
    /// In a side view: a one-way platform, at a seam between two pieces if it has one.
    OneWaySeam,
    /// In a side view: the end of a one-way platform, or a bend in it.
    OneWayJoint,
    /// Nothing: a walker that turns at random.
    Walk,
    /// Whatever a scenario's own script does.
    Script,
}

impl Aim {
    /// Those that are places in a level.
    pub(super) const PLACES: [Self; 12] = [
        Self::ThinWall,
        Self::OutsideCorner,
        Self::Seam,
        Self::InsideCorner,
        Self::Gap,
        Self::Pinch,
        Self::Slope,
        Self::Brow,
        Self::Stair,
        Self::Ceiling,
        Self::OneWaySeam,
        Self::OneWayJoint,
    ];
}

/// One place to aim at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub aim: Aim,
    pub at: Vec2,
    /// The unit direction of the floor from which it is approached.
    pub facing: Vec2,
    /// A gap's width, or a wall's thickness.
    pub span: f32,
}

/// The sites of each kind that the level has, in the order to try them. A large level is sampled.
pub(super) fn find(
    world: &World,
    shape: Shape,
    is_side_view: bool,
    random: &mut impl Rng,
) -> Vec<Vec<Site>> {
    let survey = Survey { world, shape, is_side_view };
    let points = sample::points(world, random);
    let mut sites = Vec::new();
    for point in points {
        survey.classify(point, &mut sites);
    }
    sites.shuffle(random);
    let of_kind = |aim| narrowest_first(sites.iter().copied().filter(|site| site.aim == aim));
    Aim::PLACES.into_iter().map(of_kind).filter(|sites| !sites.is_empty()).collect()
}

/// Gives every other turn to the narrowest that is left, so that a level's one thin wall is not
/// lost among a thousand thick ones.
fn narrowest_first(sites: impl Iterator<Item = Site>) -> Vec<Site> {
    let sites: Vec<Site> = sites.collect();
    let mut by_span = sites.clone();
    by_span.sort_by(|a, b| a.span.total_cmp(&b.span));
    let narrowest = by_span.first().map_or(0.0, |site| site.span);
    by_span.retain(|site| site.span <= 1.5 * narrowest + 0.25);
    if by_span.len() == sites.len() {
        return sites;
    }
    by_span.into_iter().cycle().zip(sites).flat_map(<[Site; 2]>::from).collect()
}

/// How far the shape reaches from its centre in a unit direction.
pub(super) fn reach(shape: Shape, direction: Vec2) -> f32 {
    shape.inner_half_size().dot(direction.abs()) + shape.radius()
}

/// Everything solid whose bounds touch the area.
pub(super) fn walls_near(world: &World, area: Rect) -> impl Iterator<Item = Obstacle<'_>> {
    world.obstacles_near(area).filter(|obstacle| obstacle.material().blocks(Layers::ALL))
}

fn is_solid(world: &World, point: Vec2) -> bool {
    walls_near(world, Rect::around(point, Vec2::ZERO)).any(|wall| wall.contains(point))
}

struct Survey<'a> {
    world: &'a World,
    shape: Shape,
    is_side_view: bool,
}

impl Survey<'_> {
    /// Adds what a point on some obstacle's outline is.
    fn classify(&self, at: Vec2, sites: &mut Vec<Site>) {
        let openings = junction::openings(self.world, at);
        for opening in &openings {
            let site = |aim| Site { aim, at, facing: opening.facing, span: 0.0 };
            if self.is_side_view
                && let Some(aim) = side::aim(self.world, at, opening)
            {
                sites.push(site(aim));
            } else if opening.is_flat() {
                sites.push(site(Aim::Seam));
                sites.extend(self.thin_wall(at, opening.facing));
            } else if opening.is_reflex() {
                sites.push(site(Aim::OutsideCorner));
                sites.extend(self.narrows(at, opening));
            } else if openings.iter().any(|other| opening.is_opposite(other)) {
                sites.push(site(Aim::Pinch));
            } else {
                sites.push(site(Aim::InsideCorner));
            }
        }
    }

    /// The wall behind a flat face, if the body has room on its far side.
    fn thin_wall(&self, at: Vec2, facing: Vec2) -> Option<Site> {
        let depths = (1..).map(|count| count as f32 * THICKNESS_STEP);
        let span = (depths.take_while(|&depth| depth <= MAX_THICKNESS))
            .find(|&depth| !is_solid(self.world, at - facing * depth))?;
        // The measure overshoots by up to one of its steps, which an exact fit cannot spare.
        let has_room = |span: f32| {
            is_free(self.world, self.shape, at - facing * (span + reach(self.shape, facing)))
        };
        (has_room(span) || has_room(span - THICKNESS_STEP)).then_some(Site {
            aim: Aim::ThinWall,
            at,
            facing,
            span,
        })
    }

    /// The gaps and pinches between an outside corner and what it looks at.
    fn narrows(&self, corner: Vec2, opening: &Opening) -> Vec<Site> {
        let search = Rect::around(corner, self.shape.size().length() * Vec2::ONE + MAX_GAP_SLACK);
        let mut offsets: Vec<Vec2> = walls_near(self.world, search)
            .map(|wall| wall.nearest_point(corner) - corner)
            .filter(|offset| offset.length() > TOUCH && opening.looks_at(offset.normalize()))
            .collect();
        offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));

        let mut sites = Vec::new();
        let mut seen: Vec<Vec2> = Vec::new();
        for offset in offsets {
            let (across, span) = offset.normalize_and_length();
            // Within 60 degrees of a nearer obstacle, this one is most likely the same wall.
            if seen.iter().any(|nearer| nearer.dot(across) > 0.5) {
                continue;
            }
            seen.push(across);
            let slack = span - 2.0 * reach(self.shape, across);
            if slack <= MAX_GAP_SLACK {
                let aim = if slack < -TOUCH { Aim::Pinch } else { Aim::Gap };
                let facing = across.perp() * across.perp().dot(opening.facing).signum();
                sites.push(Site { aim, at: corner + offset * 0.5, facing, span });
            }
        }
        sites
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use sidle::{Convex, Material};

    use super::*;

    fn places(world: &World, radius: f32, aim: Aim) -> Vec<[f32; 2]> {
        let mut random = rand_pcg::Pcg32::seed_from_u64(0);
        let sites =
            find(world, Shape::circle(radius).unwrap(), aim > Aim::ThinWall, &mut random).concat();
        let mut places: Vec<_> =
            sites.iter().filter(|site| site.aim == aim).map(|site| site.at.to_array()).collect();
        places.sort_by(|a, b| a.partial_cmp(b).unwrap());
        places.dedup();
        places
    }

    fn floor_with(shapes: impl IntoIterator<Item = Convex>) -> World {
        let mut world = World::new(20, 20).unwrap();
        for shape in shapes {
            world.add_shape(shape, Material::SOLID).unwrap();
        }
        world
    }

    #[test]
    fn a_map_without_a_border_has_four_inside_corners() {
        let world = World::new(3, 2).unwrap();
        let corners = [[0.0, 0.0], [0.0, 2.0], [3.0, 0.0], [3.0, 2.0]];
        assert_eq!(places(&world, 0.4, Aim::InsideCorner), corners);
        assert!(places(&world, 0.4, Aim::OutsideCorner).is_empty());
        assert!(places(&world, 0.4, Aim::ThinWall).is_empty());
        assert!(places(&world, 0.4, Aim::Seam).contains(&[1.0, 0.0]));
    }

    #[test]
    fn a_door_is_a_gap_for_a_body_that_fits_and_a_pinch_for_one_that_does_not() {
        let floor = ".......";
        let world =
            World::from_rows([floor, floor, floor, "###.###", floor, floor, floor]).unwrap();
        let mouths = [[3.5, 3.0], [3.5, 4.0]];
        assert_eq!(places(&world, 0.5, Aim::Gap), mouths);
        assert_eq!(places(&world, 0.6, Aim::Pinch), mouths);
        assert!(places(&world, 0.5, Aim::ThinWall).contains(&[1.0, 3.0]));
    }

    #[test]
    fn the_one_pinch_of_a_large_map_is_found() {
        let is_solid = |x, y| (x, y) == (700, 300) || (x, y) == (701, 301) || y % 8 == 0;
        let world = World::from_fn(1024, 1024, is_solid).unwrap();
        assert_eq!(places(&world, 0.4, Aim::Pinch), [[701.0, 301.0]]);
    }

    #[test]
    fn flush_shapes_make_a_seam_and_crossing_ones_make_corners() {
        let world = floor_with([
            Convex::rect_between([4.0, 4.0], [6.25, 6.0]).unwrap(),
            Convex::rect_between([6.25, 4.0], [12.0, 6.0]).unwrap(),
            Convex::rect_between([8.5, 5.0], [10.5, 12.0]).unwrap(),
        ]);
        assert!(places(&world, 0.4, Aim::Seam).contains(&[6.25, 4.0]));
        assert!(places(&world, 0.4, Aim::InsideCorner).contains(&[8.5, 6.0]));
        assert!(!places(&world, 0.4, Aim::OutsideCorner).contains(&[6.25, 4.0]));
    }

    #[test]
    fn a_side_view_has_slopes_brows_stairs_ceilings_and_one_way_joints() {
        let mut world = floor_with([
            Convex::polygon([[2.0, 20.0], [4.0, 18.0], [6.0, 20.0]]).unwrap(),
            Convex::rect_between([8.0, 19.5], [20.0, 20.0]).unwrap(),
        ]);
        for ends in [[3.0, 9.0], [5.0, 9.0], [7.0, 8.0]].windows(2) {
            let piece = Convex::segment(ends[0], ends[1]).unwrap();
            world.add_shape(piece, Material::one_way([0.0, -1.0])).unwrap();
        }
        assert_eq!(places(&world, 0.4, Aim::Brow), [[4.0, 18.0]]);
        assert_eq!(places(&world, 0.4, Aim::Stair), [[8.0, 19.5]]);
        assert_eq!(places(&world, 0.4, Aim::OneWayJoint), [[3.0, 9.0], [5.0, 9.0], [7.0, 8.0]]);
        assert_eq!(places(&world, 0.4, Aim::OneWaySeam), [[4.0, 9.0], [6.0, 8.5]]);
        assert!(places(&world, 0.4, Aim::Slope).contains(&[3.0, 19.0]));
        assert!(places(&world, 0.4, Aim::Ceiling).contains(&[3.0, 0.0]));
    }

    #[test]
    fn a_segment_is_a_thin_wall_with_a_corner_at_each_end() {
        let world = floor_with([Convex::segment([6.0, 6.0], [12.0, 10.0]).unwrap()]);
        assert_eq!(places(&world, 0.4, Aim::ThinWall), [[9.0, 8.0]]);
        assert_eq!(places(&world, 0.4, Aim::OutsideCorner), [[6.0, 6.0], [12.0, 10.0]]);
    }
}
