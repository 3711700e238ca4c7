//! Reads the walls, one-way platforms and triggers of a level file into a [`sidle::World`].
//!
//! It reads Tiled maps (TMX and JSON), LDtk projects, Moving AI maps, and grids of characters or
//! numbers. The format is told from the content, and images are never needed.
//!
//! ```
//! use sidle_levels::{Level, LoadOptions};
//!
//! let text = "#####\n#.P.#\n#####";
//! let level = Level::from_bytes("room.txt", text.as_bytes(), &LoadOptions::default())?;
//! assert_eq!(level.spawn(), sidle::Vec2::new(2.5, 1.5));
//! let world = level.into_world();
//! # Ok::<(), sidle_levels::Error>(())
//! ```
//!
//! Editors have no single way to mark a wall, so the common ones are recognised and
//! [`Level::report`] says what was taken. A [`SolidRule`] replaces that guess.
//! [`Level::objects`] finds the doors, switches and lifts, and [`Level::tiles_at`] the ice.
//!
//! Items hidden from these pages serve Sidle's other crates, and are outside the compatibility
//! promise.

#[doc(hidden)]
pub mod art;
mod builtin;
mod choose;
mod draft;
mod error;
mod files;
mod json;
mod label;
mod ldtk;
mod level;
mod limits;
mod marks;
mod menu;
mod object;
mod options;
mod outline;
mod properties;
mod report;
mod rule;
mod sides;
mod signpost;
mod spawn;
mod text;
mod tiled;
mod tiles;

pub use builtin::Builtin;
pub use error::{Error, ErrorKind};
pub use level::{Format, Level};
pub use object::Object;
pub use options::{LoadOptions, Units};
pub use report::{Finding, Report, Role};
pub use rule::SolidRule;
pub use tiles::Tile;
#[doc(hidden)]
pub use {
    menu::Menu,
    sides::{blocking_sides, is_wall},
    text::{has_only_grid_slopes, text_grid, tile_rows},
};
