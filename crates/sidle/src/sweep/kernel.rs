//! Short moves of small circles and boxes among plain tiles.
//!
//! Such a body can touch only the four tiles round one vertex of the grid, and the grid keeps a
//! byte for each vertex that says which of them are walls. So a move is one load and some
//! arithmetic, with no loop and no branch, and runs on any [`Lanes`].

use glam::Vec2;

use super::frame::Frame;
use super::simd::{Lanes, Xy};
use crate::Body;

/// A body has to reach this many slops from its centre, or rounding could carry it over an edge.
pub(super) const LEAST_SLOPS: f32 = 8.0;

/// One move in each lane.
#[derive(Clone, Copy)]
pub(super) struct Question<L: Lanes> {
    pub half_size: Xy<L>,
    pub slop: L,
    pub motion: Xy<L>,
    pub target: Xy<L>,
    /// The vertex nearest to the [anchor](Kernel::anchor), and what [`Kernel::CODES`] has for it.
    pub vertex: Xy<L>,
    pub code: L::Flags,
    /// The position and the target, from that vertex.
    pub start: Xy<L>,
    pub end: Xy<L>,
}

/// A kernel's answer, which means nothing unless `is_valid`.
pub(super) struct Answer<L: Lanes> {
    pub is_valid: L::Mask,
    pub position: Xy<L>,
}

pub(super) trait Kernel {
    /// For each vertex byte, the walls as [`Self::answer`] likes them. If anything other than plain
    /// tiles is near, all four tiles count as walls, so that no move there is valid.
    const CODES: &[u32; 256];

    /// Half the body's size, or zero, which no kernel accepts, if the body is not of this kind.
    fn half_size(body: &Body) -> Vec2;

    /// Only such moves may be asked about.
    fn is_short<L: Lanes>(half_size: Xy<L>, motion: Xy<L>) -> L::Mask;

    fn anchor<L: Lanes>(position: Xy<L>, motion: Xy<L>) -> Xy<L>;

    fn answer<L: Lanes>(frame: &Frame, question: Question<L>) -> Answer<L>;
}

/// The tiles round a vertex as a point sees them: its own, the one across x, across y, and opposite.
#[inline(always)]
pub(super) fn seen_in(code: u32, offset: Vec2) -> [bool; 4] {
    let own = (offset.x.to_bits() >> 31 | offset.y.to_bits() >> 31 << 1) ^ 3;
    [0, 1, 2, 3].map(|across| code >> (own ^ across) & 1 != 0)
}
