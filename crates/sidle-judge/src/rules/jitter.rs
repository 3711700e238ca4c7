//! `jitter`: the body shakes under steady input.

use glam::DVec2;

use super::Step;

/// This many swings within the steps that [`Swings::recent`] holds are a shake.
const SWINGS: u32 = 3;

/// The cosine of the widest change of heading (2.5 degrees) that is still steady input.
/// The length may change freely, as it does with the frame time.
const STEADY: f64 = 0.999;

/// The times that a body has turned back since its input last changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swings {
    heading: DVec2,
    /// The last movement large enough to see, and the motion that was asked for it.
    last: Option<(DVec2, DVec2)>,
    /// One bit for each of the last 16 steps, set where the body turned back.
    recent: u16,
}

impl Swings {
    /// The size of this step's swing, if the body is shaking.
    pub fn judge(&mut self, step: &Step<'_>) -> Option<f64> {
        let heading = step.motion.normalize_or_zero();
        if heading != self.heading && heading.dot(self.heading) < STEADY {
            *self = Self { heading, ..Self::default() };
        }
        self.recent <<= 1;
        let moved = step.moved();
        if moved.length() <= 2.0 * step.grain {
            return None;
        }
        let (before, asked_before) = self.last.replace((moved, step.motion))?;
        let swing = reversal(step, before, asked_before).or_else(|| rebound(step, before))?;
        self.recent |= 1;
        (self.recent.count_ones() >= SWINGS).then_some(swing)
    }
}

/// A turn of more than 120 degrees that gains too little ground to be a zigzag along the walls.
fn reversal(step: &Step<'_>, before: DVec2, asked_before: DVec2) -> Option<f64> {
    let moved = step.moved();
    let turned = moved.dot(before) < -0.5 * moved.length() * before.length();
    // Any slide has `moved . motion >= moved . moved`.
    let gained = moved.dot(step.motion) + before.dot(asked_before);
    (turned && gained < 0.5 * (moved.length_squared() + before.length_squared()))
        .then(|| moved.length())
}

/// A hop away from a flat wall that the body is pressed against and has just moved towards.
fn rebound(step: &Step<'_>, before: DVec2) -> Option<f64> {
    let (moved, least) = (step.moved(), 2.0 * step.grain);
    // A slide ends within the circle that has the motion as its diameter.
    let half = step.motion / 2.0;
    if moved.distance(half) <= half.length() + step.grain {
        return None;
    }
    let within = moved.length() + step.slack;
    let normal_at = |at| Some(step.scene.nearest(step.shape, at, within)?.0.normal);
    let normal = normal_at(step.start)?;
    let hop = moved.dot(normal);
    let pressed = step.motion.dot(normal) < 0.0 && before.dot(normal) < -least;
    (pressed && hop > least && normal_at(step.end)?.abs_diff_eq(normal, 1e-6)).then_some(hop)
}
