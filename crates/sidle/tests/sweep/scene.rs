//! A drawn level in all four orientations and three units, addressed as it was drawn.

use sidle::{Body, Convex, Layers, Material, Outcome, Shape, Sweep, Vec2, World};

use crate::soak::generate::TILE_SIZES;
use crate::soak::oracle::Oracle;

pub struct Scene {
    pub world: World,
    quarter_turns: u32,
    drawn_size: Vec2,
}

/// The drawing in each orientation and unit. Each shape is a list of corners, in tiles.
pub fn every_way(rows: &[&str], shapes: &[&[[f32; 2]]]) -> Vec<Scene> {
    let drawn_size = Vec2::new(rows[0].len() as f32, rows.len() as f32);
    let ways = TILE_SIZES.into_iter().flat_map(|tile| (0..4).map(move |turns| (tile, turns)));
    ways.map(|(tile, quarter_turns)| {
        let size = turned(drawn_size, quarter_turns).abs().as_uvec2();
        let world = World::new(size.x, size.y).unwrap().with_tile_size(tile).unwrap();
        let mut scene = Scene { world, quarter_turns, drawn_size };
        for (y, row) in rows.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let cell = scene.world.cell_at(scene.point([x as f32 + 0.5, y as f32 + 0.5]));
                scene.world.set_tile(cell, Material::SOLID).unwrap();
            }
        }
        for corners in shapes {
            let outline = Convex::polygon(corners.iter().map(|&corner| scene.point(corner)));
            scene.world.add_shape(outline.unwrap(), Material::SOLID).unwrap();
        }
        scene
    })
    .collect()
}

fn turned(vector: Vec2, quarter_turns: u32) -> Vec2 {
    (0..quarter_turns).fold(vector, |vector, _| vector.perp())
}

impl Scene {
    pub fn vector(&self, drawn: impl Into<Vec2>) -> Vec2 {
        turned(drawn.into(), self.quarter_turns) * self.world.tile_size()
    }

    pub fn point(&self, drawn: impl Into<Vec2>) -> Vec2 {
        self.vector(drawn) - self.vector(self.drawn_size).min(Vec2::ZERO)
    }

    pub fn drawn(&self, point: Vec2) -> Vec2 {
        turned((point - self.point(Vec2::ZERO)) / self.world.tile_size(), 4 - self.quarter_turns)
    }

    /// A box, a rounded box, and a circle (a capsule where tiles are not square), of one size.
    pub fn shapes(&self, size: f32) -> [Shape; 3] {
        let size = self.world.tile_size() * size;
        [0.0, 0.2, 0.5].map(|share| Shape::rounded(size, size.min_element() * share).unwrap())
    }

    /// Repeats a motion, checking that no step ends inside anything. Returns each drawn position.
    pub fn walk(
        &self,
        shape: Shape,
        start: [f32; 2],
        motion: impl Into<Vec2>,
        steps: usize,
    ) -> Vec<Vec2> {
        self.walk_with(&Sweep::new(), shape, start, motion, steps)
    }

    pub fn walk_with(
        &self,
        sweep: &Sweep,
        shape: Shape,
        start: [f32; 2],
        motion: impl Into<Vec2>,
        steps: usize,
    ) -> Vec<Vec2> {
        let (oracle, motion) = (Oracle::new(&self.world, Layers::ALL), self.vector(motion));
        let mut body = Body::new(self.point(start), shape);
        let step = |_| {
            body.position = self.world.move_body(sweep, body, motion).position();
            let (end, drawn) = (body.position.as_dvec2(), self.drawn(body.position));
            assert!(
                oracle.depth(shape, end) <= oracle.tolerance(end),
                "inside at {drawn}: {self} {shape:?}"
            );
            drawn
        };
        (0..steps).map(step).collect()
    }

    pub fn end(
        &self,
        shape: Shape,
        start: [f32; 2],
        motion: impl Into<Vec2>,
        steps: usize,
    ) -> Vec2 {
        self.walk(shape, start, motion, steps)[steps - 1]
    }

    pub fn stand(&self, sweep: &Sweep, shape: Shape, at: [f32; 2]) -> Outcome {
        self.world.move_body(sweep, Body::new(self.point(at), shape), Vec2::ZERO)
    }

    #[track_caller]
    pub fn assert_near(&self, found: Vec2, expected: impl Into<Vec2>) {
        let expected = expected.into();
        assert!(found.distance(expected) <= 1e-4, "{found} is not {expected}: {self}");
    }
}

impl std::fmt::Display for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} quarter turns, tiles of {}", self.quarter_turns, self.world.tile_size())
    }
}
