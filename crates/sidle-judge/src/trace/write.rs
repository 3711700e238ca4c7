//! Writing a trace as CSV.

use std::{
    fmt::{Display, Write as _},
    io,
};

/// Writes a trace a row at a time, under the header `step,body,dx,dy,x,y,status`.
///
/// ```
/// let mut csv = Vec::new();
/// let mut writer = sidle_judge::TraceWriter::new(&mut csv)?;
/// writer.row(0, 0, [0.0_f32, 0.0], [1.5, 0.1], "start")?;
/// writer.finish()?;
/// assert_eq!(csv, b"step,body,dx,dy,x,y,status\n0,0,0,0,1.5,0.1,start\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct TraceWriter<W: io::Write> {
    csv: csv::Writer<W>,
    cell: String,
    /// The next row's `drop`, if there is such a column.
    is_dropping: Option<bool>,
}

impl<W: io::Write> TraceWriter<W> {
    /// Writes the header. Output is buffered.
    pub fn new(out: W) -> io::Result<Self> {
        Self::with_drops(out, false)
    }

    /// [`new`](Self::new), with a last column `drop` if `has_drops`.
    #[doc(hidden)]
    pub fn with_drops(out: W, has_drops: bool) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(out);
        let names = ["step", "body", "dx", "dy", "x", "y", "status"].into_iter();
        csv.write_record(names.chain(has_drops.then_some("drop"))).map_err(into_io)?;
        Ok(Self { csv, cell: String::new(), is_dropping: has_drops.then_some(false) })
    }

    /// Sets `drop` for the rows that follow, if there is such a column.
    #[doc(hidden)]
    pub fn set_dropping(&mut self, is_dropping: bool) {
        self.is_dropping = self.is_dropping.and(Some(is_dropping));
    }

    /// Writes one row. Each `f32` or `f64` gets the fewest digits that read back as itself.
    pub fn row<T: Display + Into<f64>>(
        &mut self,
        step: u64,
        body: usize,
        [dx, dy]: [T; 2],
        [x, y]: [T; 2],
        status: impl Display,
    ) -> io::Result<()> {
        for value in [&step as &dyn Display, &body, &dx, &dy, &x, &y, &status] {
            self.cell.clear();
            write!(self.cell, "{value}").map_err(io::Error::other)?;
            self.csv.write_field(&self.cell).map_err(into_io)?;
        }
        let drop = self.is_dropping.map(|is_dropping| if is_dropping { "1" } else { "0" });
        self.csv.write_record(drop).map_err(into_io)
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }

    /// Writes out what is buffered and ends the trace. Dropping the writer would hide an error.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()
    }
}

/// Keeps the kind of the error, so that a caller can tell a closed pipe from a full disk.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
