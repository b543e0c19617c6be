//! Waiting until a deadline: the three ways, and how the precise one learns its margins.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The long first sleep of a precise wait is told to end early by a margin in this range. A long sleep overruns by more
/// than a short one, because the core has gone into a deeper rest.
const LONG_SLEEP_MARGINS: RangeInclusive<Duration> = Duration::from_micros(150)..=Duration::from_millis(4);
/// The short second sleep of a precise wait is told to end early by a margin in this range, and what is left of the
/// margin is spent spinning. A long spin uses up the thread's time slice, and a busy machine then takes the core away
/// for milliseconds. The upper bound is for Windows' coarse timer.
const SHORT_SLEEP_MARGINS: RangeInclusive<Duration> = Duration::from_micros(25)..=Duration::from_micros(1500);
/// A precise wait ends its sleeps early, in case they overrun. It learns how early from this many recent sleeps.
const REMEMBERED: usize = 15;
/// When a precise wait learns how far its sleeps tend to overrun, it ignores this many of the worst recent ones.
const IGNORED: usize = 4;

/// A `Wait` is a way to pass the time until a frame is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// This wait sleeps until shortly before the deadline, sleeps again briefly, and spins for the rest. It learns how
    /// early to wake from how late its sleeps end, and needs no privileges.
    #[default]
    Precise,
    /// This wait is one plain sleep. It costs the least processor time, and ends as late as the system lets it.
    Sleep,
    /// This wait reads the clock over and over until the deadline, as Purple Martians does. It takes a whole core.
    Spin,
}

/// A `System` is what a wait needs from the operating system: a clock and ways to sleep. The tests supply one that runs
/// on virtual time.
pub(super) trait System {
    fn now(&self) -> Duration;
    fn sleep(&mut self, length: Duration);
    /// Sleeps for `length`, and overruns by as little as the operating system can manage.
    fn sleep_closely(&mut self, length: Duration);
    /// Runs one turn of a busy-wait loop.
    fn spin(&mut self);
}

/// A `Waiter` waits for deadlines, and remembers by how much this machine's sleeps tend to overrun.
#[derive(Clone, Debug)]
pub(super) struct Waiter {
    long_sleep: Margin,
    short_sleep: Margin,
}

impl Waiter {
    pub fn new() -> Self {
        Self { long_sleep: Margin::new(LONG_SLEEP_MARGINS), short_sleep: Margin::new(SHORT_SLEEP_MARGINS) }
    }

    pub fn wait_until(&mut self, system: &mut impl System, deadline: Duration, wait: Wait) {
        match wait {
            Wait::Precise => {
                let spin_from = deadline.saturating_sub(self.short_sleep.length);
                let wake_first_at = spin_from.saturating_sub(self.long_sleep.length);
                self.long_sleep.sleep_until(system, wake_first_at);
                self.short_sleep.sleep_until(system, spin_from);
            }
            Wait::Sleep => system.sleep(deadline.saturating_sub(system.now())),
            Wait::Spin => {}
        }
        while system.now() < deadline {
            system.spin();
        }
    }
}

/// A `Margin` is how early one kind of sleep must be told to end: twice the overrun of the recent ones, leaving out the
/// worst few. Those may have ended milliseconds late, which no margin would cure.
#[derive(Clone, Debug)]
struct Margin {
    length: Duration,
    bounds: RangeInclusive<Duration>,
    /// The time by which each of the most recent sleeps overran, with the oldest first.
    lateness: [Duration; REMEMBERED],
}

impl Margin {
    fn new(bounds: RangeInclusive<Duration>) -> Self {
        Self { length: *bounds.start(), bounds, lateness: [Duration::ZERO; REMEMBERED] }
    }

    /// Sleeps until `time`, unless it has passed, and uses the overrun to adjust how early later sleeps are told to
    /// end.
    fn sleep_until(&mut self, system: &mut impl System, time: Duration) {
        let length = time.saturating_sub(system.now());
        if length.is_zero() {
            // A margin as long as the whole wait would never sleep again, and so never unlearn.
            self.length = (self.length * 63 / 64).max(*self.bounds.start());
            return;
        }
        system.sleep_closely(length);
        self.lateness.rotate_left(1);
        self.lateness[REMEMBERED - 1] = system.now().saturating_sub(time);

        let mut sorted = self.lateness;
        sorted.sort_unstable();
        self.length = (2 * sorted[REMEMBERED - 1 - IGNORED]).clamp(*self.bounds.start(), *self.bounds.end());
    }
}
