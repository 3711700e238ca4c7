//! Reads a level's files as text, within the size limit, and remembers which they were.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use sidle_text::escape::shell;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

pub(crate) type Fetch<'a> = dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a;

pub(crate) struct Files<'a> {
    fetch: &'a mut Fetch<'a>,
    bytes_read: u64,
    /// Whether the paths are the disk's, so that folders can be searched.
    is_on_disk: bool,
    pub paths: Vec<PathBuf>,
    /// About files that the level could do without.
    pub warnings: Vec<String>,
}

impl<'a> Files<'a> {
    pub fn new(fetch: &'a mut Fetch<'a>, is_on_disk: bool) -> Self {
        Self { fetch, bytes_read: 0, is_on_disk, paths: Vec::new(), warnings: Vec::new() }
    }

    /// Reads the file that the user named.
    pub fn read_level(&mut self, path: &Path) -> Result<String> {
        self.read(path, "the file")
    }

    /// Reads a file that another refers to, such as a "tileset".
    pub fn read_reference(&mut self, path: &Path, role: &str) -> Result<String> {
        self.read(path, &format!("the {role} {}", path.display()))
    }

    /// Reads a file that has been read and counted already.
    pub fn read_again(&mut self, path: &Path) -> Result<String> {
        Files::new(self.fetch, self.is_on_disk).read_level(path)
    }

    /// The files in a folder that have one of these extensions, in order.
    pub fn in_folder(&self, folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
        let listing = self.is_on_disk.then(|| folder.join(".").read_dir().ok()).flatten();
        let fits = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let has_extension =
                name.rsplit_once('.').is_some_and(|(_, own)| extensions.contains(&own));
            // macOS leaves a `._` twin beside each file that it copies to another system.
            has_extension && !name.starts_with("._") && file.is_file()
        };
        let files =
            listing.into_iter().flatten().flatten().map(|file| folder.join(file.file_name()));
        let mut files: Vec<_> = files.filter(fits).collect();
        files.sort();
        files
    }

    /// The files with this extension in the nearest folder that has any: that of `path`, or one above.
    pub fn nearest(&self, path: &Path, extension: &str) -> Vec<PathBuf> {
        let path = self.in_full(path);
        let mut found = path.ancestors().skip(1).map(|folder| self.in_folder(folder, &[extension]));
        found.find(|files| !files.is_empty()).unwrap_or_default()
    }

    /// The LDtk project that the folder this many levels above `path` is named after:
    /// `game/Cave.ldtkl` belongs to `game.ldtk`.
    pub fn project_named_by(&self, path: &Path, levels: usize) -> Option<PathBuf> {
        let beside = |path: &Path| {
            let folder = path.ancestors().nth(levels)?;
            Some(resolve(folder, &format!("{}.ldtk", folder.file_name()?.to_str()?)))
        };
        beside(path).or_else(|| beside(&self.in_full(path)))
    }

    /// On disk, the path with the name of every folder above it.
    fn in_full(&self, path: &Path) -> PathBuf {
        let folder =
            self.is_on_disk.then(|| path.with_file_name(".").canonicalize().ok()).flatten();
        folder
            .zip(path.file_name())
            .map_or_else(|| path.to_owned(), |(folder, name)| folder.join(name))
    }

    fn read(&mut self, path: &Path, what: &str) -> Result<String> {
        let bytes = match (self.fetch)(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                return Err(limits::too_many_bytes(what));
            }
            Err(error) => {
                let cause = format!("cannot read {what}: {error}");
                return Err(Error::new(ErrorKind::Unreadable, cause));
            }
        };
        self.bytes_read += bytes.len() as u64;
        limits::check_bytes(self.bytes_read, "the level, with the files it refers to,")?;
        self.paths.push(path.to_owned());
        let text = sidle_text::decode(bytes.into());
        text.map(Cow::into_owned).map_err(|error| Error::from(error).in_file(path))
    }
}

/// `may_stream` admits a pipe. Only the user may name one: a map that did could hang its reader.
pub(crate) fn read_from_disk(path: &Path, may_stream: bool) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    if !metadata.is_file() && !may_stream {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limits::BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limits::BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Where `reference` points from the file `from`. As in the editors, `..` is taken by name and
/// not through links, which also gives each file one spelling.
pub(crate) fn resolve(from: &Path, reference: &str) -> PathBuf {
    let joined = from.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"));
    let mut path = PathBuf::new();
    for component in joined.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            other => path.push(other),
        }
    }
    path
}

/// A path as archives and engines spell it on every system. `separator` is this system's.
pub(crate) fn with_slashes(path: &Path, separator: char) -> PathBuf {
    let slashed = path.to_str().map(|text| text.replace(separator, "/"));
    slashed.map_or_else(|| path.to_owned(), PathBuf::from)
}

/// A path as one word of a command, which cannot pass for a flag.
pub(crate) fn argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    shell(&if path.starts_with('-') { format!("./{path}") } else { path.into_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_is_handed_out_with_forward_slashes() {
        let path = with_slashes(Path::new(r"maps\art/a.tsx"), '\\');
        assert_eq!(path.to_str(), Some("maps/art/a.tsx"));
    }
}
