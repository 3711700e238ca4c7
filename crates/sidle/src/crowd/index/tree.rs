//! A bounding volume hierarchy that is quick enough to build anew on every step.
//!
//! The boxes are sorted along a Hilbert curve, so that those close in the order are close in the
//! world. Every four in a row then share a node, every four nodes a parent, and so on to the root.

use std::ops::{ControlFlow, Range};

use glam::{Mat4, UVec4, Vec2, Vec4};
use smallvec::SmallVec;

use super::hilbert::HilbertSort;
use crate::crowd::is_placed;
use crate::crowd::workers::bytes;
use crate::{Body, Layers, Rect};

/// The most nodes that a search has yet to open: three for each level, and a `u32` numbers sixteen
/// levels' worth of boxes. A power of two, so that an index needs no check.
const MOST_WAITING: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// The leaves first, and the root last.
    nodes: Vec<Node>,
    leaves: usize,
    sort: HilbertSort,
}

/// Four boxes, side by side so that one test covers them all.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    min_x: Vec4,
    min_y: Vec4,
    max_x: Vec4,
    max_y: Vec4,
    /// All the layers in each box. None in an unused lane, which therefore matches no mask.
    layers: UVec4,
    /// In a leaf, the numbers of its items. Elsewhere, the places of its children.
    children: [u32; 4],
}

/// One lane of a node.
#[derive(Clone, Copy)]
struct Lane {
    bounds: Vec4,
    layers: u32,
    child: u32,
}

impl Tree {
    /// Files the items that `centres` lists, by number. `describe` gives the box and layers of one.
    pub fn rebuild(
        &mut self,
        centres: impl Iterator<Item = (usize, Vec2)>,
        describe: impl Fn(usize) -> (Rect, Layers),
    ) {
        let sorted = self.sort.sorted(centres);
        self.nodes.clear();
        self.nodes.extend(sorted.chunks(4).map(|items| {
            Node::new(items.len(), |lane| {
                let child = items[lane].number;
                let (Rect { min, max }, layers) = describe(child as usize);
                Lane { bounds: Vec4::new(min.x, min.y, max.x, max.y), layers: layers.bits(), child }
            })
        }));
        self.leaves = self.nodes.len();
        let mut level = 0..self.leaves;
        while level.len() > 1 {
            level = self.add_parents(level);
        }
    }

    /// [`rebuild`](Self::rebuild) for those of these bodies that are anywhere, by index.
    pub fn file_bodies(&mut self, bodies: &[Body], indices: impl Iterator<Item = usize>) {
        let placed = indices.filter(|&index| is_placed(&bodies[index]));
        self.rebuild(placed.map(|index| (index, bodies[index].position)), |index| {
            (bodies[index].bounds(), bodies[index].layers())
        });
    }

    fn add_parents(&mut self, level: Range<usize>) -> Range<usize> {
        for first in level.clone().step_by(4) {
            let lane = |lane: usize| self.nodes[first + lane].as_lane(first + lane);
            self.nodes.push(Node::new((level.end - first).min(4), lane));
        }
        level.end..self.nodes.len()
    }

    /// Visits the items on the layers of `mask` whose boxes pass the test, until told to stop. The
    /// test gives a bit for each of a node's boxes.
    #[inline]
    pub fn search(
        &self,
        mask: Layers,
        test: impl Fn(&Node) -> u32,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let Some(root) = self.nodes.len().checked_sub(1) else { return };
        let (mut stack, mut waiting) = ([0; MOST_WAITING], 1);
        stack[0] = root as u32;
        while waiting > 0 {
            waiting -= 1;
            let place = stack[waiting % MOST_WAITING] as usize;
            let node = &self.nodes[place];
            let mut lanes = test(node) & node.on(mask);
            if place >= self.leaves {
                // A branch on each would be one that no processor can predict.
                for (lane, child) in node.children.into_iter().enumerate() {
                    stack[waiting % MOST_WAITING] = child;
                    waiting += (lanes >> lane & 1) as usize;
                }
                continue;
            }
            while lanes != 0 {
                if visit(node.children[lanes.trailing_zeros() as usize % 4] as usize).is_break() {
                    return;
                }
                lanes &= lanes - 1;
            }
        }
    }

    /// [`search`](Self::search) for all whose boxes touch an area.
    #[inline]
    pub fn search_area(&self, mask: Layers, area: Rect, mut visit: impl FnMut(usize)) {
        let visit = |item: usize| {
            visit(item);
            ControlFlow::Continue(())
        };
        self.search(mask, |node| node.touching(area), visit);
    }

    /// Visits the items on the layers of `mask` whose boxes are within `limit`, roughly the nearest
    /// first. `distances` measures a node's boxes, and each visit returns the limit from then on.
    #[inline]
    pub fn search_nearest(
        &self,
        mask: Layers,
        mut limit: f32,
        distances: impl Fn(&Node) -> Vec4,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let mut stack: SmallVec<[_; MOST_WAITING]> =
            self.nodes.len().checked_sub(1).map(|root| (root, 0.0)).into_iter().collect();
        while let Some((place, distance)) = stack.pop() {
            if distance > limit {
                continue;
            }
            let (node, opened) = (&self.nodes[place], stack.len());
            let distances = distances(node);
            let mut lanes = distances.cmple(Vec4::splat(limit)).bitmask() & node.on(mask);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % 4;
                lanes &= lanes - 1;
                if place >= self.leaves {
                    stack.push((node.children[lane] as usize, distances[lane]));
                } else {
                    limit = visit(node.children[lane] as usize);
                }
            }
            stack[opened..].sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn memory(&self) -> usize {
        bytes(&self.nodes) + self.sort.memory()
    }
}

impl Node {
    #[inline(always)]
    fn new(count: usize, lane: impl Fn(usize) -> Lane) -> Self {
        let first = lane(0);
        let other = |at: usize| if at < count { lane(at) } else { Lane { layers: 0, ..first } };
        let (a, b, c, d) = (first, other(1), other(2), other(3));
        let sides = Mat4::from_cols(a.bounds, b.bounds, c.bounds, d.bounds).transpose();
        Self {
            min_x: sides.x_axis,
            min_y: sides.y_axis,
            max_x: sides.z_axis,
            max_y: sides.w_axis,
            layers: UVec4::new(a.layers, b.layers, c.layers, d.layers),
            children: [a.child, b.child, c.child, d.child],
        }
    }

    /// What its parent holds of it.
    #[inline]
    fn as_lane(&self, place: usize) -> Lane {
        let (min_x, min_y) = (self.min_x.min_element(), self.min_y.min_element());
        Lane {
            bounds: Vec4::new(min_x, min_y, self.max_x.max_element(), self.max_y.max_element()),
            layers: self.layers.x | self.layers.y | self.layers.z | self.layers.w,
            child: place as u32,
        }
    }

    #[inline(always)]
    fn on(&self, mask: Layers) -> u32 {
        (self.layers & mask.bits()).cmpne(UVec4::ZERO).bitmask()
    }

    /// A bit for each box that touches the area.
    #[inline(always)]
    pub fn touching(&self, area: Rect) -> u32 {
        let across =
            self.min_x.cmple(Vec4::splat(area.max.x)) & self.max_x.cmpge(Vec4::splat(area.min.x));
        let down =
            self.min_y.cmple(Vec4::splat(area.max.y)) & self.max_y.cmpge(Vec4::splat(area.min.y));
        (across & down).bitmask()
    }

    /// How far each box is from the point.
    #[inline]
    pub fn distances_from(&self, point: Vec2) -> Vec4 {
        let x = (self.min_x - point.x).max(point.x - self.max_x).max(Vec4::ZERO);
        let y = (self.min_y - point.y).max(point.y - self.max_y).max(Vec4::ZERO);
        (x * x + y * y).map(f32::sqrt)
    }

    /// How far `start` has to go along a unit direction to touch each box, or a little less.
    /// Infinite for a box that it passes by.
    #[inline(always)]
    pub fn distances_along(&self, start: Rect, direction: Vec2) -> Vec4 {
        let slab = |low: Vec4, high: Vec4, speed: f32| {
            // Against a tiny speed the times grow huge, where against none they would be NaN.
            let pace = speed.abs().max(1e-20).recip().copysign(speed);
            let (a, b) = (low * pace, high * pace);
            (a.min(b), a.max(b))
        };
        let (enter_x, leave_x) =
            slab(self.min_x - start.max.x, self.max_x - start.min.x, direction.x);
        let (enter_y, leave_y) =
            slab(self.min_y - start.max.y, self.max_y - start.min.y, direction.y);
        let enter = enter_x.max(enter_y).max(Vec4::ZERO) * (1.0 - 8.0 * f32::EPSILON);
        Vec4::select(enter.cmple(leave_x.min(leave_y)), enter, Vec4::INFINITY)
    }
}
