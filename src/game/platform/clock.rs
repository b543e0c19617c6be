//! Reads the real machine's clocks, for code that is not given the time by the game loop.

use std::time::Duration;

use cpu_time::ProcessTime;

use crate::timing::{RealClock, TimeSource};

/// Returns the current time on this process's monotonic clock, which paces the game and the menus outside tests.
pub fn now() -> Duration {
    RealClock::new().now()
}

/// Returns what the system-wide clock (SDL's performance counter) read when this process's own clock, [`now`], was
/// zero. Adding it to a time makes that time comparable with those of other processes.
pub fn system_time_at_zero() -> Duration {
    let since_zero = now();
    // SAFETY: neither call takes an argument or needs a subsystem, and any thread may make them.
    let (count, per_second) =
        unsafe { (sdl2::sys::SDL_GetPerformanceCounter(), sdl2::sys::SDL_GetPerformanceFrequency()) };
    let nanos = u128::from(count % per_second) * 1_000_000_000 / u128::from(per_second);
    Duration::new(count / per_second, nanos as u32).saturating_sub(since_zero)
}

/// Returns the CPU time that all threads of this process have used, or `None` if the system does not report it.
pub fn cpu_time() -> Option<Duration> {
    Some(ProcessTime::try_now().ok()?.as_duration())
}
