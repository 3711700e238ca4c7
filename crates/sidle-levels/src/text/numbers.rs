//! Grids of whole numbers, split by spaces, commas, semicolons or tabs.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use glam::{DMat2, DVec2, I64Vec2};

use super::{Line, SEPARATORS, lines, usual_width};
use crate::choose::{Inventory, Item, Kind, Layer, Source, Visitor, choose};
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::label::Label;
use crate::report::Tally;
use crate::{LoadOptions, limits, tiled};

pub(crate) fn read(path: &Path, text: &str, options: &LoadOptions) -> Result<Draft> {
    let mut titles = Tally::default();
    let grid = Grid::find(&lines(text)?, &mut titles)?;
    let mut counts = BTreeMap::<i64, u64>::new();
    grid.visit(|_, value| *counts.entry(value).or_default() += 1)?;
    let values = Values { grid: &grid, sorted: counts.keys().copied().collect() };

    let is_open = |&value: &i64| !options.rules().any(|(_, rule)| rule.takes_value("", value));
    let open: Vec<i64> = values.sorted.iter().copied().filter(is_open).collect();
    let (wall, doubt) = match open[..] {
        [] | [-1 | 0] => (None, None),
        [_] if counts.len() > 1 => (None, None),
        [_] => (None, Some("the grid has one value, which could be wall or floor".to_owned())),
        [_, larger] => (Some(larger), None),
        _ => (None, Some(format!("the grid has {} values, and any could be solid", open.len()))),
    };
    let lineage = [Rc::new(Label::default())];
    let item = |(&value, &count): (&i64, &u64)| {
        let kind = Kind::Number { value, is_wall: wall == Some(value) };
        Item { layer: 0, kind, label: &lineage[0], shape: None, count }
    };
    let size = I64Vec2::new(grid.columns as i64, grid.rows.len() as i64);
    let inventory = Inventory {
        layers: vec![Layer { lineage: &lineage, takes_bare_values: true }],
        items: counts.iter().map(item).collect(),
        area: size.element_product() as f64,
        spawn: None,
        source: &values,
    };
    let choice = choose(&inventory, path, options, doubt)?;

    let materials: Vec<_> =
        choice.fills.iter().map(|fill| (*fill)?.materials(DMat2::IDENTITY).next()).collect();
    let mut draft = Draft::new(I64Vec2::ZERO, size, DVec2::ONE)?;
    grid.visit(|cell, value| {
        if let Some(material) = materials[values.index(value)] {
            draft.set_tile(cell, material);
        }
    })?;
    draft.report = choice.report;
    draft.report.leave_out(titles);
    Ok(draft)
}

/// A grid that has been read once without a fault.
struct Values<'a> {
    grid: &'a Grid<'a>,
    sorted: Vec<i64>,
}

impl Values<'_> {
    fn index(&self, value: i64) -> usize {
        self.sorted.partition_point(|&other| other < value)
    }
}

impl Source for Values<'_> {
    fn visit(&self, _: usize, visit: &mut Visitor<'_>) {
        let visited = self.grid.visit(|cell, value| {
            _ = visit(self.index(value), [cell.as_dvec2(), cell.as_dvec2() + 1.0]);
        });
        debug_assert!(visited.is_ok());
    }
}

struct Grid<'a> {
    rows: Vec<Line<'a>>,
    columns: usize,
    /// Rows are like `110011`, a digit to a cell.
    unsplit: bool,
}

impl<'a> Grid<'a> {
    /// Sets the grid apart from what stands above it.
    fn find(lines: &[Line<'a>], left_out: &mut Tally) -> Result<Self> {
        let is_digit_run = |line: &Line<'_>| {
            let text = line.text.trim_start();
            text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        let unsplit = lines.last().is_some_and(is_digit_run)
            && 2 * lines.iter().filter(|line| is_digit_run(line)).count() >= lines.len();
        let widths: Vec<_> = lines.iter().map(|line| cells(line, unsplit).count()).collect();
        let is_heading = |index: usize| {
            let line = &lines[index];
            let numbers = cells(line, unsplit).filter(|(_, cell)| number(cell).is_some()).count();
            let fits_grid = widths.last() == Some(&widths[index]);
            let is_row = 2 * numbers > widths[index]
                || 2 * numbers == widths[index] && fits_grid && numbers > 1
                || is_mostly_digits(line);
            !is_row
                || line.as_size().is_some()
                    && (unsplit || !fits_grid || is_size_of_pairs(&lines[index..]))
        };
        let first_row =
            (0..lines.len() - 1).find(|&index| !is_heading(index)).unwrap_or(lines.len() - 1);
        let (heading, rows) = lines.split_at(first_row);

        let columns = usual_width(widths[first_row..].iter().copied());
        limits::check_grid(columns as i64, rows.len() as i64)?;
        let grid = Self { rows: rows.to_vec(), columns, unsplit };
        for line in heading {
            match line.as_size() {
                // A broken row explains a wrong size better than the size does.
                Some(size) => line
                    .check_size(size, columns, rows.len())
                    .or_else(|wrong| grid.visit(|_, _| {}).and(Err(wrong)))?,
                None => line.note_as_title(left_out),
            }
        }
        Ok(grid)
    }

    fn visit(&self, mut visit: impl FnMut(I64Vec2, i64)) -> Result<()> {
        for (y, line) in self.rows.iter().enumerate() {
            let column = |offset: usize| line.text[..offset].chars().count() + 1;
            let mut found = 0;
            for (offset, cell) in cells(line, self.unsplit) {
                let value = number(cell)
                    .ok_or_else(|| not_a_number(cell).at(line.number, column(offset)))?;
                if found == self.columns {
                    return Err(line.ragged(
                        column(offset),
                        cells(line, self.unsplit).count(),
                        found,
                    ));
                }
                visit(I64Vec2::new(found as i64, y as i64), tiled::without_flips(value));
                found += 1;
            }
            if found < self.columns {
                return Err(line.ragged(line.width() + 1, found, self.columns));
            }
        }
        Ok(())
    }
}

/// A row with the wrong separator, such as `1|0|1`, has no numbers in it but is still no title.
fn is_mostly_digits(line: &Line<'_>) -> bool {
    let digits = line.text.bytes().filter(u8::is_ascii_digit).count();
    2 * digits > line.width() && !line.text.contains(char::is_alphabetic)
}

/// Above a grid two cells wide, `2 5` is a size if it is right and is not made of the grid's values.
fn is_size_of_pairs(lines: &[Line<'_>]) -> bool {
    let rows = &lines[1..];
    let occurs = |value| {
        rows.iter().any(|row| cells(row, false).any(|(_, cell)| number(cell) == Some(value)))
    };
    lines[0].as_size() == Some([2, rows.len()]) && !(occurs(2) && occurs(rows.len() as i64))
}

/// Each cell with its byte offset. Spaces may be repeated, but each other separator ends one
/// cell, so that a missing number is seen rather than shifting its row.
fn cells<'a>(line: &Line<'a>, unsplit: bool) -> impl Iterator<Item = (usize, &'a str)> {
    let text = line.text;
    let is_space = |c: char| c == ' ' || c == '\u{a0}';
    let mut rest = text.trim_start();
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let end = if unsplit {
            first.len_utf8()
        } else {
            rest.find(|c| is_space(c) || SEPARATORS.contains(&c)).unwrap_or(rest.len())
        };
        let cell = (text.len() - rest.len(), &rest[..end]);
        rest = rest[end..].trim_start_matches(is_space);
        rest = match rest.strip_prefix([',', ';']) {
            Some(after) => after.trim_start(),
            None => rest.strip_prefix('\t').unwrap_or(rest).trim_start_matches(is_space),
        };
        Some(cell)
    })
}

/// Takes `4`, `04`, `"4"` and, as numerical tools write it, `4.0`.
fn number(cell: &str) -> Option<i64> {
    /// Beyond this, a float does not hold every whole number.
    const EXACT: f64 = 9e15;
    let cell = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
    cell.parse().ok().or_else(|| {
        let value = cell.parse::<f64>().ok().filter(|_| cell.contains('.'))?;
        (value.fract() == 0.0 && value.abs() < EXACT).then_some(value as i64)
    })
}

fn not_a_number(cell: &str) -> Error {
    Error::malformed(match cell {
        "" => "an empty cell, where a number was expected".to_owned(),
        _ => format!("{} is not a whole number", quoted(cell)),
    })
}
