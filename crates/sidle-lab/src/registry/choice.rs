use std::fmt;
use std::sync::Arc;

use sidle::{Body, World};

use crate::{Entry, Error, Mover, OwnCrowd, Setting, SideView};

/// A resolver with a value for each of its settings: all that is needed to build it on any thread.
///
/// It prints as the id that [`Registry::choose`](crate::Registry::choose) reads, with the settings
/// that differ from their defaults.
#[derive(Clone)]
pub struct Choice {
    entry: Arc<Entry>,
    /// One for each of the entry's settings, where it was given one.
    values: Vec<Option<f64>>,
    side_view: Option<SideView>,
}

impl Choice {
    pub(super) fn new(entry: Entry) -> Self {
        Self { values: vec![None; entry.settings().len()], entry: Arc::new(entry), side_view: None }
    }

    /// The resolver.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The value given to a setting, or else its default.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.value_at(self.position(name).ok()?)
    }

    fn value_at(&self, index: usize) -> Option<f64> {
        self.values[index].or(self.default_at(index))
    }

    fn default_at(&self, index: usize) -> Option<f64> {
        let setting = &self.entry.settings()[index];
        let view = self.side_view.filter(|_| setting.follows_slope);
        view.map(|view| view.slope()).or(setting.default())
    }

    /// The same choice, set up for a side view or for none. Its id does not show that.
    #[must_use]
    #[doc(hidden)]
    pub fn in_view(self, side_view: Option<SideView>) -> Self {
        Self { side_view, ..self }
    }

    /// The side view that it is set up for.
    #[doc(hidden)]
    pub fn side_view(&self) -> Option<SideView> {
        self.side_view
    }

    /// The same choice with one setting changed. `None` puts it back to its default.
    pub fn with_value(mut self, name: &str, value: impl Into<Option<f64>>) -> Result<Self, Error> {
        let (index, value) = (self.position(name)?, value.into());
        let setting = &self.entry.settings()[index];
        if let Some(value) = value.filter(|&value| !setting.takes(value)) {
            return Err(self.refuse(format!("{}, but is {value:?}", setting.expectation())));
        }
        self.values[index] = value;
        Ok(self)
    }

    /// Builds the resolver for a world. Build it again when that world changes.
    #[doc(hidden)]
    pub fn build(&self, world: &World) -> Result<Mover, Error> {
        (self.entry.build)(self, world)
    }

    /// The resolver's own crowd, if it has one.
    pub(crate) fn build_own_crowd(
        &self,
        world: &World,
        bodies: &[Body],
    ) -> Option<Result<Box<dyn OwnCrowd>, Error>> {
        Some(self.entry.build_own_crowd.as_ref()?(self, world, bodies))
    }

    /// Applies `name=value` pairs, with commas or colons between them.
    pub(super) fn with_settings(mut self, text: &str) -> Result<Self, Error> {
        let mut seen = Vec::new();
        for pair in text.split([',', ':']).filter(|pair| !pair.trim().is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (name, value) = (name.trim(), value.trim());
            let setting = &self.entry.settings()[self.position(name)?];
            if seen.contains(&name) {
                return Err(self.refuse(format!("{name} is set twice")));
            }
            seen.push(name);
            let Ok(number) = value.parse::<f64>() else {
                return Err(self.refuse(format!("{}, but is {value:?}", setting.expectation())));
            };
            self = self.with_value(name, number)?;
        }
        Ok(self)
    }

    fn position(&self, name: &str) -> Result<usize, Error> {
        let names = || self.entry.settings().iter().map(Setting::name);
        names().position(|known| known == name).ok_or_else(|| {
            let known = names().collect::<Vec<_>>().join(", ");
            let known = if known.is_empty() { "none" } else { &known };
            self.refuse(format!("there is no setting {name:?}; it has {known}"))
        })
    }

    fn refuse(&self, cause: String) -> Error {
        Error::Setting { resolver: self.entry.id().into(), cause }
    }
}

impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        self.entry.id() == other.entry.id()
            && self.side_view == other.side_view
            && self.values.len() == other.values.len()
            && (0..self.values.len()).all(|index| self.value_at(index) == other.value_at(index))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.entry.id().to_owned();
        let mut separator = ':';
        for (index, setting) in self.entry.settings().iter().enumerate() {
            let value = self.values[index];
            if let Some(number) = value.filter(|_| value != self.default_at(index)) {
                text += &format!("{separator}{}={number}", setting.name());
                separator = ',';
            }
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Choice({self})")
    }
}
