//! Move a 2D character through a level without sticking, shaking or passing through walls.
//!
//! ```
//! use sidle::{Body, Vec2, World};
//!
//! let world = World::from_rows([
//!     "#######",
//!     "#...#.#",
//!     "#.....#",
//!     "#######",
//! ])?;
//! let mut player = Body::circle([1.5, 1.5], 0.4)?;
//! let (velocity, dt) = (Vec2::new(5.0, 2.0), 1.0 / 60.0);
//!
//! for _frame in 0..120 {
//!     world.slide(&mut player, velocity * dt);
//! }
//! assert_eq!(player.position, Vec2::new(5.6, 2.6));
//! # Ok::<(), sidle::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Build a level | [`World`], with [`World::set_tile`] and [`World::add_shape`]; the `sidle-levels` crate reads Tiled and LDtk |
//! | Move a character | [`World::slide`], which is [`World::move_body`] with [`Sweep`] |
//! | Learn what it hit, or which trigger it entered | [`World::move_body_with_contacts`], [`Outcome`] |
//! | Stop or bounce instead of sliding | [`Sweep::stopping`], [`Sweep::bouncing`] |
//! | Run and jump in a side view | [`Platformer`] |
//! | Move lifts, doors and crushers | [`World::move_platform`], [`World::move_wall`] |
//! | Learn when a body enters and leaves triggers | [`Sensor`] |
//! | Have water, one-way platforms or triggers | [`Material`], [`Layers`] |
//! | Shoot or look | [`World::cast_ray`], [`World::cast_body_among`], [`World::overlapping`] |
//! | Move many bodies that ignore each other | [`World::move_positions`], [`World::move_bodies`] |
//! | Move many that push each other | [`Crowd`] |
//! | Find bodies in an area, near a point or on a bullet's path | [`BodyIndex`] |
//! | Test and bounce bodies yourself | [`pairs`] |
//! | Try the methods that tutorials teach, or your own | [`classic`], [`Resolver`] |
//!
//! # Conventions
//!
//! - x grows right and y down. Any unit works: tolerances scale with the world's tile size.
//! - A body's position is its centre, and bodies do not rotate.
//! - A motion is a displacement. Time, gravity and velocity belong to the game.
//! - Touching is not overlapping.
//! - The same calls give the same bits, on any number of threads.
//!
//! # Features
//!
//! None is on by default.
//!
//! - `rayon`: the `par_*` calls, which use all cores.
//! - `mint`: the calls for one body also take `mint::Vector2<f32>`. Arrays always work, so a vector
//!   from another version of glam can go in and come out by `to_array()`.

mod body;
mod cast;
pub mod classic;
mod crowd;
mod error;
mod geometry;
pub mod limits;
mod material;
mod neighbour;
mod obstacle;
pub mod pairs;
mod platformer;
mod resolve;
mod simd;
mod sweep;
mod world;

pub use glam::{self, IVec2, Vec2};

pub use body::Body;
pub use cast::Hit;
pub use crowd::{BodyIndex, Crowd};
pub use error::Error;
pub use geometry::{Convex, Rect, Shape};
pub use material::{Layers, Material};
pub use neighbour::Neighbour;
pub use obstacle::{Contact, Obstacle, ObstacleId, Overlap};
pub use platformer::{PlatformMove, Platformer, Sensor, SensorEvent, Surface, Walk};
pub use resolve::{Batch, Crowding, Mark, Move, Outcome, Probe, Resolver, Status};
#[doc(hidden)]
pub use sweep::Route;
pub use sweep::Sweep;
pub use world::{ShapeId, World};
