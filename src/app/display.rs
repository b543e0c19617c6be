//! The picture that both loops draw.

use crate::timing::TimeFactor;
use crate::view::Canvas;
use crate::view::overlay::Detail;

pub struct Display {
    pub canvas: Canvas,
    pub time_factor: TimeFactor,
    /// How much of the F3 overlay shows.
    pub overlay: Detail,
    /// False while the window is minimised or hidden.
    pub is_visible: bool,
}

impl Display {
    pub fn new() -> Self {
        Self { canvas: Canvas::new(), time_factor: TimeFactor::new(), overlay: Detail::Off, is_visible: true }
    }
}
