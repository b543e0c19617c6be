//! Medals and badges. Each has a shape or a letter as well as a colour.

use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{self, glyph, pen};
use crate::game::view::paint::palette::{COPPER, GOLD, GREEN, INK, PAPER, PINK, SILVER};
use crate::game::world::level::Medal;

/// A `Trophy` is an award that a player has won on a level: a medal for a fast time, or a badge for another feat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trophy {
    Medal(Medal),
    EveryCog,
    NoMishap,
    NewRecord,
}

impl Trophy {
    /// The icon of a medal or badge takes up this many pixels across, including the gap after it.
    pub const WIDTH: i32 = 16;

    pub fn name(self) -> &'static str {
        match self {
            Self::Medal(medal) => medal.name(),
            Self::EveryCog => "Every cog",
            Self::NoMishap => "No mishap",
            Self::NewRecord => "New record",
        }
    }

    /// Draws the icon of this medal or badge, with its top left corner at (x, y). It lines up with text at the same y.
    pub fn draw(self, canvas: &mut Canvas, (x, y): Point) {
        let (color, symbol) = match self {
            Self::Medal(medal) => {
                canvas.disc((x + 6, y + 5), 7, INK);
                canvas.disc((x + 6, y + 5), 6, [GOLD, SILVER, COPPER][medal as usize]);
                canvas.text((x + 7, y), pen(INK).centred(), &medal.name()[..1]);
                return;
            }
            Self::EveryCog => (GOLD, glyph::STAR),
            Self::NoMishap => (PINK, glyph::HEART),
            Self::NewRecord => (GREEN, glyph::TICK),
        };
        canvas.text((x + 7, y), pen(color).centred().outlined(), &symbol.to_string());
    }
}

/// Draws a player's medals and badges with their names in one line, centred on the x coordinate `middle`.
pub fn draw_row(canvas: &mut Canvas, trophies: &[Trophy], (middle, y): Point) {
    const GAP: i32 = 8;
    let width = |trophy: &Trophy| Trophy::WIDTH + font::width(trophy.name()) + GAP;
    let mut x = middle - (trophies.iter().map(width).sum::<i32>() - GAP) / 2;
    for trophy in trophies {
        trophy.draw(canvas, (x, y));
        canvas.text((x + Trophy::WIDTH, y), pen(PAPER), trophy.name());
        x += width(trophy);
    }
}
