//! Real time: SDL's performance counter, and a sleep that ends when it should.

use std::time::Duration;
use std::{hint, thread};

/// A sleep ends a little late, so the last stretch of a wait is spun. At 40 fps this costs about
/// 1% of a core. Windows wakes later than the others.
const SPIN: Duration = Duration::from_micros(if cfg!(windows) { 1000 } else { 400 });

pub fn now() -> Duration {
    // SAFETY: neither call takes an argument or needs a subsystem, and any thread may make them.
    let (count, per_second) =
        unsafe { (sdl2::sys::SDL_GetPerformanceCounter(), sdl2::sys::SDL_GetPerformanceFrequency()) };
    let nanos = u128::from(count % per_second) * 1_000_000_000 / u128::from(per_second);
    Duration::new(count / per_second, nanos as u32)
}

pub fn sleep_until(deadline: Duration) {
    doze_until(deadline.saturating_sub(SPIN));
    while now() < deadline {
        hint::spin_loop();
    }
}

/// For waits that may end a little late.
pub fn doze_until(deadline: Duration) {
    thread::sleep(deadline.saturating_sub(now()));
}
