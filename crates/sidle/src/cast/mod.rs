//! One routine, a rounded box cast along a ray against the world, and the queries built on it.
//!
//! [`Caster`] gathers the colliders near the path (the broad phase) and finds the first time of
//! impact with their Minkowski sums (the narrow phase). Moves, rays, shape casts and triggers all
//! go through it.

mod all;
mod arc;
mod box_corner;
pub(crate) mod broad_phase;
mod caster;
mod collider;
mod direct;
mod filter;
mod flush;
pub(crate) mod one_way;
mod queries;
mod triggers;
mod window;

pub(crate) use box_corner::LOOK_AHEAD;
pub(crate) use caster::{Candidate, Caster, Impact};
pub(crate) use collider::Collider;
pub(crate) use filter::{Filter, UP};
pub use queries::Hit;
pub(crate) use triggers::report_triggers;
use window::Sought;
