//! A run timer made the usual way, from a real clock, for `pton` to set beside the perfect one.

use std::time::Duration;

use crate::timing::{Deviation, PerfectTimer};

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

    /// Call once a frame. It runs and restarts when the perfect timer does.
    pub fn read(&mut self, now: Duration, perfect: PerfectTimer) {
        let (then, frames) = std::mem::replace(&mut self.last, (now, perfect.frames()));
        if perfect.frames() < frames {
            (self.real, self.deviation) = Default::default();
        }
        if perfect.frames() != frames && perfect.frames() > 0 {
            self.real += now - then;
            self.deviation.record(self.real, perfect);
        }
    }
}
