//! The built-in resolvers. To add one, add its entry here.

use sidle::Sweep;

use crate::{Colour, Entry};

pub(super) fn entries() -> Vec<Entry> {
    vec![
        Entry::new(
            "sweep",
            "Sweeps the body along its path and slides; the one to ship",
            Sweep::new(),
        )
        .with_colour(Colour::hex(0x30ccfc)),
    ]
}
