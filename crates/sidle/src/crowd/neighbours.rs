//! Bodies that a resolver is shown as [neighbours](crate::Move::neighbours).

use std::ops::ControlFlow;

use super::index::tree::{Node, Tree};
use super::workers::bytes;
use crate::{Body, Neighbour, Rect};

/// A search gives up once it has met this many bodies that lie on top of the one before, so that a heap
/// on one point costs time in proportion to its size and not to its square.
const MOST_ON_TOP: usize = 32;

/// Room for this many is made at once, so that a step seldom finds its list too short.
pub(super) const USUAL_NEIGHBOURS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours {
    /// In the order of their indices.
    pub members: Vec<Neighbour>,
    tree: Tree,
}

impl Neighbours {
    /// Files each member under an area.
    pub fn index(&mut self, area_of: impl Fn(&Neighbour) -> Rect) {
        let members = &self.members;
        let centres = members.iter().map(|member| member.body.position).enumerate();
        self.tree.rebuild(centres, |rank| (area_of(&members[rank]), members[rank].body.layers()));
    }

    /// Replaces `found` with the members in the asker's mask that are filed in `area` and that
    /// `accept` takes, in index order.
    #[inline]
    pub fn search(
        &self,
        asker: &Body,
        area: Rect,
        found: &mut Vec<Neighbour>,
        accept: impl Fn(&Neighbour) -> bool,
    ) {
        found.clear();
        self.add_found(asker, area, found, accept);
    }

    /// [`search`](Self::search), keeping those that were found before.
    #[inline]
    pub fn add_found(
        &self,
        asker: &Body,
        area: Rect,
        found: &mut Vec<Neighbour>,
        accept: impl Fn(&Neighbour) -> bool,
    ) {
        let (mut on_top, mut last) = (0, asker.position);
        self.tree.search(
            asker.mask(),
            |node: &Node| node.touching(area),
            |rank| {
                let member = &self.members[rank];
                if accept(member) {
                    found.push(*member);
                }
                on_top += usize::from(member.body.bounds().contains(last));
                last = member.body.position;
                if on_top < MOST_ON_TOP {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        if found.len() > 1 {
            found.sort_unstable_by_key(|neighbour| neighbour.index);
            found.dedup_by_key(|neighbour| neighbour.index);
        }
    }

    pub fn memory(&self) -> usize {
        bytes(&self.members) + self.tree.memory()
    }
}
