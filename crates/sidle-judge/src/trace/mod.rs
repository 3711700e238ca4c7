//! A record of what each body was asked to do and where it ended.

mod moves;
mod number;
mod read;
mod text;
mod write;

use std::{
    borrow::Cow,
    collections::HashMap,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{CrowdJudge, Fault, FaultKind, Scene, Shape, crowd::Turn};
pub use moves::Moves;
pub use write::TraceWriter;

const MAX_BYTES: u64 = 512 << 20;

/// Why a trace could not be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are more bytes than the limit.
    #[error("a trace may be at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The text is not a trace. The message gives the line and the cause.
    #[error("{0}")]
    Malformed(String),
    /// A body has two rows for one step.
    #[error("body {body} has two rows for step {step}; several bodies need a `body` column")]
    #[non_exhaustive]
    RepeatedStep {
        /// The body's number.
        body: usize,
        /// The step's number.
        step: u64,
    },
    /// A body has no row for a step between its first and its last.
    #[error("body {body} has no row for step {step}; a trace needs every step, idle ones too")]
    #[non_exhaustive]
    MissingStep {
        /// The body's number.
        body: usize,
        /// The step's number.
        step: u64,
    },
    /// One of the other errors, in a file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    InFile {
        /// The file's path.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<TraceError>,
    },
}

/// One step of one body. A body's first row is its start, and its motion there is ignored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The step's number.
    pub step: u64,
    /// The body's number.
    pub body: usize,
    /// The displacement that was asked for.
    pub motion: [f64; 2],
    /// Where the body's centre was after the step.
    pub position: [f64; 2],
    is_dropping: bool,
    status: Cow<'static, str>,
}

impl Row {
    /// A row with an empty status.
    pub fn new(step: u64, body: usize, motion: [f64; 2], position: [f64; 2]) -> Self {
        Self { step, body, motion, position, is_dropping: false, status: Cow::Borrowed("") }
    }

    /// Adds what the mover said of the step. The judge never reads it.
    #[must_use]
    pub fn with_status(self, status: impl Into<Cow<'static, str>>) -> Self {
        Self { status: status.into(), ..self }
    }

    /// Marks the step as a drop, which passes down through one-way edges, or as none.
    #[must_use]
    pub fn with_drop(self, is_dropping: bool) -> Self {
        Self { is_dropping, ..self }
    }

    /// Whether the step is a drop.
    pub fn is_dropping(&self) -> bool {
        self.is_dropping
    }

    /// What the mover said of the step.
    pub fn status(&self) -> &str {
        &self.status
    }
}

/// A whole run of one or more bodies.
///
/// ```
/// use sidle_judge::{FaultKind, Scene, Shape, Tiles, Trace};
///
/// let trace = Trace::from_csv(b"step,dx,dy,x,y\n0,0,0,1.5,0.5\n1,0.3,0,1.8,0.5\n")?;
/// let scene = Scene::from(Tiles::from_rows(&["..#"])?);
/// let faults = trace.judge(&scene, Shape::circle(0.4)?);
///
/// assert_eq!((faults[0].kind, faults[0].step), (FaultKind::Penetration, 1));
/// assert!((faults[0].amount - 0.2).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    rows: Vec<Row>,
}

impl Trace {
    /// A trace of these rows, which may come in any order. Bodies may come and go, but each needs
    /// exactly one row for every step from its first to its last.
    pub fn from_rows(mut rows: Vec<Row>) -> Result<Self, TraceError> {
        rows.sort_by_key(|row| (row.step, row.body));
        let mut latest = HashMap::new();
        for &Row { step, body, .. } in &rows {
            match latest.insert(body, step) {
                Some(last) if last == step => return Err(TraceError::RepeatedStep { body, step }),
                Some(last) if last + 1 < step => {
                    return Err(TraceError::MissingStep { body, step: last + 1 });
                }
                _ => {}
            }
        }
        Ok(Self { rows })
    }

    /// Reads CSV with the columns `step`, `dx`, `dy`, `x` and `y`, and perhaps `body`, `status` and
    /// `drop`, in any order and among any others.
    ///
    /// It may be as a spreadsheet saves it: in UTF-16, with semicolons or tabs, decimal commas,
    /// quotes, a title above the header, or blank rows.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, TraceError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(TraceError::TooLarge);
        }
        let rows = text::decode(bytes).and_then(|text| read::rows(&text));
        Self::from_rows(rows.map_err(TraceError::Malformed)?)
    }

    /// Reads a stream to its end, as [`from_csv`](Self::from_csv) does.
    pub fn from_reader(reader: impl Read) -> Result<Self, TraceError> {
        let mut bytes = Vec::new();
        reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        Self::from_csv(&bytes)
    }

    /// Reads a file, as [`from_csv`](Self::from_csv) does. An error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TraceError> {
        let path = path.as_ref();
        let read = || {
            let file = File::open(path)?;
            if file.metadata()?.len() > MAX_BYTES {
                return Err(TraceError::TooLarge);
            }
            Self::from_reader(file)
        };
        read().map_err(|cause| TraceError::InFile { path: path.into(), cause: Box::new(cause) })
    }

    /// The rows, by step and then by body.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Writes the trace as CSV that reads back exactly.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = TraceWriter::with_drops(out, self.rows.iter().any(Row::is_dropping))?;
        for row in &self.rows {
            writer.set_dropping(row.is_dropping);
            writer.row(row.step, row.body, row.motion, row.position, &row.status)?;
        }
        writer.finish()
    }

    /// Every fault in the trace, in order of step, for bodies of this shape. Bodies that come near
    /// each other are judged as a [crowd](CrowdJudge).
    pub fn judge(&self, scene: &Scene, shape: Shape) -> Vec<Fault> {
        let mut crowd = CrowdJudge::default();
        let mut seats = HashMap::new();
        let mut bodies = Vec::new();
        let mut turns = Vec::new();
        let mut faults = Vec::new();

        for rows in self.rows.chunk_by(|a, b| a.step == b.step) {
            let step = rows[0].step;
            turns.clear();
            for &Row { body, motion, position, is_dropping, .. } in rows {
                if let Some(&seat) = seats.get(&body) {
                    crowd.set_dropping(seat, is_dropping);
                    turns.push(Turn { body: seat, motion, end: position });
                    continue;
                }
                seats.insert(body, crowd.join(shape, position));
                bodies.push(body);
                if !position.iter().all(|coordinate| coordinate.is_finite()) {
                    let kind = FaultKind::Invalid;
                    faults.push(Fault { kind, body, step, x: 0.0, y: 0.0, amount: 0.0 });
                }
            }
            crowd.take_turns(scene, &turns, |fault| {
                faults.push(Fault { body: bodies[fault.body], step, ..fault });
            });
        }
        faults
    }
}
