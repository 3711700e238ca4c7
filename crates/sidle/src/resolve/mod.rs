//! The [`Resolver`] trait, and what goes in and comes out of it.

mod batch;
mod moves;
mod outcome;
mod probe;
mod request;
mod touch;

pub use batch::Batch;
pub(crate) use batch::Members;
pub(crate) use outcome::Stops;
pub use outcome::{Outcome, Status};
pub use probe::{Mark, Probe};
pub use request::Move;

/// A method of moving a body through a world.
///
/// One written outside this crate can do all that the classic ones do. This one refuses any move
/// that would end in an overlap:
///
/// ```
/// use sidle::{Body, Move, Outcome, Probe, Resolver, World};
///
/// struct Timid;
///
/// impl Resolver for Timid {
///     fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
///         let (shape, target) = (request.shape(), request.target());
///         let mut near = request.obstacles_near(shape.bounds_at(target));
///         if near.any(|obstacle| obstacle.overlap(shape, target).is_some()) {
///             Outcome::cancelled(request.position())
///         } else {
///             Outcome::clear(target)
///         }
///     }
/// }
///
/// let world = World::from_rows(["..#"])?;
/// let body = Body::circle([1.0, 0.5], 0.4)?;
/// assert_eq!(world.move_body(&Timid, body, [0.5, 0.0]).position().x, 1.5);
/// assert_eq!(world.move_body(&Timid, body, [0.7, 0.0]).position().x, 1.0);
/// # Ok::<(), sidle::Error>(())
/// ```
pub trait Resolver {
    /// Decides where one move ends. The request's position and motion are finite.
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome;

    /// Moves many bodies that ignore each other. Override it only to be faster: the positions must
    /// be those that [`resolve`](Self::resolve) gives.
    fn resolve_batch(&self, batch: &mut Batch<'_>) {
        for index in 0..batch.len() {
            batch.resolve_one(self, index);
        }
    }

    /// How it wants to meet other bodies in a crowd.
    fn crowding(&self) -> Crowding {
        Crowding::Separated
    }

    /// How much further than a slide it may take the body on this move, as up a step. A crowd shows
    /// it the immovable bodies that much further off.
    fn detour(&self, _request: &Move<'_>) -> f32 {
        0.0
    }

    /// Whether all that it ever does is slide, as [`Sweep::new`](crate::Sweep::new) does: a clear
    /// move arrives, and a blocked one loses only the part that leads into the surface. A crowd then
    /// makes the short moves against plain tiles and immovable bodies itself, far more quickly.
    fn only_slides(&self) -> bool {
        false
    }
}

/// Who keeps the bodies of a crowd apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Crowding {
    /// The crowd does, and the resolver keeps them out of the walls. Its
    /// [neighbours](Move::neighbours) are the immovable bodies alone.
    #[default]
    Separated,
    /// The resolver does, in one call for each body. Its [neighbours](Move::neighbours) include
    /// every body whose bounding circle would touch its own if both grew by this factor.
    Neighbours(f32),
}

macro_rules! forward_resolver {
    ($($pointer:ty),*) => {$(
        impl<R: Resolver + ?Sized> Resolver for $pointer {
            #[inline]
            fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
                (**self).resolve(request, probe)
            }

            fn resolve_batch(&self, batch: &mut Batch<'_>) {
                (**self).resolve_batch(batch);
            }

            fn crowding(&self) -> Crowding {
                (**self).crowding()
            }

            fn detour(&self, request: &Move<'_>) -> f32 {
                (**self).detour(request)
            }

            fn only_slides(&self) -> bool {
                (**self).only_slides()
            }
        }
    )*};
}

forward_resolver!(&R, Box<R>, std::rc::Rc<R>, std::sync::Arc<R>);
