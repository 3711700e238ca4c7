//! Watch Sidle's resolvers move the same body through the same level, side by side.
//!
//! This is the window behind `sidle view`. Every resolver in the [`Registry`] that it is given can
//! be put in a pane, yours too:
//!
//! ```no_run
//! use sidle_lab::{Registry, Scenario};
//! use sidle_viewer::Viewer;
//!
//! Viewer::new(Registry::builtin()).with_scenario(Scenario::named("doorway")?).run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Registry`]: sidle_lab::Registry

mod camera;
mod draw;
mod error;
mod files;
mod session;
mod theme;
mod ui;
mod viewer;
mod window;

pub use error::Error;
pub use viewer::Viewer;
