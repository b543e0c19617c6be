//! Planning the extra pictures that the setting `smooth` draws between two frames.

use std::time::Duration;

use crate::timing::Rate;

/// An extra picture, drawn between two frames to smooth motion, must be expected to be done this long before the next
/// frame is due.
const MARGIN: Duration = Duration::from_micros(700);

/// A `Smoother` schedules the extra, interpolated pictures that are drawn between two fixed-rate frames to make motion
/// smoother: when to draw each, and when it will be seen.
#[derive(Clone, Copy)]
pub struct Smoother {
    frame_began: Duration,
    /// The time from one picture to the next, when extra pictures are drawn between frames to smooth motion.
    interval: Duration,
    vsync: bool,
}

/// A `Picture` holds the times at which the drawing of one picture began, and at which it had been handed to the
/// display.
#[derive(Clone, Copy, Default)]
pub struct Picture {
    pub began: Duration,
    pub ended: Duration,
}

impl Smoother {
    /// Plans the extra pictures that smooth motion between one frame and the next. With vsync they come at the
    /// display's refresh rate. Without it, the frame is cut into enough equal parts to give every refresh a new
    /// picture.
    pub fn new(frame_began: Duration, frame_speed: Rate, refresh_rate: Rate, vsync: bool) -> Self {
        let (period, parts) = (frame_speed.period(), (refresh_rate.as_f64() / frame_speed.as_f64()).ceil());
        Self { frame_began, interval: if vsync { refresh_rate.period() } else { period.div_f64(parts) }, vsync }
    }

    /// Returns the time at which to begin drawing the next extra picture that smooths motion between two frames. It
    /// returns `None` if one that takes as long as the `last` did would not be done before `deadline`.
    pub fn next_picture(&self, now: Duration, deadline: Duration, last: Picture) -> Option<Duration> {
        let (cost, slot) = (last.ended - last.began, self.shown_at(now, last));
        if self.vsync {
            // The cost includes the wait for the display, so it is too high only if that was missed.
            // A refresh just after the deadline is served too: the next frame could not reach it.
            (cost < self.interval * 3 / 2 && slot < deadline + self.interval / 4 && now < deadline).then_some(now)
        } else {
            (slot + cost * 5 / 4 + MARGIN < deadline).then_some(slot)
        }
    }

    /// Returns the time at which a picture whose drawing begins at `now` will reach the screen, so that moving things
    /// can be drawn where they will be by then. `last` is the previous picture's timing.
    pub fn shown_at(&self, now: Duration, last: Picture) -> Duration {
        let origin = if self.vsync { last.ended } else { self.frame_began };
        let into_slot = now.saturating_sub(origin).as_nanos() % self.interval.as_nanos();
        now + self.interval - Duration::from_nanos(into_slot as u64)
    }
}
