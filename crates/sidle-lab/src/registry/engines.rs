//! The entries of the physics engines, each behind its feature.

use sidle::{Body, Vec2};

use crate::{Choice, Entry, Error, OwnCrowd};

/// Lets an engine's dynamic bodies step a crowd.
macro_rules! own_crowd {
    ($id:literal, $crowd:ident) => {
        impl OwnCrowd for sidle_engines::$crowd {
            fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error> {
                Self::step(self, bodies, motions).map_err(|error| named($id, error))
            }

            fn place(&mut self, index: usize, body: &Body) -> bool {
                Self::place(self, index, body)
            }
        }
    };
}

#[cfg(feature = "rapier")]
own_crowd!("rapier", RapierCrowd);
#[cfg(feature = "box2d")]
own_crowd!("box2d", Box2dCrowd);

#[cfg(feature = "rapier")]
pub(super) fn rapier() -> Entry {
    use sidle_engines::{Rapier, RapierCrowd, RapierWalker};

    let named = |error| named("rapier", error);
    let summary = "Rapier's character controller; dynamic bodies in a crowd";
    Entry::engine("rapier", summary, [], move |choice, world| {
        let mover: Box<dyn sidle::Resolver> = match slope(choice) {
            Some(slope) => Box::new(RapierWalker::new(world, slope).map_err(named)?),
            None => Box::new(Rapier::new(world).map_err(named)?),
        };
        Ok(mover)
    })
    .with_own_crowd(move |_, world, bodies| RapierCrowd::new(world, bodies).map_err(named))
}

#[cfg(feature = "box2d")]
pub(super) fn box2d() -> Entry {
    use sidle_engines::{Box2d, Box2dCrowd};

    let named = |error| named("box2d", error);
    let summary = "Box2D's mover, for circles and capsules; dynamic bodies in a crowd";
    Entry::engine("box2d", summary, [], move |choice, world| {
        Ok(slope(choice).into_iter().fold(Box2d::new(world).map_err(named)?, Box2d::with_slope))
    })
    .with_own_crowd(move |_, world, bodies| Box2dCrowd::new(world, bodies).map_err(named))
}

/// The steepest ground, in a side view.
fn slope(choice: &Choice) -> Option<f32> {
    choice.side_view().map(|view| view.slope() as f32)
}

fn named(id: &str, error: sidle_engines::Error) -> Error {
    use sidle_engines::Error::{Body, World};
    match error {
        Body => Error::Unsupported(id.into()),
        World(what) => Error::other(format!("{what} is not supported by {id}")),
        other => Error::other(format!("{id}: {other}")),
    }
}
