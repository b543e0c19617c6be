//! A small panel of names and values, such as split times or a level's best times.

use super::trophy::Trophy;
use crate::game::view::paint::canvas::{Canvas, Point, WIDTH};
use crate::game::view::paint::font::{self, pen};
use crate::game::view::paint::palette::{BRASS, Color, GOLD, GREEN, MIST, PAPER, RED, SLATE};
use crate::game::view::paint::widgets::signed_time;

const LINE_HEIGHT: i32 = 15;
const PADDING: i32 = 7;
const GAP: i32 = 10;

/// An `Entry` is one line of a small panel of results (a [`Card`]): a name and a value, such as a level and the time
/// taken on it, with an optional medal or badge.
pub struct Entry {
    pub trophy: Option<Trophy>,
    pub name: String,
    pub value: String,
    /// On a line of a results panel, this is how many hundredths of a second slower the time shown is than an earlier
    /// time. It is negative if faster, and `None` if the line shows no comparison.
    pub behind: Option<i64>,
    /// The value on this line of a results panel is drawn in this colour.
    pub color: Color,
}

impl Entry {
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { trophy: None, name: name.into(), value: value.to_string(), behind: None, color: PAPER }
    }

    pub fn dimmed(self) -> Self {
        Self { color: MIST, ..self }
    }
}

/// A `Card` is a small on-screen panel of results that lists names and values, such as the time taken on each level.
pub struct Card {
    /// The title is drawn at the top of this panel of results. An empty title takes no room.
    pub title: String,
    pub entries: Vec<Entry>,
}

impl Card {
    /// Returns the width in pixels of this results panel's column of time differences, or 0 if no line has one.
    fn differences_width(&self) -> i32 {
        let widths = self.entries.iter().filter_map(|entry| Some(font::width(&signed_time(entry.behind?)) + GAP));
        widths.max().unwrap_or(0)
    }

    /// Returns the smallest width and height, in pixels, that fit this results panel's title and lines.
    pub fn size(&self) -> Point {
        let width = |entry: &Entry| {
            entry.trophy.map_or(0, |_| Trophy::WIDTH) + font::width(&entry.name) + GAP + font::width(&entry.value)
        };
        let widest = self.entries.iter().map(width).max().unwrap_or(0) + self.differences_width();
        let lines = self.entries.len() as i32 + i32::from(!self.title.is_empty());
        (widest.max(font::width(&self.title)) + 2 * PADDING, lines * LINE_HEIGHT + PADDING)
    }

    /// Draws this panel of results in the top right corner of the screen, beside the game's timer.
    pub fn draw_top_right(&self, canvas: &mut Canvas) {
        let width = self.size().0;
        self.draw(canvas, (WIDTH - 4 - width, 3), width);
    }

    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point, width: i32) {
        canvas.panel((left, top), (width, self.size().1), if self.title.is_empty() { SLATE } else { BRASS });
        let mut y = top + 5;
        if !self.title.is_empty() {
            canvas.text((left + width / 2, y), pen(GOLD).centred(), &self.title);
            y += LINE_HEIGHT;
        }
        let right = left + width - PADDING;
        for entry in &self.entries {
            let mut x = left + PADDING;
            if let Some(trophy) = entry.trophy {
                trophy.draw(canvas, (x, y));
                x += Trophy::WIDTH;
            }
            canvas.text((x, y), pen(MIST), &entry.name);
            canvas.text((right - self.differences_width(), y), pen(entry.color).right(), &entry.value);
            if let Some(behind) = entry.behind {
                canvas.text((right, y), pen(if behind > 0 { RED } else { GREEN }).right(), &signed_time(behind));
            }
            y += LINE_HEIGHT;
        }
    }
}
