//! The [kernel](super::kernel) for a block of mixed shapes: it takes the moves that touch nothing.
//!
//! Those are most of them on a real level. It tests the box round the whole move against the four
//! tiles round one vertex, so it needs to know neither the shape nor the mask.

use glam::Vec2;

use super::kernel::{Kernel, LEAST_SLOPS, Resolved, ShortMove};
use crate::Body;
use crate::simd::{Lanes, Xy};
use crate::world::{Lattice, vertex};

/// How many slops the box keeps from every tile. Nearer, the other routes have their say.
const CLEARANCE_SLOPS: f32 = 4.0;

pub(super) struct Bounds;

impl Kernel for Bounds {
    /// A tile of any material that can block counts as a wall.
    const CODES: &[u32; 256] = &{
        let mut codes = [vertex::WALLS as u32; 256];
        let mut code = 0;
        while code < vertex::SHAPE {
            codes[code as usize] = (code & vertex::WALLS) as u32;
            code += 1;
        }
        codes
    };

    #[inline(always)]
    fn is_short<L: Lanes>(half_size: Xy<L>, motion: Xy<L>) -> L::Mask {
        motion.abs().is_within(half_size + half_size)
    }

    #[inline(always)]
    fn half_size(body: &Body) -> Vec2 {
        body.shape().half_size()
    }

    #[inline(always)]
    fn anchor<L: Lanes>(position: Xy<L>, motion: Xy<L>) -> Xy<L> {
        position + motion.scaled(L::splat(0.5))
    }

    #[inline(always)]
    fn resolve<L: Lanes>(lattice: &Lattice, step: ShortMove<L>) -> Resolved<L> {
        let ShortMove { half_size, slop, code, start, end, target, .. } = step;
        let (reach, zero) =
            (half_size + Xy::both(slop.times(CLEARANCE_SLOPS)), Xy::splat(Vec2::ZERO));
        // How far the box reaches past the vertex: left and up, and right and down.
        let (before, after) =
            ((zero - start).greater(zero - end) + reach, start.greater(end) + reach);
        let fits = before.greater(after).is_within(Xy::splat(lattice.tile_size()))
            & Xy::both(slop.times(LEAST_SLOPS)).is_within(half_size);
        let (left, right) = (before.x.is_positive(), after.x.is_positive());
        let in_top = L::flag::<31>(code) & left | L::flag::<30>(code) & right;
        let in_bottom = L::flag::<29>(code) & left | L::flag::<28>(code) & right;
        let touches = in_top & before.y.is_positive() | in_bottom & after.y.is_positive();
        Resolved { is_valid: fits & !touches, position: target }
    }
}
