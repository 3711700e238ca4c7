//! Finding the colliders in an area.

use glam::IVec2;

use super::{Collider, Filter};
use crate::world::{Cells, Patch};
use crate::{Layers, Material, Obstacle, Rect, World};

/// A trait, since a closure that is passed on by reference is not inlined.
pub(crate) trait Visitor<'a> {
    fn visit(&mut self, collider: Collider<'a>);
}

/// Visits all that can block a body with this mask in the area, and perhaps a little more. Tiles
/// that block in the same way come as whole rectangles.
#[inline(always)]
pub(crate) fn blockers<'a>(
    world: &'a World,
    mask: Layers,
    area: Rect,
    visitor: &mut impl Visitor<'a>,
) {
    let (patch, is_on_map) = world.grid.occupancy.patch_on_map(area);
    match patch {
        Some(patch) => tiles(world, mask, patch, visitor),
        None => many_tiles(world, mask, area, visitor),
    }
    if !is_on_map && Material::SOLID.blocks(mask) {
        for side in world.grid.outside(area) {
            visitor.visit(Collider::new(side));
        }
    }
    if !is_on_map || patch.is_none_or(|patch| patch.shapes != 0) {
        shapes(world, mask, area, visitor);
    }
}

#[inline(never)]
fn many_tiles<'a>(world: &'a World, mask: Layers, area: Rect, visitor: &mut impl Visitor<'a>) {
    for patch in world.grid.occupancy.patches(world.grid.cells_touching(area)) {
        tiles(world, mask, patch, visitor);
    }
}

/// [`blockers`] for any filter, each tile by itself.
#[inline(never)]
pub(super) fn each_blocker<'a>(
    world: &'a World,
    filter: &Filter<'_>,
    area: Rect,
    visitor: &mut impl Visitor<'a>,
) {
    let mut offer = |obstacle: Obstacle<'a>| {
        if filter.blocks(&obstacle) {
            visitor.visit(Collider::new(obstacle));
        }
    };
    let tiles = world.grid.tiles_in(world.grid.cells_touching(area));
    tiles.chain(world.grid.outside(area)).for_each(&mut offer);
    world.shapes.visit(area, offer);
}

/// Visits the triggers in the area that are in the mask, each tile by itself.
#[inline(never)]
pub(super) fn triggers<'a>(
    world: &'a World,
    mask: Layers,
    area: Rect,
    visitor: &mut impl Visitor<'a>,
) {
    let mut offer = |obstacle: Obstacle<'a>| {
        if obstacle.material().is_trigger() && obstacle.material().layers().intersects(mask) {
            visitor.visit(Collider::new(obstacle));
        }
    };
    if world.grid.palette.triggers > 0 {
        world.grid.tiles_in(world.grid.cells_touching(area)).for_each(&mut offer);
    }
    if world.shapes.triggers > 0 {
        world.shapes.visit(area, offer);
    }
}

#[inline(always)]
fn shapes<'a>(world: &'a World, mask: Layers, area: Rect, visitor: &mut impl Visitor<'a>) {
    world.shapes.visit(
        area,
        #[inline(always)]
        |shape| {
            if shape.material().blocks(mask) {
                visitor.visit(Collider::new(shape));
            }
        },
    );
}

#[inline(always)]
fn tiles<'a>(world: &'a World, mask: Layers, patch: Patch, visitor: &mut impl Visitor<'a>) {
    let are_plain = (world.grid.palette.special == 0) & Material::SOLID.blocks(mask);
    let walls = if are_plain { patch.tiles } else { sort_out(world, mask, patch, visitor) };
    for cells in patch.rectangles(walls) {
        visitor.visit(Collider::of_tiles(world, cells, &Material::SOLID));
    }
}

/// Visits the one-way tiles, and returns the bits of those that block from every side.
#[inline(never)]
fn sort_out<'a>(
    world: &'a World,
    mask: Layers,
    patch: Patch,
    visitor: &mut impl Visitor<'a>,
) -> u64 {
    let (grid, mut rest, mut walls) = (&world.grid, patch.tiles, 0);
    while rest != 0 {
        let bit = rest.trailing_zeros();
        let (first, mut width) = (patch.cell(bit), 1);
        let material = grid.material(first);
        if material.facing().is_none() {
            walls |= u64::from(material.blocks(mask)) << bit;
        } else if material.blocks(mask) {
            // Tiles merge along a row while those above and below them stay the same, so that the
            // whole of each side is either exposed or buried.
            let column = |cell: IVec2| [-1, 0, 1].map(|y| grid.tile_in(cell + IVec2::new(0, y)));
            let longest = Patch::run_length(rest, bit);
            while width < longest && column(first + IVec2::new(width as i32, 0)) == column(first) {
                width += 1;
            }
            let last = first + IVec2::new(width as i32 - 1, 0);
            visitor.visit(Collider::of_tiles(world, Cells { min: first, max: last }, material));
        }
        rest &= !(((1 << width) - 1) << bit);
    }
    walls
}
