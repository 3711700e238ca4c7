//! Checks the promises of `Sweep`, or of `Platformer`, on random moves through random levels.
//!
//! `cargo run --release -p sidle --example soak -- [platformer] [MOVES [FIRST_SEED]]`

// Each of the two soaks has the same generator and oracle as modules of its own.
#![allow(clippy::duplicate_mod)]

#[path = "../tests/platformer/soak.rs"]
mod side_view;
#[path = "../tests/sweep/soak/mod.rs"]
mod soak;

use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use soak::Kind;

/// After this many broken promises there is enough to look at.
const MAX_BROKEN: u64 = 20;

/// The levels take turns.
const KINDS: [Kind; 5] = [Kind::Walls, Kind::Mixed, Kind::Walls, Kind::Mixed, Kind::Fine];

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1).peekable();
    let is_platformer = words.next_if_eq("platformer").is_some();
    let numbers: Result<Vec<u64>, _> = words.map(|word| word.parse()).collect();
    let (wanted, first_seed) = match numbers.as_deref() {
        Ok([]) => (100_000_000, 0),
        Ok(&[moves]) => (moves, 0),
        Ok(&[moves, first_seed]) => (moves, first_seed),
        _ => {
            eprintln!("usage: soak [platformer] [MOVES [FIRST_SEED]]");
            return ExitCode::from(2);
        }
    };
    let [levels, moves, broken] = [0; 3].map(AtomicU64::new);
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while moves.load(Relaxed) < wanted && broken.load(Relaxed) < MAX_BROKEN {
                    let level = levels.fetch_add(1, Relaxed);
                    let (kind, seed) =
                        (KINDS[level as usize % KINDS.len()], first_seed.wrapping_add(level));
                    match if is_platformer { side_view::run(seed) } else { soak::run(kind, seed) } {
                        Ok(count) => moves.fetch_add(count, Relaxed),
                        Err(promise) => {
                            eprintln!("{promise}");
                            broken.fetch_add(1, Relaxed)
                        }
                    };
                }
            });
        }
    });
    let [levels, moves, broken] = [levels, moves, broken].map(AtomicU64::into_inner);
    println!("{moves} moves through {levels} levels: {broken} broken promises");
    ExitCode::from(u8::from(broken > 0))
}
