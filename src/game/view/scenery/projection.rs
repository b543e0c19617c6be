//! Conversion from positions in the world to positions on screen.

use crate::game::view::paint::canvas::Point;
use crate::game::world::sim::{PIXEL, Vec2};

/// A `Projection` converts positions in the world to pixels on screen, interpolating between the last two world steps.
#[derive(Clone, Copy)]
pub struct Projection {
    /// This is the position of the screen's top left corner in the level, in pixels.
    pub camera: Point,
    /// The picture is interpolated this fraction of the way from the previous simulation step (0) to the latest (1).
    pub blend: f64,
}

impl Projection {
    /// Returns where on screen to draw something that is at `pos` in the world, and moved by `moved` in the last step.
    pub fn on_screen(self, pos: Vec2, moved: Vec2) -> Point {
        let (x, y) = interpolate(pixels(pos - moved), pixels(pos), self.blend);
        (x - self.camera.0, y - self.camera.1)
    }
}

/// Returns the pixel that lies the fraction `blend` of the way from `from` to `to`.
pub fn interpolate(from: Point, to: Point, blend: f64) -> Point {
    let along = |from: i32, to: i32| from + (f64::from(to - from) * blend).round() as i32;
    (along(from.0, to.0), along(from.1, to.1))
}

/// Converts a position in the world's fixed-point units to whole pixels, rounding down.
pub fn pixels(pos: Vec2) -> Point {
    (pos.x.div_euclid(PIXEL), pos.y.div_euclid(PIXEL))
}
