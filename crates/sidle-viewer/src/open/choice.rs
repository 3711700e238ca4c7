//! Choosing what is solid: a role for each of a level's layers, classes and values.

use sidle_levels::{ErrorKind, LoadOptions, Menu, Role, SolidRule};

use super::{Images, Opened, Origin};

pub(crate) struct Chooser {
    origin: Origin,
    /// With no rules.
    base: LoadOptions,
    images: Images,
    /// Until a row is changed. A guess can leave out what its rules, as flags, would take.
    guesses_solid: bool,
    /// Until the user says what is one-way, the level's marks do, and the rows follow them.
    guesses_one_way: bool,
    pub rows: Vec<Row>,
    /// Of an LDtk project.
    pub levels: Vec<String>,
    /// The level as the rows have it.
    pub preview: Result<Opened, String>,
}

pub(crate) struct Row {
    pub rule: SolidRule,
    /// What the rule takes, in words.
    pub what: String,
    pub role: Option<Role>,
}

impl Chooser {
    /// Begins from what these options take or, if they are refused, from the likeliest rules.
    pub fn new(origin: Origin, options: &LoadOptions) -> Result<Self, String> {
        let (mut options, mut guesses_solid) = (options.clone(), false);
        let (menu, guessed): (Menu, Vec<_>) = match origin.load(&options.clone().with_menu(true)) {
            Ok(level) => {
                let report = level.report();
                let menu = report.menu().ok_or("In this format the walls are never in doubt")?;
                guesses_solid = report.is_guessed();
                let guessed = report.rules().iter().filter(|_| report.is_guessed());
                (menu.clone(), guessed.map(|rule| (Role::Solid, rule.clone())).collect())
            }
            Err(error) => {
                let menu = error.menu().ok_or_else(|| error.to_string())?;
                let bare = options.clone().without_rules();
                if error.kind() == ErrorKind::BadOption && bare != options {
                    return Self::new(origin, &bare);
                }
                (menu.clone(), menu.suggested.clone())
            }
        };
        for (role, rule) in guessed {
            options = options.with_rule(role, rule);
        }
        let row = |(rule, what)| Row { rule, what, role: None };
        let mut chooser = Self {
            origin,
            base: options.clone().without_rules(),
            images: Images::default(),
            guesses_solid,
            guesses_one_way: options.rules().all(|(role, _)| role != Role::OneWay),
            rows: menu.offers.into_iter().map(row).collect(),
            levels: menu.levels,
            preview: Err(String::new()),
        };
        // The strongest rule comes first, and has to be the one that stays.
        let rules: Vec<_> = options.rules().filter(|(role, _)| *role != Role::Material).collect();
        for (role, rule) in rules.into_iter().rev().filter(|(_, rule)| **rule != none()) {
            chooser.row_of(rule).role = Some(role);
        }
        chooser.load();
        Ok(chooser)
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn set(&mut self, row: usize, role: Option<Role>) {
        let old = std::mem::replace(&mut self.rows[row].role, role);
        self.guesses_solid &= old == role;
        self.guesses_one_way &= ![old, role].contains(&Some(Role::OneWay));
        self.load();
    }

    /// Goes to another level of the project. The rules stay if they fit it.
    pub fn set_level(&mut self, name: &str) {
        match Self::new(self.origin.clone(), &self.options().with_level(name)) {
            Ok(chooser) => *self = chooser,
            Err(cause) => self.preview = Err(cause),
        }
    }

    /// The options that load the level as the rows have it.
    pub fn options(&self) -> LoadOptions {
        let mut options = self.base.clone();
        for role in [Role::Solid, Role::OneWay, Role::Trigger] {
            let rows = self.rows.iter().filter(|row| row.role == Some(role));
            let mut rules: Vec<_> = rows.map(|row| row.rule.clone()).collect();
            match role {
                Role::Solid if self.guesses_solid => rules.clear(),
                Role::OneWay if self.guesses_one_way => rules.clear(),
                // With no rule at all, these two would be guessed.
                Role::Solid | Role::OneWay if rules.is_empty() => rules.push(none()),
                _ => {}
            }
            options = rules.into_iter().fold(options, |all, rule| all.with_rule(role, rule));
        }
        options
    }

    fn load(&mut self) {
        let opened = Opened::read(&self.origin, &self.options(), &mut self.images);
        if let Some(opened) = opened.as_ref().ok().filter(|_| self.guesses_one_way) {
            let was_guessed = |row: &&mut Row| row.role == Some(Role::OneWay);
            self.rows.iter_mut().filter(was_guessed).for_each(|row| row.role = None);
            let found = opened.level.report().taken_as(Role::OneWay);
            for rule in found.iter().filter_map(|finding| finding.rule()) {
                self.row_of(rule).role.get_or_insert(Role::OneWay);
            }
        }
        self.preview = opened.map_err(|error| error.to_string());
    }

    /// A rule that was typed or guessed need not be one of those on offer.
    fn row_of(&mut self, rule: &SolidRule) -> &mut Row {
        let place = self.rows.iter().position(|row| row.rule == *rule).unwrap_or_else(|| {
            self.rows.push(Row { rule: rule.clone(), what: String::new(), role: None });
            self.rows.len() - 1
        });
        &mut self.rows[place]
    }
}

fn none() -> SolidRule {
    "none".parse().expect("none is a rule")
}
