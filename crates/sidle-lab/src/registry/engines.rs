//! The entries of the physics engines, each behind its feature.

use sidle::{Body, Vec2};

use crate::{Entry, Error, OwnCrowd};

/// Defines an engine's entry: its character mover for one body, and its dynamic bodies for a crowd.
macro_rules! engine {
    ($id:ident, $mover:ident, $crowd:ident, $summary:literal) => {
        impl OwnCrowd for sidle_engines::$crowd {
            fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error> {
                Self::step(self, bodies, motions).map_err(|error| named(stringify!($id), error))
            }

            fn place(&mut self, index: usize, body: &Body) -> bool {
                Self::place(self, index, body)
            }
        }

        pub(super) fn $id() -> Entry {
            const ID: &str = stringify!($id);
            Entry::engine(ID, $summary, [], |_, world| {
                sidle_engines::$mover::new(world).map_err(|error| named(ID, error))
            })
            .with_own_crowd(|_, world, bodies| {
                sidle_engines::$crowd::new(world, bodies).map_err(|error| named(ID, error))
            })
        }
    };
}

#[cfg(feature = "rapier")]
engine!(rapier, Rapier, RapierCrowd, "Rapier's character controller; dynamic bodies in a crowd");

#[cfg(feature = "box2d")]
engine!(
    box2d,
    Box2d,
    Box2dCrowd,
    "Box2D's mover, for circles and capsules; dynamic bodies in a crowd"
);

fn named(id: &str, error: sidle_engines::Error) -> Error {
    use sidle_engines::Error::{Body, World};
    match error {
        Body => Error::Unsupported(id.into()),
        World(what) => Error::other(format!("{what} is not supported by {id}")),
        other => Error::other(format!("{id}: {other}")),
    }
}
