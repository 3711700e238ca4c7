//! From the core's types to the judge's, which knows nothing of the core.

use sidle::{Layers, Material, Shape, Vec2, World};
use sidle_judge::{Scene, Tiles};

use crate::{Error, SideView};

/// The world's walls and one-way obstacles as the judge sees them. Triggers never block, so they
/// are left out.
pub fn scene(world: &World) -> Result<Scene, Error> {
    let origin = world.origin();
    let size = [world.columns() as usize, world.rows() as usize];
    let mut one_way_tiles: Vec<(Material, Vec<[i32; 2]>)> = Vec::new();
    let is_solid = |column: usize, row: usize| {
        let cell = [origin.x + column as i32, origin.y + row as i32];
        let tile = world.tile(cell);
        if facing(tile).is_some() {
            match one_way_tiles.iter_mut().find(|(material, _)| *material == tile) {
                Some((_, cells)) => cells.push(cell),
                None => one_way_tiles.push((tile, vec![cell])),
            }
        }
        is_wall(tile)
    };
    let tiles = Tiles::from_fn(size, is_solid)
        .map_err(Error::other)?
        .with_origin(origin.to_array())
        .with_tile_size(point(world.tile_size()))
        .map_err(Error::other)?
        .with_open(world.is_open());
    let walls = world.shapes().filter(|shape| is_wall(shape.material()));
    let one_ways = (world.shapes())
        .filter_map(|shape| Some((shape.vertices().map(point), facing(shape.material())?)));
    let mut scene = Scene::new(tiles, walls.map(|wall| wall.vertices().map(point)))
        .and_then(|scene| scene.with_one_way_shapes(one_ways));
    for (material, cells) in one_way_tiles {
        let facing = facing(material).unwrap_or_default();
        scene = scene.and_then(|scene| scene.with_one_way_tiles(cells, facing));
    }
    scene.map_err(Error::other)
}

/// [`scene`], as a side view if one is given.
pub fn scene_in(world: &World, view: Option<SideView>) -> Result<Scene, Error> {
    match view {
        Some(view) => scene(world)?.with_side_view(view.slope()).map_err(Error::other),
        None => scene(world),
    }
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

/// The side on which it blocks, if it is one-way and stops any body.
fn facing(material: Material) -> Option<[f64; 2]> {
    material.facing().filter(|_| material.blocks(Layers::ALL)).map(point)
}
