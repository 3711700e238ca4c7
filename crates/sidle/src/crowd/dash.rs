//! Sub-steps for a heavy body's dash.
//!
//! The solver pushes apart bodies that overlap at the end of their moves. A move of more than a
//! fraction of a body would end past the middle of a light one, or beyond it. So the dashing bodies
//! and all within their reach go first, as a small crowd of their own, in several short steps. The
//! last of those is left to the step of the whole crowd.

use std::ops::ControlFlow;

use glam::Vec2;

use super::index::tree::{Node, Tree};
use super::step::Separation;
use super::workers::bytes;
use super::{Step, is_placed};
use crate::geometry::{max, min};
use crate::{Body, Layers, Rect, Status};

/// The longest sub-step, as a share of the dashing body's half-width. Up to there, the solver lets
/// it close on a body of any size at full speed.
const LONGEST_STEP: f32 = 0.5;

/// A move that would need more is a leap, and meets only the bodies where it lands.
const MOST_SUB_STEPS: f32 = 24.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Dashes {
    /// Where the dashing bodies are in the caller's slice, and a tree of what each can reach.
    dashers: Vec<usize>,
    reaches: Tree,
    island: Island,
    /// What is left of each body's motion.
    motions: Vec<Vec2>,
    /// The pairs that touched in a sub-step, sorted.
    touching: Vec<(usize, usize)>,
}

/// The bodies that make the sub-steps.
#[derive(Clone, Debug, Default)]
struct Island {
    members: Vec<Member>,
    bodies: Vec<Body>,
    motions: Vec<Vec2>,
    statuses: Vec<Status>,
    separation: Separation,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// In the caller's slice.
    index: usize,
    has_touched: bool,
    /// The first of its sub-steps that was not clear.
    status: Status,
}

impl Dashes {
    /// Makes all the sub-steps but the last, and gives the motions that are left.
    pub fn run<'a>(&'a mut self, step: Step<'a>, bodies: &mut [Body]) -> &'a [Vec2] {
        let Some(sub_steps) = self.find_dashers(bodies, step.motions) else { return step.motions };
        self.gather_island(bodies, step.motions, sub_steps);
        for _ in 1..sub_steps as usize {
            self.island.step(step, &mut self.touching);
        }
        self.touching.sort_unstable();
        self.touching.dedup();

        // One that met nobody makes its move in one piece, as it would have alone.
        step.motions.clone_into(&mut self.motions);
        let Island { members, bodies: moved, motions, .. } = &mut self.island;
        for ((member, body), motion) in members.iter_mut().zip(moved).zip(motions) {
            if member.has_touched && !body.is_immovable() {
                (bodies[member.index], self.motions[member.index]) = (*body, *motion);
            } else {
                member.status = Status::Clear;
            }
        }
        &self.motions
    }

    /// Says how many sub-steps the fastest needs, if there is any.
    fn find_dashers(&mut self, bodies: &[Body], motions: &[Vec2]) -> Option<f32> {
        let longest_step = |body: &Body| LONGEST_STEP * body.shape().half_size().min_element();
        let (mut lightest, mut heaviest_fast) = (f32::MAX, 0.0);
        for (body, motion) in bodies.iter().zip(motions).filter(|it| is_placed(it.0)) {
            let is_fast = motion.length_squared() > longest_step(body).powi(2);
            // A mask, where a branch could not be predicted.
            let weight = body.weight().to_bits() & u32::from(is_fast).wrapping_neg();
            heaviest_fast = max(heaviest_fast, f32::from_bits(weight));
            lightest = min(lightest, body.weight());
        }
        if heaviest_fast <= lightest {
            return None;
        }
        let sub_steps =
            |index: &usize| (motions[*index].length() / longest_step(&bodies[*index])).ceil();
        self.dashers.clear();
        self.dashers.extend((0..bodies.len()).filter(|index| {
            let body = &bodies[*index];
            let is_heavy = body.weight() > lightest && !body.is_immovable();
            is_heavy && is_placed(body) && (2.0..=MOST_SUB_STEPS).contains(&sub_steps(index))
        }));
        self.dashers.iter().map(sub_steps).reduce(f32::max)
    }

    fn gather_island(&mut self, bodies: &[Body], motions: &[Vec2], sub_steps: f32) {
        // As far as it goes, and as far again for the bodies that it shoves into others.
        let reach = |index: usize, lengths: f32| -> Rect {
            bodies[index].bounds().grown([lengths * motions[index].length(); 2])
        };
        let dashers = &self.dashers;
        let centres = dashers.iter().map(|&index| bodies[index].position).enumerate();
        self.reaches.rebuild(centres, |rank| (reach(dashers[rank], 3.0), Layers::ALL));

        let island = &mut self.island;
        island.bodies.clear();
        island.motions.clear();
        for (index, body) in bodies.iter().enumerate().filter(|(_, body)| is_placed(body)) {
            let area = if motions[index].is_finite() { reach(index, 1.0) } else { body.bounds() };
            let join = |_| {
                island.members.push(Member { index, has_touched: false, status: Status::Clear });
                island.bodies.push(*body);
                island.motions.push(motions[index] / sub_steps);
                ControlFlow::Break(())
            };
            self.reaches.search(Layers::ALL, |node: &Node| node.touching(area), join);
        }
    }

    /// Adds what happened in the sub-steps to the statuses of the last.
    pub fn merge_statuses(&self, statuses: &mut [Status]) {
        for &Member { index, status, .. } in &self.island.members {
            let is_news = status == Status::Freed || statuses[index] == Status::Clear;
            if is_news && status != Status::Clear {
                statuses[index] = status;
            }
        }
    }

    /// Forgets the last step.
    pub fn clear(&mut self) {
        self.touching.clear();
        self.island.members.clear();
    }

    /// The pairs that touched in the last sub-step or an earlier one, each once.
    pub fn touching_with(
        &self,
        last: impl Iterator<Item = (usize, usize)>,
    ) -> impl Iterator<Item = (usize, usize)> {
        let new = last.filter(|pair| self.touching.binary_search(pair).is_err());
        self.touching.iter().copied().chain(new)
    }

    pub fn memory(&self) -> usize {
        let Island { members, bodies, motions, statuses, separation } = &self.island;
        let island =
            bytes(members) + bytes(bodies) + bytes(motions) + bytes(statuses) + separation.memory();
        bytes(&self.dashers)
            + self.reaches.memory()
            + island
            + bytes(&self.motions)
            + bytes(&self.touching)
    }
}

impl Island {
    fn step(&mut self, step: Step<'_>, touching: &mut Vec<(usize, usize)>) {
        self.statuses.clear();
        self.statuses.resize(self.bodies.len(), Status::Clear);
        self.separation.clear();
        let step = Step { motions: &self.motions, ..step };
        self.separation.step(step, &mut self.bodies, &mut self.statuses, None);
        for (member, &status) in self.members.iter_mut().zip(&self.statuses) {
            if member.status == Status::Clear {
                member.status = status;
            }
        }
        for (a, b) in self.separation.touching() {
            (self.members[a].has_touched, self.members[b].has_touched) = (true, true);
            touching.push((self.members[a].index, self.members[b].index));
        }
    }
}
