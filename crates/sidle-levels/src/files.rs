//! Reads a level's files as text, within the size limit, and remembers which they were.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

pub(crate) type Fetch<'a> = dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a;

pub(crate) struct Files<'a> {
    fetch: &'a mut Fetch<'a>,
    bytes_read: u64,
    pub paths: Vec<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(fetch: &'a mut Fetch<'a>) -> Self {
        Self { fetch, bytes_read: 0, paths: Vec::new() }
    }

    /// Reads the file that the user named.
    pub fn read_level(&mut self, path: &Path) -> Result<String> {
        self.read(path, "the file")
    }

    /// Reads a file that another refers to, such as a "tileset".
    pub fn read_reference(&mut self, path: &Path, role: &str) -> Result<String> {
        self.read(path, &format!("the {role} {}", path.display()))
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
