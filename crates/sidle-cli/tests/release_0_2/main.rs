//! What release 0.2 added to the promise: its API, its command line and the files that it saved.
//!
//! Once it is released, never edit this folder. It checks meaning and not wording or timing, and
//! allows for fields and variants that are added later.

mod bench;
mod crowds;
mod levels;
mod platformer;
mod ports;
mod side_view;
#[cfg(feature = "viewer")]
mod viewer;

use std::path::{Path, PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn saved(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_0_2/saved").join(name)
}
