//! A run timer made the usual way, from a real clock, for `pton` to set beside the perfect one.

use std::time::Duration;

use crate::timing::{Deviation, PerfectTimer, Rate};

/// More frames than this at once are a seek or a join, not play.
const LONGEST_STRIDE: u64 = 8;

#[derive(Default)]
pub struct Stopwatch {
    pub real: Duration,
    pub deviation: Deviation,
    /// The last reading, and the perfect timer's frame at it.
    last: (Duration, u64),
}

impl Stopwatch {
    /// The time until `now` does not count.
    pub fn resume(&mut self, now: Duration) {
        self.last.0 = now;
    }

    /// Call once a frame with the perfect timer's frames. It runs when they do, and where they jump
    /// it starts level with them.
    pub fn read(&mut self, now: Duration, frame_speed: Rate, frames: u64) {
        let (then, frames_then) = std::mem::replace(&mut self.last, (now, frames));
        if !(frames_then..=frames_then + LONGEST_STRIDE).contains(&frames) {
            (self.real, self.deviation) = (frame_speed.time_for(frames.saturating_sub(1)), Deviation::default());
        }
        if frames != frames_then && frames > 0 {
            self.real += now - then;
            self.deviation.record(self.real, PerfectTimer::new(frame_speed, frames));
        }
    }
}
