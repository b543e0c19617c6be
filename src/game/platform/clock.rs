//! Reads the real machine's clocks, for code that is not given the time by the game loop.

use std::time::Duration;

use cpu_time::ProcessTime;

use crate::timing::{RealClock, TimeSource};

/// Returns the current time on SDL's performance counter, which paces the game and the menus outside tests.
pub fn now() -> Duration {
    RealClock::new().now()
}

/// Returns the CPU time that all threads of this process have used, or `None` if the system does not report it.
pub fn cpu_time() -> Option<Duration> {
    Some(ProcessTime::try_now().ok()?.as_duration())
}
