//! The log, on standard error.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use env_logger::{Builder, Env, Target, WriteStyle};

use crate::game::files::spool::Spool;

/// About two hours of a server's statistics.
const MAX_WAITING_BYTES: usize = 1 << 20;
/// How long the end of the program waits for a terminal that has been stopped.
const PATIENCE: Duration = Duration::from_secs(2);

/// A log whose lines a thread of its own writes, so that Ctrl-S on a terminal, or a pipe that no
/// one reads, does not stop a game. Lines that there is no room for are counted and dropped.
#[derive(Clone)]
pub struct Log(Arc<Mutex<Lines>>);

struct Lines {
    /// `None` for a log that is written at once.
    spool: Option<Spool>,
    dropped: u64,
}

impl Log {
    /// `RUST_LOG` overrides `level`. A command that runs no loop has its lines written at once, so
    /// that they stay in order with what it prints.
    pub fn start(level: &str, runs_a_loop: bool) -> Self {
        let spool = runs_a_loop.then(|| Spool::new(io::stderr(), MAX_WAITING_BYTES));
        let log = Self(Arc::new(Mutex::new(Lines { spool, dropped: 0 })));
        let mut builder = Builder::from_env(Env::default().default_filter_or(level));
        if runs_a_loop {
            builder.target(Target::Pipe(Box::new(log.clone())));
            // `env_logger` cannot tell where the pipe leads.
            let wants_colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
            if wants_colour && std::env::var("RUST_LOG_STYLE").as_deref() != Ok("never") {
                builder.write_style(WriteStyle::Always);
            }
        }
        builder.format_target(false).try_init().ok();
        log
    }

    /// Writes `last_words` after the lines that are left, and waits for them, but not for ever.
    /// Later lines are written at once.
    pub fn finish(self, last_words: &str) {
        let Some(mut spool) = self.lines().spool.take() else {
            io::stderr().write_all(last_words.as_bytes()).ok();
            return;
        };
        spool.write_all(last_words.as_bytes()).ok();
        spool.close().recv_timeout(PATIENCE).ok();
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `env_logger` writes each line in one call.
impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let Lines { spool, dropped } = &mut *self.lines();
        let Some(spool) = spool else { return io::stderr().write(line) };
        if *dropped > 0 {
            writeln!(spool, "({dropped} lines of the log were dropped while nothing was reading it)")?;
        }
        spool.write_all(line)?;
        *dropped = if spool.flush().is_ok() { 0 } else { *dropped + 1 };
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
