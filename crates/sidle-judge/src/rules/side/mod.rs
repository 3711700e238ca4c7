//! The rules of a side view.
//!
//! Sound controllers differ here even more than sliders do. One keeps its speed along the ground,
//! one its horizontal speed, one only the part of the motion that runs along the slope. Any may
//! snap down, step up, and ease a jump round a ceiling's edge.

mod flight;
mod ground;
mod walk;

use glam::DVec2;

use super::{STOPPED, Step, tunnel::Leeway};
use crate::{FaultKind, Faults};
use ground::{Foothold, Ground, Support};

/// The highest stair that a sound mover climbs or snaps down, in tiles, unless half the body's
/// height is more.
const STAIR: f64 = 1.0;

/// One step in a side view, and what held the body up at each end.
pub(crate) struct Stance<'a> {
    step: &'a Step<'a>,
    ground: Ground<'a>,
    start: Support,
    end: Support,
}

/// Follows a body's dealings with the ground.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footing {
    /// Whether the ground has stopped the body, which has not left it since. Nearness cannot tell:
    /// a falling body may end a step just short of the ground.
    has_landed: bool,
    /// Where along x it has been standing.
    rest: Option<f64>,
    /// The height that it has gained on ground that is too steep.
    climbed: f64,
}

impl<'a> Stance<'a> {
    /// `None` in a view from above.
    pub fn of(step: &'a Step<'a>) -> Option<Self> {
        let ground = Ground::of(step)?;
        let [start, end] = [step.start, step.end].map(|centre| ground.support(centre));
        Some(Self { step, ground, start, end })
    }

    /// How much longer than the motion a sound path may be.
    pub fn leeway(&self) -> Leeway {
        let Step { scene, shape, motion, .. } = *self.step;
        let hill = self.ground.rise_over(motion.x);
        let stair = (STAIR * scene.unit()).max(shape.half_size().y);
        let height = self.step.moved().y.abs();
        if self.meets_a_ceiling() {
            Leeway { always: hill + 2.0 * shape.half_size().x, over_walls: 0.0 }
        } else if !self.is_rising() && self.end.is_any && height <= stair + hill + motion.y {
            let over_walls = if self.start.is_any { 2.0 * stair } else { 0.0 };
            Leeway { always: hill.max(height - motion.y), over_walls }
        } else {
            Leeway { always: hill, over_walls: 0.0 }
        }
    }

    /// Whether the body made its way over the ground, whose ups and downs are then no shaking.
    pub fn is_walking(&self) -> bool {
        let asked = self.step.motion.x;
        self.end.is_any && asked * self.step.moved().x > STOPPED * asked * asked
    }

    fn is_rising(&self) -> bool {
        self.step.motion.y < 0.0
    }

    fn meets_a_ceiling(&self) -> bool {
        let Step { scene, shape, start, motion, slack, .. } = *self.step;
        // A mover may rise before or after it moves along x.
        let ways = [(start, motion), (start, motion.with_x(0.0))].into_iter();
        let mut ways = ways.chain([(start + motion.with_y(0.0), motion.with_x(0.0))]);
        self.is_rising()
            && ways.any(|(from, way)| {
                scene.cast(shape.grown(slack), from, way).is_some_and(|hit| hit.normal.y > 0.0)
            })
    }

    /// How far the body went sideways, if that is more than any sound mover makes of the motion.
    fn jump(&self) -> Option<f64> {
        let Step { shape, motion, slack, .. } = *self.step;
        let (sideways, asked) = (self.step.moved().x.abs(), motion.abs().element_sum());
        let excess = sideways - asked - 4.0 * slack;
        let is_eased = || excess <= 2.0 * shape.half_size().x && self.meets_a_ceiling();
        (excess > 0.0 && !is_eased()).then_some(sideways)
    }
}

impl Footing {
    /// Adds the faults of a step in which the body was not pushed and kept out of the walls. Says
    /// whether it stood on the ground throughout, with no wish to walk.
    pub fn judge(&mut self, stance: &Stance<'_>, faults: &mut Faults) -> bool {
        let step = stance.step;
        let may_stand = stance.start.may_be_ground && !stance.is_rising();
        let foothold = (may_stand.then(|| stance.ground.foothold(step.start)).flatten())
            .filter(|it| self.has_landed || it.clearance.abs() <= step.noise / 8.0);
        let was_stopped = step.moved().y < step.motion.y - step.noise;
        self.has_landed = stance.end.is_any && (foothold.is_some() || was_stopped);

        let is_idle = foothold.is_some() && step.motion.x == 0.0;
        let found = [
            (FaultKind::Creep, self.creep(step, is_idle && !stance.start.touches_steep())),
            (FaultKind::Hop, foothold.and_then(|_| hop(stance))),
            (FaultKind::Climb, self.climb(stance)),
        ];
        for (kind, amount) in found {
            amount.into_iter().for_each(|amount| faults.add(kind, amount));
        }
        if let Some((kind, amount)) = progress(stance, foothold) {
            faults.add(kind, amount);
        }
        is_idle && stance.end.is_any
    }

    /// How far a body has slid while it stood. Small steps add up until they count.
    fn creep(&mut self, step: &Step<'_>, is_idle: bool) -> Option<f64> {
        let rest = self.rest.take().unwrap_or(step.start.x);
        let distance = (step.end.x - rest).abs();
        let has_crept = distance > step.slack + (-step.start_clearance).max(0.0);
        self.rest = (is_idle && !has_crept).then_some(rest);
        (is_idle && has_crept).then_some(distance)
    }

    /// The height gained on a face that is too steep, with no jump. It adds up as a creep does.
    fn climb(&mut self, stance: &Stance<'_>) -> Option<f64> {
        let (step, before) = (stance.step, std::mem::take(&mut self.climbed));
        stance.end.steep_face().filter(|_| !stance.is_rising())?;
        let is_from_steep = stance.start.steep_face().is_some();
        let walked = if is_from_steep { 0.0 } else { stance.ground.rise_over(step.moved().x) };
        let climbed = (before - step.moved().y - walked).max(0.0);
        if climbed <= step.slack + step.grain {
            self.climbed = climbed;
            return None;
        }
        Some(climbed)
    }
}

/// How far above the ground a walker ends, if that ground goes on beneath it.
fn hop(stance: &Stance<'_>) -> Option<f64> {
    let Step { shape, start, motion, end, slack, .. } = *stance.step;
    if stance.end.is_any || motion.x == 0.0 {
        return None;
    }
    let below = stance.ground.follow(start, end.x - start.x)?.end.centre;
    // A round body's way off a ledge begins as a slope, so look past that.
    stance.ground.follow(below, (shape.radius + slack).copysign(motion.x))?;
    Some(below.y - end.y).filter(|&height| height > slack)
}

/// `snag`, `gap`, `bump` and `drift` in a body that was asked to move.
fn progress(stance: &Stance<'_>, foothold: Option<Foothold>) -> Option<(FaultKind, f64)> {
    let step = stance.step;
    if step.motion == DVec2::ZERO || !step.is_worth_judging() {
        return None;
    }
    if foothold.is_some() && step.motion.x == 0.0 {
        // Sliding is a creep, which leaves only being thrown into the air.
        let height = -step.moved().y;
        return (!stance.end.is_any && height > step.slack).then_some((FaultKind::Drift, height));
    }
    if let Some(distance) = stance.jump() {
        return Some((FaultKind::Drift, distance));
    }
    foothold.map_or_else(|| flight::judge(stance), |foothold| walk::judge(stance, foothold))
}
