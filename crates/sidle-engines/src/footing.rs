//! One-way obstacles under a crowd of dynamic bodies.
//!
//! Such bodies sink into what they are pressed against, so depth cannot tell one that is held from
//! one that is passing through. Each contact remembers how it began.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use sidle::{Body, Vec2};

use crate::{frame::Frame, one_way::OneWays};

/// A body placed at most this deep in a one-way obstacle, in metres, is in front of it.
const TOUCHING: f32 = 0.005;

/// Which bodies the one-way obstacles are holding back.
#[derive(Debug)]
pub struct Footing {
    one_ways: OneWays,
    tolerance: f32,
    /// The bodies at the start of the last step, and of this one. An engine may first report a
    /// contact a step after it began.
    before: Vec<Body>,
    now: Vec<Body>,
    /// The numbers of an obstacle and a body. The lock is for Rapier, whose hooks may be `Sync`.
    held: Mutex<HashSet<(usize, usize)>>,
}

impl Footing {
    /// `None` if there is no one-way obstacle, so that such a level pays nothing.
    pub fn new(one_ways: OneWays, frame: Frame, bodies: &[Body]) -> Option<Self> {
        (!one_ways.is_empty()).then(|| Self {
            one_ways,
            tolerance: frame.length_out(TOUCHING),
            before: bodies.to_vec(),
            now: bodies.to_vec(),
            held: Mutex::default(),
        })
    }

    pub fn begin_step(&mut self, bodies: &[Body]) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.copy_from_slice(bodies);
    }

    /// Whether a contact counts. Its normal points from the obstacle to the body.
    pub fn blocks(&self, one_way: usize, body: usize, normal: Vec2) -> bool {
        let (before, now) = (self.before[body], self.now[body]);
        let is_clear = |body| !self.one_ways.contains(one_way, body, self.tolerance);
        let has_landed = || is_clear(before) && (now.position - before.position).dot(normal) < 0.0;
        let mut held = self.held();
        let blocks = self.one_ways.faces(one_way, normal)
            && !self.one_ways.is_dropped_through(one_way, now)
            && (held.contains(&(one_way, body)) || is_clear(now) || has_landed());
        if blocks {
            held.insert((one_way, body));
        } else {
            held.remove(&(one_way, body));
        }
        blocks
    }

    /// Whether the body starts the step where the obstacle cannot stop it. It is then not held.
    #[cfg(feature = "rapier")]
    pub fn lets_pass(&self, one_way: usize, body: usize) -> bool {
        let is_behind = self.one_ways.is_behind(one_way, self.now[body].position);
        if is_behind {
            self.held().remove(&(one_way, body));
        }
        is_behind
    }

    fn held(&self) -> MutexGuard<'_, HashSet<(usize, usize)>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
