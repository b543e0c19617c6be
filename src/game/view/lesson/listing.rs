//! A few lines of code, with notes that say what they are doing.

use super::margins::{INNER_WIDTH, MARGIN};
use crate::game::view::paint::canvas::Canvas;
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::palette::{Color, GREEN, INK, MIST, ORANGE, PAPER, SLATE};

/// A `Note` lights up one line of code, and writes something beside it.
pub struct Note {
    pub line: usize,
    pub text: String,
    color: Color,
}

impl Note {
    pub fn running(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), color: GREEN }
    }

    /// Returns a note on a line that is being left out, or is running at a cost.
    pub fn alert(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), color: ORANGE }
    }
}

/// Draws code in a box across the page, from `top` down.
pub fn draw(canvas: &mut Canvas, top: i32, code: &[&str], notes: &[Note]) {
    let (size, y_of) = ((INNER_WIDTH, code.len() as i32 * LINE + 7), |line: usize| top + 4 + line as i32 * LINE);
    canvas.fill((MARGIN, top), size, INK);
    canvas.frame((MARGIN, top), size, SLATE);
    for Note { line, text, color } in notes {
        canvas.tint((MARGIN + 2, y_of(*line)), (INNER_WIDTH - 4, LINE - 1), *color, 44);
        canvas.text((MARGIN + INNER_WIDTH - 6, y_of(*line)), pen(*color).right(), text);
    }
    for (line, text) in code.iter().enumerate() {
        let (code, comment) = text.split_at(text.find("//").unwrap_or(text.len()));
        let end = canvas.text((MARGIN + 8, y_of(line)), pen(PAPER), code);
        canvas.text((end, y_of(line)), pen(MIST), comment);
    }
}
