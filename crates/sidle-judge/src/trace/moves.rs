//! The input of a run: its motions, without where they ended.

use std::io::Read;

use super::number::{self, Numbers};
use super::{MAX_BYTES, TraceError, text};

const COLUMNS: [&str; 4] = ["dx", "dy", "count", "drop"];

/// How many lines may come before a header.
const MAX_PREAMBLE: usize = 100;

const FOUR_CELLS: &str = "decimal commas need semicolons between the cells; if the fourth cell is a \
                          drop, begin with the header dx,dy,count,drop";

/// The most of a line that an error quotes, in characters.
const MAX_QUOTED: usize = 40;

/// Motions to replay, from lines of `dx,dy`, `dx,dy,count` or `dx,dy,count,drop`.
///
/// ```
/// let moves = sidle_judge::Moves::from_reader("0.5,0,2\n0,-1\n".as_bytes())?;
/// assert_eq!(Vec::from_iter(moves.motions()), [[0.5, 0.0], [0.5, 0.0], [0.0, -1.0]]);
/// # Ok::<(), sidle_judge::TraceError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Moves(Vec<Leg>);

/// One line: a motion, the number of steps for which it is kept up, and whether they are drops.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Leg {
    motion: [f64; 2],
    count: u64,
    is_dropping: bool,
}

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
        self.steps().map(|(motion, _)| motion)
    }

    /// The motion of each step, and whether it is a drop.
    pub fn steps(&self) -> impl Iterator<Item = ([f64; 2], bool)> {
        self.0.iter().flat_map(|leg| (0..leg.count).map(|_| (leg.motion, leg.is_dropping)))
    }

    /// Whether any step is a drop.
    pub fn has_drops(&self) -> bool {
        self.0.iter().any(|leg| leg.is_dropping && leg.count > 0)
    }
}

/// Where the [`COLUMNS`] stand in a line, and how many cells it may have.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    order: [Option<usize>; 4],
    width: usize,
}

impl Layout {
    const PLAIN: Self = Self { order: [Some(0), Some(1), Some(2), Some(3)], width: 4 };

    /// The layout that this line names, if it is a header. NumPy writes one as a comment.
    fn named_by(line: &str) -> Option<Result<Self, String>> {
        let cells = cells(line.trim_start_matches(['#', ' ']));
        let [dx, dy, count, drop] =
            COLUMNS.map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
        let count = count.or((cells.len() == 2).then_some(2));
        let layout = Self { order: [Some(dx?), Some(dy?), count, drop], width: cells.len().max(3) };
        match (count, cells.len() - usize::from(drop.is_some())) {
            (_, 2) | (Some(_), 3) => Some(Ok(layout)),
            _ if line.trim_start().starts_with('#') => None,
            (Some(_), _) => Some(Ok(layout)),
            // One of the others may be the count under another name.
            (None, _) => {
                Some(Err("a header with more than dx, dy and drop must name count".into()))
            }
        }
    }
}

fn parse(text: &str) -> Result<Vec<Leg>, String> {
    let lines = || (1..).zip(text.lines());
    let locate = |number: usize, line: &str, cause: String| {
        let line: String = line.trim().chars().take(MAX_QUOTED).collect();
        format!("line {number}, {line:?}: {cause}")
    };
    // Whatever stands above a header is a title, unless it is a move.
    let is_move = |line| read_move(&cells(line), Layout::PLAIN, &mut Numbers::default()).is_ok();
    let header = (lines().take(MAX_PREAMBLE).take_while(|(_, line)| !is_move(line)))
        .find_map(|(number, line)| Some((number, line, Layout::named_by(line)?)));
    let (skipped, layout) = match header.clone() {
        Some((number, line, layout)) => (number, layout.map_err(|why| locate(number, line, why))?),
        None => (usize::from(text.starts_with("sep=")), Layout::PLAIN),
    };

    let mut numbers = Numbers::default();
    let mut moves = Vec::new();
    // With no header and no point, `1,5,2,0` could be two numbers with decimal commas.
    let mut doubtful = None;
    for (number, line) in lines().skip(skipped) {
        let cells = cells(line);
        if header.is_none() && cells.len() == 4 && line.contains(&cells.join(",")) {
            doubtful = doubtful.or(Some((number, line)));
        }
        match read_move(&cells, layout, &mut numbers) {
            Ok(found) => moves.push(found),
            // Files that were joined together have their header more than once.
            Err(_) if cells.is_empty() || Layout::named_by(line) == Some(Ok(layout)) => {}
            Err(cause) => return Err(locate(number, line, cause)),
        }
    }
    match doubtful.filter(|_| !numbers.has_points()) {
        Some((number, line)) => Err(locate(number, line, FOUR_CELLS.into())),
        None => Ok(moves),
    }
}

fn read_move(cells: &[&str], layout: Layout, numbers: &mut Numbers) -> Result<Leg, String> {
    if !(2..=layout.width).contains(&cells.len()) {
        return Err("expected dx,dy or dx,dy,count; decimal commas need semicolons between the \
                    cells, and a comment starts with #"
            .into());
    }
    let cell = |column: Option<usize>| cells.get(column?).copied();
    let [dx, dy, count, drop] = layout.order.map(|column| cell(column).unwrap_or(""));
    let is_dropping = number::flag(drop).map_err(|why| match layout {
        Layout::PLAIN => format!("drop {why}; decimal commas need semicolons between the cells"),
        _ => format!("drop {why}"),
    })?;
    let mut real = |name, cell| numbers.real(cell).map_err(|why| format!("{name} {why}"));
    let motion = [real("dx", dx)?, real("dy", dy)?];
    // Nothing later would show that this was read wrongly.
    if count.split_once('.').is_some_and(|(units, zeros)| units != "0" && zeros.len() == 3) {
        return Err("count could be a decimal or thousands; write it with digits alone".into());
    }
    let count = if count.is_empty() { Ok(1) } else { number::whole(count) };
    Ok(Leg { motion, count: count.map_err(|why| format!("count {why}"))?, is_dropping })
}

/// A line's cells, without quotes, a comment, or the empty ones at the end.
fn cells(line: &str) -> Vec<&str> {
    let is_comment = |&at: &usize| {
        line[..at].chars().next_back().is_none_or(char::is_whitespace) && !is_failed(&line[at..])
    };
    let comment = line.match_indices('#').map(|(at, _)| at).take(COLUMNS.len()).find(is_comment);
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

/// Whether text opens with a spreadsheet's failed cell, which must not pass for a comment:
/// `#DIV/0!`, `#NAME?`, `#N/A`, or the `###` of a number too wide for its column.
fn is_failed(text: &str) -> bool {
    let cell = text.split([',', ';', '|', '\t']).next().unwrap_or(text);
    let is_code = !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    let is_too_wide = cell.len() > 1 && cell != text && cell.bytes().all(|byte| byte == b'#');
    is_too_wide || (is_code && (cell.ends_with(['!', '?']) || cell.starts_with("#N/")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_as_people_save_them_read_like_a_clean_one() {
        for text in [
            "0.5,-1,2\n3,0\n",
            "\u{feff}0.5, -1, 2,\r\n\r\n3,\t0,,",
            "# right and up, dx and dy\n0.5,-1,2 # twice\n#9,9\n3 0",
            "sep=;\n0,5;-1;2\n3;0;",
            "My run\n\nCount\tDY\tDX\tNote\n2\t-1\t0.5\tgo\n\t0\t3\n",
            "# dy dx count\n-1 5e-1 2.0\n0 3 1",
            "dx,dy,count\n\"0,5\",\"-1\",2\ndx,dy,count\n3,0",
        ] {
            let moves = Moves::from_reader(text.as_bytes()).expect(text);
            let steps = [([0.5, -1.0], false), ([0.5, -1.0], false), ([3.0, 0.0], false)];
            assert_eq!(Vec::from_iter(moves.steps()), steps, "{text:?}");
        }
    }

    #[test]
    fn a_drop_is_a_fourth_cell_or_a_named_column() {
        for text in [
            "0,0.5\n0,1,1,1",
            "0;0,5;1;0\n0;1;;1",
            "dx,dy,drop\n0,0.5\n0,1,1",
            "Drop,count,dx,dy\nFALSE,1,0,0.5\nTRUE,1,0,1",
        ] {
            let moves = Moves::from_reader(text.as_bytes()).expect(text);
            assert_eq!(Vec::from_iter(moves.steps()), [([0.0, 0.5], false), ([0.0, 1.0], true)]);
        }
    }

    #[test]
    fn what_could_be_misread_is_refused_by_line() {
        for (text, cause) in [
            ("1,0\n1", "line 2, \"1\": expected dx,dy"),
            ("0,5,0,25", "decimal commas"),
            ("1,5,2,0", "decimal commas"),
            ("dx,dy,drop\n1,0,2", "drop is not 1 or 0"),
            ("1,0,1.5", "count is not a whole number"),
            ("1,0,-1", "count is not a whole number"),
            ("1,0,1.000", "digits alone"),
            ("1,up", "dy is not a number"),
            ("#DIV/0!,1", "dx is not a number"),
            ("1\t0\t#N/A", "count is not a whole number"),
            ("dx,dy,repeat\n1,0,5", "must name count"),
        ] {
            let error = Moves::from_reader(text.as_bytes()).expect_err(text).to_string();
            assert!(error.contains(cause), "{text:?}: {error}");
        }
    }
}
