//! A run timer made the usual way, from a real clock, for `pton` to set beside the perfect one.

use std::mem;
use std::time::Duration;

use crate::timing::{Deviation, PerfectTimer, Rate};

/// More frames than this at once are a seek or a join, not play.
const LONGEST_STRIDE: u64 = 8;

#[derive(Default)]
pub struct Stopwatch {
    pub real: Duration,
    pub deviation: Deviation,
    read_at: Duration,
    /// The perfect timer's frames at the last reading.
    frames_then: u64,
}

impl Stopwatch {
    /// The time until `now` does not count.
    pub fn resume(&mut self, now: Duration) {
        self.read_at = now;
    }

    /// Call once a frame with the perfect timer's frames. It runs when they do, and where they jump
    /// it starts level with them.
    pub fn read(&mut self, now: Duration, frame_speed: Rate, frames: u64) {
        let then = mem::replace(&mut self.read_at, now);
        let frames_then = mem::replace(&mut self.frames_then, frames);
        if !(frames_then..=frames_then + LONGEST_STRIDE).contains(&frames) {
            self.real = frame_speed.time_for(frames.saturating_sub(1));
            self.deviation = Deviation::default();
        }
        if frames != frames_then && frames > 0 {
            self.real += now - then;
            self.deviation.record(self.real, PerfectTimer::new(frame_speed, frames));
        }
    }
}
