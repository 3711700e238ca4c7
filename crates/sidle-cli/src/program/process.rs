//! A child process that lines go to and come from.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;
use super::pipes::Lines;

/// The longest wait for a line.
const PATIENCE: Duration = Duration::from_secs(5);
/// The time that a process gets to end by itself, once its input has.
const GRACE: Duration = Duration::from_millis(500);
/// The bytes that are kept of the end of its standard error.
const ERRORS_KEPT: usize = 2000;

pub struct Process {
    child: Child,
    /// `None` once it is over, like `lines`.
    group: Option<Group>,
    lines: Option<Lines>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

/// Why no line came.
pub enum Silence {
    TimedOut,
    Ended(ExitStatus),
    Closed,
}

impl std::fmt::Display for Silence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::TimedOut => write!(
                f,
                "was silent for {} s. End each answer with a line break, and flush it.",
                PATIENCE.as_secs()
            ),
            Self::Ended(status) => write!(f, "ended with no answer ({status})."),
            Self::Closed => write!(f, "closed its standard output with no answer."),
        }
    }
}

impl Process {
    /// `words` has the program, then its arguments.
    pub fn spawn(words: &[String]) -> io::Result<Self> {
        let ((stdin, to), (from, stdout)) = (io::pipe()?, io::pipe()?);
        let ((from_errors, stderr), errors) = (io::pipe()?, Arc::default());
        let tail = Arc::clone(&errors);
        let error_reader = thread::Builder::new().spawn(move || keep_end(from_errors, &tail))?;

        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(stdin).stdout(stdout).stderr(stderr);
        let (lines, group) = (Some(Lines::new(to, from)?), Some(Group::round(&mut command)));
        Ok(Self { child: command.spawn()?, group, lines, errors, error_reader })
    }

    /// A pipe that is broken is no error yet: what the process printed, or how it ended, says more.
    pub fn send(&mut self, line: &str) -> Result<(), Silence> {
        match self.lines.as_mut().map(|lines| lines.send(line, PATIENCE)) {
            Some(Err(error)) if error.kind() == ErrorKind::TimedOut => Err(Silence::TimedOut),
            _ => Ok(()),
        }
    }

    /// A line that is waiting already.
    pub fn unasked_line(&mut self) -> Option<String> {
        self.lines.as_mut()?.receive(Duration::ZERO).ok()
    }

    pub fn receive(&mut self) -> Result<String, Silence> {
        let line = self.lines.as_mut().ok_or(Silence::Closed)?.receive(PATIENCE);
        line.map_err(|error| match error.kind() {
            ErrorKind::TimedOut => Silence::TimedOut,
            _ => self.exit().map_or(Silence::Closed, Silence::Ended),
        })
    }

    /// Ends it, and gives the end of its standard error.
    pub fn finish(&mut self) -> String {
        self.end();
        within_grace(|| self.error_reader.is_finished().then_some(()));
        let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(errors.make_contiguous()).into()
    }

    fn exit(&mut self) -> Option<ExitStatus> {
        within_grace(|| self.child.try_wait().ok()?)
    }

    fn end(&mut self) {
        self.lines = None;
        if self.exit().is_none() && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
        self.group = None;
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn within_grace<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + GRACE;
    loop {
        match poll() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            result => return result,
        }
    }
}

fn keep_end(mut from: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 8192];
    while let Ok(length @ 1..) = from.read(&mut chunk) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(ERRORS_KEPT);
        tail.drain(..excess);
    }
}
