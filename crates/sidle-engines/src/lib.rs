//! Rapier and Box2D behind Sidle's [`Resolver`](sidle::Resolver) trait, so that they can be
//! viewed, judged and timed like any other method.
//!
//! | Feature | One body | A crowd |
//! |---|---|---|
//! | `rapier` | `Rapier`, its character controller, and `RapierWalker` in a side view | `RapierCrowd`, its dynamic bodies |
//! | `box2d` | `Box2d`, its mover | `Box2dCrowd`, its dynamic bodies |
//!
//! Each copies the [`World`](sidle::World) when it is built, so build it again after an edit.
//! The first use of Box2D silences its log and its assertions for the whole process.
//! `docs/fairness.md` in the repository gives every setting and the reason for it.
//!
//! This crate serves `sidle-lab`, and all its items are outside the compatibility promise. The
//! resolver ids `rapier` and `box2d` are inside it.
#![cfg(any(feature = "rapier", feature = "box2d"))]

#[cfg(feature = "box2d")]
mod box2d;
mod footing;
mod frame;
mod one_way;
#[cfg(feature = "rapier")]
mod rapier;
mod report;
mod slope;
mod walls;

#[cfg(feature = "box2d")]
#[doc(hidden)]
pub use box2d::{Box2d, Box2dCrowd};
#[cfg(feature = "rapier")]
#[doc(hidden)]
pub use rapier::{Rapier, RapierCrowd, RapierWalker};

/// Why an engine could not take a world or a crowd.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[doc(hidden)]
#[non_exhaustive]
pub enum Error {
    /// The world has something that the engine cannot hold.
    #[error("{0} is not supported by the engine")]
    World(&'static str),
    /// A body of a crowd is too small or too large for the engine, or is on no layer.
    #[error("a body of this size, or on no layer, is not supported by the engine")]
    Body,
    /// A crowd's step was given another number of bodies or motions than it was built with.
    #[error("the crowd has {0} bodies, and needs that many bodies and motions")]
    Count(usize),
}
