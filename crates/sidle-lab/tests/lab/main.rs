//! The lab, through its public API.

mod bench;
mod compare;
mod registry;
mod runner;
mod scenarios;
mod side_view;

use sidle::{Move, Outcome, Probe, Resolver};

/// A resolver from outside, which ignores every wall.
struct Ghost;

impl Resolver for Ghost {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        Outcome::clear(request.target())
    }
}
