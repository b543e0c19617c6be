//! The real clock: the only part of `timing` that reads the time or sleeps.

use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{hint, thread};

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

/// A `RealClock` is the system's monotonic clock, with a precise way to wait. All `RealClock`s of a process give the
/// same reading, on any thread.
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

impl RealClock {
    /// Creates a clock. Its first ten or so waits are less precise, while it learns how late this machine's sleeps end.
    pub fn new() -> Self {
        Self { waiter: Waiter::new() }
    }
}

impl Default for RealClock {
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
    fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_READING.elapsed()
    }

    fn sleep(&mut self, length: Duration) {
        thread::sleep(length);
    }

    fn sleep_closely(&mut self, length: Duration) {
        without_timer_slack(|| thread::sleep(length));
    }

    fn spin(&mut self) {
        hint::spin_loop();
    }
}

/// Runs `sleep` with the thread's timer slack turned off, and then puts the slack back as it was. Linux otherwise lets
/// a sleep run on for 50 µs, so as to wake several threads at once.
#[cfg(target_os = "linux")]
fn without_timer_slack(sleep: impl FnOnce()) {
    use std::ffi::{c_int, c_ulong};

    const PR_SET_TIMERSLACK: c_int = 29;
    const PR_GET_TIMERSLACK: c_int = 30;
    // Declared here, and not taken from the `libc` crate, so that `timing` needs no crate at all.
    unsafe extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
    }
    let call = |option: c_int, nanos: c_ulong| {
        let unused: c_ulong = 0;
        // SAFETY: both options take integers only, and touch nothing but this thread's slack.
        unsafe { prctl(option, nanos, unused, unused, unused) }
    };

    // Where the call is refused, the sleep ends later and the margin grows to match.
    let Ok(slack) = c_ulong::try_from(call(PR_GET_TIMERSLACK, 0)) else { return sleep() };
    call(PR_SET_TIMERSLACK, 1);
    sleep();
    call(PR_SET_TIMERSLACK, slack);
}

#[cfg(not(target_os = "linux"))]
fn without_timer_slack(sleep: impl FnOnce()) {
    sleep();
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
            let began = Instant::now();
            let deadline = clock.now() + length;
            clock.wait_until(deadline, wait);
            assert!(clock.now() >= deadline && began.elapsed() >= length, "{wait:?}");
        }
        for sleep in [RealSystem::sleep, RealSystem::sleep_closely] {
            let began = Instant::now();
            sleep(&mut RealSystem, length);
            assert!(began.elapsed() >= length);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn timer_slack_is_1_ns_during_the_sleep_and_as_before_after_it() {
        use std::fs;

        let thread_id = fs::read_link("/proc/thread-self").unwrap().file_name().unwrap().to_owned();
        let slack = || fs::read_to_string(format!("/proc/{}/timerslack_ns", thread_id.display())).unwrap();
        let before = slack();
        let mut during = String::new();
        without_timer_slack(|| during = slack());
        assert_eq!((during.as_str(), slack()), ("1\n", before));
    }
}
