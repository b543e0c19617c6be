//! How a thing shows the pace of its time, by shape and not by colour alone. A stopped thing is frozen, a slow one
//! smears, a fast one has speed lines, and a backward one has arrows on its way ahead.

use super::screenful::noise;
use crate::game::view::paint::art::THINGS;
use crate::game::view::paint::canvas::{Canvas, Point, Sprite, mix};
use crate::game::view::paint::palette::{Color, ICE, INK, LILAC, PAPER, WHITE};
use crate::game::world::sim::{ClockId, FRAME, Span, World};

/// A trail is at most this many pixels long.
const MAX_TRAIL: i32 = 30;

/// A `Pace` is the way that time passes on a clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    Backward,
    Stopped,
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Pace {
    pub fn at(speed: Span) -> Self {
        match speed {
            ..0 => Self::Backward,
            0 => Self::Stopped,
            1..FRAME => Self::Slow,
            FRAME => Self::Normal,
            _ => Self::Fast,
        }
    }

    /// Returns the present pace of `clock`, without pauses and bullet time.
    pub fn of(world: &World, clock: ClockId) -> Self {
        Self::at(world.own_scale(clock))
    }

    /// Returns the picture that stands for this pace on levers and in zones, such as a snail.
    pub fn pictogram(self) -> Sprite<'static> {
        THINGS.cell(self as i32, 17)
    }
}

/// A `TimeLook` draws one thing. The default draws it plain.
#[derive(Clone, Copy, Default)]
pub struct TimeLook {
    pace: Pace,
    /// The offset, in pixels, to where the thing was a moment ago in its own time. A backward thing is going there.
    past: Point,
}

impl TimeLook {
    /// A thing's past is this much of its own time ago.
    pub const MOMENT: Span = 8 * FRAME;

    /// Calls `past` only if this pace has a trail.
    pub fn new(pace: Pace, past: impl FnOnce() -> Point) -> Self {
        let (x, y) = if matches!(pace, Pace::Stopped | Pace::Normal) { (0, 0) } else { past() };
        let length = x.abs().max(y.abs()).max(MAX_TRAIL);
        Self { pace, past: (x * MAX_TRAIL / length, y * MAX_TRAIL / length) }
    }

    /// Draws a thing that is made of `pieces`, each a sprite with its top left corner.
    pub fn draw<'a>(
        self,
        canvas: &mut Canvas,
        pieces: impl Iterator<Item = (Sprite<'a>, Point)> + Clone,
        mirrored: bool,
    ) {
        if self.past != (0, 0) {
            for (sprite, at) in pieces.clone() {
                self.draw_trail(canvas, sprite, at, mirrored);
            }
        }
        for (nth, (sprite, at)) in (0..).zip(pieces) {
            match self.pace {
                Pace::Stopped => draw_frozen(canvas, sprite, at, mirrored, nth),
                _ if mirrored => canvas.blit_with(sprite, at, true, |_, pixel| pixel),
                _ => canvas.blit(sprite, at),
            }
        }
    }

    fn draw_trail(self, canvas: &mut Canvas, sprite: Sprite, (x, y): Point, mirrored: bool) {
        let length = f64::from(self.past.0).hypot(self.past.1.into());
        let (across, down) = (f64::from(self.past.0) / length, f64::from(self.past.1) / length);
        // This is the point that lies `along` pixels toward the past, and `aside` pixels to one side.
        let point = |along: f64, aside: f64| {
            (x + (along * across - aside * down).round() as i32, y + (along * down + aside * across).round() as i32)
        };
        let mut dot = |(x, y): Point, size, color, opacity| {
            canvas.tint((x + sprite.size.0 / 2 - 1, y + sprite.size.1 / 2 - 1), (size, size), color, opacity);
        };
        match self.pace {
            Pace::Slow => {
                for (part, opacity) in [(1.0, 40), (0.66, 70), (0.33, 110)] {
                    let smear = |under, pixel| mix(under, pixel, opacity);
                    canvas.blit_with(sprite, point(part * length.clamp(6.0, 15.0), 0.0), mirrored, smear);
                }
            }
            Pace::Fast => {
                for (aside, start) in [(-4.0, 8), (0.0, 11), (4.0, 6)] {
                    let end = 10 + length as i32 / 2;
                    for step in 0..end {
                        dot(point(f64::from(start + step), aside), 1, PAPER, (230 * (end - step) / end) as u32);
                    }
                }
            }
            Pace::Backward => {
                for (tip, opacity) in [(16.0, 256), (23.0, 150)] {
                    for aside in (-3..=3).map(f64::from) {
                        dot(point(tip - aside.abs(), aside), 2, LILAC, opacity);
                    }
                }
            }
            Pace::Stopped | Pace::Normal => {}
        }
    }
}

/// Draws a sprite in a coat of ice, with icicles. They hang differently for each `seed`.
fn draw_frozen(canvas: &mut Canvas, sprite: Sprite, (x, y): Point, mirrored: bool, seed: i32) {
    canvas.blit_with(sprite, (x, y - 1), mirrored, |_, _| WHITE);
    canvas.blit_with(sprite, (x, y), mirrored, |_, pixel| frosted(pixel));
    for column in (2..sprite.size.0 - 1).step_by(4) {
        let in_sprite = if mirrored { sprite.size.0 - 1 - column } else { column } as usize;
        if let Some(bottom) = (0..sprite.size.1).rfind(|&row| sprite.row(row)[in_sprite] != 0) {
            let length = 3 + noise((column, seed)) % 4;
            canvas.fill((x + column - 1, y + bottom), (2, length / 2 + 1), ICE);
            canvas.fill((x + column, y + bottom), (1, length + 1), WHITE);
        }
    }
}

/// Returns a colour under ice. Dark outlines stay dark, and a hazard stays red.
#[inline]
fn frosted(pixel: Color) -> Color {
    let (red, green) = (pixel >> 16 & 0xff, pixel >> 8 & 0xff);
    mix(pixel, mix(INK, ICE, (70 + red.max(green)).min(256)), if red > 2 * green { 84 } else { 176 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pace_has_an_outline_of_its_own_and_so_needs_no_colour() {
        let outline = |pace| {
            let mut canvas = Canvas::new();
            TimeLook::new(pace, || (-20, 0)).draw(&mut canvas, [(THINGS.cell(0, 5), (100, 100))].into_iter(), false);
            canvas.pixels().iter().map(|&pixel| pixel != 0).collect::<Vec<_>>()
        };
        let outlines = [-FRAME, 0, FRAME / 2, FRAME, 2 * FRAME].map(Pace::at).map(outline);
        for (first, second) in (0..5).flat_map(|first| (0..first).map(move |second| (first, second))) {
            let differing = outlines[first].iter().zip(&outlines[second]).filter(|(one, other)| one != other).count();
            assert!(differing >= 16, "{first} and {second} differ in {differing}");
        }
    }
}
