//! Reading a level again when one of its files is saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use web_time::Instant;

use crate::open::{Images, Opened, Origin};

/// A file is read once it has been left alone for this long, since an editor saves in steps.
const SETTLING: Duration = Duration::from_millis(150);

/// `None` for a file that is missing.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// Looks at times and sizes. Unlike a notification, that survives an editor that saves by renaming,
/// and works on a network drive.
#[derive(Debug)]
pub(super) struct Watch {
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    looked: Instant,
    has_changed: bool,
}

impl Watch {
    pub fn new(opened: &Opened) -> Self {
        let is_on_disk = matches!(opened.origin, Some(Origin::Disk(_)));
        let files = if is_on_disk { files_of(opened) } else { Vec::new() };
        let stamps = files.iter().map(stamp).collect();
        Self { files, stamps, looked: Instant::now(), has_changed: false }
    }

    /// The level as it is now, if a file has been saved since the last call.
    pub fn poll(&mut self, opened: &Opened) -> Option<Result<Opened, sidle_levels::Error>> {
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
        let loaded = Opened::read(opened.origin.as_ref()?, &opened.options, &mut Images::default());
        let needed = match &loaded {
            Ok(opened) => files_of(opened),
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

fn files_of(opened: &Opened) -> Vec<PathBuf> {
    let images = opened.scenery.iter().flat_map(|scenery| scenery.images());
    opened.level.files().iter().chain(images).cloned().collect()
}

fn stamp(file: &PathBuf) -> Stamp {
    std::fs::metadata(file).ok().map(|about| (about.modified().ok(), about.len()))
}
