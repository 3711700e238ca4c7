//! The parts of the manual's pages that a program writes.

use std::fs;
use std::path::Path;

use anyhow::Context;

/// For each name, replaces what stands between `<!-- figures: NAME -->` and the next
/// `<!-- end -->` in a page.
pub fn rewrite_sections<'a>(
    path: &Path,
    sections: impl IntoIterator<Item = (&'a str, String)>,
) -> anyhow::Result<()> {
    let mut page = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    for (name, text) in sections {
        let opening = format!("<!-- figures: {name} -->");
        let missing = |what| format!("{} has no {what} {opening}", path.display());
        let start = page.find(&opening).with_context(|| missing("line"))? + opening.len();
        let length = page[start..].find("<!-- end -->").with_context(|| missing("end to"))?;
        page.replace_range(start..start + length, &format!("\n{}\n\n", text.trim_end()));
    }
    fs::write(path, page).with_context(|| path.display().to_string())
}
