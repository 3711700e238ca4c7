use std::fmt;
use std::path::{Path, PathBuf};

use sidle_text::escape;

use crate::Menu;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a level was refused. It prints as `file:line:column: cause`, and is safe for a terminal.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    position: Option<(usize, usize)>,
    cause: String,
    /// Lines that follow the cause.
    advice: Box<[String]>,
    pub(crate) menu: Option<Box<Menu>>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The level, or a file that it needs, could not be read.
    Unreadable,
    /// The content is cut off or breaks its format.
    Malformed,
    /// The file is sound, but Sidle cannot use it: an isometric map, say.
    Unsupported,
    /// The level is past one of the limits.
    TooLarge,
    /// The file does not settle what is solid. Give a [`SolidRule`](crate::SolidRule).
    Undecided,
    /// A rule or level name is badly formed, or does not fit the file.
    BadOption,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, which may be one that the level refers to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line and column at fault, each counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    /// What there is to choose among, if other rules could get the level loaded.
    #[doc(hidden)]
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self {
            kind,
            file: None,
            position: None,
            cause: cause.into(),
            advice: Box::default(),
            menu: None,
        }
    }

    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn bad_option(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadOption, cause)
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.position = Some((line, column));
        self
    }

    pub(crate) fn with_advice(mut self, lines: Vec<String>) -> Self {
        self.advice = lines.into();
        self
    }

    pub(crate) fn with_menu(self, menu: Menu) -> Self {
        Self { menu: Some(Box::new(menu)), ..self }
    }

    /// Names the part of the file at fault, such as a layer.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.cause = format!("{part}: {}", self.cause);
        self
    }

    /// The innermost file wins, since that is the one to mend.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            f.write_str(&escape::terminal(&file.to_string_lossy()))?;
            if let Some((line, column)) = self.position {
                write!(f, ":{line}:{column}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&escape::terminal(&self.cause))?;
        self.advice.iter().try_for_each(|line| write!(f, "\n{}", escape::terminal(line)))
    }
}

impl std::error::Error for Error {}

impl From<sidle_text::DecodeError> for Error {
    fn from(error: sidle_text::DecodeError) -> Self {
        let is_binary = error == sidle_text::DecodeError::Binary;
        let kind = if is_binary { ErrorKind::Unsupported } else { ErrorKind::Malformed };
        Self::new(kind, error.to_string())
    }
}

/// A name or value as messages show it: in quotes, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 80;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
