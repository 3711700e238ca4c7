//! The `.map` files of the Moving AI pathfinding benchmarks.

use glam::{DVec2, I64Vec2};
use sidle::Material;

use super::{HEADING_LINES, Line, lines, refuse_rules};
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::report::{Noun, Tally};
use crate::{LoadOptions, Report, limits};

const SOLID: [(char, &str); 4] = [
    ('@', "out of bounds"),
    ('O', "out of bounds"),
    ('T', "trees"),
    ('W', "water, which a walker cannot enter"),
];
const FLOOR: [char; 3] = ['.', 'G', 'S'];

/// The rest of a header line that opens with `key`.
fn value<'a>(line: &Line<'a>, key: &str) -> Option<&'a str> {
    let text = line.text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    word.eq_ignore_ascii_case(key).then(|| rest.trim())
}

pub(super) fn has_header(lines: &[Line<'_>]) -> bool {
    let find = |key| lines.iter().take(HEADING_LINES).find_map(|line| value(line, key));
    find("type") == Some("octile") || find("height").is_some() && find("map") == Some("")
}

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Draft> {
    refuse_rules(options, "@, O, T and W")?;
    let lines = lines(text)?;
    let header_end =
        (lines.iter().rposition(|line| value(line, "map") == Some(""))).ok_or_else(|| {
            Error::malformed("the header has no \"map\" line: the file may be cut off")
        })?;
    let (header, rows) = lines.split_at(header_end + 1);
    let rows = &rows[rows.iter().take_while(|line| line.text.is_empty()).count()..];
    let side = |key| {
        let (line, text) = (header.iter().find_map(|line| Some((line, value(line, key)?))))
            .ok_or_else(|| Error::malformed(format!("the header gives no {key}")))?;
        text.parse::<i64>().map_err(|_| line.error(1, format!("{} is not a {key}", quoted(text))))
    };
    let size = I64Vec2::new(side("width")?, side("height")?);
    limits::check_grid(size.x, size.y)?;

    let (columns, height) = (size.x as usize, size.y as usize);
    if let Some(line) = rows.iter().take(height).find(|line| line.width() != columns) {
        return Err(line.ragged(line.width().min(columns) + 1, line.width(), columns));
    }
    if rows.len() != height {
        let line = rows.get(height).unwrap_or(&lines[lines.len() - 1]);
        let hint = if rows.len() < height { ": it may be cut off" } else { "" };
        return Err(line.error(
            1,
            format!("the header says {height} rows, but the map has {}{hint}", rows.len()),
        ));
    }

    let mut draft = Draft::new(I64Vec2::ZERO, size, DVec2::ONE)?;
    let mut counts = [0; SOLID.len()];
    for (y, line) in rows.iter().enumerate() {
        for (x, character) in line.text.chars().enumerate().filter(|(_, c)| !FLOOR.contains(c)) {
            let kind =
                SOLID.iter().position(|&(solid, _)| solid == character).ok_or_else(|| {
                    let odd = quoted(&character.to_string());
                    line.error(
                        x + 1,
                        format!("unknown character {odd}: Moving AI maps use . G S @ O T W"),
                    )
                })?;
            counts[kind] += 1;
            draft.set_tile(I64Vec2::new(x as i64, y as i64), Material::SOLID);
        }
    }
    let mut taken = Tally::default();
    for ((character, meaning), count) in SOLID.into_iter().zip(counts) {
        taken.add(count, Noun::Tile, format!("drawn as {character} ({meaning})"));
    }
    draft.report = Report::new(&[], taken, Tally::default());
    Ok(draft)
}
