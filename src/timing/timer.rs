//! A count that goes up once a period.

use std::time::Duration;

use super::Rate;

/// A `Timer` is a count that goes up at a fixed rate, like a timer of the Allegro library but with no thread behind it.
/// The count is worked out from the time that the caller passes in, so it never drifts.
///
/// ```
/// use std::time::Duration;
/// use tickhopper::timing::{Rate, Timer};
///
/// let mut timer = Timer::new(Duration::ZERO, Rate::hz(40));
/// let now = Duration::from_millis(110);
/// assert_eq!(timer.count(now), 4);
/// timer.set_count(now, 0);
/// assert_eq!(timer.next_tick(now), Duration::from_millis(125));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    speed: Rate,
    /// The time at which the timer was started or last changed its speed. All later ticks are measured from it.
    origin: Duration,
    /// How long before `origin` the timer's previous tick fell, at its present speed.
    head_start: Duration,
    /// The timer's count at the time `origin`. It wraps round, since `set_count` can put it below 0.
    base: u64,
}

impl Timer {
    /// Starts a timer whose count is 0 at `now`.
    pub fn new(now: Duration, speed: Rate) -> Self {
        Self { speed, origin: now, head_start: Duration::ZERO, base: 0 }
    }

    /// Returns the timer's count at the time `now`. The count wraps round to 0 after `u64::MAX`.
    pub fn count(&self, now: Duration) -> u64 {
        self.base.wrapping_add(self.ticks(now))
    }

    /// Sets the timer's count without moving its ticks, so that the next tick falls when it would have anyway.
    pub fn set_count(&mut self, now: Duration, count: u64) {
        self.base = count.wrapping_sub(self.ticks(now));
    }

    /// Returns the number of times a second that the timer ticks.
    pub fn speed(&self) -> Rate {
        self.speed
    }

    /// Changes the timer's speed. The next tick falls one new period after the last tick, so calling this in every
    /// frame does not hold the count back.
    pub fn set_speed(&mut self, now: Duration, speed: Rate) {
        if speed != self.speed {
            *self = Self { speed, origin: now, head_start: self.since_last_tick(now), base: self.count(now) };
        }
    }

    /// Returns the time of the timer's first tick after `now`, or `Duration::MAX` if that is earlier.
    pub fn next_tick(&self, now: Duration) -> Duration {
        self.time_of_tick(self.ticks(now).saturating_add(1)).max(now)
    }

    /// Returns how far the timer is from its last tick (0) to its next (1) at the time `now`.
    pub(super) fn phase(&self, now: Duration) -> f64 {
        (self.since_last_tick(now).as_secs_f64() * self.speed.as_f64()).min(1.0)
    }

    /// Changes the timer's speed, and puts it this fraction of the way from its last tick (0) to its next (1). Its
    /// count stays as it is.
    pub(super) fn set_speed_and_phase(&mut self, now: Duration, speed: Rate, phase: f64) {
        let almost_a_period = speed.period() - Duration::from_nanos(1);
        let head_start = speed.period().mul_f64(phase).min(almost_a_period);
        *self = Self { speed, origin: now, head_start, base: self.count(now) };
    }

    /// Adds to the count, which wraps round.
    pub(super) fn add_count(&mut self, ticks: u64) {
        self.base = self.base.wrapping_add(ticks);
    }

    /// Sets the count to 0, and returns whether it was above that.
    pub(super) fn take_ticks(&mut self, now: Duration) -> bool {
        let has_ticked = self.count(now).cast_signed() > 0;
        if has_ticked {
            self.set_count(now, 0);
        }
        has_ticked
    }

    /// Returns the time at which the timer's count reaches `count` at its present speed. For a count that has been
    /// reached already, that is some time in the past.
    pub(super) fn time_of_count(&self, count: u64) -> Duration {
        self.time_of_tick(count.wrapping_sub(self.base).cast_signed().max(0).cast_unsigned())
    }

    fn time_of_tick(&self, ticks: u64) -> Duration {
        let from_origin = self.speed.time_for(ticks);
        match from_origin.checked_sub(self.head_start) {
            Some(after) => self.origin.saturating_add(after),
            None => self.origin.saturating_sub(self.head_start - from_origin),
        }
    }

    fn since_last_tick(&self, now: Duration) -> Duration {
        self.elapsed(now).saturating_sub(self.speed.time_for(self.ticks(now)))
    }

    fn ticks(&self, now: Duration) -> u64 {
        self.speed.ticks_in(self.elapsed(now))
    }

    fn elapsed(&self, now: Duration) -> Duration {
        now.saturating_add(self.head_start).saturating_sub(self.origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn count_does_not_drift_in_a_year_at_ntsc_speed() {
        let timer = Timer::new(ms(7), Rate::new(30_000, 1001).unwrap());
        let end = ms(7) + Duration::from_secs(1001 * 32_000);
        assert_eq!(timer.count(end), 30_000 * 32_000);
        assert_eq!(timer.count(end - Duration::from_nanos(1)), 30_000 * 32_000 - 1);
    }

    #[test]
    fn set_count_keeps_the_phase() {
        let mut timer = Timer::new(ms(0), Rate::hz(40));
        timer.set_count(ms(1010), 3);
        assert_eq!([timer.count(ms(1024)), timer.count(ms(1025))], [3, 4]);
    }

    #[test]
    fn new_speed_counts_from_the_last_tick() {
        let mut timer = Timer::new(ms(0), Rate::hz(40));
        timer.set_speed(ms(60), Rate::hz(10));
        assert_eq!((timer.count(ms(60)), timer.next_tick(ms(60))), (2, ms(150)));
    }

    #[test]
    fn setting_the_speed_all_the_time_does_not_hold_the_count_back() {
        let mut timer = Timer::new(ms(0), Rate::hz(40));
        for millis in 0..1000 {
            timer.set_speed(ms(millis), Rate::hz(39));
            timer.set_speed(ms(millis), Rate::hz(40));
        }
        assert_eq!(timer.count(ms(1000)), 40);
    }
}
