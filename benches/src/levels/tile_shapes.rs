//! Terrain whose edge tiles carry shapes, as a tileset with collision outlines gives.

use std::f32::consts::FRAC_PI_2;

use sidle::{Error, IVec2, Material, Vec2};

use super::canvas::{Canvas, cells};

/// The chords of a quarter circle.
const CHORDS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    /// An outside corner is cut to a triangle.
    Sloped,
    /// Corners are rounded, outside and inside, and a straight edge is a square shape a tile.
    Curved,
}

/// Draws the solid cells: plain tiles within, and shapes along the edge.
pub fn shape_the_edges(
    canvas: &mut Canvas,
    is_solid: impl Fn(IVec2) -> bool,
    outline: Outline,
) -> Result<(), Error> {
    let sides = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
    let is_corner = |cell: IVec2| {
        let [left, right, above, below] = sides.map(|side| is_solid(cell + side));
        left != right && above != below
    };
    let is_rounded = |cell: IVec2| is_solid(cell) && is_corner(cell);
    for cell in cells(IVec2::ZERO, canvas.size) {
        let [left, right, above, below] = sides.map(|side| is_solid(cell + side));
        // The corner of the cell that lies between its two solid neighbours, and the way out of it.
        let root = cell.as_vec2() + Vec2::new(right.into(), below.into());
        let out = Vec2::ONE - 2.0 * (root - cell.as_vec2());
        let arc =
            (0..=CHORDS).map(|index| Vec2::from_angle(FRAC_PI_2 * index as f32 / CHORDS as f32));

        match (is_solid(cell), is_corner(cell), outline) {
            (true, true, Outline::Sloped) => {
                canvas.polygon([root, root + out * Vec2::X, root + out * Vec2::Y])?;
            }
            (true, true, Outline::Curved) => {
                canvas.polygon(arc.map(|spoke| root + out * spoke).chain([root]))?;
            }
            (false, true, Outline::Curved) if !sides.iter().any(|side| is_rounded(cell + side)) => {
                // A hollow curve is not convex, so it is a fan of triangles.
                let curve: Vec<_> = arc.map(|spoke| root + out * (1.0 - spoke)).collect();
                curve.windows(2).try_for_each(|ends| canvas.polygon([root, ends[0], ends[1]]))?;
            }
            (true, false, Outline::Curved) if !(left && right && above && below) => {
                canvas.rect(cell.as_vec2(), cell.as_vec2() + 1.0)?;
            }
            (true, ..) => canvas.world.set_tile(cell, Material::SOLID)?,
            (false, ..) => {}
        }
    }
    Ok(())
}
