//! Small pieces that the HUD, the overlay and the menus share.

use super::canvas::{Canvas, Point};
use super::palette::{Color, INK, SLATE};
use crate::sim::{FRAME, Span};

impl Canvas {
    /// A dark, see-through box for text.
    pub fn panel(&mut self, (x, y): Point, (width, height): Point, border: Color) {
        self.tint((x + 1, y + 1), (width - 2, height - 2), INK, 224);
        self.frame((x, y), (width, height), border);
    }

    pub fn bar(&mut self, (x, y): Point, (width, height): Point, percent: i32, color: Color) {
        self.frame((x - 1, y - 1), (width + 2, height + 2), INK);
        self.fill((x, y), (width, height), SLATE);
        self.fill((x, y), (width * percent.clamp(0, 100) / 100, height), color);
    }

    /// A small clock face whose hand goes round once a second of `time`.
    pub fn dial(&mut self, at: Point, time: Span, color: Color) {
        self.disc(at, 5, INK);
        self.disc(at, 4, color);
        self.hand(at, seconds(time), 3, 1, INK);
    }
}

/// At the speed that the game is tuned for.
pub fn seconds(time: Span) -> f64 {
    time as f64 / FRAME as f64 / f64::from(crate::sim::DESIGN_FPS)
}

/// `×1`, `×0.25`.
pub fn scale_label(scale: Span) -> String {
    format!("×{}", (scale as f64 / FRAME as f64 * 100.0).round() / 100.0)
}
