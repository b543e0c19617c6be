//! Frames in, percentiles out: how a loop has spent its time.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

/// The measurements of one frame, or of one picture of an interpolated game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// The clock's reading when the frame's wait ended.
    pub began: Duration,
    /// The frame number after the updates.
    pub frame_num: u64,
    /// The updates that the frame ran: 1, or 0 in a pause, or any number before an interpolated picture.
    pub updates: u32,
    /// The updates that were given up before it.
    pub dropped_frames: u64,
    /// Whether it was drawn.
    pub is_drawn: bool,
    /// The time that was meant to pass since the frame before began. A speed test has none.
    pub period: Option<Duration>,
    /// How far from its time the frame began, if it waited for that time.
    pub start_error: Option<Duration>,
    /// The time spent waiting.
    pub wait: Duration,
    /// The time from the wait until [`end_update`](super::Pacer::end_update), or the whole frame without that call.
    pub update: Duration,
    /// The time from there until [`end_frame`](super::Pacer::end_frame).
    pub draw: Duration,
}

/// Keeps the last [`LENGTH`](Self::LENGTH) frames that [`Pacer::end_frame`](super::Pacer::end_frame) has measured.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    recent: VecDeque<Sample>,
    current: Sample,
    /// The time up to which the current frame is accounted for. It is `None` between frames.
    lap_began: Option<Duration>,
    has_updated: bool,
    last_frame_ended: Option<Duration>,
}

impl Recorder {
    /// The number of frames that are kept.
    pub const LENGTH: usize = 110;

    /// Returns the recent frames, oldest first.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Sample> + ExactSizeIterator {
        self.recent.iter()
    }

    /// Returns the time that `percent` of the recent frames are at or below, in the measure that `of` picks, such as
    /// `|frame| frame.draw`. Frames for which it gives `None` are left out.
    pub fn percentile<T: Into<Option<Duration>>>(&self, percent: u8, of: impl Fn(&Sample) -> T) -> Option<Duration> {
        let mut times: Vec<_> = self.recent.iter().filter_map(|sample| of(sample).into()).collect();
        times.sort_unstable();
        let rank = (times.len() * usize::from(percent.min(100))).div_ceil(100);
        times.get(rank.saturating_sub(1)).copied()
    }

    /// Forgets an earlier game's frames, and leaves the time before `now`, which a menu may have had, out of the next wait.
    pub(super) fn restart(&mut self, now: Duration) {
        self.recent.clear();
        self.last_frame_ended = Some(now);
    }

    pub(super) fn begin(&mut self, sample: Sample) {
        let wait = sample.began.saturating_sub(self.last_frame_ended.take().unwrap_or(sample.began));
        (self.current, self.lap_began, self.has_updated) = (Sample { wait, ..sample }, Some(sample.began), false);
    }

    pub(super) fn end_update(&mut self, now: Duration) {
        self.note_work(now);
        self.has_updated = true;
    }

    /// Counts the time since the last note as updating or drawing.
    pub(super) fn note_work(&mut self, now: Duration) {
        let lap = self.lap(now);
        let part = if self.has_updated { &mut self.current.draw } else { &mut self.current.update };
        *part = part.saturating_add(lap);
    }

    /// Counts the time since the last note as waiting.
    pub(super) fn note_wait(&mut self, now: Duration) {
        self.current.wait = self.current.wait.saturating_add(self.lap(now));
    }

    pub(super) fn end(&mut self, now: Duration) -> Sample {
        self.note_work(now);
        if self.lap_began.take().is_some() {
            if self.recent.len() == Self::LENGTH {
                self.recent.pop_front();
            }
            self.recent.push_back(self.current);
            self.last_frame_ended = Some(now);
        }
        self.current
    }

    fn lap(&mut self, now: Duration) -> Duration {
        self.lap_began.as_mut().map_or(Duration::ZERO, |began| now.saturating_sub(mem::replace(began, now)))
    }
}
