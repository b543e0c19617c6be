//! The picture that both loops draw, and what decides how it is shown.

use std::time::Duration;

use super::smoother::Smoother;
use crate::game::view::Canvas;
use crate::game::view::overlays::timing_overlay::Detail;
use crate::timing::TimeFactor;

/// The mouse pointer hides when the mouse has been still for this long.
const POINTER_TIMEOUT: Duration = Duration::from_secs(2);

/// The `Display` holds the picture that the game and the menus draw into, and the state of the window that shows it.
pub struct Display {
    pub canvas: Canvas,
    /// The measure of how long the last drawn frame took, which scales animations so that they follow real time.
    pub time_factor: TimeFactor,
    pub smoother: Smoother,
    /// How much detail the on-screen display of frame timing statistics shows. The F3 key steps through the choices.
    pub overlay: Detail,
    /// This is false while the window is minimised or hidden.
    pub is_visible: bool,
    pub hides_pointer_at: Duration,
}

impl Display {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            time_factor: TimeFactor::new(),
            smoother: Smoother::default(),
            overlay: Detail::Off,
            is_visible: true,
            hides_pointer_at: Duration::ZERO,
        }
    }

    pub fn keep_pointer_visible(&mut self, now: Duration) {
        self.hides_pointer_at = now + POINTER_TIMEOUT;
    }
}
