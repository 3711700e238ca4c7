//! Writes a world's tiles as a character grid.

use sidle::{IVec2, Layers, Vec2, World};

/// The map's rows from the top, with `#` for each tile that blocks and `.` for the rest.
pub fn tile_rows(world: &World) -> impl Iterator<Item = String> {
    (0..world.rows() as i32).map(move |y| {
        let is_solid = |x| world.tile(world.origin() + IVec2::new(x, y)).blocks(Layers::ALL);
        (0..world.columns() as i32).map(|x| if is_solid(x) { '#' } else { '.' }).collect()
    })
}

/// A character grid that loads back to the same tiles, with a `P` for a spawn that is on floor.
///
/// The format has only square tiles counted from `[0, 0]`: shapes, the tile size and the origin
/// are not kept.
///
/// ```
/// let world = sidle::World::from_rows(["###", "#.."])?;
/// assert_eq!(sidle_levels::text_grid(&world, Some([1.5, 1.5].into())), "###\n#P.\n");
/// # Ok::<(), sidle::Error>(())
/// ```
pub fn text_grid(world: &World, spawn: Option<Vec2>) -> String {
    let spawn = spawn.map(|spawn| world.cell_at(spawn).saturating_sub(world.origin()));
    let mut text = String::new();
    for (y, mut row) in tile_rows(world).enumerate() {
        let column =
            spawn.filter(|cell| cell.y == y as i32).and_then(|cell| usize::try_from(cell.x).ok());
        if let Some(x) = column.filter(|&x| row.get(x..=x) == Some(".")) {
            row.replace_range(x..=x, "P");
        }
        text += &row;
        text.push('\n');
    }
    text
}
