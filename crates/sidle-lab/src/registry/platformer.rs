//! The entry of the controller for a side view.

use sidle::Platformer;

use super::builtin::tune;
use crate::{Colour, Entry, Setting, SideView};

/// The most that any of its lengths may be, in tiles.
const LONGEST: f64 = 16.0;

pub(super) fn entry() -> Entry {
    let summary = "For a side view: stands on slopes, follows the ground and takes steps";
    let slope =
        Setting::new("slope", "The steepest ground, in degrees; unset, --slope", 0.0..=89.0);
    let length = |name, summary| Setting::new(name, summary, 0.0..=LONGEST);
    let settings = [
        slope.with_default(SideView::SLOPE).following_slope(),
        length("step", "The highest step that it walks up").with_default(0.0),
        length("snap", "The deepest step that it walks down; unset, step plus the slope's fall"),
        length("corner", "How far it may ease a jump round a ceiling's edge").with_default(0.0),
    ];
    let mut entry = Entry::configurable("platformer", summary, settings, |choice| {
        let platformer = tune(Platformer::new(), choice, "slope", Platformer::with_slope)?;
        let platformer = tune(platformer, choice, "step", Platformer::with_step)?;
        let platformer = tune(platformer, choice, "snap", Platformer::with_snap)?;
        Ok(tune(platformer, choice, "corner", Platformer::with_corner)?)
    });
    (entry.needs_gravity, entry.gives_way) = (true, true);
    entry
        .with_advice("It is for games in Rust, in the crate sidle.")
        .with_colour(Colour::hex(0x9000f0))
}
