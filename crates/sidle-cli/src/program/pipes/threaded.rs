use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use super::Pipes;

pub struct Threaded {
    to: Sender<Vec<u8>>,
    from: Receiver<Vec<u8>>,
}

impl Pipes for Threaded {
    fn new(mut writer: PipeWriter, mut reader: PipeReader) -> io::Result<Self> {
        let ((to, outbox), (inbox, from)) = (channel::<Vec<u8>>(), sync_channel(1));
        thread::Builder::new()
            .spawn(move || outbox.iter().try_for_each(|bytes| writer.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 256];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && inbox.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { to, from })
    }

    fn write(&mut self, bytes: &[u8], _: Duration) -> io::Result<()> {
        self.to.send(bytes.into()).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        let chunk = match self.from.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
            result => result.unwrap_or_default(),
        };
        bytes.extend(&chunk);
        Ok(chunk.len())
    }
}
