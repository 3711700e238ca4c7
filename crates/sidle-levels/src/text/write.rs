//! Writes a world as a character grid.

use std::collections::HashMap;

use glam::DVec2;
use sidle::{IVec2, Layers, Material, Obstacle, Vec2, World};

use super::characters::{SLOPES, is_row, ledge};
use crate::is_wall;

/// The map's rows from the top, with `#` for each tile that blocks from every side and `.` for
/// the rest.
pub fn tile_rows(world: &World) -> impl Iterator<Item = String> {
    rows(world, |_, tile| if is_wall(tile) { '#' } else { '.' })
}

/// A character grid that loads back to the same walls, one-way tiles that face up, and slopes that
/// halve a tile. It has a `P` for a spawn that is on floor.
///
/// The format has only square tiles counted from `[0, 0]`: other shapes and materials, the tile
/// size and the origin are not kept.
///
/// ```
/// let world = sidle::World::from_rows(["###", "#.."])?;
/// assert_eq!(sidle_levels::text_grid(&world, Some([1.5, 1.5].into())), "###\n#P.\n");
/// # Ok::<(), sidle::Error>(())
/// ```
pub fn text_grid(world: &World, spawn: Option<Vec2>) -> String {
    let slopes: HashMap<_, _> = world.shapes().filter_map(|shape| slope(world, &shape)).collect();
    let spawn = spawn.map(|spawn| world.cell_at(spawn));
    let character = |cell, tile| match slopes.get(&cell) {
        _ if is_wall(tile) => '#',
        Some(&slope) => slope,
        None if is_ledge(tile) => '-',
        None if spawn == Some(cell) => 'P',
        None => '.',
    };
    let mut text = String::new();
    for row in rows(world, character) {
        // Without its size, a grid's top row of ledges or slopes could be read as a title.
        if text.is_empty() && !is_row(&row) {
            text = format!("{} {}\n", world.columns(), world.rows());
        }
        text += &row;
        text.push('\n');
    }
    text
}

/// Whether [`text_grid`] keeps every shape of this world.
pub fn has_only_grid_slopes(world: &World) -> bool {
    world.shapes().all(|shape| slope(world, &shape).is_some())
}

fn rows(
    world: &World,
    character: impl Fn(IVec2, Material) -> char,
) -> impl Iterator<Item = String> {
    (0..world.rows() as i32).map(move |y| {
        let cells = (0..world.columns() as i32).map(|x| world.origin() + IVec2::new(x, y));
        cells.map(|cell| character(cell, world.tile(cell))).collect()
    })
}

fn is_ledge(material: Material) -> bool {
    material.blocks(Layers::ALL) && material.facing() == ledge().facing()
}

/// The cell and the character of a shape that is one of the grid's slopes.
fn slope(world: &World, shape: &Obstacle<'_>) -> Option<(IVec2, char)> {
    /// In tiles: what rounding can do to a corner, and no pixel can.
    const ROUNDING: f32 = 1e-3;
    let cell = world.cell_at(shape.bounds().centre());
    let has_corner = |&corner: &[f64; 2]| {
        let corner = cell.as_vec2() + DVec2::from(corner).as_vec2();
        shape.vertices().any(|own| (own / world.tile_size()).abs_diff_eq(corner, ROUNDING))
    };
    let (character, _) = SLOPES.iter().find(|(_, corners)| corners.iter().all(has_corner))?;
    let is_plain = shape.vertices().len() == 3 && is_wall(shape.material());
    is_plain.then_some((cell, char::from(*character)))
}
