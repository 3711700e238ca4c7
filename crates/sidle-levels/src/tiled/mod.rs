//! Tiled maps. Both forms are parsed into one `model`; `link` follows its references and counts
//! its tiles; `choose` says what is solid; and `build` places it.

mod build;
mod choose;
mod data;
mod json;
mod link;
mod model;
mod offers;
mod xml;

use std::path::Path;

use crate::draft::Draft;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::Files;
use crate::report::Menu;
use crate::{LoadOptions, Report};
use choose::{Choice, Mode};
use model::Document;

pub(crate) fn read(
    path: &Path,
    text: &str,
    options: &LoadOptions,
    files: &mut Files<'_>,
) -> Result<Draft> {
    let map = match parse(text)? {
        Document::Map(map) => link::link(map, path, files)?,
        other => {
            let cause = format!("this is a Tiled {}: open a map that uses it", other.role());
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    let menu = || Menu { path, options, offers: offers::list(&map) };
    let choice = if options.solid.is_empty() {
        let guesses = [Mode::Marks, Mode::WallsLayer { rank: 0 }, Mode::WallsLayer { rank: 1 }];
        (guesses.into_iter().map(|mode| Choice::make(&map, mode)))
            .find(|choice| !choice.taken.is_empty())
            .ok_or_else(|| menu().undecided("nothing in this map is marked as solid"))?
    } else if let Some(rule) = options.solid.iter().find(|rule| !offers::has_match(&map, rule)) {
        return Err(menu().unmatched(rule));
    } else {
        Choice::make(&map, Mode::Rules(&options.solid))
    };
    let mut draft = build::build(&map, &choice)?;
    draft.report = Report::new(&options.solid, choice.taken, choice.left_out);
    Ok(draft)
}

/// A map, tileset or template, in either form whatever the file is called.
fn parse(text: &str) -> Result<Document> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text),
        Some('{') => json::parse(text),
        Some(_) => Err(Error::malformed("the file is neither XML nor JSON")),
        None => Err(Error::malformed("the file is empty")),
    }
}

fn check_orientation(orientation: Option<&str>) -> Result<()> {
    let kind = match orientation {
        None | Some("orthogonal") => return Ok(()),
        Some("staggered") => "staggered isometric".to_owned(),
        Some(known @ ("isometric" | "hexagonal" | "oblique")) => known.to_owned(),
        Some(other) => quoted(other),
    };
    Err(Error::new(
        ErrorKind::Unsupported,
        format!("the map is {kind}, and only orthogonal maps can be read"),
    ))
}

/// A position or size in tiles, which exporters may write as `16.0`.
fn whole(pair: glam::DVec2) -> Result<glam::I64Vec2> {
    if pair != pair.round() {
        return Err(Error::malformed(format!(
            "{}, {} is not a whole number of tiles",
            pair.x, pair.y
        )));
    }
    Ok(pair.as_i64vec2())
}
