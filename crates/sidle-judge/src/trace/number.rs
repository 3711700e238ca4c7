//! Numbers as programs and spreadsheets write them.

/// Marks that only ever group digits.
const GROUPING: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}'];

/// Reads the numbers of one file, which must all use the same decimal mark.
#[derive(Default)]
pub(super) struct Numbers {
    /// The decimal mark, once a number has had one.
    mark: Option<char>,
}

impl Numbers {
    /// A coordinate. It may be NaN or infinite: that is for the judge to report.
    pub fn real(&mut self, cell: &str) -> Result<f64, &'static str> {
        let cell = unwrapped(cell);
        // In `1,234.5` and `1.234,5` the last mark is the decimal one.
        let mark = cell.chars().rfind(|c| matches!(c, '.' | ','));
        let value = cell.parse().ok().or_else(|| respelt(cell, mark)).ok_or("is not a number")?;
        if let Some(mark) = mark
            && *self.mark.get_or_insert(mark) != mark
        {
            return Err("has a different decimal mark from the numbers before it; \
                        save the file with one mark and no thousands separators");
        }
        Ok(value)
    }

    /// Whether a number has shown that the decimal mark is a point.
    pub fn has_points(&self) -> bool {
        self.mark == Some('.')
    }
}

/// A yes or no: 1 or 0, in any spelling of a number, or `true` or `false`. An empty cell is no.
pub(super) fn flag(cell: &str) -> Result<bool, &'static str> {
    match (unwrapped(cell).to_ascii_lowercase().as_str(), Numbers::default().real(cell)) {
        ("true", _) | (_, Ok(1.0)) => Ok(true),
        ("false" | "", _) | (_, Ok(0.0)) => Ok(false),
        _ => Err("is not 1 or 0"),
    }
}

/// A count: `7`, `7.00`, `7e0`, or `1,000` with a thousands separator.
pub(super) fn whole(cell: &str) -> Result<u64, &'static str> {
    let is_comma_grouped = cell.rsplit_once(',').is_some_and(|(_, last)| last.len() == 3);
    Counts { has_bare: is_comma_grouped }.whole(cell)
}

/// Reads one column of counts. In a column that has had bare digits, `1.000` is a thousand; in
/// one that is written with decimals throughout, it is one.
#[derive(Default)]
pub(super) struct Counts {
    has_bare: bool,
}

impl Counts {
    pub fn whole(&mut self, cell: &str) -> Result<u64, &'static str> {
        let cell = unwrapped(cell);
        if let Ok(whole) = cell.parse() {
            self.has_bare = true;
            return Ok(whole);
        }
        let real = Numbers::default().real(cell).ok();
        let decimal = real.filter(|real| real.fract() == 0.0 && (0.0..1e15).contains(real));
        let decimal = decimal.map(|real| real as u64);
        let grouped = ungrouped(cell, |c| matches!(c, '.' | ',') || GROUPING.contains(&c));
        let grouped = grouped.and_then(|digits| digits.parse().ok());
        let value = if self.has_bare { grouped.or(decimal) } else { decimal.or(grouped) };
        value.ok_or("is not a whole number, 0 or more")
    }
}

/// The cell without the wrapping that makes a spreadsheet keep it as text: `'1.5` or `="1.5"`.
fn unwrapped(cell: &str) -> &str {
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let quoted = || cell.strip_prefix('"')?.strip_suffix('"');
    formula.or_else(quoted).unwrap_or(cell).trim_matches('\'').trim()
}

fn respelt(cell: &str, mark: Option<char>) -> Option<f64> {
    let cell = cell.replace('\u{2212}', "-");
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (sign, digits) = match bracketed.or_else(|| cell.strip_prefix('-')) {
        Some(digits) => ("-", digits),
        None => ("", cell.as_str()),
    };
    // How C runtimes, .NET and spreadsheets print what is not finite.
    match digits.to_ascii_lowercase().as_str() {
        "nan(ind)" | "1.#ind" | "1.#qnan" | "#num!" => return Some(f64::NAN),
        "∞" | "1.#inf" => return format!("{sign}inf").parse().ok(),
        _ => {}
    }
    let (units, fraction) = mark.and_then(|mark| digits.rsplit_once(mark)).unwrap_or((digits, ""));
    let is_grouping = |c| GROUPING.contains(&c) || (matches!(c, '.' | ',') && Some(c) != mark);
    let units = ungrouped(units, is_grouping)?;
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{units}{point}{fraction}").parse().ok()
}

/// The digits without their thousands separators, if those stand where they should.
fn ungrouped(digits: &str, is_grouping: impl Fn(char) -> bool) -> Option<String> {
    let groups: Vec<_> = digits.split(is_grouping).collect();
    let leads_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let in_threes = groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || (leads_well && in_threes)).then(|| groups.concat())
}
