//! Bodies against bodies: the pair tests, the pair finders and the crowd step.

mod allocation;
mod bad_input;
mod contacts;
mod determinism;
mod finders;
#[path = "../common/heap.rs"]
mod heap;
mod hits;
mod immovable;
mod platformers;
mod pushing;
mod queries;
mod resolvers;
mod right_of_way;
mod scene;
mod traffic;
mod walls;
mod weights;
