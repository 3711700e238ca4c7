//! Watches that a body which is in front of a one-way edge never gets behind it.
//!
//! It follows the body's lowest point against each edge's line from move to move, so a body that
//! sinks a little on each is caught too.

use sidle::glam::{DVec2, IVec2};
use sidle::{Body, Layers, ObstacleId, Shape, World};

/// An edge that blocks.
struct Edge {
    name: (ObstacleId, usize),
    ends: [DVec2; 2],
    normal: DVec2,
    /// Whether the body has been in front of its line, and not left since.
    is_faced: bool,
}

pub struct Watch {
    shape: Shape,
    mask: Layers,
    edges: Vec<Edge>,
}

impl Watch {
    pub fn new(world: &World, body: Body) -> Self {
        let edges = edges(world, body.mask());
        Self { shape: body.shape(), mask: body.mask(), edges }
    }

    /// Takes in that a shape has moved. Only a body that was carried keeps its place in front of it,
    /// and only one that stayed keeps its place in front of the rest.
    pub fn moved(&mut self, world: &World, shape: ObstacleId, was_carried: bool, has_moved: bool) {
        let old = std::mem::replace(&mut self.edges, edges(world, self.mask));
        for edge in &mut self.edges {
            let keeps_place = if edge.name.0 == shape { was_carried } else { !has_moved };
            let is_same =
                |old: &Edge| old.name == edge.name && old.normal.distance(edge.normal) < 1e-7;
            edge.is_faced = keeps_place && old.iter().any(|old| old.is_faced && is_same(old));
        }
    }

    /// Follows one straight leg.
    pub fn follow(&mut self, from: DVec2, to: DVec2, tolerance: f64) -> Result<(), String> {
        for edge in &mut self.edges {
            edge.is_faced |= edge.height(self.shape, from) >= 0.0;
        }
        let mut left = Vec::new();
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| edge.is_faced) {
            let [start, end] = [from, to].map(|at| edge.height(self.shape, at));
            if end >= 0.0 {
                continue;
            }
            let is_over = |at| self.is_over(edge, at, tolerance);
            let at_depth = |depth: f64| {
                if start < -depth { from } else { from.lerp(to, (start + depth) / (start - end)) }
            };
            // One that comes in from the side, half the tolerance down, may go either way.
            let doubtful = 0.5 * tolerance;
            // A path goes round a corner, such as the edge's own end, in straight pieces.
            let allowed =
                tolerance + 0.01 * f64::from(self.shape.radius()) * f64::from(!is_over(to));
            if end < -allowed && is_over(at_depth(allowed)) && is_over(at_depth(doubtful)) {
                return Err(format!("it passed through {:?} from {from} to {to}", edge.ends));
            }
            if end < -doubtful && !(is_over(to) && is_over(at_depth(doubtful))) || end < -tolerance
            {
                left.push(index);
            }
        }
        left.into_iter().for_each(|index| self.edges[index].is_faced = false);
        Ok(())
    }

    /// Whether the body's lowest part is well within an edge, or where that runs on into another.
    fn is_over(&self, edge: &Edge, at: DVec2, tolerance: f64) -> bool {
        let (half, tangent) = (self.shape.inner_half_size().as_dvec2(), edge.normal.perp());
        let lean = edge.normal.map(|part| if part == 0.0 { 0.0 } else { part.signum() });
        let (middle, flat) = ((at - half * lean).dot(tangent), half.dot(1.0 - lean.abs()));
        let [low, high] = edge.ends.map(|end| {
            let runs_on = |other: &Edge| {
                other.name != edge.name
                    && other.is_faced
                    && other.ends[usize::from(end == edge.ends[0])] == end
                    && other.ends.iter().all(|it| (*it - end).dot(edge.normal) >= 0.0)
            };
            if self.edges.iter().any(runs_on) { 0.0 } else { 4.0 * tolerance }
        });
        middle + flat >= edge.ends[0].dot(tangent) + low
            && middle - flat <= edge.ends[1].dot(tangent) - high
    }
}

impl Edge {
    /// How far the body's lowest point is in front of its line.
    fn height(&self, shape: Shape, at: DVec2) -> f64 {
        let reach = shape.inner_half_size().as_dvec2().dot(self.normal.abs());
        (at - self.ends[0]).dot(self.normal) - reach - f64::from(shape.radius())
    }
}

fn edges(world: &World, mask: Layers) -> Vec<Edge> {
    let mut edges = Vec::new();
    for piece in world.obstacles_near(world.bounds().grown(world.tile_size() * 100.0)) {
        let Some(facing) = piece.material().facing().filter(|_| piece.material().blocks(mask))
        else {
            continue;
        };
        let corners: Vec<DVec2> = piece.vertices().map(|corner| corner.as_dvec2()).collect();
        for side in 0..corners.len() {
            let ends = [corners[side], corners[(side + 1) % corners.len()]];
            let normal = -(ends[1] - ends[0]).perp().normalize();
            let is_buried = |cell: IVec2| {
                let other = world.tile(cell + normal.as_ivec2());
                other.blocks(mask) && other.facing() == Some(facing)
            };
            if normal.dot(facing.as_dvec2()) > 0.500_001
                && !matches!(piece.id(), ObstacleId::Tile(cell) if is_buried(cell))
            {
                edges.push(Edge { name: (piece.id(), side), ends, normal, is_faced: false });
            }
        }
    }
    edges
}
