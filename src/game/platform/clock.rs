//! Readings of the real machine's clocks, beside the one that paces the loops.

use std::time::Duration;

use cpu_time::ProcessTime;

use crate::timing::{RealClock, TimeSource};

pub fn now() -> Duration {
    RealClock::new().now()
}

/// What SDL's performance counter read when [`now`] was zero. All processes share that counter.
pub fn system_time_at_zero() -> Duration {
    let since_zero = now();
    // SAFETY: neither call takes an argument or needs a subsystem, and any thread may make them.
    let (count, per_second) =
        unsafe { (sdl2::sys::SDL_GetPerformanceCounter(), sdl2::sys::SDL_GetPerformanceFrequency()) };
    let nanos = u128::from(count % per_second) * 1_000_000_000 / u128::from(per_second);
    Duration::new(count / per_second, nanos as u32).saturating_sub(since_zero)
}

/// What all threads of the process have used, if the system says.
pub fn cpu_time() -> Option<Duration> {
    Some(ProcessTime::try_now().ok()?.as_duration())
}
