//! Small pieces that the HUD, the overlay and the menus share.

use super::canvas::{Canvas, Point};
use super::palette::{Color, INK, SLATE};
use crate::game::world::sim::{FRAME, Span};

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
}

/// The hands of a clock that stopped at five to six, and has now run for `seconds`. An hour takes twelve.
pub fn dial_hands(canvas: &mut Canvas, middle: Point, radius: i32, seconds: f64, color: Color) {
    let hours = (seconds - 1.0) / 12.0;
    canvas.hand(middle, (6.0 + hours) / 12.0, radius * 12 / 25, 1 + radius / 16, color);
    canvas.hand(middle, hours, radius * 3 / 4, 1 + radius / 24, color);
    canvas.disc(middle, 1 + radius / 16, color);
}

/// At the speed that the game is tuned for.
pub fn seconds(time: Span) -> f64 {
    time as f64 / FRAME as f64 / f64::from(crate::game::world::sim::DESIGN_FPS)
}

/// Which of some `pictures` in a loop shows at `time`. A time that goes back shows them in reverse.
pub fn beat(time: Span, per_second: f64, pictures: i32) -> i32 {
    ((seconds(time) * per_second).floor() as i64).rem_euclid(pictures.into()) as i32
}

/// `×1`, `×0.25`.
pub fn scale_label(scale: Span) -> String {
    format!("×{}", (scale as f64 / FRAME as f64 * 100.0).round() / 100.0)
}

/// `+1.25`, `-0.05`.
pub fn signed_time(hundredths: i64) -> String {
    format!("{}{}.{:02}", if hundredths < 0 { '-' } else { '+' }, hundredths.abs() / 100, hundredths.abs() % 100)
}
