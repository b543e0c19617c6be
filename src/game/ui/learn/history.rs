//! The recent measurements and places that the lessons plot.

use std::collections::VecDeque;
use std::time::Duration;

use crate::game::view::lesson::{Axis, Lane};
use crate::timing::{Recorder, Sample};

/// A graph over time shows this many seconds.
const SECONDS_SHOWN: f64 = 8.0;
/// A graph of single frames shows this many of them.
const FRAMES_SHOWN: usize = 80;

/// A `Trail` keeps the samples of the last few seconds, for a graph over time.
#[derive(Default)]
pub struct Trail<T>(VecDeque<(Duration, T)>);

impl<T> Trail<T> {
    pub fn push(&mut self, now: Duration, sample: T) {
        while self.0.front().is_some_and(|(time, _)| (now - *time).as_secs_f64() > SECONDS_SHOWN) {
            self.0.pop_front();
        }
        self.0.push_back((now, sample));
    }

    /// Returns the samples from the oldest to the newest, each with its x on [`time_axis`].
    pub fn samples(&self) -> impl DoubleEndedIterator<Item = (f64, &T)> {
        self.0.iter().map(|(time, sample)| (-(self.0[self.0.len() - 1].0 - *time).as_secs_f64(), sample))
    }

    /// Returns a point for each sample, whose y is `value` of that sample.
    pub fn points(&self, value: impl Fn(&T) -> f64) -> Vec<(f64, f64)> {
        self.samples().map(|(x, sample)| (x, value(sample))).collect()
    }

    pub fn newest(&self) -> Option<&T> {
        self.0.back().map(|(_, sample)| sample)
    }
}

pub fn time_axis() -> Axis {
    backward_axis("seconds ago", SECONDS_SHOWN)
}

pub fn frame_axis() -> Axis {
    backward_axis("frames ago", FRAMES_SHOWN as f64)
}

/// Returns an axis that ends at the present, which is 0, and goes `length` back into the past.
fn backward_axis(label: &'static str, length: f64) -> Axis {
    let ticks = [1.0, 0.75, 0.5, 0.25, 0.0].map(|part| (-part * length, (part * length).to_string()));
    Axis { label, ticks: ticks.into() }
}

/// Returns the most recent frames, newest first, each with its x on [`frame_axis`].
pub fn recent_frames(recorder: &Recorder) -> impl Iterator<Item = (f64, &Sample)> {
    (0..).zip(recorder.recent().rev().take(FRAMES_SHOWN)).map(|(ago, frame)| (-0.5 - f64::from(ago), frame))
}

/// A `Track` is where a hopper in a lane is, and where it has lately been.
#[derive(Clone, Default)]
pub struct Track {
    pub x: f64,
    footprints: VecDeque<f64>,
}

impl Track {
    const FOOTPRINTS: usize = 24;

    pub fn advance(&mut self, pixels: f64) {
        if pixels != 0.0 {
            self.footprints.truncate(Self::FOOTPRINTS - 1);
            self.footprints.push_front(self.x);
            self.x += pixels;
        }
    }

    /// Returns the lane of a hopper in the colour of the player in `slot`.
    pub fn lane(&self, name: &'static str, slot: usize) -> Lane {
        Lane { name, slot, x: self.x, footprints: self.footprints.clone().into() }
    }
}
