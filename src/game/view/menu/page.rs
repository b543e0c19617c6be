//! Drawing of one menu page: as a panel, as the title screen or as the level-select tower.

use super::card::Card;
use super::level_select::{self, Room};
use super::table::Table;
use super::target::{Target, Targets};
use super::trophy::{self, Trophy};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH};
use crate::game::view::paint::font::{self, LINE, glyph, pen};
use crate::game::view::paint::palette::{BLUE, BRASS, CYAN, Color, GOLD, INK, MIST, NIGHT, ORANGE, PAPER, SLATE};
use crate::game::view::scenery::actors::draw_cursor;
use crate::game::world::level::Medal;

const ROW_HEIGHT: i32 = 16;
/// A menu shows at most this many rows at once. A longer list scrolls.
pub const MAX_ROWS: usize = 15;
const PADDING: i32 = 14;
/// This many pixels are kept free at the left of a menu's rows, for the cursor that marks the selected row.
const GUTTER: i32 = 26;
/// In a menu row that shows several values side by side, this many pixels are kept for the row's label.
const CELL_LABEL_WIDTH: i32 = 96;
/// A row's note ends this many pixels from the right, so that it stays put while the value changes.
const NOTE_GAP: i32 = 84;

/// A `Row` is one line of a menu, with a label on the left and a value on the right.
#[derive(Default)]
pub struct Row {
    pub label: String,
    /// The colour of the player whom the row stands for.
    pub color: Option<Color>,
    pub value: String,
    /// A remark such as "unsaved work", or else a medal, is drawn to the left of the value.
    pub note: String,
    pub medal: Option<Medal>,
    /// This is true if the menu row cannot be chosen, and so is shown in grey.
    pub disabled: bool,
    /// If this menu row is a text field, this is the number of characters before its caret. Other rows have `None`.
    pub caret: Option<usize>,
    /// This is true if the menu row is a text field with all of its text selected, so that typing replaces the text.
    pub is_selected: bool,
    /// A menu row can show several values side by side in boxes, in place of a single value. These are those values,
    /// where an empty string leaves a gap.
    pub cells: Vec<String>,
}

/// A `FindBar` is the line above a list of files, with the field to type a name in and a count of the files.
pub struct FindBar {
    pub field: Row,
    pub status: String,
}

/// A `Page` describes everything that one menu screen shows, ready to be drawn.
#[derive(Default)]
pub struct Page {
    /// The title is drawn at the top of the menu. A page with an empty title is drawn as the game's title screen, with
    /// large rows and no panel.
    pub title: String,
    /// These are medals and badges that the player has won, to be drawn in a line under the menu page's title.
    pub trophies: Vec<Trophy>,
    /// This is a small panel of results, such as times, to draw to the right of the menu, if the page has one.
    pub card: Option<Card>,
    /// These are the choices of the level-select screen. If there are any, the page is drawn as a tower with a room for
    /// each, instead of as a list of rows.
    pub rooms: Vec<Room>,
    /// This text is drawn above the menu's rows. A line that contains a tab is drawn as a name on the left and a value
    /// on the right.
    pub text: String,
    /// This table lists the players of a multiplayer game. It is drawn between the menu page's text and its rows.
    pub table: Table,
    pub find_bar: Option<FindBar>,
    /// If this is set, a bar that is this many percent full is drawn above the rows.
    pub progress_percent: Option<u8>,
    /// These are the rows that are on screen, of which the first has the index `first_row`.
    pub rows: Vec<Row>,
    pub has_rows_below: bool,
    /// The panel has room for at least this many rows, even if there are fewer.
    pub min_rows: usize,
    /// The cursor is the index of the menu row that is selected.
    pub cursor: usize,
    /// This is the index of the menu row to highlight as being under the mouse pointer. It is `None` if there is no
    /// such row, or on pages where pointing at a row selects it instead.
    pub hovered: Option<usize>,
    /// If the selected menu row shows several values side by side, this is the index of the selected value.
    pub column: usize,
    /// This is the index of the first menu row that is visible, which is above 0 when a long list has been scrolled.
    pub first_row: usize,
    /// The hint is help text that is drawn below the menu's rows, in two lines at most.
    pub hint: Option<String>,
    /// This is true if the text below the menu's rows reports something that has just happened, and so is highlighted.
    pub is_hint_highlighted: bool,
    pub width: i32,
}

impl Page {
    /// Draws the menu page and returns the areas that the mouse can click. `seconds` is the time since the page opened,
    /// and `middle` is the x coordinate on which its panel is centred.
    pub fn draw(&self, canvas: &mut Canvas, seconds: f64, middle: i32) -> Targets {
        let mut targets = Targets::default();
        if !self.rooms.is_empty() {
            self.draw_as_tower(canvas, seconds, &mut targets);
        } else if self.title.is_empty() {
            self.draw_as_title_screen(canvas, seconds, &mut targets);
        } else {
            self.draw_as_panel(canvas, seconds, middle, &mut targets);
        }
        targets
    }

    fn draw_as_panel(&self, canvas: &mut Canvas, seconds: f64, middle: i32, targets: &mut Targets) {
        let inner = self.width - 2 * PADDING;
        let mut lines = font::wrap(&self.text, inner);
        lines.truncate(21);
        let shown = self.rows.len().max(self.min_rows);
        let text_height = lines.len() as i32 * LINE + if lines.is_empty() { 0 } else { 8 };
        let above_text = if self.trophies.is_empty() { 40 } else { 58 };
        let above_bar = above_text + text_height + self.table.height();
        let has_bar = self.find_bar.is_some() || self.progress_percent.is_some();
        let above_rows = above_bar + if has_bar { ROW_HEIGHT + 2 } else { 0 };
        let height = above_rows + 4 + shown as i32 * ROW_HEIGHT + if self.hint.is_some() { 2 * LINE + 12 } else { 6 };
        let slide = ((1.0 - seconds / 0.16).max(0.0).powi(2) * 14.0) as i32;
        let card_width = self.card.as_ref().map_or(0, |card| card.size().0 + 6);
        let (left, top) = ((middle - (self.width + card_width) / 2).max(8), (HEIGHT - height) / 2 - slide);
        let (start, end) = (left + PADDING, left + self.width - PADDING);

        canvas.panel((left, top), (self.width, height), BRASS);
        canvas.frame((left + 2, top + 2), (self.width - 4, height - 4), SLATE);
        let (title_pen, y) = if is_long(&self.title) { (pen(GOLD), 16) } else { (pen(GOLD).big(), 9) };
        canvas.text((left + self.width / 2, top + y), title_pen.centred(), &self.title);
        trophy::draw_row(canvas, &self.trophies, (left + self.width / 2, top + 38));
        if let Some(card) = &self.card {
            card.draw(canvas, (left + self.width + 6, top.min(HEIGHT - 4 - card.size().1)), card_width - 6);
        }
        for (y, line) in (top + above_text..).step_by(LINE as usize).zip(lines) {
            match line.split_once('\t') {
                Some((name, value)) => {
                    canvas.text((start, y), pen(MIST), name);
                    canvas.text((end, y), pen(PAPER).right(), value)
                }
                None => canvas.text((start, y), pen(PAPER), line),
            };
        }

        self.table.draw(canvas, (start, top + above_text + text_height), inner);

        if let Some(find_bar) = &self.find_bar {
            find_bar.draw(canvas, (start, top + above_bar), inner, seconds);
        }
        if let Some(percent) = self.progress_percent {
            canvas.bar((start, top + above_bar), (inner, 6), percent.into(), BRASS);
        }

        let rows_top = top + above_rows;
        let first = self.first_row;
        for (y, index) in (rows_top..).step_by(ROW_HEIGHT as usize).zip(first..first + self.rows.len()) {
            self.draw_row(canvas, index, (start, y), seconds, targets);
        }
        for (more, y, arrow, direction) in [
            (first > 0, rows_top - LINE, glyph::UP, -1),
            (self.has_rows_below, rows_top + shown as i32 * ROW_HEIGHT - 2, glyph::DOWN, 1),
        ] {
            if more {
                canvas.text((end + 8, y), pen(GOLD).right(), &arrow.to_string());
                targets.add((end - 4, y), (16, LINE), Target::More(direction));
            }
        }
        let hint = font::wrap(self.hint.as_deref().unwrap_or_default(), inner);
        let hint_pen = pen(if self.is_hint_highlighted { GOLD } else { MIST }).centred();
        for (nth, line) in (0..2).zip(hint) {
            canvas.text((left + self.width / 2, top + height - 2 * LINE - 8 + nth * LINE), hint_pen, line);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, index: usize, (start, y): Point, seconds: f64, targets: &mut Targets) {
        let (row, chosen) = (&self.rows[index - self.first_row], index == self.cursor);
        let (inner, end) = (self.width - 2 * PADDING, start + self.width - 2 * PADDING);
        if chosen {
            canvas.fill((start - 4, y), (inner + 8, ROW_HEIGHT - 1), SLATE);
            draw_cursor(canvas, (start + 10, y + ROW_HEIGHT - 1), seconds);
        } else if self.hovered == Some(index) {
            canvas.frame((start - 4, y), (inner + 8, ROW_HEIGHT - 1), MIST);
        }
        let color = match (row.disabled, chosen) {
            (true, _) => MIST,
            (false, true) => row.color.unwrap_or(GOLD),
            (false, false) => row.color.unwrap_or(PAPER),
        };
        let value_width = font::width(&row.value);
        if let Some(medal) = row.medal {
            Trophy::Medal(medal).draw(canvas, (end - value_width - Trophy::WIDTH - 2, y + 2));
        }
        let note_left = end - value_width.max(NOTE_GAP) - font::width(&row.note);
        canvas.text((note_left, y + 2), pen(ORANGE), &row.note);
        let taken = if row.note.is_empty() && row.medal.is_none() { value_width } else { end - note_left };
        let room = inner - GUTTER - if row.caret.is_some() { 0 } else { taken + 8 };
        canvas.text((start + GUTTER, y + 2), pen(color), font::wrap(&row.label, room).first().unwrap_or(&""));
        if row.caret.is_some() {
            let left = start + GUTTER + 64;
            draw_field(canvas, (left, y + 1), end - left, row, chosen.then_some(seconds));
        } else {
            canvas.text((end, y + 2), pen(if row.disabled { MIST } else { CYAN }).right(), &row.value);
        }

        if !row.disabled {
            targets.add((start - 4, y), (inner + 8, ROW_HEIGHT), Target::Row(index));
        }
        if row.value.starts_with(glyph::LEFT) {
            targets.add((end - value_width - 14, y), (25, ROW_HEIGHT), Target::Arrow(index, -1));
            targets.add((end - 11, y), (25, ROW_HEIGHT), Target::Arrow(index, 1));
        }
        for (column, text) in row.cells.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let width = (inner - GUTTER - CELL_LABEL_WIDTH) / row.cells.len() as i32;
            let left = start + GUTTER + CELL_LABEL_WIDTH + width * column as i32;
            canvas.fill((left + 1, y + 1), (width - 2, ROW_HEIGHT - 3), NIGHT);
            let is_chosen = chosen && column == self.column;
            canvas.frame((left + 1, y), (width - 2, ROW_HEIGHT - 1), if is_chosen { GOLD } else { SLATE });
            canvas.text((left + width / 2, y + 2), pen(if is_chosen { GOLD } else { CYAN }).centred(), text);
            targets.add((left, y), (width, ROW_HEIGHT), Target::Cell(index, column));
        }
    }

    fn draw_as_tower(&self, canvas: &mut Canvas, seconds: f64, targets: &mut Targets) {
        let (left, width) = (WIDTH - 6 - self.width, self.width);
        level_select::draw(canvas, &self.rooms, self.cursor, seconds, targets);
        canvas.text((left - 118, 3), pen(GOLD).big().centred().outlined(), &self.title);
        if let Some(card) = &self.card {
            card.draw(canvas, (left, HEIGHT - 14 - card.size().1), width);
        }
        let hint = self.hint.as_deref().unwrap_or_default();
        let end = canvas.text((left - 118, 27), pen(MIST).centred().outlined(), hint);
        // The hint's last words say how to go back, so a click on them goes back.
        targets.add((end - 54, 24), (60, LINE + 6), Target::Back);
    }

    fn draw_as_title_screen(&self, canvas: &mut Canvas, seconds: f64, targets: &mut Targets) {
        for (index, row) in self.rows.iter().enumerate() {
            let y = title_cursor(index).1 - 19;
            let color = if index == self.cursor { GOLD } else { PAPER };
            let after = canvas.text((150, y), pen(color).big().outlined(), &row.label);
            canvas.text((after + 8, y + 8), pen(MIST).outlined(), &row.value);
            targets.add((120, y - 2), (150, 26), Target::Row(index));
            if index == self.cursor {
                draw_cursor(canvas, title_cursor(index), seconds);
            }
        }
        canvas.text((204, HEIGHT - 18), pen(MIST).centred().outlined(), self.hint.as_deref().unwrap_or_default());
    }
}

impl FindBar {
    fn draw(&self, canvas: &mut Canvas, (left, top): Point, width: i32, seconds: f64) {
        const STATUS_WIDTH: i32 = 150;
        canvas.text((left, top + 1), pen(MIST), &self.field.label);
        let field_left = GUTTER + 4;
        draw_field(canvas, (left + field_left, top), width - field_left - STATUS_WIDTH, &self.field, Some(seconds));
        canvas.text((left + width - 6, top + 1), pen(MIST).right(), &self.status);
    }
}

/// Returns where the cursor stands beside the title screen's row with this index.
pub fn title_cursor(row: usize) -> Point {
    (132, 149 + 26 * row as i32)
}

/// Returns whether a menu's title is so long that it must be drawn small, to leave room for a side panel.
fn is_long(title: &str) -> bool {
    font::width(title) > 205
}

/// Returns the minimum width in pixels of a menu panel that has this title.
pub fn width_for(title: &str) -> i32 {
    font::width(title) * if is_long(title) { 1 } else { 2 } + 40
}

/// Draws a row's value as a text field. `seconds` times the blinking of the caret, and is `None` if the field does not
/// have the keyboard's focus.
pub fn draw_field(canvas: &mut Canvas, (left, top): Point, width: i32, row: &Row, seconds: Option<f64>) {
    canvas.fill((left, top), (width, ROW_HEIGHT - 3), if seconds.is_some() { INK } else { NIGHT });
    let (before, after) = around_caret(&row.value, row.caret.unwrap_or(0), width - 8);
    if seconds.is_some() && row.is_selected && !before.is_empty() {
        canvas.tint((left + 2, top + 1), (font::width(before) + 1, 11), BLUE, 128);
    }
    let x = canvas.text((left + 3, top + 1), pen(PAPER), before);
    canvas.text((x, top + 1), pen(PAPER), after);
    if seconds.is_some_and(|seconds| seconds.fract() < 0.6) {
        canvas.fill((x - 1, top + 1), (1, 11), GOLD);
    }
}

/// Returns the text to show before and after the caret in a field that is `limit` pixels wide. The text before the
/// caret gets the room first.
fn around_caret(text: &str, caret: usize, limit: i32) -> (&str, &str) {
    let (mut before, mut after) = text.split_at(text.char_indices().nth(caret).map_or(text.len(), |(at, _)| at));
    while font::width(before) > limit {
        before = &before[before.chars().next().map_or(0, char::len_utf8)..];
    }
    let mut room = limit - font::width(before);
    let too_far = after.char_indices().find(|&(_, c)| {
        room -= font::width(c.encode_utf8(&mut [0; 4]));
        room < 0
    });
    after = too_far.map_or(after, |(at, _)| &after[..at]);
    (before, after)
}

/// Darkens the whole picture, so that a menu drawn over the game stands out.
pub fn dim(canvas: &mut Canvas) {
    canvas.tint((0, 0), (WIDTH, HEIGHT), INK, 110);
}
