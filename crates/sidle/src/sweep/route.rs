//! The one place that picks a route for a move. The first that does not decline it gives the outcome.

use super::{Response, Sweep, fast, general};
use crate::{Batch, Move, Outcome, Probe, Resolver};

/// A way to work out a move, for the tests and benchmarks that set one against another.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    TileKernel,
    OpenFloor,
    Projection,
    TileMarch,
    General,
}

impl Route {
    /// In the order in which they are tried.
    pub const ALL: [Self; 5] =
        [Self::TileKernel, Self::OpenFloor, Self::Projection, Self::TileMarch, Self::General];

    /// The outcome of a move by this route, unless it declines. The general one never does.
    #[inline(always)]
    pub fn resolve(
        self,
        sweep: &Sweep,
        request: &Move<'_>,
        probe: &mut Probe<'_>,
    ) -> Option<Outcome> {
        let is_alone = request.is_plain();
        let is_lone_slide = is_alone & matches!(sweep.response, Response::Slide);
        // The way round any corner is at least the body's radius long.
        let may_nudge = sweep.nudge > 0.0 && sweep.nudge >= request.shape().radius();
        match self {
            Self::TileKernel if is_lone_slide => {
                let outcome = fast::tile_kernel(request)?;
                if may_nudge && fast::may_be_nudged(request, &outcome, sweep.nudge) {
                    return None;
                }
                Some(fast::reported(request, outcome, probe))
            }
            Self::OpenFloor if is_alone => {
                Some(fast::reported(request, fast::open_floor(request)?, probe))
            }
            Self::Projection if is_lone_slide => {
                fast::projection(request, may_nudge.then_some(sweep.nudge), probe)
            }
            Self::TileMarch if is_lone_slide => {
                fast::tile_march(request, may_nudge.then_some(sweep.nudge), probe)
            }
            Self::General => Some(general::resolve(sweep, request, probe)),
            _ => None,
        }
    }
}

#[inline(always)]
pub(super) fn resolve(sweep: &Sweep, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
    if let Some(outcome) = Route::TileKernel.resolve(sweep, request, probe) {
        return outcome;
    }
    if let Some(outcome) = Route::OpenFloor.resolve(sweep, request, probe) {
        return outcome;
    }
    resolve_near_obstacles(sweep, request, probe)
}

#[inline(never)]
fn resolve_near_obstacles(sweep: &Sweep, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
    match Route::Projection.resolve(sweep, request, probe) {
        Some(outcome) => outcome,
        None => resolve_by_casting(sweep, request, probe),
    }
}

#[inline(never)]
fn resolve_by_casting(sweep: &Sweep, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
    let marched = Route::TileMarch.resolve(sweep, request, probe);
    marched.unwrap_or_else(|| general::resolve(sweep, request, probe))
}

pub(super) fn resolve_batch(sweep: &Sweep, batch: &mut Batch<'_>) {
    if sweep.only_slides() {
        fast::resolve_batch(sweep, batch);
    } else {
        (0..batch.len()).for_each(|index| batch.resolve_one(sweep, index));
    }
}
