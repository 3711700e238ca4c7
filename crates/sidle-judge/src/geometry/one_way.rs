//! Obstacles that block from one side.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;
use std::ops::ControlFlow;

use glam::{DVec2, I64Vec2};

use super::{
    Bounds, GeometryError, Index, Obstacle, Shape,
    obstacle::{Corner, push_hull},
};

/// A surface blocks if its normal is within 60 degrees of the facing. Within a degree of that,
/// in radians, sound movers may differ.
const SURELY_BLOCKS: f64 = 59_f64.to_radians();
const MAY_BLOCK: f64 = 61_f64.to_radians();

/// A facing is up if it is within 60 degrees of -y, whose cosine this is.
const FACES_UP: f64 = 0.5;

/// A turn, in radians, that is enough to tell the two ends of a face apart.
const SLIGHT_TURN: f64 = 1e-6;

/// The directions between two unit vectors that are less than a half turn apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cone {
    /// Turning from x towards y.
    pub limits: [DVec2; 2],
}

impl Cone {
    fn around(middle: DVec2, angle: f64) -> Self {
        Self { limits: [-angle, angle].map(|turn| DVec2::from_angle(turn).rotate(middle)) }
    }

    /// The part within `before` and `after` of `middle`.
    fn cut(self, middle: DVec2, [before, after]: [f64; 2]) -> Self {
        let [first, last] = self.limits.map(|limit| middle.angle_to(limit));
        let turns = [first, last].map(|turn| turn.clamp(-before, after));
        Self { limits: turns.map(|turn| DVec2::from_angle(turn).rotate(middle)) }
    }

    pub fn contains(self, direction: DVec2) -> bool {
        self.limits[0].perp_dot(direction) >= 0.0 && direction.perp_dot(self.limits[1]) >= 0.0
    }
}

/// A one-way shape, or the exposed faces of a row of one-way tiles as one segment.
#[derive(Clone, Debug)]
pub(crate) struct OneWay {
    bounds: Bounds,
    corners: Vec<Corner>,
    /// The normals at which every sound mover is stopped, and those at which some may be.
    pub blocks: Cone,
    pub may_block: Cone,
    /// Whether a body that drops passes through it.
    pub faces_up: bool,
}

impl OneWay {
    /// `None` unless the points outline a convex shape.
    fn new(points: &mut [DVec2], facing: DVec2) -> Option<Self> {
        let mut corners = Vec::new();
        push_hull(points, &mut corners).then(|| Self {
            bounds: Bounds::of(points.iter().copied()),
            corners,
            blocks: Cone::around(facing, SURELY_BLOCKS),
            may_block: Cone::around(facing, MAY_BLOCK),
            faces_up: facing.y < -FACES_UP,
        })
    }

    pub fn obstacle(&self) -> Obstacle<'_> {
        Obstacle { bounds: self.bounds, polygon: Some(&self.corners) }
    }

    /// Where the body's centre is when it touches the obstacle with this normal.
    pub fn touching(&self, shape: Shape, normal: DVec2) -> DVec2 {
        self.furthest(normal) + shape.corner(normal) + normal * shape.radius
    }

    /// Whether `other` faces the same way and comes within `gap` of the corner with this normal.
    pub fn is_joined_to(&self, other: &Self, normal: DVec2, gap: f64) -> bool {
        self.may_block == other.may_block
            && other.obstacle().contact(Shape::dot(gap), self.furthest(normal)).distance <= 0.0
    }

    fn furthest(&self, direction: DVec2) -> DVec2 {
        let points = self.corners.iter().map(|corner| corner.at);
        let furthest = points.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        furthest.expect("a hull has a corner")
    }
}

/// The one-way obstacles of a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct OneWays {
    all: Vec<OneWay>,
    index: Index,
}

impl OneWays {
    pub fn add_shapes(
        &mut self,
        shapes: impl Iterator<Item = (Vec<DVec2>, DVec2)>,
    ) -> Result<(), GeometryError> {
        for (id, (mut points, facing)) in shapes.enumerate() {
            if points.is_empty() || !points.iter().all(|point| point.is_finite()) {
                return Err(GeometryError::BadPoints(id));
            }
            let shape = OneWay::new(&mut points, direction(facing)?);
            self.all.push(shape.ok_or(GeometryError::NotConvex(id))?);
        }
        self.build_index();
        Ok(())
    }

    /// Faces between two of the cells are buried, and the others join up into runs.
    pub fn add_tiles(
        &mut self,
        tile_size: DVec2,
        cells: impl Iterator<Item = [i32; 2]>,
        facing: DVec2,
    ) -> Result<(), GeometryError> {
        let facing = direction(facing)?;
        let cells: BTreeSet<_> = cells.map(|cell| cell.map(i64::from)).collect();
        let has = |cell: I64Vec2| cells.contains(&cell.to_array());
        for side in [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y] {
            let (outward, along) = (side.as_dvec2(), side.perp());
            if !Cone::around(facing, MAY_BLOCK).contains(outward) {
                continue;
            }
            let is_exposed = |cell| has(cell) && !has(cell + side);
            for first in cells.iter().copied().map(I64Vec2::from) {
                if !is_exposed(first) || is_exposed(first - along) {
                    continue;
                }
                let mut last = first;
                while is_exposed(last + along) {
                    last += along;
                }
                let middle = |cell: I64Vec2| cell.as_dvec2() + 0.5 + outward / 2.0;
                let half = along.as_dvec2() / 2.0;
                let mut ends =
                    [middle(first) - half, middle(last) + half].map(|end| end * tile_size);
                let Some(mut run) = OneWay::new(&mut ends, facing) else { continue };
                // An end that runs into another tile has no corner to stop at.
                let corner = |beyond| if has(beyond) { SLIGHT_TURN } else { FRAC_PI_2 };
                run.blocks = run.blocks.cut(outward, [first - along, last + along].map(corner));
                self.all.push(run);
            }
        }
        self.build_index();
        Ok(())
    }

    /// Those whose bounds meet `area`.
    pub fn near(&self, area: Bounds) -> Vec<&OneWay> {
        let mut near = Vec::new();
        let _ = self.index.visit(area, |_, id| {
            near.push(&self.all[id]);
            ControlFlow::Continue(())
        });
        near
    }

    fn build_index(&mut self) {
        self.index = Index::new(self.all.iter().map(|one| one.bounds).zip(0..));
    }
}

fn direction(facing: DVec2) -> Result<DVec2, GeometryError> {
    facing.try_normalize().ok_or(GeometryError::BadFacing)
}
