//! Shock propagation: a row of bodies that rests on a support is pushed apart from that end.
//!
//! The support is passed on breadth first, from each body that leans on one itself. So the cost goes
//! by the bodies that are in such rows, and a row is followed to its end whichever way it lies.

use std::cmp::Ordering;

use glam::Vec2;

use super::Solver;
use super::bearing::{Brace, Support};
use crate::crowd::broad_phase::links::Link;
use crate::crowd::form::Gap;
use crate::crowd::workers::{bytes, fit};
use crate::geometry::max;

/// A gap under this share of a pair's thickness does not break a row.
const IN_TOUCH: f32 = 1e-3;

/// The links of each body of one chunk, and the working memory for following them.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// By slot, its last link. Each link is listed twice, once for each of its bodies.
    lasts: Vec<u32>,
    /// The body at the other end of a link, and the link before it in this one's list.
    ends: Vec<End>,
    queue: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct End {
    other: u32,
    before: u32,
}

/// Ends a list, by being past the end of them all.
const NO_LINK: u32 = u32::MAX;

impl Rows {
    pub fn rebuild(&mut self, links: &[Link], bodies: usize) {
        self.lasts.clear();
        fit(&mut self.lasts, bodies, || NO_LINK);
        fit(&mut self.ends, 2 * links.len(), End::default);
        let lasts = &mut self.lasts[..];
        for (rank, (link, ends)) in
            (0..).step_by(2).zip(links.iter().zip(self.ends.as_chunks_mut().0))
        {
            let [a, b] = link.slots();
            *ends = [
                End { other: b, before: std::mem::replace(&mut lasts[a as usize], rank) },
                End { other: a, before: std::mem::replace(&mut lasts[b as usize], rank + 1) },
            ];
        }
    }

    pub fn memory(&self) -> usize {
        bytes(&self.lasts) + bytes(&self.ends) + bytes(&self.queue)
    }
}

impl Solver<'_> {
    /// Passes support along rows of bodies, and takes up each row's overlaps from its supported end.
    pub fn brace(&mut self, Rows { lasts, ends, queue }: &mut Rows) {
        let (mut solver, lasts, ends) = (self.reborrow(), &lasts[..], &ends[..]);
        queue.clear();
        for (slot, bearing) in (0..).zip(&mut *solver.bearings) {
            bearing.is_queued = std::mem::take(&mut bearing.is_leaning);
            if bearing.is_queued {
                queue.push(slot);
            }
        }
        let mut next = 0;
        while let Some(&slot) = queue.get(next) {
            let mut link = lasts[slot as usize];
            while let Some(&End { other, before }) = ends.get(link as usize) {
                if solver.may_hold_up(slot as usize, other as usize) {
                    solver.reborrow().brace_pair(slot as usize, other as usize, queue);
                }
                link = before;
            }
            next += 1;
        }
    }

    /// Whether the outer body touches the inner one, on the side away from its support. It has no
    /// square root, for which the branch that follows would have to wait.
    #[inline(always)]
    fn may_hold_up(&self, inner: usize, outer: usize) -> bool {
        let (own, its) = (self.forms[inner], self.forms[outer]);
        let apart = self.centres[outer] - self.centres[inner];
        let past = apart.abs() - (own.inner_half_size + its.inner_half_size);
        let reach = own.radius + its.radius + IN_TOUCH * self.thickness(inner, outer);
        (past.max(Vec2::ZERO).length_squared() <= reach * reach)
            & self.bearings[inner].brace.is_behind(apart)
    }

    /// Queues each that has support to pass on.
    #[inline(always)]
    fn brace_pair(&mut self, inner: usize, outer: usize, queue: &mut Vec<u32>) {
        let Gap { depth, normal } = self.gap(outer, inner);
        let brace = self.bearings[inner].brace;
        if !brace.faces(normal) {
            return;
        }
        let its = self.bearings[outer].brace;
        match brace.support.cmp(if its.faces(-normal) { &its.support } else { &Support::None }) {
            Ordering::Greater if self.mobilities(inner, outer).1 > 0.0 => {
                self.centres[outer] += normal * max(depth, 0.0);
                self.restraints[outer].allow(self.restraints[inner].pace_squared);
                let bearing = &mut self.bearings[outer];
                let is_firmer = brace.support > its.support;
                if is_firmer {
                    bearing.brace = brace;
                }
                if is_firmer || !bearing.is_queued {
                    bearing.is_queued = true;
                    queue.push(outer as u32);
                }
            }
            Ordering::Equal if brace.support == Support::Shover => {
                // Two rows that are shoved into each other are each other's wall.
                self.centres[inner] -= normal * (0.5 * max(depth, 0.0));
                self.centres[outer] += normal * (0.5 * max(depth, 0.0));
                self.bearings[inner].rest_on(Brace::new(Support::Wall, -normal));
                self.bearings[outer].rest_on(Brace::new(Support::Wall, normal));
                queue.extend([inner as u32, outer as u32]);
            }
            _ => {}
        }
    }
}
