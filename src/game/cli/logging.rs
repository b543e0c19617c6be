//! The log, on standard error.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use env_logger::fmt::Formatter;
use env_logger::fmt::style::AnsiColor;
use env_logger::{Builder, Env, Target, WriteStyle};

use crate::game::files::spool::Spool;

/// At most this many bytes of log messages are queued while standard error is blocked. That is about two hours of a
/// server's statistics.
const MAX_WAITING_BYTES: usize = 1 << 20;
/// When the program ends, it waits at most this long for queued log messages to be written, in case the terminal is not
/// accepting output.
const FINISH_TIMEOUT: Duration = Duration::from_secs(2);

/// The `Log` writes its lines on a thread of its own, so that Ctrl-S in a terminal, or a pipe that no one reads, does
/// not stop a game. Lines for which there is no room are counted and dropped.
#[derive(Clone)]
pub struct Log(Arc<Mutex<Lines>>);

struct Lines {
    /// This is the queue to the thread that writes log messages, or `None` if they go straight to standard error.
    spool: Option<Spool>,
    dropped: u64,
}

impl Log {
    /// Starts logging at `level`, which the variable `RUST_LOG` overrides. If `runs_a_loop` says that a game loop will
    /// run, a background thread writes the lines. Otherwise they are written at once, in order with what is printed.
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
        builder.format(write_line).try_init().ok();
        log
    }

    /// Ends background logging as the program exits: writes `last_words` after the messages that are still queued, and
    /// waits up to two seconds for all of them to be written. Any later messages are written at once.
    pub fn finish(self, last_words: &str) {
        let Some(mut spool) = self.lines().spool.take() else {
            io::stderr().write_all(last_words.as_bytes()).ok();
            return;
        };
        spool.write_all(last_words.as_bytes()).ok();
        spool.close().recv_timeout(FINISH_TIMEOUT).ok();
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes one line of the log in `env_logger`'s usual form. The time comes from `humantime`, because the calendar
/// library that `env_logger` would use takes many seconds to compile.
fn write_line(out: &mut Formatter, record: &log::Record) -> io::Result<()> {
    let (time, level) = (humantime::format_rfc3339_seconds(SystemTime::now()), record.level());
    let (dim, colour) = (AnsiColor::BrightBlack.on_default(), out.default_level_style(level));
    let text = record.args().to_string().replace('\n', "\n    ");
    writeln!(out, "{dim}[{dim:#}{time} {colour}{level:<5}{colour:#}{dim}]{dim:#} {text}")
}

/// `env_logger` writes to the `Log` through this trait, passing one whole line in each call of `write`.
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
