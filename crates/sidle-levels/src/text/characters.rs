//! Grids of `#` for a wall, `.` or a space for floor, and `P` for the spawn.

use glam::{DVec2, I64Vec2};

use super::{Line, lines, refuse_rules, usual_width};
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::report::{Noun, Tally};
use crate::{LoadOptions, Report};

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Draft> {
    let lines = lines(text)?;
    let Some(first_row) = lines.iter().position(is_row) else {
        check_characters(&lines)?;
        return Err(Error::malformed("the file has no grid"));
    };
    let (heading, rows) = lines.split_at(first_row);
    check_characters(rows)?;
    refuse_rules(options, "#")?;

    let padded = uses_spaces_as_floor(rows);
    let mut columns =
        if padded { rows.iter().map(Line::width).max().unwrap_or(0) } else { even_width(rows)? };
    let mut left_out = Tally::default();
    for line in heading {
        match line.as_size() {
            // An editor may have trimmed a last column that was all spaces.
            Some([width, height]) if padded && height == rows.len() && width > columns => {
                columns = width
            }
            Some(size) => line.check_size(size, columns, rows.len())?,
            None if could_be_row(line, columns) => check_characters(&[*line])?,
            None => line.note_as_title(&mut left_out),
        }
    }

    let size = I64Vec2::new(columns.try_into().unwrap_or(i64::MAX), rows.len() as i64);
    let mut draft = Draft::new(I64Vec2::ZERO, size, DVec2::ONE)?;
    let (mut walls, mut spawn) = (0, None);
    for (y, line) in rows.iter().enumerate() {
        for (x, character) in line.text.bytes().enumerate() {
            let cell = I64Vec2::new(x as i64, y as i64);
            if character == b'#' {
                draft.set_tile(cell);
                walls += 1;
            } else if character == b'P'
                && let Some((_, first)) = spawn.replace((cell, line.number))
            {
                return Err(
                    line.error(x + 1, format!("a second spawn point: line {first} has a P too"))
                );
            }
        }
    }
    let mut taken = Tally::default();
    taken.add(walls, Noun::Tile, "drawn as #".into(), None);
    draft.report = Report::new(&[], taken, left_out);
    if let Some((cell, line)) = spawn {
        draft.set_spawn(cell.as_dvec2() + 0.5, format!("the P on line {line}"))?;
    }
    Ok(draft)
}

fn is_grid_character(character: char) -> bool {
    matches!(character, '#' | '.' | ' ' | 'P')
}

/// A row with a typing mistake must be reported, so a line in doubt is a row and not a title.
fn is_row(line: &Line<'_>) -> bool {
    let text = line.text.trim_start();
    let known = text.chars().filter(|&c| is_grid_character(c)).count();
    text.contains(['#', '.', 'P']) && 2 * known >= text.chars().count()
}

/// A line as wide as the grid and drawn like it, only in other characters: `WWWW` or `W.WW`.
fn could_be_row(line: &Line<'_>, columns: usize) -> bool {
    let first = line.text.chars().next();
    let is_drawn = line.text.chars().all(|c| Some(c) == first || c == '#' || c == '.');
    is_drawn && line.width() == columns
}

fn check_characters(rows: &[Line<'_>]) -> Result<()> {
    for line in rows {
        if let Some((x, odd)) = line.text.chars().enumerate().find(|&(_, c)| !is_grid_character(c))
        {
            let odd = quoted(&odd.to_string());
            let known = "# is solid, . or a space is floor, and P is the spawn";
            return Err(line.error(x + 1, format!("unknown character {odd}: {known}")));
        }
    }
    Ok(())
}

fn uses_spaces_as_floor(rows: &[Line<'_>]) -> bool {
    let spaced: Vec<_> = rows.iter().filter(|line| line.text.contains(' ')).collect();
    if !rows.iter().any(|line| line.text.contains('.')) {
        let widest = rows.iter().map(Line::width).max().unwrap_or(0);
        let reaches_edge = |line: &Line<'_>| line.width() + line.trailing_spaces >= widest;
        return !spaced.is_empty() || rows.iter().all(reaches_edge);
    }
    // Among dots, spaces that only make one row stick out are a slip of the thumb.
    let usual = usual_width(rows.iter().map(Line::width));
    let unspaced_width = |line: &Line<'_>| line.text.bytes().filter(|&byte| byte != b' ').count();
    match spaced[..] {
        [] => false,
        [line] => line.width() <= usual || unspaced_width(line) != usual,
        _ => true,
    }
}

fn even_width(rows: &[Line<'_>]) -> Result<usize> {
    let usual = usual_width(rows.iter().map(Line::width));
    // A row may still end in floor that is written as spaces.
    let widest = rows.iter().map(Line::width).max().unwrap_or(0);
    let fills = |line: &Line<'_>, width| {
        line.width() == width || line.width() + line.trailing_spaces == width
    };
    let width = if rows.iter().all(|line| fills(line, widest)) { widest } else { usual };
    match rows.iter().find(|line| !fills(line, width)) {
        Some(line) => Err(line.ragged(line.width().min(width) + 1, line.width(), width)),
        None => Ok(width),
    }
}
