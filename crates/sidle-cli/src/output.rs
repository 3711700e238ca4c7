//! Results to standard output; progress, warnings and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sidle_text::escape;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Standard output, buffered. Once its reader has gone, as after `| head`, what is written is
/// dropped without an error, so the command ends quietly with its usual exit code.
pub struct Output(BufWriter<io::Stdout>);

impl Output {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(1 << 16, io::stdout()))
    }

    /// Whether nobody reads any more. A command that streams should stop then.
    pub fn is_closed() -> bool {
        IS_CLOSED.load(Ordering::Relaxed)
    }

    /// Writes one JSON document and a newline.
    pub fn json(&mut self, value: &impl serde::Serialize) -> anyhow::Result<()> {
        serde_json::to_writer_pretty(&mut *self, value)?;
        Ok(writeln!(self)?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(|| self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(|| self.0.flush())
    }
}

fn unless_closed(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if Output::is_closed() {
        return Ok(());
    }
    write().or_else(|error| {
        if error.kind() != io::ErrorKind::BrokenPipe {
            return Err(io::Error::new(error.kind(), format!("cannot write the output: {error}")));
        }
        IS_CLOSED.store(true, Ordering::Relaxed);
        Ok(())
    })
}

/// Text of several lines, made unable to drive a terminal.
pub fn plain(text: &str) -> String {
    text.lines().map(escape::terminal).collect::<Vec<_>>().join("\n")
}

/// Writes a warning to standard error.
pub fn warn(message: impl Display) {
    say("warning", message);
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(label: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{label}: {}", plain(&message.to_string()));
}

/// Runs `work` under a bar on standard error, which shows only on a terminal and is then cleared.
/// `work` reports the part done, from 0 to 1, and what it is doing.
pub fn with_progress<T>(work: impl FnOnce(&(dyn Fn(f64, &str) + Sync)) -> T) -> T {
    const NOTCHES: u64 = 100;
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>3} {wide_msg}");
    let bar = ProgressBar::new(NOTCHES)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    work(&|done, doing| {
        bar.set_position((done * NOTCHES as f64) as u64);
        bar.set_message(doing.to_owned());
    })
}

/// A number and its noun, such as "2 bodies".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Rows of text that print in aligned columns.
#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    right_aligned: std::ops::Range<usize>,
}

impl Table {
    /// A table in which these columns hold numbers, and so align to the right.
    pub fn with_numbers(right_aligned: std::ops::Range<usize>) -> Self {
        Self { rows: Vec::new(), right_aligned }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: Display>) {
        self.rows.push(cells.into_iter().map(|cell| escape::terminal(&cell.to_string())).collect());
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let width = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns).map(width).collect();
        for row in &self.rows {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                // `format!` panics at a width past 65,535, which a name from a file can have.
                let padding = " ".repeat(width - cell.chars().count());
                if self.right_aligned.contains(&column) {
                    padding + cell
                } else {
                    cell.clone() + &padding
                }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
