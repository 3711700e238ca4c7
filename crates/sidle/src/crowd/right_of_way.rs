//! Right of way: of two bodies that touch, one lets the other go first.
//!
//! A crowd that presses at a door wedges itself into an arch, as marbles do in a hopper. It flows
//! if the body that is behind waits, or makes room. That needs no goal and no state, only this
//! step's motions. The idea is that of Curtis and others, "Right of way", 2013.

use std::ops::ControlFlow;

use glam::Vec2;
use smallvec::SmallVec;

use super::index::tree::{Node, Tree};
use super::workers::{bytes, chunk_len, fit};
use super::{Step, is_placed};
use crate::pairs::separation;
use crate::{Body, Shape, Status};

/// Bodies count as touching across a gap of this share of a body's half-width, plus this share of
/// its step. With no gap allowed, a queue would close up and wedge before anyone waited.
const GAP_PER_SIZE: f32 = 0.05;
const GAP_PER_STEP: f32 = 0.5;

/// A heavy body keeps this share of that gap open to a lighter one that it waits for.
const CLOSE_BEHIND: f32 = 0.25;

/// Headings whose cosine is under this meet head-on: within 25 degrees.
const HEAD_ON: f32 = -0.9;

/// Of two that meet head-on, one backs away at this share of its speed. It is well under 1, so that
/// it still gains on one that is hemmed in.
const DODGE_BACK: f32 = 0.4;

/// A body is at another's side if it lies within 45 degrees of it, as a cosine.
const BESIDE: f32 = 0.7;

/// A body that makes room keeps this share of its motion along the other's side, so that one that
/// is already in a doorway slips on through it.
const SLIP: f32 = 0.5;

/// A body does not step aside for one that is lighter by more than this factor. Weight has no say in
/// who waits: a light body with its nose in a door would be trapped between heavy ones.
const OUTWEIGHS: f32 = 4.0;

/// A body looks at no more neighbours than this, so that a heap costs in proportion to its size.
const MOST_NEIGHBOURS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct RightOfWay {
    tree: Tree,
    /// What each body does in place of the motion asked.
    motions: Vec<Vec2>,
}

#[derive(Clone, Copy)]
struct Walker<'a> {
    index: usize,
    body: &'a Body,
    motion: Vec2,
}

/// What one body does for another, in place of its own motion.
struct Courtesy {
    motion: Vec2,
    /// The unit normal towards the other.
    towards: Vec2,
    /// Whether it is stepping aside for one that comes head-on.
    is_dodge: bool,
}

impl RightOfWay {
    /// The motions that the bodies make, once each has given way.
    pub fn decide(&mut self, step: Step<'_>, bodies: &[Body]) -> &[Vec2] {
        let walker =
            |index: usize| Walker { index, body: &bodies[index], motion: step.motions[index] };
        let walkers = (0..bodies.len()).filter(|&index| walker(index).takes_part());
        self.tree.rebuild(walkers.map(|index| (index, bodies[index].position)), |index| {
            (bodies[index].bounds(), bodies[index].layers())
        });
        fit(&mut self.motions, bodies.len(), Vec2::default);
        let (tree, len) = (&self.tree, chunk_len(bodies.len()));
        step.workers.each(self.motions.chunks_mut(len).enumerate(), |_, (rank, motions)| {
            for (index, motion) in (rank * len..).zip(motions) {
                let own = walker(index);
                *motion = if own.takes_part() { own.give_way(tree, walker) } else { own.motion };
            }
        });
        &self.motions
    }

    /// A body that gave way did not go where it was asked to.
    pub fn mark_blocked(&self, asked: &[Vec2], statuses: &mut [Status]) {
        for ((status, asked), made) in statuses.iter_mut().zip(asked).zip(&self.motions) {
            if *status == Status::Clear && asked != made {
                *status = Status::Blocked;
            }
        }
    }

    pub fn memory(&self) -> usize {
        self.tree.memory() + bytes(&self.motions)
    }
}

impl<'a> Walker<'a> {
    /// Nobody waits for a body that stands still, or it could never be shoved.
    fn takes_part(&self) -> bool {
        is_placed(self.body)
            && !self.body.is_immovable()
            && self.motion.length_squared().is_normal()
    }

    fn reach(&self) -> f32 {
        GAP_PER_SIZE * self.body.shape().half_size().min_element()
            + GAP_PER_STEP * self.motion.length()
    }

    /// Its motion, once it has done what it owes to each of its neighbours.
    fn give_way(&self, tree: &Tree, walker: impl Fn(usize) -> Self) -> Vec2 {
        let area = self.body.bounds().grown([self.reach(); 2]);
        let (mut owed, mut met) = (
            SmallVec::<[Courtesy; MOST_NEIGHBOURS]>::new(),
            SmallVec::<[usize; MOST_NEIGHBOURS]>::new(),
        );
        tree.search(
            self.body.mask(),
            |node: &Node| node.touching(area),
            |other| {
                owed.extend(self.courtesy_to(&walker(other)));
                met.push(other);
                if met.len() < MOST_NEIGHBOURS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        if owed.is_empty() {
            return self.motion;
        }
        // One whose way aside is taken by a companion falls back, to slip in behind it. Two ranks
        // that fill a corridor thus thin out into lanes.
        for courtesy in owed.iter_mut().filter(|it| it.is_dodge) {
            let aside = courtesy.motion.reject_from_normalized(courtesy.towards);
            if met.iter().any(|&other| self.is_hemmed_by(&walker(other), aside)) {
                courtesy.motion = aside - courtesy.towards * self.motion.length();
            }
        }
        // Making room for one must not press another.
        let clip =
            |motion: Vec2, it: &Courtesy| motion - it.towards * motion.dot(it.towards).max(0.0);
        let sum = owed.iter().map(|courtesy| courtesy.motion).sum();
        owed.iter().fold(sum, clip).clamp_length_max(self.motion.length())
    }

    fn courtesy_to(&self, other: &Self) -> Option<Courtesy> {
        let (own, its) = (self.body, other.body);
        if self.index == other.index {
            return None;
        }
        let gap = separation(its.shape(), its.position, own.shape(), own.position);
        let towards = gap.normal.as_vec2();
        if gap.distance as f32 > self.reach() || self.motion.dot(towards) <= 0.0 {
            return None;
        }
        let (heading, its_heading) = (self.motion.normalize(), other.motion.normalize());
        let back = -towards * self.motion.length();
        let is_dodge = heading.dot(its_heading) < HEAD_ON;
        let motion = if is_dodge {
            if own.weight() > OUTWEIGHS * its.weight() {
                return None;
            }
            // Each takes the side that it is already making for, or else its right. One also backs
            // away, in case there is no room at their sides.
            let aside = if back.perp().dot(heading - its_heading) > 0.0 {
                back.perp()
            } else {
                -back.perp()
            };
            if self.index > other.index { aside + back * DODGE_BACK } else { aside }
        } else if !self.is_behind(other, heading + its_heading) {
            return None;
        } else if its_heading.dot(towards) < 0.0 {
            // Merely waiting would leave the other to shove it, and all that stand behind it.
            back + SLIP * self.motion.reject_from_normalized(towards)
        } else if own.weight() > its.weight() && (gap.distance as f32) < CLOSE_BEHIND * self.reach()
        {
            // The other may have to back away, and could not shove this one.
            back
        } else {
            Vec2::ZERO
        };
        Some(Courtesy { motion, towards, is_dodge })
    }

    /// Whether the other walks the same way, close at the side that this one has to step to.
    fn is_hemmed_by(&self, other: &Self, aside: Vec2) -> bool {
        let (own, its) = (self.body, other.body);
        let gap = separation(its.shape(), its.position, own.shape(), own.position);
        self.index != other.index
            && self.motion.dot(other.motion) > 0.0
            && gap.distance as f32 <= self.reach()
            && gap.normal.as_vec2().dot(aside) > BESIDE * aside.length()
    }

    /// It is their fronts that count: a long body with its nose in a doorway has to go first.
    fn is_behind(&self, other: &Self, flow: Vec2) -> bool {
        let front =
            |shape: Shape| flow.abs().dot(shape.inner_half_size()) + flow.length() * shape.radius();
        let lag = flow.dot(other.body.position - self.body.position)
            + (front(other.body.shape()) - front(self.body.shape()));
        lag > 0.0 || (lag == 0.0 && self.index > other.index)
    }
}
