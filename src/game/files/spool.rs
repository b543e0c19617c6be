//! A writer with a thread of its own, so that a slow disk, pipe or terminal does not hold up a frame.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{mem, thread};

/// What is written gathers until a flush, which hands it to the thread. No call waits.
pub struct Spool {
    buffer: Vec<u8>,
    sender: Sender<Vec<u8>>,
    /// Bytes that the thread has been handed and has not written yet.
    waiting: Arc<AtomicUsize>,
    max_waiting: usize,
    ended: Ending,
}

/// Gives how a spool's thread has ended: with all written, or at its first error.
pub type Ending = Receiver<io::Result<()>>;

impl Spool {
    /// Past `max_waiting` unwritten bytes a flush fails, which bounds the memory.
    pub fn new(mut out: impl Write + Send + 'static, max_waiting: usize) -> Self {
        let (sender, chunks) = mpsc::channel::<Vec<u8>>();
        let (end_sender, ended) = mpsc::channel();
        let waiting = Arc::new(AtomicUsize::new(0));
        let unwritten = waiting.clone();
        thread::spawn(move || {
            let result = chunks.iter().try_for_each(|bytes| {
                out.write_all(&bytes)?;
                unwritten.fetch_sub(bytes.len(), Ordering::Relaxed);
                Ok(())
            });
            drop(out);
            end_sender.send(result).ok();
        });
        Self { buffer: Vec::new(), sender, waiting, max_waiting, ended }
    }

    /// Hands over what is left. The thread ends when it has written all.
    pub fn close(self) -> Ending {
        if !self.buffer.is_empty() {
            self.waiting.fetch_add(self.buffer.len(), Ordering::Relaxed);
            self.sender.send(self.buffer).ok();
        }
        self.ended
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    /// An error may be that of an earlier flush. Either way, these bytes are dropped.
    fn flush(&mut self) -> io::Result<()> {
        let bytes = mem::take(&mut self.buffer);
        if let Ok(result) = self.ended.try_recv() {
            return result;
        }
        if self.waiting.load(Ordering::Relaxed) > self.max_waiting {
            return Err(io::Error::other("it takes data more slowly than the game makes it"));
        }
        if !bytes.is_empty() {
            self.waiting.fetch_add(bytes.len(), Ordering::Relaxed);
            self.sender.send(bytes).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn pipe_that_no_one_reads_fails_a_flush_and_keeps_what_came_before() {
        let (mut reader, writer) = io::pipe().unwrap();
        let mut spool = Spool::new(writer, 1 << 20);
        let taken =
            (0..1000).take_while(|_| spool.write_all(&[7; 10_000]).and_then(|()| spool.flush()).is_ok()).count();
        assert!((100..1000).contains(&taken));

        let ending = spool.close();
        assert_eq!(reader.read_to_end(&mut Vec::new()).unwrap(), taken * 10_000);
        assert!(ending.recv().unwrap().is_ok());
    }
}
