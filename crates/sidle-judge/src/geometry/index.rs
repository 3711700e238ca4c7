//! A tree of bounding boxes, built once by splitting at medians.

use std::ops::ControlFlow;

use super::Bounds;

const LEAF_SIZE: usize = 4;

/// Finds the boxes that meet an area. Node `n` has children `2n + 1` and `2n + 2`, which share
/// its items half and half, so the tree stores no links.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    nodes: Vec<Bounds>,
    items: Vec<(Bounds, usize)>,
}

impl Index {
    pub fn new(items: impl IntoIterator<Item = (Bounds, usize)>) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let leaves = items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * leaves];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    pub fn visit(
        &self,
        area: Bounds,
        mut visit: impl FnMut(Bounds, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.items.is_empty() {
            return ControlFlow::Continue(());
        }
        self.descend(0, &self.items, area, &mut visit)
    }

    fn descend(
        &self,
        node: usize,
        items: &[(Bounds, usize)],
        area: Bounds,
        visit: &mut impl FnMut(Bounds, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if items.len() <= LEAF_SIZE {
            let mut met = items.iter().filter(|(bounds, _)| bounds.meets(area));
            return met.try_for_each(|&(bounds, id)| visit(bounds, id));
        }
        let (low, high) = items.split_at(items.len() / 2);
        for (child, items) in [(2 * node + 1, low), (2 * node + 2, high)] {
            if self.nodes[child].meets(area) {
                self.descend(child, items, area, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn split(nodes: &mut [Bounds], node: usize, items: &mut [(Bounds, usize)]) {
    nodes[node] = items.iter().fold(Bounds::EMPTY, |all, (bounds, _)| all.union(*bounds));
    if items.len() <= LEAF_SIZE {
        return;
    }
    let place = |(bounds, _): &(Bounds, usize)| bounds.min + bounds.max;
    let spread = Bounds::of(items.iter().map(place));
    let axis = (spread.max - spread.min).max_position();
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| place(a)[axis].total_cmp(&place(b)[axis]));
    let (low, high) = items.split_at_mut(half);
    split(nodes, 2 * node + 1, low);
    split(nodes, 2 * node + 2, high);
}
