//! Grids of `#` for a wall, `.` or a space for floor, `P` for the spawn, `-` for a one-way
//! platform, and `/` and `\` for slopes.

use glam::{DVec2, I64Vec2};
use sidle::Material;

use super::{Line, lines, refuse_rules, usual_width};
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::report::{Noun, Tally};
use crate::{LoadOptions, Report, Role};

/// Each slope's character, and its corners within its cell.
pub(super) const SLOPES: [(u8, [[f64; 2]; 3]); 2] =
    [(b'/', [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), (b'\\', [[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]])];

pub(super) fn ledge() -> Material {
    Material::one_way([0.0, -1.0])
}

pub(crate) fn read(text: &str, options: &LoadOptions) -> Result<Draft> {
    let lines = lines(text)?;
    let (heading, rows) = lines.split_at(first_row(&lines));
    if rows.is_empty() {
        check_characters(&lines)?;
        return Err(Error::malformed("the file has no grid, or no `width height` line above it"));
    }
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
            None => {
                if could_be_row(line.text, columns) {
                    check_characters(&[*line])?;
                }
                line.note_as_title(&mut left_out);
            }
        }
    }

    let size = I64Vec2::new(columns.try_into().unwrap_or(i64::MAX), rows.len() as i64);
    let mut draft = Draft::new(I64Vec2::ZERO, size, DVec2::ONE)?;
    let (mut walls, mut ledges, mut spawn) = (0, 0, None);
    for (y, line) in rows.iter().enumerate() {
        for (x, character) in line.text.bytes().enumerate() {
            let cell = I64Vec2::new(x as i64, y as i64);
            if character == b'#' {
                draft.set_tile(cell, Material::SOLID);
                walls += 1;
            } else if character == b'-' {
                draft.set_tile(cell, ledge());
                ledges += 1;
            } else if let Some((_, corners)) = SLOPES.iter().find(|(own, _)| *own == character) {
                draft.add_piece(
                    corners.map(|c| cell.as_dvec2() + DVec2::from(c)),
                    Material::SOLID,
                )?;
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
    taken.add(walls, Noun::Tile, "drawn as #".into());
    taken.add(draft.piece_count() as u64, Noun::Tile, r"drawn as a slope, / or \".into());
    taken.add_as(Role::OneWay, ledges, Noun::Tile, "drawn as -".into(), None);
    draft.report = Report::new(&[], taken, left_out);
    let row_like =
        heading.iter().rev().take_while(|line| is_drawn(line) && line.width() == columns);
    if let Some((others, line)) = row_like.enumerate().last()
        && !heading.iter().any(|line| line.as_size().is_some())
    {
        let (number, height) = (line.number, rows.len() + others + 1);
        draft.report.warn(&format!(
            "line {number} is taken as a title: if it is a row, put \"{columns} {height}\" above it"
        ));
    }
    if let Some((cell, line)) = spawn {
        draft.set_spawn(cell.as_dvec2() + 0.5, format!("the P on line {line}"))?;
    }
    Ok(draft)
}

/// Where the grid starts. A line of dashes or slashes may be a row or part of a title, and a
/// `width height` line settles which.
fn first_row(lines: &[Line<'_>]) -> usize {
    let sure = lines.iter().position(|line| is_row(line.text)).unwrap_or(lines.len());
    let (above, rows) = lines.split_at(sure);
    let columns = usual_width(rows.iter().map(Line::width));
    let drawn = sure - above.iter().rev().take_while(|line| is_drawn(line)).count();
    if let Some([first, second]) = above.iter().rev().find_map(Line::as_size) {
        // Some games write the height first.
        let is_swapped = second != rows.len() && first != columns && second == columns;
        let start = lines.len().saturating_sub(if is_swapped { first } else { second });
        return if (drawn..=sure).contains(&start) { start } else { sure };
    }
    let is_underline = |at: usize| {
        let is_dashes = lines[at].text.bytes().all(|byte| byte == b'-');
        at == drawn && at > 0 && !lines[at - 1].text.is_empty() && is_dashes
    };
    (drawn..sure)
        .find(|&at| could_be_row(lines[at].text, columns) && !is_underline(at))
        .unwrap_or(sure)
}

fn is_grid_character(character: char) -> bool {
    matches!(character, '#' | '.' | ' ' | 'P' | '-' | '/' | '\\')
}

pub(super) fn is_drawn(line: &Line<'_>) -> bool {
    !line.text.is_empty() && line.text.chars().all(is_grid_character)
}

/// A row with a typing mistake must be reported, so a line in doubt is a row and not a title.
/// Dashes and slashes do not count, since titles are ruled with them.
pub(super) fn is_row(text: &str) -> bool {
    let text = text.trim_start();
    let known = text.chars().filter(|c| matches!(c, '#' | '.' | ' ' | 'P')).count();
    text.contains(['#', '.', 'P']) && 2 * known >= text.chars().count()
}

/// A line as wide as the grid and drawn like it, only in other characters: `WWWW` or `-.--`.
fn could_be_row(text: &str, columns: usize) -> bool {
    let first = text.chars().next();
    let is_alike = text.chars().all(|c| Some(c) == first || c == '#' || c == '.');
    is_alike && text.chars().count() == columns
}

fn check_characters(rows: &[Line<'_>]) -> Result<()> {
    for line in rows {
        if let Some((x, odd)) = line.text.chars().enumerate().find(|&(_, c)| !is_grid_character(c))
        {
            let odd = quoted(&odd.to_string());
            let known = r"# is solid, . or a space is floor, P is the spawn, - is one-way, and / and \ are slopes";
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
