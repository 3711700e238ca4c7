//! Finds faults in 2D movement: bodies that sink into walls, pass through them, catch, shake or
//! creep.
//!
//! The judge sees only the level, the body's true shape, what was asked and where the body ended.
//! It works in `f64` and shares no code with any resolver, so it can judge movement code written
//! in any language. [`FaultKind`] defines the faults.
//!
//! ```
//! use sidle_judge::{FaultKind, Judge, Scene, Shape, Tiles};
//!
//! let scene = Scene::from(Tiles::from_rows(&["..#.."])?);
//! let mut judge = Judge::new(Shape::circle(0.4)?, [0.5, 0.5]);
//!
//! // Stopping flush against the wall is sound. Coming out behind it is not.
//! assert!(judge.step(&scene, [2.0, 0.0], [1.6, 0.5]).is_empty());
//! assert!(judge.step(&scene, [2.0, 0.0], [3.6, 0.5]).contains(FaultKind::Tunnel));
//! # Ok::<(), sidle_judge::GeometryError>(())
//! ```
//!
//! [`Judge`] follows one body a step at a time, [`CrowdJudge`] follows bodies that push each
//! other, and [`Trace`] holds a whole run and reads and writes it as CSV.
//!
//! Items hidden from these pages serve Sidle's other crates, and are outside the compatibility
//! promise.

mod crowd;
mod fault;
mod geometry;
mod judge;
mod rules;
mod trace;

pub use crowd::CrowdJudge;
pub use fault::{Fault, FaultKind, Faults};
pub use geometry::{GeometryError, Scene, Shape, Tiles};
pub use judge::Judge;
#[doc(hidden)]
pub use trace::Moves;
pub use trace::{Row, Trace, TraceError, TraceWriter};
