//! The editor's time slider, which shows where a level's objects are at a chosen moment.

use crate::game::view::WIDTH;

/// The editor's time slider can preview the motion of a level's objects for this many seconds from the level's start.
pub const MAX_SECONDS: f64 = 30.0;
pub const SLIDER_LEFT: i32 = 76;
pub const SLIDER_WIDTH: i32 = WIDTH - 86;

/// A `Timeline` is the state of the editor's time slider, which previews how the level's objects move: the moment that
/// is shown, and whether it is playing.
#[derive(Default)]
pub struct Timeline {
    pub seconds: f64,
    pub is_running: bool,
}

impl Timeline {
    /// Moves the editor's animated preview of the level on by `passed` seconds, if it is playing. It moves by 0.1 s at
    /// most, and starts again when it reaches the end of the time slider.
    pub fn advance(&mut self, passed: f64) {
        if self.is_running {
            self.seconds = (self.seconds + passed.min(0.1)) % MAX_SECONDS;
        }
    }

    /// Moves the moment at which the editor previews the level forward by `tenths` of a second, or backward if that is
    /// negative.
    pub fn nudge(&mut self, tenths: i32) {
        self.seconds = (self.seconds + f64::from(tenths) / 10.0).clamp(0.0, MAX_SECONDS);
    }

    /// Pauses the editor's animated preview of the level, and sets its time by moving the slider's knob to the pixel
    /// column `x`.
    pub fn drag_to(&mut self, x: i32) {
        self.is_running = false;
        self.seconds = (f64::from(x - SLIDER_LEFT) / f64::from(SLIDER_WIDTH)).clamp(0.0, 1.0) * MAX_SECONDS;
    }
}
