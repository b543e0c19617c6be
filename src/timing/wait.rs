//! Waiting until a deadline: the three ways, and how the precise one learns its margins.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A long sleep ends later than a short one, as the core has gone into a deeper rest.
const LONG_SLEEP_MARGINS: RangeInclusive<Duration> = Duration::from_micros(150)..=Duration::from_millis(4);
/// What is left of this margin is spun. A long spin uses up the thread's turn, and a busy machine
/// then takes the core away for milliseconds. The upper bound is for Windows' coarse timer.
const SHORT_SLEEP_MARGINS: RangeInclusive<Duration> = Duration::from_micros(25)..=Duration::from_micros(1500);
/// How many of the last sleeps a margin follows.
const REMEMBERED: usize = 15;
/// How many of them, the latest to end, it takes no notice of.
const IGNORED: usize = 4;

/// How to pass the time until a frame is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// Sleeps until shortly before the deadline, sleeps again briefly, and spins for the rest. It
    /// learns how early to wake from how late its sleeps end, and needs no privileges.
    #[default]
    Precise,
    /// One plain sleep. It costs least, and ends as late as the system lets it.
    Sleep,
    /// Watches the clock all the time, as Purple Martians does. It takes a whole core.
    Spin,
}

/// What a wait needs from the system. The tests supply one that runs on virtual time.
pub(super) trait System {
    fn now(&self) -> Duration;
    fn sleep(&mut self, length: Duration);
    /// A sleep that ends as near to its time as the system can manage.
    fn sleep_closely(&mut self, length: Duration);
    /// One turn of a busy loop.
    fn spin(&mut self);
}

/// What the precise wait has learnt.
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

/// How early one kind of sleep must be told to end: twice the lateness of the last ones, without
/// the worst few. Those may have ended milliseconds late, which no margin would cure.
#[derive(Clone, Debug)]
struct Margin {
    length: Duration,
    bounds: RangeInclusive<Duration>,
    /// The oldest is first.
    lateness: [Duration; REMEMBERED],
}

impl Margin {
    fn new(bounds: RangeInclusive<Duration>) -> Self {
        Self { length: *bounds.start(), bounds, lateness: [Duration::ZERO; REMEMBERED] }
    }

    /// Sleeps, unless `time` has passed, and learns from how late the sleep ends.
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
