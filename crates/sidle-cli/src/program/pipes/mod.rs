//! Lines to and from another process, with a time limit on each wait.
//!
//! Unix can wait on a pipe. Elsewhere that takes a thread for each, which doubles a move's time.

#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

use std::io::{self, PipeReader, PipeWriter};
use std::time::{Duration, Instant};

#[cfg(unix)]
pub type Native = polled::Polled;
#[cfg(not(unix))]
pub type Native = threaded::Threaded;

/// In bytes. Two numbers need far less, and output with no line break must not fill the memory.
const LONGEST_LINE: usize = 4096;

/// A pipe each way. A wait that is too long fails with [`io::ErrorKind::TimedOut`].
pub trait Pipes: Sized {
    fn new(to: PipeWriter, from: PipeReader) -> io::Result<Self>;

    /// Waits up to `patience` each time that the pipe is full.
    fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<()>;

    /// Adds what has come to `bytes`, and says how much that was: 0 at the end.
    fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize>;
}

pub struct Lines<P = Native> {
    pipes: P,
    unread: Vec<u8>,
}

impl<P: Pipes> Lines<P> {
    pub fn new(to: PipeWriter, from: PipeReader) -> io::Result<Self> {
        Ok(Self { pipes: P::new(to, from)?, unread: Vec::new() })
    }

    pub fn send(&mut self, line: &str, patience: Duration) -> io::Result<()> {
        self.pipes.write(format!("{line}\n").as_bytes(), patience)
    }

    pub fn receive(&mut self, patience: Duration) -> io::Result<String> {
        let deadline = Instant::now() + patience;
        let length = loop {
            match self.unread.iter().position(|&byte| byte == b'\n') {
                Some(index) => break index + 1,
                None if self.unread.len() >= LONGEST_LINE => break self.unread.len(),
                None => {}
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match (self.pipes.read(&mut self.unread, left)?, self.unread.len()) {
                (0, 0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                (0, rest) => break rest,
                _ => {}
            }
        };
        Ok(String::from_utf8_lossy(self.unread.drain(..length).as_slice()).into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{ErrorKind, Read, Write};

    use super::*;

    fn talk<P: Pipes>() -> io::Result<()> {
        let ((mut heard, to), (from, mut says)) = (io::pipe()?, io::pipe()?);
        let (mut lines, patience) = (Lines::<P>::new(to, from)?, Duration::from_secs(60));
        lines.send("ab", patience)?;
        let mut bytes = [0; 3];
        heard.read_exact(&mut bytes)?;
        assert_eq!(&bytes, b"ab\n");

        says.write_all(b"1\n2")?;
        assert_eq!(lines.receive(patience)?, "1\n");
        assert_eq!(lines.receive(Duration::ZERO).unwrap_err().kind(), ErrorKind::TimedOut);
        drop(says);
        assert_eq!(lines.receive(patience)?, "2");
        assert_eq!(lines.receive(patience).unwrap_err().kind(), ErrorKind::UnexpectedEof);

        // Nobody reads this, and it is more than a pipe holds. Either way it must return.
        let sent = lines.send(&"x".repeat(1 << 22), Duration::ZERO);
        assert!(sent.is_ok() || sent.unwrap_err().kind() == ErrorKind::TimedOut);
        Ok(())
    }

    #[test]
    fn both_kinds_of_pipe_carry_lines_and_never_block() -> io::Result<()> {
        talk::<Native>().and_then(|()| talk::<threaded::Threaded>())
    }
}
