//! Finding the colliders in an area.

use glam::IVec2;

use super::{Collider, Filter};
use crate::world::{Cells, Patch, sides};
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
pub(super) fn tiles<'a>(
    world: &'a World,
    mask: Layers,
    patch: Patch,
    visitor: &mut impl Visitor<'a>,
) {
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
        let row = grid.row(patch.cell(bit), Patch::run_length(rest, bit));
        rest &= !(((1 << row.len()) - 1) << bit);
        let mut at = 0;
        while let Some(&tile) = row.get(at as usize) {
            let side = grid.palette.side(tile, mask);
            walls |= u64::from(side == sides::ALL) << (bit + at);
            at += match side > sides::ALL {
                true => one_way_run(world, patch.cell(bit + at), row.len() as u32 - at, visitor),
                false => 1,
            };
        }
    }
    walls
}

/// Visits up to `longest` one-way tiles of a row as one, and says how many. They merge while those
/// above and below them stay the same, so that the whole of each side is either exposed or buried.
#[inline(never)]
fn one_way_run<'a>(
    world: &'a World,
    first: IVec2,
    longest: u32,
    visitor: &mut impl Visitor<'a>,
) -> u32 {
    let grid = &world.grid;
    let column = |x: u32| {
        let tile = |y: i32| grid.tile_in(first + IVec2::new(x as i32, y));
        [tile(-1), tile(0), tile(1)]
    };
    let own = column(0);
    let width = (1..longest).find(|x| column(*x) != own).unwrap_or(longest);
    let cells = Cells { min: first, max: first + IVec2::new(width as i32 - 1, 0) };
    visitor.visit(Collider::of_tiles(world, cells, grid.material(first)));
    width
}
