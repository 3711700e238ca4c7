//! The input of a run: its motions, without where they ended.

use std::io::Read;

use super::number::{self, Numbers};
use super::{MAX_BYTES, TraceError, text};

const COLUMNS: [&str; 3] = ["dx", "dy", "count"];

/// How many lines may come before a header.
const MAX_PREAMBLE: usize = 100;

/// The most of a line that an error quotes, in characters.
const MAX_QUOTED: usize = 40;

/// Motions to replay, from lines of `dx,dy` or `dx,dy,count`.
///
/// ```
/// let moves = sidle_judge::Moves::from_reader("0.5,0,2\n0,-1\n".as_bytes())?;
/// assert_eq!(Vec::from_iter(moves.motions()), [[0.5, 0.0], [0.5, 0.0], [0.0, -1.0]]);
/// # Ok::<(), sidle_judge::TraceError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Moves(Vec<([f64; 2], u64)>);

impl Moves {
    /// Reads a stream to its end. It may be as a spreadsheet saves it, and may have a header that
    /// names the columns, blank lines, and comments from `#`.
    pub fn from_reader(reader: impl Read) -> Result<Self, TraceError> {
        let mut bytes = Vec::new();
        reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(TraceError::TooLarge);
        }
        text::decode(&bytes).and_then(|text| parse(&text)).map(Self).map_err(TraceError::Malformed)
    }

    /// The motion of each step.
    pub fn motions(&self) -> impl Iterator<Item = [f64; 2]> {
        self.0.iter().flat_map(|&(motion, count)| (0..count).map(move |_| motion))
    }
}

fn parse(text: &str) -> Result<Vec<([f64; 2], u64)>, String> {
    let lines = || (1..).zip(text.lines().map(|line| (line, cells(line))));
    // Whatever stands above a header is a title, unless it is a move.
    let header = (lines().take(MAX_PREAMBLE))
        .take_while(|(_, (_, cells))| read_move(cells, [0, 1, 2], &mut Numbers::default()).is_err())
        .find_map(|(number, (_, cells))| Some((number, columns(&cells)?)));
    let (skipped, order) = header.unwrap_or((0, [0, 1, 2]));

    let mut numbers = Numbers::default();
    (lines().skip(skipped))
        .filter(|(_, (_, cells))| !cells.is_empty() && columns(cells) != Some(order))
        .map(|(number, (line, cells))| {
            read_move(&cells, order, &mut numbers).map_err(|cause| {
                let line: String = line.trim().chars().take(MAX_QUOTED).collect();
                format!("line {number}, {line:?}: {cause}")
            })
        })
        .collect()
}

/// Where `dx`, `dy` and `count` stand, if these cells are a header.
fn columns(cells: &[&str]) -> Option<[usize; 3]> {
    let [dx, dy, count] =
        COLUMNS.map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
    let has_no_others = cells.len() == 2 + usize::from(count.is_some());
    Some([dx?, dy?, count.unwrap_or(2)]).filter(|_| has_no_others)
}

fn read_move(
    cells: &[&str],
    order: [usize; 3],
    numbers: &mut Numbers,
) -> Result<([f64; 2], u64), String> {
    if !(2..=3).contains(&cells.len()) {
        return Err("expected dx,dy or dx,dy,count; decimal commas need semicolons between the \
                    cells, and a comment starts with #"
            .into());
    }
    let [dx, dy, count] = order.map(|column| cells.get(column).copied().unwrap_or(""));
    let mut real = |name, cell| numbers.real(cell).map_err(|why| format!("{name} {why}"));
    let motion = [real("dx", dx)?, real("dy", dy)?];
    // Nothing later would show that this was read wrongly.
    if count.split_once('.').is_some_and(|(units, zeros)| units != "0" && zeros.len() == 3) {
        return Err("count could be a decimal or thousands; write it with digits alone".into());
    }
    let count = if count.is_empty() { Ok(1) } else { number::whole(count) };
    Ok((motion, count.map_err(|why| format!("count {why}"))?))
}

/// A line's cells, without quotes, a comment, or the empty ones at the end.
fn cells(line: &str) -> Vec<&str> {
    let is_comment = |&at: &usize| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    let comment = line.match_indices('#').map(|(at, _)| at).find(is_comment);
    let line = line[..comment.unwrap_or(line.len())].trim_end().trim_start_matches(' ');
    // A tab after a comma only lines the columns up.
    let is_separator =
        |&mark: &char| line.contains(mark) && !(mark == '\t' && line.contains(",\t"));
    let separator = [';', '|', '\t', ','].into_iter().find(is_separator).unwrap_or(' ');

    let mut is_quoted = false;
    let split = line.split(|character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    });
    let mut cells: Vec<_> = split.map(|cell| unquoted(cell.trim())).collect();
    cells.retain(|cell| separator != ' ' || !cell.is_empty());
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
