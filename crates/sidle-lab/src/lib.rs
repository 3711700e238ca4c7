//! Run, judge, time and compare Sidle resolvers.
//!
//! A resolver of your own becomes an [`Entry`] in a [`Registry`]. Give that to `sidle_cli::run`,
//! and the resolver is in the viewer, the reports and the benchmarks:
//!
//! ```
//! use sidle::{Move, Outcome, Probe, Resolver};
//! use sidle_lab::{Entry, Registry};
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
//! assert_eq!(registry.choose("ghost")?.entry().summary(), "Ignores every wall");
//! # Ok::<(), sidle_lab::Error>(())
//! ```
//!
//! [`assert_no_faults`] and [`Comparison`] put the hunt for faults into your own tests.
//!
//! Items hidden from these pages serve Sidle's other crates, and are outside the compatibility
//! promise. For a report or a timing, read the JSON of `sidle compare` or `sidle bench`.

#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod bridge;
#[doc(hidden)]
pub mod compare;
mod error;
mod external;
mod lifts;
mod limits;
mod mover;
mod registry;
mod runner;
mod scatter;
mod scenario;
mod side_view;

#[doc(inline)]
pub use compare::{Comparison, assert_no_faults};
pub use error::Error;
pub use registry::{Choice, Colour, Entry, Registry, Setting};
pub use runner::OwnCrowd;
#[doc(hidden)]
pub use {
    external::External,
    lifts::{Lifts, Ride},
    mover::Mover,
    registry::Listing,
    runner::Runner,
    scatter::scatter,
    scenario::{Scenario, Script, Stage},
    side_view::{Gait, Keys, SideView},
};
