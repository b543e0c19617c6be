//! A table of players, for a menu's page.

use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::pen;
use crate::game::view::paint::palette::{INK, MIST, PAPER, SLATE};
use crate::game::view::paint::{font, palette};

const LINE_HEIGHT: i32 = 14;
const COLUMN_GAP: i32 = 12;

/// A `Table` lists the players of a multiplayer game on a menu page, one to a line.
#[derive(Default)]
pub struct Table {
    /// These are the column headings of a table of players: first that of the names, and then one for each column of
    /// values.
    pub headings: Vec<&'static str>,
    pub lines: Vec<Line>,
}

/// A `Line` is one player's row in a table of players.
pub struct Line {
    /// This is the player's index in the game, which decides the colour of their row in a menu's table of players.
    pub slot: usize,
    /// This text is drawn before a player's name in a table of players, to show for example their place in a race.
    pub rank: String,
    /// This is the name in one row of a table of players. It is empty if the row is a vacancy that no player has
    /// filled.
    pub name: String,
    pub cells: Vec<String>,
}

impl Table {
    pub fn height(&self) -> i32 {
        if self.lines.is_empty() { 0 } else { (self.lines.len() as i32 + 1) * LINE_HEIGHT + 10 }
    }

    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point, width: i32) {
        let Some((over_names, over_cells)) = self.headings.split_first() else { return };
        let line_tops = (top + LINE_HEIGHT + 2..).step_by(LINE_HEIGHT as usize);
        let rank_width = self.lines.iter().map(|line| font::width(&line.rank)).max().unwrap_or(0);
        let name_left = left + rank_width + 20;
        canvas.text((name_left, top), pen(MIST), over_names);
        canvas.fill((left, top + LINE_HEIGHT - 1), (width, 1), SLATE);
        for (y, line) in line_tops.clone().zip(&self.lines) {
            let color = palette::PLAYERS[line.slot];
            canvas.text((left, y), pen(PAPER), &line.rank);
            canvas.disc((name_left - 10, y + 6), 4, color);
            if line.name.is_empty() {
                canvas.disc((name_left - 10, y + 6), 3, INK);
            }
            canvas.text((name_left, y), pen(color), &line.name);
        }

        let mut right = left + width;
        for (column, heading) in over_cells.iter().enumerate().rev() {
            canvas.text((right, top), pen(MIST).right(), heading);
            for (y, line) in line_tops.clone().zip(&self.lines) {
                let color = if line.name.is_empty() { MIST } else { PAPER };
                canvas.text((right, y), pen(color).right(), &line.cells[column]);
            }
            let widths = self.lines.iter().map(|line| font::width(&line.cells[column]));
            right -= widths.fold(font::width(heading), i32::max) + COLUMN_GAP;
        }
    }
}
