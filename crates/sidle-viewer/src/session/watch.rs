//! Reading a level again when one of its files is saved.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use sidle_levels::{Level, LoadOptions};

/// A file is read once it has been left alone for this long, since an editor saves in steps.
const SETTLING: Duration = Duration::from_millis(150);

/// `None` for a file that is missing.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// Looks at times and sizes. Unlike a notification, that survives an editor that saves by renaming,
/// and works on a network drive.
#[derive(Debug)]
pub(super) struct Watch {
    options: LoadOptions,
    /// The level's own file comes first.
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    looked: Instant,
    has_changed: bool,
}

impl Watch {
    pub fn new(level: &Level, options: LoadOptions) -> Self {
        // A pipe can be read only once.
        let can_be_read_again = level.files().first().is_some_and(|file| file.is_file());
        let files = if can_be_read_again { level.files().to_vec() } else { Vec::new() };
        let stamps = files.iter().map(stamp).collect();
        Self { options, files, stamps, looked: Instant::now(), has_changed: false }
    }

    /// The level as it is now, if a file has been saved since the last call.
    pub fn poll(&mut self) -> Option<Result<Level, sidle_levels::Error>> {
        if self.looked.elapsed() < SETTLING {
            return None;
        }
        self.looked = Instant::now();
        let stamps: Vec<_> = self.files.iter().map(stamp).collect();
        if stamps != self.stamps {
            (self.stamps, self.has_changed) = (stamps, true);
            return None;
        }
        if !std::mem::take(&mut self.has_changed) {
            return None;
        }
        let loaded = Level::load(self.files.first()?, &self.options);
        let needed = match &loaded {
            Ok(level) => level.files().to_vec(),
            Err(error) => error.file().map(PathBuf::from).into_iter().collect(),
        };
        for file in needed {
            if !self.files.contains(&file) {
                self.stamps.push(stamp(&file));
                self.files.push(file);
            }
        }
        Some(loaded)
    }
}

fn stamp(file: &PathBuf) -> Stamp {
    std::fs::metadata(file).ok().map(|about| (about.modified().ok(), about.len()))
}
