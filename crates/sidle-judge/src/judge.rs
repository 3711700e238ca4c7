//! Judging one body, a step at a time.

use glam::DVec2;

use crate::{
    FaultKind, Faults, Scene, Shape,
    rules::{
        Step, escape,
        jitter::Swings,
        progress::Progress,
        side::{Footing, Stance},
        tunnel::Passage,
    },
};

/// A body that is leaving an overlap keeps at most this share of its depth after each step.
const RECOVERY: f64 = 0.9;

/// Follows one body and judges each of its steps. See the [crate's example](crate).
///
/// It remembers a few words about the last steps, borrows nothing, and is cheap to clone. The
/// scene may change between steps: a door that closes on the body is not held against the mover.
#[derive(Clone, Debug)]
pub struct Judge {
    shape: Shape,
    steps: u64,
    /// The last finite position.
    position: DVec2,
    /// Whether the body has had no finite position since then.
    lost: bool,
    is_dropping: bool,
    memory: Memory,
}

#[derive(Clone, Copy, Debug, Default)]
struct Memory {
    /// How deep the mover itself has put the body.
    depth: f64,
    /// Whether this step begins in an overlap that the mover did not cause.
    placed_inside: bool,
    /// Where the body has been resting without input, and how deep it lay there.
    rest: Option<(DVec2, f64)>,
    passage: Passage,
    progress: Progress,
    swings: Swings,
    footing: Footing,
}

impl Judge {
    /// A judge for a body that starts with its centre at `start`.
    pub fn new(shape: Shape, start: [f64; 2]) -> Self {
        let memory = Memory::default();
        let mut judge =
            Self { shape, steps: 0, position: DVec2::ZERO, lost: true, is_dropping: false, memory };
        judge.place(start);
        judge
    }

    /// Puts the body somewhere without judging how it got there, as after a respawn or a drag.
    /// The count of steps goes on.
    pub fn place(&mut self, position: [f64; 2]) {
        let position = DVec2::from(position);
        self.lost = !position.is_finite();
        if !self.lost {
            self.position = position;
        }
        self.memory = Memory::default();
    }

    /// Says whether the steps from now on are drops, which pass down through one-way edges.
    pub fn set_dropping(&mut self, is_dropping: bool) {
        self.is_dropping = is_dropping;
    }

    /// Judges the next step, in which the body was asked to move by `motion` and ended at `end`.
    /// A motion that is not finite counts as none.
    pub fn step(&mut self, scene: &Scene, motion: [f64; 2], end: [f64; 2]) -> Faults {
        self.step_among_others(scene, motion, end, false)
    }

    /// A body that may have been `pushed` answers only for where it ends and what it crosses.
    pub(crate) fn step_among_others(
        &mut self,
        scene: &Scene,
        motion: [f64; 2],
        end: [f64; 2],
        pushed: bool,
    ) -> Faults {
        self.steps += 1;
        let start = self.position();
        let (motion, end) = (usable(motion), DVec2::from(end));
        if !end.is_finite() {
            self.place(end.into());
            let mut faults = Faults::none(self.steps, self.position.into());
            faults.add(FaultKind::Invalid, 0.0);
            return faults;
        }
        (self.position, self.lost) = (end, false);

        let mut faults = Faults::none(self.steps, end.into());
        let step = start
            .and_then(|start| Step::new(scene, self.shape, start, motion, end, self.is_dropping));
        let outside = scene.tiles().distance_outside(end);
        match step {
            _ if outside > step.map_or(0.0, |step| step.noise) => {
                self.memory = Memory::default();
                faults.add(FaultKind::Invalid, outside);
            }
            Some(step) => self.memory.judge(&step, pushed, &mut faults),
            None => self.memory = Memory::default(),
        }
        faults
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn position(&self) -> Option<DVec2> {
        (!self.lost).then_some(self.position)
    }
}

/// The motion, or none if it is too large even to measure.
pub(crate) fn usable(motion: [f64; 2]) -> DVec2 {
    let motion = DVec2::from(motion);
    if motion.length_squared().is_finite() { motion } else { DVec2::ZERO }
}

impl Memory {
    fn judge(&mut self, step: &Step<'_>, pushed: bool, faults: &mut Faults) {
        self.placed_inside = escape::is_needed(step, self.depth);
        let is_still_there = self.placed_inside && (step.ends_inside() || step.end == step.start);
        self.depth = if is_still_there { 0.0 } else { (-step.end_clearance).max(0.0) };

        if step.ends_inside() {
            let depth = step.scene.penetration(step.shape, step.end.into());
            if !(self.placed_inside && does_its_best(step, depth)) {
                faults.add(FaultKind::Penetration, depth);
            }
        }
        let stance = Stance::of(step);
        let leeway = stance.as_ref().map(Stance::leeway).unwrap_or_default();
        let jump = self.passage.judge(step, self.placed_inside, pushed, leeway);
        if let Some(distance) = jump {
            faults.add(FaultKind::Tunnel, distance);
        }
        if pushed || jump.is_some() {
            (self.rest, self.progress, self.swings, self.footing) = Default::default();
            return;
        }

        if stance.as_ref().is_some_and(Stance::is_walking) {
            self.swings = Swings::default();
        } else if let Some(swing) = self.swings.judge(step) {
            faults.add(FaultKind::Jitter, swing);
        }
        let is_outside = !(self.placed_inside || step.starts_inside() || step.ends_inside());
        let mut is_standing = false;
        match &stance {
            Some(stance) if is_outside => is_standing = self.footing.judge(stance, faults),
            _ => self.footing = Footing::default(),
        }
        if step.motion == DVec2::ZERO && !is_standing {
            if let Some(distance) = self.drift(step) {
                faults.add(FaultKind::Drift, distance);
            }
            return;
        }
        self.rest = None;
        if is_outside
            && stance.is_none()
            && let Some((kind, amount)) = self.progress.judge(step)
        {
            faults.add(kind, amount);
        }
    }

    /// How far a body without input has crept. Small steps add up until they count.
    fn drift(&mut self, step: &Step<'_>) -> Option<f64> {
        let shallow_depth =
            if step.starts_inside() { 0.0 } else { (-step.start_clearance).max(0.0) };
        let (rest, depth) = *self.rest.get_or_insert((step.start, shallow_depth));
        let distance = rest.distance(step.end);
        if distance <= step.slack + depth {
            return None;
        }
        self.rest = None;
        // Easing out of an overlap of its own making, step after step, is what a soft wall does.
        let may_leave = self.placed_inside || (step.starts_inside() && !step.ends_inside());
        (!may_leave || step.moved().length() > escape::allowance(step)).then_some(distance)
    }
}

/// Whether a body that was put inside something is on its way out, or has no way out.
fn does_its_best(step: &Step<'_>, depth: f64) -> bool {
    let depth_before = step.scene.penetration(step.shape, step.start.into());
    depth <= RECOVERY * depth_before
        || (step.moved().length() <= step.slack && escape::way_out(step).is_none())
}
