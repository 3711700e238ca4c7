//! Watch Sidle's resolvers move the same body through the same level, side by side.
//!
//! This is the window behind `sidle view`. Every resolver in the [`Registry`] that it is given can
//! be put in a pane, yours too:
//!
//! ```no_run
//! use sidle_lab::Registry;
//! use sidle_levels::{Level, LoadOptions};
//! use sidle_viewer::Viewer;
//!
//! let world = sidle::World::from_rows(["......", "..#...", "......"])?;
//! let level = Level::new("pillar", world);
//! Viewer::new(Registry::builtin()).with_level(level, LoadOptions::default()).run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Items hidden from these pages serve Sidle's other crates, and are outside the compatibility
//! promise.
//!
//! [`Registry`]: sidle_lab::Registry

// What only the desktop's window calls is unused in a browser.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

mod address;
mod camera;
mod draw;
mod error;
mod files;
mod fonts;
mod host;
mod open;
mod page;
mod session;
mod terrain;
mod theme;
mod ui;
mod viewer;
mod why;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use error::Error;
pub use viewer::Viewer;
#[doc(hidden)]
pub use {page::Page, session::Leg, ui::Request};
