//! What can be clicked on a lesson's page: the knob's choices, and the footer.

use super::Words;
use super::margins::MARGIN;
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH};
use crate::game::view::paint::font::{self, pen};
use crate::game::view::paint::palette::{BRASS, CYAN, GOLD, INK, MIST, PAPER, SLATE};

const KNOB_TOP: i32 = 214;
const FOOTER_TOP: i32 = HEIGHT - 20;
const BUTTON_HEIGHT: i32 = 17;
const FOOTER_BUTTON_WIDTH: i32 = 112;
/// A choice's button begins with this much room for its key.
const KEY_WIDTH: i32 = 13;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Choice(usize),
    Back,
    Leave,
    Next,
}

/// The buttons of one page, with their texts.
pub struct Buttons {
    /// This is `None` on the last page, which has no knob.
    pub words: Option<Words>,
    pub choice_keys: Vec<String>,
    pub back: Option<String>,
    pub leave: String,
    pub next: String,
    /// This says how to turn the knob.
    pub hint: String,
    pub pointer: Option<Point>,
}

impl Buttons {
    /// Returns each button with its text, its top left corner and its width.
    fn places(&self) -> Vec<(Button, &str, Point, i32)> {
        let in_footer = |button, text, x| (button, text, (x, FOOTER_TOP), FOOTER_BUTTON_WIDTH);
        let mut places = vec![
            in_footer(Button::Leave, self.leave.as_str(), MARGIN),
            in_footer(Button::Next, &self.next, WIDTH - MARGIN - FOOTER_BUTTON_WIDTH),
        ];
        places.extend(
            self.back
                .as_deref()
                .map(|text| in_footer(Button::Back, text, WIDTH - MARGIN - 2 * FOOTER_BUTTON_WIDTH - 4)),
        );
        if let Some(words) = self.words {
            let mut x = MARGIN + font::width(words.knob) + 8;
            for (index, choice) in words.choices.iter().enumerate() {
                let width = KEY_WIDTH + font::width(choice).max(12) + 10;
                places.push((Button::Choice(index), choice, (x, KNOB_TOP), width));
                x += width + 4;
            }
        }
        places
    }

    pub fn pointed_at(&self) -> Option<Button> {
        let (x, y) = self.pointer?;
        let is_under = |&(_, _, (left, top), width): &(_, _, Point, i32)| {
            (left..left + width).contains(&x) && (top..top + BUTTON_HEIGHT).contains(&y)
        };
        self.places().into_iter().find(is_under).map(|place| place.0)
    }

    /// Draws the buttons. `chosen` is the knob's value, which the config file may have set to none of its choices.
    pub(super) fn draw(&self, canvas: &mut Canvas, chosen: &str) {
        let (pointed_at, mut knob_end) = (self.pointed_at(), 0);
        for (button, text, (x, y), width) in self.places() {
            let is_chosen = matches!(button, Button::Choice(_)) && text == chosen;
            canvas.fill((x + 1, y + 1), (width - 2, BUTTON_HEIGHT - 2), if is_chosen { CYAN } else { SLATE });
            let mut key_width = 0;
            if let Button::Choice(index) = button {
                (key_width, knob_end) = (KEY_WIDTH, x + width);
                canvas.fill((x + 1, y + 1), (KEY_WIDTH - 1, BUTTON_HEIGHT - 2), INK);
                canvas.text(
                    (x + 8, y + 3),
                    pen(BRASS).centred(),
                    self.choice_keys.get(index).map_or("", String::as_str),
                );
            }
            canvas.frame((x, y), (width, BUTTON_HEIGHT), if pointed_at == Some(button) { GOLD } else { MIST });
            canvas.text((x + (key_width + width) / 2, y + 3), pen(if is_chosen { INK } else { PAPER }).centred(), text);
        }
        canvas.text((MARGIN + FOOTER_BUTTON_WIDTH + 12, FOOTER_TOP + 3), pen(MIST), &self.hint);
        if let Some(words) = self.words {
            canvas.text((MARGIN, KNOB_TOP + 3), pen(PAPER), words.knob);
            let own_value = if words.choices.contains(&chosen) { String::new() } else { format!("now {chosen} ") };
            canvas.text((knob_end + 6, KNOB_TOP + 3), pen(PAPER), &(own_value + words.unit));
        }
    }
}
