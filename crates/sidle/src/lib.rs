//! Move a 2D character through a level without sticking, shaking or passing through walls.

mod body;
pub mod classic;
mod crowd;
mod error;
mod geometry;
pub mod limits;
mod material;
mod obstacle;
pub mod pairs;
mod resolve;
mod sweep;
mod world;

pub use glam::{self, IVec2, Vec2};

pub use body::Body;
pub use crowd::Crowd;
pub use error::Error;
pub use geometry::{Convex, Rect, Shape};
pub use material::{Layers, Material};
pub use obstacle::{Obstacle, ObstacleId, Overlap};
pub use resolve::{
    Batch, Contact, Crowding, Mark, Move, Neighbour, Outcome, Probe, Resolver, Status,
};
pub use sweep::Sweep;
pub use world::{Hit, ShapeId, World};
