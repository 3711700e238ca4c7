//! `Sweep`'s promises, and what a game uses round it.

mod drawn;
mod edits;
mod game;
#[path = "../common/heap.rs"]
mod heap;
mod queries;
mod scene;
mod seeded;
mod shortcuts;
mod soak;
mod wild_input;
