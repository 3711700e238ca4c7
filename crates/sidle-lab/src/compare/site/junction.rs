//! What the walls look like from one point on them. Tiles and shapes are treated alike.

use sidle::{Obstacle, Rect, Vec2, World};

use super::{TOUCH, is_solid, walls_near};

/// Directions closer than this are one, in radians.
const SAME_ANGLE: f32 = 0.01;
/// How far from the point a sector is tested for floor, in tiles.
const LOOK: f32 = 0.02;

/// A sector of floor round a point, clockwise on screen from one wall to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    from: Vec2,
    to: Vec2,
    /// Its middle.
    pub facing: Vec2,
}

impl Opening {
    fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to, facing: (from - to).perp().normalize_or(-from) }
    }

    /// The directions in which its two walls leave the point.
    pub fn sides(&self) -> [Vec2; 2] {
        [self.from, self.to]
    }

    pub fn is_flat(&self) -> bool {
        self.from.dot(self.facing).abs() < SAME_ANGLE
    }

    pub fn is_reflex(&self) -> bool {
        self.from.dot(self.facing) < 0.0
    }

    /// Whether the other is a corner too, and points at this one from behind.
    pub fn is_opposite(&self, other: &Self) -> bool {
        !other.is_reflex() && self.facing.dot(other.facing) < -0.5
    }

    /// Whether the corner itself, not a face beside it, is nearest to what lies that way.
    pub fn looks_at(&self, direction: Vec2) -> bool {
        direction.dot(self.from).max(direction.dot(self.to)) < SAME_ANGLE
    }
}

/// The sectors of floor that meet at a point.
pub(super) fn openings(world: &World, at: Vec2) -> Vec<Opening> {
    let near = Rect::around(at, Vec2::splat(TOUCH));
    let mut rays = Vec::new();
    for [a, b] in walls_near(world, near).flat_map(|wall| sides(&wall, near.grown([1.0, 1.0]))) {
        let (along, length) = (b - a).normalize_and_length();
        let travelled = (at - a).dot(along);
        if (at - a).perp_dot(along).abs() < TOUCH && (-TOUCH..length + TOUCH).contains(&travelled) {
            rays.extend((travelled > TOUCH).then_some(-along));
            rays.extend((travelled < length - TOUCH).then_some(along));
        }
    }
    rays.sort_by(|a, b| turn(*a).total_cmp(&turn(*b)));
    rays.dedup_by(|a, b| a.distance(*b) < SAME_ANGLE);
    if rays.len() > 1 && rays[0].distance(rays[rays.len() - 1]) < SAME_ANGLE {
        rays.pop();
    }
    (rays.iter().zip(rays.iter().cycle().skip(1)))
        .map(|(&from, &to)| Opening::new(from, to))
        .filter(|opening| !is_solid(world, at + opening.facing * LOOK))
        .collect()
}

/// An obstacle's sides. A rectangle is first cut down to `area`, since the outside is endless.
pub(super) fn sides(wall: &Obstacle<'_>, area: Rect) -> Vec<[Vec2; 2]> {
    let corners: Vec<Vec2> = if wall.is_rect() {
        wall.vertices().map(|corner| corner.clamp(area.min, area.max)).collect()
    } else {
        wall.vertices().collect()
    };
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    ends.map(|(&a, &b)| [a, b]).filter(|[a, b]| a != b).collect()
}

/// Rises from 0 to 4 once round the circle, with the same bits on every platform.
fn turn(direction: Vec2) -> f32 {
    let across = direction.x / direction.abs().element_sum();
    if direction.y >= 0.0 { 1.0 - across } else { 3.0 + across }
}
