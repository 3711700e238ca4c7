//! From the text of a CSV file to rows.

use csv::StringRecord;

use super::{
    Row,
    number::{Counts, Numbers, flag},
};

const SEPARATORS: [u8; 5] = *b",;\t| ";
const REQUIRED: [&str; 5] = ["step", "dx", "dy", "x", "y"];

/// How many lines that are not blank may come before the header, and how long it may be.
const MAX_PREAMBLE: usize = 1000;
const MAX_HEADER_BYTES: usize = 1 << 20;

/// The most of a cell that an error quotes, in characters.
const MAX_QUOTED: usize = 40;

/// The line that names the columns.
struct Header {
    separator: u8,
    /// The columns' names in lower case, without the empty ones at the end.
    names: Vec<String>,
    /// Its line number, and the offset of the line after it.
    line: usize,
    end: usize,
}

pub(super) fn rows(text: &str) -> Result<Vec<Row>, String> {
    let header = Header::find(text)?;
    let [step, dx, dy, x, y] = REQUIRED.map(|name| header.column(name).expect("it was found"));
    let [body, status, drop] = ["body", "status", "drop"].map(|name| header.column(name));

    let (mut numbers, mut counts) = (Numbers::default(), Counts::default());
    let mut rows = Vec::new();
    let mut record = StringRecord::new();
    let table = &text[header.end..];
    let mut reader = reader(table, header.separator);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let cells = cells(&record, header.separator);
        let is_comment = cells.first().is_some_and(|cell| cell.starts_with("# ") || *cell == "#");
        if cells.is_empty() || is_comment || header.is_repeated_by(&cells) {
            continue;
        }
        let line = || {
            // A record's position is before the blank lines that lead up to it.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let blanks = table[start..].bytes().take_while(|byte| *byte == b'\n').count();
            header.line + 1 + table[..start].matches('\n').count() + blanks
        };
        if cells
            .iter()
            .any(|cell| cell.contains('\n') && cell.matches(header.separator as char).count() > 3)
        {
            return Err(format!("line {}: a quote is opened and not closed", line()));
        }
        if cells.len() > header.names.len() {
            return Err(format!(
                "line {}: {} cells under {} column names; decimal commas need quotes, or \
                 semicolons between the cells",
                line(),
                cells.len(),
                header.names.len()
            ));
        }
        let cell = |column: usize| cells.get(column).copied().unwrap_or("");
        let complain = |column: usize, problem: &str| {
            let (name, text) = (&header.names[column], cell(column));
            let text: String = text.chars().take(MAX_QUOTED).collect();
            match text.as_str() {
                "" => format!("line {}: column `{name}` is empty", line()),
                _ => format!("line {}, column `{name}`: {text:?} {problem}", line()),
            }
        };
        let mut whole = |column| counts.whole(cell(column)).map_err(|why| complain(column, why));
        let mut real = |column| numbers.real(cell(column)).map_err(|why| complain(column, why));

        let step = whole(step)?;
        let body = body.map_or(Ok(0), whole)? as usize;
        // Nothing was asked of a body at the start, so a log may well leave that blank.
        let is_bare_start = step == 0 && cell(dx).is_empty() && cell(dy).is_empty();
        let motion = if is_bare_start { [0.0; 2] } else { [real(dx)?, real(dy)?] };
        let yes_or_no = |column| flag(cell(column)).map_err(|why| complain(column, why));
        let row = Row::new(step, body, motion, [real(x)?, real(y)?])
            .with_drop(drop.map_or(Ok(false), yes_or_no)?);
        rows.push(row.with_status(status.map_or("", cell).to_owned()));
    }
    if rows.is_empty() {
        return Err("there are no rows under the header".into());
    }
    Ok(rows)
}

impl Header {
    /// The first line that names all the required columns, split at whichever separator does it.
    fn find(text: &str) -> Result<Self, String> {
        let mut end = 0;
        let lines = text.split_inclusive('\n').zip(1..).map(|(line, number)| {
            end += line.len();
            (line, number, end)
        });
        let lines = lines.filter(|(line, ..)| !line.trim().is_empty()).take(MAX_PREAMBLE);

        let mut closest = (0, REQUIRED.to_vec());
        for (text, line, end) in lines.filter(|(line, ..)| line.len() <= MAX_HEADER_BYTES) {
            for separator in SEPARATORS {
                let mut record = StringRecord::new();
                if reader(text, separator).read_record(&mut record).is_err() {
                    continue;
                }
                let names = cells(&record, separator).into_iter().map(column_name).collect();
                let header = Self { separator, names, line, end };
                let missing = REQUIRED.into_iter().filter(|name| header.column(name).is_none());
                let missing: Vec<_> = missing.collect();
                if missing.is_empty() {
                    return header.unambiguous();
                } else if missing.len() < closest.1.len() {
                    closest = (line, missing);
                }
            }
        }
        let wanted = "a trace needs a header with the columns step, dx, dy, x and y";
        Err(match closest {
            _ if text.trim().is_empty() => format!("the file is empty; {wanted}"),
            (0, _) => format!("no header was found; {wanted}"),
            (line, missing) => format!("line {line} has no `{}`; {wanted}", missing.join("` or `")),
        })
    }

    fn unambiguous(self) -> Result<Self, String> {
        let mut used = REQUIRED.into_iter().chain(["body", "drop"]);
        match used.find(|used| self.names.iter().filter(|name| name == used).count() > 1) {
            Some(name) => Err(format!("line {}: two columns are called `{name}`", self.line)),
            None => Ok(self),
        }
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|candidate| candidate == name)
    }

    /// Logs that were joined together have their header more than once.
    fn is_repeated_by(&self, cells: &[&str]) -> bool {
        cells.iter().map(|cell| column_name(cell)).eq(self.names.iter().map(String::as_str))
    }
}

fn column_name(cell: &str) -> String {
    // NumPy writes its header as a comment.
    cell.trim_matches(['#', ' ', '"', '\'', '\u{feff}']).to_lowercase()
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The record's cells, trimmed, without the empty ones at the end.
fn cells(record: &StringRecord, separator: u8) -> Vec<&str> {
    let mut cells: Vec<_> = record.iter().map(str::trim).collect();
    if separator == b' ' {
        cells.retain(|cell| !cell.is_empty());
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
