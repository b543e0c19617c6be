//! Wake-ups in, refresh times out: when each picture is drawn, and for what time.

use std::time::Duration;

use super::Rate;

/// The estimate follows about this many recent refreshes.
const MAX_SAMPLES: u32 = 120;
/// It is trusted from this many on.
const MIN_SAMPLES: u32 = 8;
/// A wake-up that is further than this from any expected refresh says nothing of the display's rate, in seconds.
const MAX_JITTER: f64 = 0.0015;
/// A wake-up that is not at the next refresh adds this much doubt, and one that is takes 1 away.
const SURPRISE: u32 = 8;

/// Takes the jitter out of the times at which a program wakes for its pictures. A display refreshes at an even rate, so
/// this fits a straight line through the recent times, as an alpha-beta filter does.
#[derive(Clone, Debug, Default)]
pub(super) struct Display {
    last_refresh: Duration,
    /// The estimated time from one refresh to the next, in seconds.
    period: f64,
    samples: u32,
    /// With more than two surprises' worth of doubt, the rate is taken to have changed, and is learnt again.
    doubt: u32,
    /// The time at which the cap let the last picture start.
    last_turn: Option<Duration>,
}

impl Display {
    /// Returns when the next picture may start under a cap on pictures a second. A turn that is a little past still
    /// counts, so the turns stay even. One that is long past moves up, so no burst of pictures makes up for it.
    pub fn next_turn(&self, now: Duration, cap: Option<Rate>) -> Duration {
        let (Some(last_turn), Some(period)) = (self.last_turn, cap.map(Rate::period)) else { return now };
        last_turn.saturating_add(period).max(now.saturating_sub(period / 2))
    }

    /// Starts a picture at `turn`, and returns the time to draw it for. That is `turn` less its jitter, or simply `turn`
    /// where pictures come at no even rate.
    pub fn take_turn(&mut self, turn: Duration) -> Duration {
        self.last_turn = Some(turn);
        let elapsed = turn.saturating_sub(self.last_refresh).as_secs_f64();
        if self.samples < 2 {
            (self.last_refresh, self.period, self.samples) = (turn, elapsed, self.samples + 1);
            return turn;
        }

        // A slow picture may have missed some refreshes.
        let is_next = (elapsed - self.period).abs() <= MAX_JITTER;
        let refreshes = if is_next { 1.0 } else { (elapsed / self.period).round().max(1.0) };
        let error = elapsed - refreshes * self.period;
        self.doubt = if is_next { self.doubt.saturating_sub(1) } else { self.doubt + SURPRISE };
        if self.doubt > 2 * SURPRISE {
            (self.last_refresh, self.samples, self.doubt) = (turn, 1, 0);
            return turn;
        }
        if error.is_nan() || error.abs() > MAX_JITTER {
            return turn;
        }

        // These gains make the filter a least-squares fit through all the samples so far.
        self.samples = (self.samples + 1).min(MAX_SAMPLES);
        let count = f64::from(self.samples);
        let (alpha, beta) = (2.0 * (2.0 * count - 1.0) / (count * (count + 1.0)), 6.0 / (count * (count + 1.0)));
        let jitter = Duration::from_secs_f64((1.0 - alpha) * error.abs());
        self.last_refresh = if error > 0.0 { turn.saturating_sub(jitter) } else { turn.saturating_add(jitter) };
        self.period += beta * error / refreshes;
        self.last_refresh
    }

    /// Returns the time from one refresh to the next, once that is known.
    pub fn period(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.period).ok().filter(|_| self.samples >= MIN_SAMPLES)
    }
}
