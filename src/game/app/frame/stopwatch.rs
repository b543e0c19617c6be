//! A run timer made the usual way, from a real clock, for `pton` to set beside the perfect one.

use std::mem;
use std::time::Duration;

use crate::timing::{Deviation, PerfectTimer, Rate};

/// If the play timer moves on by more frames than this at once, it is taken to have jumped, as it does on seeking in a
/// replay or joining a network game.
const MAX_FRAMES_AT_ONCE: u64 = 8;

/// A `Stopwatch` measures play time in real time, so that a debugging panel can compare it with the game's own timer,
/// which counts frames.
#[derive(Default)]
pub struct Stopwatch {
    pub real: Duration,
    pub deviation: Deviation,
    read_at: Duration,
    /// The number of frames that the game's play timer showed when this real-time stopwatch was last updated.
    frames_then: u64,
}

impl Stopwatch {
    /// Restarts this real-time stopwatch from `now` after a break, such as a visit to a menu, without counting the
    /// break.
    pub fn resume(&mut self, now: Duration) {
        self.read_at = now;
    }

    /// Updates this real-time stopwatch, given the number of `frames` on the game's play timer. Call it once a frame.
    /// The stopwatch runs only while that count does, and where the count jumps, the stopwatch is set to match it.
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
