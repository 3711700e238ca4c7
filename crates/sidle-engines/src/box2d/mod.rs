//! Box2D 3.

mod crowd;
mod ground;
mod mover;
#[allow(unsafe_code)]
mod native;
mod planes;

pub use crowd::Box2dCrowd;
pub use mover::Box2d;
