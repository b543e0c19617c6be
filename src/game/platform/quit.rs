//! Ending the program from outside its loop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{DeviceEvent, clock, console};

/// A program that has not ended this long after a signal is stuck, on a disk or a pipe. Another
/// signal then ends it at once.
const PATIENCE: Duration = Duration::from_secs(3);

/// Asks a loop to end, from a signal or another thread.
#[derive(Clone, Default)]
pub struct QuitFlag(Arc<AtomicBool>);

impl QuitFlag {
    /// Raised by Ctrl-C, by SIGTERM, and by closing the terminal unless under `nohup`. A process can have one.
    pub fn on_signal() -> Result<Self> {
        let flag = Self::default();
        let raiser = flag.clone();
        let mut first_signal_at = None;
        let handler = move || {
            if clock::now() > *first_signal_at.get_or_insert_with(clock::now) + PATIENCE {
                std::process::exit(1);
            }
            raiser.raise();
        };
        keeping_nohup(|| ctrlc::set_handler(handler)).context("cannot listen for Ctrl-C")?;
        console::quit_when_closed(flag.clone());
        Ok(flag)
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn take(&self) -> Option<DeviceEvent> {
        self.0.swap(false, Ordering::Relaxed).then_some(DeviceEvent::Quit)
    }
}

/// `nohup` starts a program with SIGHUP ignored, and `ctrlc` would undo that.
#[cfg(unix)]
fn keeping_nohup<T>(set_handlers: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code of ours. The call gives what was in force before.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    let result = set_handlers();
    if was_ignored {
        ignore_hang_up();
    }
    result
}

#[cfg(not(unix))]
fn keeping_nohup<T>(set_handlers: impl FnOnce() -> T) -> T {
    set_handlers()
}
