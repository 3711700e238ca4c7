//! The tile kernel: short moves of small circles and boxes among tiles.
//!
//! Such a body can touch only the four tiles round one vertex of the grid, and the grid keeps a
//! byte for each vertex that says which of them are walls. So a move is one load and some
//! arithmetic, with no loop and no branch, and runs on any [`Lanes`].

use glam::{Vec2, Vec4Swizzles};

use crate::Body;
use crate::geometry::EXPONENT;
use crate::simd::{Lanes, Xy};
use crate::world::{Lattice, ROUNDER};

/// A body has to reach this many slops from its centre, or rounding could carry it over an edge.
pub(super) const LEAST_SLOPS: f32 = 8.0;

/// The longest move, as a share of the body's radius, that goes round a corner in one straight step.
pub(super) const STRAIGHT_STEP: f32 = 0.25;

/// One move in each lane.
#[derive(Clone, Copy)]
pub(super) struct ShortMove<L: Lanes> {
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

/// Where the moves end, which means nothing unless `is_valid`.
pub(super) struct Resolved<L: Lanes> {
    pub is_valid: L::Mask,
    pub position: Xy<L>,
}

pub(super) trait Kernel {
    /// For each vertex byte, the walls as [`Self::resolve`] likes them. If anything other than plain
    /// tiles is near, all four tiles count as walls, so that no move there is valid.
    const CODES: &[u32; 256];

    /// Half the body's size, or zero, which no kernel accepts, if the body is not of this kind.
    fn half_size(body: &Body) -> Vec2;

    /// Only such moves may be asked about.
    fn is_short<L: Lanes>(half_size: Xy<L>, motion: Xy<L>) -> L::Mask;

    fn anchor<L: Lanes>(position: Xy<L>, motion: Xy<L>) -> Xy<L>;

    fn resolve<L: Lanes>(lattice: &Lattice, step: ShortMove<L>) -> Resolved<L>;
}

/// The tiles round a vertex as a point sees them: its own, the one across x, across y, and opposite.
#[inline(always)]
pub(super) fn seen_in(code: u32, offset: Vec2) -> [bool; 4] {
    let own = (offset.x.to_bits() >> 31 | offset.y.to_bits() >> 31 << 1) ^ 3;
    [0, 1, 2, 3].map(|across| code >> (own ^ across) & 1 != 0)
}

/// [`Lattice::nearest`] in each lane: the vertex's number, and its position.
#[inline(always)]
pub(super) fn nearest_vertex<L: Lanes>(lattice: &Lattice, points: Xy<L>) -> (Xy<L>, Xy<L>) {
    let rounder = Xy::both(L::splat(ROUNDER));
    let number = points * Xy::splat(lattice.tiles_per_unit.xy()) + rounder;
    (number, (number - rounder) * Xy::splat(lattice.tile_size()))
}

/// [`Lattice::slop`] in each lane.
#[inline(always)]
pub(super) fn slop_at<L: Lanes>(lattice: &Lattice, points: Xy<L>) -> L {
    let magnitude = points.x.and_bits(EXPONENT).greater(points.y.and_bits(EXPONENT));
    (magnitude * L::splat(f32::EPSILON)).greater(L::splat(lattice.least_slop))
}
