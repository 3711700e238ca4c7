//! From which sides an obstacle blocks, for whatever lists or draws a level.

use sidle::{Layers, Material, Vec2};

/// Whether it blocks from every side.
pub fn is_wall(material: Material) -> bool {
    material.blocks(Layers::ALL) && material.facing().is_none()
}

/// The sides of a one-way obstacle that block. Its `corners` go clockwise on screen.
pub fn blocking_sides(corners: &[Vec2], facing: Vec2) -> impl Iterator<Item = [Vec2; 2]> {
    /// Of 60 degrees, as [`Material::one_way`] has it.
    const COSINE: f32 = 0.5;
    let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
    sides.filter(move |&[from, to]| (from - to).perp().normalize_or_zero().dot(facing) >= COSINE)
}
