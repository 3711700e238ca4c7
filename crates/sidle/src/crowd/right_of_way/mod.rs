//! Right of way: of two bodies that touch, one lets the other go first.
//!
//! A crowd that presses at a door wedges itself into an arch, as marbles do in a hopper. It flows
//! if the body that is behind waits, or makes room. That needs no goal and no state, only this
//! step's motions and the walls. The idea is that of Curtis and others, "Right of way", 2013.

mod courtesy;
mod head_on;
mod queue;
mod walker;

use std::ops::ControlFlow;

use glam::Vec2;
use smallvec::SmallVec;

use super::Step;
use super::index::tree::{Node, Tree};
use super::workers::{bytes, chunk_len, fit};
use crate::{Body, Status};
use courtesy::{Courtesy, Kind};
use walker::{Near, Walker};

/// A body looks at no more neighbours than this, so that a heap costs in proportion to its size.
const MOST_NEIGHBOURS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct RightOfWay {
    tree: Tree,
    /// What each body would do on its own: see [`Walker::lined_up`].
    ways: Vec<Vec2>,
    /// What it does in place of the motion asked.
    motions: Vec<Vec2>,
}

impl RightOfWay {
    /// The motions that the bodies make, once each has given way.
    pub fn decide(&mut self, step: Step<'_>, bodies: &[Body]) -> &[Vec2] {
        let Self { tree, ways, motions } = self;
        let Step { world, motions: asked, .. } = step;
        let alone = |index: usize| Walker::new(world, index, &bodies[index], asked[index]);
        let walkers = (0..bodies.len()).filter(|&index| alone(index).takes_part());
        tree.file_bodies(bodies, walkers);

        // Any other resolver has its own idea of what a wall does, such as a platformer's floor.
        let slides = step.workers.resolver().only_slides();
        fill(step, ways, |index| match alone(index) {
            own if slides && own.takes_part() => own.lined_up(),
            own => own.motion,
        });

        let walker = |index: usize| Walker { way: ways[index], ..alone(index) };
        fill(step, motions, |index| match walker(index) {
            own if own.takes_part() => give_way(&own, tree, walker),
            own => own.motion,
        });
        motions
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
        self.tree.memory() + bytes(&self.ways) + bytes(&self.motions)
    }
}

/// Works out a motion for each body.
fn fill(step: Step<'_>, motions: &mut Vec<Vec2>, motion_of: impl Fn(usize) -> Vec2 + Sync) {
    fit(motions, step.motions.len(), Vec2::default);
    let len = chunk_len(motions.len());
    step.workers.each(motions.chunks_mut(len).enumerate(), |_, (rank, motions)| {
        (rank * len..).zip(motions).for_each(|(index, motion)| *motion = motion_of(index));
    });
}

/// A body's motion, once it has done what it owes to each of its neighbours.
fn give_way<'a>(own: &Walker<'a>, tree: &Tree, walker: impl Fn(usize) -> Walker<'a>) -> Vec2 {
    let area = own.body.bounds().grown([own.reach(); 2]);
    let (mut near, mut count) = (SmallVec::<[Near<'_>; MOST_NEIGHBOURS]>::new(), 0);
    let touches = |node: &Node| node.touching(area);
    tree.search(own.body.mask(), touches, |index| {
        near.extend(own.near(walker(index)));
        count += 1;
        if count < MOST_NEIGHBOURS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let is_oncoming = |it: &&Near<'_>| own.meets_head_on(&it.walker);
    let mut owed = SmallVec::<[Courtesy; MOST_NEIGHBOURS]>::new();
    owed.extend(
        near.iter().filter(|it| !is_oncoming(it)).filter_map(|it| queue::courtesy(own, it)),
    );
    let is_waiting = owed.iter().any(|it| it.kind != Kind::Avoid);
    let oncoming = near.iter().filter(is_oncoming);
    owed.extend(oncoming.filter_map(|it| head_on::courtesy(own, it, &near, is_waiting)));
    courtesy::reconcile(own, &owed)
}
