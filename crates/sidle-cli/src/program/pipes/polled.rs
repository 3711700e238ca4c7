use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, retry_on_intr};

use super::Pipes;

pub struct Polled {
    to: PipeWriter,
    from: PipeReader,
}

impl Pipes for Polled {
    fn new(to: PipeWriter, from: PipeReader) -> io::Result<Self> {
        ioctl_fionbio(&to, true)?;
        Ok(Self { to, from })
    }

    fn write(&mut self, mut bytes: &[u8], patience: Duration) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.to.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait(&self.to, PollFlags::OUT, patience)?;
                }
                written => bytes = &bytes[written?..],
            }
        }
        Ok(())
    }

    fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        wait(&self.from, PollFlags::IN, patience)?;
        let mut chunk = [0; 256];
        let length = self.from.read(&mut chunk)?;
        bytes.extend(&chunk[..length]);
        Ok(length)
    }
}

fn wait(pipe: &impl AsFd, event: PollFlags, patience: Duration) -> io::Result<()> {
    let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
    match retry_on_intr(|| poll(&mut [PollFd::new(pipe, event)], Some(&patience)))? {
        0 => Err(ErrorKind::TimedOut.into()),
        _ => Ok(()),
    }
}
