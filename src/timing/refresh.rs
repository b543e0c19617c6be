//! Working out when the display really refreshed, from the times at which the program woke.

use std::time::Duration;

/// The estimate follows about this many of the most recent refreshes.
const MAX_SAMPLES: u32 = 120;
/// A wake-up that is further than this from any expected refresh is no sample of the display's rate.
const MAX_JITTER: Duration = Duration::from_micros(1500);
/// After this many such wake-ups in a row, the display's rate is taken to have changed, and is learnt again.
const MAX_MISSES: u32 = 2;

/// A `RefreshClock` takes the jitter out of the times at which a program wakes from presenting with vsync. A display
/// refreshes at an even rate, so it fits a straight line through the recent times, as an alpha-beta filter does.
#[derive(Clone, Debug, Default)]
pub(super) struct RefreshClock {
    /// The estimated time of the last refresh of the display.
    last_refresh: Duration,
    /// The estimated time from one refresh of the display to the next.
    period: Duration,
    /// The number of wake-ups that the estimate of the display's rate rests on, up to `MAX_SAMPLES`.
    samples: u32,
    /// The number of wake-ups in a row that were not near an expected refresh of the display.
    misses: u32,
    /// The time that `refresh_time` returned last, which a later result must not be earlier than.
    last_result: Duration,
}

impl RefreshClock {
    /// Returns the estimated time from one refresh of the display to the next, or zero while that is unknown.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// Returns the time of the refresh that the program has woken for at `now`. Where wake-ups come at no even rate,
    /// that is simply `now`. The result never goes back, and is within `MAX_JITTER` of `now`.
    pub fn refresh_time(&mut self, now: Duration) -> Duration {
        self.last_result = self.last_result.max(self.estimate(now));
        self.last_result
    }

    fn estimate(&mut self, now: Duration) -> Duration {
        let elapsed = now.saturating_sub(self.last_refresh);
        if self.samples < 2 || self.period < 2 * MAX_JITTER {
            self.period = if self.samples == 0 { Duration::ZERO } else { elapsed };
            self.samples = (self.samples + 1).min(2);
            self.last_refresh = now;
            return now;
        }

        // A slow picture may have missed some refreshes.
        let (elapsed, period) = (elapsed.as_secs_f64(), self.period.as_secs_f64());
        let refreshes = (elapsed / period).round().max(1.0);
        let error = elapsed - refreshes * period;
        let is_near = error.abs() <= MAX_JITTER.as_secs_f64();
        self.misses = if is_near && refreshes == 1.0 { 0 } else { self.misses + 1 };
        if self.misses > MAX_MISSES {
            *self = Self { last_refresh: now, samples: 1, last_result: self.last_result, ..Self::default() };
            return now;
        }
        if !is_near {
            return now;
        }

        // These gains make the filter a least-squares fit through all the samples so far.
        self.samples = (self.samples + 1).min(MAX_SAMPLES);
        let count = f64::from(self.samples);
        let (alpha, beta) = (2.0 * (2.0 * count - 1.0) / (count * (count + 1.0)), 6.0 / (count * (count + 1.0)));
        self.last_refresh = shifted(now, (alpha - 1.0) * error);
        self.period = shifted(self.period, beta * error / refreshes);
        self.last_refresh
    }
}

fn shifted(time: Duration, seconds: f64) -> Duration {
    let length = Duration::from_secs_f64(seconds.abs());
    if seconds < 0.0 { time.saturating_sub(length) } else { time.saturating_add(length) }
}
