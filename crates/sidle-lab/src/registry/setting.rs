use std::ops::RangeInclusive;

/// A number that tunes a resolver, described well enough to make a control for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    name: &'static str,
    summary: &'static str,
    range: RangeInclusive<f64>,
    default: Option<f64>,
    is_whole: bool,
    pub(super) follows_slope: bool,
}

impl Setting {
    /// A setting that has no value until it is given one. Say in the summary what happens then.
    pub fn new(name: &'static str, summary: &'static str, range: RangeInclusive<f64>) -> Self {
        Self { name, summary, range, default: None, is_whole: false, follows_slope: false }
    }

    /// The same setting, with this value unless it is given another.
    #[must_use]
    pub fn with_default(self, default: f64) -> Self {
        Self { default: Some(default), ..self }
    }

    /// The same setting, taking whole numbers only.
    #[must_use]
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// The same setting, whose default in a side view is that view's steepest ground.
    pub(super) fn following_slope(self) -> Self {
        Self { follows_slope: true, ..self }
    }

    /// Its name, as in `ID:NAME=VALUE`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in one line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The values that it takes.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.range.clone()
    }

    /// Its value unless it is given another. With none, the resolver works one out for each body.
    pub fn default(&self) -> Option<f64> {
        self.default
    }

    /// Whether it takes whole numbers only.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub(super) fn takes(&self, value: f64) -> bool {
        self.range.contains(&value) && (!self.is_whole || value.fract() == 0.0)
    }

    pub(super) fn is_sound(&self) -> bool {
        (0.0..f64::INFINITY).contains(&(self.range.end() - self.range.start()))
            && self.default.is_none_or(|default| self.takes(default))
    }

    /// What a value has to be, for an error message.
    pub(super) fn expectation(&self) -> String {
        let kind = if self.is_whole { "a whole number" } else { "a number" };
        format!("{} must be {kind} from {} to {}", self.name, self.range.start(), self.range.end())
    }
}
