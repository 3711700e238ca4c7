//! What release 0.1 promised: its API, its command line and the files that it read and saved.
//!
//! Never edit this folder. A change that breaks it breaks users. It checks meaning and not wording
//! or timing, and allows for fields, variants and resolvers that are added later.

mod commands;
mod game;
mod tools;

use std::path::{Path, PathBuf};

use sidle::{Vec2, World};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const IDS: &[&str] = &[
    "clamp-circle",
    "aabb-scan",
    "tile-point",
    "tile-edge",
    "extract-slide",
    "centroid-disk",
    "centroid-slice",
    "centroid-raster",
    "sweep",
    #[cfg(feature = "rapier")]
    "rapier",
    #[cfg(feature = "box2d")]
    "box2d",
];

const FAULTS: [&str; 8] =
    ["invalid", "penetration", "tunnel", "snag", "gap", "bump", "jitter", "drift"];

/// As in `saved/room.txt`. A body of radius 0.4 is flush with the right wall at x = 6.6.
const ROOM: [&str; 5] = ["########", "#......#", "#......#", "#...#..#", "########"];

fn room() -> World {
    World::from_rows(ROOM).unwrap()
}

fn saved(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_0_1/saved").join(name)
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2]) {
    assert!(found.distance(expected.into()) < 0.01, "{found} is not {expected:?}");
}
