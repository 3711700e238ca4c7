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
}

impl<W: io::Write> TraceWriter<W> {
    /// Writes the header. Output is buffered.
    pub fn new(out: W) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["step", "body", "dx", "dy", "x", "y", "status"]).map_err(into_io)?;
        Ok(Self { csv, cell: String::new() })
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
        self.csv.write_record(None::<&[u8]>).map_err(into_io)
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
