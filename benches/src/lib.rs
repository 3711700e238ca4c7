//! What the criterion benchmarks and the programs that write the manual's figures share.
//!
//! `cargo bench` runs the first, and the second are this package's examples.

pub mod bullets;
pub mod crowds;
pub mod edits;
mod levels;
mod machine;
mod markdown;
mod sections;

use sidle_lab::Error;
use sidle_lab::bench::Workload;

pub use levels::{LEVELS, Level};
pub use machine::{describe_build, describe_machine};
pub use markdown::{rounded, table};
pub use sections::rewrite_sections;

/// The sides of the maps on which cost is set against size.
pub const MAP_SIDES: [u32; 6] = [32, 64, 128, 256, 512, 1024];

/// The walk on each of [`MAP_SIDES`].
pub fn walks_by_map_size() -> Result<[Workload; 6], Error> {
    let walk = Workload::named("walk")?;
    Ok(MAP_SIDES.map(|side| walk.clone().with_side(side)))
}
