use std::path::PathBuf;

use sidle::Material;

use crate::{Role, SolidRule};

/// How to read a level. The default guesses what is solid and one-way, measures in tiles, and makes
/// everything outside the map solid.
///
/// ```
/// use sidle_levels::{LoadOptions, Units};
///
/// let options = LoadOptions::default()
///     .with_solid(["layer:Rocks*".parse()?, "shapes".parse()?])
///     .with_units(Units::Pixels);
/// # Ok::<(), sidle_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadOptions {
    pub(crate) solid: Vec<SolidRule>,
    pub(crate) one_way: Vec<SolidRule>,
    pub(crate) triggers: Vec<SolidRule>,
    pub(crate) materials: Vec<(SolidRule, Material)>,
    pub(crate) project: Option<PathBuf>,
    pub(crate) level: Option<String>,
    pub(crate) open: bool,
    pub(crate) units: Units,
    pub(crate) wants_art: bool,
    pub(crate) wants_menu: bool,
}

/// What a length of 1 means in the loaded world. Tiles keep their proportions in each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Units {
    /// The width of a tile.
    #[default]
    Tiles,
    /// One of the file's pixels. Text grids have none, so their tiles stay 1 wide.
    Pixels,
    /// Whatever makes a tile this wide: `TileWidth(64.0)` for a text grid drawn in 64-pixel tiles.
    TileWidth(f32),
}

impl LoadOptions {
    /// Adds rules for what is solid. With any rule their union is taken in place of the guess, and
    /// one-way marks are looked for only within it.
    #[must_use]
    pub fn with_solid(mut self, rules: impl IntoIterator<Item = SolidRule>) -> Self {
        self.solid.extend(rules);
        self
    }

    /// Adds rules for what is one-way, in place of that guess. They win over those for solid.
    ///
    /// A thing blocks from the sides that its marks name, or else from above, and those turn with
    /// its flips and rotation.
    #[must_use]
    pub fn with_one_way(mut self, rules: impl IntoIterator<Item = SolidRule>) -> Self {
        self.one_way.extend(rules);
        self
    }

    /// Adds rules for triggers, which are never guessed. They win over one-way and solid.
    #[must_use]
    pub fn with_trigger(mut self, rules: impl IntoIterator<Item = SolidRule>) -> Self {
        self.triggers.extend(rules);
        self
    }

    /// Adds a rule for what is solid, one-way or a trigger.
    #[doc(hidden)]
    #[must_use]
    pub fn with_rule(self, role: Role, rule: SolidRule) -> Self {
        match role {
            Role::OneWay => self.with_one_way([rule]),
            Role::Trigger => self.with_trigger([rule]),
            Role::Solid | Role::Material => self.with_solid([rule]),
        }
    }

    /// Gives what a rule takes this material, just as it is, whatever the guess or the other kinds
    /// of rule say. Where two such rules take a thing, the first wins. [`Material::EMPTY`] leaves
    /// it out of the world.
    ///
    /// ```
    /// use sidle::{Layers, Material};
    /// use sidle_levels::{Level, LoadOptions};
    ///
    /// let water = Material::SOLID.with_layers(Layers::from_bits(1 << 1));
    /// let options = LoadOptions::default().with_material("value:2".parse()?, water);
    /// let level = Level::from_bytes("lake.csv", b"1,0,2,2,0,1", &options)?;
    /// assert_eq!(level.world().tile([0, 0]), Material::SOLID);
    /// assert_eq!(level.world().tile([2, 0]), water);
    /// # Ok::<(), sidle_levels::Error>(())
    /// ```
    #[must_use]
    pub fn with_material(mut self, rule: SolidRule, material: Material) -> Self {
        self.materials.push((rule, material));
        self
    }

    /// Names the `.tiled-project` whose class defaults apply to a Tiled map, or the `.ldtk` project
    /// of an `.ldtkl`. Without it, [`Level::load`](crate::Level::load) takes the nearest on disk.
    #[must_use]
    pub fn with_project(mut self, path: impl Into<PathBuf>) -> Self {
        self.project = Some(path.into());
        self
    }

    /// Picks a level of an LDtk project, as `Level` or `World/Level`. The default is the first.
    #[must_use]
    pub fn with_level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Makes everything outside the map floor.
    #[must_use]
    pub fn with_open(mut self, open: bool) -> Self {
        self.open = open;
        self
    }

    /// Sets the units of the world and the spawn.
    #[must_use]
    pub fn with_units(mut self, units: Units) -> Self {
        self.units = units;
        self
    }

    /// Also reads where the [art](crate::Level::art) goes.
    #[doc(hidden)]
    #[must_use]
    pub fn with_art(self) -> Self {
        Self { wants_art: true, ..self }
    }

    /// Lists the [menu](crate::Report::menu) of a level that loads. A refusal always has it.
    #[doc(hidden)]
    #[must_use]
    pub fn with_menu(self, wants_menu: bool) -> Self {
        Self { wants_menu, ..self }
    }

    /// The same options with no rule for what is solid, one-way or a trigger.
    #[doc(hidden)]
    #[must_use]
    pub fn without_rules(self) -> Self {
        Self { solid: Vec::new(), one_way: Vec::new(), triggers: Vec::new(), ..self }
    }

    /// The `sidle` command's flags for these options, quoted for a shell.
    #[doc(hidden)]
    pub fn command_line(&self) -> String {
        let flags = self.flags().into_iter().flat_map(|(flag, value)| match value {
            Some(value) if value.starts_with('-') => vec![format!("{flag}={value}")],
            value => [flag.to_owned()].into_iter().chain(value).collect(),
        });
        flags.map(|word| sidle_text::escape::shell(&word)).collect::<Vec<_>>().join(" ")
    }

    /// The `sidle` command's flags for these options, each with its value if it takes one.
    #[doc(hidden)]
    pub fn flags(&self) -> Vec<(&'static str, Option<String>)> {
        let level = self.level.clone().map(|name| ("--level", Some(name)));
        let project =
            self.project.as_ref().map(|path| ("--project", Some(path.display().to_string())));
        let mut rules: Vec<_> = self.rules().collect();
        rules.sort_by_key(|&(role, _)| role as u8);
        let rules = rules
            .into_iter()
            .filter_map(|(role, rule)| Some((role.flag()?, Some(rule.to_string()))));
        level
            .into_iter()
            .chain(project)
            .chain(rules)
            .chain(self.open.then_some(("--open", None)))
            .collect()
    }

    /// Every rule, the strongest first.
    #[doc(hidden)]
    pub fn rules(&self) -> impl Iterator<Item = (Role, &SolidRule)> {
        let lists = [
            (Role::Trigger, &self.triggers),
            (Role::OneWay, &self.one_way),
            (Role::Solid, &self.solid),
        ];
        let flagged =
            lists.into_iter().flat_map(|(role, list)| list.iter().map(move |rule| (role, rule)));
        self.materials.iter().map(|(rule, _)| (Role::Material, rule)).chain(flagged)
    }
}
