//! What a loop is told: what to do next, and how the last second went.

use std::time::Duration;

/// What to do in one frame of a loop that has a picture for each update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Frame {
    /// The time at which the frame starts, or `None` if the loop is late or is a speed test.
    pub wait_until: Option<Duration>,
    /// Whether to draw after the update. Lateness never skips the update itself.
    pub draw_frame: bool,
    /// The statistics of the second that has just ended, in one frame of each second.
    pub tally: Option<Stats>,
    /// The frames that fell due and will never be run, because the loop had fallen too far behind.
    pub dropped_frames: u64,
    /// The game's time stands still, in a pause or at a scale of 0. Read input and draw, but leave out the update.
    pub is_paused: bool,
}

/// What to do for one picture of an interpolated game: run some updates, and draw between the last two states.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Picture {
    /// The updates to run before drawing. There may be none.
    pub updates: u32,
    /// How far to draw each thing from where it was before the last update (0) to where it is now (1).
    pub blend: f64,
    /// The statistics of the second that has just ended, in one picture of each second.
    pub tally: Option<Stats>,
    /// The updates that fell due and will never be run, because the game had fallen too far behind.
    pub dropped_frames: u64,
}

/// What a game loop did in one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The updates that were run, drawn or not.
    pub actual_fps: u64,
    /// The pictures that were drawn.
    pub drawn_fps: u64,
    /// The frames that were not drawn because they were late.
    pub frames_skipped_last_second: u64,
}
