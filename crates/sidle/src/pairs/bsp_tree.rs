use super::{Item, PairFinder};
use crate::Rect;

/// A side with no more boxes than this is not split again.
const LEAF_ITEMS: usize = 6;

/// A binary space partition: splits the boxes in half by a line across their longer axis, again and
/// again, and tests only those whose halves overlap.
///
/// A box goes to the side that holds its centre, and each side keeps the bounds of its boxes, so no
/// box is stored twice. The cost grows as n log n, whatever the sizes and the spread. The count of
/// tests includes those of one side's bounds against another's.
#[derive(Clone, Debug, Default)]
pub struct BspTree {
    items: Vec<Item>,
    /// Of each node. The two halves of node `n` are `2n + 1` and `2n + 2`.
    bounds: Vec<Rect>,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    id: usize,
    items: &'a [Item],
}

impl Node<'_> {
    #[inline]
    fn halves(self) -> Option<[Self; 2]> {
        (self.items.len() > LEAF_ITEMS).then(|| {
            let (low, high) = self.items.split_at(self.items.len() / 2);
            [Self { id: 2 * self.id + 1, items: low }, Self { id: 2 * self.id + 2, items: high }]
        })
    }
}

impl BspTree {
    /// The finder.
    pub fn new() -> Self {
        Self::default()
    }

    fn rebuild(&mut self, items: impl Iterator<Item = Item>) {
        self.items.clear();
        self.items.extend(items);
        let leaves = self.items.len().div_ceil(LEAF_ITEMS).next_power_of_two();
        self.bounds.resize(2 * leaves, Rect::default());
        split(&mut self.items, &mut self.bounds, 0);
    }

    fn root(&self) -> Node<'_> {
        Node { id: 0, items: &self.items }
    }

    fn pairs_within(&self, node: Node<'_>, pairs: &mut Vec<(usize, usize)>) -> u64 {
        let Some([low, high]) = node.halves() else {
            let with_earlier = |(rank, item)| pairs_of(item, &node.items[..rank], pairs);
            return node.items.iter().enumerate().map(with_earlier).sum();
        };
        self.pairs_within(low, pairs)
            + self.pairs_within(high, pairs)
            + self.pairs_between(low, high, pairs)
    }

    fn pairs_between(&self, a: Node<'_>, b: Node<'_>, pairs: &mut Vec<(usize, usize)>) -> u64 {
        if !self.bounds[a.id].overlaps(self.bounds[b.id]) {
            return 1;
        }
        let (large, small) = if a.items.len() >= b.items.len() { (a, b) } else { (b, a) };
        1 + match large.halves() {
            Some([low, high]) => {
                self.pairs_between(low, small, pairs) + self.pairs_between(high, small, pairs)
            }
            None => {
                let near =
                    large.items.iter().filter(|it| it.bounds.overlaps(self.bounds[small.id]));
                let tests: u64 = near.map(|item| pairs_of(item, small.items, pairs)).sum();
                tests + large.items.len() as u64
            }
        }
    }
}

impl PairFinder for BspTree {
    fn find(&mut self, boxes: &[Rect], pairs: &mut Vec<(usize, usize)>) -> u64 {
        pairs.clear();
        self.rebuild(Item::all(boxes));
        self.pairs_within(self.root(), pairs)
    }
}

fn split(items: &mut [Item], bounds: &mut [Rect], id: usize) {
    let all = items.iter().map(|item| item.bounds).reduce(|all, one| all.union(one));
    bounds[id] = all.unwrap_or_default();
    if items.len() <= LEAF_ITEMS {
        return;
    }
    // The bounds of the centres, since one long box would decide the axis of all the splits below.
    let centres = items.iter().map(|item| item.bounds.centre()).map(|at| Rect { min: at, max: at });
    let spread = centres.reduce(|all, one| all.union(one)).unwrap_or_default().size();
    let middle = items.len() / 2;
    if spread.x >= spread.y {
        items.select_nth_unstable_by_key(middle, |item| sortable(item.bounds.centre().x));
    } else {
        items.select_nth_unstable_by_key(middle, |item| sortable(item.bounds.centre().y));
    }
    let (low, high) = items.split_at_mut(middle);
    split(low, bounds, 2 * id + 1);
    split(high, bounds, 2 * id + 2);
}

/// An integer that sorts as the number does.
#[inline]
fn sortable(value: f32) -> i32 {
    let bits = value.to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

#[inline]
fn pairs_of(item: &Item, others: &[Item], pairs: &mut Vec<(usize, usize)>) -> u64 {
    others.iter().for_each(|other| item.pair_with(other, pairs));
    others.len() as u64
}
