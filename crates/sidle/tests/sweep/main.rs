//! `Sweep`'s promises, and what a game uses round it.

mod drawn;
mod edits;
mod filters;
mod fixed_hash;
mod game;
#[path = "../common/heap.rs"]
mod heap;
mod one_way;
mod queries;
mod routes;
mod scene;
mod seeded;

mod soak;
mod wild_input;
