//! The layout of a lesson's page. From the top: the problem, the figure, the knob, the verdict and the code.

use super::margins::{INNER_WIDTH, MARGIN};
use super::{Buttons, Figure, Note, listing};
use crate::game::view::paint::canvas::{Canvas, WIDTH};
use crate::game::view::paint::font::{self, LINE, pen};
use crate::game::view::paint::palette::{CYAN, GOLD, MIST, PAPER, SILVER};

const READINGS_TOP: i32 = 217;
const VERDICT_TOP: i32 = 237;
const CODE_TOP: i32 = 255;

/// What a page's experiment shows at one moment.
#[derive(Default)]
pub struct Findings {
    pub figure: Figure,
    /// Each reading is a name and a value.
    pub readings: Vec<(&'static str, String)>,
    /// One sentence that says what the figure means.
    pub verdict: String,
    pub notes: Vec<Note>,
}

/// A `Sheet` is all that one page of the lessons shows.
pub struct Sheet<'a> {
    /// The page's name and number.
    pub place: String,
    /// The keys that move the hopper, if the figure has its room.
    pub moves: String,
    pub choice: &'a str,
    pub findings: &'a Findings,
    pub buttons: Buttons,
}

impl Sheet<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (Some(words), Findings { figure, readings, verdict, notes }) = (self.buttons.words, self.findings) else {
            return;
        };
        figure.draw(canvas, &self.moves);
        draw_words(canvas, words.question, words.text);
        canvas.text((WIDTH - MARGIN, 9), pen(MIST).right(), &self.place);
        self.buttons.draw(canvas, self.choice);

        let mut right = WIDTH - MARGIN;
        for (name, value) in readings.iter().rev() {
            // Digits differ in width, so the room is given by their count, and the names do not tremble.
            let value_left = right - 6 * value.chars().count() as i32;
            canvas.text((value_left, READINGS_TOP), pen(CYAN), value);
            canvas.text((value_left - 4, READINGS_TOP), pen(SILVER).right(), name);
            right = value_left - font::width(name) - 16;
        }
        canvas.text((MARGIN, VERDICT_TOP), pen(GOLD), verdict);
        listing::draw(canvas, CODE_TOP, words.code, notes);
        let below_code = CODE_TOP + words.code.len() as i32 * LINE + 9;
        canvas.text((WIDTH - MARGIN, below_code), pen(MIST).right(), &format!("in full: {}", words.file));
    }
}

/// Draws the page that follows the lessons, with a whole small `program` under its text.
pub fn draw_last_page(
    canvas: &mut Canvas,
    [heading, text]: [&str; 2],
    program: &[&str],
    afterword: &str,
    buttons: &Buttons,
) {
    const TOP: i32 = 58;
    Figure::default().draw(canvas, "");
    draw_words(canvas, heading, text);
    listing::draw(canvas, TOP, program, &[]);
    let below = TOP + (program.len() as i32 + 1) * LINE + 6;
    for (y, line) in (below..).step_by(LINE as usize).zip(afterword.lines()) {
        let (file, topic) = line.split_once('\t').unwrap_or((line, ""));
        canvas.text((MARGIN + 8, y), pen(CYAN), file);
        canvas.text((MARGIN + 130, y), pen(PAPER), topic);
    }
    buttons.draw(canvas, "");
}

fn draw_words(canvas: &mut Canvas, heading: &str, text: &str) {
    canvas.text((MARGIN, 1), pen(GOLD).big(), heading);
    for (y, line) in (28..).step_by(LINE as usize).zip(font::wrap(text, INNER_WIDTH)) {
        canvas.text((MARGIN, y), pen(PAPER), line);
    }
}
