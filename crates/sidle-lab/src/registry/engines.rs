//! The entries of the physics engines, each behind its feature.

use sidle::{Body, Vec2};

use crate::{Entry, Error, Population};

/// An engine's entry: its character mover for one body, and its dynamic bodies for a crowd.
macro_rules! engine {
    ($id:literal, $summary:literal, $mover:ty, $crowd:ty) => {{
        impl Population for $crowd {
            fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error> {
                <$crowd>::step(self, bodies, motions).map_err(|error| named($id, error))
            }
        }
        Entry::mirrored($id, $summary, [], |_, world| {
            <$mover>::new(world).map_err(|error| named($id, error))
        })
        .with_population(|_, world, bodies| {
            <$crowd>::new(world, bodies).map_err(|error| named($id, error))
        })
    }};
}

#[cfg(feature = "rapier")]
pub(super) fn rapier() -> Entry {
    engine!(
        "rapier",
        "Rapier's character controller; its dynamic bodies in a crowd",
        sidle_engines::Rapier,
        sidle_engines::RapierCrowd
    )
}

#[cfg(feature = "box2d")]
pub(super) fn box2d() -> Entry {
    engine!(
        "box2d",
        "Box2D's mover, for circles and capsules; its dynamic bodies in a crowd",
        sidle_engines::Box2d,
        sidle_engines::Box2dCrowd
    )
}

fn named(id: &str, error: sidle_engines::Error) -> Error {
    match error {
        sidle_engines::Error::Body => Error::Unsupported(id.into()),
        sidle_engines::Error::World(what) => {
            Error::other(format!("{what} is not supported by {id}"))
        }
        other => Error::other(format!("{id}: {other}")),
    }
}
