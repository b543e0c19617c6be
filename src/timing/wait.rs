//! Waiting until a deadline: the three ways, and how the precise one learns its margins.

use std::time::Duration;

/// The most by which a precise wait's first sleep ends early. macOS lets a sleep run on by a quarter, up to 5 ms.
const MAX_LONG_MARGIN: Duration = Duration::from_millis(8);
/// The most by which its last sleep ends early, and so the longest spin. This is for Windows' coarse timer.
const MAX_SHORT_MARGIN: Duration = Duration::from_micros(1500);
/// A margin is learnt from this many recent sleeps, less the `IGNORED` worst, which no margin would cure.
const REMEMBERED: usize = 15;
const IGNORED: usize = 4;
/// Going to sleep for less than this costs more than it saves.
const MIN_SLEEP: Duration = Duration::from_micros(100);
/// A sleep that overruns by more than this shows that other threads are keeping the cores busy.
const BUSY_OVERRUN: Duration = Duration::from_micros(1500);
/// The system is asked this often whether its cores are busy.
const ASK_EVERY: Duration = Duration::from_millis(500);
/// The machine counts as busy for this long after a sleep or the system has shown that it is.
const BUSY_FOR: Duration = Duration::from_secs(3);
/// A busy scheduler may take this long to give a thread its core back, unless the thread has a short time slice.
const BUSY_MARGIN: Duration = Duration::from_millis(5);
/// The time after the first sleep is slept in steps of this length. Each wake-up makes the scheduler charge the running
/// thread for its time, so that the last one finds that thread's turn used up.
const STEP: Duration = Duration::from_millis(1);

/// A way to pass the time until a frame is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// Sleeps until just before the deadline, and spins for the last microseconds. It learns how early to wake from how
    /// late its sleeps end, and on a busy machine takes care to get its core back in time. It needs no privileges.
    ///
    /// On Linux it reads `/proc/loadavg` twice a second. While the machine is busy it shortens the thread's time slice
    /// for the sleep, with `prctl(PR_GET_SECCOMP)`, `sched_getattr` and `sched_setattr`, and then puts it back. It makes
    /// none of those calls if `/proc/thread-self/status` shows a seccomp filter.
    #[default]
    Precise,
    /// One plain sleep. It costs the least processor time, and ends as late as the system lets it.
    Sleep,
    /// Reads the clock over and over until the deadline, as Purple Martians does. It takes a whole core.
    Spin,
}

/// What a wait needs from the operating system. The tests supply one that runs on virtual time.
pub(super) trait System {
    fn now(&self) -> Duration;
    fn sleep(&mut self, length: Duration);
    /// Runs `sleeps` with a short time slice if the thread can have one, and tells it whether it has.
    fn with_short_slice(&mut self, sleeps: impl FnOnce(&mut Self, bool));
    /// Returns false if the system does not tell.
    fn are_all_cores_busy(&self) -> bool;
    /// Runs one turn of a busy-wait loop.
    fn spin(&mut self);
}

/// Waits for deadlines, and remembers by how much this machine's sleeps tend to overrun. A long sleep overruns by more
/// than a short one, because the core has gone into a deeper rest.
#[derive(Clone, Debug)]
pub(super) struct Waiter {
    long_sleep: Overruns,
    short_sleep: Overruns,
    busy_until: Duration,
    asks_again_at: Duration,
}

impl Default for Waiter {
    fn default() -> Self {
        let (long_sleep, short_sleep) = (Overruns::default(), Overruns([MAX_SHORT_MARGIN; REMEMBERED]));
        Self { long_sleep, short_sleep, busy_until: Duration::ZERO, asks_again_at: Duration::ZERO }
    }
}

impl Waiter {
    pub fn wait_until(&mut self, system: &mut impl System, deadline: Duration, wait: Wait) {
        match wait {
            Wait::Precise => self.sleep_precisely(system, deadline),
            Wait::Sleep => system.sleep(deadline.saturating_sub(system.now())),
            Wait::Spin => {}
        }
        while system.now() < deadline {
            system.spin();
        }
    }

    fn sleep_precisely(&mut self, system: &mut impl System, deadline: Duration) {
        let now = system.now();
        if now >= deadline {
            return;
        }
        if now >= self.asks_again_at {
            self.asks_again_at = now + ASK_EVERY;
            if system.are_all_cores_busy() {
                self.busy_until = now + BUSY_FOR;
            }
        }
        if now < self.busy_until {
            system.with_short_slice(|system, is_short| {
                self.sleep_in_steps(system, deadline, if is_short { Duration::ZERO } else { BUSY_MARGIN })
            });
        } else {
            self.sleep_in_steps(system, deadline, Duration::ZERO);
        }
    }

    fn sleep_in_steps(&mut self, system: &mut impl System, deadline: Duration, busy_margin: Duration) {
        let long_margin = self.long_sleep.margin().min(MAX_LONG_MARGIN);
        let short_margin = self.short_sleep.margin().min(MAX_SHORT_MARGIN).min(long_margin);
        let wake_first_at = deadline.saturating_sub(long_margin + busy_margin);
        let mut worst_overrun = self.long_sleep.sleep_until(system, wake_first_at);

        let spin_from = deadline.saturating_sub(short_margin);
        while spin_from >= system.now() + MIN_SLEEP {
            let step_end = system.now() + STEP;
            let is_last_step = step_end + short_margin + MIN_SLEEP > spin_from;
            let overrun = self.short_sleep.sleep_until(system, if is_last_step { spin_from } else { step_end });
            worst_overrun = worst_overrun.max(overrun);
        }
        if worst_overrun > BUSY_OVERRUN {
            self.busy_until = system.now() + BUSY_FOR;
        }
    }
}

/// The times by which the recent sleeps of one kind have overrun, oldest first.
#[derive(Clone, Debug, Default)]
struct Overruns([Duration; REMEMBERED]);

impl Overruns {
    /// Returns how early such a sleep must be told to end: a high overrun, and some more for their spread.
    fn margin(&self) -> Duration {
        let mut sorted = self.0;
        sorted.sort_unstable();
        let (low, high) = (sorted[IGNORED], sorted[REMEMBERED - 1 - IGNORED]);
        high + (high - low).max(high / 4)
    }

    /// Sleeps until `time`, unless it has passed, and returns the overrun.
    fn sleep_until(&mut self, system: &mut impl System, time: Duration) -> Duration {
        let length = time.saturating_sub(system.now());
        if length.is_zero() {
            // A margin as long as the whole wait would otherwise never shrink.
            self.0 = self.0.map(|overrun| overrun - overrun / 64);
            return Duration::ZERO;
        }
        system.sleep(length);
        self.0.rotate_left(1);
        self.0[REMEMBERED - 1] = system.now().saturating_sub(time);
        self.0[REMEMBERED - 1]
    }
}
