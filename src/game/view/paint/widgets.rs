//! Small drawing and formatting helpers that the HUD, the timing overlay and the menus share.

use super::canvas::{Canvas, Point};
use super::palette::{Color, INK, SLATE};
use crate::game::world::sim::{FRAME, Span};

impl Canvas {
    /// Draws a dark, translucent box with a border, as a background for text.
    pub fn panel(&mut self, (x, y): Point, (width, height): Point, border: Color) {
        self.tint((x + 1, y + 1), (width - 2, height - 2), INK, 224);
        self.frame((x, y), (width, height), border);
    }

    /// Draws a horizontal progress bar that is filled from the left to `percent`.
    pub fn bar(&mut self, (x, y): Point, (width, height): Point, percent: i32, color: Color) {
        self.frame((x - 1, y - 1), (width + 2, height + 2), INK);
        self.fill((x, y), (width, height), SLATE);
        self.fill((x, y), (width * percent.clamp(0, 100) / 100, height), color);
    }
}

/// Draws the two hands of a clock face that started at five to six and has run for `seconds`. One hour on the face
/// passes in twelve seconds.
pub fn draw_clock_hands(canvas: &mut Canvas, middle: Point, radius: i32, seconds: f64, color: Color) {
    let hours = (seconds - 1.0) / 12.0;
    canvas.clock_hand(middle, (6.0 + hours) / 12.0, radius * 12 / 25, 1 + radius / 16, color);
    canvas.clock_hand(middle, hours, radius * 3 / 4, 1 + radius / 24, color);
    canvas.disc(middle, 1 + radius / 16, color);
}

/// Returns the time, in seconds, for a picture of a jammed clock to show when it is `seconds` into its animation. It is
/// 0 except for a moment in each second, so that the hands twitch and fall back.
pub fn stuck_clock_time(seconds: f64) -> f64 {
    if seconds.fract() < 0.12 { 0.15 } else { 0.0 }
}

/// Converts a span of game time to seconds, at the frame rate that the game is designed for.
pub fn seconds(time: Span) -> f64 {
    time as f64 / FRAME as f64 / f64::from(crate::game::world::sim::DESIGN_FPS)
}

/// Returns the index of the image to show at `time`, in a looping animation of `count` images that plays `per_second`
/// of them a second.
pub fn animation_index(time: Span, per_second: f64, count: i32) -> i32 {
    ((seconds(time) * per_second).floor() as i64).rem_euclid(count.into()) as i32
}

/// Formats the speed at which game time passes as a multiple of normal speed, such as `×1` or `×0.25`.
pub fn scale_label(scale: Span) -> String {
    format!("×{}", (scale as f64 / FRAME as f64 * 100.0).round() / 100.0)
}

/// Formats hundredths of a second as seconds with a sign, such as `+1.25` or `-0.05`.
pub fn signed_time(hundredths: i64) -> String {
    format!("{}{}.{:02}", if hundredths < 0 { '-' } else { '+' }, hundredths.abs() / 100, hundredths.abs() % 100)
}
