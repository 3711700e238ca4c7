//! The [kernel](super::kernel) for a box that stays within the four tiles round one vertex.
//!
//! Each axis is blocked or not, whichever of the two is taken first. Only when a corner of the box
//! passes the corner of a tile does the order matter, and that rare move is declined.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::kernel::{Kernel, LEAST_SLOPS, Resolved, ShortMove};
use crate::simd::{Lanes, Xy};
use crate::world::Lattice;
use crate::world::vertex;
use crate::{Body, Layers};

pub(super) struct Boxes;

/// A box's move, set against its vertex.
pub(super) struct Overlaps<L: Lanes> {
    /// Whether the box suits the kernel and starts clear.
    pub is_valid: L::Mask,
    pub order_matters: L::Mask,
    /// Whether each axis would be blocked if it moved alone.
    pub held: Xy<L::Mask>,
    /// Where the box would rest on the face that each axis would meet.
    pub flush: Xy<L>,
}

/// Whether a box covers the low and the high column (or row), before and after its move.
#[inline(always)]
fn covered<L: Lanes>(start: L, end: L, motion: L, half: L, slop: L) -> [[L::Mask; 2]; 2] {
    let (grazing, zero) = (half - slop, L::splat(0.0));
    // A box that grazes a face and is not heading into it is left alone.
    let low_limit = L::select(motion.is_under(zero), half, grazing);
    let high_limit = L::select(zero.is_under(motion), zero - half, zero - grazing);
    [
        [start.is_under(grazing), (zero - grazing).is_under(start)],
        [end.is_under(low_limit), high_limit.is_under(end)],
    ]
}

/// Whether the first or the second of two is both there and covered.
#[inline(always)]
fn meets<L: Lanes>(walls: [L::Mask; 2], covered: [L::Mask; 2]) -> L::Mask {
    walls[0] & covered[0] | walls[1] & covered[1]
}

impl<L: Lanes> Overlaps<L> {
    #[inline(always)]
    pub fn of(lattice: &Lattice, step: ShortMove<L>) -> Self {
        let ShortMove { half_size: half, slop, motion, vertex, code, start, end, .. } = step;

        let fits = Xy::both(L::splat(LEAST_SLOPS) * slop).is_within(half)
            & (start.abs().greater(end.abs()) + half).is_within(Xy::splat(lattice.tile_size()));
        let [columns, wanted_columns] = covered(start.x, end.x, motion.x, half.x, slop);
        let [rows, wanted_rows] = covered(start.y, end.y, motion.y, half.y, slop);

        let top = [L::flag::<31>(code), L::flag::<30>(code)];
        let bottom = [L::flag::<29>(code), L::flag::<28>(code)];
        let in_columns = [meets::<L>(top, columns), meets::<L>(bottom, columns)];
        let in_wanted = [meets::<L>(top, wanted_columns), meets::<L>(bottom, wanted_columns)];
        let held = Xy { x: meets::<L>(in_wanted, rows), y: meets::<L>(in_columns, wanted_rows) };
        Self {
            is_valid: fits & !meets::<L>(in_columns, rows),
            order_matters: (held.x | held.y) ^ meets::<L>(in_wanted, wanted_rows),
            held,
            flush: vertex - half.mirrored(motion.signs()),
        }
    }
}

impl Kernel for Boxes {
    const CODES: &[u32; 256] = &{
        let mut codes = [vertex::WALLS as u32; 256];
        let mut code = 0;
        while code < vertex::WALLS {
            codes[code as usize] = code as u32;
            code += 1;
        }
        codes
    };

    #[inline(always)]
    fn is_short<L: Lanes>(half_size: Xy<L>, motion: Xy<L>) -> L::Mask {
        motion.abs().is_within(half_size)
    }

    #[inline(always)]
    fn half_size(body: &Body) -> Vec2 {
        let is_box = (body.shape().radius() == 0.0) & body.mask().intersects(Layers::DEFAULT);
        body.shape().inner_half_size() * select_unpredictable(is_box, 1.0, 0.0)
    }

    #[inline(always)]
    fn anchor<L: Lanes>(position: Xy<L>, motion: Xy<L>) -> Xy<L> {
        position + motion * Xy::both(L::splat(0.5))
    }

    #[inline(always)]
    fn resolve<L: Lanes>(lattice: &Lattice, step: ShortMove<L>) -> Resolved<L> {
        let Overlaps { is_valid, order_matters, held, flush } = Overlaps::of(lattice, step);
        let position = Xy::select(held, flush, step.target);
        Resolved { is_valid: is_valid & !order_matters, position }
    }
}
