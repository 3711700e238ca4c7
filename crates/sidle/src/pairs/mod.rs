//! Bodies against bodies, piece by piece: which pairs overlap, whether two really hit, and how they
//! bounce. [`Crowd`](crate::Crowd) is the ready-made whole.
//!
//! ```
//! use sidle::Body;
//! use sidle::pairs::{self, PairFinder, SpatialHash};
//!
//! let balls = [
//!     Body::circle([0.0, 0.0], 1.0)?,
//!     Body::circle([1.5, 0.0], 1.0)?,
//!     Body::circle([-1.9, 1.9], 1.0)?,
//! ];
//! let mut found = Vec::new();
//! SpatialHash::new().find(&balls.map(|ball| ball.bounds()), &mut found);
//! assert_eq!(found.len(), 2);
//!
//! // The boxes round two balls can overlap where the balls do not.
//! found.retain(|&(a, b)| pairs::overlap(balls[a], balls[b]).is_some());
//! assert_eq!(found, [(0, 1)]);
//! # Ok::<(), sidle::Error>(())
//! ```

mod all_pairs;
mod bounce;
mod bsp_tree;
pub(crate) mod cells;
mod hit;
mod hit_boxes;
mod spatial_hash;

pub use all_pairs::AllPairs;
pub use bounce::{arcade_bounce, elastic_bounce};
pub use bsp_tree::BspTree;
pub(crate) use hit::separation;
pub use hit::{boxes_hit, circles_hit, overlap, point_in_circle};
pub use hit_boxes::HitBoxes;
pub use spatial_hash::SpatialHash;

use crate::Rect;

/// A method of finding which of many boxes overlap. Keep one between calls: it reuses its memory.
pub trait PairFinder {
    /// Replaces `pairs` with the indices of every two boxes that [overlap](Rect::overlaps), and
    /// returns how many tests of one box against another that took.
    ///
    /// Each pair comes once, with the lower index first. The order of the pairs is the finder's
    /// own. A box that is not finite, or whose `min` is past its `max`, is in no pair.
    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<(usize, usize)>) -> u64;
}

impl<F: PairFinder + ?Sized> PairFinder for &mut F {
    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<(usize, usize)>) -> u64 {
        (**self).find(boxes, pairs)
    }
}

impl<F: PairFinder + ?Sized> PairFinder for Box<F> {
    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<(usize, usize)>) -> u64 {
        (**self).find(boxes, pairs)
    }
}

/// A box, and its place in the caller's list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Item {
    pub bounds: Rect,
    pub index: usize,
}

impl Item {
    /// The boxes that can be in a pair.
    fn all(boxes: &[Rect]) -> impl Iterator<Item = Self> {
        let items = boxes.iter().enumerate().map(|(index, &bounds)| Self { bounds, index });
        items.filter(|item| is_sound(item.bounds))
    }

    #[inline]
    fn pair_with(&self, other: &Self, pairs: &mut Vec<(usize, usize)>) {
        if self.bounds.overlaps(other.bounds) {
            pairs.push(ordered(self.index, other.index));
        }
    }
}

#[inline]
fn is_sound(bounds: Rect) -> bool {
    bounds.min.is_finite() && bounds.max.is_finite() && bounds.min.cmple(bounds.max).all()
}

#[inline]
pub(crate) fn ordered(a: usize, b: usize) -> (usize, usize) {
    (a.min(b), a.max(b))
}
