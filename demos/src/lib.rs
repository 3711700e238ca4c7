//! The window and the drawing that the demos share, so that each of them is about movement alone.

mod painter;
mod window;

pub use painter::{Painter, View, palette};
pub use window::{DT, Demo, Result, STAGE, pointer, run, steering};

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/crowds.md")]
struct Crowds;

#[cfg(doctest)]
#[doc = include_str!("../../docs/platformer.md")]
struct Platformers;
