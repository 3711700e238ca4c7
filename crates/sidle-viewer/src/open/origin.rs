//! Where a level's files are.

use std::io;
use std::path::{Path, PathBuf};

use sidle_levels::{Level, LoadOptions};

use super::Shelf;

/// Of level files, the likeliest first: JSON may as well be a tileset, and text a licence.
const EXTENSIONS: [&str; 9] = ["tmx", "tmj", "ldtk", "ldtkl", "map", "json", "xml", "csv", "txt"];

/// How many of those are not mere text.
const MAP_EXTENSIONS: usize = 6;

/// Of files that a level refers to.
const PARTS: [&str; 12] = [
    "tsx",
    "tsj",
    "tx",
    "tj",
    "tiled-project",
    "png",
    "jpg",
    "jpeg",
    "bmp",
    "webp",
    "gif",
    "aseprite",
];

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Disk(PathBuf),
    /// Among files that were handed over, as a browser does.
    Shelf(Shelf, PathBuf),
}

impl Origin {
    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Shelf(_, path)) = self;
        path
    }

    pub fn load(&self, options: &LoadOptions) -> Result<Level, sidle_levels::Error> {
        match self {
            Self::Disk(path) => Level::load(path, options),
            Self::Shelf(shelf, path) => {
                // On a disk the nearest project is found by looking, and here it is handed over.
                let is_tiled = matches!(extension(path).as_str(), "tmx" | "tmj");
                let project = shelf.paths().rfind(|file| extension(file) == "tiled-project");
                let project = project.filter(|_| is_tiled).into_iter();
                let options = project.fold(options.clone(), LoadOptions::with_project);
                Level::load_with(path, &options, |file| shelf.read(file))
            }
        }
    }

    /// Reads a file that the level names, if it has at most so many bytes.
    pub fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        let too_large = || io::Error::other(format!("it is over {} MiB", most >> 20));
        match self {
            Self::Disk(_) if !file.try_exists()? => {
                Err(io::Error::new(io::ErrorKind::NotFound, "it is missing"))
            }
            // Reading a pipe could wait for ever.
            Self::Disk(_) if !file.metadata()?.is_file() => {
                Err(io::Error::other("it is not a file"))
            }
            Self::Disk(_) if file.metadata()?.len() > most => Err(too_large()),
            Self::Disk(_) => std::fs::read(file),
            Self::Shelf(shelf, _) => Some(shelf.read(file)?)
                .filter(|bytes| bytes.len() as u64 <= most)
                .ok_or_else(too_large),
        }
    }

    /// Whether it was handed over by itself, and so is meant more than the maps in a folder that
    /// came with it. Text is left out, since that may be the folder's licence.
    pub fn is_loose_map(&self) -> bool {
        let is_map = EXTENSIONS[..MAP_EXTENSIONS].contains(&extension(self.path()).as_str());
        is_map && self.path().components().count() == 1
    }

    /// Lower for a file that is likelier to be a level.
    pub fn rank(&self) -> usize {
        let own = extension(self.path());
        EXTENSIONS.iter().position(|known| *known == own).unwrap_or(EXTENSIONS.len())
    }
}

/// False for an image, a tileset and the like. A grid of text can have any name.
pub(crate) fn may_be_level(file: &Path) -> bool {
    !PARTS.contains(&extension(file).as_str())
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
