//! The quick route for the commonest moves. It gives what the general route would, or declines.

use super::Platformer;
use super::ending::Ending;
use crate::{Move, Probe};

#[inline(always)]
pub(super) fn resolve(_: &Platformer, _: &Move<'_>, _: &mut Probe<'_>) -> Option<Ending> {
    None
}
