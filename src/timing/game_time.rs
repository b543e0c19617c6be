//! Real time in, game time out: pause, single step and slow motion.

use std::time::Duration;

/// A scale is a whole number of these parts of 1, in which thirds, twelfths and thousandths are exact.
const PARTS: u32 = 720_000;

/// One moment, on the real clock and on the game's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub real: Duration,
    pub game: Duration,
    /// The seconds of game time that pass in a real one.
    pub scale: f64,
}

/// The game's time, which equals real time until the first pause or change of scale.
#[derive(Clone, Debug)]
pub(super) struct GameTime {
    /// The real time and the game time at which the speed last changed.
    since: (Duration, Duration),
    scale_parts: u32,
    is_paused: bool,
    steps_due: u32,
}

impl GameTime {
    pub fn new() -> Self {
        Self { since: (Duration::ZERO, Duration::ZERO), scale_parts: PARTS, is_paused: false, steps_due: 0 }
    }

    pub fn at(&self, real: Duration) -> Moment {
        let parts = if self.is_paused { 0 } else { self.scale_parts };
        let passed = real.saturating_sub(self.since.0).as_nanos() * u128::from(parts) / u128::from(PARTS);
        Moment { real, game: self.since.1.saturating_add(from_nanos(passed)), scale: self.scale() }
    }

    /// Returns the real time at which the game's time reaches `game`. That time must not be standing still.
    pub fn real_time_of(&self, game: Duration) -> Duration {
        let to_pass = game.saturating_sub(self.since.1).as_nanos() * u128::from(PARTS);
        self.since.0.saturating_add(from_nanos(to_pass.div_ceil(self.scale_parts.into())))
    }

    pub fn stands_still(&self) -> bool {
        self.is_paused || self.scale_parts == 0
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, now: Duration, is_paused: bool) {
        if is_paused != self.is_paused {
            (self.since, self.is_paused) = ((now, self.at(now).game), is_paused);
        }
    }

    pub fn scale(&self) -> f64 {
        f64::from(self.scale_parts) / f64::from(PARTS)
    }

    pub fn set_scale(&mut self, now: Duration, scale: f64) {
        let scale = match scale {
            ..0.001 => 0.0,
            0.001.. => scale.min(1000.0),
            _ => 1.0,
        };
        let parts = (scale * f64::from(PARTS)).round() as u32;
        if parts != self.scale_parts {
            (self.since, self.scale_parts) = ((now, self.at(now).game), parts);
        }
    }

    /// Pauses, and makes one update fall due that takes no game time.
    pub fn step(&mut self, now: Duration) {
        self.set_paused(now, true);
        self.steps_due = self.steps_due.saturating_add(1);
    }

    pub fn has_steps_due(&self) -> bool {
        self.steps_due > 0
    }

    /// Hands out up to `most` of the single steps that are due.
    pub fn take_steps(&mut self, most: u32) -> u32 {
        let steps = self.steps_due.min(most);
        self.steps_due -= steps;
        steps
    }
}

/// Returns this many nanoseconds, or `Duration::MAX` if that is less.
pub(super) fn from_nanos(nanos: u128) -> Duration {
    let seconds = u64::try_from(nanos / 1_000_000_000);
    seconds.map_or(Duration::MAX, |seconds| Duration::new(seconds, (nanos % 1_000_000_000) as u32))
}
