//! A file that a thread of its own writes, so that a slow disk does not hold up a frame.

use std::fs::File;
use std::io::{self, Write};
use std::mem;
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

/// Past this many unwritten flushes the caller waits after all, which bounds the memory.
const MAX_WAITING: usize = 1024;

pub struct Spool {
    buffer: Vec<u8>,
    sender: SyncSender<Vec<u8>>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Spool {
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut file = File::create(path)?;
        let (sender, receiver) = mpsc::sync_channel::<Vec<u8>>(MAX_WAITING);
        let write =
            move || receiver.iter().take_while(|bytes| !bytes.is_empty()).try_for_each(|bytes| file.write_all(&bytes));
        Ok(Self { buffer: Vec::new(), sender, thread: Some(thread::spawn(write)) })
    }

    /// Waits until all is written.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.sender.send(Vec::new()).ok();
        self.join()
    }

    fn join(&mut self) -> io::Result<()> {
        self.thread
            .take()
            .and_then(|thread| thread.join().ok())
            .unwrap_or_else(|| Err(io::ErrorKind::BrokenPipe.into()))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    /// Hands the bytes to the thread. An error may be that of an earlier flush.
    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() || self.sender.send(mem::take(&mut self.buffer)).is_ok() {
            Ok(())
        } else {
            self.join()
        }
    }
}
