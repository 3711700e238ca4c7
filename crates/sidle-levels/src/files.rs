//! Reads a level's files as text, within the size limit, and remembers which they were.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::{escape, limits};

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
        self.read(path, &format!("the {role} {}", escape::terminal(&path.to_string_lossy())))
    }

    fn read(&mut self, path: &Path, what: &str) -> Result<String> {
        let bytes = match (self.fetch)(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                return Err(limits::too_many_bytes(what));
            }
            Err(error) => {
                let cause = format!("cannot read {what}: {}", escape::terminal(&error.to_string()));
                return Err(Error::new(ErrorKind::Unreadable, cause));
            }
        };
        self.bytes_read += bytes.len() as u64;
        limits::check_bytes(self.bytes_read, "the level, with the files it refers to,")?;
        self.paths.push(path.to_owned());
        decode(bytes.into()).map(Cow::into_owned).map_err(|error| error.in_file(path))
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

/// Text from UTF-8 or UTF-16, with or without a byte-order mark, or failing those from Latin-1.
pub(crate) fn decode(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, str>> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text: Option<String> =
            char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(|c| c.ok()).collect();
        let text = text.filter(|_| odd.is_empty());
        text.map(Cow::Owned)
            .ok_or_else(|| Error::malformed("the UTF-16 text is cut off or damaged"))
    };
    let latin1 = |bytes: &[u8]| {
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        Cow::Owned(bytes.iter().map(|&byte| char::from(byte)).collect())
    };
    let mut text = match &*bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes)?,
        _ => match bytes {
            Cow::Borrowed(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| latin1(bytes), Cow::Borrowed)
            }
            Cow::Owned(bytes) => {
                String::from_utf8(bytes).map_or_else(|error| latin1(error.as_bytes()), Cow::Owned)
            }
        },
    };
    if text.contains('\0') {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "this is not a text file, as every level format is",
        ));
    }
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    if marks > 0 {
        text.to_mut().drain(..marks);
    }
    Ok(text)
}
