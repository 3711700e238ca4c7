//! Levels typed as text: character grids, number grids and Moving AI maps.

mod characters;
mod moving_ai;
mod numbers;
mod write;

pub(crate) use characters::read as read_characters;
pub(crate) use moving_ai::read as read_moving_ai;
pub(crate) use numbers::read as read_numbers;
pub use write::{has_only_grid_slopes, text_grid, tile_rows};

use crate::error::{Error, Result, quoted};
use crate::report::{Noun, Tally};
use crate::{Format, LoadOptions, limits};

/// What spreadsheets put between cells, and leave behind at the end of a line.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Room for titles and headers above a grid of the largest size.
const HEADING_LINES: usize = 64;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// Without trailing spaces and separators.
    text: &'a str,
    trailing_spaces: usize,
}

impl Line<'_> {
    fn error(&self, column: usize, cause: impl Into<String>) -> Error {
        Error::malformed(cause).at(self.number, column)
    }

    fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// An error for a row that should be `expected` cells long, at the column where it differs.
    fn ragged(&self, column: usize, found: usize, expected: usize) -> Error {
        if found == 0 {
            return self.error(column, "a blank line inside the grid");
        }
        self.error(column, format!("this row has {found} cells, where {expected} were expected"))
    }

    /// The two numbers of a `width height` line.
    fn as_size(&self) -> Option<[usize; 2]> {
        let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "xX×\"".contains(c);
        let mut numbers = self.text.split(is_gap).filter(|part| !part.is_empty()).map(str::parse);
        let size = [numbers.next()?.ok()?, numbers.next()?.ok()?];
        numbers.next().is_none().then_some(size)
    }

    /// Some games write the height first. Either way the line agrees with the grid, or does not.
    fn check_size(&self, [width, height]: [usize; 2], columns: usize, rows: usize) -> Result<()> {
        if [width, height] == [columns, rows] || [height, width] == [columns, rows] {
            return Ok(());
        }
        Err(self.error(
            1,
            format!("this line says {width} x {height}, but the grid is {columns} x {rows}"),
        ))
    }

    fn note_as_title(&self, left_out: &mut Tally) {
        if !self.text.is_empty() {
            left_out.add(1, Noun::Line, format!("taken as a title: {}", quoted(self.text.trim())));
        }
    }
}

/// The lines from the first that is not blank to the last.
fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    // DOS editors end a file with Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == '\u{1a}';
    let ending = if text.trim_end().contains('\n') || !text.contains('\r') { '\n' } else { '\r' };
    let content_end = text.trim_end_matches(is_padding).len();
    let end = text[content_end..].find(ending).map_or(text.len(), |length| content_end + length);

    let all = text[..end].split(ending).enumerate().map(|(index, raw)| {
        let text = raw.trim_end_matches(is_padding);
        let trailing_spaces = raw[text.len()..].bytes().take_while(|&byte| byte == b' ').count();
        Line { number: index + 1, text, trailing_spaces }
    });
    let most = limits::SIDE as usize + HEADING_LINES;
    let lines: Vec<_> = all.skip_while(|line| line.text.is_empty()).take(most + 1).collect();
    if lines.len() > most {
        return Err(Error::too_large(format!(
            "the grid is past the limit of {} rows",
            limits::SIDE
        )));
    }
    if lines.is_empty() {
        return Err(Error::malformed("the file is empty"));
    }
    Ok(lines)
}

/// The kind of grid that most lines look like. The last line, never a title, breaks a tie.
pub(crate) fn format(text: &str) -> Result<Format> {
    let lines = lines(text)?;
    if moving_ai::has_header(&lines) {
        return Ok(Format::MovingAi);
    }
    // Ledges and slopes alone have nothing to vote with.
    if let [size, rows @ ..] = &lines[..]
        && size.as_size().is_some()
        && !rows.is_empty()
        && rows.iter().all(characters::is_drawn)
    {
        return Ok(Format::Characters);
    }
    let vote = |line: &Line<'_>| {
        let start = &line.text.trim_start().as_bytes();
        let start = &start[..start.len().min(64)];
        let digits = start.iter().filter(|byte| byte.is_ascii_digit()).count();
        let count = |wanted: &[u8]| start.iter().filter(|byte| wanted.contains(byte)).count();
        let letters = start.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        match () {
            () if digits > letters && digits > count(b"#.") => 1,
            () if count(b"#.P") * 2 > letters => -1,
            () => 0,
        }
    };
    let votes = 2 * lines.iter().map(vote).sum::<i32>() + lines.last().map_or(0, vote);
    Ok(if votes > 0 { Format::Numbers } else { Format::Characters })
}

fn refuse_rules(options: &LoadOptions, walls: &str) -> Result<()> {
    let Some((role, _)) = options.rules().next() else { return Ok(()) };
    let flag = role.flag().unwrap_or("a rule");
    Err(Error::bad_option(format!("{flag} does not apply here: the walls are always {walls}")))
}

/// The length that most rows have, so that an error blames the odd one out.
fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts = std::collections::HashMap::new();
    for (index, width) in widths.enumerate().filter(|&(_, width)| width > 0) {
        counts.entry(width).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, rank)| rank).map_or(0, |(width, _)| width)
}
