//! The picture that both loops draw.

use std::time::Duration;

use crate::game::view::Canvas;
use crate::game::view::overlays::overlay::Detail;
use crate::timing::TimeFactor;

/// The pointer hides when the mouse has been still for this long.
const POINTER_LINGERS: Duration = Duration::from_secs(2);

pub struct Display {
    pub canvas: Canvas,
    pub time_factor: TimeFactor,
    /// How much of the F3 overlay shows.
    pub overlay: Detail,
    /// False while the window is minimised or hidden.
    pub is_visible: bool,
    pub hides_pointer_at: Duration,
}

impl Display {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            time_factor: TimeFactor::new(),
            overlay: Detail::Off,
            is_visible: true,
            hides_pointer_at: Duration::ZERO,
        }
    }

    pub fn keep_pointer(&mut self, now: Duration) {
        self.hides_pointer_at = now + POINTER_LINGERS;
    }
}
