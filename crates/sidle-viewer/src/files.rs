//! Writing the user's files.

use std::io::Write;
use std::path::Path;

use crate::Error;

/// Writes beside `path` and then renames, so that a failure leaves the old file whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // Through a link, to the file that it names.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = target.metadata().ok();
    let mut draft = target.clone().into_os_string();
    draft.push(format!(".{}.part", std::process::id()));
    let replace = || {
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(bytes)?;
        if let Some(old) = &old {
            file.set_permissions(old.permissions())?;
        }
        drop(file);
        std::fs::rename(&draft, &target)
    };
    let is_special = old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly());
    let written = if is_special { std::fs::write(&target, bytes) } else { replace() };
    written.map_err(|error| {
        let _ = std::fs::remove_file(&draft);
        Error::write(path, error)
    })
}
