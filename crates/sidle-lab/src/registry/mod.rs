//! The resolvers that the tools know by name.

mod builtin;
mod choice;
mod classics;
mod colour;
#[cfg(any(feature = "rapier", feature = "box2d"))]
mod engines;
mod entry;
mod platformer;
mod setting;

pub use choice::Choice;
pub use classics::Listing;
pub use colour::Colour;
pub use entry::Entry;
pub use setting::Setting;

use crate::{Error, SideView};

/// The resolvers that the viewer, the reports and the benchmarks can use.
///
/// ```
/// let registry = sidle_lab::Registry::builtin();
/// assert_eq!(registry.choose("sweep")?.entry().id(), "sweep");
/// assert!(registry.choose("swep").unwrap_err().to_string().contains("sweep"));
/// # Ok::<(), sidle_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Registry {
    entries: Vec<Entry>,
}

impl Registry {
    /// The classic methods, `sweep`, `platformer`, and the engines that this build has.
    pub fn builtin() -> Self {
        Self { entries: builtin::entries() }
    }

    /// The same registry with one more resolver. One with no colour of its own gets a spare one.
    ///
    /// It replaces a built-in resolver of the same id only if that came after release 0.1.
    pub fn with(mut self, mut entry: Entry) -> Result<Self, Error> {
        let refuse = |cause| Err(Error::Registration { id: entry.id().into(), cause });
        if !is_name(entry.id()) || !entry.settings().iter().all(|one| is_name(one.name())) {
            return refuse("ids and settings are named with letters, digits, '-' and '_'");
        }
        self.entries.retain(|other| !(other.gives_way && other.id() == entry.id()));
        if self.entries.iter().any(|other| other.id() == entry.id()) {
            return refuse("that id is taken");
        }
        if !entry.settings().iter().all(Setting::is_sound) {
            return refuse("a setting needs a finite range that holds its default");
        }
        let is_taken = |colour| self.entries.iter().any(|other| other.colour() == colour);
        entry.colour = entry.colour.or(Colour::SPARE.into_iter().find(|&one| !is_taken(one)));
        self.entries.push(entry);
        Ok(self)
    }

    /// Every resolver, in the order of registration.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The resolvers that run in a view from above when none is named, at their default settings.
    pub fn choices(&self) -> Vec<Choice> {
        self.choices_in(None)
    }

    /// [`choices`](Self::choices), or for a side view those and the ones that need gravity.
    #[doc(hidden)]
    pub fn choices_in(&self, view: Option<SideView>) -> Vec<Choice> {
        let entries = self.entries.iter().filter(|entry| view.is_some() || !entry.needs_gravity);
        entries
            .filter(|entry| !entry.needs_naming)
            .map(|entry| entry.choice().in_view(view))
            .collect()
    }

    /// Reads an id, which may carry settings: `sweep` or `sweep:nudge=0.3,reach=2`.
    pub fn choose(&self, text: &str) -> Result<Choice, Error> {
        let (id, settings) = text.split_once(':').unwrap_or((text, ""));
        let ids = self.entries.iter().map(Entry::id);
        let entry = (self.entries.iter().find(|entry| entry.id() == id.trim()))
            .ok_or_else(|| Error::unknown("resolver", id, ids))?;
        entry.choice().with_settings(settings)
    }

    /// Reads ids with commas between them. A `name=value` belongs to the id before it, so
    /// `sweep:nudge=0.3,reach=2,tile-edge` names two resolvers.
    pub fn choose_list(&self, text: &str) -> Result<Vec<Choice>, Error> {
        let pieces: Vec<&str> = text.split(',').collect();
        let is_setting = |piece: &str| piece.split(':').next().is_some_and(|id| id.contains('='));
        let ids = pieces.chunk_by(|_, next| is_setting(next));
        ids.map(|pieces| self.choose(&pieces.join(":"))).collect()
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::builtin()
    }
}

/// Ids end up in shell commands, file names and pages, so they hold nothing that needs quoting.
fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}
