//! What a reader took as solid and what it passed over, and the refusal when it cannot tell.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::path::Path;

use sidle_text::escape::{shell, terminal};

use crate::error::{Error, ErrorKind};
use crate::{LoadOptions, SolidRule, words};

/// What was taken as solid in a level, and why.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    rules: Vec<SolidRule>,
    guessed: bool,
    taken: Vec<Finding>,
    left_out: Vec<Finding>,
    pub(crate) spawn: Option<String>,
}

impl Report {
    pub(crate) fn new(given: &[SolidRule], taken: Tally, left_out: Tally) -> Self {
        let mut rules = given.to_vec();
        if given.is_empty() {
            let mut seen = std::collections::HashSet::new();
            rules.extend(
                taken.findings.iter().flat_map(|f| &f.rule).filter(|r| seen.insert(*r)).cloned(),
            );
        }
        let guessed = given.is_empty() && !rules.is_empty();
        Self { rules, guessed, taken: taken.findings, left_out: left_out.findings, spawn: None }
    }

    /// The rules used. A format in which the walls are never in doubt has none.
    pub fn rules(&self) -> &[SolidRule] {
        &self.rules
    }

    /// Whether the rules were worked out from the file, rather than given.
    pub fn is_guessed(&self) -> bool {
        self.guessed
    }

    /// What is solid.
    pub fn taken(&self) -> &[Finding] {
        &self.taken
    }

    /// What looked like collision data, and is not solid.
    pub fn left_out(&self) -> &[Finding] {
        &self.left_out
    }

    /// What in the file gave the spawn, or `None` if the spawn is just a piece of open floor.
    pub fn spawn(&self) -> Option<&str> {
        self.spawn.as_deref()
    }
}

/// Some tiles or objects that were treated alike. It prints as a line of text, safe for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    count: u64,
    noun: Noun,
    detail: String,
    rule: Option<SolidRule>,
}

impl Finding {
    /// How many tiles or objects.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The rule that took them or, if they were left out, one that would.
    pub fn rule(&self) -> Option<&SolidRule> {
        self.rule.as_ref()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.noun {
            Noun::Tile => "tile",
            Noun::Object => "object",
            Noun::Line => "line",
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
}

/// Findings in the order first met, with repeats added up.
#[derive(Default)]
pub(crate) struct Tally {
    findings: Vec<Finding>,
    places: HashMap<(Noun, String, Option<SolidRule>), usize>,
}

impl Tally {
    /// `detail` finishes the phrase "12 tiles ...".
    pub fn add(&mut self, count: u64, noun: Noun, detail: String, rule: Option<SolidRule>) {
        if count == 0 {
            return;
        }
        let place =
            self.places.entry((noun, detail, rule)).or_insert_with_key(|(_, detail, rule)| {
                self.findings.push(Finding {
                    count: 0,
                    noun,
                    detail: detail.clone(),
                    rule: rule.clone(),
                });
                self.findings.len() - 1
            });
        self.findings[*place].count += count;
    }

    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }
}

/// Everything in a file that a rule could take, for when the user has to choose.
pub(crate) struct Menu<'a> {
    pub path: &'a Path,
    pub options: &'a LoadOptions,
    pub offers: Tally,
}

impl Menu<'_> {
    pub fn undecided(self, reason: &str) -> Error {
        self.refuse(ErrorKind::Undecided, reason)
    }

    pub fn unmatched(self, rule: &SolidRule) -> Error {
        let reason = format!("--solid {} matches nothing", shell(&rule.to_string()));
        self.refuse(ErrorKind::BadOption, &reason)
    }

    fn refuse(self, kind: ErrorKind, reason: &str) -> Error {
        const LISTED: usize = 60;
        const ALIGNED: usize = 36;
        let offers: Vec<_> = (self.offers.findings.iter())
            .filter_map(|offer| Some((shell(&offer.rule.as_ref()?.to_string()), offer)))
            .collect();
        let likely = offers.iter().find(|(_, offer)| words::hints_solid(&offer.detail));
        // Whatever there is most of is usually the ground.
        let tiles = || offers.iter().filter(|(_, offer)| offer.noun == Noun::Tile);
        let most = tiles().map(|(_, offer)| offer.count).max();
        let walls = || tiles().filter(|(rule, _)| !matches!(&**rule, "value:0" | "value:-1"));
        let plausible = || walls().find(|(_, offer)| Some(offer.count) != most).or(walls().next());
        let Some((example, _)) = likely.or_else(plausible).or(offers.first()) else {
            return Error::new(
                kind,
                format!("{reason}, and it has no tiles or objects for --solid to take"),
            );
        };

        let listed = &offers[..offers.len().min(LISTED)];
        let width =
            listed.iter().map(|(rule, _)| rule.chars().count().min(ALIGNED)).max().unwrap_or(0);
        let mut text = format!("{reason}. It has:\n");
        for (rule, offer) in listed {
            let _ = writeln!(text, "  {rule:width$}  {offer}");
        }
        if offers.len() > LISTED {
            let _ = writeln!(text, "  and {} more", offers.len() - LISTED);
        }
        let path = self.path.to_string_lossy();
        let path =
            shell(&if path.starts_with('-') { format!("./{path}") } else { path.into_owned() });
        let level = self.options.level.as_ref().map(|name| format!(" --level {}", shell(name)));
        let _ = write!(
            text,
            "Say what is solid with one or more --solid rules, for example:\n  sidle level {path}{} --solid {example}",
            level.unwrap_or_default()
        );
        let mut lines = text.lines().map(String::from);
        Error::new(kind, lines.next().unwrap_or_default()).with_advice(lines.collect())
    }
}
