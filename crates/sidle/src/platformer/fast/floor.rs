//! A walk along a row of tiles with nothing on it, from the bits of those cells alone.

use glam::Vec2;

use crate::cast::UP;
use crate::platformer::ending::{Ending, Touch};
use crate::world::{Patch, sides};
use crate::{Material, Move, Status};

/// `patch` is all that the body can reach. Up must be the usual one.
#[inline(always)]
pub(super) fn along_floor(request: &Move<'_>, patch: Patch, slop: f32) -> Option<Ending> {
    let (grid, start, motion) = (&request.world.grid, request.position(), request.motion());
    let (first, width) = patch.top_row()?;
    let flush = first.y as f32 * grid.tile_size.y - request.shape().half_size().y;
    // One that rounding has left a little off the floor is put back on it by another route.
    let is_on_it = (start.y - flush).abs() <= 0.25 * slop;
    if !((motion.y >= 0.0) & is_on_it & (patch.shapes == 0)) {
        return None;
    }
    let mask = request.body.mask();
    if (grid.palette.special > 0) | !Material::SOLID.blocks(mask) {
        let holding = sides::ALL | if request.is_dropping() { 0 } else { sides::TOP };
        let holds = |tile: &u8| grid.palette.side(*tile, mask) & holding != 0;
        let row = grid.row(first, width);
        // Most rows are two or three tiles long, and a loop would guess wrong at which.
        let are_alike =
            (row.len() <= 3) & (row[0] == row[row.len() / 2]) & (row[0] == row[row.len() - 1]);
        if !(are_alike & holds(&row[0]) || row.iter().all(holds)) {
            return None;
        }
    }
    let position = Vec2::new(start.x + motion.x, start.y);
    Some(Ending {
        ground: Some(Touch { position, normal: UP }),
        ..Ending::at(position, Status::Clear)
    })
}
