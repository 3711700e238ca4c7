//! Files that were picked or dropped in a browser, which does not say what folders they were in.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The oldest come first. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf(Vec<(PathBuf, Arc<[u8]>)>);

impl Shelf {
    pub fn add(&mut self, path: PathBuf, bytes: Arc<[u8]>) {
        self.0.retain(|(own, _)| *own != path);
        self.0.push((path, bytes));
    }

    pub fn paths(&self) -> impl DoubleEndedIterator<Item = &Path> {
        self.0.iter().map(|(path, _)| &**path)
    }

    /// The file of this name that has most of the same folders above it, and of those the newest.
    pub fn read(&self, wanted: &Path) -> io::Result<Vec<u8>> {
        let likeness = |path: &Path| {
            let pairs = path.iter().rev().zip(wanted.iter().rev());
            (path == wanted, pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count())
        };
        let best = self.0.iter().max_by_key(|(path, _)| likeness(path));
        let found = best.filter(|(path, _)| likeness(path).1 > 0).map(|(_, bytes)| bytes.to_vec());
        found.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "pick or drop that file too"))
    }
}
