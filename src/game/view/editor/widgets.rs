//! Drawing the editor's widgets: its buttons, fields and palette icons.

use crate::game::view::menu::page::{self, Row};
use crate::game::view::paint::art::{HOPPER, PROPS, THINGS, TILES};
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{self, LINE, pen};
use crate::game::view::paint::palette::{BLUE, BRASS, CYAN, Color, GOLD, INK, MIST, NIGHT, PAPER, SLATE};
use crate::game::world::level::kinds::ObjectKind;
use crate::game::world::sim::Theme;

/// An `Icon` is an entry of the editor's palette: a tile, named by its symbol in a level's map, or a kind of object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Tile(char),
    Object(ObjectKind),
}

/// A `Face` says how one of the editor's widgets looks, and holds what the widget displays.
pub enum Face {
    /// This editor widget is a dark box behind other widgets, with a border of the given colour.
    Background(Color),
    /// This editor widget is a button with the given label. The flag says whether it is highlighted as switched on.
    Button(String, bool),
    /// This editor widget is a button that picks the tile or object to paint with, and shows its icon. The flag says
    /// whether it is highlighted as the current choice.
    Icon(Icon, bool),
    /// This editor widget shows the given text in the given colour, wrapped over as many lines as fit.
    Text(String, Color),
    /// This editor widget is a row of a list, with as much of the given text as fits, in the given colour.
    ListRow(String, Color),
    /// This editor widget shows a setting's value, which the user clicks to change. The flag is true if the value is
    /// only a default, which is shown in grey.
    Value(String, bool),
    /// This editor widget is a text field that is being typed in, and the `Row` holds its text and caret. The number is
    /// the current time in seconds, which makes the caret blink.
    Field(Row, f64),
    /// This editor widget is a slider, with its knob at the given position from 0 (left) to 1 (right).
    Slider(f64),
}

impl Face {
    pub fn draw(&self, canvas: &mut Canvas, at: Point, size: Point, is_pointed_at: bool, theme: Theme) {
        let ((x, y), (width, height)) = (at, size);
        let first_line = |text: &str| font::wrap(text, width - 5).first().copied().unwrap_or_default().to_owned();
        let mut button = |is_on: bool| {
            canvas.fill(at, size, if is_on || is_pointed_at { SLATE } else { NIGHT });
            canvas.frame(at, size, if is_on { GOLD } else { SLATE });
        };
        match self {
            &Self::Background(border) => {
                canvas.fill(at, size, INK);
                canvas.frame(at, size, border);
            }
            &Self::Button(ref label, is_on) => {
                button(is_on);
                let color = if is_on { GOLD } else { PAPER };
                canvas.text((x + width / 2 + 1, y + (height - 11) / 2), pen(color).centred(), label);
            }
            &Self::Icon(icon, is_on) => {
                button(is_on);
                icon.draw(canvas, (x + (width - 16) / 2, y + (height - 16) / 2), theme);
            }
            Self::Text(text, color) => {
                for (nth, line) in (0..height / LINE).zip(font::wrap(text, width)) {
                    canvas.text((x, y + 1 + nth * LINE), pen(*color), line);
                }
            }
            Self::ListRow(text, color) => {
                canvas.fill(at, size, if is_pointed_at { SLATE } else { INK });
                canvas.text((x + 3, y + 1), pen(*color), &first_line(text));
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

impl Icon {
    /// Draws this icon of the level editor's palette, 16 pixels square, with its top left corner at `at`. Walls and
    /// ledges are drawn in the style of `theme`.
    pub fn draw(self, canvas: &mut Canvas, at @ (x, y): Point, theme: Theme) {
        let sprite = match self {
            Self::Tile('#') => TILES.cell(15, 2 * theme as i32),
            Self::Tile('=') => TILES.cell(12, 2 * theme as i32 + 1),
            Self::Tile('S') => THINGS.cell(0, 2),
            Self::Tile('W') => THINGS.cell(4, 2),
            Self::Tile('o') => THINGS.cell(0, 0),
            Self::Tile('C') => PROPS.cell(1, 0).part((8, 3), (16, 16)),
            Self::Tile('E') => PROPS.cell(0, 1).part((8, 4), (16, 16)),
            Self::Tile('P') => HOPPER.cell(0, 0).part((5, 7), (16, 16)),
            Self::Tile(symbol) => match "^>v<".find(symbol) {
                Some(direction) => THINGS.cell(direction as i32, 1),
                None => return canvas.fill(at, (16, 16), NIGHT),
            },
            Self::Object(ObjectKind::Platform) => THINGS.cell(3, 6),
            Self::Object(ObjectKind::Cannon) => THINGS.cell(3, 4),
            Self::Object(ObjectKind::Saw) => THINGS.cell(2, 5),
            Self::Object(ObjectKind::Moth) => THINGS.cell(4, 3),
            Self::Object(ObjectKind::Hub) => THINGS.cell(6, 5),
            Self::Object(ObjectKind::Piston) => THINGS.cell(2, 7),
            Self::Object(ObjectKind::Beetle) => THINGS.cell(0, 3),
            Self::Object(ObjectKind::Gate) => THINGS.cell(1, 10),
            Self::Object(ObjectKind::Crumble) => THINGS.cell(3, 10),
            Self::Object(ObjectKind::Bell) => THINGS.cell(4, 10),
            Self::Object(ObjectKind::Dial) => THINGS.cell(5, 10),
            Self::Object(ObjectKind::Lever) => THINGS.cell(6, 1),
            Self::Object(ObjectKind::Sign) => THINGS.cell(4, 1),
            Self::Object(ObjectKind::Zone) => {
                canvas.tint((x + 1, y + 1), (14, 14), BLUE, 90);
                return canvas.frame((x + 1, y + 1), (14, 14), BLUE);
            }
        };
        canvas.blit(sprite, at);
    }
}
