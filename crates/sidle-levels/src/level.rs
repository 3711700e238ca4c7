use std::borrow::Cow;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sidle::{IVec2, Vec2, World};

use crate::art::Art;
use crate::draft::{Draft, Finished};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{self, Files};
use crate::tiles::TileLayer;
use crate::{Builtin, LoadOptions, Object, Report, Tile, json, ldtk, limits, spawn, text, tiled};

/// A world to move through, a place to start, and an account of what was taken.
///
/// ```no_run
/// use sidle_levels::{Level, LoadOptions, Units};
///
/// let level = Level::load("maps/town.tmx", &LoadOptions::default().with_units(Units::Pixels))?;
/// let (spawn, world) = (level.spawn(), level.into_world());
/// # Ok::<(), sidle_levels::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    name: String,
    format: Format,
    world: World,
    objects: Vec<Object>,
    tile_layers: Arc<[TileLayer]>,
    spawn: Vec2,
    report: Report,
    files: Vec<PathBuf>,
    art: Option<Arc<Art>>,
}

/// Where a [`Level`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A [`Builtin`] level, or one made with [`Level::new`].
    Code,
    /// A grid of `#`, `.`, `P`, `-`, `/` and `\`.
    Characters,
    /// A grid of numbers.
    Numbers,
    /// A Moving AI `.map`.
    MovingAi,
    /// A Tiled map in XML.
    TiledXml,
    /// A Tiled map in JSON.
    TiledJson,
    /// An LDtk project, or one of its external levels.
    Ldtk,
}

impl Level {
    /// Reads a level file, and any tilesets, templates or external levels that it refers to.
    ///
    /// What is solid or one-way is guessed, unless `options` has rules, and a level that does not
    /// settle it is refused. The [`report`](Self::report) says what was taken, and has any
    /// warnings. A Tiled map gets its class defaults from the nearest `.tiled-project`, in its
    /// folder or above.
    pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        let path = path.as_ref();
        let mut read = |file: &Path| files::read_from_disk(file, file == path);
        Self::fetch(path, options, Files::new(&mut read, true))
    }

    /// Like [`load`](Self::load), with each file's bytes got from `read`: for an archive, a game
    /// engine's file system, or `include_bytes!`.
    ///
    /// `read` is given paths with forward slashes on every system. Nothing can be searched for, so
    /// name a Tiled project [in the options](LoadOptions::with_project).
    ///
    /// ```
    /// # use sidle_levels::{Level, LoadOptions};
    /// let level = Level::load_with("maps/hall.txt", &LoadOptions::default(), |path| {
    ///     match path.to_str() {
    ///         Some("maps/hall.txt") => Ok(b"#P..#".to_vec()),
    ///         _ => Err(std::io::ErrorKind::NotFound.into()),
    ///     }
    /// })?;
    /// assert_eq!(level.name(), "hall.txt");
    /// # Ok::<(), sidle_levels::Error>(())
    /// ```
    pub fn load_with(
        path: impl AsRef<Path>,
        options: &LoadOptions,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let mut read = |file: &Path| read(&files::with_slashes(file, std::path::MAIN_SEPARATOR));
        Self::fetch(path.as_ref(), options, Files::new(&mut read, false))
    }

    /// Reads a level that is complete in `bytes`, and never touches the disk. `name` stands for
    /// the file in errors. For a map that refers to other files, see [`load_with`](Self::load_with).
    pub fn from_bytes(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        let path = Path::new(name);
        let mut no_files = |_: &Path| {
            Err(io::Error::other("only the level's own bytes were given; use Level::load_with"))
        };
        (limits::check_bytes(bytes.len() as u64, "the file"))
            .and_then(|()| Ok(sidle_text::decode(bytes.into())?))
            .and_then(|text| Self::read(path, text, options, Files::new(&mut no_files, false)))
            .map_err(|error| error.in_file(path))
    }

    /// The [`Builtin`] level with this name.
    pub fn builtin(name: &str, options: &LoadOptions) -> Result<Self> {
        let level = || {
            let builtin =
                Builtin::named(name).ok_or_else(|| not_found("no built-in level has that name"))?;
            Self::from_draft(name.to_owned(), Format::Code, builtin.draft(options)?, options)
        };
        level().map_err(|error| error.in_file(Path::new(name)))
    }

    /// The file at this path or, if there is none, the built-in level with this name.
    pub fn find(path_or_name: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        let path = path_or_name.as_ref();
        match path.to_str() {
            Some(name) if !path.is_file() && Builtin::named(name).is_some() => {
                Self::builtin(name, options)
            }
            _ if path.try_exists().is_ok_and(|exists| !exists) => {
                Err(not_found("no such file or built-in level").in_file(path))
            }
            _ => Self::load(path, options),
        }
    }

    /// A level round a world made in code, with its spawn on open floor.
    pub fn new(name: impl Into<String>, world: World) -> Self {
        let (name, mut report) = (name.into(), Report::default());
        let spawn = spawn::settle(&world, None, &mut report);
        Self {
            name,
            format: Format::Code,
            world,
            objects: Vec::new(),
            tile_layers: Arc::default(),
            spawn,
            report,
            files: Vec::new(),
            art: None,
        }
    }

    /// Moves the spawn.
    #[must_use]
    pub fn with_spawn(mut self, spawn: impl Into<Vec2>) -> Self {
        self.spawn = spawn.into();
        self
    }

    /// The file's name without its folders, followed for LDtk by the level's. It is raw text, so
    /// escape it for a page or a terminal.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the level came from.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The tiles and shapes that were taken.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to edit. The objects, the spawn and the report stay as they were.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Keeps only the world.
    pub fn into_world(self) -> World {
        self.world
    }

    /// The level's player start or, if it has none, the middle of a free tile in its main open region.
    pub fn spawn(&self) -> Vec2 {
        self.spawn
    }

    /// Every Tiled object or LDtk entity, solid or not, in the file's order. [`Object`] shows how
    /// to open a door.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Searches the [`objects`](Self::objects) for the first with exactly this name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.name() == name)
    }

    /// The tiles in a cell of the world that have a class or properties, solid or not: at most one
    /// for each layer, in the file's order. A layer that is off the grid is read at the cell's middle.
    ///
    /// ```
    /// # use sidle_levels::{Level, LoadOptions};
    /// let map = r#"<map width="2" height="1" tilewidth="16" tileheight="16">
    ///   <tileset firstgid="1"><tile id="1" type="ice">
    ///     <properties><property name="friction" type="float" value="0.1"/></properties>
    ///   </tile></tileset>
    ///   <layer name="Collision"><data encoding="csv">0,2</data></layer>
    /// </map>"#;
    /// let level = Level::from_bytes("rink.tmx", map.as_bytes(), &LoadOptions::default())?;
    /// assert_eq!(level.tiles_at([1, 0]).find_map(|tile| tile.property("friction")), Some("0.1"));
    /// # Ok::<(), sidle_levels::Error>(())
    /// ```
    pub fn tiles_at(&self, cell: impl Into<IVec2>) -> impl Iterator<Item = Tile<'_>> {
        let middle = cell.into().as_dvec2() + 0.5;
        self.tile_layers.iter().filter_map(move |layer| layer.tile_at(middle))
    }

    /// What was taken, and why.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Every file that was read, the level's own first: watch these to reload it.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Where the tile art of a Tiled or LDtk level goes, if the options asked.
    #[doc(hidden)]
    pub fn art(&self) -> Option<&Arc<Art>> {
        self.art.as_ref()
    }

    /// Whether this is one of its [`files`](Self::files), under any of its names.
    #[doc(hidden)]
    pub fn is_read_from(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.files().iter().any(|file| file.canonicalize().is_ok_and(|own| own == path))
    }

    fn fetch(path: &Path, options: &LoadOptions, mut files: Files<'_>) -> Result<Self> {
        (files.read_level(path).and_then(|text| Self::read(path, text.into(), options, files)))
            .map_err(|error| error.in_file(path))
    }

    fn read(
        path: &Path,
        text: Cow<'_, str>,
        options: &LoadOptions,
        mut files: Files<'_>,
    ) -> Result<Self> {
        let format = Format::of(path, &text, &files)?;
        check_options(format, options)?;
        let mut name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let mut draft = match format {
            Format::TiledXml | Format::TiledJson => tiled::read(path, &text, options, &mut files)?,
            Format::Ldtk => {
                let (level, draft) = ldtk::read(path, &text, options, &mut files)?;
                name = format!("{name}: {level}");
                draft
            }
            Format::Numbers => text::read_numbers(path, &text, options)?,
            Format::MovingAi => text::read_moving_ai(&text, options)?,
            Format::Characters | Format::Code => text::read_characters(&text, options)?,
        };
        // The text and the world are the two largest things, and need not be held together.
        drop(text);
        files.warnings.iter().for_each(|warning| draft.report.warn(warning));
        Ok(Self { files: files.paths, ..Self::from_draft(name, format, draft, options)? })
    }

    fn from_draft(
        name: String,
        format: Format,
        mut draft: Draft,
        options: &LoadOptions,
    ) -> Result<Self> {
        let art = draft.art.take().map(Arc::new);
        let Finished { world, objects, tile_layers, spawn, mut report } = draft.finish(options)?;
        let spawn = spawn::settle(&world, spawn, &mut report);
        let tile_layers = tile_layers.into();
        Ok(Self {
            name,
            format,
            world,
            objects,
            tile_layers,
            spawn,
            report,
            files: Vec::new(),
            art,
        })
    }
}

/// The first of the [`Builtin`] levels.
impl Default for Level {
    fn default() -> Self {
        Self::builtin(Builtin::all()[0].name(), &LoadOptions::default())
            .expect("built-in levels load")
    }
}

/// Refuses the options that mean nothing to this format.
pub(crate) fn check_options(format: Format, options: &LoadOptions) -> Result<()> {
    let has_projects = matches!(format, Format::TiledXml | Format::TiledJson | Format::Ldtk);
    if options.level.is_some() && format != Format::Ldtk {
        Err(Error::bad_option("--level picks a level of an LDtk project, and this is not one"))
    } else if options.project.is_some() && !has_projects {
        Err(Error::bad_option("--project is for a Tiled map or an LDtk level, and this is neither"))
    } else {
        Ok(())
    }
}

fn not_found(cause: &str) -> Error {
    let names: Vec<_> = Builtin::all().iter().map(Builtin::name).collect();
    Error::new(ErrorKind::Unreadable, format!("{cause} (built in: {})", names.join(", ")))
}

impl Format {
    fn of(path: &Path, text: &str, files: &Files<'_>) -> Result<Self> {
        let start = text.trim_start();
        let extension = path.extension().map(|e| e.to_string_lossy().to_lowercase());
        // A grid's title may open with a bracket too, as "<Cellar>" does.
        let is_xml =
            ["<?", "<!", "<map", "<tileset", "<template"].iter().any(|tag| start.starts_with(tag));
        let is_json =
            start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
        match extension.as_deref() {
            _ if start.is_empty() => Err(Error::malformed("the file is empty")),
            _ if is_xml => Ok(Self::TiledXml),
            _ if is_json => json::format(path, text, files),
            // These are broken at the very start, and their own parsers can best say how.
            Some("tmx" | "xml") => Ok(Self::TiledXml),
            Some("tmj" | "json" | "ldtk" | "ldtkl") => json::format(path, text, files),
            _ => text::format(text),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Code => "built-in level",
            Self::Characters => "character grid",
            Self::Numbers => "number grid",
            Self::MovingAi => "Moving AI map",
            Self::TiledXml => "Tiled map (TMX)",
            Self::TiledJson => "Tiled map (JSON)",
            Self::Ldtk => "LDtk project",
        })
    }
}
