//! The bodies and paces that can be compared and timed.

use std::ops::RangeInclusive;

use sidle::Shape;

use crate::Error;

const FRAME_RATES: RangeInclusive<f64> = 1.0..=1000.0;
/// In tiles. A shorter step is below what the judge calls movement.
const STEPS: RangeInclusive<f64> = 0.001..=256.0;
/// In tiles.
const BODY_SIDES: RangeInclusive<f64> = 0.01..=256.0;

/// The length of a step at this many tiles and steps a second.
pub(crate) fn require_pace(speed: f64, fps: f64) -> Result<f32, Error> {
    require_within("the number of steps a second", fps, FRAME_RATES)?;
    let what = "a step's length in tiles (the speed over the steps a second)";
    require_within(what, speed / fps, STEPS)?;
    Ok((speed / fps) as f32)
}

pub(crate) fn require_shape(shape: Shape) -> Result<Shape, Error> {
    require_within("the body's width", shape.size().x.into(), BODY_SIDES)?;
    require_within("the body's height", shape.size().y.into(), BODY_SIDES)?;
    Ok(shape)
}

pub(crate) fn require_within(
    what: &str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<(), Error> {
    let [value, least, most] = [value, *range.start(), *range.end()].map(|one| one as f32);
    if !(least..=most).contains(&value) {
        return Err(Error::other(format!("{what} must be from {least} to {most}, but is {value}")));
    }
    Ok(())
}
