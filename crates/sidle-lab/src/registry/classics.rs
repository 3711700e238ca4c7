//! What the entries of the classic methods have in common: substeps, and a listing to copy.

use std::sync::Arc;

use serde::Serialize;
use sidle::Resolver;
use sidle::classic::Substeps;

use crate::{Choice, Entry, Error, Mover, Setting};

/// A method in Python, as a whole program.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// Its name in `demos/ports`.
    pub file: &'static str,
    /// Its text.
    pub code: &'static str,
}

/// The listing in this file. A published crate cannot reach `demos/`, so `listings/` has copies.
macro_rules! listing {
    ($file:literal) => {
        $crate::registry::Listing {
            file: $file,
            code: include_str!(concat!("../../listings/", $file)),
        }
    };
}
pub(super) use listing;

impl Entry {
    /// A classic method, which has `substeps` beside its own settings.
    pub(super) fn method<R: Resolver + Send + Sync + 'static>(
        id: &str,
        summary: &str,
        settings: impl IntoIterator<Item = Setting>,
        build: impl Fn(&Choice) -> Result<R, Error> + Send + Sync + 'static,
    ) -> Self {
        let substeps = Setting::new("substeps", "Equal parts to cut each move into", 1.0..=256.0);
        let settings = settings.into_iter().chain([substeps.with_default(1.0).whole()]);
        let build = move |choice: &Choice, _: &_| {
            let resolver = Arc::new(build(choice)?);
            Ok(match choice.value("substeps").unwrap_or(1.0) as u32 {
                1 => Mover::shared(resolver),
                count => {
                    // One type for all, or a crowd's loops would be compiled twice for each method.
                    let resolver: Arc<dyn Resolver + Send + Sync> = resolver;
                    Mover::shared(Arc::new(Substeps::new(resolver, count)?))
                }
            })
        };
        Self::from_build(id, summary, settings, Arc::new(build)).classic()
    }
}
