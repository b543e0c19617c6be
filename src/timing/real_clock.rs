//! The real clock: the only part of `timing` that reads the time or sleeps.

use std::time::Duration;
use std::{hint, thread};

use super::scheduler;
use super::wait::{System, Wait, Waiter};

/// A `TimeSource` is the clock from which a [`Pacer`](super::Pacer) gets the time. Implement it to run a loop on
/// virtual time in a test, or in a browser, where `std` has no clock.
pub trait TimeSource {
    /// Returns the time since some fixed moment. That time must never go back.
    fn now(&self) -> Duration;

    /// Blocks until [`now`](Self::now) has reached `deadline`. A loop keeps its rate even if this returns early or
    /// late.
    fn wait_until(&mut self, deadline: Duration, wait: Wait);
}

impl<T: TimeSource + ?Sized> TimeSource for Box<T> {
    fn now(&self) -> Duration {
        (**self).now()
    }

    fn wait_until(&mut self, deadline: Duration, wait: Wait) {
        (**self).wait_until(deadline, wait);
    }
}

/// The system's monotonic clock, with a precise way to wait. With the feature `sdl` it is SDL's performance counter. All
/// `RealClock`s of a process give the same reading, on any thread.
///
/// ```
/// use std::time::Duration;
/// use tickhopper::timing::{RealClock, TimeSource, Wait};
///
/// let mut clock = RealClock::new();
/// let deadline = clock.now() + Duration::from_millis(5);
/// clock.wait_until(deadline, Wait::Precise);
/// assert!(clock.now() >= deadline);
/// ```
#[derive(Clone, Debug)]
pub struct RealClock {
    waiter: Waiter,
}

/// Makes a use of the real clock fail to compile on a target that has none, where it would otherwise trap.
#[diagnostic::on_unimplemented(
    message = "this target has no clock that `std` can read",
    note = "use `Pacer::with_clock` with a `TimeSource` that reads `performance.now()`, and call `try_next_frame`"
)]
pub trait HasSystemClock {}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
impl HasSystemClock for RealClock {}

impl RealClock {
    /// Creates a clock. Its first ten or so waits are less precise, while it learns how late this machine's sleeps end.
    pub fn new() -> Self
    where
        for<'any> Self: HasSystemClock,
    {
        Self { waiter: Waiter::default() }
    }
}

impl Default for RealClock
where
    for<'any> Self: HasSystemClock,
{
    fn default() -> Self {
        Self::new()
    }
}

impl TimeSource for RealClock {
    fn now(&self) -> Duration {
        RealSystem.now()
    }

    fn wait_until(&mut self, deadline: Duration, wait: Wait) {
        self.waiter.wait_until(&mut RealSystem, deadline, wait);
    }
}

struct RealSystem;

impl System for RealSystem {
    #[cfg(feature = "sdl")]
    fn now(&self) -> Duration {
        // SAFETY: neither call takes an argument or needs a subsystem, and any thread may make them.
        let (count, per_second) =
            unsafe { (sdl2::sys::SDL_GetPerformanceCounter(), sdl2::sys::SDL_GetPerformanceFrequency()) };
        super::game_time::from_nanos(u128::from(count) * 1_000_000_000 / u128::from(per_second))
    }

    #[cfg(not(feature = "sdl"))]
    fn now(&self) -> Duration {
        use std::sync::LazyLock;
        use std::time::Instant;

        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_READING.elapsed()
    }

    fn sleep(&mut self, length: Duration) {
        thread::sleep(length);
    }

    fn with_short_slice(&mut self, sleeps: impl FnOnce(&mut Self, bool)) {
        scheduler::with_short_slice(|is_short| sleeps(self, is_short));
    }

    fn are_all_cores_busy(&self) -> bool {
        scheduler::are_all_cores_busy()
    }

    fn spin(&mut self) {
        hint::spin_loop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A slow machine can only make these waits end later, so this is no test of speed.
    #[test]
    fn no_wait_or_sleep_ends_before_its_time() {
        let length = Duration::from_millis(3);
        let mut clock: Box<dyn TimeSource> = Box::new(RealClock::new());
        for wait in [Wait::Precise, Wait::Sleep, Wait::Spin] {
            let deadline = clock.now() + length;
            clock.wait_until(deadline, wait);
            assert!(clock.now() >= deadline, "{wait:?}");
        }
    }
}
