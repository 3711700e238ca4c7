//! The continuous mover.

mod tolerance;

pub(crate) use tolerance::Tolerance;

use crate::{Move, Outcome, Probe, Resolver};

/// A one-way obstacle blocks where its normal is within 60 degrees of the way it faces.
pub(crate) const ONE_WAY_COSINE: f64 = 0.5;

/// A continuous move-and-slide.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweep {}

impl Sweep {
    /// The mover as most games want it.
    pub const fn new() -> Self {
        Self {}
    }
}

impl Resolver for Sweep {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        Outcome::new(request.position(), crate::Status::Unsupported)
    }
}
