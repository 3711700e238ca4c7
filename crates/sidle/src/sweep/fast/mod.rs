//! Quick routes for the commonest moves. Each gives what the general route would, or declines.

mod batch;
mod block;
mod bounds;
mod boxes;
mod circles;
mod clamp;
mod kernel;
mod march;
mod materials;
mod nudge;
mod projection;
mod pushes;
mod report;
mod single;

pub(super) use batch::resolve_batch;
pub(super) use march::tile_march;
pub(super) use nudge::may_be_nudged;
pub(super) use projection::projection;
pub(crate) use pushes::{Pushes, Tiles};
pub(super) use report::reported;
pub(super) use single::tile_kernel;

use crate::{Move, Outcome};

/// The outcome of a move of any body through cells that hold nothing.
#[inline(always)]
pub(super) fn open_floor(request: &Move<'_>) -> Option<Outcome> {
    let is_open = request.world.grid.occupancy.is_open_floor(&request.body, request.motion());
    is_open.then(|| Outcome::clear(request.target()))
}
