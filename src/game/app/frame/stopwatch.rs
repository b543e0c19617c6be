//! A run timer made the usual way, from a real clock, for `pton` to set beside the perfect one.

use std::mem;
use std::time::Duration;

use crate::timing::{Deviation, PerfectTimer, Rate};

/// If the play timer moves on by more frames than this at once, it is taken to have jumped, as it does on seeking in a
/// replay or joining a network game.
const MAX_FRAMES_AT_ONCE: u64 = 8;

/// A `Stopwatch` times a run by the real clock, so that the cheat `pton` can show it beside the timer that counts
/// frames.
#[derive(Default)]
pub struct Stopwatch {
    pub real: Duration,
    pub deviation: Deviation,
    read_at: Duration,
    /// The number of frames on the frame-counted run timer at the last reading.
    frames_then: u64,
}

impl Stopwatch {
    /// Goes on timing from `now`, without counting the time since the last reading.
    pub fn resume(&mut self, now: Duration) {
        self.read_at = now;
    }

    /// Takes a reading, given the number of `frames` on the frame-counted run timer. Call it once a frame. The
    /// stopwatch runs only while that count does, and where the count jumps, the stopwatch is set to match it.
    pub fn read(&mut self, now: Duration, frame_speed: Rate, frames: u64) {
        let then = mem::replace(&mut self.read_at, now);
        let frames_then = mem::replace(&mut self.frames_then, frames);
        if !(frames_then..=frames_then + MAX_FRAMES_AT_ONCE).contains(&frames) {
            self.real = frame_speed.time_for(frames.saturating_sub(1));
            self.deviation = Deviation::default();
        }
        if frames != frames_then && frames > 0 {
            self.real += now - then;
            self.deviation.record(self.real, PerfectTimer::new(frame_speed, frames));
        }
    }
}
