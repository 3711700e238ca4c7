use super::{PairFinder, is_sound};
use crate::Rect;

/// Tests every box against every other: n(n - 1) / 2 tests, and no memory.
///
/// It is the fastest way for a few dozen boxes. Ten times the boxes cost a hundred times as much.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AllPairs;

impl AllPairs {
    /// The finder.
    pub const fn new() -> Self {
        Self
    }
}

impl PairFinder for AllPairs {
    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<(usize, usize)>) -> u64 {
        pairs.clear();
        let mut tests = 0;
        for (b, &second) in boxes.iter().enumerate() {
            for (a, &first) in boxes[..b].iter().enumerate() {
                if first.overlaps(second) && is_sound(first) && is_sound(second) {
                    pairs.push((a, b));
                }
            }
            tests += b as u64;
        }
        tests
    }
}
