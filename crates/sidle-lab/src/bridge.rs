//! From the core's types to the judge's, which knows nothing of the core.

use sidle::{Layers, Material, Shape, Vec2, World};
use sidle_judge::{Scene, Tiles};

use crate::Error;

/// The world's walls as the judge sees them.
///
/// The judge knows only things that block from every side, so triggers and one-way obstacles are
/// left out.
pub fn scene(world: &World) -> Result<Scene, Error> {
    let origin = world.origin();
    let size = [world.columns() as usize, world.rows() as usize];
    let is_solid = |column: usize, row: usize| {
        is_wall(world.tile([origin.x + column as i32, origin.y + row as i32]))
    };
    let tiles = Tiles::from_fn(size, is_solid)
        .map_err(Error::other)?
        .with_origin(origin.to_array())
        .with_tile_size(point(world.tile_size()))
        .map_err(Error::other)?
        .with_open(world.is_open());
    let walls = world.shapes().filter(|shape| is_wall(shape.material()));
    Scene::new(tiles, walls.map(|wall| wall.vertices().map(point))).map_err(Error::other)
}

/// A body's shape as the judge sees it.
pub fn shape(shape: Shape) -> Result<sidle_judge::Shape, Error> {
    sidle_judge::Shape::new(point(shape.inner_half_size()), shape.radius().into())
        .map_err(Error::other)
}

/// A position or a motion as the judge sees it.
pub fn point(point: Vec2) -> [f64; 2] {
    point.as_dvec2().to_array()
}

fn is_wall(material: Material) -> bool {
    material.blocks(Layers::ALL) && material.facing().is_none()
}
