//! Run, judge, time and compare Sidle resolvers.
//!
//! A [`Registry`] names the resolvers. A [`Scenario`] or a workload supplies a level, bodies and
//! input, and a [`Runner`] steps them under one resolver. A resolver of your own joins with a line:
//!
//! ```
//! use sidle::{Move, Outcome, Probe, Resolver};
//! use sidle_lab::{Entry, Registry, Runner, Scenario};
//!
//! struct Ghost;
//!
//! impl Resolver for Ghost {
//!     fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
//!         Outcome::clear(request.target())
//!     }
//! }
//!
//! let registry = Registry::builtin().with(Entry::new("ghost", "Ignores every wall", Ghost))?;
//!
//! let stage = Scenario::named("thin-wall")?.stage(None, None)?;
//! let mut runner = Runner::new(&registry.choose("ghost")?, &stage.world, stage.bodies)?;
//! let mut motions = Vec::new();
//! for step in 0..stage.script.steps(60.0) {
//!     stage.script.motions(step, 60.0, runner.bodies(), &mut motions);
//!     runner.step(&stage.world, &motions)?;
//! }
//! assert!(runner.bodies()[0].position.x > 6.0);
//! # Ok::<(), sidle_lab::Error>(())
//! ```

pub mod bench;
pub mod bridge;
pub mod compare;
mod error;
mod mover;
mod registry;
mod runner;
mod scatter;
mod scenario;

pub use compare::assert_no_faults;
pub use error::Error;
pub use mover::Mover;
pub use registry::{Choice, Colour, Entry, Registry, Setting};
pub use runner::{Population, Runner};
pub use scatter::scatter;
pub use scenario::{Scenario, Script, Stage};
