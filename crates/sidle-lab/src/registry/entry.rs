use std::sync::Arc;

use sidle::{Body, Resolver, World};

use super::Listing;
use crate::{Choice, Colour, Error, External, Mover, OwnCrowd, Setting};

type Build = dyn Fn(&Choice, &World) -> Result<Mover, Error> + Send + Sync;
type BuildOwnCrowd =
    dyn Fn(&Choice, &World, &[Body]) -> Result<Box<dyn OwnCrowd>, Error> + Send + Sync;

/// A resolver's line in the [`Registry`](crate::Registry): its name, and how to build it.
#[derive(Clone)]
pub struct Entry {
    id: Arc<str>,
    summary: Arc<str>,
    settings: Arc<[Setting]>,
    is_classic: bool,
    is_engine: bool,
    is_scanning: bool,
    pub(super) needs_gravity: bool,
    pub(super) colour: Option<Colour>,
    /// Whether it is left out unless it is asked for by its id.
    pub(super) needs_naming: bool,
    /// Whether an entry from outside may take its id, which was free in the first release.
    pub(super) gives_way: bool,
    /// For external code, the flag and the value that bring it in again.
    pub(crate) flag: Option<[Arc<str>; 2]>,
    /// What to tell someone to whom it is recommended.
    pub(crate) advice: Option<&'static str>,
    pub(crate) listing: Option<Listing>,
    pub(super) build: Arc<Build>,
    pub(super) build_own_crowd: Option<Arc<BuildOwnCrowd>>,
}

impl Entry {
    /// A resolver with nothing to set.
    pub fn new(id: &str, summary: &str, resolver: impl Resolver + Send + Sync + 'static) -> Self {
        let resolver = Arc::new(resolver);
        Self::from_build(id, summary, [], Arc::new(move |_, _| Ok(Mover::shared(resolver.clone()))))
    }

    /// A resolver with settings, which `build` reads with [`Choice::value`].
    ///
    /// ```
    /// # use sidle::{Move, Outcome, Probe, Resolver};
    /// use sidle_lab::{Entry, Registry, Setting};
    ///
    /// struct Mud(f32);
    /// # impl Resolver for Mud {
    /// #     fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
    /// #         Outcome::clear(request.position() + request.motion() * self.0)
    /// #     }
    /// # }
    ///
    /// let grip = Setting::new("grip", "The part of each move that is made", 0.0..=1.0);
    /// let mud = Entry::configurable("mud", "Slows every move", [grip], |choice| {
    ///     Ok(Mud(choice.value("grip").unwrap_or(1.0) as f32))
    /// });
    /// let choice = Registry::builtin().with(mud)?.choose("mud:grip=0.25")?;
    /// assert_eq!(choice.value("grip"), Some(0.25));
    /// # Ok::<(), sidle_lab::Error>(())
    /// ```
    pub fn configurable<R: Resolver + Send + Sync + 'static>(
        id: &str,
        summary: &str,
        settings: impl IntoIterator<Item = Setting>,
        build: impl Fn(&Choice) -> Result<R, Error> + Send + Sync + 'static,
    ) -> Self {
        let build = move |choice: &Choice, _: &World| Ok(Mover::shared(Arc::new(build(choice)?)));
        Self::from_build(id, summary, settings, Arc::new(build))
    }

    /// An engine: a resolver that keeps its own copy of the world, and need not be `Send` or
    /// `Sync`. It is built again for each world and each thread.
    pub fn engine<R: Resolver + 'static>(
        id: &str,
        summary: &str,
        settings: impl IntoIterator<Item = Setting>,
        build: impl Fn(&Choice, &World) -> Result<R, Error> + Send + Sync + 'static,
    ) -> Self {
        let build = move |choice: &Choice, world: &World| Ok(Mover::local(build(choice, world)?));
        Self { is_engine: true, ..Self::from_build(id, summary, settings, Arc::new(build)) }
    }

    /// Code outside this process, which a command line brings in with a flag and its value. It is
    /// started for each world, and is not timed.
    #[doc(hidden)]
    pub fn external<E: External + 'static>(
        id: &str,
        summary: &str,
        flag: [&str; 2],
        start: impl Fn(&World) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        let build = move |_: &Choice, world: &World| Ok(Mover::external(start(world)?));
        let entry = Self::from_build(id, summary, [], Arc::new(build));
        Self { flag: Some(flag.map(Arc::from)), ..entry }
    }

    pub(super) fn from_build(
        id: &str,
        summary: &str,
        settings: impl IntoIterator<Item = Setting>,
        build: Arc<Build>,
    ) -> Self {
        Self {
            id: id.into(),
            summary: summary.into(),
            settings: settings.into_iter().collect(),
            is_classic: false,
            is_engine: false,
            is_scanning: false,
            needs_gravity: false,
            colour: None,
            needs_naming: false,
            gives_way: false,
            flag: None,
            advice: None,
            listing: None,
            build,
            build_own_crowd: None,
        }
    }

    pub(super) fn with_advice(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub(super) fn with_listing(self, listing: Listing) -> Self {
        Self { listing: Some(listing), ..self }
    }

    /// The same entry, stepping crowds in its own way and not through [`sidle::Crowd`].
    #[must_use]
    pub fn with_own_crowd<P: OwnCrowd + 'static>(
        self,
        build: impl Fn(&Choice, &World, &[Body]) -> Result<P, Error> + Send + Sync + 'static,
    ) -> Self {
        let build_own_crowd: Arc<BuildOwnCrowd> =
            Arc::new(move |choice, world, bodies| Ok(Box::new(build(choice, world, bodies)?)));
        Self { build_own_crowd: Some(build_own_crowd), ..self }
    }

    /// The same entry in this colour.
    #[must_use]
    pub fn with_colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// The same entry, marked as one of the methods that people write for themselves.
    #[must_use]
    pub fn classic(self) -> Self {
        Self { is_classic: true, ..self }
    }

    /// The same entry, marked as visiting the whole map on every move. On a large level, the hunt
    /// for faults then gives it fewer moves.
    #[must_use]
    pub fn scanning(self) -> Self {
        Self { is_scanning: true, ..self }
    }

    /// Its name on the command line and in reports.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// How it works, in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What can be set.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// Its colour everywhere.
    pub fn colour(&self) -> Colour {
        self.colour.unwrap_or(Colour::GREY)
    }

    /// Whether it is one of the methods that people write for themselves.
    pub fn is_classic(&self) -> bool {
        self.is_classic
    }

    /// Whether it keeps its own copy of the world, and so is slow to build and bound to a thread.
    pub fn is_engine(&self) -> bool {
        self.is_engine
    }

    /// Whether it is code outside this process.
    #[doc(hidden)]
    pub fn is_external(&self) -> bool {
        self.flag.is_some()
    }

    /// Whether every move visits the whole map.
    pub fn is_scanning(&self) -> bool {
        self.is_scanning
    }

    /// This resolver at its default settings.
    pub fn choice(&self) -> Choice {
        Choice::new(self.clone())
    }
}

impl std::fmt::Debug for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entry").field("id", &self.id).finish_non_exhaustive()
    }
}
