use crate::SolidRule;

/// How to read a level. The default guesses what is solid, measures in tiles, and makes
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
    pub(crate) level: Option<String>,
    pub(crate) open: bool,
    pub(crate) units: Units,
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
    /// Adds rules for what is solid. With any rule, nothing is guessed, and the rules' union is taken.
    #[must_use]
    pub fn with_solid(mut self, rules: impl IntoIterator<Item = SolidRule>) -> Self {
        self.solid.extend(rules);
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
}
