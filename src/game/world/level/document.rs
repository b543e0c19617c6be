//! A level as a person wrote it: comments, spacing and line ends. The editor changes only the
//! lines that it must, so all else is saved as it was.

use std::sync::Arc;

use super::mistakes::Mistake;
use super::sections::{Section, Sections};
use crate::game::files::text;
use crate::game::world::sim::{Cell, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    text: String,
    /// This is the line ending that the file uses after this line, such as `\r\n`. It is empty for a last line that has
    /// none.
    end: &'static str,
}

/// An `Outline` is an index of a level file: it says which lines hold the map's rows, the sections and the named
/// entries. Lines count from 0.
#[derive(Default)]
pub(super) struct Outline {
    rows: Vec<usize>,
    /// Each row of the map is indented by this many characters in the level file.
    indent: usize,
    width: usize,
    /// For each section of the level file, this lists the name and the line index of every entry in it.
    pub named: [Vec<(String, usize)>; 4],
    /// For each section of the level file, this is the index of its header line, such as `[map]`, if it has one.
    pub opened_at: [Option<usize>; 4],
    /// This is the error to report if the level file has a section header with an unknown name.
    unknown_section: Option<Mistake>,
}

/// An `Area` is a rectangle of tiles, from its top left cell `first` to its bottom right cell `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    /// Returns the rectangle that has these two cells as opposite corners.
    pub fn between(one: Cell, other: Cell) -> Self {
        Self { first: (one.0.min(other.0), one.1.min(other.1)), last: (one.0.max(other.0), one.1.max(other.1)) }
    }

    /// Returns the rectangle that consists of this one cell.
    pub fn of(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    pub fn contains(self, (x, y): Cell) -> bool {
        (self.first.0..=self.last.0).contains(&x) && (self.first.1..=self.last.1).contains(&y)
    }

    /// Returns this rectangle with both its corners clamped into `bounds`.
    pub fn within(self, bounds: Self) -> Self {
        let inside =
            |(x, y): Cell| (x.min(bounds.last.0).max(bounds.first.0), y.min(bounds.last.1).max(bounds.first.1));
        Self { first: inside(self.first), last: inside(self.last) }
    }

    /// Returns the tiles that are in both rectangles, or `None` if there are none.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let first = (self.first.0.max(other.first.0), self.first.1.max(other.first.1));
        let last = (self.last.0.min(other.last.0), self.last.1.min(other.last.1));
        (first.0 <= last.0 && first.1 <= last.1).then_some(Self { first, last })
    }

    /// Formats the rectangle's width and height as the value of a zone's `size=` setting.
    pub(super) fn size_text(self) -> String {
        format!("{}x{}", self.last.0 - self.first.0 + 1, self.last.1 - self.first.1 + 1)
    }

    pub fn shifted(self, (dx, dy): Cell) -> Self {
        Self { first: (self.first.0 + dx, self.first.1 + dy), last: (self.last.0 + dx, self.last.1 + dy) }
    }
}

/// A `Document` is a level file as a person wrote it, with its comments, spacing and line endings, which the
/// editor changes line by line. Clones share their lines, so an undo history takes little memory.
#[derive(Clone)]
pub struct Document {
    has_byte_order_mark: bool,
    lines: Vec<Arc<Line>>,
    pub(super) outline: Arc<Outline>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines
    }
}

impl Document {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        let (text, has_byte_order_mark) = text::decode_verbatim(&bytes);
        let mut lines = Vec::new();
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let (line, tail) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            let end = ["\r\n", "\r", "\n"].into_iter().find(|end| tail.starts_with(end)).unwrap_or("");
            lines.push(Arc::new(Line { text: line.into(), end }));
            rest = &tail[end.len()..];
        }
        let mut document = Self { has_byte_order_mark, lines, outline: Arc::default() };
        document.reindex();
        document
    }

    /// Returns the bytes to write when the level is saved: UTF-8, with the file's own line endings.
    pub fn bytes(&self) -> Vec<u8> {
        let text: String = self.lines.iter().flat_map(|line| [&line.text, line.end]).collect();
        text::encode(&text, self.has_byte_order_mark)
    }

    /// Returns the document's text in the normalised form that the level parser takes.
    pub fn text(&self) -> String {
        (0..self.lines.len()).flat_map(|index| [self.line(index), "\n".into()]).collect()
    }

    /// Returns the line at `index` without its line ending, normalised as the level parser sees it.
    pub(super) fn line(&self, index: usize) -> String {
        let text = &self.lines[index].text;
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) { text.clone() } else { text::normalize(text) }
    }

    /// Replaces the text of the level file's line at `index`. If that renames the entry on that line, or changes a map
    /// row's width, the caller must call `reindex` afterwards.
    pub(super) fn set_line(&mut self, index: usize, text: String) {
        if text != self.line(index) {
            self.lines[index] = Arc::new(Line { text, end: self.lines[index].end });
        }
    }

    /// Inserts a line at `index`, with the line ending that the file uses. The caller must call `reindex` afterwards.
    pub(super) fn insert_line(&mut self, index: usize, text: String) {
        let usual = self.lines.first().map(|line| line.end).filter(|end| !end.is_empty()).unwrap_or("\n");
        let mut end = usual;
        if let Some(last) = self.lines[..index].last_mut().filter(|last| last.end.is_empty()) {
            end = std::mem::replace(&mut Arc::make_mut(last).end, usual);
        }
        self.lines.insert(index, Arc::new(Line { text, end }));
    }

    /// Removes the lines at these indexes. The caller must call `reindex` afterwards.
    pub(super) fn remove_lines(&mut self, mut indexes: Vec<usize>) {
        indexes.sort_unstable();
        indexes.dedup();
        for index in indexes.into_iter().rev() {
            self.lines.remove(index);
        }
    }

    pub(super) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Rebuilds the document's index of where its sections, map rows and named lines are. It must be called after lines
    /// are inserted or removed.
    pub(super) fn reindex(&mut self) {
        let text = self.text();
        let Sections { lines, opened_at, rows, width, unknown_section } = Sections::of(&text, Rules::NEWEST);
        let named = lines.map(|lines| {
            let names =
                lines.into_iter().map(|line| (line.name_and_rest().map_or(line, |(name, _)| name), line.line - 1));
            names.map(|(name, index)| (name.unquoted().text.to_owned(), index)).collect()
        });
        self.outline = Arc::new(Outline {
            indent: rows.first().map_or(0, |row| row.word.column - 1),
            rows: rows.iter().map(|row| row.word.line - 1).collect(),
            width,
            named,
            unknown_section,
            opened_at: opened_at.map(|line| line.map(|number| number - 1)),
        });
    }

    /// Returns the error for a misspelt section header, if the level file has one. Such a header hides all that follows
    /// it, so no lines may be added until it is corrected.
    pub fn unknown_section(&self) -> Option<&Mistake> {
        self.outline.unknown_section.as_ref()
    }

    /// Returns the map's width and height, in tiles.
    pub fn size(&self) -> Cell {
        (self.outline.width as i32, self.outline.rows.len() as i32)
    }

    pub fn whole_map(&self) -> Area {
        Area { first: (0, 0), last: (self.size().0 - 1, self.size().1 - 1) }
    }

    /// Splits row `y` of the map into its indentation, its tiles, and whatever follows the tiles, such as a comment.
    fn split_row(&self, y: i32) -> (String, Vec<char>, String) {
        let line = self.line(self.outline.rows[y as usize]);
        let (row, comment) = line.split_at(line.find(';').unwrap_or(line.len()));
        let mut chars = row.chars();
        let indent = chars.by_ref().take(self.outline.indent).collect();
        let tiles = chars.by_ref().chain(std::iter::repeat('.')).take(self.outline.width).collect();
        (indent, tiles, format!("{}{comment}", chars.as_str()))
    }

    /// Returns the tile symbols in row `y` of the map, with every empty tile given as `.`. It panics if the map has no
    /// such row.
    pub fn row(&self, y: i32) -> Vec<char> {
        self.split_row(y).1.into_iter().map(|symbol| if symbol == ' ' { '.' } else { symbol }).collect()
    }

    /// Returns the character that the map has at a cell, or `None` if the cell is off the map.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.whole_map().contains(cell).then(|| self.row(cell.1)[cell.0 as usize])
    }

    /// Replaces each tile of an area with what `change` returns for its cell and old symbol. Cells off the map are
    /// skipped.
    pub(super) fn change_tiles(&mut self, area: Area, mut change: impl FnMut(Cell, char) -> char) {
        let (width, height) = self.size();
        for y in area.first.1.max(0)..=area.last.1.min(height - 1) {
            let (indent, mut tiles, tail) = self.split_row(y);
            let mut has_changed = false;
            for x in area.first.0.max(0)..=area.last.0.min(width - 1) {
                let old = if tiles[x as usize] == ' ' { '.' } else { tiles[x as usize] };
                let new = change((x, y), old);
                if new != old {
                    tiles[x as usize] = new;
                    has_changed = true;
                }
            }
            if has_changed {
                self.set_line(self.outline.rows[y as usize], format!("{indent}{}{tail}", String::from_iter(tiles)));
            }
        }
    }

    /// Rebuilds the map from its own columns and rows, and changes no object line. Each entry of `columns` and `rows`
    /// names an old one, in rising order, or is `None` for a new one of air.
    pub(super) fn rebuild_map(&mut self, columns: &[Option<i32>], rows: &[Option<i32>]) {
        let old_lines = self.outline.rows.clone();
        let Some(&first_line) = old_lines.first() else { return };
        let new_row = format!("{}{}", self.split_row(0).0, ".".repeat(columns.len()));
        // A row that ends in spaces may get its width from a row that is cut off, so cutting rewrites every row too.
        if !columns.iter().copied().eq((0..self.size().0).map(Some)) || rows.len() < old_lines.len() {
            for (y, &line) in (0..).zip(&old_lines) {
                let ((indent, _, tail), tiles) = (self.split_row(y), self.row(y));
                let tiles = columns.iter().map(|column| column.map_or('.', |x| tiles[x as usize]));
                self.set_line(line, format!("{indent}{}{tail}", String::from_iter(tiles)));
            }
        }
        // Each new row goes below the old row that comes before it. The lines are changed from the last to the first,
        // so that the indexes stay right.
        let (mut changes, mut next_line) = (Vec::new(), first_line);
        for row in rows {
            match row {
                Some(y) => next_line = old_lines[*y as usize] + 1,
                None => changes.push((next_line, false)),
            }
        }
        changes.extend((0..).zip(old_lines).filter(|&(y, _)| !rows.contains(&Some(y))).map(|(_, line)| (line, true)));
        changes.sort_unstable();
        for (line, is_removed) in changes.into_iter().rev() {
            if is_removed { self.remove_lines(vec![line]) } else { self.insert_line(line, new_row.clone()) }
        }
        self.reindex();
    }

    /// Returns the map cell at which an error in the level file lies, or `None` if the error is not in a row of the
    /// map.
    pub(super) fn cell_in_map(&self, mistake: &Mistake) -> Option<Cell> {
        let y = self.outline.rows.binary_search(&(mistake.line - 1)).ok()?;
        Some(((mistake.column - 1).saturating_sub(self.outline.indent) as i32, y as i32))
    }

    /// Returns the names of the entries in a section of the level file, such as its objects, in file order.
    pub fn names(&self, section: Section) -> impl Iterator<Item = &str> {
        self.outline.named[section as usize].iter().map(|(name, _)| name.as_str())
    }
}
