//! Geometry to check the mover against. It is plain `f64`, by separating axes and point-to-side
//! distances, and shares neither code nor method with the crate.

use sidle::glam::{DVec2, IVec2};
use sidle::{Layers, Material, ObstacleId, Shape, World};

pub struct Wall {
    corners: Vec<DVec2>,
    min: DVec2,
    max: DVec2,
    id: ObstacleId,
}

impl Wall {
    fn is_tile(&self) -> bool {
        !matches!(self.id, ObstacleId::Shape(_))
    }
}

pub struct Oracle {
    walls: Vec<Wall>,
    one_ways: Vec<Wall>,
    triggers: Vec<Wall>,
    tile: f64,
}

impl Oracle {
    /// The world as a body with this mask meets it.
    pub fn new(world: &World, mask: Layers) -> Self {
        let size = world.tile_size().as_dvec2();
        let (first, count) =
            (world.origin(), IVec2::new(world.columns() as i32, world.rows() as i32));
        let [mut walls, mut one_ways, mut triggers] = [const { Vec::new() }; 3];
        let mut add = |corners: Vec<DVec2>, id, material: Material| {
            let (min, max) = bounds(&corners);
            let kind = match material.facing() {
                _ if !material.layers().intersects(mask) => return,
                _ if material.is_trigger() => &mut triggers,
                Some(_) => &mut one_ways,
                None => &mut walls,
            };
            kind.push(Wall { corners, min, max, id });
        };
        let rect = |a: IVec2, b: IVec2| corners(a.as_dvec2() * size, b.as_dvec2() * size).to_vec();
        for cell in (0..count.x * count.y).map(|i| first + IVec2::new(i % count.x, i / count.x)) {
            add(rect(cell, cell + 1), ObstacleId::Tile(cell), world.tile(cell));
        }
        if !world.is_open() {
            let (low, high, end) = (first - 1000, first + count + 1000, first + count);
            add(rect(low, IVec2::new(first.x, high.y)), ObstacleId::Outside, Material::SOLID);
            add(rect(low, IVec2::new(high.x, first.y)), ObstacleId::Outside, Material::SOLID);
            add(rect(IVec2::new(end.x, low.y), high), ObstacleId::Outside, Material::SOLID);
            add(rect(IVec2::new(low.x, end.y), high), ObstacleId::Outside, Material::SOLID);
        }
        for shape in world.shapes() {
            add(
                shape.vertices().map(|vertex| vertex.as_dvec2()).collect(),
                shape.id(),
                shape.material(),
            );
        }
        Self { walls, one_ways, triggers, tile: size.min_element() }
    }

    /// The promised tolerance: 0.0001 tile or two `f32` steps, whichever is larger.
    pub fn tolerance(&self, at: DVec2) -> f64 {
        let coordinate = at.abs().max_element() as f32;
        (1e-4 * self.tile).max(2.0 * f64::from(coordinate.next_up() - coordinate))
    }

    /// How deep the body is in the level; negative for a clearance, which is exact up to a tile.
    pub fn depth(&self, shape: Shape, at: DVec2) -> f64 {
        self.swept_depth(shape, at, at)
    }

    /// The same for all that the body covers on a straight path.
    pub fn swept_depth(&self, shape: Shape, from: DVec2, to: DVec2) -> f64 {
        self.swept_depth_in(&self.walls, shape, from, to)
    }

    /// [`swept_depth`](Self::swept_depth) in all that may block, from one side or all.
    pub fn swept_depth_in_any(&self, shape: Shape, from: DVec2, to: DVec2) -> f64 {
        self.swept_depth(shape, from, to).max(self.swept_depth_in(&self.one_ways, shape, from, to))
    }

    /// Whether a straight path goes no deeper into any wall than it starts.
    pub fn is_open(&self, shape: Shape, from: DVec2, to: DVec2) -> bool {
        self.walls.chunks(1).all(|wall| {
            let at_start = self.swept_depth_in(wall, shape, from, from);
            self.swept_depth_in(wall, shape, from, to) <= at_start.max(0.0) + 1e-9
        })
    }

    /// Whether a straight path goes into no one-way piece but those that it starts well inside.
    pub fn passes_one_ways(&self, shape: Shape, from: DVec2, to: DVec2) -> bool {
        self.one_ways.chunks(1).all(|piece| {
            self.swept_depth_in(piece, shape, from, from) > self.tolerance(from)
                || self.swept_depth_in(piece, shape, from, to) <= 0.0
        })
    }

    /// Whether the body is well clear of all that may block it but `own`.
    pub fn is_clear_but_for(&self, own: ObstacleId, shape: Shape, at: DVec2) -> bool {
        let others =
            self.walls.chunks(1).chain(self.one_ways.chunks(1)).filter(|it| it[0].id != own);
        others
            .into_iter()
            .all(|it| self.swept_depth_in(it, shape, at, at) < -2.0 * self.tolerance(at))
    }

    /// Whether a corner of a box is on a corner of a one-way piece.
    pub fn is_corner_to_corner(&self, shape: Shape, at: DVec2) -> bool {
        let (half, tolerance) = (shape.half_size().as_dvec2(), self.tolerance(at));
        let mut ends = self.one_ways.iter().flat_map(|piece| &piece.corners);
        f64::from(shape.radius()) < tolerance
            && ends.any(|end| ((*end - at).abs() - half).abs().max_element() <= tolerance)
    }

    /// Each trigger, with how deep in it a path starts and gets.
    pub fn triggers_on(&self, shape: Shape, path: &[DVec2]) -> Vec<(ObstacleId, f64, f64)> {
        let depths = |trigger: &[Wall]| {
            let depth = |leg: &[DVec2]| self.swept_depth_in(trigger, shape, leg[0], leg[1]);
            let at_start = depth(&[path[0]; 2]);
            (trigger[0].id, at_start, path.windows(2).map(depth).fold(at_start, f64::max))
        };
        self.triggers.chunks(1).map(depths).collect()
    }

    fn swept_depth_in(&self, walls: &[Wall], shape: Shape, from: DVec2, to: DVec2) -> f64 {
        let (half, radius) = (shape.inner_half_size().as_dvec2(), f64::from(shape.radius()));
        let (a, b) = (corners(from - half, from + half), corners(to - half, to + half));
        let points = [a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]];
        let (min, max) = bounds(&points);
        let mut depth = -self.tile;
        for wall in walls {
            let box_gap = (wall.min - max).max(min - wall.max).max_element();
            if radius - box_gap <= depth {
                continue;
            }
            let axes =
                sides(&wall.corners).map(|(p, q)| q - p).chain([DVec2::X, DVec2::Y, to - from]);
            let gaps = axes
                .filter_map(|side| side.perp().try_normalize())
                .map(|axis| gap(axis, &points, &wall.corners));
            let mut distance = gaps.fold(f64::MIN, f64::max);
            if distance >= 0.0 && radius - distance > depth {
                let body_sides = sides(&a).chain(sides(&b)).chain((0..4).map(|i| (a[i], b[i])));
                distance =
                    nearest(&wall.corners, body_sides).min(nearest(&points, sides(&wall.corners)));
            }
            depth = depth.max(radius - distance);
        }
        depth
    }

    /// Whether the line from `from` to `to` goes more than `margin` into a wall that `from` is not
    /// in. A negative margin also counts near misses. Tiles that touch are one wall.
    pub fn crosses_other_wall(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let mut tiles = Vec::new();
        for wall in &self.walls {
            let Some((enter, leave)) = span(wall, from, to, margin.min(0.0)) else { continue };
            let is_real =
                margin <= 0.0 || wall.corners.len() == 2 || span(wall, from, to, margin).is_some();
            if wall.is_tile() {
                tiles.push((enter, leave, is_real));
            } else if is_real && enter * from.distance(to) > margin.max(0.0)
                || margin < 0.0 && span(wall, from, from, 0.0).is_none()
            {
                return true;
            }
        }
        if margin < 0.0 {
            tiles = self
                .walls
                .iter()
                .filter(|wall| wall.is_tile())
                .filter(|wall| span(wall, from, to, margin).is_some())
                .map(|wall| {
                    span(wall, from, to, 0.0).map_or((2.0, 2.0, true), |(a, b)| (a, b, true))
                })
                .collect();
        }
        tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut inside_until = 0.0;
        tiles.into_iter().any(|(enter, leave, is_real)| {
            let has_left = (enter - inside_until) * from.distance(to) > margin.max(1e-9);
            inside_until = if has_left { inside_until } else { f64::max(inside_until, leave) };
            has_left && is_real
        })
    }
}

/// The shares of the line between which it is in the wall, shrunk by `margin`.
fn span(wall: &Wall, from: DVec2, to: DVec2, margin: f64) -> Option<(f64, f64)> {
    let axes =
        sides(&wall.corners).map(|(p, q)| (q - p).perp().normalize()).chain([DVec2::X, DVec2::Y]);
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in axes {
        let (low, high) = project(axis, &wall.corners);
        let (low, high, start, speed) =
            (low + margin - 1e-11, high - margin + 1e-11, from.dot(axis), (to - from).dot(axis));
        if low > high || speed == 0.0 && !(low..=high).contains(&start) {
            return None;
        }
        if speed != 0.0 {
            let (a, b) = ((low - start) / speed, (high - start) / speed);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    (enter <= leave).then_some((enter, leave))
}

fn corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

fn bounds(points: &[DVec2]) -> (DVec2, DVec2) {
    points
        .iter()
        .fold((DVec2::MAX, DVec2::MIN), |(min, max), point| (min.min(*point), max.max(*point)))
}

fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()]))
}

fn project(axis: DVec2, points: &[DVec2]) -> (f64, f64) {
    let along = points.iter().map(|point| point.dot(axis));
    along.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

fn gap(axis: DVec2, a: &[DVec2], b: &[DVec2]) -> f64 {
    let ((a_low, a_high), (b_low, b_high)) = (project(axis, a), project(axis, b));
    (a_low - b_high).max(b_low - a_high)
}

fn nearest(points: &[DVec2], sides: impl Iterator<Item = (DVec2, DVec2)>) -> f64 {
    let mut squared = f64::MAX;
    for (p, q) in sides {
        let side = q - p;
        for point in points {
            let share = if side == DVec2::ZERO {
                0.0
            } else {
                (*point - p).dot(side) / side.length_squared()
            };
            squared = squared.min((p + side * share.clamp(0.0, 1.0)).distance_squared(*point));
        }
    }
    squared.sqrt()
}
