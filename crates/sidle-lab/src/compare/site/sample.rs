//! Picks the points on a level's walls that are worth a closer look.

use rand::Rng;
use sidle::{IVec2, Layers, Rect, Vec2, World};

use super::junction::sides;
use super::{TOUCH, walls_near};

/// Grid vertices kept for each pattern of the tiles round them.
const PER_PATTERN: usize = 160;
/// Shapes kept of the thinnest, and again of all.
const SHAPES: usize = 300;
/// Sides of one shape, and obstacles beside one side, that are looked at.
const PER_SHAPE: usize = 24;

/// Corners of tiles and shapes, the middles of shapes' sides, and the points where sides cross.
pub(super) fn points(world: &World, random: &mut impl Rng) -> Vec<Vec2> {
    let mut points = grid_vertices(world, random);
    let mut shapes: Vec<_> = world.shapes().collect();
    if shapes.len() > 2 * SHAPES {
        let mut any = Reservoir::new(SHAPES);
        shapes.iter().for_each(|&shape| any.offer(shape, random));
        shapes.sort_by_cached_key(|shape| thickness(&sides(shape, shape.bounds())).to_bits());
        shapes.truncate(SHAPES);
        shapes.extend(any.kept);
    }
    for shape in shapes {
        let sides = sides(&shape, shape.bounds());
        for &[a, b] in sides.iter().step_by(sides.len().div_ceil(PER_SHAPE).max(1)) {
            points.extend([a, a.midpoint(b)]);
            points.extend(crossings(world, [a, b]).take(PER_SHAPE));
        }
    }
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    points
}

/// A sample of each pattern, so that a rare one is as sure to be kept as a common one.
fn grid_vertices(world: &World, random: &mut impl Rng) -> Vec<Vec2> {
    let is_wall = |cell: IVec2| world.tile(cell).blocks(Layers::ALL);
    let is_one_way = |cell: IVec2| world.tile(cell).facing().is_some();
    let mut patterns: [_; 64] = std::array::from_fn(|_| Reservoir::new(PER_PATTERN));
    for row in 0..=world.rows() as i32 {
        let first = world.origin() + IVec2::new(0, row);
        let column_at =
            |cell| usize::from(is_wall(cell - IVec2::Y)) | usize::from(is_wall(cell)) << 1;
        let mut left = column_at(first - IVec2::X);
        for column in 0..=world.columns() as i32 {
            let cell = first + IVec2::new(column, 0);
            let right = column_at(cell);
            let pattern = left << 2 | right;
            left = right;
            // The cell behind a flat face, which is floor if the wall is one tile thick.
            let behind = match pattern {
                0b0000 | 0b1111 => continue,
                0b0011 => Some([1, 0]),
                0b1100 => Some([-2, 0]),
                0b1010 => Some([0, 1]),
                0b0101 => Some([0, -2]),
                _ => None,
            };
            let is_thin = behind.is_some_and(|offset| !is_wall(cell + IVec2::from(offset)));
            let is_ledge = is_one_way(cell) || is_one_way(cell - IVec2::X);
            let kind = usize::from(is_thin) + 2 * usize::from(is_ledge);
            patterns[pattern + 16 * kind].offer(cell, random);
        }
    }
    let cells = patterns.into_iter().flat_map(|pattern| pattern.kept);
    cells.map(|cell| world.cell_bounds(cell).min).collect()
}

/// Where other obstacles' sides cross this one, away from its ends.
fn crossings(world: &World, [a, b]: [Vec2; 2]) -> impl Iterator<Item = Vec2> {
    let area = Rect::new(a, b).grown([1.0, 1.0]);
    let others = walls_near(world, Rect::new(a, b)).take(PER_SHAPE * PER_SHAPE);
    others.flat_map(move |wall| sides(&wall, area)).filter_map(move |[c, d]| {
        let skew = (b - a).perp_dot(d - c);
        let (here, there) = ((c - a).perp_dot(d - c) / skew, (c - a).perp_dot(b - a) / skew);
        let crosses = (TOUCH..1.0 - TOUCH).contains(&here) && (0.0..=1.0).contains(&there);
        crosses.then(|| a + (b - a) * here)
    })
}

/// Roughly how thick a convex outline is: its area over half its perimeter.
fn thickness(sides: &[[Vec2; 2]]) -> f32 {
    let origin = sides.first().map_or(Vec2::ZERO, |side| side[0]);
    let twice_area: f32 = sides.iter().map(|&[a, b]| (a - origin).perp_dot(b - origin)).sum();
    twice_area.abs() / sides.iter().map(|&[a, b]| a.distance(b)).sum::<f32>()
}

/// An even sample of a stream whose length is not known.
struct Reservoir<T> {
    kept: Vec<T>,
    capacity: usize,
    seen: u64,
}

impl<T> Reservoir<T> {
    fn new(capacity: usize) -> Self {
        Self { kept: Vec::new(), capacity, seen: 0 }
    }

    fn offer(&mut self, item: T, random: &mut impl Rng) {
        self.seen += 1;
        if self.kept.len() < self.capacity {
            self.kept.push(item);
        } else if let Some(slot) = self.kept.get_mut(random.random_range(0..self.seen) as usize) {
            *slot = item;
        }
    }
}
