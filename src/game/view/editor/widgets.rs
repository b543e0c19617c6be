//! How the editor's buttons, fields and palette look.

use crate::game::view::menu::page;
use crate::game::view::menu::page::Row;
use crate::game::view::paint::art::{HOPPER, PROPS, THINGS, TILES};
use crate::game::view::paint::canvas::{Canvas, Point, Sprite};
use crate::game::view::paint::font;
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::palette::{BLUE, BRASS, CYAN, Color, GOLD, INK, MIST, NIGHT, PAPER, SLATE};
use crate::game::world::sim::Theme;

/// A tile by its symbol in the map, or a kind of object by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picture {
    Tile(char),
    Object(&'static str),
}

pub enum Face {
    /// What others stand on, with a border of this colour.
    Backing(Color),
    /// Holds whether it is the one in use.
    Button(String, bool),
    Icon(Picture, bool),
    /// As many lines as fit.
    Text(String, Color),
    /// What a click changes. Holds whether it is only a default.
    Value(String, bool),
    /// Holds the seconds that its caret blinks by.
    Field(Row, f64),
    /// From 0 to 1.
    Slider(f64),
}

impl Face {
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        at @ (x, y): Point,
        size @ (width, height): Point,
        is_pointed_at: bool,
        theme: Theme,
    ) {
        let first_line = |text: &str| font::wrap(text, width - 5).first().copied().unwrap_or_default().to_owned();
        let mut button = |is_on: bool| {
            canvas.fill(at, size, if is_on || is_pointed_at { SLATE } else { NIGHT });
            canvas.frame(at, size, if is_on { GOLD } else { SLATE });
        };
        match self {
            &Self::Backing(border) => {
                canvas.fill(at, size, INK);
                canvas.frame(at, size, border);
            }
            &Self::Button(ref label, is_on) => {
                button(is_on);
                canvas.text(
                    (x + width / 2 + 1, y + (height - 11) / 2),
                    pen(if is_on { GOLD } else { PAPER }).centred(),
                    label,
                );
            }
            &Self::Icon(picture, is_on) => {
                button(is_on);
                picture.draw(canvas, (x + (width - 16) / 2, y + (height - 16) / 2), theme);
            }
            Self::Text(text, color) => {
                for (nth, line) in (0..height / LINE).zip(font::wrap(text, width)) {
                    canvas.text((x, y + 1 + nth * LINE), pen(*color), line);
                }
            }
            Self::Value(text, is_default) => {
                canvas.fill(at, size, if is_pointed_at { SLATE } else { NIGHT });
                canvas.text((x + 3, y + 1), pen(if *is_default { MIST } else { CYAN }), &first_line(text));
            }
            Self::Field(row, seconds) => {
                page::draw_field(canvas, at, width, row, Some(*seconds));
                canvas.frame((x - 1, y - 1), (width + 2, height + 2), GOLD);
            }
            Self::Slider(part) => {
                let done = (f64::from(width) * part) as i32;
                canvas.bar((x, y + height / 2 - 2), (width, 4), 0, BRASS);
                canvas.fill((x, y + height / 2 - 2), (done, 4), BRASS);
                canvas.disc((x + done, y + height / 2), 4, GOLD);
            }
        }
    }
}

impl Picture {
    /// It is 16 pixels square.
    pub fn draw(self, canvas: &mut Canvas, at @ (x, y): Point, theme: Theme) {
        let part = |sprite: Sprite<'static>, (left, top): (usize, usize)| Sprite {
            pixels: &sprite.pixels[top * sprite.stride + left..],
            size: (16, 16),
            ..sprite
        };
        let sprite = match self {
            Self::Tile('#') => TILES.cell(15, 2 * theme as i32),
            Self::Tile('=') => TILES.cell(12, 2 * theme as i32 + 1),
            Self::Tile('S') => THINGS.cell(0, 2),
            Self::Tile('W') => THINGS.cell(4, 2),
            Self::Tile('o') => THINGS.cell(0, 0),
            Self::Tile('C') => part(PROPS.cell(1, 0), (8, 3)),
            Self::Tile('E') => part(PROPS.cell(0, 1), (8, 4)),
            Self::Tile('P') => part(HOPPER.cell(0, 0), (5, 7)),
            Self::Tile(symbol) => match "^>v<".find(symbol) {
                Some(direction) => THINGS.cell(direction as i32, 1),
                None => return canvas.fill(at, (16, 16), NIGHT),
            },
            Self::Object("platform") => THINGS.cell(3, 6),
            Self::Object("cannon") => THINGS.cell(3, 4),
            Self::Object("saw") => THINGS.cell(2, 5),
            Self::Object("moth") => THINGS.cell(4, 3),
            Self::Object("hub") => THINGS.cell(6, 5),
            Self::Object("piston") => THINGS.cell(2, 7),
            Self::Object("beetle") => THINGS.cell(0, 3),
            Self::Object("gate") => THINGS.cell(1, 10),
            Self::Object("crumble") => THINGS.cell(3, 10),
            Self::Object("bell") => THINGS.cell(4, 10),
            Self::Object("dial") => THINGS.cell(5, 10),
            Self::Object("lever") => THINGS.cell(6, 1),
            Self::Object("sign") => THINGS.cell(4, 1),
            Self::Object(_) => {
                canvas.tint((x + 1, y + 1), (14, 14), BLUE, 90);
                return canvas.frame((x + 1, y + 1), (14, 14), BLUE);
            }
        };
        canvas.blit(sprite, at);
    }
}
