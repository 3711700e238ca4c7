//! Text on its way into and out of Sidle's other crates: [`decode`] for the files that they read,
//! and [`escape`] for the names that they print.
//!
//! It serves only those crates, and is outside the compatibility promise.

mod decode;
pub mod escape;

pub use decode::{DecodeError, decode};
