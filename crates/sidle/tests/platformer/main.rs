//! `Platformer`, moving platforms and sensors.

mod air;
mod ground;
#[path = "../common/heap.rs"]
mod heap;
mod platforms;
mod queries;
mod scene;
mod seeded;
mod sensor;
mod soak;
mod stairs;
