//! A level as a person wrote it: comments, spacing, line ends and encoding. The editor changes only the
//! lines that it must, so all else is saved as it was.

use std::sync::Arc;

use super::limits::{MAX_HEIGHT, MAX_WIDTH};
use super::mistakes::Mistake;
use super::sections::{Section, Sections};
use crate::game::files::text::{self, Encoding};
use crate::game::world::sim::{Cell, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    text: String,
    /// Empty on a last line that has none.
    end: &'static str,
}

/// Where things are in the file. Lines count from 0.
#[derive(Default)]
pub(super) struct Outline {
    rows: Vec<usize>,
    /// The characters before the map's left edge.
    indent: usize,
    width: usize,
    /// By section, each line's name and place.
    pub named: [Vec<(String, usize)>; 4],
    pub opened_at: [Option<usize>; 4],
    /// A section that is unknown.
    fault: Option<Mistake>,
}

/// A rectangle of tiles. It holds both its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    pub fn between(one: Cell, other: Cell) -> Self {
        Self { first: (one.0.min(other.0), one.1.min(other.1)), last: (one.0.max(other.0), one.1.max(other.1)) }
    }

    pub fn of(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    pub fn holds(self, (x, y): Cell) -> bool {
        (self.first.0..=self.last.0).contains(&x) && (self.first.1..=self.last.1).contains(&y)
    }

    /// Its part that is inside `bounds`, or else the nearest edge.
    pub fn within(self, bounds: Self) -> Self {
        let inside =
            |(x, y): Cell| (x.min(bounds.last.0).max(bounds.first.0), y.min(bounds.last.1).max(bounds.first.1));
        Self { first: inside(self.first), last: inside(self.last) }
    }

    pub fn shifted(self, (dx, dy): Cell) -> Self {
        Self { first: (self.first.0 + dx, self.first.1 + dy), last: (self.last.0 + dx, self.last.1 + dy) }
    }
}

/// A clone shares its lines, so a history of them is small.
#[derive(Clone)]
pub struct Document {
    /// The file as it was read, and its lines. Even bytes that are no text are saved again while nothing is changed.
    original: Arc<(Vec<u8>, Vec<Arc<Line>>)>,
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
        let text = Encoding::of(&bytes).decode(&bytes);
        let mut lines = Vec::new();
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let (line, tail) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            let end = ["\r\n", "\r", "\n"].into_iter().find(|end| tail.starts_with(end)).unwrap_or("");
            lines.push(Arc::new(Line { text: line.into(), end }));
            rest = &tail[end.len()..];
        }
        let mut document = Self { original: Arc::new((bytes, lines.clone())), lines, outline: Arc::default() };
        document.survey();
        document
    }

    /// What is saved.
    pub fn bytes(&self) -> Vec<u8> {
        let (bytes, lines) = &*self.original;
        if self.lines == *lines {
            return bytes.clone();
        }
        Encoding::of(bytes).encode(&self.lines.iter().flat_map(|line| [&line.text, line.end]).collect::<String>())
    }

    /// What is compiled.
    pub fn text(&self) -> String {
        (0..self.lines.len()).flat_map(|index| [self.line(index), "\n".into()]).collect()
    }

    /// As the reader sees it.
    pub(super) fn line(&self, index: usize) -> String {
        let text = &self.lines[index].text;
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) { text.clone() } else { text::normalize(text) }
    }

    /// The line must still have the same name, or be a row of the same width. Otherwise, survey.
    pub(super) fn set_line(&mut self, index: usize, text: String) {
        if text != self.line(index) {
            self.lines[index] = Arc::new(Line { text, end: self.lines[index].end });
        }
    }

    /// Survey afterwards.
    pub(super) fn insert_line(&mut self, index: usize, text: String) {
        let usual = self.lines.first().map(|line| line.end).filter(|end| !end.is_empty()).unwrap_or("\n");
        let mut end = usual;
        if let Some(last) = self.lines[..index].last_mut().filter(|last| last.end.is_empty()) {
            end = std::mem::replace(&mut Arc::make_mut(last).end, usual);
        }
        self.lines.insert(index, Arc::new(Line { text, end }));
    }

    /// Survey afterwards.
    pub(super) fn remove_lines(&mut self, mut indexes: Vec<usize>) {
        indexes.sort_unstable();
        indexes.dedup();
        indexes.into_iter().rev().for_each(|index| drop(self.lines.remove(index)));
    }

    pub(super) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Finds out again where things are, after lines have come or gone.
    pub(super) fn survey(&mut self) {
        let text = self.text();
        let Sections { lines, opened_at, rows, width, fault } = Sections::of(&text, Rules::NEWEST);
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
            fault,
            opened_at: opened_at.map(|line| line.map(|number| number - 1)),
        });
    }

    /// A misspelt section hides all that follows it, so lines cannot be added until it is mended.
    pub fn unknown_section(&self) -> Option<&Mistake> {
        self.outline.fault.as_ref()
    }

    /// In tiles.
    pub fn size(&self) -> Cell {
        (self.outline.width as i32, self.outline.rows.len() as i32)
    }

    pub fn whole_map(&self) -> Area {
        Area { first: (0, 0), last: (self.size().0 - 1, self.size().1 - 1) }
    }

    /// What is before a row's tiles, the tiles, and what is after them.
    fn split_row(&self, y: i32) -> (String, Vec<char>, String) {
        let line = self.line(self.outline.rows[y as usize]);
        let (row, comment) = line.split_at(line.find(';').unwrap_or(line.len()));
        let mut chars = row.chars();
        let indent = chars.by_ref().take(self.outline.indent).collect();
        let tiles = chars.by_ref().chain(std::iter::repeat('.')).take(self.outline.width).collect();
        (indent, tiles, format!("{}{comment}", chars.as_str()))
    }

    /// `y` is on the map.
    pub fn row(&self, y: i32) -> Vec<char> {
        self.split_row(y).1.into_iter().map(|symbol| if symbol == ' ' { '.' } else { symbol }).collect()
    }

    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.whole_map().holds(cell).then(|| self.row(cell.1)[cell.0 as usize])
    }

    /// Changes the tiles of an area that are on the map. `change` is given each cell and its symbol.
    pub(super) fn change_tiles(&mut self, area: Area, mut change: impl FnMut(Cell, char) -> char) {
        let (width, height) = self.size();
        for y in area.first.1.max(0)..=area.last.1.min(height - 1) {
            let (indent, mut tiles, tail) = self.split_row(y);
            let mut has_changed = false;
            for x in area.first.0.max(0)..=area.last.0.min(width - 1) {
                let old = Some(tiles[x as usize]).filter(|&symbol| symbol != ' ').unwrap_or('.');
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

    /// Cuts tiles off or adds air, at the top and the left or else at the bottom and the right. Gives how far
    /// the tiles that stay have moved.
    pub(super) fn resize_tiles(&mut self, (width, height): Cell, at_top_left: bool) -> Cell {
        let (old, rows) = (self.size(), self.outline.rows.clone());
        let (width, height) = (width.clamp(1, MAX_WIDTH as i32), height.clamp(1, MAX_HEIGHT as i32));
        let (dx, dy) = if at_top_left { (width - old.0, height - old.1) } else { (0, 0) };
        let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else { return (0, 0) };
        let new_row = format!("{}{}", self.split_row(0).0, ".".repeat(width as usize));
        // Rows with spaces for air may depend on one that is cut off for their width.
        for (y, &line) in (0..).zip(&rows).filter(|_| width != old.0 || height < old.1) {
            let ((indent, _, tail), tiles) = (self.split_row(y), self.row(y));
            let tile = |x: i32| tiles.get((x - dx) as usize).copied().unwrap_or('.');
            self.set_line(line, format!("{indent}{}{tail}", String::from_iter((0..width).map(tile))));
        }
        for _ in old.1..height {
            self.insert_line(if at_top_left { first } else { last + 1 }, new_row.clone());
        }
        self.remove_lines(
            (0..).zip(rows).filter(|(y, _)| !(0..height).contains(&(y + dy))).map(|(_, line)| line).collect(),
        );
        self.survey();
        (dx, dy)
    }

    /// The tile that a mistake is about, if it is in the map.
    pub(super) fn cell_in_map(&self, mistake: &Mistake) -> Option<Cell> {
        let y = self.outline.rows.binary_search(&(mistake.line - 1)).ok()?;
        Some(((mistake.column - 1).saturating_sub(self.outline.indent) as i32, y as i32))
    }

    /// In the order of the file.
    pub fn names(&self, section: Section) -> impl Iterator<Item = &str> {
        self.outline.named[section as usize].iter().map(|(name, _)| name.as_str())
    }
}
