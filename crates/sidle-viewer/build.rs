//! Builds the manual's page on each method into the viewer. Away from the repository there are none.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = Path::new("../../docs/methods");
    let mut pages = Vec::new();
    if folder.is_dir() {
        println!("cargo::rerun-if-changed={}", folder.display());
        for file in folder.read_dir()? {
            let file = file?.path();
            if let Some(id) = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) {
                pages.push((id.to_owned(), fs::read_to_string(&file)?));
            }
        }
    }
    let platformer = "../../docs/platformer.md";
    if let Ok(page) = fs::read_to_string(platformer) {
        println!("cargo::rerun-if-changed={platformer}");
        pages.push(("platformer".into(), page));
    }
    pages.sort();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("pages.rs"), format!("&{pages:?}"))
}
