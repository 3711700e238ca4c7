//! Sidle's rule for one-way obstacles, for the engines' callbacks to ask.
//!
//! An engine finds the contact, and this says whether it counts. Tiles become the segments of
//! their exposed faces, so a row is one platform and has no buried corner to catch on.

use sidle::{Body, Convex, IVec2, Layers, Material, Obstacle, ShapeId, Vec2, World};

use crate::Error;

/// A surface blocks if the cosine between its normal and the facing is above this.
const BLOCKING_COSINE: f32 = 0.5;

/// The one-way obstacles of a world, by number, in the world's units.
#[derive(Debug, Default)]
pub struct OneWays {
    /// A copy of the world, with each run of faces added as a segment.
    outlines: Option<World>,
    surfaces: Vec<OneWay>,
}

#[derive(Debug)]
struct OneWay {
    outline: ShapeId,
    /// For a run of faces, the way out of its tiles. Zero for a shape.
    outward: Vec2,
}

/// The exposed faces, on one side, of neighbouring one-way tiles of one material.
pub struct Run {
    /// The ends of each face, in order along the run.
    pub corners: Vec<Vec2>,
    pub material: Material,
    outward: Vec2,
}

impl OneWays {
    /// Adds a one-way shape of `world`, and gives its number.
    pub fn add_shape(&mut self, world: &World, outline: ShapeId) -> usize {
        self.outlines.get_or_insert_with(|| world.clone());
        self.surfaces.push(OneWay { outline, outward: Vec2::ZERO });
        self.surfaces.len() - 1
    }

    /// Adds a run of `world`, and gives its number.
    pub fn add_run(&mut self, world: &World, run: &Run) -> Result<usize, Error> {
        let outlines = self.outlines.get_or_insert_with(|| world.clone());
        let outline = Convex::segment(run.corners[0], run.corners[run.corners.len() - 1])
            .and_then(|segment| outlines.add_shape(segment, run.material))
            .map_err(|_| Error::World("a level with so many one-way tiles"))?;
        self.surfaces.push(OneWay { outline, outward: run.outward });
        Ok(self.surfaces.len() - 1)
    }

    pub fn is_empty(&self) -> bool {
        self.surfaces.is_empty()
    }

    /// The side on which it blocks.
    pub fn facing(&self, number: usize) -> Vec2 {
        self.outline(number).material().facing().unwrap_or_default()
    }

    /// Whether a contact with this normal is on the side that blocks.
    pub fn faces(&self, number: usize, normal: Vec2) -> bool {
        normal.dot(self.facing(number)) > BLOCKING_COSINE
            && normal.dot(self.surfaces[number].outward) >= 0.0
    }

    /// Whether the body has asked to drop through it.
    pub fn is_dropped_through(&self, number: usize, body: Body) -> bool {
        body.is_dropping() && -self.facing(number).y > BLOCKING_COSINE
    }

    /// Whether the body is inside by more than `tolerance`, and so passes through.
    pub fn contains(&self, number: usize, body: Body, tolerance: f32) -> bool {
        let overlap = self.outline(number).overlap(body.shape(), body.position);
        overlap.is_some_and(|overlap| overlap.depth > tolerance)
    }

    /// Whether a contact stops a body that is where it meets the obstacle.
    pub fn blocks(&self, number: usize, normal: Vec2, body: Body, tolerance: f32) -> bool {
        self.faces(number, normal)
            && !self.is_dropped_through(number, body)
            && !self.contains(number, body, tolerance)
    }

    /// Whether the point lies on the side that lets bodies through.
    #[cfg(feature = "rapier")]
    pub fn is_behind(&self, number: usize, point: Vec2) -> bool {
        (point - self.outline(number).nearest_point(point)).dot(self.facing(number)) < 0.0
    }

    fn outline(&self, number: usize) -> Obstacle<'_> {
        (self.outlines.as_ref())
            .and_then(|world| world.shape(self.surfaces[number].outline))
            .expect("each surface was added with its outline")
    }
}

/// Every run of faces that can block.
pub fn runs(world: &World) -> impl Iterator<Item = Run> {
    let (origin, columns) = (world.origin(), world.columns() as i32);
    let cells = (0..world.rows() as i32)
        .flat_map(move |row| (0..columns).map(move |column| origin + IVec2::new(column, row)));
    cells.filter(|&cell| world.tile(cell).facing().is_some()).flat_map(move |cell| {
        let sides = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
        sides.into_iter().filter_map(move |side| run_from(world, cell, side))
    })
}

/// The run that starts at this side of the cell, if one does.
fn run_from(world: &World, first: IVec2, side: IVec2) -> Option<Run> {
    let (material, outward, along) = (world.tile(first), side.as_vec2(), side.perp().abs());
    let is_exposed =
        |cell: &IVec2| world.tile(*cell) == material && world.tile(cell + side) != material;
    let can_block =
        material.blocks(Layers::ALL) && outward.dot(material.facing()?) > BLOCKING_COSINE;
    if !can_block || !is_exposed(&first) || is_exposed(&(first - along)) {
        return None;
    }
    let faces = (0..).map(|count| first + along * count).take_while(is_exposed).count() as i32;
    let corner = |count| world.cell_bounds(first + side.max(IVec2::ZERO) + along * count).min;
    Some(Run { corners: (0..=faces).map(corner).collect(), material, outward })
}
