//! What a reader took from a level, and what it passed over.

use std::collections::{HashMap, HashSet};
use std::fmt;

use sidle_text::escape::terminal;

use crate::{Menu, SolidRule};

/// What was taken as solid, one-way or a trigger in a level, and why.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    rules: Vec<SolidRule>,
    guessed: bool,
    /// In the order of their roles.
    taken: Vec<Finding>,
    left_out: Vec<Finding>,
    warnings: Vec<String>,
    pub(crate) spawn: Option<String>,
    pub(crate) menu: Option<Menu>,
}

/// What a rule or a mark makes of a tile or an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It blocks from every side.
    Solid,
    /// It blocks from some sides only.
    OneWay,
    /// It reports a body, and never blocks.
    Trigger,
    /// It has a material from [`LoadOptions::with_material`](crate::LoadOptions::with_material).
    Material,
}

impl Role {
    /// The `sidle` command's flag for rules of this role, such as `--one-way`.
    pub fn flag(self) -> Option<&'static str> {
        match self {
            Self::Solid => Some("--solid"),
            Self::OneWay => Some("--one-way"),
            Self::Trigger => Some("--trigger"),
            Self::Material => None,
        }
    }
}

impl Report {
    pub(crate) fn new(given: &[SolidRule], taken: Tally, left_out: Tally) -> Self {
        let mut taken = taken.findings;
        taken.sort_by_key(|finding| finding.role as u8);
        let mut report = Self { taken, left_out: left_out.findings, ..Self::default() };
        let mut seen = HashSet::new();
        let found = report.taken().iter().flat_map(|f| &f.rule).filter(|rule| seen.insert(*rule));
        report.rules = if given.is_empty() { found.cloned().collect() } else { given.to_vec() };
        report.guessed = given.is_empty() && !report.rules.is_empty();
        report
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        self.warnings.push(terminal(warning));
    }

    pub(crate) fn leave_out(&mut self, more: Tally) {
        self.left_out.extend(more.findings);
    }

    /// The rules for what is solid. A format in which the walls are never in doubt has none.
    pub fn rules(&self) -> &[SolidRule] {
        &self.rules
    }

    /// Whether those rules were worked out from the file, rather than given.
    pub fn is_guessed(&self) -> bool {
        self.guessed
    }

    /// What is solid.
    pub fn taken(&self) -> &[Finding] {
        self.taken_as(Role::Solid)
    }

    /// What has this role.
    pub fn taken_as(&self, role: Role) -> &[Finding] {
        let before = |place: u8| self.taken.partition_point(|found| (found.role as u8) < place);
        &self.taken[before(role as u8)..before(role as u8 + 1)]
    }

    /// What looked like collision data or a trigger, and is not in the world.
    pub fn left_out(&self) -> &[Finding] {
        &self.left_out
    }

    /// What to tell whoever uses the level: a spawn inside a wall, no room, a missing tileset.
    /// Each is a line of text, safe for a terminal.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What there is to choose among, if the options asked and the format leaves a choice.
    #[doc(hidden)]
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// What in the file gave the spawn, or `None` if the spawn is just a piece of open floor.
    pub fn spawn(&self) -> Option<&str> {
        self.spawn.as_deref()
    }
}

/// Some tiles or objects that were treated alike. It prints as a line of text, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    count: u64,
    noun: Noun,
    detail: String,
    rule: Option<SolidRule>,
    role: Role,
}

impl Finding {
    pub(crate) fn new(count: u64, noun: Noun, detail: String) -> Self {
        Self { count, noun, detail, rule: None, role: Role::Solid }
    }

    /// How many tiles or objects.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The rule that took them or, if they were left out, one that would.
    pub fn rule(&self) -> Option<&SolidRule> {
        self.rule.as_ref()
    }

    /// What they were taken as or, if they were left out, most likely are.
    pub fn role(&self) -> Role {
        self.role
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.noun {
            Noun::Tile => "tile",
            Noun::Object => "object",
            Noun::Line => "line",
            Noun::Layer => "layer",
            Noun::Tileset => "tileset",
        };
        let plural = if self.count == 1 { "" } else { "s" };
        write!(f, "{} {noun}{plural} {}", self.count, terminal(&self.detail))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Noun {
    Tile,
    Object,
    Line,
    Layer,
    Tileset,
}

/// Findings in the order first met, with repeats added up.
#[derive(Default)]
pub(crate) struct Tally {
    findings: Vec<Finding>,
    /// By the finding with a count of zero.
    places: HashMap<Finding, usize>,
}

impl Tally {
    /// `detail` finishes the phrase "12 tiles ...".
    pub fn add(&mut self, count: u64, noun: Noun, detail: String) {
        self.add_as(Role::Solid, count, noun, detail, None);
    }

    pub fn add_as(
        &mut self,
        role: Role,
        count: u64,
        noun: Noun,
        detail: String,
        rule: Option<SolidRule>,
    ) {
        if count == 0 {
            return;
        }
        let key = Finding { count: 0, noun, detail, rule, role };
        let place = self.places.entry(key).or_insert_with_key(|key| {
            self.findings.push(key.clone());
            self.findings.len() - 1
        });
        self.findings[*place].count += count;
    }
}
