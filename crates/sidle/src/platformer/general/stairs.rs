//! Steps up and down.
//!
//! A step is a steep part of the outline, its riser, with ground at its foot and at its crest. Its
//! height is measured between the obstacles' own points, so it is the same for every body shape.

use glam::DVec2;

use super::Walker;
use super::ground::{Footing, Stride};
use crate::cast::{Candidate, Collider};
use crate::platformer::slope::Kind;

/// A riser of more pieces than this is taken for a wall.
const MOST_PIECES: u32 = 64;

impl<'a> Walker<'_, 'a, '_, '_> {
    /// The height of the point that a body at `position` touches with this normal, but for a
    /// constant.
    pub fn level(&self, position: DVec2, normal: DVec2) -> f64 {
        (position - normal * self.mover.caster.extent.radius).dot(self.up)
    }

    /// The sign of a run into a steep surface.
    fn way_into(&self, steep: &Candidate<'_>) -> f64 {
        -steep.line.normal.dot(self.side).signum()
    }

    /// Where a run this way finds the ground on top of a collider begin, and the level there.
    fn edge_of(&self, collider: &Collider<'_>, way: f64) -> (DVec2, f64) {
        let steepest = self.up * self.slope.cosine - self.side * (self.slope.sine * way);
        let edge = collider.support(&self.mover.caster.extent, steepest);
        (edge, self.level(edge, steepest))
    }

    /// What holds a body that touches a steep surface at `touch`. Moves it to where that is.
    pub fn footing_on_steep(&mut self, steep: Candidate<'a>, touch: DVec2) -> Option<Footing<'a>> {
        let (into, near) = (self.way_into(&steep), 2.0 * self.near());
        let is_leaving = self.way == -into;
        let highest = if is_leaving { self.snap } else { self.step };
        let lowest_foot = self.edge_of(&steep.collider, into).1 - highest;
        let depth = (self.level(touch, steep.line.normal) - lowest_foot).max(0.0);

        self.mover.position = touch;
        // A stride ends a little to the side of the end of its ground, which may be steep.
        let overshoot = near + self.near() * self.slope.rise();
        let foot = self.descend(steep, depth + overshoot)?;
        let place = self.mover.position;
        let (aside, above) = ((touch - place).dot(self.side).abs(), (touch - place).dot(self.up));
        if above <= near && aside <= self.mover.caster.tolerance.touching() {
            return Some(foot);
        }
        self.mover.position = touch;
        let base = self.level(place, self.normal_of(&foot));
        if above <= overshoot {
            // Rounding decides which of the two it is on, and slipping back would undo its walk.
            return Some(Footing::Foot(steep, base));
        }
        let crest = self.crest(steep, base + highest)?;
        Some(Footing::Riser(steep, if is_leaving { place } else { crest }))
    }

    /// Slides down from a steep surface, by `depth` at most, to what holds the body.
    fn descend(&mut self, mut steep: Candidate<'a>, depth: f64) -> Option<Footing<'a>> {
        let lowest = self.mover.position.dot(self.up) - depth;
        for _ in 0..MOST_PIECES {
            let into = self.way_into(&steep);
            let direction = steep.line.normal.perp() * -into;
            let wanted = (lowest - self.mover.position.dot(self.up)) / direction.dot(self.up);
            if wanted <= 0.0 {
                break;
            }
            let length = wanted.min(self.room(&steep, direction, wanted) + self.near());
            let next = match self.leg(&steep, direction, length).1 {
                Some(next) if self.kind(&next) != Kind::Ground && self.way_into(&next) != into => {
                    return self.wedge(steep, next);
                }
                Some(next) => next,
                None if length == wanted => break,
                None => {
                    let left = (self.mover.position.dot(self.up) - lowest).max(0.0);
                    let (distance, below) = self.cast(self.mover.position, -self.up, left);
                    self.mover.position -= self.up * distance;
                    below?
                }
            };
            if self.kind(&next) == Kind::Ground {
                return Some(Footing::Ground(next));
            }
            steep = next;
        }
        None
    }

    /// A place just over the ground at the top of a riser, if that is no higher than the level
    /// `highest` and the body has room to go up and then across to it.
    pub fn crest(&mut self, mut riser: Candidate<'a>, highest: f64) -> Option<DVec2> {
        let (start, into, near) = (self.mover.position, self.way_into(&riser), self.near());
        let (forward, radius) = (self.side * into, self.mover.caster.extent.radius);
        for _ in 0..MOST_PIECES {
            let (edge, level) = self.edge_of(&riser.collider, into);
            let lift = (level + radius - start.dot(self.up)).max(0.0);
            if level > highest + 0.5 * near || !self.is_clear(start, self.up, lift) {
                break;
            }
            let raised = start + self.up * lift;
            let across = (edge - start).dot(forward).max(0.0) + near;
            let (distance, met) = self.cast(raised, forward, across);
            let goal = raised + forward * distance;
            // What is further down than this is not the top of the riser.
            let depth = radius + near * (2.0 + self.slope.rise());
            let next = met.or_else(|| self.cast(goal, -self.up, depth).1)?;
            if self.kind(&next) == Kind::Ground {
                return Some(goal);
            }
            if next.collider.is(&riser.collider) || self.way_into(&next) != into {
                break;
            }
            riser = next;
        }
        None
    }

    /// [`cross`](Self::cross), unless that would lift the body and then leave it in the air.
    pub fn take_step(&mut self, goal: DVec2) -> Option<Stride<'a>> {
        if (goal - self.mover.position).dot(self.up) > 0.0 {
            let before = (self.run, self.rise, self.ending);
            let (_, is_borne) = self.on_trial(|walker| {
                let stride = walker.cross(goal);
                // A ledge may be narrower than the rounding of the move's end.
                walker.mover.position = walker.mover.position.as_vec2().as_dvec2();
                !matches!(stride, Stride::InAir) && walker.footing(walker.near()).is_some()
            });
            (self.run, self.rise, self.ending) = before;
            if !is_borne {
                return None;
            }
        }
        Some(self.cross(goal))
    }

    /// Goes up, across and down again, as far towards a step's crest or foot as the run reaches.
    fn cross(&mut self, goal: DVec2) -> Stride<'a> {
        let (start, near, forward) = (self.mover.position, self.near(), self.side * self.way);
        let (climb, across) = ((goal - start).dot(self.up), (goal - start).dot(forward).max(near));
        let length = if across <= self.run.abs() + near { across } else { self.run.abs() };
        self.go_to(start + self.up * climb.max(0.0));
        let (distance, met) = self.cast(self.mover.position, forward, length);
        self.go_to(self.mover.position + forward * distance);
        self.spend(distance / self.run.abs());
        let is_blocked = match met {
            Some(next) if self.kind(&next) == Kind::Ground => {
                return Stride::On(Footing::Ground(next));
            }
            Some(next) => self.block(&next),
            None => false,
        };
        let (depth, below) = self.cast(self.mover.position, -self.up, climb.abs() + 2.0 * near);
        if below.is_some() || climb > 0.0 {
            self.go_to(self.mover.position - self.up * depth);
        }
        match self.footing(near) {
            Some(footing) if is_blocked => Stride::Blocked(footing),
            Some(footing) => Stride::On(footing),
            None => Stride::InAir,
        }
    }
}
