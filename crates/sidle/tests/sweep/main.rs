//! `Sweep`'s promises, and what a game uses round it.

mod drawn;
mod edits;
mod game;
mod queries;
mod scene;
mod seeded;
mod soak;
mod wild_input;
