//! Timing resolvers on fixed workloads.
//!
//! A [`Workload`] says what to run, and lays it out as a [`Course`]. A [`Trial`] is one resolver on
//! one course: it checks the answers, and times steps. A [`Bench`] interleaves many trials, so that
//! a busy moment on the machine slows them all alike.
//!
//! ```
//! use sidle_lab::Registry;
//! use sidle_lab::bench::{Bench, Workload};
//!
//! let walk = Workload::named("walk")?.with_bodies(100);
//! let resolvers = Registry::builtin().choose_list("clamp-circle,tile-edge")?;
//! for result in Bench::new(&[walk], &resolvers).run(|_, _| ())?.results {
//!     assert!(result.answers.penetration < 0.01);
//!     println!("{}: {:.1} ns", result.resolver, result.ns_per_body_step);
//! }
//! # Ok::<(), sidle_lab::Error>(())
//! ```

mod answers;
mod contrasts;
mod door;
mod faults;
mod maps;
mod mixed;
mod pace;
mod plain_loop;
mod report;
mod schedule;
mod storeys;
mod trial;
mod workload;

pub use answers::{Answers, Overlap};
pub use report::{Contrast, Measurement, Report, Unsupported};
pub use schedule::Bench;
pub use trial::Trial;
pub use workload::{Course, Workload};
